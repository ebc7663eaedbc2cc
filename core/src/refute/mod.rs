//! A relaxed model of the body: it can do all that the body can, and more, so what it cannot reach is out of reach.
//!
//! It plays the body's tick on [bundles](bundle::Bundle) of states, for all keys at once, until no new state
//! appears. `docs/proofs.md` gives the argument.

mod bundle;
#[cfg(test)]
pub(crate) mod cases;
mod cause;
mod control;
mod guide;
mod model;
mod settle;
mod span;
mod store;
#[cfg(test)]
mod tests;
mod travel;
mod zones;

use rustc_hash::FxHashSet;

use self::bundle::Bundle;
pub(crate) use self::cause::cause;
pub(crate) use self::guide::Guide;
pub(crate) use self::model::Focus;
use self::model::{Layout, Model, Successors};
use self::span::Span;
use self::store::Store;
use self::zones::Zone;
use crate::Cell;
use crate::body::{Body, State, World};

/// The work allowed in any level, and for each of its cells, counted in bundles compared.
const BASE_WORK: u64 = 40_000_000;
const WORK_PER_CELL: u64 = 10_000;
/// No level gets more work than this, or more bundles, which take about 100 bytes each.
const MAX_WORK: u64 = 2_000_000_000;
const MAX_BUNDLES: usize = 2_000_000;

/// All that the relaxed model reaches from one state. A `false` from any query is a proof.
pub(crate) struct Reach {
    layout: Layout,
    store: Store,
    floors: FxHashSet<Cell>,
    /// How many bundles were stepped.
    pub steps: u64,
    may_win: bool,
    may_die: bool,
    /// The feet's places at which the box overlaps the cell (0, 0), and the side of a cell.
    overlapping: (Span, Span),
    tile: i64,
}

impl Reach {
    /// `None` if the body is beyond the model's limits, or the level takes too much work.
    /// Also `None` as soon as `is_pointless`, asked after each step, says so of what has been reached.
    pub fn explore(
        world: &World,
        start: State,
        focus: Focus,
        mut is_pointless: impl FnMut(&Self) -> bool,
    ) -> Option<Self> {
        let Body { tile, half_width, height, .. } = *world.body;
        let mut reach = Self {
            layout: Layout::new(world, focus)?,
            store: Store::default(),
            floors: FxHashSet::default(),
            steps: 0,
            may_win: false,
            may_die: false,
            overlapping: (Span::new(1 - half_width, tile + half_width - 1), Span::new(1, tile + height - 1)),
            tile,
        };
        let allowed = MAX_WORK.min(BASE_WORK + WORK_PER_CELL * world.level.grid.cells().len() as u64);
        let work_per_successor = (8 * (2 * half_width / tile + 2) * (height / tile + 2)) as u64;
        let (model, zone) = (Model::new(world, &reach.layout), reach.zone_of(&start));
        reach.store.add(&model, zone, &model.widen(zone, Bundle::of(&start, focus)));
        let (mut next, mut work) = (Successors::default(), 0);
        while let Some(bundle) = reach.store.next_to_step() {
            let model = Model::new(world, &reach.layout);
            reach.steps += 1;
            next.clear();
            model.step(&bundle, &mut next);
            next.alive.iter().for_each(|(zone, bundle)| reach.store.add(&model, *zone, bundle));
            next.ended.iter().for_each(|&zone| reach.store.mark(zone));
            reach.floors.extend(&next.floors);
            reach.may_win |= next.may_win;
            reach.may_die |= next.may_die;
            work += work_per_successor * (1 + next.alive.len() + next.ended.len()) as u64;
            if work + reach.store.comparisons > allowed || reach.store.len() > MAX_BUNDLES || is_pointless(&reach) {
                return None;
            }
        }
        Some(reach)
    }

    pub fn may_win(&self) -> bool {
        self.may_win
    }

    pub fn may_die(&self) -> bool {
        self.may_die
    }

    /// Whether the box may overlap `cell`, at the start or after any tick, the last one included.
    pub fn may_touch(&self, cell: Cell) -> bool {
        let shifted = |span: Span, index: i32| span.plus(Span::at(i64::from(index) * self.tile));
        let (x, y) = (shifted(self.overlapping.0, cell.x), shifted(self.overlapping.1, cell.y));
        let bands = || self.layout.bands.split(y);
        self.layout.strips.split(x).any(|(strip, _)| bands().any(|(band, _)| self.store.has_reached((strip, band))))
    }

    /// Whether `cell`, a solid, plank or ramp, may carry the grounded body after some tick.
    pub fn may_stand_on(&self, cell: Cell) -> bool {
        self.floors.contains(&cell)
    }

    fn zone_of(&self, state: &State) -> Zone {
        (self.layout.strips.index(state.x), self.layout.bands.index(state.y))
    }

    /// The bundles that hold a state. There is one for every state that a run can be in while it goes on.
    fn holders(&self, state: &State) -> impl Iterator<Item = u32> {
        self.store.holders(self.zone_of(state), Bundle::of(state, self.layout.focus))
    }
}
