//! Timing a recipe's seeds, and counting their work.

use std::collections::BTreeMap;

use tileproof_core::internal::Gather;

use super::{Profile, Sample, StageProfile};
use crate::base::{Result, Seeds, printable, problem};
use crate::examined::{Examined, SeedRecord, Timings};
use crate::recipe::Recipe;
use crate::run::{Depth, Examiner, Pool};

/// The generator, its steps and its layers together: what a game spends on a level.
pub(crate) const GENERATE: &str = "generate";
/// All that `verify` does with a seed.
pub(crate) const TOTAL: &str = "total";

pub(crate) struct Measured {
    pub(crate) seeds: Seeds,
    pub(crate) profile: Profile,
    /// Summed over the seeds.
    pub(crate) counters: BTreeMap<String, u64>,
    /// The lowest seed that gave no level, whose time says nothing about the generator's.
    pub(crate) first_error: Option<SeedRecord>,
}

/// A row of the profile, and how to find its time.
type Stage = (StageProfile, Box<dyn Fn(&Timings) -> u64 + Sync>);

fn stages(recipe: &Recipe) -> Vec<Stage> {
    let mut stages: Vec<Stage> = Vec::new();
    let mut add = |name: &str, budget, time| stages.push((StageProfile::new(name, budget), time));
    if let Some(pipeline) = recipe.pipeline().filter(|made| made.steps.len() + made.layers.len() > 0) {
        add("generator", None, Box::new(|timings: &Timings| timings.generator));
        for (index, step) in pipeline.steps.iter().enumerate() {
            let time = move |timings: &Timings| timings.steps.get(index).copied().unwrap_or(0);
            add(&format!("steps.{index} {}", step.name()), None, Box::new(time));
        }
        if !pipeline.layers.is_empty() {
            add("layers", None, Box::new(|timings: &Timings| timings.layers));
        }
    }
    add(GENERATE, recipe.budget.generate, Box::new(Timings::generate));
    if recipe.checks.is_proved() {
        add("prove", recipe.budget.prove, Box::new(|timings: &Timings| timings.prove));
    }
    add("check", None, Box::new(|timings: &Timings| timings.check));
    add("hash", None, Box::new(|timings: &Timings| timings.hash));
    add(TOTAL, recipe.budget.total, Box::new(Timings::total));
    stages
}

pub(crate) fn measure(pool: &Pool, recipe: &Recipe, seeds: Seeds) -> Result<Measured> {
    let (profiles, readers): (Vec<_>, Vec<_>) = stages(recipe).into_iter().unzip();
    let times = |seen: &Examined| readers.iter().map(|time| time(&seen.timings)).collect::<Vec<_>>();
    let (mut profile, mut counters, mut first_error) = (Profile(profiles), BTreeMap::new(), None);
    let each = |examiner: &mut Examiner<'_>, seed| {
        let seen = examiner.examine(seed);
        let error = seen.digest.is_err().then(|| Box::new(SeedRecord::of(seen)));
        let cells = if error.is_none() { seen.level.grid.cells().len() as u64 } else { 0 };
        Some((Sample { seed, times: times(seen) }, seen.counters, cells, error))
    };
    let done = pool.run(recipe, Depth::Verdict, &seeds, each, |mut batch| {
        let mut samples = Vec::new();
        for (sample, counted, cells, error) in batch.outputs {
            // Noise and steps count nothing and the bot skips flat ground, so only `cells` sees a map grow.
            let named = counted.named().chain([("cells", cells)]);
            named.for_each(|(name, count)| *counters.entry(name).or_default() += count);
            match error {
                Some(error) => _ = first_error.get_or_insert(*error),
                None => samples.push(sample),
            }
        }
        // The other threads rest between batches, so these seeds are timed alone.
        profile.add_batch(samples, |seed| {
            let seen = batch.workers[0].0.examine(seed);
            if seen.digest.is_ok() { times(seen) } else { Vec::new() }
        });
        Ok(())
    })?;
    if done < seeds.len() || seeds.is_empty() {
        let name = printable(&recipe.name);
        return Err(problem!("{name}: timed {done} of {} seeds", seeds.len()).incomplete());
    }
    let counters = counters.into_iter().map(|(name, count)| (name.to_owned(), count)).gather();
    Ok(Measured { seeds, profile, counters, first_error })
}
