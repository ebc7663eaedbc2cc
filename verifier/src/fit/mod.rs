//! Finds the body whose path is closest to a game's, and what the path leaves open.

mod space;
mod trial;
mod polish;
mod leads;
mod search;
mod leeway;
mod remainder;
mod table;
#[cfg(test)]
mod tests;

use tileproof_core::Level;
use tileproof_core::body::{BodySettings, Inputs};

use crate::formats::trace::Sample;
use leeway::{Leeway, Told};
pub(crate) use remainder::Remainder;
use search::search;
use space::{Kind, Knob, Space};
use trial::Trial;

/// Later ticks play no part in a fit.
pub(crate) const MOST_TICKS: u64 = 3600;
/// The search stops once it has played this many ticks.
const MOST_WORK: u64 = 8_000_000;
/// Paths within this many pixels have not parted. It is above the margins that engines keep.
pub(crate) const MARGIN: f64 = 0.12;

pub(crate) struct Fit {
    pub(crate) body: BodySettings,
    settings: Vec<Setting>,
    /// How far the game's feet are from the model's all along.
    pub(crate) offset: [f64; 2],
}

struct Setting {
    knob: Knob,
    value: f64,
    was: f64,
    told: Told,
}

/// `samples` lie within the inputs and `MOST_TICKS`, and `start` can stand at the level's spawn.
pub(crate) fn fit(
    start: &BodySettings,
    level: &Level,
    inputs: &Inputs,
    nudge: f64,
    samples: &[Sample],
    tolerance: f64,
) -> Fit {
    // A body must not match by winning before the rows that it would miss.
    let mut level = level.clone();
    level.goals.clear();
    let trial = Trial { space: Space::around(start), level: &level, inputs, nudge, samples, work: 0.into() };
    let (space, margin) = (&trial.space, tolerance.clamp(MARGIN, 1.0));
    let worst = |guess: &_| trial.worst(&trial.errors(guess));

    let mut found = search(&trial, space.start, margin, 60, MOST_WORK);
    if worst(&found) <= margin {
        // A wrong explanation can keep within the margin, where the trace is exact enough to show the right one.
        let finer = search(&trial, found, 0.002, 8, MOST_WORK);
        found = if worst(&finer) < worst(&found) / 2.0 { finer } else { found };
    }

    let leeway = Leeway::around(&trial, found, margin, tolerance);
    let guess = leeway.roundest();
    let body = space.settings(&guess);
    let setting = |knob: Knob| Setting { knob, value: knob.of(&body), was: knob.of(start), told: leeway.told(&guess, knob) };
    let settings = Knob::ALL.into_iter().filter(|knob| knob.kind() != Kind::Offset).map(setting).collect();
    Fit { settings, offset: [guess[Knob::OffsetX], guess[Knob::OffsetY]], body }
}
