//! Parts the fine model's floors into home and the rest, and knows which of its sets can win without going home.

use rustc_hash::FxHashSet;

use crate::Cell;
use crate::map::flood::{Links, Next, flood};
use crate::platformer::body::{State, World};
use crate::platformer::relaxed::Reached;
use crate::platformer::relaxed::model::{Model, Successors};
use crate::platformer::relaxed::state_set::{Phase, StateSet};
use crate::platformer::relaxed::travel::Motion;
use crate::platformer::relaxed::zones::Zone;
use crate::platformer::span::Span;

/// Where a [`Funnel`](super::Funnel) starts and ends. Any choice of home is sound.
pub struct Frontier<'a> {
    pub(super) model: Model<'a>,
    pub(super) fine: &'a Reached,
    pub(super) start: State,
    /// The zones in which a body may land at the very top of a jump.
    pub(super) apex_landings: FxHashSet<Zone>,
    back: Links,
    winning: Vec<usize>,
    /// The zones in which a grounded body is home.
    home: FxHashSet<Zone>,
    /// For each of the fine sets, whether it may win without being home after any tick.
    is_promising: Vec<bool>,
}

impl<'a> Frontier<'a> {
    /// `fine` is the fine bound from `start`. `None` if stepping its sets again takes more than `steps`.
    pub fn new(world: &'a World<'a>, fine: &'a Reached, start: State, steps: &mut u64) -> Option<Self> {
        *steps = steps.checked_sub(fine.store.len() as u64)?;
        let (model, (back, winning)) = (Model::new(world, &fine.layout), fine.ways_back(world));
        let is_promising = vec![true; fine.store.len()];
        let mut apex_landings = FxHashSet::default();
        (0..fine.store.len())
            .for_each(|index| note_apex_landings(&model, fine.store.set(index as u32), &mut apex_landings));
        Some(Self { model, fine, start, apex_landings, back, winning, home: FxHashSet::default(), is_promising })
    }

    /// The fine model's grounded sets.
    fn standing(&self) -> impl Iterator<Item = (usize, Zone, &'a StateSet)> + use<'a> {
        let Reached { layout, store, .. } = self.fine;
        (0..store.len()).filter_map(|index| {
            let set = Some(store.set(index as u32)).filter(|set| set.phase == Phase::Grounded)?;
            Some((index, (layout.strips.index(set.x.min), layout.bands.index(set.y.min)), set))
        })
    }

    /// Makes these floors home.
    pub fn move_to(&mut self, is_home: impl Fn(Cell) -> bool) {
        let next = &mut Successors::default();
        self.home.clear();
        for (_, zone, set) in self.standing() {
            next.clear();
            self.model.ground(zone, *set, false, next);
            self.home.extend(next.floors.iter().any(|&floor| is_home(floor)).then_some(zone));
        }
        let mut is_home = vec![false; self.is_promising.len()];
        self.standing().for_each(|(index, zone, _)| is_home[index] = self.home.contains(&zone));
        let Self { back, winning, is_promising, .. } = self;
        is_promising.fill(false);
        flood(&mut winning.iter().copied().collect(), Next::Newest, |index: usize| {
            (!std::mem::replace(&mut is_promising[index], true) && !is_home[index]).then(|| back.from(index))
        });
    }

    pub(super) fn is_home(&self, zone: Zone, set: &StateSet) -> bool {
        set.phase == Phase::Grounded && self.home.contains(&zone)
    }

    /// `false` only if no state of `set` wins without being home after some tick.
    pub(super) fn may_win_from(&self, zone: Zone, set: &StateSet) -> bool {
        self.fine.store.holders(zone, *set).all(|index| self.is_promising[index as usize])
    }

    /// Sets that hold every state in which a winning run can be home for the last time. Those on a ramp are at most
    /// `grain` wide, which ties their height to their place.
    pub(super) fn exits(&self, grain: i64) -> Vec<(Zone, StateSet)> {
        let (model, next) = (Model { is_strict: true, ..self.model }, &mut Successors::default());
        let is_exit = |&(index, zone, _): &(usize, Zone, _)| self.is_promising[index] && self.home.contains(&zone);
        for (_, zone, set) in self.standing().filter(is_exit) {
            if self.is_on_ramp(set) {
                set.x.pieces(grain).for_each(|x| model.ground(zone, StateSet { x, ..*set }, true, next));
            } else {
                // Nearly always the feet are right on the floor.
                let heights = [Some(Span::at(set.y.max)), set.y.within(set.y.min, set.y.max - 1)];
                next.alive.extend(heights.into_iter().flatten().map(|y| (zone, StateSet { y, ..*set })));
            }
        }
        std::mem::take(&mut next.alive)
    }

    fn is_on_ramp(&self, &StateSet { x, y, .. }: &StateSet) -> bool {
        let mut is_on_ramp = false;
        self.model.world.each_block(x.min..x.max + 1, y.min - 1..y.max + 1, |block| is_on_ramp |= block.is_ramp());
        is_on_ramp
    }
}

/// Adds the zones in which a step may ground a state of `from` that still counts as rising.
pub(super) fn note_apex_landings(model: &Model, from: &StateSet, zones: &mut FxHashSet<Zone>) {
    let next = &mut Successors::default();
    let travel = &mut |now: &StateSet, motion: Motion| {
        if motion.rising && motion.dy.max >= 0 {
            model.travel(now, motion, next);
        }
    };
    model.run_and_jump(from, travel);
    model.climb(from, travel);
    zones.extend(next.alive.iter().filter(|(_, set)| set.phase == Phase::Grounded).map(|&(zone, _)| zone));
}
