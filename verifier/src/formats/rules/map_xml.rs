//! Reads `map-xml`: a size, and one element for each cell.

use std::path::Path;

use tileproof_core::{EMPTY, Grid, Tile};

use super::xml::Xml;
use crate::base::Result;

/// Cells may come in any order, but each must be there once.
pub(super) fn read(origin: &Path, text: &str) -> Result<Grid> {
    const UNSEEN: Tile = EMPTY - 1;
    let xml = Xml::parse(origin, text)?;
    let [map] = xml.children(xml.root(), &["map"])?[..] else {
        return Err(xml.problem(xml.root(), "expected exactly one <map> in here"));
    };
    let size = |name| xml.number::<usize>(map, name, "a whole number", |_| true);
    let (width, height) = (size("cols")?, size("rows")?);
    let mut grid = Grid::new(width, height, UNSEEN).map_err(|error| xml.problem(map, error.message))?;
    for cell in xml.children(map, &["cell"])? {
        let place = |name, count: usize| {
            xml.number(cell, name, format_args!("from 0 to {}", count - 1), |&place: &usize| place < count)
        };
        let (x, y) = (place("x", width)?, place("y", height)?);
        if std::mem::replace(&mut grid.cells_mut()[y * width + x], xml.tile(cell)?) != UNSEEN {
            return Err(xml.problem(cell, format_args!("cell ({x}, {y}) is listed twice")));
        }
    }
    match grid.cells().iter().position(|&tile| tile == UNSEEN).map(|index| grid.cell_at(index)) {
        Some(at) => Err(xml.problem(map, format_args!("cell {at} is missing; an empty cell has tileIdx=\"-1\""))),
        None => Ok(grid),
    }
}
