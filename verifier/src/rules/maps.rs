//! Maps of tile ids, to learn rules from or to check against them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;
use tileproof_core::{EMPTY, Error, ErrorKind, Grid, Layer};

use super::map_xml;
use crate::import::Importer;
use crate::problem::{Problem, Result, printable};
use crate::recipe::Tiles;

/// The files that the level importer reads.
const IMPORTED: [&str; 7] = ["csv", "tsv", "json", "jsonl", "tmx", "tmj", "ldtk"];

/// Whether a `sample` names a file, and is not a row of glyphs.
pub(crate) fn is_file_name(sample: &str) -> bool {
    let extension = extension(Path::new(sample));
    !sample.contains('\n') && ["xml", "txt"].iter().chain(&IMPORTED).any(|&known| known == extension)
}

/// The map in the file at `path`, which holds `text`.
pub(crate) fn read(path: &Path, text: &str, tiles: &Tiles, importer: &Importer) -> Result<Grid> {
    match &*extension(path) {
        "xml" => map_xml::read(path, text),
        extension if IMPORTED.contains(&extension) => {
            let levels = importer.clone().without_proof().read_file(path)?;
            let several = |levels: Vec<_>| Problem::in_file(path, format_args!("holds {} maps, not one", levels.len()));
            let [imported] = <[_; 1]>::try_from(levels).map_err(several)?;
            let is_ours = matches!(extension, "csv" | "tsv") || has_grid(text);
            if is_ours { Ok(imported.level.grid) } else { only_layer(path, imported.level.layers) }
        }
        _ => from_glyphs(text, tiles).map_err(|error| Problem::in_file(path, error)),
    }
}

fn has_grid(json: &str) -> bool {
    serde_json::from_str::<BTreeMap<String, IgnoredAny>>(json).is_ok_and(|keys| keys.contains_key("grid"))
}

/// In an editor's map the grid holds only shapes, and the tiles are in the layers.
fn only_layer(path: &Path, layers: Vec<Layer>) -> Result<Grid> {
    let [layer] = <[_; 1]>::try_from(layers).map_err(|layers| {
        let names: Vec<_> = layers.iter().map(|layer| format!("`{}`", printable(&layer.name))).collect();
        let found = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        Problem::in_file(
            path,
            format_args!("rules need one tile layer, with no flipped tiles, but this map has {found}"),
        )
    })?;
    Ok(layer.cells)
}

/// Rows of the glyphs in `[tiles]`. A space, and the rest of a short row, is empty unless a tile has that glyph.
pub(crate) fn from_glyphs(text: &str, tiles: &Tiles) -> Result<Grid, Error> {
    let has_own_space = tiles.iter().any(|tile| tile.id != EMPTY && tile.glyph == ' ');
    let text = &*if has_own_space { text.into() } else { without_stray_spaces(text) };
    let drawn: Vec<_> = tiles.iter().filter(|tile| !(has_own_space && tile.id == EMPTY && tile.glyph == ' ')).collect();
    let mut legend: Vec<_> = Vec::new();
    for tile in &drawn {
        let twin = drawn.iter().find(|other| other.glyph == tile.glyph && other.id < tile.id);
        if let Some(twin) = twin.filter(|_| text.contains(tile.glyph)) {
            let (first, second, glyph) = (printable(&twin.name), printable(&tile.name), tile.glyph);
            let cause = format!("{glyph:?} could be `{first}` or `{second}`; give each its own glyph in [tiles]");
            return Err(Error::new(ErrorKind::Text, cause));
        }
        legend.push((tile.glyph, tile.id));
    }
    let space = legend.iter().find(|entry| entry.0 == ' ').map_or(EMPTY, |entry| entry.1);
    legend.push((' ', space));
    let mut grid = Grid::from_text(text, &legend)?;
    let width = grid.width();
    for (row, line) in grid.cells_mut().chunks_exact_mut(width).zip(text.lines()) {
        row[line.chars().count()..].fill(space);
    }
    Ok(grid)
}

/// In a full rectangle of glyphs, spaces at the ends of lines and blank lines at the end are an editor's leavings.
/// Kept, they would bring `empty` into rules that have no other sign of it.
fn without_stray_spaces(text: &str) -> Cow<'_, str> {
    let rows: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
    let width = rows.first().map_or(0, |row| row.chars().count());
    let is_full = rows.iter().all(|row| !row.contains(' ') && row.chars().count() == width);
    if is_full { rows.join("\n").into() } else { text.into() }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
