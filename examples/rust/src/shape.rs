//! Units of length, and boxes.

/// Lengths count 256ths of a pixel, so that speeds need no fractions.
pub const PIXEL: i32 = 256;
pub const TILE: i32 = 8 * PIXEL;

/// A tile's column and row.
pub type Cell = [i32; 2];

/// A box that holds its left and top edges, but not its right and bottom ones.
#[derive(Clone, Copy)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn of_cell([column, row]: Cell) -> Self {
        Self { left: 0, top: 0, right: TILE, bottom: TILE }.moved(column * TILE, row * TILE)
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    /// The box with `x` added on the left and right, and `y` on the top and bottom.
    pub fn grown(self, x: i32, y: i32) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }

    pub fn shares_columns(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.shares_columns(other) && self.top < other.bottom && other.top < self.bottom
    }

    /// Every cell that the box overlaps.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let span = |from: i32, to: i32| from.div_euclid(TILE)..=(to - 1).div_euclid(TILE);
        span(self.top, self.bottom).flat_map(move |row| span(self.left, self.right).map(move |column| [column, row]))
    }
}
