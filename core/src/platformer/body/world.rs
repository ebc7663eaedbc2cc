use std::ops::Range;

use super::divisor::Divisor;
use super::{Body, Edge, Edges};
use crate::{Cell, Level, Shape};

/// More cells than a tick reads in any direction. No walk over cells goes further past the grid, or the relaxed model's
/// endless stretches would never end.
const REACH: i64 = 300;

/// A body in a level: all that a tick reads. Making one costs a pass over the goals and nothing else.
#[derive(Clone)]
pub struct World<'a> {
    pub body: &'a Body,
    pub level: &'a Level,
    /// The rectangle around all goal cells, in units.
    pub goal_x: Range<i64>,
    pub goal_y: Range<i64>,
    goals_in_row_order: bool,
    pub edges: Edges,
    /// Outside these is only air.
    columns: Range<i64>,
    rows: Range<i64>,
    tile: Divisor,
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
}

impl<'a> World<'a> {
    pub fn new(body: &'a Body, level: &'a Level) -> Self {
        Self::with_edges(body, level, body.edges)
    }

    pub fn with_edges(body: &'a Body, level: &'a Level, edges: Edges) -> Self {
        let [goal_x, goal_y] = body.scale().around_goals(level);
        let goals_in_row_order = level.goals.is_sorted_by_key(|goal| (goal.y, goal.x));
        let depth = |edge| match edge {
            Edge::Open => 0,
            Edge::Wall => 1,
            Edge::Wrap => REACH,
        };
        let (width, height) = (level.grid.width() as i64, level.grid.height() as i64);
        let columns = -depth(edges.left)..width + depth(edges.right);
        let rows = match edges.have_side_wall() {
            true => i64::MIN..height + REACH,
            false => -depth(edges.top)..height + depth(edges.bottom),
        };
        Self { body, level, goal_x, goal_y, goals_in_row_order, edges, columns, rows, tile: Divisor::new(body.tile) }
    }

    /// The map's width in units.
    #[inline]
    pub fn width(&self) -> i64 {
        self.level.grid.width() as i64 * self.body.tile
    }

    /// The column or the row that a place is in.
    #[inline(always)]
    pub fn cell_at(&self, place: i64) -> i64 {
        self.tile.divide(place)
    }

    /// The columns or rows whose inside meets an open stretch.
    #[inline(always)]
    pub fn cells_over(&self, stretch: Range<i64>) -> Range<i64> {
        self.cell_at(stretch.start)..self.cell_at(stretch.end - 1) + 1
    }

    /// The shape in any cell, inside the grid or not.
    #[inline(never)]
    pub fn shape_at(&self, column: i64, row: i64) -> Shape {
        let (width, height, edges) = (self.level.grid.width() as i64, self.level.grid.height() as i64, self.edges);
        let column = if edges.wrap() { column.rem_euclid(width) } else { column };
        let is_wall = match (0..width).contains(&column) {
            true if (0..height).contains(&row) => return self.level.shape(column as i32, row as i32),
            true => (row == -1 && edges.top == Edge::Wall) || (row == height && edges.bottom == Edge::Wall),
            false => self.columns.contains(&column),
        };
        if is_wall { Shape::Solid } else { Shape::None }
    }

    /// The cell of a block. Where the map wraps, that is one of the grid's.
    pub fn cell_of_block(&self, block: Block) -> Cell {
        let left = if self.edges.wrap() { block.left.rem_euclid(self.width()) } else { block.left };
        Cell::new((left / self.body.tile) as i32, (block.top / self.body.tile) as i32)
    }

    /// Visits, in row order, the cells other than air whose inside meets an open rectangle.
    #[inline(always)]
    pub fn each_block(&self, x: Range<i64>, y: Range<i64>, mut visit: impl FnMut(Block)) {
        let (grid, tile) = (&self.level.grid, self.body.tile);
        let (columns, rows) = (self.cells_over(x), self.cells_over(y));
        if !self.edges.are_open() {
            return self.each_block_with_edges(columns, rows, &mut visit);
        }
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

    /// Apart from the loop above, which most ticks spend their time in.
    #[cold]
    #[inline(always)]
    fn each_block_with_edges(&self, columns: Range<i64>, rows: Range<i64>, visit: &mut impl FnMut(Block)) {
        for row in rows.start.max(self.rows.start).max(rows.end.min(0) - REACH)..rows.end.min(self.rows.end) {
            for column in columns.start.max(self.columns.start)..columns.end.min(self.columns.end) {
                let shape = self.shape_at(column, row);
                if shape != Shape::None {
                    visit(Block { shape, left: column * self.body.tile, top: row * self.body.tile });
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
        let (cells, width) = (|stretch| self.cells_over(stretch), self.width());
        let lists = |x: Range<i64>| meet(&x, &self.goal_x) && self.lists_goal(cells(x), cells(y.clone()));
        let lists_across_seam = || [-width, width].into_iter().any(|turn| lists(x.start + turn..x.end + turn));
        meet(&y, &self.goal_y) && (lists(x.clone()) || (self.edges.wrap() && lists_across_seam()))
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
