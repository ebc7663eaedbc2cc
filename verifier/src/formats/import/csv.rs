//! A grid of tile ids with commas, semicolons or tabs between them.

use std::path::Path;

use tileproof_core::{EMPTY, Grid, Layer, Level, MAX_SIDE, Shapes, Tile};

use super::flips::FIRST_FLIP_BIT;
use super::json::whole;
use super::{Draft, quoted};
use crate::base::{Problem, Result, bail};

/// Tabs come last, since they are also white space around the others.
const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// Whether a line could be a row of ids, perhaps all blank.
pub(super) fn is_row(line: &str) -> bool {
    line.contains(DELIMITERS)
        && line.chars().all(|c| c.is_ascii_digit() || DELIMITERS.contains(&c) || "- \"".contains(c))
}

/// Whether text of unknown kind starts with rows of ids.
pub(super) fn looks_like(text: &str) -> bool {
    let has_id = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.find(|line| has_id(line) || !is_row(line)).is_some_and(is_row)
}

struct Row {
    line: u64,
    /// Each tile and its flips, up to the last field that is not blank.
    tiles: Vec<(Tile, u8)>,
    fields: usize,
    blanks: usize,
}

/// The level, and each cell's flips if any has some.
pub(super) fn read(origin: &Path, text: &str) -> Result<(Draft, Option<Grid>)> {
    let mut rows = rows(origin, text)?;
    let filled = rows.iter().map(|row| row.tiles.len()).max().unwrap_or(0);
    rows.retain(|row| !row.tiles.is_empty() || row.fields >= filled);
    if let Some(short) = rows.iter().find(|row| row.fields < filled) {
        let full = rows.iter().find(|row| row.tiles.len() == filled).map_or(0, |row| row.line);
        bail!(origin, "line {} has {} cells, but line {full} has {filled}", short.line, short.fields);
    }
    let last_filled = rows.iter().rposition(|row| !row.tiles.is_empty()).map_or(0, |index| index + 1);
    // A spreadsheet gives every row all of its columns. A delimiter at the end of only some rows is none.
    let width = rows[..last_filled].iter().map(|row| row.fields).min().unwrap_or(0);
    // Blank rows at the end are air only in a file that leaves its air blank.
    let leaves_air_blank = rows[..last_filled].iter().any(|row| row.fields - row.blanks < filled);
    if !leaves_air_blank {
        rows.truncate(last_filled);
    }
    let plane = |value: fn(&(Tile, u8)) -> Tile| {
        let mut grid = Grid::new(width, rows.len(), EMPTY).map_err(|size| Problem::in_file(origin, size.message))?;
        for (row, cells) in rows.iter().zip(grid.cells_mut().chunks_exact_mut(width)) {
            cells.iter_mut().zip(&row.tiles).for_each(|(cell, tile)| *cell = value(tile));
        }
        Ok(grid)
    };
    let mut draft = Draft::new(Level::new(plane(|tile| tile.0)?, Shapes::standard()));
    if width > filled && !leaves_air_blank {
        draft.remarks.note("every row ends in a delimiter, which is read as a last column of air");
    }
    if rows.iter().all(|row| row.tiles.iter().all(|tile| tile.1 == 0)) {
        return Ok((draft, None));
    }
    let flips = plane(|tile| if tile.1 == 0 { EMPTY } else { tile.1.into() })?;
    draft.level.layers =
        vec![Layer::new("tiles", draft.level.grid.clone()), Layer::new("tiles (flips)", flips.clone())];
    Ok((draft, Some(flips)))
}

/// NumPy writes `3.0e+00`. `3.000` is refused, since it is three thousand in half the world.
#[inline]
fn tile_and_flips(field: &str) -> Option<(Tile, u8)> {
    let with_point = || whole(field.parse().ok()?).filter(|_| !field.ends_with(".000"));
    let number: i64 = field.parse().ok().or_else(with_point)?;
    if number == i64::from(EMPTY) {
        return Some((EMPTY, 0));
    }
    // Tiled exports the bits of a flipped tile as a signed number.
    let bits = u32::try_from(number).or(i32::try_from(number).map(i32::cast_unsigned)).ok()?;
    let flips = bits >> FIRST_FLIP_BIT;
    Some((Tile::try_from(bits - (flips << FIRST_FLIP_BIT)).ok()?, flips as u8))
}

fn rows(origin: &Path, text: &str) -> Result<Vec<Row>> {
    let refuse = |cause: String| Problem::in_file(origin, cause);
    // The parser keeps an offset for each field of a row, so an endless row has to be caught first.
    if text.split(['\n', '\r']).any(|line| line.matches(DELIMITERS).nth(2 * MAX_SIDE).is_some()) {
        return Err(refuse(format!("a row is wider than the limit of {MAX_SIDE} cells")));
    }
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| first_line.contains(delimiter)).unwrap_or(',');
    let mut format = ::csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(delimiter as u8);
    let mut rows = Vec::new();
    let (mut reader, mut record) = (format.from_reader(text.as_bytes()), ::csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|cause| refuse(cause.to_string()))? {
        let line = record.position().map_or(0, |position| position.line());
        let mut row = Row { line, tiles: Vec::with_capacity(record.len()), fields: record.len(), blanks: record.len() };
        for (column, field) in record.iter().map(str::trim).enumerate().filter(|(_, field)| !field.is_empty()) {
            let Some(tile) = tile_and_flips(field) else {
                let (place, field) = (format!("line {line}, cell {}", column + 1), quoted(field));
                return Err(refuse(format!("{place}: {field} is not a tile id, a whole number from -1 to 32767")));
            };
            if row.tiles.len() < column {
                row.tiles.resize(column, (EMPTY, 0));
            }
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
