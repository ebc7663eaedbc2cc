//! Takes the body to each plank and pickup that it can.

use std::ops::Range;

use super::flights::Link;
use super::graph::Reached;
use super::looking::Looking;
use super::map::{Sort, Stretch};
use super::planner::{Arrival, Care};
use crate::decide::{Asked, Character, Places};
use crate::platformer::body::{State, World};
use crate::{Cell, Scratch};

/// The unbroken rows of planks, in row order, each with whether it has been stood on.
struct Planks {
    all: Vec<(i64, Range<i64>, bool)>,
    left: usize,
}

impl Planks {
    fn stand_on(&mut self, row: i64, columns: &Range<i64>) {
        let first = self.all.partition_point(|(its_row, its, _)| (*its_row, its.end) <= (row, columns.start));
        for (.., is_met) in self.all[first..].iter_mut().take_while(|it| (it.0, it.1.start) < (row, columns.end)) {
            self.left -= usize::from(!std::mem::replace(is_met, true));
        }
    }
}

/// The columns that a body on a floor can walk its box into. It can stop within a step of either end.
fn walked_columns(world: &World, floor: &Stretch) -> Option<Range<i64>> {
    let (step, half_width) = (world.body.run_speed, world.body.half_width);
    let x = floor.x.within(floor.x.min + step, floor.x.max - step).filter(|_| floor.sort == Sort::Floor)?;
    Some(world.cells_over(x.min - half_width..x.max + half_width))
}

impl<C: Character<State = State>> Looking<'_, '_, '_, C> {
    pub fn places(&mut self, asked: Asked, reached: Option<&Reached>, scratch: &mut Scratch) -> Places {
        let (world, map, spawn) = (self.graph.world, self.graph.map, self.graph.start.x);
        let (cells, inside) = (&map.cells, 0..world.level.grid.width() as i64);
        let in_row = |row| cells.planks.row(row).runs(inside.clone()).map(move |columns| (row, columns, false));
        let all: Vec<_> = (0..map.last_row).filter(|_| asked.planks).flat_map(in_row).collect();
        let mut planks = Planks { left: all.len(), all };
        let pickups = if asked.pickups { cells.pickups.cells().count() } else { 0 };
        // What is sought comes first, and then what is furthest from the spawn.
        let rank = |link: Link| match link.stretch().map(|to| &map.stretches[to]) {
            Some(to) if cells.planks.row(to.row).any(to.columns.clone()) => Some(-world.width()),
            Some(to) => Some(-(to.x.max - spawn).max(spawn - to.x.min)),
            None => asked.pickups.then_some(-world.width()),
        };
        let (mut floors, mut touched) = (Vec::new(), Vec::new());
        self.plan(self.spawn(), (Care::Exact, false), scratch, |planner, graph| {
            while planks.left > 0 || touched.len() < pickups {
                let floor = match planner.next(graph, rank) {
                    Some(Arrival::On(stretch)) => &map.stretches[stretch],
                    Some(Arrival::Touched(cell)) => {
                        touched.push(cell);
                        continue;
                    }
                    Some(Arrival::Won | Arrival::Dead) | None => break,
                };
                let Some(columns) = walked_columns(world, floor) else { continue };
                let under = columns.start.max(floor.columns.start)..columns.end.min(floor.columns.end);
                planks.stand_on(floor.row, &under);
                floors.push((floor.row, under));
                for row in (floor.row - cells.box_rows..floor.row).filter(|_| pickups > 0) {
                    let on_the_way = cells.pickups.row(row).runs(columns.clone()).flatten();
                    touched.extend(
                        on_the_way.map(|x| Cell::new(x as i32, row as i32)).filter(|&it| planner.note_touched(it)),
                    );
                }
            }
        });
        if planks.left == 0 && touched.len() == pickups {
            return Places::AllReached;
        }
        let stood_on =
            floors.into_iter().flat_map(|(row, columns)| columns.map(move |x| Cell::new(x as i32, row as i32)));
        let bound = reached.map(|reached| Box::new(self.graph.bound(reached)) as _);
        Places::Some { stood_on: stood_on.collect(), touched, bound }
    }
}
