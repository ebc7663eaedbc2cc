//! A level while it is being read, with what there is to say about it.

use std::fmt::Display;

use tileproof_core::{Cell, Level};

use super::Remarks;
use crate::base::printable;

/// A rectangle of cells. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub(super) fn sized(width: usize, height: usize) -> Self {
        Self { left: 0, top: 0, right: width as i32, bottom: height as i32 }
    }

    /// The area between two pairs of whole numbers, unless arithmetic on it could overflow.
    pub(super) fn within_reach([left, right]: [f64; 2], [top, bottom]: [f64; 2]) -> Result<Self, String> {
        const REACH: f64 = (1 << 29) as f64;
        if [left, right, top, bottom].iter().all(|edge| edge.abs() < REACH) {
            return Ok(Self { left: left as i32, top: top as i32, right: right as i32, bottom: bottom as i32 });
        }
        Err("something lies too far from the rest of the map".to_owned())
    }

    pub(super) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub(super) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    pub(super) fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub(super) fn seen_from(self, Cell { x, y }: Cell) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right - x, bottom: self.bottom - y }
    }

    pub(super) fn moved(self, by: [f64; 2]) -> Result<Self, String> {
        if by == [0.0; 2] {
            return Ok(self);
        }
        let along = |edges: [i32; 2], axis: usize| edges.map(|edge| f64::from(edge) + by[axis]);
        Self::within_reach(along([self.left, self.right], 0), along([self.top, self.bottom], 1))
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Cell::new(x, y)))
    }
}

pub(super) struct Draft {
    pub level: Level,
    /// The editor's name for the level's top left cell.
    pub origin: Cell,
    /// The map's own extent within the level, which also holds whatever was placed outside it.
    pub frame: Area,
    /// Every place that the file calls a spawn.
    pub spawns: Vec<Cell>,
    pub remarks: Remarks,
}

impl Draft {
    pub(super) fn new(level: Level) -> Self {
        let frame = Area::sized(level.grid.width(), level.grid.height());
        let spawns = level.spawn.into_iter().collect();
        Self { level, origin: Cell::default(), frame, spawns, remarks: Remarks::default() }
    }
}

/// A name from a user's file, safe to print.
pub(super) fn quoted(name: &str) -> String {
    const SHOWN_CHARS: usize = 80;
    format!("`{}`", printable(&name.chars().take(SHOWN_CHARS).collect::<String>()))
}

/// A comma list that stops before it floods a message.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN_ITEMS: usize = 24;
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(SHOWN_ITEMS).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
