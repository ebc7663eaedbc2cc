//! The main job: take one recipe's remaining seeds through every check and into its results.

use std::time::Instant;

use super::{Depth, Examiner, Pool};
use crate::problem::Result;
use crate::recipe::Recipe;
use crate::results::{RecipeResults, Shard};
use crate::seeds::Seeds;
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
        list: impl Fn(&Examiner<'_>) -> Option<T> + Sync,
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
        list: impl Fn(&Examiner<'_>) -> Option<T> + Sync,
        mut after_batch: impl FnMut(Summary, Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let new_worker = || (Examiner::new(self.recipe, self.depth), empty.clone());
        let each = |(examiner, summary): &mut (Examiner<'_>, Summary), seed| {
            summary.add(examiner.examine(seed));
            list(examiner)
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
}
