//! A level as glyphs, CSV and JSON.

use serde::Serialize;
use tileproof_core::{Grid, Level, Shapes, Tile};

use crate::base::json::{self, pair};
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

#[derive(Serialize)]
struct LevelJson<'a> {
    seed: u64,
    width: usize,
    height: usize,
    grid: Vec<&'a [Tile]>,
    layers: Vec<LayerJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spawn: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<[i32; 2]>,
    /// All of them, when `goal` is only the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    goals: Option<Vec<[i32; 2]>>,
}

#[derive(Serialize)]
struct LayerJson<'a> {
    name: &'a str,
    cells: Vec<&'a [Tile]>,
}

pub(crate) fn json(seed: u64, level: &Level) -> String {
    fn rows(grid: &Grid) -> Vec<&[Tile]> {
        grid.rows().collect()
    }
    json::line(&LevelJson {
        seed,
        width: level.grid.width(),
        height: level.grid.height(),
        grid: rows(&level.grid),
        layers: level.layers.iter().map(|layer| LayerJson { name: &layer.name, cells: rows(&layer.cells) }).collect(),
        spawn: level.spawn.map(pair),
        goal: level.goals.first().copied().map(pair),
        goals: (level.goals.len() > 1).then(|| level.goals.iter().copied().map(pair).collect()),
    })
}
