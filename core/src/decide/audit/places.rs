//! What a level offers a character: things to stand on, and things to touch.

use std::ops::Range;

use super::visited::Visited;
use crate::decide::Reach;
use crate::map::shape::ramp;
use crate::play::Game;
use crate::{Cell, Finding, FindingKind, Level, Rect, Shape};

/// How far to each side of a plank the ground may be that a message measures its height from.
const COLUMNS_BESIDE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Plank,
    Pickup,
    /// The top of a solid or a ramp.
    Ground,
}

/// One pickup or gift, or a stretch of planks or of ground in one row. Any of its cells stands for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub sort: Sort,
    /// Its lowest, and its highest.
    pub row: i32,
    top_row: i32,
    pub columns: Range<i32>,
}

impl Place {
    /// The level's in row order, and then the game's gifts.
    pub fn all(game: &impl Game) -> impl Iterator<Item = Self> {
        let gift = |Rect { x, y, width, height }| Self {
            sort: Sort::Pickup,
            row: y + height - 1,
            top_row: y,
            columns: x..x + width,
        };
        Self::in_grid(game.level()).chain(game.gifts().into_iter().map(gift))
    }

    fn in_grid(level: &Level) -> impl Iterator<Item = Self> {
        let width = level.grid.width() as i32;
        (0..level.grid.height() as i32).flat_map(move |row| {
            let sort_at = move |column| match level.shape(column, row) {
                Shape::OneWay => Some(Sort::Plank),
                Shape::Pickup => Some(Sort::Pickup),
                Shape::Solid => (level.shape(column, row - 1) != Shape::Solid).then_some(Sort::Ground),
                ramp!() => Some(Sort::Ground),
                Shape::None | Shape::Hazard | Shape::Ladder => None,
            };
            let mut end = 0;
            std::iter::from_fn(move || {
                let (first, sort) = (end..width).find_map(|column| Some((column, sort_at(column)?)))?;
                let goes_on = |column: &i32| sort != Sort::Pickup && sort_at(*column) == Some(sort);
                end = (first + 1..width).take_while(goes_on).last().unwrap_or(first) + 1;
                Some(Self { sort, row, top_row: row, columns: first..end })
            })
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Rect {
            x: self.columns.start,
            y: self.top_row,
            width: self.columns.len() as i32,
            height: self.row + 1 - self.top_row,
        }
        .cells()
    }

    pub fn is_visited(&self, visited: &Visited) -> bool {
        let has = if self.sort == Sort::Pickup { Visited::is_touched } else { Visited::is_stood_on };
        self.cells().any(|cell| has(visited, cell))
    }

    pub fn may_be_reached(&self, reach: Option<&(impl Reach + ?Sized)>) -> bool {
        let may = if self.sort == Sort::Pickup { Reach::may_touch } else { Reach::may_stand_on };
        reach.is_none_or(|reach| self.cells().any(|cell| may(reach, cell)))
    }

    /// What to say of it if the tour has missed it. Ground that is out of reach is only scenery.
    pub fn finding(&self, game: &impl Game, proved: bool, visited: &Visited) -> Option<Finding> {
        let (kind, what) = match self.sort {
            Sort::Plank => (FindingKind::UnreachablePlatform, format!("stand on the plank at {}", span(&self.columns))),
            Sort::Pickup => (FindingKind::UnreachablePickup, "touch this pickup".to_owned()),
            Sort::Ground => return None,
        };
        let lead = if proved { "the body cannot" } else { "no way was found to" };
        let height =
            self.rise(visited, game.level()).map(|rows| game.scale().pixels(i64::from(rows) * game.scale().tile));
        let height = height.map(|px| format!(", {px} px above the highest footing beside it")).unwrap_or_default();
        let at = Cell::new(self.columns.start, self.top_row);
        Some(Finding { proved, ..Finding::proved(kind, at, format!("{lead} {what}{height}")) })
    }

    /// The rows from the nearest visited footing below up to a plank's top or a pickup's bottom.
    fn rise(&self, visited: &Visited, level: &Level) -> Option<i32> {
        let columns = self.columns.start - COLUMNS_BESIDE..self.columns.end + COLUMNS_BESIDE;
        let is_stood_on = |row: &i32| columns.clone().any(|x| visited.is_stood_on(Cell::new(x, *row)));
        let row = (self.row..level.grid.height() as i32).find(is_stood_on)?;
        Some(row - self.row - i32::from(self.sort == Sort::Pickup)).filter(|&rows| rows > 0)
    }
}

/// `column 7` or `columns 7-9`
pub(super) fn span(columns: &Range<i32>) -> String {
    match columns.len() {
        1 => format!("column {}", columns.start),
        _ => format!("columns {}-{}", columns.start, columns.end - 1),
    }
}
