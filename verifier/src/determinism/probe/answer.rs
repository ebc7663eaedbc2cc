//! The side that is asked.

use std::path::Path;

use tileproof_core::Stage;
use tileproof_core::simd::SimdLevel;

use super::lines::{FAREWELL, GREETING, error_line, fact_lines, map_line, stage_lines};
use super::{Question, short_hash};
use crate::base::output::Destination;
use crate::base::{Problem, Result, Seeds, bail, printable};
use crate::determinism::stop_if_interrupted;
use crate::examined::Examined;
use crate::recipe::Recipe;
use crate::run::{Depth, Examiner, Pool};

/// Reads the seeds from standard input and replies on standard output.
pub(crate) fn answer(question: Question, recipe: Option<&Recipe>, pool: &Pool) -> Result<()> {
    let mut stdout = Destination::create(Path::new("-"))?;
    let mut write = |text: &str| stdout.write(text.as_bytes());
    write(&format!("{GREETING}\n"))?;
    match (question, recipe) {
        (Question::About, _) => write(&about(pool))?,
        (_, None) => bail!("name a recipe"),
        (_, Some(recipe)) => {
            let seeds = recipe.seeds_or_own(Some(&read_seeds()?))?;
            let depth = if question == Question::Verdicts { Depth::Verdict } else { Depth::Map };
            let each = |examiner: &mut Examiner<'_>, seed| match question {
                Question::Stages => Some(stages(recipe, examiner, seed)),
                _ => Some(seed_line(examiner.examine(seed))),
            };
            pool.run(recipe, depth, &seeds, each, |batch| write(&batch.outputs.concat()))?;
        }
    }
    stop_if_interrupted()?;
    write(&format!("{FAREWELL}\n"))
}

fn read_seeds() -> Result<Seeds> {
    let text = std::io::read_to_string(std::io::stdin());
    text.map_err(|cause| Problem::in_file("standard input", cause))?.parse()
}

fn about(pool: &Pool) -> String {
    let levels: Vec<_> = SimdLevel::available().map(SimdLevel::name).collect();
    let program = std::env::current_exe().and_then(std::fs::read).map(|bytes| short_hash(&bytes));
    let (jobs, program) = (pool.jobs().to_string(), program.as_deref().unwrap_or("unknown"));
    fact_lines(&[("simd_levels", &levels.join(",")), ("jobs", &jobs), ("program", program)])
}

fn seed_line(seen: &Examined) -> String {
    match &seen.digest {
        Ok(digest) => map_line(seen.seed, *digest, seen.verdict.as_ref()),
        Err(error) => error_line(seen.seed, error.kind, &error.message),
    }
}

fn stages(recipe: &Recipe, examiner: &mut Examiner<'_>, seed: u64) -> String {
    let (steps, mut text) = (recipe.pipeline().map_or(&[][..], |pipeline| &pipeline.steps), String::new());
    let seen = examiner.examine_observed(seed, &mut |stage, level, _| text += &stage_lines(stage, steps, level));
    // A program or a file has one stage, and does not announce it.
    if text.is_empty() && seen.digest.is_ok() { only_stage(seen) } else { text }
}

/// All that the digest of a program's or a file's level covers.
pub(crate) fn only_stage(seen: &Examined) -> String {
    let extras = seen.remarks.hashed.iter().map(|extra| format!("value extra {}\n", printable(extra)));
    stage_lines(Stage::Generate, &[], &seen.level) + &extras.collect::<String>()
}
