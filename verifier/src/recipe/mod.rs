//! Recipes: from TOML to a source of levels and the checks to run on them.

mod body;
mod budget;
mod built_in;
mod checks;
mod document;
mod external;
mod fingerprint;
mod generators;
mod invocation;
mod layers;
mod load;
mod noise;
mod schema;
mod steps;
mod table;
mod tiles;
pub(crate) mod tiling;

use std::num::NonZeroUsize;

pub(crate) use budget::{Budget, nanoseconds};
pub(crate) use built_in::BUILT_IN;
pub(crate) use document::Document;
pub(crate) use fingerprint::Fingerprints;
pub(crate) use invocation::Invocation;
use load::{Built, Context};
pub(crate) use load::{FileSettings, is_recipe_file};
pub(crate) use schema::json_schema;
pub(crate) use table::RecipeTable;
use table::{each, set_given};
use tileproof_core::prove::Prover;
use tileproof_core::tiling::Tiling;
use tileproof_core::{Compat, Level, Pipeline, Tile};
pub(crate) use tiles::{TileRef, Tiles};

use crate::checks::Checks;
use crate::problem::{Problem, Result, printable};
use crate::results::{Results, Shard};
use crate::run::{Depth, Examiner, Pool};
use crate::seeds::Seeds;
use crate::source::Source;
use crate::source::pipeline::PipelineSource;

/// A source of levels, and what to check in them.
pub struct Recipe {
    pub(crate) name: String,
    pub(crate) invocation: Invocation,
    /// Those to run unless others are asked for.
    pub(crate) seeds: Seeds,
    pub(crate) regression_seeds: Seeds,
    pub(crate) tiles: Tiles,
    pub(crate) source: Box<dyn Source>,
    /// The tiles of its adjacency rules, if it has any.
    pub(crate) rule_tiles: Option<Vec<Tile>>,
    pub(crate) tiling: Option<Tiling>,
    pub(crate) checks: Checks,
    pub(crate) budget: Budget,
    pub(crate) fingerprints: Fingerprints,
    /// Why a pass may mean less than its author thinks.
    pub(crate) caveats: Vec<&'static str>,
}

impl Recipe {
    /// Reads a TOML file, or takes the built-in recipe of that name. Each of `sets` is a `KEY=VALUE` as for `--set`.
    ///
    /// A recipe with `kind = "command"` runs programs when it is verified, so load only recipes that you trust.
    pub fn load(file_or_name: &str, sets: &[&str]) -> Result<Self> {
        load::recipe(Invocation::new(Some(file_or_name), sets))
    }

    /// A recipe for a generator written in Rust. Its levels are proved if there is a `prover`.
    pub fn from_pipeline(name: &str, pipeline: Pipeline, prover: Option<Prover>) -> Result<Self> {
        pipeline.validate().map_err(Problem::new)?;
        let source = Box::new(PipelineSource { pipeline, compat: Compat::Default });
        Ok(Self::new(name, source, Checks { prover, ..Checks::default() }))
    }

    pub(crate) fn new(name: &str, source: Box<dyn Source>, checks: Checks) -> Self {
        Self {
            name: name.to_owned(),
            invocation: Invocation::default(),
            seeds: source.fixed_seeds().unwrap_or_else(|| (1..=1000).into()),
            regression_seeds: Seeds::default(),
            tiles: Tiles::default(),
            source,
            rule_tiles: None,
            tiling: None,
            checks,
            budget: Budget::default(),
            fingerprints: Fingerprints::default(),
            caveats: Vec::new(),
        }
    }

    /// Its generator, steps and layers, unless its levels come from a program or from files.
    pub fn pipeline(&self) -> Option<&Pipeline> {
        self.source.pipeline()
    }

    /// Its generator, if that is `wfc` or `dfs`.
    pub fn tiling(&self) -> Option<&Tiling> {
        self.tiling.as_ref()
    }

    /// The prover for its body, if its levels are proved.
    pub fn prover(&self) -> Option<&Prover> {
        self.checks.prover.as_ref()
    }

    /// The level of one seed, unchecked. A program is started anew for each call.
    pub fn level(&self, seed: u64) -> Result<Level> {
        let mut examiner = Examiner::new(self, Depth::Map);
        examiner.examine(seed).digest.as_ref().map_err(|error| Problem::new(&error.message))?;
        Ok(examiner.level)
    }

    /// Generates, checks, hashes and times `seeds` on `jobs` threads, or on every core if that is 0.
    pub fn verify(&self, seeds: impl Into<Seeds>, jobs: usize) -> Result<Results> {
        let seeds = self.seeds_or_own(Some(&seeds.into()))?;
        let results = Pool::new(NonZeroUsize::new(jobs))?.verify(self, seeds)?;
        Ok(Results::new(Shard::WHOLE, vec![results]))
    }

    /// The seeds asked for, if its source takes them all, or else its own.
    pub(crate) fn seeds_or_own(&self, asked: Option<&Seeds>) -> Result<Seeds> {
        let seeds = asked.unwrap_or(&self.seeds);
        self.check_seeds(seeds).map_err(|cause| Problem::new(format_args!("{}: {cause}", printable(&self.name))))?;
        Ok(seeds.clone())
    }

    fn check_seeds(&self, seeds: &Seeds) -> Result<(), String> {
        let limit = self.source.last_seed();
        match seeds.last().filter(|&seed| seed > limit) {
            Some(seed) if self.pipeline().is_some() => {
                Err(format!("seed {seed} is too high: built-in generators take seeds from 0 to {limit} (2^32 - 1)"))
            }
            Some(seed) => Err(format!("seed {seed} is too high: the last one here is {limit}")),
            None => Ok(()),
        }
    }
}

impl std::fmt::Debug for Recipe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recipe").field("name", &self.name).finish_non_exhaustive()
    }
}
