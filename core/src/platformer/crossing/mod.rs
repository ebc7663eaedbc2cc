//! The last stage, which takes a level one hard crossing at a time.
//!
//! A tour finds the floors that are easy to get to. A [`Funnel`] holds all that may lead on from them. If it is empty,
//! the level is impossible; otherwise it shows the body the way, and the tour goes on from the far side.

mod attempts;

use rustc_hash::FxHashSet;

use self::attempts::Attempts;
use super::body::Game;
use super::relaxed::{Embodied, Frontier, Funnel, Reached};
use crate::decide::cause::missed_move;
use crate::decide::{Character, Reach, Setup, Tour};
use crate::play::Verdict;
use crate::{Cell, Scratch};

/// The funnels of one crossing, each finer than the last, with the fraction of the budget for attempts in it.
const SHARES: [u64; 4] = [128, 64, 16, 4];

/// `fine` is the fine bound from the spawn. It takes about the character's budget at most, in ticks and relaxed steps.
pub(super) fn decide<C: Character + Embodied>(
    setup: &Setup<C>,
    fine: &Reached,
    scratch: &mut Scratch,
) -> Option<Verdict> {
    let (world, budget) = (&setup.game, setup.character.budget());
    let left = |scratch: &Scratch| budget.saturating_sub(scratch.counters.ticks + scratch.counters.relaxations);
    let relax = |scratch: &mut Scratch, steps: u64| scratch.counters.relaxations += left(scratch) - steps;
    let mut steps = left(scratch);
    let mut frontier = Frontier::new(world, fine, setup.start, &mut steps)?;
    relax(scratch, steps);
    let mut tour = Tour::begin(setup, None, scratch);
    'crossings: loop {
        while left(scratch) > 0 && tour.spread_once(scratch) {}
        if let Some(witness) = tour.win() {
            return Some(Verdict::Completable(witness));
        }
        let home = Home::of(&tour);
        frontier.move_to(|floor| home.may_stand_on(floor));
        let mut wider = None;
        for share in SHARES {
            let mut steps = left(scratch);
            let funnel = Funnel::new(&frontier, wider.as_ref(), &mut steps);
            relax(scratch, steps);
            let funnel = wider.insert(funnel?);
            if funnel.mouths().next().is_none() {
                let explain_miss = |from, to| C::explain_miss(setup, from, to);
                return Some(Verdict::Impossible(missed_move(world, &home, &world.level.goals, "goal", explain_miss)));
            }
            let mut attempts = Attempts::new(world, funnel, left(scratch).min(budget / share));
            let crossing = attempts.cross(&tour.stops.iter().map(|stop| stop.state).collect::<Vec<_>>());
            scratch.counters.ticks += attempts.ticks;
            if let Some((stop, inputs)) = crossing {
                tour.go_on(stop, &inputs, scratch);
                continue 'crossings;
            }
        }
        return None;
    }
}

/// The floors that a tour has stood on. Once their funnel is empty, no other floor is of any use, and a cause, which
/// is only advice, takes them for all that can be reached.
struct Home<'a, 'g, C: Character> {
    tour: &'a Tour<'a, 'g, C>,
    /// Those of its stops, which may lie outside the grid.
    floors: FxHashSet<Cell>,
}

impl<'a, 'g, C: Character> Home<'a, 'g, C> {
    fn of(tour: &'a Tour<'a, 'g, C>) -> Self {
        let mut floors = FxHashSet::default();
        for stop in tour.stops.iter().filter(|stop| stop.pose.grounded) {
            tour.setup.game.each_floor(&stop.state, |floor| _ = floors.insert(floor));
        }
        Self { tour, floors }
    }
}

impl<C: Character> Reach for Home<'_, '_, C> {
    fn may_win(&self) -> bool {
        false
    }

    fn may_die(&self) -> bool {
        self.tour.stops.iter().any(|stop| stop.dies)
    }

    fn may_touch(&self, _cell: Cell) -> bool {
        true
    }

    fn may_stand_on(&self, floor: Cell) -> bool {
        self.tour.has_stood_on(floor) || self.floors.contains(&floor)
    }
}
