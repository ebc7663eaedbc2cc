//! Searches again and again, with more freedom or from elsewhere, until a body follows the whole trace.

use super::search::{Effort, search};
use super::space::Knob::{self, *};
use super::space::{Freedom, Guess};
use super::trial::Trial;

/// An offset of more pixels than this is no engine's margin, but a slip in the log.
pub(crate) const SLIP: f64 = 0.5;
/// The searches stop once they have played this many ticks.
const MOST_WORK: u64 = 8_000_000;
/// Margins for traces with little noise and with none. They rule out wrong explanations sooner.
const FINE: f64 = 0.03;
const EXACT: f64 = 0.002;

const SIDEWAYS: [Knob; 7] = [RunSpeed, GroundAccel, GroundDecel, AirAccel, AirDecel, WallJumpX, WallJumpLock];

struct Rounds<F> {
    trial_with: F,
    margin: f64,
    best: Guess,
    freedom: Freedom,
    cost: f64,
    worst: f64,
}

/// The best guess, and the freedom that it took.
pub(super) fn best_guess<'a>(trial_with: impl Fn(Freedom) -> Trial<'a>, margin: f64) -> (Guess, Freedom) {
    let plain = trial_with(Freedom::Usual);
    let (space, start) = (&plain.space, plain.space.start);
    let (cost, worst) = (f64::INFINITY, f64::INFINITY);
    let mut rounds = Rounds { trial_with, margin, best: start, freedom: Freedom::Exact, cost, worst };

    rounds.search(Freedom::Exact, start, FINE, 12, false);
    if rounds.worst > FINE {
        rounds.search(Freedom::Usual, start, margin, 25, true);
    }
    if rounds.worst > margin && plain.first_errors(&start, 1).iter().any(|error| error.abs() > SLIP) {
        rounds.search(Freedom::Shifted, start, margin, 12, false);
    }
    // A wrong box bends the other settings to suit it, so those of one axis start afresh with another.
    for (width, sideways) in [(1.4, false), (0.7, false), (1.4, true), (0.7, true)] {
        if rounds.worst > margin {
            let afresh = Knob::ALL.into_iter().filter(|knob| SIDEWAYS.contains(knob) == sideways);
            let afresh = afresh.filter(|knob| ![OffsetX, OffsetY].contains(knob));
            let from = afresh.fold(rounds.best, |guess, knob| space.with(guess, knob, start[knob]));
            let freedom = rounds.freedom.max(Freedom::Usual);
            rounds.search(freedom, space.with(from, Width, width * start[Width]), margin, 8, true);
        }
    }
    for from_best in [true, false] {
        if rounds.worst > margin {
            let from = if from_best { rounds.best } else { start };
            rounds.search(rounds.freedom.max(Freedom::Wide), from, margin, 15, true);
        }
    }
    if rounds.worst <= margin {
        rounds.search(rounds.freedom, rounds.best, if rounds.worst > FINE { FINE } else { EXACT }, 6, false);
    }
    (rounds.best, rounds.freedom)
}

impl<'a, F: Fn(Freedom) -> Trial<'a>> Rounds<F> {
    fn search(&mut self, freedom: Freedom, from: Guess, margin: f64, patience: usize, is_thorough: bool) {
        let trial = (self.trial_with)(freedom);
        // Half of what is left, so that later rounds get some.
        let most_work = trial.work.get().midpoint(MOST_WORK);
        let found = search(&trial, from, margin, Effort { patience, most_work, is_thorough });
        let errors = trial.errors(&found);
        let (cost, worst) = (trial.cost(&errors, self.margin), trial.worst(&errors));
        let is_better = match (worst <= self.margin, self.worst <= self.margin) {
            (true, true) => worst < 0.7 * self.worst,
            // More freedom always gains a little.
            (false, false) if freedom > self.freedom.max(Freedom::Usual) => cost < 0.7 * self.cost,
            (false, false) => cost <= self.cost,
            (follows, _) => follows,
        };
        if is_better {
            (self.best, self.freedom, self.cost, self.worst) = (found, freedom, cost, worst);
        }
    }
}
