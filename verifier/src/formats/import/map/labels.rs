//! What names, classes and properties say about a tile, an object or a layer.

use std::collections::BTreeMap;

use super::Placing;
use crate::formats::import::{Importer, obvious};
use crate::settings::{Meaning, look_up};

/// Properties whose value, not their name, says what a thing is.
const READ_BY_VALUE: [&str; 5] = ["shape", "type", "kind", "class", "collision"];

#[derive(Clone, Default)]
pub(crate) struct Labels {
    /// Its name, class and tags, the most particular first. None is empty.
    pub names: Vec<String>,
    pub properties: BTreeMap<String, String>,
}

fn flag(value: &str) -> Option<bool> {
    match &*value.to_lowercase() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" | "" => Some(false),
        _ => None,
    }
}

fn obvious_property(name: &str, value: &str) -> Option<Meaning> {
    match (flag(value), obvious(name)) {
        (Some(true), meaning) => meaning,
        (Some(false), Some(Meaning::Solid)) => Some(Meaning::None),
        (Some(false), _) => name.eq_ignore_ascii_case("passable").then_some(Meaning::Solid),
        (None, _) if name == "shape" && value == Meaning::ByTile.name() => Some(Meaning::ByTile),
        (None, _) => obvious(value).filter(|_| READ_BY_VALUE.iter().any(|known| name.eq_ignore_ascii_case(known))),
    }
}

fn mapped_property(name: &str, value: &str, importer: &Importer) -> Option<Meaning> {
    let mapping = &importer.table.properties;
    let by_name = || match (flag(value), look_up(mapping, name)?) {
        (Some(false), _) => None,
        (_, meaning) => Some(meaning),
    };
    look_up(mapping, &format!("{name}={value}")).or_else(by_name)
}

impl Labels {
    pub(crate) fn new(names: impl IntoIterator<Item = String>, properties: BTreeMap<String, String>) -> Self {
        Self { names: names.into_iter().filter(|name| !name.is_empty()).collect(), properties }
    }

    pub(super) fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    pub(super) fn find_name(&self, mapping: &BTreeMap<String, Meaning>) -> Option<Meaning> {
        self.names.iter().find_map(|name| look_up(mapping, name))
    }

    /// What `[import.properties]` makes of it.
    pub(super) fn mapped(&self, importer: &Importer) -> Option<Meaning> {
        let by_property = self.properties.iter().filter_map(|(name, value)| mapped_property(name, value, importer));
        Meaning::most_telling(by_property.chain(self.find_name(&importer.table.properties)))
    }

    /// What its names and properties mean with no help from the recipe.
    pub(super) fn obvious(&self, importer: &Importer) -> Option<Meaning> {
        Meaning::most_telling(self.obvious_by_name().into_iter().chain(self.obvious_by_property(importer)))
    }

    fn obvious_by_name(&self) -> Option<Meaning> {
        self.names.iter().find_map(|name| obvious(name))
    }

    /// A property that the recipe maps has no obvious meaning besides.
    pub(super) fn obvious_by_property(&self, importer: &Importer) -> Option<Meaning> {
        let unmapped = self.properties.iter().filter(|(name, value)| mapped_property(name, value, importer).is_none());
        Meaning::most_telling(unmapped.filter_map(|(name, value)| obvious_property(name, value)))
    }

    /// Its names and set properties that mean nothing to tileproof, as keys for `[import.properties]`.
    pub(super) fn unknown(&self, importer: &Importer) -> Vec<String> {
        let is_unknown = |&(name, value): &(&String, &String)| {
            flag(value) != Some(false)
                && obvious_property(name, value).or_else(|| mapped_property(name, value, importer)).is_none()
        };
        let key = |(name, value): (&String, &String)| match flag(value) {
            Some(_) => name.clone(),
            None => format!("{name}={value}"),
        };
        let names = self.names.iter().filter(|name| obvious(name).is_none());
        let names = names.filter(|name| look_up(&importer.table.properties, name).is_none()).cloned();
        names.chain(self.properties.iter().filter(is_unknown).map(key)).collect()
    }

    /// Whether a property is about collision but has a value such as `top`, which only the game understands.
    pub(super) fn has_custom_collision(&self) -> bool {
        let is_custom = |(name, value): (&String, &String)| {
            obvious(name) == Some(Meaning::Solid) && obvious_property(name, value).is_none()
        };
        self.properties.iter().any(is_custom)
    }
}

/// What a layer is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The recipe, or a property of the layer, says so.
    Stated(Meaning),
    /// Its name suggests it.
    Guessed(Meaning),
    Unknown,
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

    pub(super) fn meaning(self) -> Option<Meaning> {
        match self {
            Self::Stated(meaning) | Self::Guessed(meaning) => Some(meaning),
            Self::Unknown => None,
        }
    }
}
