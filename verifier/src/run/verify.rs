//! The main job: take one recipe's remaining seeds through every check and into its results.

use std::num::NonZeroUsize;
use std::time::Instant;

use tileproof_core::Level;

use super::{Depth, Examiner, Pool};
use crate::base::{Problem, Result, Seeds};
use crate::examined::Examined;
use crate::picture::Illustration;
use crate::recipe::Recipe;
use crate::results::{RecipeResults, Results, Shard};
use crate::summary::Summary;

pub(crate) struct Verification<'a> {
    pub(crate) pool: &'a Pool,
    pub(crate) recipe: &'a Recipe,
    pub(crate) shard: Shard,
    pub(crate) depth: Depth,
}

impl Verification<'_> {
    /// Runs the regression seeds and then the others. After each batch of those, `after_batch` gets the results
    /// so far and what `list` made of each seed, in seed order.
    pub(crate) fn run<T: Send>(
        &self,
        results: &mut RecipeResults,
        list: impl Fn(&Examined) -> Option<T> + Sync,
        mut after_batch: impl FnMut(&RecipeResults, Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let empty = Summary::new(self.recipe, results.summary.variety.is_some());
        let regression_seeds = results.regression_seeds_left(self.shard);
        let add_regressions = |summary, _: Vec<()>| {
            results.regressions.merge(summary);
            Ok(())
        };
        self.summarise(&regression_seeds, &empty, |_| None, add_regressions)?;
        let mut since = Instant::now();
        self.summarise(&results.seeds_left(self.shard), &empty, list, |summary, listed| {
            results.summary.merge(summary);
            results.nanoseconds += std::mem::replace(&mut since, Instant::now()).elapsed().as_nanos() as u64;
            after_batch(results, listed)
        })
    }

    fn summarise<T: Send>(
        &self,
        seeds: &Seeds,
        empty: &Summary,
        list: impl Fn(&Examined) -> Option<T> + Sync,
        mut after_batch: impl FnMut(Summary, Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let new_worker = || (Examiner::new(self.recipe, self.depth), empty.clone());
        let each = |(examiner, summary): &mut (Examiner<'_>, Summary), seed| {
            let seen = examiner.examine(seed);
            summary.add(seen);
            list(seen)
        };
        self.pool.run(&self.recipe.name, seeds, new_worker, each, |batch| {
            let mut sum = empty.clone();
            for (_, summary) in batch.workers {
                sum.merge(std::mem::replace(summary, empty.clone()));
            }
            after_batch(sum, batch.outputs)
        })?;
        Ok(())
    }
}

impl Pool {
    /// All of `seeds`, with nothing listed or stored on the way.
    pub(crate) fn verify(&self, recipe: &Recipe, seeds: Seeds) -> Result<RecipeResults> {
        let mut results = RecipeResults::new(recipe, seeds, false);
        let verification = Verification { pool: self, recipe, shard: Shard::WHOLE, depth: Depth::Verdict };
        verification.run(&mut results, |_| None::<()>, |_, _| Ok(()))?;
        Ok(results)
    }

    /// Makes the pictures of the seeds that `summary` names, so that a page needs no recipe.
    pub(crate) fn illustrate(&self, recipe: &Recipe, summary: &mut Summary) -> Result<()> {
        let wanted = summary.unillustrated();
        let seeds = Seeds::from_ranges(wanted.keys().map(|&seed| seed..=seed)).unwrap_or_default();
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
        let new_worker = || Examiner::new(recipe, Depth::Witness);
        self.run(&recipe.name, &seeds, new_worker, draw, |batch| {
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
        let seen = examiner.examine(seed);
        seen.digest.as_ref().map(|_| seen.level.clone()).map_err(|error| Problem::new(&error.message))
    }

    /// Generates, checks, hashes and times `seeds` on `jobs` threads, or on every core if that is 0.
    pub fn verify(&self, seeds: impl Into<Seeds>, jobs: usize) -> Result<Results> {
        let seeds = self.seeds_or_own(Some(&seeds.into()))?;
        let results = Pool::new(NonZeroUsize::new(jobs))?.verify(self, seeds)?;
        Ok(Results::new(Shard::WHOLE, vec![results]))
    }
}
