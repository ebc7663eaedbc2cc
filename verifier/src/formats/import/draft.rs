//! A level while it is being read, with what there is to say about it.

use std::fmt::Display;

use tileproof_core::{Cell, Level, Rect};

use super::Remarks;
use super::doors::Door;
use crate::base::printable;
use crate::settings::{Framing, Places};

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
    #[inline]
    pub(super) fn within_reach([left, right]: [f64; 2], [top, bottom]: [f64; 2]) -> Result<Self, String> {
        const REACH: f64 = (1 << 29) as f64;
        if [left, right, top, bottom].iter().all(|edge| edge.abs() < REACH) {
            return Ok(Self { left: left as i32, top: top as i32, right: right as i32, bottom: bottom as i32 });
        }
        Err("something lies too far from the rest of the map".to_owned())
    }

    #[inline]
    pub(super) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    #[inline]
    pub(super) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    #[inline]
    pub(super) fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    #[inline]
    pub(super) fn seen_from(self, Cell { x, y }: Cell) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right - x, bottom: self.bottom - y }
    }

    #[inline]
    pub(super) fn moved(self, by: [f64; 2]) -> Result<Self, String> {
        if by == [0.0; 2] {
            return Ok(self);
        }
        let along = |edges: [i32; 2], axis: usize| edges.map(|edge| f64::from(edge) + by[axis]);
        Self::within_reach(along([self.left, self.right], 0), along([self.top, self.bottom], 1))
    }

    /// The part of it that lies in `other`, or else the nearest cells that do.
    pub(super) fn clamped_to(self, other: Self) -> Self {
        let (left, top) = (self.left.clamp(other.left, other.right - 1), self.top.clamp(other.top, other.bottom - 1));
        Self {
            left,
            top,
            right: self.right.clamp(left + 1, other.right),
            bottom: self.bottom.clamp(top + 1, other.bottom),
        }
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Cell::new(x, y)))
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self { x: area.left, y: area.top, width: area.right - area.left, height: area.bottom - area.top }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { left: rect.x, top: rect.y, right: rect.x + rect.width, bottom: rect.y + rect.height }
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
    pub doors: Vec<Door>,
    /// In a text level, the line of row 0.
    pub first_line: Option<usize>,
    pub remarks: Remarks,
}

impl Draft {
    pub(super) fn new(level: Level) -> Self {
        let frame = Area::sized(level.grid.width(), level.grid.height());
        let spawns = level.spawn.into_iter().collect();
        Self {
            level,
            origin: Cell::default(),
            frame,
            spawns,
            doors: Vec::new(),
            first_line: None,
            remarks: Remarks::default(),
        }
    }

    pub(super) fn note_origin(&mut self) {
        self.remarks.note_top_left(self.origin, "editor");
    }

    /// Settles the spawn and the goal, from the recipe's words or else the file's marks.
    pub(super) fn place(&mut self, places: &Places) -> Result<(), String> {
        let framing = Framing { origin: self.origin, frame: self.frame.into() };
        if let Some(spawn) = places.spawn(&self.level, framing)? {
            if !self.spawns.is_empty() {
                self.remarks.note("`import.spawn` overrules the file's own spawn");
            }
            self.spawns = vec![spawn];
        }
        self.spawns.dedup();
        if self.spawns.len() > 1 {
            let cells = listed(self.spawns.iter().map(|at| Cell::new(at.x + self.origin.x, at.y + self.origin.y)));
            return Err(format!("there are several spawns, at {cells}; keep one, or choose with `import.spawn`"));
        }
        self.level.spawn = self.spawns.first().copied();
        if places.place_goal(&mut self.level, framing)? {
            self.remarks.note("`import.goal` overrules the file's own goal");
        }
        Ok(())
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
