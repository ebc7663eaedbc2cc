//! The `[[layers]]` tables.

use serde::Deserialize;
use tileproof_core::layers::{Autotile, Draw, LayerRules, Rest};
use tileproof_core::{Error, Tile};

use super::steps::{SideName, sides};
use super::{TileRef, Tiles, each, set_given, words};

/// A grid for drawing, made from the finished map.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct LayerTable {
    /// What the game calls it.
    name: String,
    /// The first rule that lists a cell's tile gives its id.
    #[serde(default)]
    draw: Vec<DrawTable>,
    /// For the other cells: "empty", "keep" or an id.
    rest: Option<RestValue>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct DrawTable {
    /// The tiles that this rule draws.
    tiles: Vec<TileRef>,
    /// One id for all of them.
    id: Option<Tile>,
    /// Or an id that follows the neighbours: "edges" has 16 tiles and "blob" 47.
    autotile: Option<AutotileName>,
    /// The id of the first of those.
    base: Option<Tile>,
    /// Other tiles that count as joined.
    #[serde(default)]
    joins: Vec<TileRef>,
    /// The edges of the map beyond which all is joined. All four unless given.
    outside: Option<Vec<SideName>>,
}

words!(AutotileName for Autotile { Edges, Blob });

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected \"empty\", \"keep\" or an id from 0 to 32767")]
enum RestValue {
    Id(Tile),
    Named(RestName),
}

words!(RestName for Rest { Empty, Keep });

impl LayerTable {
    pub(super) fn build(&self, tiles: &Tiles) -> Result<LayerRules, Error> {
        let mut layer = LayerRules::new(&self.name, each("draw", &self.draw, |draw| draw.build(tiles))?);
        layer.rest = match self.rest {
            None => layer.rest,
            Some(RestValue::Id(id)) => Rest::Id(id),
            Some(RestValue::Named(name)) => name.into(),
        };
        Ok(layer)
    }
}

impl DrawTable {
    fn build(&self, tiles: &Tiles) -> Result<Draw, Error> {
        let mut draw = Draw::new(tiles.resolve_all("tiles", &self.tiles)?);
        set_given!(draw, self; id, base);
        draw.autotile = self.autotile.map(Into::into);
        draw.joins = tiles.resolve_all("joins", &self.joins)?;
        draw.outside = self.outside.as_deref().map_or(draw.outside, sides);
        Ok(draw)
    }
}
