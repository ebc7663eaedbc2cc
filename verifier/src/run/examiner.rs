//! One seed's way from source to digest, in memory that the next seed reuses.

use tileproof_core::prove::Verdict;
use tileproof_core::{Counters, Digest, Finding, Level, Scratch, Stage};

use super::panics;
use super::timings::{Stopwatch, Timings};
use crate::recipe::Recipe;
use crate::source::{Observer, SeedError, Worker};

/// Besides each witness that is printed, one in this many is played back without the prover's shortcuts.
const REPLAY_ONE_SEED_IN: u64 = 256;

/// How far a seed is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The level and its digest.
    Map,
    /// Also the verdict and the findings.
    Verdict,
    /// Also a plain replay of the witness, as one that will be printed needs.
    Witness,
}

/// Its fields describe the seed last examined.
pub(crate) struct Examiner<'r> {
    pub(crate) recipe: &'r Recipe,
    pub(crate) seed: u64,
    /// The level's digest, or why there is no level. After an error, `level` means nothing.
    pub(crate) digest: Result<Digest, SeedError>,
    pub(crate) level: Level,
    pub(crate) findings: Vec<Finding>,
    /// What the model leaves out of this level.
    pub(crate) notes: Vec<String>,
    pub(crate) timings: Timings,
    /// Its counters are this seed's alone.
    pub(crate) scratch: Scratch,
    verdict: Verdict,
    depth: Depth,
    worker: Box<dyn Worker + 'r>,
}

impl<'r> Examiner<'r> {
    pub(crate) fn new(recipe: &'r Recipe, depth: Depth) -> Self {
        Self {
            recipe,
            seed: 0,
            digest: Ok(Digest::default()),
            level: Level::default(),
            findings: Vec::new(),
            notes: Vec::new(),
            timings: Timings::default(),
            scratch: Scratch::default(),
            verdict: Verdict::default(),
            depth,
            worker: recipe.source.worker(),
        }
    }

    pub(crate) fn examine(&mut self, seed: u64) -> &Self {
        self.examine_observed(seed, &mut |_, _, _| {})
    }

    /// Also shows `observer` the level after each stage that makes it.
    pub(crate) fn examine_observed(&mut self, seed: u64, observer: Observer<'_>) -> &Self {
        self.findings.clear();
        self.notes.clear();
        self.timings.clear();
        self.scratch.counters = Counters::default();
        self.digest = panics::catch(|| self.attempt(seed, observer)).unwrap_or_else(|panic| {
            *self = Self::new(self.recipe, self.depth);
            Err(panic)
        });
        self.seed = seed;
        self
    }

    fn attempt(&mut self, seed: u64, observer: Observer<'_>) -> Result<Digest, SeedError> {
        let mut watch = Stopwatch::start();
        self.make_level(seed, &mut watch, observer)?;
        let Self { recipe, level, findings, timings, scratch, verdict, .. } = self;
        let digest = level.digest(scratch);
        timings.hash = watch.lap();
        if self.depth == Depth::Map {
            return Ok(digest);
        }
        if let Some(prover) = &recipe.checks.prover {
            prover.prove_into(level, scratch, verdict);
            timings.prove = watch.lap();
        }
        recipe.checks.inspect(level, verdict, scratch, findings);
        timings.check += watch.lap();
        let may_be_printed = self.depth == Depth::Witness || !findings.is_empty();
        if (may_be_printed || seed.is_multiple_of(REPLAY_ONE_SEED_IN)) && !recipe.checks.witness_holds(level, verdict) {
            return Err(SeedError::new("bad_witness", "the witness lost when replayed; this is a bug in tileproof"));
        }
        Ok(digest)
    }

    fn make_level(&mut self, seed: u64, watch: &mut Stopwatch, observer: Observer<'_>) -> Result<(), SeedError> {
        let Self { level, findings, notes, timings, scratch, worker, .. } = self;
        let promiser = self.recipe.source.pipeline().filter(|_| self.depth != Depth::Map);
        let made = worker.level(seed, level, notes, scratch, &mut |stage, level, scratch| {
            match stage {
                Stage::Step(_) => timings.steps.push(watch.lap()),
                Stage::Layers => timings.layers = watch.lap(),
                _ => timings.generator = watch.lap(),
            }
            // Steps may change the map on purpose, so the generator answers only for its own work.
            if let (Stage::Generate, Some(pipeline)) = (stage, promiser) {
                pipeline.generator.check_promises(level, scratch, findings);
                timings.check = watch.lap();
            }
            observer(stage, level, scratch);
        });
        timings.generator += watch.lap();
        made
    }

    /// The prover's verdict, if there was a level and a body.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        let proved = self.digest.is_ok() && self.depth != Depth::Map && self.recipe.checks.prover.is_some();
        proved.then_some(&self.verdict)
    }

    pub(crate) fn verdict_name(&self) -> &'static str {
        match self.verdict() {
            Some(verdict) => verdict.name(),
            None if self.digest.is_err() => "error",
            None if self.passed() => "valid",
            None => "invalid",
        }
    }

    pub(crate) fn passed(&self) -> bool {
        self.digest.is_ok()
            && self.verdict().is_none_or(|verdict| verdict.witness().is_some())
            && !self.findings.iter().any(|finding| self.recipe.checks.denies(finding))
    }
}
