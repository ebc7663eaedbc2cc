//! The results of a `verify`, whole or in part: what reports show, `--out` stores and `merge` joins.

pub(crate) mod file;
pub(crate) mod merge;
mod sections;
mod shard;
mod v1;
mod v2;

use serde::{Deserialize, Serialize};
pub(crate) use shard::Shard;

use crate::base::{Exit, Seeds};
use crate::recipe::{Invocation, Recipe};
use crate::settings::Budget;
use crate::summary::Summary;

/// What a run found. It prints as the table and the failures that `tileproof verify` shows.
// Its serde form is public too, so a field that it or its parts gain needs `#[serde(default)]`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub(crate) shard: Shard,
    pub(crate) recipes: Vec<RecipeResults>,
    /// The lengths of the `--each` and `--passing` files that go with these results.
    pub(crate) listed_bytes: [Option<u64>; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RecipeResults {
    pub(crate) name: String,
    pub(crate) invocation: Invocation,
    /// Of the settings that can change a result.
    pub(crate) fingerprint: [u8; 32],
    /// The digests of a few maps, which tell when a program or a file behind the recipe has changed.
    pub(crate) samples: Vec<Option<[u8; 32]>>,
    pub(crate) budget: Budget,
    /// The names of the checks that were on.
    pub(crate) checks: Vec<String>,
    /// The seeds of all shards together.
    pub(crate) seeds: Seeds,
    /// The recipe's regression seeds, which shard 1 runs first.
    pub(crate) regression_seeds: Seeds,
    /// Of this shard's lowest seeds.
    pub(crate) summary: Summary,
    pub(crate) regressions: Summary,
    /// Wall-clock time, summed over shards and resumptions.
    pub(crate) nanoseconds: u64,
    /// The fingerprint of the files that `fingerprint` leaves out, if the recipe reads any.
    #[serde(default)]
    pub(crate) other_files: Option<[u8; 32]>,
    /// Why a pass may mean less than it seems to.
    #[serde(default)]
    pub(crate) caveats: Vec<String>,
}

impl RecipeResults {
    /// The results of no seeds yet.
    pub(crate) fn new(recipe: &Recipe, seeds: Seeds, with_variety: bool) -> Self {
        Self {
            name: recipe.name.clone(),
            invocation: recipe.invocation.clone(),
            fingerprint: recipe.fingerprints.results.0,
            samples: Vec::new(),
            budget: recipe.budget,
            checks: recipe.checks.names().map(str::to_owned).collect(),
            other_files: recipe.fingerprints.other_files.map(|digest| digest.0),
            caveats: recipe.caveats(&seeds),
            seeds,
            regression_seeds: recipe.regression_seeds.clone(),
            summary: Summary::new(recipe, with_variety),
            regressions: Summary::new(recipe, with_variety),
            nanoseconds: 0,
        }
    }

    /// The seeds of `shard` that are not done yet.
    pub(crate) fn seeds_left(&self, shard: Shard) -> Seeds {
        let places = shard.places(self.seeds.len());
        self.seeds.slice(places.start.saturating_add(self.summary.seeds)..places.end)
    }

    pub(crate) fn regression_seeds_left(&self, shard: Shard) -> Seeds {
        let all = if shard.number == 1 { self.regression_seeds.len() } else { 0 };
        self.regression_seeds.slice(self.regressions.seeds..all)
    }

    /// How many seeds `shard` is to run, regression seeds included.
    pub(crate) fn asked(&self, shard: Shard) -> u64 {
        let left = self.seeds_left(shard).len().saturating_add(self.regression_seeds_left(shard).len());
        self.done().saturating_add(left)
    }

    pub(crate) fn done(&self) -> u64 {
        self.summary.seeds + self.regressions.seeds
    }

    /// Takes what `other`, a part of the same run, knows and an older release did not store.
    pub(crate) fn fill_in_from(&mut self, other: &Self) {
        self.other_files = self.other_files.or(other.other_files);
        if self.caveats.is_empty() {
            self.caveats.clone_from(&other.caveats);
        }
    }

    pub(crate) fn is_complete(&self, shard: Shard) -> bool {
        self.seeds_left(shard).is_empty() && self.regression_seeds_left(shard).is_empty()
    }

    /// Unlike the run as a whole, a recipe with a failure has failed whether or not it is complete.
    pub(crate) fn outcome(&self, shard: Shard) -> Exit {
        match self.failed() {
            0 if self.seeds.is_empty() || !self.is_complete(shard) => Exit::Incomplete,
            failed => Exit::of(failed == 0),
        }
    }

    pub(crate) fn failed(&self) -> u64 {
        self.summary.failed() + self.regressions.failed()
    }
}

impl Results {
    pub(crate) fn new(shard: Shard, recipes: Vec<RecipeResults>) -> Self {
        Self { shard, recipes, listed_bytes: [None; 2] }
    }

    /// As a report shows them, which may list the lowest failures. These must not be merged or resumed.
    pub(crate) fn regrouped(mut self, with_failures: bool) -> Self {
        let summaries = self.recipes.iter_mut().flat_map(|recipe| [&mut recipe.summary, &mut recipe.regressions]);
        summaries.for_each(|summary| summary.regroup(with_failures));
        self
    }

    /// Whether there were seeds, and every one was checked and passed.
    pub fn passed(&self) -> bool {
        self.exit() == Exit::Passed
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.recipes.iter().all(|recipe| recipe.is_complete(self.shard))
    }

    pub(crate) fn asked(&self) -> u64 {
        self.recipes.iter().fold(0, |sum, recipe| sum.saturating_add(recipe.asked(self.shard)))
    }

    pub(crate) fn exit(&self) -> Exit {
        // One shard of a short run may be empty; the run as a whole may not.
        if !self.is_complete() || self.recipes.iter().any(|recipe| recipe.seeds.is_empty()) {
            return Exit::Incomplete;
        }
        Exit::of(self.recipes.iter().all(|recipe| recipe.failed() == 0))
    }

    /// What makes `other` a different run, if anything does. Shards of one run do not differ.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let names = |run: &Self| run.recipes.iter().map(|recipe| recipe.name.clone()).collect::<Vec<_>>();
        if names(self) != names(other) {
            return Some(format!("the recipes differ: {:?} against {:?}", names(self), names(other)));
        }
        if self.shard.count != other.shard.count {
            return Some(format!("the number of shards differs: {} against {}", self.shard.count, other.shard.count));
        }
        self.recipes.iter().zip(&other.recipes).find_map(|(ours, theirs)| {
            let unequal = |(ours, theirs): (&Option<_>, &Option<_>)| ours.zip(*theirs).is_some_and(|(a, b)| a != b);
            let differences = [
                ("settings", ours.fingerprint != theirs.fingerprint),
                ("files", unequal((&ours.other_files, &theirs.other_files))),
                ("seeds", ours.seeds != theirs.seeds),
                ("regression seeds", ours.regression_seeds != theirs.regression_seeds),
                ("maps", ours.samples.iter().zip(&theirs.samples).any(unequal)),
            ];
            let (what, _) = differences.iter().find(|(_, differs)| *differs)?;
            Some(format!("the {what} of {:?} differ", ours.name))
        })
    }
}
