//! The states from which the body may still get from the floors that it knows to another one, or to the goal.
//!
//! Flights are followed out from those floors with next to no widening. Then the places and sideways speeds from which
//! each can be ended well are followed back, which brings momentum in. `docs/proofs.md` gives the argument.

mod flights;
mod frontier;
mod leg;
mod polygon;
mod steering;
#[cfg(test)]
pub(super) mod tests;

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use self::flights::{Flights, Grain, rank};
pub use self::frontier::Frontier;
use self::leg::{Leg, Stepper};
use self::polygon::{Polygon, X};
use super::state_set::{Phase, StateSet};
use super::zones::Zone;
use crate::decide::Precision;
use crate::map::flood::Links;
use crate::platformer::body::State;
use crate::platformer::span::Span;

/// A polygon that has grown this often is given its whole set, so that none creeps on for ever.
const MAX_GROWTHS: u8 = 64;

/// The part of a set that may get through.
struct Slice {
    /// Its x is cut down to the polygon's.
    set: StateSet,
    polygon: Polygon,
    /// The fewest ticks that may be left.
    ticks: u32,
}

/// Holds every state of every winning run, from the last time that it is home until it next stands anywhere.
pub struct Funnel<'a> {
    frontier: &'a Frontier<'a>,
    slices: Vec<Slice>,
    /// The first so many slices are at home, or are the spawn.
    mouths: usize,
    /// By zone and by vertical speed, in ticks of gravity.
    index: FxHashMap<(Zone, i64), Vec<u32>>,
    fineness: u32,
}

impl<'a> Funnel<'a> {
    /// One that lies within `wider` and tells heights apart more finely, or else the first. `None` if it takes more
    /// than `steps`, from which it takes what it uses.
    pub fn new(frontier: &'a Frontier<'a>, wider: Option<&Self>, steps: &mut u64) -> Option<Self> {
        let (body, fineness) = (frontier.model.body, wider.map_or(0, |wider| wider.fineness + 1));
        let y = ((body.tile / 8) >> (2 * fineness)).max(1);
        let grain = Grain { y, vy: (y / 4).min(body.gravity).min(body.fall_gravity).max(1) };
        // Ramps and ladders have every height, so these stay coarser.
        let piece = ((body.tile / 4) >> fineness).max(1);
        let is_wanted =
            |zone, set: &StateSet| wider.is_none_or(|it| it.meets(zone, set)) && frontier.may_win_from(zone, set);
        let mut starts = frontier.exits(piece);
        starts.push((frontier.fine.zone_of(&frontier.start), StateSet::of(&frontier.start, Precision::Fine)));
        starts.retain(|(zone, set)| is_wanted(*zone, set));
        let (mouths, stepper) = (starts.len(), &mut Stepper::new(frontier.model, &frontier.apex_landings, piece));
        let flights = Flights::from(starts, stepper, grain, is_wanted, steps)?;
        let mut funnel = Self { frontier, slices: Vec::new(), mouths: 0, index: FxHashMap::default(), fineness };
        let traced = funnel.trace_back(&flights, stepper, steps)?;
        for (index, (&(zone, set), (polygon, ticks))) in flights.sets.iter().zip(traced).enumerate() {
            let Some(x) = polygon.extent(X) else { continue };
            for speed in funnel.speeds(&set) {
                funnel.index.entry((zone, speed)).or_default().push(funnel.slices.len() as u32);
            }
            funnel.slices.push(Slice { set: StateSet { x, ..set }, polygon, ticks });
            funnel.mouths += usize::from(index < mouths);
        }
        Some(funnel)
    }

