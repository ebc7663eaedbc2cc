use std::ops::Range;

use super::Body;
use crate::{Cell, Level, Shape};

/// A body in a level: all that a tick reads. Making one costs a pass over the goals and nothing else.
#[derive(Clone)]
pub struct World<'a> {
    pub body: &'a Body,
    pub level: &'a Level,
    /// The rectangle around all goal cells, in units.
    pub goal_x: Range<i64>,
    pub goal_y: Range<i64>,
    goals_in_row_order: bool,
}

/// A cell that is not air, placed in units.
#[derive(Clone, Copy)]
pub struct Block {
    pub shape: Shape,
    pub left: i64,
    pub top: i64,
}

impl Block {
    #[inline]
    pub fn is_ramp(self) -> bool {
        self.shape.ramp_heights().is_some()
    }

    #[inline]
    pub fn cell(self, tile: i64) -> Cell {
        Cell::new((self.left / tile) as i32, (self.top / tile) as i32)
    }
}

impl<'a> World<'a> {
    pub fn new(body: &'a Body, level: &'a Level) -> Self {
        let [goal_x, goal_y] = body.scale().around_goals(level);
        Self { body, level, goal_x, goal_y, goals_in_row_order: level.goals.is_sorted_by_key(|goal| (goal.y, goal.x)) }
    }

    /// Visits, in row order, the cells other than air whose inside meets an open rectangle.
    #[inline(always)]
    pub fn each_block(&self, x: Range<i64>, y: Range<i64>, mut visit: impl FnMut(Block)) {
        let (grid, tile) = (&self.level.grid, self.body.tile);
        let (columns, rows) = (self.body.scale().cells_over(x), self.body.scale().cells_over(y));
        for row in rows.start.max(0)..rows.end.min(grid.height() as i64) {
            let tiles = grid.row(row as usize);
            for column in columns.start.max(0)..columns.end.min(tiles.len() as i64) {
                let shape = self.level.shapes.of(tiles[column as usize]);
                if shape != Shape::None {
                    visit(Block { shape, left: column * tile, top: row * tile });
                }
            }
        }
    }

    /// Whether a box with its feet at (x, y) overlaps a goal cell.
    #[inline]
    pub fn touches_goal(&self, x: i64, y: i64) -> bool {
        self.has_goal_in(x - self.body.half_width..x + self.body.half_width, y - self.body.height..y)
    }

    /// Whether a goal cell's inside meets an open rectangle.
    #[inline]
    pub fn has_goal_in(&self, x: Range<i64>, y: Range<i64>) -> bool {
        let meet = |one: &Range<i64>, other: &Range<i64>| one.start < other.end && other.start < one.end;
        meet(&x, &self.goal_x)
            && meet(&y, &self.goal_y)
            && self.lists_goal(self.body.scale().cells_over(x), self.body.scale().cells_over(y))
    }

    fn lists_goal(&self, columns: Range<i64>, mut rows: Range<i64>) -> bool {
        let goals = &self.level.goals;
        if !self.goals_in_row_order {
            return goals.iter().any(|goal| columns.contains(&goal.x.into()) && rows.contains(&goal.y.into()));
        }
        let place = |goal: &Cell| (i64::from(goal.y), i64::from(goal.x));
        // Rows without goals are skipped, since the relaxed model asks about the whole sky at once.
        while !rows.is_empty() {
            let next = goals.partition_point(|goal| place(goal) < (rows.start, columns.start));
            match goals.get(next).map(place) {
                Some(goal) if goal < (rows.start, columns.end) => return true,
                Some((row, _)) => rows.start = row.max(rows.start + 1),
                None => break,
            }
        }
        false
    }

    /// Whether a box with its feet at (x, y) overlaps a hazard or is wholly below the grid.
    #[inline]
    pub fn kills(&self, x: i64, y: i64) -> bool {
        let (half_width, height, tile) = (self.body.half_width, self.body.height, self.body.tile);
        let mut dead = y - height >= self.level.grid.height() as i64 * tile;
        self.each_block(x - half_width..x + half_width, y - height..y, |block| dead |= block.shape == Shape::Hazard);
        dead
    }
}
