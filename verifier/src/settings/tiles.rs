//! The `[tiles]` table: names, ids, shapes and looks.

use std::collections::BTreeMap;

use serde::Deserialize;
use tileproof_core::internal::{Order, Rules};
use tileproof_core::{EMPTY, Error, Pipeline, Shape, Shapes, Tile};

use super::Meaning;
use crate::base::{printable, suggestion};

const SPARE_GLYPHS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// One kind of cell.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct TileTable {
    /// The number in the grid, from 0 to 32767.
    id: Tile,
    /// What it is to the character. Solid unless given, or "none" for a tile with the name of a thing.
    #[cfg_attr(test, schemars(extend("enum" = Shape::all().map(Shape::name).collect::<Vec<_>>())))]
    shape: Option<String>,
    /// Its character in text output and in samples.
    pub(super) glyph: Option<char>,
    /// Its colour in pictures and in PNG samples, as "#rrggbb".
    color: Option<String>,
}

/// A tile's name from `[tiles]`, "empty", or its id.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a tile's name in quotes, or its id")]
pub(crate) enum TileRef {
    Name(String),
    Id(i64),
}

#[derive(Clone, Debug)]
pub(crate) struct NamedTile {
    pub(crate) name: String,
    pub(crate) id: Tile,
    pub(crate) shape: Shape,
    pub(crate) glyph: char,
    pub(crate) color: Option<[u8; 3]>,
    /// Each of its cells holds the thing of its name.
    pub(crate) is_thing: bool,
}

impl NamedTile {
    /// What it is in a level file.
    pub(crate) fn meaning(&self, rules: &Rules) -> Meaning {
        rules.position(&self.name).map_or(Meaning::of(self.shape), Meaning::thing)
    }
}

/// A recipe's tiles by rising id, starting with "empty".
#[derive(Clone, Debug)]
pub(crate) struct Tiles(Vec<NamedTile>);

impl Default for Tiles {
    fn default() -> Self {
        Self(vec![NamedTile {
            name: "empty".into(),
            id: EMPTY,
            shape: Shape::None,
            glyph: ' ',
            color: None,
            is_thing: false,
        }])
    }
}

impl Tiles {
    pub(crate) fn new(tables: &BTreeMap<String, TileTable>, is_thing: impl Fn(&str) -> bool) -> Result<Self, Error> {
        let mut by_id: Vec<_> = tables.iter().collect();
        by_id.order_by_key(|(_, table)| table.id);
        let mut taken: Vec<char> = tables.values().filter_map(|table| table.glyph).chain([' ']).collect();
        let mut tiles = Self::default();
        for (name, table) in by_id {
            let glyph = table.glyph.unwrap_or_else(|| {
                let mut choices = name.chars().filter(|c| c.is_alphanumeric()).chain(SPARE_GLYPHS.chars());
                choices.find(|c| !taken.contains(c)).inspect(|&free| taken.push(free)).unwrap_or('?')
            });
            tiles.push(name, table, glyph, is_thing(name)).map_err(|error| error.within(name))?;
        }
        Ok(tiles)
    }

    /// A solid tile for each colour, named after it, with ids from 0.
    pub(crate) fn of_colors(colors: impl Iterator<Item = [u8; 3]>) -> Self {
        let mut tiles = Self::default();
        for (id, color) in (0..).zip(colors) {
            let (name, glyph) = (color_name(color), tiles.glyph(id));
            tiles.0.push(NamedTile { name, id, shape: Shape::Solid, glyph, color: Some(color), is_thing: false });
        }
        tiles
    }

    fn push(&mut self, name: &str, table: &TileTable, glyph: char, is_thing: bool) -> Result<(), Error> {
        let is_empty = name == "empty";
        let shape = match &table.shape {
            Some(typed) => Shape::all().find(|shape| shape.name() == typed).ok_or_else(|| {
                let fix = suggestion(typed, Shape::all().map(Shape::name));
                Error::setting("shape", format!("unknown shape `{}`; {fix}", printable(typed)))
            })?,
            None if is_empty || is_thing => Shape::None,
            None => Shape::Solid,
        };
        if glyph.is_control() {
            return Err(Error::setting("glyph", "a glyph must be a character that prints"));
        }
        let color = table.color.as_deref().map(parse_color).transpose()?;
        if is_empty && (table.id, shape) == (EMPTY, Shape::None) {
            self.0.clear();
        } else if is_empty {
            return Err(Error::setting("id", "`empty` always has id -1 and no shape; choose another name"));
        } else if table.id < 0 {
            return Err(Error::setting("id", "ids run from 0 to 32767; -1 is `empty`"));
        } else if let Some(twin) = self.get(table.id) {
            let message = format!("`{}` has id {} too; give each tile its own", printable(&twin.name), table.id);
            return Err(Error::setting("id", message));
        }
        self.0.push(NamedTile { name: name.to_owned(), id: table.id, shape, glyph, color, is_thing });
        Ok(())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &NamedTile> {
        self.0.iter()
    }

    pub(crate) fn get(&self, tile: Tile) -> Option<&NamedTile> {
        self.0.binary_search_by_key(&tile, |named| named.id).ok().map(|index| &self.0[index])
    }

    /// Its name, or else its number.
    pub(crate) fn name(&self, tile: Tile) -> String {
        self.get(tile).map_or_else(|| tile.to_string(), |named| named.name.clone())
    }

    pub(crate) fn glyph(&self, tile: Tile) -> char {
        let spare = || char::from(SPARE_GLYPHS.as_bytes()[tile as usize % SPARE_GLYPHS.len()]);
        self.get(tile).map_or_else(spare, |named| named.glyph)
    }

    pub(crate) fn shapes(&self) -> Shapes {
        Shapes::new(self.iter().map(|tile| (tile.id, tile.shape)))
    }

    pub(crate) fn give_to(&self, pipeline: &mut Pipeline) {
        pipeline.shapes = self.shapes();
        pipeline.things.extend(self.iter().filter(|tile| tile.is_thing).map(|tile| (tile.id, tile.name.clone())));
    }

    /// The tile that the setting `key` names.
    pub(crate) fn resolve(&self, key: &str, tile: &TileRef) -> Result<Tile, Error> {
        match tile {
            TileRef::Name(name) => self.iter().find(|tile| tile.name == *name).map(|tile| tile.id).ok_or_else(|| {
                let fix = suggestion(name, self.iter().map(|tile| tile.name.as_str()));
                Error::setting(key, format!("no tile `{}` in [tiles]; {fix}", printable(name)))
            }),
            &TileRef::Id(id @ -1..=32767) => Ok(id as Tile),
            TileRef::Id(id) => Err(Error::setting(key, format!("tile ids run from -1 to 32767, not {id}"))),
        }
    }

    pub(crate) fn resolve_given(&self, key: &str, tile: Option<&TileRef>) -> Result<Option<Tile>, Error> {
        tile.map(|tile| self.resolve(key, tile)).transpose()
    }

    pub(crate) fn resolve_all(&self, key: &str, tiles: &[TileRef]) -> Result<Vec<Tile>, Error> {
        super::each(key, tiles, |tile| self.resolve("", tile))
    }
}

pub(crate) fn color_name([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn parse_color(typed: &str) -> Result<[u8; 3], Error> {
    let digits = typed.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
    let value = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok());
    let [_, red, green, blue] =
        value.ok_or_else(|| Error::setting("color", "write a colour as \"#rrggbb\""))?.to_be_bytes();
    Ok([red, green, blue])
}
