//! What a layer is for.

use super::Placing;
use crate::formats::import::{Importer, obvious};
use crate::settings::{ImportTable, Meaning, look_up};

/// The key of `[import.layers]` for the tile layers that nothing else explains.
pub(super) const THE_REST: &str = "*";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The recipe, or a property of the layer, says so.
    Stated(Meaning),
    /// Its name suggests it.
    Guessed(Meaning),
    Unknown,
}

pub(crate) fn rest_of_layers(table: &ImportTable) -> Option<Meaning> {
    table.layers.get(THE_REST).copied()
}

impl Role {
    pub(super) fn of(placing: &Placing, importer: &Importer) -> Self {
        let (mapping, inner_first) = (&importer.table.layers, || placing.path.iter().rev());
        let stated = look_up(mapping, &placing.title())
            .or_else(|| inner_first().find_map(|labels| labels.find_name(mapping)))
            .or_else(|| inner_first().find_map(|labels| labels.mapped(importer)))
            .or_else(|| inner_first().find_map(|labels| labels.obvious_by_property(importer)));
        // `Walls` inside a group called `Background` is scenery, but a `Foreground` group can hold the real ones.
        let is_behind = |name: &str| obvious(name) == Some(Meaning::None) && name.to_lowercase().starts_with('b');
        let is_scenery = placing.is_scenery || inner_first().any(|labels| is_behind(labels.name()));
        let guessed =
            || is_scenery.then_some(Meaning::None).or_else(|| inner_first().find_map(|l| l.obvious_by_name()));
        stated.map(Self::Stated).or_else(|| guessed().map(Self::Guessed)).unwrap_or(Self::Unknown)
    }

    pub(super) fn of_tiles(placing: &Placing, importer: &Importer) -> Self {
        match (Self::of(placing, importer), rest_of_layers(&importer.table)) {
            // Nobody has looked at this layer, so a hazard on it is still worth a note.
            (Self::Unknown, Some(Meaning::None)) => Self::Guessed(Meaning::None),
            (Self::Unknown, Some(meaning)) => Self::Stated(meaning),
            (role, _) => role,
        }
    }

    pub(super) fn meaning(self) -> Option<Meaning> {
        match self {
            Self::Stated(meaning) | Self::Guessed(meaning) => Some(meaning),
            Self::Unknown => None,
        }
    }
}
