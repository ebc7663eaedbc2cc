//! Goes after the places that stock moves have missed: with hops, and then with the search.

use std::collections::BTreeSet;

use super::Tour;
use crate::Scratch;
use crate::decide::Character;
use crate::decide::audit::places::{Place, Sort};
use crate::decide::audit::visited::Visited;
use crate::decide::search::{Ending, Target, search};
use crate::play::{Game, Moves, Outcome, Pose, distance};

/// One search may take this fraction of the character's budget.
const BUDGET_SHARE: u64 = 64;
/// How far from a place a search for it may start.
const COLUMNS_AWAY: i32 = 48;
/// A stop where progress ends is the nearest to all that lies beyond, and is worth only so many searches.
const MOST_FAILURES: u8 = 3;
/// How many of the stops nearest to a place are hopped from.
const HOP_STOPS: usize = 16;

impl<C: Character> Tour<'_, '_, C> {
    /// Searches for each of `places` from the nearest stop on each side, until that finds nothing new.
    pub(super) fn seek(&mut self, mut places: Vec<&Place>, scratch: &mut Scratch) {
        let (mut failed, mut has_progressed) = (BTreeSet::new(), true);
        while std::mem::take(&mut has_progressed) {
            places.retain(|place| !place.is_visited(&self.visited));
            places.sort_by_cached_key(|place| {
                let efforts = [-1, 1].into_iter().filter_map(|side| self.nearest(place, side));
                efforts.min().unwrap_or((i64::MAX, 0))
            });
            for place in places.iter() {
                has_progressed |= !place.is_visited(&self.visited) && self.hop_towards(place, scratch);
            }
            if has_progressed {
                continue;
            }
            for (place, side) in places.iter().flat_map(|place| [(place, -1), (place, 1)]) {
                while !place.is_visited(&self.visited)
                    && let Some((_, from)) = self.nearest(place, side)
                    && self.stops[from].failures < MOST_FAILURES
                    && !failed.contains(&(from, place.row, place.columns.start))
                {
                    if self.search_for(place, from, scratch) {
                        self.spread(scratch);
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
    fn hop_towards(&mut self, place: &Place, scratch: &mut Scratch) -> bool {
        let known = self.stops.len();
        let around = place.columns.start - COLUMNS_AWAY..place.columns.end + COLUMNS_AWAY;
        let heads_there = |stop: &usize| {
            let pose = self.stops[*stop].pose;
            let ahead = Pose { x: pose.x + i64::from(pose.pace), ..pose };
            way_to(&self.setup.game, place, ahead).0 <= way_to(&self.setup.game, place, pose).0
        };
        let mut nearest: Vec<_> =
            self.stops_in(around).filter(heads_there).map(|stop| (self.effort(place, stop), stop)).collect();
        nearest.sort_unstable();
        for (_, from) in nearest.into_iter().take(HOP_STOPS) {
            if !std::mem::replace(&mut self.stops[from].has_hopped, true) {
                self.try_moves(from, Moves::Hops, scratch);
            }
        }
        self.spread(scratch);
        self.stops.len() > known
    }

    /// The best stop to start from on one side of a place's middle, after how hard the way looks.
    fn nearest(&self, place: &Place, side: i32) -> Option<(i64, usize)> {
        let middle = place.columns.start.midpoint(place.columns.end);
        let columns = match side {
            ..0 => place.columns.start - COLUMNS_AWAY..middle + 1,
            _ => middle..place.columns.end + COLUMNS_AWAY,
        };
        self.stops_in(columns).map(|stop| (self.effort(place, stop), stop)).min()
    }

    fn effort(&self, place: &Place, stop: usize) -> i64 {
        let (across, up) = way_to(&self.setup.game, place, self.stops[stop].pose);
        // Falling is free, but from far above, something is likely to be in the way.
        across + (3 * up).max(-up / 4)
    }

    /// Whether it got to the place, or to any new footing on the way.
    fn search_for(&mut self, place: &Place, from: usize, scratch: &mut Scratch) -> bool {
        let (game, budget) = (&self.setup.game, self.setup.character.budget() / BUDGET_SHARE);
        let mut target = ToPlace { game, place, visited: &mut self.visited, outcome: Outcome::Running };
        self.leg.clear();
        let searched = search(game, &self.stops[from].state, &mut target, budget, &mut self.leg, scratch);
        let (outcome, has_found) = (target.outcome, searched.ending == Ending::Won);
        if has_found {
            self.arrive(from, &searched.nearest, outcome);
        }
        has_found
    }
}

/// How far across and how far up the top of a place is from the feet.
fn way_to(game: &impl Game, place: &Place, pose: Pose) -> (i64, i64) {
    let units = |cells: i32| i64::from(cells) * game.scale().tile;
    (distance(pose.x, &(units(place.columns.start)..units(place.columns.end))), pose.y - units(place.row))
}

struct ToPlace<'a, 'v, G> {
    game: &'a G,
    place: &'a Place,
    visited: &'a mut Visited<'v>,
    /// Of the last tick seen.
    outcome: Outcome,
}

impl<G: Game> Target<G::State> for ToPlace<'_, '_, G> {
    fn is_reached(&mut self, state: &G::State, outcome: Outcome) -> bool {
        self.outcome = outcome;
        let has_new_footing = self.visited.record(self.game, state, outcome);
        has_new_footing || (self.place.sort == Sort::Pickup && self.place.is_visited(self.visited))
    }

    fn distance(&mut self, state: &G::State) -> Option<i64> {
        let (across, up) = way_to(self.game, self.place, self.game.pose(state));
        Some(across + up.abs())
    }
}
