//! Takes the real body to as much of a level as it can, and remembers the way to each stop.
//!
//! Stock moves do most of it, at a few hundred ticks for each cell of ground. The prover's search is sent only after
//! the places that they miss.

mod chase;
mod footprints;
pub(super) mod moves;

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) use self::footprints::Footprints;
use self::moves::{Action, Move, has_footing, pace};
use super::Scene;
use crate::Scratch;
use crate::body::{Inputs, Keys, Outcome, State, World};

/// A column, a row, a pace and whether it has footing. One stop stands for all states that share these.
type Spot = (i32, i32, i8, bool);

pub(super) struct Stop {
    pub state: State,
    /// Whether a win or a death is known to follow.
    pub has_exit: bool,
    parent: usize,
    /// Where the inputs from the parent are kept.
    words: Range<usize>,
    /// The searches from here that found nothing new.
    failures: u8,
    has_hopped: bool,
}

#[derive(Default)]
pub(super) struct Tour {
    /// The first is the spawn.
    pub stops: Vec<Stop>,
    /// From one stop, a move leads to the spot of the other.
    pub links: Vec<(usize, usize)>,
    pub footprints: Footprints,
    by_spot: BTreeMap<Spot, usize>,
    words: Vec<(Keys, u32)>,
    /// The inputs since the last stop.
    leg: Inputs,
    /// How many stops have had their walks tried, and how many their other moves.
    walked_from: usize,
    jumped_from: usize,
}

fn spot(world: &World, state: &State) -> Spot {
    let cell = world.cell_of(state);
    (cell.x, cell.y, pace(world, state) as i8, has_footing(state))
}

impl Tour {
    /// Starts afresh, with stops at the spawn and along the `witness`.
    pub fn begin(&mut self, Scene { world, start, .. }: Scene, witness: Option<&Inputs>, scratch: &mut Scratch) {
        self.stops.clear();
        self.links.clear();
        self.by_spot.clear();
        self.words.clear();
        self.leg.clear();
        (self.walked_from, self.jumped_from) = (0, 0);
        self.footprints.reset(world);
        self.footprints.record(world, &start, Outcome::Running);
        let (mut state, mut last) = (start, self.add_stop(world, 0, start));
        for keys in witness.into_iter().flat_map(Inputs::keys) {
            let outcome = world.tick(&mut state, keys);
            scratch.counters.ticks += 1;
            self.footprints.record(world, &state, outcome);
            self.leg.push(keys, 1);
            if outcome != Outcome::Running {
                self.stops.iter_mut().for_each(|stop| stop.has_exit = true);
                break;
            } else if has_footing(&state) && self.stop_at(world, &state).is_none() {
                last = self.add_stop(world, last, state);
            }
        }
    }

    /// Tries the stock moves from every stop, the new ones too. Walks go first, so routes have few needless jumps.
    pub fn spread(&mut self, world: &World, scratch: &mut Scratch) {
        while self.jumped_from < self.stops.len() {
            let has_walks_left = self.walked_from < self.stops.len();
            let cursor = if has_walks_left { &mut self.walked_from } else { &mut self.jumped_from };
            let from = std::mem::replace(cursor, *cursor + 1);
            for stock in Move::all(world, &self.stops[from].state) {
                let is_walk = stock.action == Action::Walk;
                if is_walk == has_walks_left && self.try_move(world, from, stock, scratch) && is_walk {
                    for other in Move::at_ledge(stock.side) {
                        self.try_move(world, from, other, scratch);
                    }
                }
            }
        }
    }

    /// Returns whether it left the ground.
    fn try_move(&mut self, world: &World, from: usize, stock: Move, scratch: &mut Scratch) -> bool {
        let mut state = self.stops[from].state;
        self.leg.clear();
        let played = stock.play(world, &mut state, |keys, state, outcome| {
            self.footprints.record(world, state, outcome);
            self.leg.push(keys, 1);
        });
        scratch.counters.ticks += self.leg.ticks();
        self.arrive(world, from, state, played.outcome);
        played.left_ground
    }

    /// Takes note of where the current leg has led.
    fn arrive(&mut self, world: &World, from: usize, state: State, outcome: Outcome) {
        let cell = world.cell_of(&state);
        if outcome != Outcome::Running {
            self.stops[from].has_exit = true;
        } else if has_footing(&state) || world.level.grid.index(cell.x, cell.y).is_some() {
            let to = self.stop_at(world, &state).unwrap_or_else(|| self.add_stop(world, from, state));
            self.links.push((from, to));
        }
    }

    fn add_stop(&mut self, world: &World, parent: usize, state: State) -> usize {
        let (index, first_word) = (self.stops.len(), self.words.len());
        self.words.extend(self.leg.words());
        self.leg.clear();
        self.stops.push(Stop {
            state,
            has_exit: false,
            parent,
            words: first_word..self.words.len(),
            failures: 0,
            has_hopped: false,
        });
        self.by_spot.insert(spot(world, &state), index);
        index
    }

    /// The stop that stands for `state`.
    pub fn stop_at(&self, world: &World, state: &State) -> Option<usize> {
        self.by_spot.get(&spot(world, state)).copied()
    }

    /// The stops in these columns.
    pub fn stops_in(&self, columns: Range<i32>) -> impl Iterator<Item = usize> {
        let first_of = |column| (column, i32::MIN, i8::MIN, false);
        self.by_spot.range(first_of(columns.start)..first_of(columns.end)).map(|(_, &stop)| stop)
    }

    /// The inputs that lead from the spawn to exactly this stop's state.
    pub fn route_to(&self, stop: usize) -> Inputs {
        let back = |&stop: &usize| (stop != 0).then(|| self.stops[stop].parent);
        let stops: Vec<_> = std::iter::successors(Some(stop), back).collect();
        let mut route = Inputs::default();
        route.extend(stops.iter().rev().flat_map(|&stop| &self.words[self.stops[stop].words.clone()]).copied());
        route
    }
}
