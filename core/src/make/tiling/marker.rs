use super::{Area, Tiling};
use crate::{Cell, EMPTY, Error, Grid, Tile};

/// Where a tiled level's spawn or goal goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marker {
    /// This cell.
    Cell(Cell),
    /// The cells that hold this tile. A spawn takes the first in row order.
    Tile(Tile),
    /// In this column, the highest empty cell that lies on one that is not.
    Column(i32),
}

impl Marker {
    /// Its cells in row order. Some maps have none.
    pub(super) fn cells(self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let (single, searched) = match self {
            Self::Cell(at) => (Some(at), &[][..]),
            Self::Tile(_) => (None, grid.cells()),
            Self::Column(x) => {
                let row = (0..grid.height() as i32).find(|&y| grid.get(x, y) == EMPTY && grid.get(x, y + 1) != EMPTY);
                (row.map(|y| Cell::new(x, y)), &[][..])
            }
        };
        let found = searched.iter().enumerate().filter(move |&(_, &tile)| self == Self::Tile(tile));
        single.into_iter().chain(found.map(|(index, _)| grid.cell_at(index)))
    }

    pub(super) fn validate(self, tiling: &Tiling) -> Result<(), Error> {
        let at = match self {
            Self::Tile(tile) => return tiling.rules.known(tile).map(drop),
            Self::Cell(at) => at,
            Self::Column(x) => Cell::new(x, 0),
        };
        let (width, height) = (tiling.width, tiling.height);
        let outside = || Error::setting("", format!("{at} lies outside the {width} x {height} map"));
        Area::Cell(at).spans(width, height).map(drop).ok_or_else(outside)
    }
}
