//! Maps that are typed in a recipe's own glyphs.

use std::borrow::Cow;

use tileproof_core::{EMPTY, Error, ErrorKind, Grid};

use super::Tiles;
use crate::base::printable;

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
