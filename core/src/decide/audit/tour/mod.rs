//! Takes a character to as much of a level as it can, and remembers the way to each stop.
//!
//! Stock moves do most of it, at a few hundred ticks for each cell of ground. The search is sent only after the
//! places that they miss.

mod nooks;
mod seek;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::places::Place;
use super::visited::Visited;
use crate::decide::{Character, Precision, Setup};
use crate::play::{Game, Inputs, Keys, Moves, Outcome, Pose};
use crate::{Cell, Scratch};

/// A column, a row, a pace, whether it has footing, a stage, and a slot in a nook. One stop stands for all states that share these.
type Spot = (i32, i32, i8, bool, u64, u8);

/// Each stage is a tour of its own, and their number can double with each thing.
pub(super) const MAX_STAGES: usize = 128;

pub(crate) struct Stop<S> {
    pub state: S,
    pub pose: Pose,
    /// Whether one move from here wins, or the witness does.
    pub wins: bool,
    pub dies: bool,
    parent: usize,
    /// Where the inputs from the parent are kept.
    words: Range<usize>,
    /// The searches from here that found nothing new.
    failures: u8,
    has_hopped: bool,
}

pub(crate) struct Tour<'a, 'g, C: Character> {
    pub setup: &'a Setup<'g, C>,
    /// The places that were sought and not visited.
    pub(in crate::decide::audit) missed: Vec<Place>,
    /// The coarse bound from the spawn, if that was needed and there is one.
    pub reach: Option<C::Reach>,
    /// The first is the spawn.
    pub stops: Vec<Stop<C::State>>,
    /// From one stop, a move leads to the spot of the other.
    pub links: Vec<(usize, usize)>,
    pub(in crate::decide::audit) visited: Visited<'a>,
    /// The first move that won, after the stop that it began at.
    winning_move: Option<(usize, Inputs)>,
    /// The first stop from which a move led to a stage too many.
    pub cut_short_at: Option<usize>,
    /// Whether [`Tour::mind_nooks`] has changed it.
    pub minds_nooks: bool,
    by_spot: BTreeMap<Spot, usize>,
    stages: BTreeSet<u64>,
    words: Vec<(Keys, u32)>,
    /// The inputs since the last stop.
    leg: Inputs,
    /// How many stops have had their walks tried, and how many their jumps.
    walked_from: usize,
    jumped_from: usize,
}

impl<'a, 'g, C: Character> Tour<'a, 'g, C> {
    /// One that has only followed the `witness`, if any.
    pub fn begin(setup: &'a Setup<'g, C>, witness: Option<&Inputs>, scratch: &mut Scratch) -> Self {
        let (missed, reach, stops, links, by_spot, words, leg, walked_from, jumped_from) = Default::default();
        let (visited, (winning_move, cut_short_at, stages)) =
            (Visited::new(&setup.game.level().grid), Default::default());
        #[rustfmt::skip]
        let mut tour = Self {
            setup, missed, reach, stops, links, visited, winning_move, cut_short_at, by_spot, stages, words, leg,
            walked_from, jumped_from, minds_nooks: false,
        };
        tour.follow(witness, scratch);
        tour
    }

    /// Tries to visit, or else to rule out, each of the places `sought`.
    pub(in crate::decide::audit) fn new(
        setup: &'a Setup<'g, C>,
        witness: Option<&Inputs>,
        sought: Vec<Place>,
        scratch: &mut Scratch,
    ) -> Self {
        let mut tour = Self::begin(setup, witness, scratch);
        tour.spread(scratch);
        let mut missed: Vec<_> = sought.into_iter().filter(|place| !place.is_visited(&tour.visited)).collect();
        tour.reach = if missed.is_empty() { None } else { setup.bound(Precision::Coarse, scratch) };
        tour.seek(missed.iter().filter(|place| place.may_be_reached(tour.reach.as_ref())).collect(), scratch);
        missed.retain(|place| !place.is_visited(&tour.visited));
        Self { missed, ..tour }
    }

    /// Makes stops at the spawn and along the `witness`.
    fn follow(&mut self, witness: Option<&Inputs>, scratch: &mut Scratch) {
        let Setup { game, start, .. } = self.setup;
        self.visited.record(game, start, Outcome::Running);
        let (mut state, mut last) = (start.clone(), self.add_stop(0, start));
        for keys in witness.into_iter().flat_map(Inputs::keys) {
            let outcome = game.step(&mut state, keys);
            self.note_tick(keys, &state, outcome, scratch);
            if outcome != Outcome::Running {
                self.stops.iter_mut().for_each(|stop| stop.wins = true);
                break;
            } else if game.pose(&state).has_footing && self.stop_at(&state).is_none() {
                last = self.add_stop(last, &state);
            }
        }
    }

    /// Tries the stock moves from every stop, the new ones too.
    fn spread(&mut self, scratch: &mut Scratch) {
        while self.spread_once(scratch) {}
    }

