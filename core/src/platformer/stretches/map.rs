//! A level as its stretches: the places where a body has footing.

use std::ops::Range;

use super::cells::Cells;
use super::rows::BORDER;
use crate::platformer::body::{State, World};
use crate::platformer::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    /// Unbroken flat ground, with nothing on it that stops, kills or wins.
    Floor,
    /// The places at which the box overlaps one ramp.
    Ramp,
    /// One row's height of a ladder, or of the reach below its foot.
    Rung,
    Spawn,
}

#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub sort: Sort,
    /// The feet are at this row's top; on a ramp or a rung, anywhere within the row.
    pub row: i64,
    /// Where the box's middle can be.
    pub x: Span,
    /// The cells that it is made of.
    pub columns: Range<i64>,
}

#[derive(Default)]
pub(super) struct Map {
    pub cells: Cells,
    /// The floors, then the ramps and the rungs, each from left to right in row order, and last the spawn.
    pub stretches: Vec<Stretch>,
    /// Where each row starts among those of each of the three sorts. The first row is -1.
    rows: [Vec<u32>; 3],
    /// The lowest row in which a body may still live.
    pub last_row: i64,
}

impl Map {
    pub fn read(&mut self, world: &World, start: &State) {
        let Self { cells, stretches, rows: [floors, ramps, rungs], last_row } = self;
        let (tile, half_width, run_speed) = (world.body.tile, world.body.half_width, world.body.run_speed);
        cells.read(world);
        *last_row = world.level.grid.height() as i64 + cells.box_rows;
        stretches.clear();
        let inside = 0..world.level.grid.width() as i64;
        let mut add_rows = |starts: &mut Vec<u32>, is_present: bool, add_row: &dyn Fn(i64, &mut Vec<Stretch>)| {
            starts.clear();
            for row in (-1..=*last_row + 1).filter(|_| is_present) {
                starts.push(stretches.len() as u32);
                add_row(row, stretches);
            }
        };
        add_rows(floors, true, &|row, stretches| {
            for columns in cells.floors.row(row).runs(inside.clone()) {
                let (barred, start, end) = (cells.barred.row(row), columns.start, columns.end);
                let free = barred.after_last_set(start - BORDER..start)..barred.first_set(end..end + BORDER);
                let carried = Span::new(start * tile - half_width + 1, end * tile + half_width - 1);
                let x = carried.within(free.start * tile + half_width, free.end * tile - half_width);
                stretches.extend(x.map(|x| Stretch { sort: Sort::Floor, row, x, columns }));
            }
        });
        let one_cell = |sort, row, column: i64, aside: i64| {
            let x = Span::new(column * tile - aside, (column + 1) * tile - 1 + aside);
            Stretch { sort, row, x, columns: column..column + 1 }
        };
        add_rows(ramps, cells.has_ramps, &|row, stretches| {
            let columns = cells.ramps.row(row).runs(inside.clone()).flatten();
            stretches.extend(columns.map(|column| one_cell(Sort::Ramp, row, column, half_width)));
        });
        add_rows(rungs, cells.has_ladders, &|row, stretches| {
            // The head can hold on, and the tick that leaves a ladder sideways still counts as climbing.
            let mut column = inside.start;
            while let Some(next) =
                (row - cells.box_rows..=row).map(|row| cells.ladders.row(row).first_set(column..inside.end)).min()
                && next < inside.end
            {
                stretches.push(one_cell(Sort::Rung, row, next, run_speed));
                column = next + 1;
            }
        });
        let (column, row) = (start.x.div_euclid(tile), start.y.div_euclid(tile));
        stretches.push(Stretch { sort: Sort::Spawn, row, x: Span::at(start.x), columns: column..column });
    }

    pub fn spawn(&self) -> usize {
        self.stretches.len() - 1
    }

    /// The stretches of one sort and row that meet `x`.
    #[inline]
    pub fn meeting(&self, sort: Sort, row: i64, x: Span) -> impl Iterator<Item = usize> {
        let starts = self.rows.get(sort as usize).and_then(|starts| starts.get(usize::try_from(row + 1).ok()?..));
        let in_row = match starts {
            Some(&[start, end, ..]) => start as usize..end as usize,
            _ => 0..0,
        };
        let first = in_row.start + self.stretches[in_row.clone()].partition_point(|stretch| stretch.x.max < x.min);
        (first..in_row.end).take_while(move |&index| self.stretches[index].x.min <= x.max)
    }

    /// The floor that a body stands on, or the rung that it holds.
    pub fn under(&self, state: &State, tile: i64) -> Option<usize> {
        let (row, x) = (state.y.div_euclid(tile), Span::at(state.x));
        if state.climbing {
            let column = state.x.div_euclid(tile);
            return self.meeting(Sort::Rung, row, x).find(|&rung| self.stretches[rung].columns.start == column);
        }
        self.meeting(Sort::Floor, row, x).next().filter(|_| state.grounded && state.y == row * tile)
    }
}
