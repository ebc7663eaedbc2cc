//! Finds the body whose path is closest to a game's, and what the path leaves open.

mod space;
mod trial;
mod polish;
mod leads;
mod search;
mod rounds;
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
pub(crate) use rounds::SLIP;
use space::{Freedom, Kind, Knob, MARGIN, Space};
use trial::Trial;

/// Later ticks play no part in a fit.
pub(crate) const MOST_TICKS: u64 = 3600;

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
    let margin = tolerance.clamp(MARGIN, 1.0);
    let work = 0.into();
    let trial_with =
        |freedom| Trial { space: Space::around(start, freedom), level: &level, inputs, nudge, samples, work: &work };
    let (found, freedom) = rounds::best_guess(trial_with, margin);

    let trial = trial_with(freedom.max(Freedom::Wide));
    let leeway = Leeway::around(&trial, found, margin, tolerance);
    let guess = leeway.roundest();
    let body = trial.space.settings(&guess);
    let setting =
        |knob: Knob| Setting { knob, value: knob.of(&body), was: knob.of(start), told: leeway.told(&guess, knob) };
    let settings = Knob::ALL.into_iter().filter(|knob| knob.kind() != Kind::Offset).map(setting).collect();
    Fit { settings, offset: [guess[Knob::OffsetX], guess[Knob::OffsetY]], body }
}