    /// Tries some stock moves from one stop, if any are left. Walks go first, so routes have few needless jumps.
    pub fn spread_once(&mut self, scratch: &mut Scratch) -> bool {
        let (cursor, moves) = match self.walked_from < self.stops.len() {
            true => (&mut self.walked_from, Moves::Walks),
            false if self.jumped_from < self.stops.len() => (&mut self.jumped_from, Moves::Jumps),
            false => return false,
        };
        let from = std::mem::replace(cursor, *cursor + 1);
        self.try_moves(from, moves, scratch);
        true
    }

    /// Plays `inputs` from a stop, and makes a new one where they end, unless the run ends there.
    pub fn go_on(&mut self, from: usize, inputs: &Inputs, scratch: &mut Scratch) {
        let (mut state, mut outcome) = (self.stops[from].state.clone(), Outcome::Running);
        self.leg.clear();
        for keys in inputs.keys() {
            outcome = self.setup.game.step(&mut state, keys);
            self.note_tick(keys, &state, outcome, scratch);
        }
        match outcome {
            Outcome::Running => _ = self.add_stop(from, &state),
            Outcome::Won | Outcome::Dead => self.arrive(from, &state, outcome),
        }
    }

    fn try_moves(&mut self, from: usize, moves: Moves, scratch: &mut Scratch) {
        self.leg.clear();
        let step = |state: &mut C::State, keys| self.setup.game.step(state, keys);
        self.setup.game.roam(&self.stops[from].state.clone(), moves, step, |keys, state, outcome, is_last| {
            self.note_tick(keys, state, outcome, scratch);
            if is_last {
                self.arrive(from, state, outcome);
            }
        });
    }

    fn note_tick(&mut self, keys: Keys, state: &C::State, outcome: Outcome, scratch: &mut Scratch) {
        scratch.counters.ticks += 1;
        self.visited.record(&self.setup.game, state, outcome);
        self.leg.push(keys, 1);
    }

    /// Ends the current leg, and takes note of where it has led.
    fn arrive(&mut self, from: usize, state: &C::State, outcome: Outcome) {
        let cell = self.setup.game.cell_of(state);
        if outcome != Outcome::Running {
            self.stops[from].wins |= outcome == Outcome::Won;
            self.stops[from].dies |= outcome == Outcome::Dead;
            if outcome == Outcome::Won && self.winning_move.is_none() {
                self.winning_move = Some((from, self.leg.clone()));
            }
        } else if self.stages.len() >= MAX_STAGES && !self.stages.contains(&self.setup.game.stage(state)) {
            // What lies beyond is not known, so it is no ground for calling this stop a trap.
            self.stops[from].wins = true;
            self.cut_short_at.get_or_insert(from);
        } else if self.setup.game.pose(state).has_footing
            || self.setup.game.level().grid.index(cell.x, cell.y).is_some()
        {
            let to = self.stop_at(state).unwrap_or_else(|| self.add_stop(from, state));
            self.links.push((from, to));
        }
        self.leg.clear();
    }

    fn add_stop(&mut self, parent: usize, state: &C::State) -> usize {
        let (index, first_word) = (self.stops.len(), self.words.len());
        self.words.extend(self.leg.words());
        self.leg.clear();
        self.by_spot.insert(self.spot(state), index);
        self.stages.insert(self.setup.game.stage(state));
        let (pose, state, words) = (self.setup.game.pose(state), state.clone(), first_word..self.words.len());
        self.stops.push(Stop { state, pose, wins: false, dies: false, parent, words, failures: 0, has_hopped: false });
        index
    }

    fn spot(&self, state: &C::State) -> Spot {
        let Pose { x: _, y: _, pace, grounded: _, has_footing } = self.setup.game.pose(state);
        let cell = self.setup.game.cell_of(state);
        (cell.x, cell.y, pace, has_footing, self.setup.game.stage(state), self.slot(state))
    }

    /// The stop that stands for `state`.
    pub fn stop_at(&self, state: &C::State) -> Option<usize> {
        self.by_spot.get(&self.spot(state)).copied()
    }

    /// The stops in these columns.
    pub fn stops_in(&self, columns: Range<i32>) -> impl Iterator<Item = usize> {
        let first_of = |column| (column, i32::MIN, i8::MIN, false, 0, 0);
        self.by_spot.range(first_of(columns.start)..first_of(columns.end)).map(|(_, &stop)| stop)
    }

    /// Whether it has stood on a cell of the grid.
    pub fn has_stood_on(&self, floor: Cell) -> bool {
        self.visited.is_stood_on(floor)
    }

    /// Inputs that win, if a move has.
    pub fn win(&self) -> Option<Inputs> {
        let (from, last) = self.winning_move.as_ref()?;
        let mut route = self.route_to(*from);
        route.extend(last.words());
        Some(route)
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
