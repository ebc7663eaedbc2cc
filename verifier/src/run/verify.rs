//! The main job: take one recipe's remaining seeds through every check and into its results.

use std::num::NonZeroUsize;
use std::time::Instant;

use tileproof_core::Level;

use super::{Depth, Examiner, Pool, cores};
use crate::base::{Problem, Result, Seeds};
use crate::examined::{Examined, SeedRecord};
use crate::picture::Illustration;
use crate::recipe::Recipe;
use crate::results::{RecipeResults, Results, Shard};
use crate::summary::{Summary, Timer};

fn summarise<'e>(examiner: &'e mut Examiner<'_>, summary: &mut Summary, seed: u64, timer: Timer<'_>) -> &'e Examined {
    let seen = examiner.examine(seed);
    summary.add(seen, timer);
    seen
}

impl Pool {
    /// All of `seeds`, with nothing listed or stored on the way.
    pub(crate) fn verify(&self, recipe: &Recipe, seeds: Seeds, with_variety: bool) -> Result<RecipeResults> {
        let mut results = RecipeResults::new(recipe, seeds, with_variety);
        self.verify_rest(recipe, Shard::WHOLE, Depth::Verdict, &mut results, |_| None::<()>, |_, _| Ok(()))?;
        Ok(results)
    }

    /// Runs the regression seeds that `results` lacks, and then the others. After each batch of those,
    /// `after_batch` gets the results so far and what `list` made of each seed, in seed order.
    pub(crate) fn verify_rest<T: Send>(
        &self,
        recipe: &Recipe,
        shard: Shard,
        depth: Depth,
        results: &mut RecipeResults,
        list: impl Fn(&Examined) -> Option<T> + Sync,
        mut after_batch: impl FnMut(&RecipeResults, Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let empty = Summary::new(recipe, results.summary.variety.is_some());
        let timer = Timer::new(recipe, results.seeds.len());
        // Threads that share a core add nothing but their waiting to each other's times. A program may be waiting anyway.
        let threads = if recipe.runs_a_program() { self.jobs() } else { self.jobs().min(cores()) };
        let summaries = || vec![empty.clone(); threads];
        let take_sum = |workers: Vec<(&mut Examiner<'_>, &mut Summary)>| {
            let mut sum = empty.clone();
            workers.into_iter().for_each(|(_, summary)| sum.merge(std::mem::replace(summary, empty.clone())));
            sum
        };
        let unlisted = |examiner: &mut Examiner<'_>, summary: &mut Summary, seed| {
            summarise(examiner, summary, seed, timer);
            None::<()>
        };
        self.run_with(summaries(), recipe, depth, &results.regression_seeds_left(shard), &unlisted, &mut |batch| {
            results.regressions.merge(take_sum(batch.workers));
            Ok(())
        })?;
        let listed =
            |examiner: &mut Examiner<'_>, summary: &mut Summary, seed| list(summarise(examiner, summary, seed, timer));
        let mut since = Instant::now();
        self.run_with(summaries(), recipe, depth, &results.seeds_left(shard), &listed, &mut |batch| {
            results.summary.merge(take_sum(batch.workers));
            results.nanoseconds += std::mem::replace(&mut since, Instant::now()).elapsed().as_nanos() as u64;
            after_batch(results, batch.outputs)
        })?;
        Ok(())
    }

    /// Examines again the seeds that reports show, for what would have slowed the run. Returns whether it got to all.
    pub(crate) fn add_evidence(
        &self,
        recipe: &Recipe,
        results: &mut RecipeResults,
        with_failures: bool,
    ) -> Result<bool> {
        let mut is_done = true;
        // Only a body has mends and margin.
        for summary in
            [&mut results.summary, &mut results.regressions].into_iter().filter(|_| recipe.prover().is_some())
        {
            let seeds = Seeds::of(summary.lacking_evidence(with_failures));
            let record = |examiner: &mut Examiner<'_>, seed| Some(SeedRecord::of(examiner.examine(seed)));
            let done = self.run(recipe, Depth::Evidence, &seeds, record, |batch| {
                batch.outputs.iter().for_each(|record| summary.replace_record(record));
                Ok(())
            })?;
            is_done &= done == seeds.len();
        }
        Ok(is_done)
    }

    /// Makes the pictures of the seeds that `summary` names, so that a page needs no recipe.
    pub(crate) fn illustrate(&self, recipe: &Recipe, summary: &mut Summary) -> Result<()> {
        let wanted = summary.unillustrated();

        let draw = |examiner: &mut Examiner<'_>, seed| {
            let seen = examiner.examine(seed);
            // A program that is not deterministic would show another level than the one that failed.
            let digest = seen.digest.as_ref().ok()?.to_string();
            if wanted[&seed].as_ref().is_some_and(|known| *known != digest) {
                return None;
            }
            let is_flawless = seen.passed() && seen.findings.is_empty();
            Some((seed, Illustration::of(recipe, if is_flawless { seen } else { examiner.survey() })))
        };
        self.run(recipe, Depth::Page, &Seeds::of(wanted.keys().copied()), draw, |batch| {
            if let Some(variety) = &mut summary.variety {
                variety.illustrations.extend(batch.outputs);
            }
            Ok(())
        })?;
        Ok(())
    }
}

impl Recipe {
    /// The level of one seed, unchecked. A program is started anew for each call.
    pub fn level(&self, seed: u64) -> Result<Level> {
        let mut examiner = Examiner::new(self, Depth::Map);
        examiner.close_after_next();
        let seen = examiner.examine(seed);
        seen.digest.as_ref().map_err(|error| Problem::new(&error.message))?;
        seen.own_level().cloned()
    }

    /// Generates, checks, hashes and times `seeds` on `jobs` threads, or on every core if that is 0.
    pub fn verify(&self, seeds: impl Into<Seeds>, jobs: usize) -> Result<Results> {
        let seeds = self.seeds_or_own(Some(&seeds.into()))?;
        let pool = Pool::new(NonZeroUsize::new(jobs))?;
        let mut results = pool.verify(self, seeds, false)?;
        pool.add_evidence(self, &mut results, true)?;
        Ok(Results::new(Shard::WHOLE, vec![results]).regrouped(true))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn no_more_seeds_are_timed_at_once_than_there_are_cores() {
        let (recipe, pool) = (Recipe::load("hills", &[]).unwrap(), Pool::new(NonZeroUsize::new(cores() * 4)).unwrap());
        let (mut results, examiners) = (RecipeResults::new(&recipe, (1..=500).into(), false), Mutex::new(Vec::new()));
        let list = |seen: &Examined| {
            examiners.lock().unwrap().push(std::ptr::from_ref(seen).addr());
            // So that every thread there is gets a turn.
            std::thread::sleep(std::time::Duration::from_micros(200));
            None::<()>
        };
        pool.verify_rest(&recipe, Shard::WHOLE, Depth::Map, &mut results, list, |_, _| Ok(())).unwrap();
        assert!(std::collections::BTreeSet::from_iter(examiners.into_inner().unwrap()).len() <= cores());
    }
}
