//! Finds a way out of each [corner](super::corners), or else a way into the trap that it is in.

use rustc_hash::FxHashMap;

use super::corners::{self, Corner};
use super::flights::Link;
use super::graph::Reached;
use super::looking::{Looking, rank_by};
use super::map::{Sort, Stretch};
use super::planner::{Arrival, Care};
use crate::decide::{Character, Exit, Judgement, Trap, judge};
use crate::platformer::body::{Game, Inputs, Keys, Outcome, State};
use crate::{Cell, Scratch};

/// All corners together get the character's budget so many times, and so many ticks for each cell.
const BUDGETS: u64 = 4;
const TICKS_PER_CELL: u64 = 10;
/// A hard corner goes over the whole graph, at about the cost of so many ticks for each stretch.
const TICKS_PER_STRETCH: u64 = 16;

#[derive(Default)]
struct Found {
    traps: Vec<Trap>,
    /// Which of them each cell is in.
    by_cell: FxHashMap<Cell, usize>,
}

impl Found {
    /// Two that share a cell are one, and a proved one is kept.
    fn add(&mut self, trap: Trap) {
        let index = trap.cells.iter().find_map(|cell| self.by_cell.get(cell).copied()).unwrap_or(self.traps.len());
        self.by_cell.extend(trap.cells.iter().map(|&cell| (cell, index)));
        match self.traps.get_mut(index) {
            Some(same) if trap.is_proved && !same.is_proved => *same = trap,
            Some(_) => {}
            None => self.traps.push(trap),
        }
    }

    fn is_proved_at(&self, cell: Cell) -> bool {
        self.by_cell.get(&cell).is_some_and(|&index| self.traps[index].is_proved)
    }
}

/// Those that the body stands in.
fn cells(stretch: &Stretch) -> impl Iterator<Item = Cell> {
    let row = stretch.row - i64::from(stretch.sort != Sort::Ramp);
    stretch.columns.clone().map(move |column| Cell::new(column as i32, row as i32))
}

impl<C: Character<State = State>> Looking<'_, '_, '_, C> {
    /// The traps, and whether every state outside them has a way out.
    pub fn traps(&mut self, reached: &Reached, scratch: &mut Scratch) -> (Vec<Trap>, bool) {
        let (world, mut found, mut has_all) = (self.graph.world, Found::default(), true);
        let budget = self.setup.character.budget().saturating_mul(BUDGETS);
        let allowed =
            budget.saturating_add(scratch.counters.ticks + TICKS_PER_CELL * world.level.grid.cells().len() as u64);
        for corner in corners::all(self.graph, reached) {
            if scratch.counters.ticks > allowed {
                return (found.traps, false);
            } else if !corner.has_stock_way_out(world, scratch) {
                scratch.counters.ticks += TICKS_PER_STRETCH * reached.stretches.len() as u64;
                has_all &= self.settle(&corner, reached, &mut found, scratch).is_some();
            }
        }
        (found.traps, has_all)
    }

    /// Gives nothing if it finds neither a way out nor a way in.
    fn settle(&mut self, corner: &Corner, reached: &Reached, found: &mut Found, scratch: &mut Scratch) -> Option<()> {
        let (world, map, beyond) = (self.graph.world, self.graph.map, self.graph.reach(corner.stretch)?);
        if !beyond.may_win && !beyond.may_die {
            if !beyond.indices().flat_map(|it| cells(&map.stretches[it])).any(|cell| found.is_proved_at(cell)) {
                let (trap, rest) = self.way_in(reached, |stretch| beyond.stretches[stretch], Keys::NONE, scratch)?;
                map.under(&rest, world.body.tile).filter(|&stretch| beyond.stretches[stretch])?;
                found.add(trap);
            }
            return Some(());
        } else if corner.is_in_ramp {
            return None;
        } else if self.plans_a_way_out(corner, &beyond, scratch) {
            return Some(());
        }
        let judgement =
            judge(self.setup, &corner.state, Exit::WinOrDeath, &mut corner.way_out(world.body.tile), scratch);
        if judgement != Judgement::Escapes {
            let (trap, rest) = self.way_in(reached, |stretch| stretch == corner.stretch, Keys::RIGHT, scratch)?;
            let is_there = (rest.x, rest.y) == (corner.state.x, corner.state.y);
            found.add(is_there.then_some(Trap { is_proved: judgement == Judgement::Proved, ..trap })?);
        }
        Some(())
    }

    fn plans_a_way_out(&mut self, corner: &Corner, beyond: &Reached, scratch: &mut Scratch) -> bool {
        let (map, body) = (self.graph.map, self.graph.world.body);
        // It can walk on to within a step of a floor's end.
        let is_past = |to: usize| {
            map.stretches[to].sort == Sort::Floor && map.stretches[to].x.max - 2 * body.run_speed > corner.state.x
        };
        let is_out = |link: Link| link.stretch().map_or(link.wins() || link.kills(), is_past);
        let flights = self.graph.flights_to(beyond, is_out);
        self.plan((corner.stretch, corner.state), (Care::Exact, true), scratch, |planner, graph| {
            let mut arrivals =
                std::iter::from_fn(|| planner.next(graph, |link| rank_by(&flights, is_out, link, body.tile)));
            arrivals.any(|arrival| match arrival {
                Arrival::On(stretch) => is_past(stretch),
                Arrival::Won | Arrival::Dead => true,
                Arrival::Touched(_) => false,
            })
        })
    }

    /// Takes the body onto one of some stretches, and holds `keys` until it is at rest. Gives that state, and the trap
    /// that it is in if there is no way out from there.
    fn way_in(
        &mut self,
        reached: &Reached,
        is_wanted: impl Fn(usize) -> bool,
        keys: Keys,
        scratch: &mut Scratch,
    ) -> Option<(Trap, State)> {
        let (world, map, mut way_in) = (self.graph.world, self.graph.map, Inputs::default());
        let is_last = |link: Link| link.stretch().is_some_and(&is_wanted);
        let flights = self.graph.flights_to(reached, is_last);
        let entrance = self.plan(self.spawn(), (Care::Stubborn, false), scratch, |planner, graph| {
            let mut arrivals =
                std::iter::from_fn(|| planner.next(graph, |link| rank_by(&flights, is_last, link, world.body.tile)));
            let entrance = arrivals.find_map(|arrival| arrival.stretch().filter(|&it| is_wanted(it)))?;
            planner.write_route(&mut way_in);
            Some(entrance)
        })?;
        let mut state = self.graph.start;
        scratch.counters.ticks += way_in.ticks();
        way_in.keys().all(|keys| world.step_plainly(&mut state, keys) == Outcome::Running).then_some(())?;
        while state.vx != 0 || (keys == Keys::RIGHT && !world.is_at_wall(&state, 1)) {
            (world.step_plainly(&mut state, keys) == Outcome::Running).then(|| way_in.push(keys, 1))?;
        }
        let at = world.cell_of(&state);
        let mut inside: Vec<_> = cells(&map.stretches[entrance]).chain([at]).collect();
        self.plan((entrance, state), (Care::Exact, false), scratch, |planner, graph| {
            let arrivals = std::iter::from_fn(|| planner.next(graph, |link| link.stretch().map(|_| 0)));
            inside.extend(arrivals.filter_map(Arrival::stretch).flat_map(|stretch| cells(&map.stretches[stretch])));
        });
        Some((Trap { cells: inside, way_in, at, is_proved: true }, state))
    }
}
