//! A level as glyphs, CSV and JSON.

use serde_json::Value;
use tileproof_core::internal::Rules;
use tileproof_core::{EMPTY, Grid, Layer, Level, Rect, Shapes};

use super::numbers::numbers;
use crate::base::json::{self, object, pair};
use crate::settings::Tiles;

/// One glyph a cell. A level made of shapes alone has no other glyphs than theirs.
pub(crate) fn text(level: &Level, tiles: &Tiles, rules: &Rules) -> String {
    let text = if level.shapes == Shapes::standard() {
        level.to_text()
    } else {
        // Most cells are the same as the one before.
        let mut last = (EMPTY, tiles.glyph(EMPTY));
        level.grid.to_text(|_, tile| {
            if last.0 != tile {
                last = (tile, tiles.glyph(tile));
            }
            last.1
        })
    };
    with_things(&text, level, rules)
}

/// A thing without a glyph of its own has one that no text level reads by chance.
pub(crate) fn glyph_of(name: &str, rules: &Rules) -> char {
    rules.get(name).and_then(|thing| thing.glyph).unwrap_or('@')
}

/// `text` has a glyph for each cell of the level. Its spawn and goals stay in sight.
pub(crate) fn with_things(text: &str, level: &Level, rules: &Rules) -> String {
    let mut glyphs: Vec<_> = text.chars().collect();
    for (thing, at) in level.things.iter().flat_map(|thing| thing.rect.cells().map(move |at| (thing, at))) {
        let glyph = level.grid.index(at.x, at.y).and_then(|index| glyphs.get_mut(index + at.y as usize));
        glyph
            .into_iter()
            .filter(|glyph| !"SG".contains(**glyph))
            .for_each(|glyph| *glyph = glyph_of(&thing.name, rules));
    }
    glyphs.into_iter().collect()
}

/// The grid's ids, a row a line.
pub(crate) fn csv(level: &Level) -> String {
    rows(&level.grid, "\n") + "\n"
}

/// The grids are written here, since serde would spend most of the time on their numbers.
pub(crate) fn json(seed: u64, level: &Level) -> String {
    let (grid, width, height) = (rows(&level.grid, "],["), level.grid.width(), level.grid.height());
    let layer = |layer: &Layer| {
        format!(r#"{{"name":{},"cells":[[{}]]}}"#, Value::from(&*layer.name), rows(&layer.cells, "],["))
    };
    let layers = level.layers.iter().map(layer).collect::<Vec<_>>().join(",");
    let as_list = |Rect { x, y, width, height }| [x, y, width, height];
    let things = level.things.iter().map(|thing| {
        let is_one_cell = thing.rect == thing.rect.corner().into();
        object! {
            name: &thing.name,
            at?: is_one_cell.then(|| pair(thing.rect.corner())),
            rect?: (!is_one_cell).then(|| as_list(thing.rect)),
            to?: thing.leads_to.map(as_list),
        }
    });
    let rooms = level.rooms.iter().map(|room| object! { name: &room.name, rect: as_list(room.rect) });
    let rest = json::line(&object! {
        spawn?: level.spawn.map(pair),
        goal?: level.goals.first().copied().map(pair),
        // All of them, when `goal` is only the first.
        goals?: (level.goals.len() > 1).then(|| level.goals.iter().copied().map(pair).collect::<Vec<_>>()),
        things?: (!level.things.is_empty()).then(|| things.collect::<Vec<_>>()),
        rooms?: (!level.rooms.is_empty()).then(|| rooms.collect::<Vec<_>>()),
    });
    let (comma, rest) = (if rest.starts_with("{}") { "" } else { "," }, &rest[1..]);
    format!(r#"{{"seed":{seed},"width":{width},"height":{height},"grid":[[{grid}]],"layers":[{layers}]{comma}{rest}"#)
}

fn rows(grid: &Grid, between: &str) -> String {
    numbers(grid.cells(), grid.width(), between)
}
