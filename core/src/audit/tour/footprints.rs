use crate::body::{Body, Outcome, State, World};
use crate::{Cell, Shape};

const TOUCHED: u8 = 1;
const STOOD_ON: u8 = 2;

/// The cells that the real body has overlapped or stood on without dying.
#[derive(Default)]
pub(in crate::audit) struct Footprints {
    width: i64,
    height: i64,
    marks: Vec<u8>,
}

impl Footprints {
    pub fn reset(&mut self, world: &World) {
        let grid = &world.level.grid;
        (self.width, self.height) = (grid.width() as i64, grid.height() as i64);
        self.marks.clear();
        self.marks.resize(grid.cells().len(), 0);
    }

    /// Records the body after a tick. Returns whether it stands on a cell for the first time.
    pub fn record(&mut self, world: &World, state: &State, outcome: Outcome) -> bool {
        if outcome == Outcome::Dead {
            return false;
        }
        let Body { half_width, height, tile, px, .. } = *world.body;
        let columns = world.cells_over(state.x - half_width..state.x + half_width);
        for row in world.cells_over(state.y - height..state.y) {
            columns.clone().for_each(|column| _ = self.mark(column, row, TOUCHED));
        }
        if !state.grounded {
            return false;
        }
        // A support is at the feet, or less than half a pixel below them.
        let (mut is_new, lowest) = (false, state.y + (px + 1) / 2 - 1);
        // Half a pixel can be any number of rows.
        let rows = world.cells_over(state.y - 1..lowest + 1);
        for row in rows.start.max(0)..rows.end.min(self.height) {
            for column in columns.clone() {
                let carries = match self.index(column, row).map(|_| world.level.shape(column as i32, row as i32)) {
                    Some(Shape::Solid) => row * tile >= state.y,
                    Some(Shape::OneWay) => row * tile >= state.y && state.drop == 0,
                    shape => shape.and_then(Shape::ramp_heights).is_some() && state.x.div_euclid(tile) == column,
                };
                is_new |= carries && self.mark(column, row, STOOD_ON);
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
