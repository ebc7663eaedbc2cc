//! `tileproof sweep`

use super::{SeedOptions, SetOptions, repeated};
use crate::base::{Exit, Problem, Result, Seeds, bail, output, problem};
use crate::report::sweep::{self as report, Row};
use crate::results::Shard;
use crate::run::sweep::{Axis, MAX_POINTS, points};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A TOML file or a built-in name
    recipe: String,
    /// A key and its values: generator.pit_max=2..=6, body.jump_speed=260..=340:20 or a comma list (repeatable)
    #[arg(long, required = true, value_name = "KEY=VALUES")]
    vary: Vec<Axis>,
    #[command(flatten)]
    sets: SetOptions,
    #[command(flatten)]
    seeds: SeedOptions,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

/// A sweep asks a question and gates nothing, so failing seeds do not fail it.
pub(super) fn run(args: &Args) -> Result<Exit> {
    if let Some(key) = repeated(args.vary.iter().map(|axis| &axis.key)) {
        bail!("--vary: `{key}` is given twice; join its values with commas");
    }
    let too_many = || problem!("--vary: the limit is {MAX_POINTS} combinations of settings");
    let points = points(&args.vary).ok_or_else(too_many)?;
    let (asked, pool) = (args.seeds.asked()?, args.seeds.pool()?);
    let mut rows = Vec::new();
    for values in &points {
        let varied = args.vary.iter().zip(values).map(|(axis, value)| format!("{}={value}", axis.key));
        let sets = SetOptions { sets: args.sets.sets.iter().cloned().chain(varied).collect() };
        let summary = match sets.load(&args.recipe) {
            Err(senseless) => Err(senseless),
            Ok(mut recipe) => {
                recipe.regression_seeds = Seeds::default();
                let results = pool.verify(&recipe, recipe.seeds_or_own(asked.as_ref())?, false)?;
                if results.seeds.is_empty() {
                    return Err(Problem::new("there is no seed to try").incomplete());
                }
                if !results.is_complete(Shard::WHOLE) {
                    break;
                }
                Ok(results.summary)
            }
        };
        rows.push(Row { values, summary });
    }
    let complete = rows.len() == points.len();
    if let Some(Row { summary: Err(problem), .. }) = rows.first()
        && complete
        && rows.iter().all(|row| row.summary.is_err())
    {
        return Err(problem.clone());
    }
    output::print(if args.json { report::json(&args.vary, &rows) } else { report::text(&args.vary, &rows) })?;
    if !complete {
        return Err(problem!("stopped after {} of {} settings", rows.len(), points.len()).incomplete());
    }
    Ok(Exit::Passed)
}
