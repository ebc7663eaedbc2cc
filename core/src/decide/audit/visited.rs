use crate::play::{Game, Outcome};
use crate::{Cell, Grid};

const TOUCHED: u8 = 1;
const STOOD_ON: u8 = 2;

/// The cells that a character has overlapped or stood on without dying.
pub(super) struct Visited<'a> {
    grid: &'a Grid,
    marks: Vec<u8>,
}

impl<'a> Visited<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, marks: vec![0; grid.cells().len()] }
    }

    /// Records a state after a tick. Returns whether it stands on a cell for the first time.
    pub fn record<G: Game>(&mut self, game: &G, state: &G::State, outcome: Outcome) -> bool {
        let (pose, mut is_new) = (game.pose(state), false);
        if outcome != Outcome::Dead {
            let [columns, rows] = game.scale().overlapped(pose);
            let width = self.grid.width() as i64;
            let columns = columns.map(|column| if game.wraps() { column.rem_euclid(width) } else { column });
            rows.for_each(|row| columns.clone().for_each(|column| _ = self.mark(column, row, TOUCHED)));
            if pose.grounded {
                game.each_floor(state, |at| is_new |= self.mark(at.x.into(), at.y.into(), STOOD_ON) == Some(true));
            }
        }
        is_new
    }

    pub fn add(&mut self, stood_on: &[Cell], touched: &[Cell]) {
        for (cells, mark) in [(stood_on, STOOD_ON), (touched, TOUCHED)] {
            cells.iter().for_each(|cell| _ = self.mark(cell.x.into(), cell.y.into(), mark));
        }
    }

    pub fn join(&mut self, other: &Visited) {
        self.marks.iter_mut().zip(&other.marks).for_each(|(marks, other)| *marks |= other);
    }

    pub fn is_touched(&self, cell: Cell) -> bool {
        self.grid.index(cell.x, cell.y).is_some_and(|index| self.marks[index] & TOUCHED != 0)
    }

    pub fn is_stood_on(&self, cell: Cell) -> bool {
        self.grid.index(cell.x, cell.y).is_some_and(|index| self.marks[index] & STOOD_ON != 0)
    }

    /// Whether the mark is new, if the cell is in the grid.
    fn mark(&mut self, column: i64, row: i64, mark: u8) -> Option<bool> {
        let marks = &mut self.marks[self.grid.index(column.try_into().ok()?, row.try_into().ok()?)?];
        Some(std::mem::replace(marks, *marks | mark) & mark == 0)
    }
}
