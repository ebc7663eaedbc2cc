//! A grid of tile ids with commas, semicolons or tabs between them.

use std::path::Path;

use tileproof_core::{EMPTY, Grid, MAX_SIDE, Tile};

use super::json::whole;
use super::quoted;
use crate::base::{Problem, Result, bail};

const DELIMITERS: [char; 3] = [';', '\t', ','];

/// Whether text of unknown kind starts with a row of ids.
pub(super) fn looks_like(text: &str) -> bool {
    let row = text.lines().next().unwrap_or_default().trim();
    row.contains(DELIMITERS)
        && row.contains(|c: char| c.is_ascii_digit())
        && row.chars().all(|c| c.is_ascii_digit() || DELIMITERS.contains(&c) || "- \"".contains(c))
}

struct Row {
    line: u64,
    /// Up to the last field that is not blank.
    tiles: Vec<Tile>,
    fields: usize,
    blanks: usize,
}

pub(super) fn read(origin: &Path, text: &str) -> Result<Grid> {
    let mut rows = rows(origin, text)?;
    let width = rows.iter().map(|row| row.tiles.len()).max().unwrap_or(0);
    // A row of blanks is air only in a file that leaves its air blank.
    let has_gap = |row: &Row| !row.tiles.is_empty() && row.fields - row.blanks < width.min(row.fields);
    if !rows.iter().any(has_gap) {
        rows.retain(|row| !row.tiles.is_empty());
    }
    if let Some(short) = rows.iter().find(|row| row.fields < width) {
        let full = rows.iter().find(|row| row.tiles.len() == width).map_or(0, |row| row.line);
        bail!(origin, "line {} has {} cells, but line {full} has {width}", short.line, short.fields);
    }
    let mut grid = Grid::new(width, rows.len(), EMPTY).map_err(|size| Problem::in_file(origin, size.message))?;
    for (row, cells) in rows.iter().zip(grid.cells_mut().chunks_exact_mut(width)) {
        cells[..row.tiles.len()].copy_from_slice(&row.tiles);
    }
    Ok(grid)
}

/// NumPy writes `3.0e+00`. `3.000` is refused, since it is three thousand in half the world.
fn tile_id(field: &str) -> Option<Tile> {
    let with_point = || whole(field.parse().ok()?).filter(|_| !field.ends_with(".000"));
    field.parse().ok().or_else(with_point).filter(|&tile| tile >= EMPTY)
}

fn rows(origin: &Path, text: &str) -> Result<Vec<Row>> {
    let refuse = |cause: String| Problem::in_file(origin, cause);
    // The parser keeps an offset for each field of a row, so an endless row has to be caught first.
    if text.split(['\n', '\r']).any(|line| line.matches(DELIMITERS).nth(2 * MAX_SIDE).is_some()) {
        return Err(refuse(format!("a row is wider than the limit of {MAX_SIDE} cells")));
    }
    let first_line = text.trim_start().lines().next().unwrap_or_default().trim_end();
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| first_line.contains(delimiter)).unwrap_or(',');
    let mut format = ::csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(delimiter as u8);
    let mut rows = Vec::new();
    for record in format.from_reader(text.as_bytes()).records() {
        let record = record.map_err(|cause| refuse(cause.to_string()))?;
        let line = record.position().map_or(0, |position| position.line());
        let mut row = Row { line, tiles: Vec::new(), fields: record.len(), blanks: record.len() };
        for (column, field) in record.iter().map(str::trim).enumerate().filter(|(_, field)| !field.is_empty()) {
            let Some(tile) = tile_id(field) else {
                let (place, field) = (format!("line {line}, cell {}", column + 1), quoted(field));
                return Err(refuse(format!("{place}: {field} is not a tile id, a whole number from -1 to 32767")));
            };
            row.tiles.resize(column, EMPTY);
            row.tiles.push(tile);
            row.blanks -= 1;
        }
        if row.fields > 1 || row.blanks == 0 {
            Grid::check_size(row.tiles.len().max(1), rows.len() + 1).map_err(|size| refuse(size.message))?;
            rows.push(row);
        }
    }
    Ok(rows)
}
