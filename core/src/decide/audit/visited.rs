use crate::Cell;
use crate::play::{Game, Outcome};

const TOUCHED: u8 = 1;
const STOOD_ON: u8 = 2;

/// The cells that a character has overlapped or stood on without dying.
pub(super) struct Visited {
    width: i64,
    height: i64,
    marks: Vec<u8>,
}

impl Visited {
    pub fn new(game: &impl Game) -> Self {
        let grid = &game.level().grid;
        Self { width: grid.width() as i64, height: grid.height() as i64, marks: vec![0; grid.cells().len()] }
    }

    /// Records a state after a tick. Returns whether it stands on a cell for the first time.
    pub fn record<G: Game>(&mut self, game: &G, state: &G::State, outcome: Outcome) -> bool {
        let (pose, mut is_new) = (game.pose(state), false);
        if outcome != Outcome::Dead {
            let [columns, rows] = game.scale().overlapped(pose);
            rows.for_each(|row| columns.clone().for_each(|column| _ = self.mark(column, row, TOUCHED)));
            if pose.grounded {
                game.each_floor(state, |floor| is_new |= self.mark(floor.x.into(), floor.y.into(), STOOD_ON));
            }
        }
        is_new
    }

    pub fn is_touched(&self, cell: Cell) -> bool {
        self.has(cell, TOUCHED)
    }

    pub fn is_stood_on(&self, cell: Cell) -> bool {
        self.has(cell, STOOD_ON)
    }

    fn has(&self, cell: Cell, mark: u8) -> bool {
        self.index(cell.x.into(), cell.y.into()).is_some_and(|index| self.marks[index] & mark != 0)
    }

    /// Whether the mark is new.
    fn mark(&mut self, column: i64, row: i64, mark: u8) -> bool {
        let Some(index) = self.index(column, row) else { return false };
        let before = self.marks[index];
        self.marks[index] |= mark;
        before & mark == 0
    }

    fn index(&self, column: i64, row: i64) -> Option<usize> {
        let is_inside = (0..self.width).contains(&column) && (0..self.height).contains(&row);
        is_inside.then(|| (row * self.width + column) as usize)
    }
}
