//! Paired runs of this binary and an old side on the same seeds.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{Comparison, GENERATE, Measured, TOTAL, compare};
use crate::base::{Result, Seeds, printable, problem};
use crate::recipe::{Invocation, Recipe};
use crate::run::stop_if_interrupted;

pub(crate) const COMPARED: [&str; 2] = [GENERATE, TOTAL];

/// Short, so that both halves of a pair meet the same machine.
const RUN_NANOSECONDS: u64 = 40_000_000;
/// A list of this many separate seeds still fits on a command line.
const MAX_RUN_SEEDS: u64 = 1000;

/// Another binary, other settings, or both.
pub(crate) struct OldSide<'a> {
    pub(crate) binary: Option<&'a PathBuf>,
    /// Applied to the recipe after the command line's.
    pub(crate) sets: &'a [String],
}

/// One comparison for each of [`COMPARED`]. Both sides run as fresh processes through the documented
/// `bench --json`, so that neither has an advantage and any release will do.
pub(crate) fn against(
    old: &OldSide<'_>,
    recipe: &Recipe,
    measured: &Measured,
    tolerance: f64,
) -> Result<[Comparison; 2]> {
    let own = std::env::current_exe().map_err(|cause| problem!("cannot find this binary: {cause}"))?;
    let seed_time = measured.profile.stage(TOTAL).map_or(1, |total| total.mean().max(1));
    let count = (RUN_NANOSECONDS / seed_time).clamp(1, MAX_RUN_SEEDS.min(measured.seeds.len()));
    let mut old_invocation = recipe.invocation.clone();
    old_invocation.sets.extend_from_slice(old.sets);
    compare(tolerance, |pair| {
        let first = pair as u64 % (measured.seeds.len() / count) * count;
        let seeds = measured.seeds.slice(first..first + count);
        let time_ours = || mean_times(&own, &recipe.invocation, &seeds);
        let time_theirs = || mean_times(old.binary.unwrap_or(&own), &old_invocation, &seeds);
        // Taking turns to go first cancels a steady drift.
        let (ours, theirs) = if pair % 2 == 0 {
            (time_ours()?, time_theirs()?)
        } else {
            let theirs = time_theirs()?;
            (time_ours()?, theirs)
        };
        Ok([ours[0] / theirs[0], ours[1] / theirs[1]])
    })
}

fn mean_times(binary: &Path, invocation: &Invocation, seeds: &Seeds) -> Result<[f64; 2]> {
    let mut command = Command::new(binary);
    command.arg("bench").args(invocation.arguments()).args(["--json", "--seeds", &seeds.to_string()]);
    // Or else every pair would add two tables to the step's summary.
    command.env_remove("GITHUB_ACTIONS");
    let ran = command.stdin(Stdio::null()).output();
    stop_if_interrupted()?;
    let ran = ran.map_err(|cause| problem!(binary, "cannot be run: {cause}").incomplete())?;
    let report: serde_json::Value = serde_json::from_slice(&ran.stdout).unwrap_or_default();
    // The mean of the other seeds is not that of the same work.
    let error = &report["recipes"][0]["first_error"];
    if let Some(cause) = error["cause"]["message"].as_str() {
        let (arguments, seed) = (printable(&invocation.arguments().join(" ")), &error["seed"]);
        return Err(problem!(binary, "gave no level for seed {seed} of {arguments}: {}", printable(cause)).incomplete());
    }
    let mean = |stage| report["recipes"][0]["timing"][stage]["mean"].as_f64().filter(|&mean| mean > 0.0);
    mean("generate_us").zip(mean("total_us")).map(Into::into).ok_or_else(|| {
        let said = printable(String::from_utf8_lossy(&ran.stderr).lines().next().unwrap_or("nothing"));
        problem!(binary, "gave no timings ({}), and said: {said}", ran.status).incomplete()
    })
}
