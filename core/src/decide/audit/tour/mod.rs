//! Takes a character to as much of a level as it can, and remembers the way to each stop.
//!
//! Stock moves do most of it, at a few hundred ticks for each cell of ground. The search is sent only after the
//! places that they miss.

mod seek;

use std::collections::BTreeMap;
use std::ops::Range;

use super::visited::Visited;
use crate::Scratch;
use crate::play::{Game, Inputs, Keys, Moves, Outcome, Pose};

/// A column, a row, a pace and whether it has footing. One stop stands for all states that share these.
type Spot = (i32, i32, i8, bool);

pub(super) struct Stop<S> {
    pub state: S,
    pub pose: Pose,
    /// Whether a win or a death is known to follow.
    pub has_exit: bool,
    parent: usize,
    /// Where the inputs from the parent are kept.
    words: Range<usize>,
    /// The searches from here that found nothing new.
    failures: u8,
    has_hopped: bool,
}

pub(super) struct Tour<'a, G: Game> {
    pub game: &'a G,
    /// The first is the spawn.
    pub stops: Vec<Stop<G::State>>,
    /// From one stop, a move leads to the spot of the other.
    pub links: Vec<(usize, usize)>,
    pub visited: Visited,
    by_spot: BTreeMap<Spot, usize>,
    words: Vec<(Keys, u32)>,
    /// The inputs since the last stop.
    leg: Inputs,
    /// How many stops have had their walks tried, and how many their jumps.
    walked_from: usize,
    jumped_from: usize,
}

impl<'a, G: Game> Tour<'a, G> {
    /// With stops at the spawn, along the `witness`, and wherever stock moves lead from those.
    pub fn new(game: &'a G, start: &G::State, witness: Option<&Inputs>, scratch: &mut Scratch) -> Self {
        let (stops, links, by_spot, words, leg) = Default::default();
        let visited = Visited::new(game);
        let mut tour = Self { game, stops, links, visited, by_spot, words, leg, walked_from: 0, jumped_from: 0 };
        tour.visited.record(game, start, Outcome::Running);
        let (mut state, mut last) = (start.clone(), tour.add_stop(0, start));
        for keys in witness.into_iter().flat_map(Inputs::keys) {
            let outcome = game.step(&mut state, keys);
            tour.note_tick(keys, &state, outcome, scratch);
            if outcome != Outcome::Running {
                tour.stops.iter_mut().for_each(|stop| stop.has_exit = true);
                break;
            } else if game.pose(&state).has_footing && tour.stop_at(&state).is_none() {
                last = tour.add_stop(last, &state);
            }
        }
        tour.spread(scratch);
        tour
    }

    /// Tries the stock moves from every stop, the new ones too. Walks go first, so routes have few needless jumps.
    fn spread(&mut self, scratch: &mut Scratch) {
        while self.jumped_from < self.stops.len() {
            let (cursor, moves) = match self.walked_from < self.stops.len() {
                true => (&mut self.walked_from, Moves::Walks),
                false => (&mut self.jumped_from, Moves::Jumps),
            };
            let from = std::mem::replace(cursor, *cursor + 1);
            self.try_moves(from, moves, scratch);
        }
    }

    fn try_moves(&mut self, from: usize, moves: Moves, scratch: &mut Scratch) {
        self.leg.clear();
        self.game.roam(&self.stops[from].state.clone(), moves, |keys, state, outcome, is_last| {
            self.note_tick(keys, state, outcome, scratch);
            if is_last {
                self.arrive(from, state, outcome);
            }
        });
    }

    fn note_tick(&mut self, keys: Keys, state: &G::State, outcome: Outcome, scratch: &mut Scratch) {
        scratch.counters.ticks += 1;
        self.visited.record(self.game, state, outcome);
        self.leg.push(keys, 1);
    }

    /// Ends the current leg, and takes note of where it has led.
    fn arrive(&mut self, from: usize, state: &G::State, outcome: Outcome) {
        let cell = self.game.cell_of(state);
        if outcome != Outcome::Running {
            self.stops[from].has_exit = true;
        } else if self.game.pose(state).has_footing || self.game.level().grid.index(cell.x, cell.y).is_some() {
            let to = self.stop_at(state).unwrap_or_else(|| self.add_stop(from, state));
            self.links.push((from, to));
        }
        self.leg.clear();
    }

    fn add_stop(&mut self, parent: usize, state: &G::State) -> usize {
        let (index, first_word) = (self.stops.len(), self.words.len());
        self.words.extend(self.leg.words());
        self.leg.clear();
        self.by_spot.insert(self.spot(state), index);
        let (pose, state, words) = (self.game.pose(state), state.clone(), first_word..self.words.len());
        self.stops.push(Stop { state, pose, has_exit: false, parent, words, failures: 0, has_hopped: false });
        index
    }

    fn spot(&self, state: &G::State) -> Spot {
        let (Pose { x: _, y: _, pace, grounded: _, has_footing }, cell) =
            (self.game.pose(state), self.game.cell_of(state));
        (cell.x, cell.y, pace, has_footing)
    }

    /// The stop that stands for `state`.
    pub fn stop_at(&self, state: &G::State) -> Option<usize> {
        self.by_spot.get(&self.spot(state)).copied()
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