    /// For each set, the part that may get through, and in how many ticks.
    fn trace_back(&self, flights: &Flights, stepper: &mut Stepper, steps: &mut u64) -> Option<Vec<(Polygon, u32)>> {
        let (sets, legs, points) = (&flights.sets, &mut Vec::new(), &mut Vec::new());
        let is_last = |leg: &Leg| leg.to.is_none_or(|(zone, set)| self.is_beyond(zone, &set));
        let next_of = |leg: &Leg| leg.to.and_then(|(zone, set)| flights.holder(zone, &set));
        let (mut back, mut is_waiting) = (Links::new(sets.len()), vec![false; sets.len()]);
        for (from, set) in sets.iter().enumerate() {
            stepper.step(set, legs);
            *steps = steps.checked_sub(1 + legs.len() as u64 / 4)?;
            legs.iter().filter_map(next_of).for_each(|to| back.add(to, from));
            is_waiting[from] = legs.iter().any(is_last);
        }
        let waiting = (0..sets.len()).filter(|&index| is_waiting[index]);
        let mut queue: BinaryHeap<_> = waiting.map(|index| (rank(&sets[index].1), index)).collect();
        let (mut traced, mut growths) = (vec![(Polygon::default(), u32::MAX); sets.len()], vec![0; sets.len()]);
        while let Some((_, index)) = queue.pop() {
            let (set, mut ticks) = (&sets[index].1, traced[index].1);
            is_waiting[index] = false;
            stepper.step(&sets[index], legs);
            points.extend(traced[index].0.corners());
            for leg in legs.iter() {
                let (known, ending) = (points.len(), is_last(leg).then(|| (leg.all_arrivals(), 0)));
                let Some((aim, left)) = ending.as_ref().or_else(|| next_of(leg).map(|to| &traced[to])) else {
                    continue;
                };
                if !aim.is_empty() {
                    stepper.undo(leg, aim, set.vx, points);
                    ticks = if points.len() > known { ticks.min(left + 1) } else { ticks };
                }
            }
            *steps = steps.checked_sub(1 + legs.len() as u64 / 4 + points.len() as u64 / 32)?;
            let polygon = Polygon::around(points);
            if polygon != traced[index].0 && growths[index] < MAX_GROWTHS {
                growths[index] += 1;
                let polygon = if growths[index] < MAX_GROWTHS { polygon } else { Polygon::spanning(set.x, set.vx) };
                traced[index] = (polygon, ticks);
                let newly_waiting = back.from(index).filter(|&from| !std::mem::replace(&mut is_waiting[from], true));
                queue.extend(newly_waiting.map(|from| (rank(&sets[from].1), from)));
            }
        }
        Some(traced)
    }

    /// Whether a set stands on a floor that is not home, and may win from there.
    fn is_beyond(&self, zone: Zone, set: &StateSet) -> bool {
        set.phase == Phase::Grounded && !self.frontier.is_home(zone, set) && self.frontier.may_win_from(zone, set)
    }

    fn speeds(&self, set: &StateSet) -> impl Iterator<Item = i64> + use<> {
        let body = self.frontier.model.body;
        let Span { min, max } = set.vy.map(|vy| vy.div_euclid(body.gravity.max(body.max_fall / 64)));
        min..=max
    }

    fn slices_near(&self, zone: Zone, set: &StateSet) -> impl Iterator<Item = &Slice> {
        let lists = self.speeds(set).filter_map(move |speed| self.index.get(&(zone, speed)));
        lists.flatten().map(|&index| &self.slices[index as usize])
    }

    /// `false` only if it holds no state of `set`.
    fn meets(&self, zone: Zone, set: &StateSet) -> bool {
        self.slices_near(zone, set).any(|Slice { set: other, .. }| {
            other.phase == set.phase && other.y.meets(set.y) && other.vy.meets(set.vy) && other.x.meets(set.x)
        })
    }

    /// The feet's places at which a run may enter it. If there are none, no run wins.
    pub fn mouths(&self) -> impl Iterator<Item = (i64, i64)> {
        self.slices[..self.mouths].iter().map(|Slice { set, .. }| (set.x.min.midpoint(set.x.max), set.y.max))
    }

    /// About how long a state needs to get through, which is 0 if it has. `None` if it is outside.
    pub fn ticks_left(&self, state: &State) -> Option<u32> {
        let (zone, set) = (self.frontier.fine.zone_of(state), StateSet::of(state, Precision::Fine));
        if self.is_beyond(zone, &set) {
            return Some(0);
        }
        let holds = |slice: &&Slice| slice.set.holds(&set) && slice.polygon.holds([state.x, state.vx]);
        self.slices_near(zone, &set).filter(holds).map(|slice| slice.ticks).min()
    }
}
