//! Whether a program gives a seed the same map again. A lock of one that does not would fail on the next run, or
//! pass only while the seeds come in the same order.

use tileproof_core::Digest;

use crate::base::{Result, Seeds};
use crate::determinism::locate::{Difference, locate_in};
use crate::determinism::probe::only_stage;
use crate::determinism::stop_if_interrupted;
use crate::examined::Examined;
use crate::recipe::Recipe;
use crate::run::{Depth, Examiner};

const SAMPLED_SEEDS: u64 = 32;
/// Of larger levels only the digest is kept.
const MAX_KEPT_CELLS: usize = 1 << 20;

/// Evenly spread, with the first and the last.
pub(super) fn sample(seeds: &Seeds) -> Seeds {
    let place = |step: u64| (u128::from(seeds.len() - 1) * u128::from(step) / u128::from(SAMPLED_SEEDS - 1)) as u64;
    Seeds::of((0..SAMPLED_SEEDS).map(place).flat_map(|place| seeds.at(place..place + 1).flatten()))
}

/// What a seed gave the first time.
pub(super) struct Made {
    seed: u64,
    digest: Digest,
    stage: Option<String>,
}

impl Made {
    pub(super) fn of(seen: &Examined) -> Option<Self> {
        let is_small = seen.level.grid.cells().len() * (seen.level.layers.len() + 1) <= MAX_KEPT_CELLS;
        let digest = *seen.digest.as_ref().ok()?;
        Some(Self { seed: seen.seed, digest, stage: is_small.then(|| only_stage(seen)) })
    }
}

/// Makes them all again, in a new process and from the last to the first.
pub(super) fn first_difference(recipe: &Recipe, sample: &[Made]) -> Result<Option<Difference>> {
    let mut examiner = Examiner::new(recipe, Depth::Map);
    for Made { seed, digest, stage } in sample.iter().rev() {
        let seen = examiner.examine(*seed);
        stop_if_interrupted()?;
        let difference = match &seen.digest {
            Ok(again) if again == digest => continue,
            Ok(again) => (stage.as_ref().and_then(|stage| locate_in([stage, &only_stage(seen)], *seed)))
                .unwrap_or_else(|| Difference::of_values(*seed, "digest", [digest, again].map(ToString::to_string))),
            Err(error) => Difference::of_values(*seed, "outcome", ["a map", &error.message]),
        };
        return Ok(Some(difference));
    }
    Ok(None)
}
