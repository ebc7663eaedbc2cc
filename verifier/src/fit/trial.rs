//! Plays a guess against the trace, and counts the work.

use std::cell::Cell;

use tileproof_core::Level;
use tileproof_core::body::{Body, Inputs};

use super::space::{Guess, Knob, Space};
use crate::formats::trace::Sample;

/// After so many rows that are each a tile off, the model is elsewhere, and whatever agrees does so by chance.
const LOST_AFTER: usize = 10;
/// Making a body takes as long as this many ticks.
const BODY_WORK: u64 = 40;

pub(super) struct Trial<'a> {
    pub(super) space: Space,
    pub(super) level: &'a Level,
    pub(super) inputs: &'a Inputs,
    pub(super) nudge: f64,
    pub(super) samples: &'a [Sample],
    /// Ticks played so far.
    pub(super) work: &'a Cell<u64>,
}

/// The game's position less the model's: x and then y for each row. It stops short if the model is lost.
pub(super) type Errors = Vec<f64>;

impl Trial<'_> {
    pub(super) fn errors(&self, guess: &Guess) -> Errors {
        self.first_errors(guess, self.samples.len())
    }

    pub(super) fn first_errors(&self, guess: &Guess, rows: usize) -> Errors {
        let mut errors = Vec::with_capacity(2 * rows);
        self.work.set(self.work.get() + BODY_WORK);
        let Ok(body) = Body::new(&self.space.settings(guess)) else { return errors };
        let Ok(mut replay) = body.replay_nudged(self.level, self.inputs, self.nudge) else { return errors };
        let (mut frame, mut far, tile) = (replay.frame(), 0, self.space.tile);
        let (offset_x, offset_y) = (guess[Knob::OffsetX], guess[Knob::OffsetY]);
        for sample in &self.samples[..rows] {
            // A dead body stays where it is.
            while frame.tick < sample.tick
                && let Some(next) = replay.next()
            {
                frame = next;
            }
            let (x, y) = (sample.x - frame.x - offset_x, sample.y - frame.y - offset_y);
            errors.push(x);
            errors.push(y);
            far = if x.abs() > tile || y.abs() > tile { far + 1 } else { 0 };
            if far == LOST_AFTER {
                break;
            }
        }
        self.work.set(self.work.get() + frame.tick);
        errors
    }

    /// Roughly, how many positions and moves are further off than `margin`. No row counts for more than that, so a
    /// stretch that no body can match does not pull the settings away from those that match the rest.
    pub(super) fn cost(&self, errors: &[f64], margin: f64) -> f64 {
        let (mut cost, square) = (2.0 * (2 * self.samples.len() - errors.len()) as f64, margin * margin);
        for (at, &error) in errors.iter().enumerate() {
            let change = if at < 2 { error } else { error - errors[at - 2] };
            cost += 2.0 - square / (square + error * error) - square / (square + change * change);
        }
        if cost.is_nan() { f64::INFINITY } else { cost }
    }

    /// The greatest error.
    pub(super) fn worst(&self, errors: &[f64]) -> f64 {
        let least = if errors.len() < 2 * self.samples.len() { f64::INFINITY } else { 0.0 };
        errors.iter().fold(least, |worst, error| error.abs().max(worst))
    }
}

/// Which errors are within `margin`, as are their neighbours in time: paths that only cross do not agree.
pub(super) fn agreeing(errors: &[f64], margin: f64) -> Vec<bool> {
    let is_near = |at: usize| errors.get(at).is_none_or(|error| error.abs() <= margin);
    (0..errors.len()).map(|at| is_near(at) && is_near(at + 2) && is_near(at.wrapping_sub(2))).collect()
}
