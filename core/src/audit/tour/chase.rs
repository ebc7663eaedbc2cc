//! Goes after the places that stock moves have missed: with jumps of many heights, and then with the prover's search.

use std::collections::BTreeSet;

use super::moves::{Action, Move, pace, rise_ticks};
use super::{Footprints, Tour};
use crate::Scratch;
use crate::audit::Scene;
use crate::audit::places::{Place, Sort};
use crate::body::{Outcome, State, World};
use crate::prove::search::{Ending, Quest, search};

/// One search may take this fraction of the prover's budget.
const BUDGET_SHARE: u64 = 64;
/// How far from a place a search for it may start.
const COLUMNS_AWAY: i32 = 48;
/// A stop where progress ends is the nearest to all that lies beyond, and is worth only so many searches.
const MOST_FAILURES: u8 = 3;
/// How many of the stops nearest to a place are hopped from, and to how many heights.
const HOP_STOPS: usize = 16;
const HOP_HEIGHTS: u32 = 9;

impl Tour {
    /// Searches for each of `places` from the nearest stop on each side, until that finds nothing new.
    pub fn chase(&mut self, scene: Scene, places: &mut Vec<&Place>, scratch: &mut Scratch) {
        let (world, mut failed) = (scene.world, BTreeSet::new());
        let mut has_progressed = true;
        while std::mem::take(&mut has_progressed) {
            places.retain(|place| !place.is_visited(&self.footprints));
            places.sort_by_cached_key(|place| {
                let efforts = [-1, 1].into_iter().filter_map(|side| self.nearest(world, place, side));
                efforts.min().unwrap_or((i64::MAX, 0))
            });
            for place in places.iter() {
                has_progressed |= !place.is_visited(&self.footprints) && self.hop_towards(world, place, scratch);
            }
            if has_progressed {
                continue;
            }
            for (place, side) in places.iter().flat_map(|place| [(place, -1), (place, 1)]) {
                while !place.is_visited(&self.footprints)
                    && let Some((_, from)) = self.nearest(world, place, side)
                    && self.stops[from].failures < MOST_FAILURES
                    && !failed.contains(&(from, place.row, place.columns.start))
                {
                    if self.search_for(scene, place, from, scratch) {
                        self.spread(world, scratch);
                        has_progressed = true;
                    } else {
                        self.stops[from].failures += 1;
                        failed.insert((from, place.row, place.columns.start));
                    }
                }
            }
        }
    }

    /// Whether it found a new stop. A fall passes a low opening in a wall unless a tick happens to end level with
    /// it. The search takes such falls for the same, but one of many heights is likely to fit.
    fn hop_towards(&mut self, world: &World, place: &Place, scratch: &mut Scratch) -> bool {
        let (known, rise) = (self.stops.len(), rise_ticks(world.body));
        let around = place.columns.start - COLUMNS_AWAY..place.columns.end + COLUMNS_AWAY;
        let heads_there = |stop: &usize| {
            let state = &self.stops[*stop].state;
            let ahead = State { x: state.x + pace(world, state), ..*state };
            way_to(world, place, &ahead).0 <= way_to(world, place, state).0
        };
        let mut nearest: Vec<_> =
            self.stops_in(around).filter(heads_there).map(|stop| (self.effort(world, place, stop), stop)).collect();
        nearest.sort_unstable();
        for (_, from) in nearest.into_iter().take(HOP_STOPS) {
            if std::mem::replace(&mut self.stops[from].has_hopped, true) {
                continue;
            }
            let pace = pace(world, &self.stops[from].state);
            for side in [1, -1, 0].into_iter().filter(|&side| pace == 0 || side == pace) {
                for hold in (1..=rise).step_by((rise / HOP_HEIGHTS).max(1) as usize) {
                    self.try_move(world, from, Move::new(Action::Hop(hold), side), scratch);
                }
            }
        }
        self.spread(world, scratch);
        self.stops.len() > known
    }

    /// The best stop to start from on one side of a place's middle, after how hard the way looks.
    fn nearest(&self, world: &World, place: &Place, side: i32) -> Option<(i64, usize)> {
        let middle = place.columns.start.midpoint(place.columns.end);
        let columns = match side {
            ..0 => place.columns.start - COLUMNS_AWAY..middle + 1,
            _ => middle..place.columns.end + COLUMNS_AWAY,
        };
        self.stops_in(columns).map(|stop| (self.effort(world, place, stop), stop)).min()
    }

    fn effort(&self, world: &World, place: &Place, stop: usize) -> i64 {
        let (across, up) = way_to(world, place, &self.stops[stop].state);
        // Falling is free, but from far above, something is likely to be in the way.
        across + (3 * up).max(-up / 4)
    }

    /// Whether it got to the place, or to any new footing on the way.
    fn search_for(&mut self, scene: Scene, place: &Place, from: usize, scratch: &mut Scratch) -> bool {
        let (world, budget) = (scene.world, scene.prover.budget() / BUDGET_SHARE);
        let mut quest = ToPlace { world, place, footprints: &mut self.footprints, outcome: Outcome::Running };
        self.leg.clear();
        let searched = search(world, self.stops[from].state, &mut quest, budget, &mut self.leg, scratch);
        let (outcome, has_found) = (quest.outcome, searched.ending == Ending::Won);
        if has_found {
            self.arrive(world, from, searched.nearest, outcome);
        }
        has_found
    }
}

/// How far across and how far up the top of a place is from the feet.
fn way_to(world: &World, place: &Place, state: &State) -> (i64, i64) {
    let units = |cells: i32| i64::from(cells) * world.body.tile;
    let across = (units(place.columns.start) - state.x).max(state.x - units(place.columns.end)).max(0);
    (across, state.y - units(place.row))
}

struct ToPlace<'a> {
    world: &'a World<'a>,
    place: &'a Place,
    footprints: &'a mut Footprints,
    /// Of the last tick seen.
    outcome: Outcome,
}

impl Quest for ToPlace<'_> {
    fn is_target(&mut self, state: &State, outcome: Outcome) -> bool {
        self.outcome = outcome;
        let has_new_footing = self.footprints.record(self.world, state, outcome);
        has_new_footing || (self.place.sort == Sort::Pickup && self.place.is_visited(self.footprints))
    }

    fn distance(&mut self, state: &State) -> Option<i64> {
        let (across, up) = way_to(self.world, self.place, state);
        Some(across + up.abs())
    }
}
