use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Rules;
use crate::{Cell, Error, Side, Tile};

/// A part of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Area {
    /// Every cell.
    All,
    /// The outermost row or column on one side.
    Edge(Side),
    /// One cell.
    Cell(Cell),
    /// A rectangle.
    Rect {
        /// Its top left cell.
        corner: Cell,
        /// Its columns.
        width: usize,
        /// Its rows.
        height: usize,
    },
}

impl Area {
    /// Its columns and rows in a map of that size, if it has cells and they all lie inside.
    pub(super) fn spans(self, map_width: usize, map_height: usize) -> Option<[Range<usize>; 2]> {
        let span = |start: i32, length: usize, limit: usize| {
            let start = usize::try_from(start).ok()?;
            (length > 0 && length <= limit.saturating_sub(start)).then(|| start..start + length)
        };
        Some(match self {
            Self::All => [0..map_width, 0..map_height],
            Self::Edge(Side::Up) => [0..map_width, 0..1],
            Self::Edge(Side::Right) => [map_width - 1..map_width, 0..map_height],
            Self::Edge(Side::Down) => [0..map_width, map_height - 1..map_height],
            Self::Edge(Side::Left) => [0..1, 0..map_height],
            Self::Cell(at) => [span(at.x, 1, map_width)?, span(at.y, 1, map_height)?],
            Self::Rect { corner, width, height } => {
                [span(corner.x, width, map_width)?, span(corner.y, height, map_height)?]
            }
        })
    }
}

/// A limit on the tiles of an [`Area`].
#[derive(Clone, Debug, PartialEq)]
pub struct Allowed {
    pub(super) area: Area,
    pub(super) test: Test,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Test {
    Only(Vec<Tile>),
    Never(Vec<Tile>),
    Predicate(Predicate),
}

#[derive(Clone)]
pub(super) struct Predicate(Arc<dyn Fn(Cell, Tile) -> bool + Send + Sync>);

impl Allowed {
    /// The area holds nothing but these tiles.
    pub fn only(area: Area, tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self { area, test: Test::Only(sorted(tiles)) }
    }

    /// The area holds none of these tiles.
    pub fn never(area: Area, tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self { area, test: Test::Never(sorted(tiles)) }
    }

    /// Each cell of the area holds a tile that `predicate` accepts there.
    /// Its answers are kept between seeds, so they must depend on its arguments alone.
    pub fn when(area: Area, predicate: impl Fn(Cell, Tile) -> bool + Send + Sync + 'static) -> Self {
        Self { area, test: Test::Predicate(Predicate(Arc::new(predicate))) }
    }

    /// Whether a cell of the area may hold the tile.
    pub(super) fn accepts(&self, at: Cell, tile: Tile) -> bool {
        match &self.test {
            Test::Only(tiles) => tiles.binary_search(&tile).is_ok(),
            Test::Never(tiles) => tiles.binary_search(&tile).is_err(),
            Test::Predicate(predicate) => predicate.0(at, tile),
        }
    }

    pub(super) fn validate(&self, rules: &Rules, width: usize, height: usize) -> Result<(), Error> {
        if self.area.spans(width, height).is_none() {
            let (right, bottom) = (width - 1, height - 1);
            let message = format!("the area must have cells, all inside the map: (0, 0) to ({right}, {bottom})");
            return Err(Error::setting("", message));
        }
        let (key, tiles) = match &self.test {
            Test::Only(tiles) if tiles.is_empty() => return Err(Error::setting("only", "list at least one tile")),
            Test::Only(tiles) => ("only", tiles),
            Test::Never(tiles) => ("never", tiles),
            Test::Predicate(_) => return Ok(()),
        };
        tiles.iter().try_for_each(|&tile| rules.known(tile).map(drop)).map_err(|error| error.within(key))
    }
}

fn sorted(tiles: impl IntoIterator<Item = Tile>) -> Vec<Tile> {
    let mut tiles: Vec<_> = tiles.into_iter().collect();
    tiles.sort_unstable();
    tiles
}

impl PartialEq for Predicate {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
