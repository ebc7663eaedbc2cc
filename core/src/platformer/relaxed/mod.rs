//! A relaxed model of the body: it can do all that the body can, and more, so what it cannot reach is out of reach.
//!
//! It plays the body's tick on [sets of states](StateSet), for all keys at once, until no new state
//! appears. `docs/proofs.md` gives the argument.

mod among_things;
mod control;
mod funnel;
mod guide;
mod model;
mod settle;
mod state_set;
mod store;
#[cfg(test)]
mod tests;
mod travel;
mod zones;

use rustc_hash::FxHashSet;

pub use self::among_things::{Embodied, ReachedAmong};
pub use self::funnel::{Frontier, Funnel};
use self::model::{Layout, Model, Successors};
use self::state_set::StateSet;
use self::store::Store;
use self::zones::Zone;
use crate::Cell;
use crate::decide::{Precision, Reach};
use crate::platformer::body::{State, World};
use crate::platformer::span::Span;

/// The work allowed in any level, and for each of its cells, counted in sets compared.
const BASE_WORK: u64 = 40_000_000;
const WORK_PER_CELL: u64 = 10_000;
/// No level gets more work than this, or more sets, which take about 100 bytes each.
const MAX_WORK: u64 = 2_000_000_000;
const MAX_SETS: usize = 2_000_000;

/// All that the relaxed model reaches from one state.
pub struct Reached {
    layout: Layout,
    store: Store,
    floors: FxHashSet<Cell>,
    may_win: bool,
    may_die: bool,
    /// The feet's places at which the box overlaps the cell (0, 0), and the side of a cell.
    overlapping: (Span, Span),
    tile: i64,
    wrap_columns: Option<i32>,
}

/// The work that one bound may take, and has taken.
struct Effort {
    allowed: u64,
    per_successor: u64,
    spent: u64,
}

impl Effort {
    fn new(world: &World) -> Self {
        let (tile, half_width, height) = (world.body.tile, world.body.half_width, world.body.height);
        let allowed = MAX_WORK.min(BASE_WORK + WORK_PER_CELL * world.level.grid.cells().len() as u64);
        Self { allowed, per_successor: (8 * (2 * half_width / tile + 2) * (height / tile + 2)) as u64, spent: 0 }
    }

    fn count(&mut self, step: &Successors) {
        self.spent += self.per_successor * (1 + step.alive.len() + step.ended.len()) as u64;
    }
}

impl Reached {
    /// `None` if the body is beyond the model's limits, or the level takes too much work.
    /// Also `None` as soon as `gives_up`, asked after each step, says so of what has been reached.
    pub fn explore(
        world: &World,
        start: State,
        precision: Precision,
        mut gives_up: impl FnMut(&Self) -> bool,
    ) -> Option<Self> {
        let (mut reach, mut effort) = (Self::nothing(world, precision)?, Effort::new(world));
        let (model, zone) = (Model::new(world, &reach.layout), reach.zone_of(&start));
        reach.store.add(&model, zone, &model.widen(zone, StateSet::of(&start, precision)));
        let mut next = Successors::default();
        while let Some(set) = reach.store.next_to_step() {
            let model = Model::new(world, &reach.layout);
            next.clear();
            model.step(&set, &mut next);
            next.alive.iter().for_each(|(zone, set)| reach.store.add(&model, *zone, set));
            next.ended.iter().for_each(|&zone| reach.store.mark(zone));
            reach.floors.extend(&next.floors);
            reach.may_win |= next.may_win();
            reach.may_die |= next.may_die;
            effort.count(&next);
            if effort.spent + reach.store.comparisons > effort.allowed
                || reach.store.len() > MAX_SETS
                || gives_up(&reach)
            {
                return None;
            }
        }
        Some(reach)
    }

    fn nothing(world: &World, precision: Precision) -> Option<Self> {
        let (tile, half_width, height) = (world.body.tile, world.body.half_width, world.body.height);
        Some(Self {
            layout: Layout::new(world, precision)?,
            store: Store::default(),
            floors: FxHashSet::default(),
            may_win: false,
            may_die: false,
            overlapping: (Span::new(1 - half_width, tile + half_width - 1), Span::new(1, tile + height - 1)),
            tile,
            wrap_columns: world.edges.wrap().then_some(world.level.grid.width() as i32),
        })
    }

    fn zone_of(&self, state: &State) -> Zone {
        (self.layout.strips.index(state.x), self.layout.bands.index(state.y))
    }

    /// The sets that hold a state. There is one for every state that a run can be in while it goes on.
    fn holders(&self, state: &State) -> impl Iterator<Item = u32> {
        self.store.holders(self.zone_of(state), StateSet::of(state, self.layout.precision))
    }
}

impl Reach for Reached {
    fn may_win(&self) -> bool {
        self.may_win
    }

    fn may_die(&self) -> bool {
        self.may_die
    }

    fn may_touch(&self, cell: Cell) -> bool {
        let shifted = |span: Span, index: i32| span.plus(Span::at(i64::from(index) * self.tile));
        let bands = || self.layout.bands.split(shifted(self.overlapping.1, cell.y));
        let touches = |column| {
            let mut strips = self.layout.strips.split(shifted(self.overlapping.0, column));
            strips.any(|(strip, _)| bands().any(|(band, _)| self.store.has_reached((strip, band))))
        };
        touches(cell.x) || self.wrap_columns.is_some_and(|width| touches(cell.x - width) || touches(cell.x + width))
    }

    fn may_stand_on(&self, cell: Cell) -> bool {
        self.floors.contains(&cell)
    }
}
