//! A level as glyphs, CSV and JSON.

use tileproof_core::{Grid, Level, Shapes, Tile};

use crate::base::json::{self, object, pair};
use crate::settings::Tiles;

/// One glyph a cell. A level made of shapes alone has no other glyphs than theirs.
pub(crate) fn text(level: &Level, tiles: &Tiles) -> String {
    if level.shapes == Shapes::standard() { level.to_text() } else { level.grid.to_text(|_, tile| tiles.glyph(tile)) }
}

/// The grid's ids, a row a line.
pub(crate) fn csv(level: &Level) -> String {
    let line = |row: &[Tile]| row.iter().map(Tile::to_string).collect::<Vec<_>>().join(",") + "\n";
    level.grid.rows().map(line).collect()
}

pub(crate) fn json(seed: u64, level: &Level) -> String {
    let layers = level.layers.iter().map(|layer| object! { name: &layer.name, cells: rows(&layer.cells) });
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
    })
}

fn rows(grid: &Grid) -> Vec<&[Tile]> {
    grid.rows().collect()
}
