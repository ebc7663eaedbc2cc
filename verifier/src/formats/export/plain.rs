//! A level as glyphs, CSV and JSON.

use tileproof_core::internal::Rules;
use tileproof_core::{Grid, Level, Rect, Shapes, Tile};

use crate::base::json::{self, object, pair};
use crate::settings::Tiles;

/// One glyph a cell. A level made of shapes alone has no other glyphs than theirs.
pub(crate) fn text(level: &Level, tiles: &Tiles, rules: &Rules) -> String {
    let text = if level.shapes == Shapes::standard() {
        level.to_text()
    } else {
        level.grid.to_text(|_, tile| tiles.glyph(tile))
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
    let line = |row: &[Tile]| row.iter().map(Tile::to_string).collect::<Vec<_>>().join(",") + "\n";
    level.grid.rows().map(line).collect()
}

pub(crate) fn json(seed: u64, level: &Level) -> String {
    let layers = level.layers.iter().map(|layer| object! { name: &layer.name, cells: rows(&layer.cells) });
    let numbers = |Rect { x, y, width, height }| [x, y, width, height];
    let things = level.things.iter().map(|thing| {
        let is_one_cell = thing.rect == thing.rect.corner().into();
        object! {
            name: &thing.name,
            at?: is_one_cell.then(|| pair(thing.rect.corner())),
            rect?: (!is_one_cell).then(|| numbers(thing.rect)),
            to?: thing.leads_to.map(numbers),
        }
    });
    let rooms = level.rooms.iter().map(|room| object! { name: &room.name, rect: numbers(room.rect) });
    json::line(&object! {
        seed: seed,
        width: level.grid.width(),
        height: level.grid.height(),
        grid: rows(&level.grid),
        layers: layers.collect::<Vec<_>>(),
        spawn?: level.spawn.map(pair),
        goal?: level.goals.first().copied().map(pair),
        // All of them, when `goal` is only the first.
        goals?: (level.goals.len() > 1).then(|| level.goals.iter().copied().map(pair).collect::<Vec<_>>()),
        things?: (!level.things.is_empty()).then(|| things.collect::<Vec<_>>()),
        rooms?: (!level.rooms.is_empty()).then(|| rooms.collect::<Vec<_>>()),
    })
}

fn rows(grid: &Grid) -> Vec<&[Tile]> {
    grid.rows().collect()
}
