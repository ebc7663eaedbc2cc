//! The time gate: budgets, paired runs against an old binary or setting, and baselines of counted work.
//! Each decision is a function of timings handed to it, so that tests need no clock.

mod against;
mod baseline;
mod comparison;
pub(crate) mod history;
mod measure;
mod profile;

pub(crate) use against::{COMPARED, OldSide, against};
pub(crate) use baseline::{Baseline, Change, Lacking};
pub(crate) use comparison::{Comparison, Decision, compare};
pub(crate) use measure::{GENERATE, Measured, TOTAL, measure};
pub(crate) use profile::{Profile, Sample, StageProfile};

use crate::base::Exit;
use crate::recipe::Recipe;

/// All that `bench` found out about one recipe.
pub(crate) struct Benched<'r> {
    pub(crate) recipe: &'r Recipe,
    pub(crate) measured: Measured,
    /// From the baseline, if there is one.
    pub(crate) changes: Option<Vec<Change>>,
    pub(crate) lacking: Lacking,
    /// With the old side, if there is one.
    pub(crate) comparisons: Option<Vec<Comparison>>,
    pub(crate) caveats: Vec<String>,
}

impl Benched<'_> {
    pub(crate) fn exit(&self) -> Exit {
        match () {
            () if self.measured.first_error.is_some() => Exit::Failed,
            () if self.is_too_slow() => Exit::TooSlow,
            () if self.lacking.is_damage => Exit::Incomplete,
            () => Exit::Passed,
        }
    }

    pub(crate) fn is_too_slow(&self) -> bool {
        self.measured.profile.is_over_budget()
            || self.changes.iter().flatten().any(|change| change.regressed)
            || self.comparisons.iter().flatten().any(|comparison| comparison.decision == Decision::Slower)
    }
}
