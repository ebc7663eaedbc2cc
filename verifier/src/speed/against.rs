//! Paired runs of this binary and an old side on the same seeds.

use std::path::Path;
use std::process::{Command, Stdio};

use super::{Comparison, GENERATE, Measured, TOTAL, compare};
use crate::base::interrupt::stop_if_interrupted;
use crate::base::{Problem, Result, Seeds, printable, problem};
use crate::recipe::{Invocation, Recipe};
use crate::run::{Depth, Examiner};

pub(crate) const COMPARED: [&str; 2] = [GENERATE, TOTAL];

/// Short, so that both halves of a pair meet the same machine.
const RUN_NANOSECONDS: u64 = 40_000_000;
/// A list of this many separate seeds still fits on a command line.
const MAX_RUN_SEEDS: u64 = 1000;

/// What one recipe is compared with: another binary, other settings, or both.
pub(crate) struct OldSide<'a> {
    binary: Option<&'a Path>,
    invocation: Invocation,
    /// Unless it is for another binary to read.
    recipe: Option<Recipe>,
}

impl<'a> OldSide<'a> {
    /// `sets` are applied to `recipe` after the command line's.
    pub(crate) fn new(recipe: &Recipe, binary: Option<&'a Path>, sets: &[String]) -> Result<Self> {
        let invocation = Invocation { sets: [&recipe.invocation.sets, sets].concat(), ..recipe.invocation.clone() };
        let recipe = binary.is_none().then(|| Recipe::invoked(invocation.clone())).transpose()?;
        Ok(Self { binary, invocation, recipe })
    }
}

/// One comparison for each of [`COMPARED`]. Two programs have only the first: proofs would drown their difference.
pub(crate) fn against(
    old: &OldSide<'_>,
    recipe: &Recipe,
    measured: &Measured,
    tolerance: f64,
) -> Result<Vec<Comparison>> {
    if let Some(old) = old.recipe.as_ref().filter(|old| old.source.is_program() && recipe.source.is_program()) {
        let time = |recipe, seeds: &Seeds| program_time(recipe, seeds).map(|time| [time]);
        return in_pairs(measured, GENERATE, tolerance, [recipe, old], time);
    }
    let own = std::env::current_exe().map_err(|cause| problem!("cannot find this binary: {cause}"))?;
    let sides = [(own.as_path(), &recipe.invocation), (old.binary.unwrap_or(&own), &old.invocation)];
    in_pairs(measured, TOTAL, tolerance, sides, |(binary, invocation), seeds| mean_times(binary, invocation, seeds))
}

/// Compares the first of `sides` with the second. A run has as many seeds as the time of `stage` allows.
fn in_pairs<Side: Copy, const STAGES: usize>(
    measured: &Measured,
    stage: &str,
    tolerance: f64,
    sides: [Side; 2],
    time: impl Fn(Side, &Seeds) -> Result<[f64; STAGES]>,
) -> Result<Vec<Comparison>> {
    let seed_time = measured.profile.stage(stage).map_or(1, |stage| stage.mean().max(1));
    let count = (RUN_NANOSECONDS / seed_time).clamp(1, MAX_RUN_SEEDS.min(measured.seeds.len()));
    let ratios = |pair| {
        let first = pair as u64 % (measured.seeds.len() / count) * count;
        let (seeds, mut times) = (measured.seeds.slice(first..first + count), [[0.0; STAGES]; 2]);
        // Taking turns to go first cancels a steady drift.
        for side in [pair % 2, 1 - pair % 2] {
            times[side] = time(sides[side], &seeds)?;
        }
        Ok(std::array::from_fn::<_, STAGES, _>(|stage| times[0][stage] / times[1][stage]))
    };
    compare(tolerance, ratios).map(Vec::from)
}

/// Each run starts the program anew, since one process can be slower than the next for all its life.
fn program_time(recipe: &Recipe, seeds: &Seeds) -> Result<f64> {
    let mut examiner = Examiner::new(recipe, Depth::Map);
    let mut time = |seed| {
        let seen = examiner.examine(seed);
        stop_if_interrupted()?;
        match &seen.digest {
            Ok(_) => Ok(seen.timings.generate()),
            Err(error) => Err(no_level(&recipe.invocation, seed, &error.message)),
        }
    };
    // The faster of two leaves out a server's start-up, and most noise.
    let first = seeds.iter().map(&mut time).collect::<Result<Vec<_>>>()?;
    seeds.iter().zip(first).map(|(seed, first)| Ok(time(seed)?.min(first) as f64)).sum()
}

/// The time of the other seeds would not be that of the same work.
fn no_level(invocation: &Invocation, seed: impl std::fmt::Display, cause: &str) -> Problem {
    let (arguments, cause) = (printable(&invocation.arguments().join(" ")), printable(cause));
    problem!("{arguments} gave no level for seed {seed}: {cause}").incomplete()
}

/// Both sides run as fresh processes through the documented `bench --json`, so that neither has an advantage and any
/// release will do.
fn mean_times(binary: &Path, invocation: &Invocation, seeds: &Seeds) -> Result<[f64; 2]> {
    let mut command = Command::new(binary);
    command.arg("bench").args(invocation.arguments()).args(["--json", "--seeds", &seeds.to_string()]);
    // Or else every pair would add two tables to the step's summary.
    command.env_remove("GITHUB_ACTIONS");
    let ran = command.stdin(Stdio::null()).output();
    stop_if_interrupted()?;
    let ran = ran.map_err(|cause| problem!(binary, "cannot be run: {cause}").incomplete())?;
    let report: serde_json::Value = serde_json::from_slice(&ran.stdout).unwrap_or_default();
    let error = &report["recipes"][0]["first_error"];
    if let Some(cause) = error["cause"]["message"].as_str() {
        return Err(no_level(invocation, &error["seed"], cause));
    }
    let mean = |stage| report["recipes"][0]["timing"][stage]["mean"].as_f64().filter(|&mean| mean > 0.0);
    mean("generate_us").zip(mean("total_us")).map(Into::into).ok_or_else(|| {
        let said = printable(String::from_utf8_lossy(&ran.stderr).lines().next().unwrap_or("nothing"));
        problem!(binary, "gave no timings ({}), and said: {said}", ran.status).incomplete()
    })
}
