//! What a level holds beside its tiles: things, such as keys and doors, and named rooms.

use crate::Cell;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// Its leftmost column.
    pub x: i32,
    /// Its top row.
    pub y: i32,
    /// Columns.
    pub width: i32,
    /// Rows.
    pub height: i32,
}

impl Rect {
    /// Its top left cell.
    pub const fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// Whether `cell` lies in it.
    pub const fn contains(self, cell: Cell) -> bool {
        let (right, down) = (cell.x as i64 - self.x as i64, cell.y as i64 - self.y as i64);
        0 <= right && right < self.width as i64 && 0 <= down && down < self.height as i64
    }

    /// Its cells, in row order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let (right, bottom) = (self.x.saturating_add(self.width), self.y.saturating_add(self.height));
        (self.y..bottom).flat_map(move |y| (self.x..right).map(move |x| Cell::new(x, y)))
    }

    /// The same rectangle, further right and down.
    #[must_use]
    pub const fn moved(self, right: i32, down: i32) -> Self {
        Self { x: self.x.saturating_add(right), y: self.y.saturating_add(down), ..self }
    }

    pub(crate) const fn size(self) -> i64 {
        self.width as i64 * self.height as i64
    }
}

impl From<Cell> for Rect {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y, width: 1, height: 1 }
    }
}

/// A key, a door or the like. What it does is what a recipe's `[things]` say of its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thing {
    /// Its key in `[things]`.
    pub name: String,
    /// The cells that it covers.
    pub rect: Rect,
    /// This makes it a portal to there, whatever its name.
    pub leads_to: Option<Rect>,
}

impl Thing {
    /// A thing in a cell or a rectangle.
    pub fn new(name: impl Into<String>, rect: impl Into<Rect>) -> Self {
        Self { name: name.into(), rect: rect.into(), leads_to: None }
    }

    /// What digests and reports sort things by.
    pub(crate) fn order(&self) -> impl Ord {
        let numbers = |Rect { x, y, width, height }| [y, x, width, height];
        (numbers(self.rect), &self.name, self.leads_to.map(numbers))
    }
}

/// A part of a level, by whose name failures are counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Rooms that were made from one template can share a name.
    pub name: String,
    /// The cells that it covers.
    pub rect: Rect,
}

impl Room {
    /// A named room.
    pub fn new(name: impl Into<String>, rect: Rect) -> Self {
        Self { name: name.into(), rect }
    }
}
