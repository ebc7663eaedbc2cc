//! How far each cell of a level is from its goal. It only says where to look first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::map::flood::neighbours;
use crate::{Cell, Grid, Level, Shape};

/// A game may have a way through a wall or a hazard, so these are only long.
const THROUGH_A_WALL: u32 = 24;
const THROUGH_A_HAZARD: u32 = 6;
/// A larger level would take longer to measure than to explore.
const MAX_CELLS: usize = 1 << 20;

pub(super) struct Guide<'a> {
    grid: &'a Grid,
    distances: Vec<u32>,
}

impl<'a> Guide<'a> {
    pub(super) fn new(level: &'a Level) -> Option<Self> {
        let grid = Some(&level.grid).filter(|grid| !level.goals.is_empty() && grid.cells().len() <= MAX_CELLS)?;
        let mut distances = vec![u32::MAX; grid.cells().len()];
        let goals = level.goals.iter().filter_map(|goal| grid.index(goal.x, goal.y));
        let mut waiting: BinaryHeap<_> = goals.map(|index| Reverse((0, index))).collect();
        while let Some(Reverse((distance, index))) = waiting.pop() {
            if distances[index] != u32::MAX {
                continue;
            }
            distances[index] = distance;
            // Leaving costs, not entering: feet are often reported on the edge of the floor's cell.
            let at = grid.cell_at(index);
            let cost = match level.shape(at.x, at.y) {
                Shape::Solid if distance > 0 => THROUGH_A_WALL,
                Shape::Hazard => THROUGH_A_HAZARD,
                _ => 1,
            };
            let next = neighbours(at).into_iter().filter_map(|next| grid.index(next.x, next.y));
            waiting
                .extend(next.filter(|&next| distances[next] == u32::MAX).map(|next| Reverse((distance + cost, next))));
        }
        (distances[0] != u32::MAX).then_some(Self { grid, distances })
    }

    /// In cells. Beyond the level's edge it goes on rising.
    pub(super) fn distance(&self, at: Cell) -> u32 {
        let inside = self.nearest_inside(at);
        let index = self.grid.index(inside.x, inside.y).unwrap_or(0);
        self.distances[index] + at.x.abs_diff(inside.x) + at.y.abs_diff(inside.y)
    }

    /// The cells that lead from `at` to the goal, from `at` itself.
    pub(super) fn way_from(&self, at: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(at), |&at| {
            neighbours(at)
                .into_iter()
                .min_by_key(|&next| self.distance(next))
                .filter(|&next| self.distance(next) < self.distance(at))
        })
    }

    fn nearest_inside(&self, at: Cell) -> Cell {
        Cell::new(at.x.clamp(0, self.grid.width() as i32 - 1), at.y.clamp(0, self.grid.height() as i32 - 1))
    }
}
