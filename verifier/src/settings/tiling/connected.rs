//! The entries of `generator.connected`.

use std::collections::BTreeMap;

use serde::Deserialize;
use tileproof_core::tiling::Connected;
use tileproof_core::{Error, Side, Tile};

use super::names::Names;
use super::rules::{RulesTable, Socket};
use crate::settings::things::WayName;
use crate::settings::{TileRef, each};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a tile, { socket = \"road\" }, or { tile, sides } with sides up, right, down or left")]
pub(super) enum ConnectedEntry {
    Tile(TileRef),
    Socket {
        /// Every tile that has this socket, by the sides that have it.
        socket: Socket,
    },
    Sides {
        tile: TileRef,
        /// The only sides of it that carry the path.
        sides: Vec<WayName>,
    },
}

/// A tile, with its sides if the entry says which.
type Listed = (Tile, Option<Vec<Side>>);

impl ConnectedEntry {
    fn tiles(&self, rules: &RulesTable, names: &Names<'_>) -> Result<Vec<Listed>, Error> {
        match self {
            Self::Tile(tile) => Ok(names.resolve(tile)?.into_iter().map(|tile| (tile, None)).collect()),
            Self::Sides { sides, .. } if sides.is_empty() => Err(Error::setting("sides", "list at least one side")),
            Self::Sides { tile, sides } => {
                let tile = names.resolve_one(tile).map_err(|error| error.within("tile"))?;
                Ok(vec![(tile, Some(sides.iter().map(|&side| side.into()).collect()))])
            }
            Self::Socket { socket } => match rules.sides_with(socket, names.tiles) {
                found if found.is_empty() => Err(Error::setting("socket", "no tile in `rules.sockets` has this edge")),
                found => Ok(found.into_iter().map(|(tile, sides)| (tile, Some(sides))).collect()),
            },
        }
    }
}

pub(super) fn build(entries: &[ConnectedEntry], rules: &RulesTable, names: &Names<'_>) -> Result<Connected, Error> {
    let tiles = each("connected", entries, |entry| entry.tiles(rules, names))?.concat();
    let mut given: BTreeMap<Tile, Vec<Side>> = BTreeMap::new();
    for (tile, sides) in &tiles {
        sides.iter().for_each(|sides| given.entry(*tile).or_default().extend(sides));
    }
    let inferred = Connected::new(names.rules, tiles.iter().map(|entry| entry.0));
    Ok(given.into_iter().fold(inferred, |connected, (tile, sides)| connected.with_sides(tile, sides)))
}
