//! Answers `tileproof matrix` with the core crate, which is all that a game ships, and the command's recipe parser.
//!
//! The command needs files, threads and signals, and takes minutes to compile for each target. This takes seconds
//! and runs on wasm32. It knows only the recipes compiled in. `docs/formats.md` gives the protocol.

// The command's own source, so that nothing is written twice and neither crate's public API grows.
#![allow(dead_code, unused_imports, unused_macros, reason = "the command uses more of the shared files")]

#[path = "../../verifier/src/base"]
mod base {
    mod exit;
    mod problem;
    pub(crate) use problem::*;
}
#[path = "../../verifier/src/checks.rs"]
mod checks;
#[path = "../../verifier/src/settings/mod.rs"]
mod settings;
#[path = "../../verifier/src/determinism/probe/lines.rs"]
mod lines;
#[cfg(target_arch = "wasm32")]
mod wasm;

use std::path::Path;

use tileproof_core::tiling::Rules;
use tileproof_core::{Grid, Level, Scratch, Seed};

use crate::base::{Problem, Result, kind_name};
use crate::lines::{FAREWELL, GREETING, error_line, fact_lines, map_line, stage_lines};
use crate::settings::{Document, Finishing, RecipeTable, RuleFiles, built_in};

/// For what no built-in recipe reaches: impossible levels, value noise, a solver that restarts, things,
/// windows and a connected path.
const FIXTURES: [(&str, &str); 5] = [
    ("fixtures/recipes/dungeon.toml", include_str!("../../fixtures/recipes/dungeon.toml")),
    ("fixtures/recipes/loose.toml", include_str!("../../fixtures/recipes/loose.toml")),
    ("fixtures/recipes/biomes.toml", include_str!("../../fixtures/recipes/biomes.toml")),
    ("fixtures/recipes/wfc-halls.toml", include_str!("../../fixtures/recipes/wfc-halls.toml")),
    ("fixtures/recipes/wfc-loops.toml", include_str!("../../fixtures/recipes/wfc-loops.toml")),
];

/// The whole reply to a command line and the seeds on its standard input.
pub fn answer(arguments: &[&str], seeds: &str) -> Result<String, String> {
    // There is one thread, whatever is asked for, and `about` says so.
    let arguments = if let [rest @ .., "--jobs", _] = arguments { rest } else { arguments };
    let body = match *arguments {
        ["probe", "1", "about"] => fact_lines(&[("jobs", "1"), ("program", "probe")]),
        ["probe", "1", question @ ("maps" | "verdicts" | "stages"), name, ref sets @ ..] => {
            reply(question, name, sets, &parse_seeds(seeds)?).map_err(|problem| problem.to_string())?
        }
        _ => return Err(format!("not a question of probe version 1: {arguments:?}")),
    };
    Ok(format!("{GREETING}\n{body}{FAREWELL}\n"))
}

fn parse_seeds(text: &str) -> Result<Vec<u32>, String> {
    let number = |word: &str| word.parse::<u32>().map_err(|_| format!("`{word}` is not a seed"));
    let mut seeds = Vec::new();
    for range in text.trim().split(',') {
        let (first, last) = range.split_once("..=").unwrap_or((range, range));
        seeds.extend(number(first)?..=number(last)?);
    }
    Ok(seeds)
}

fn reply(question: &str, name: &str, sets: &[&str], seeds: &[u32]) -> Result<String> {
    let fixture = FIXTURES.iter().find(|(path, _)| name.ends_with(path)).map(|(_, text)| *text);
    let text = built_in(name).or(fixture).ok_or_else(|| Problem::in_file(name, "it is not compiled into the probe"))?;
    let mut document = Document::parse(Path::new(name), text.to_owned())?;
    sets.iter().filter(|word| **word != "--set").try_for_each(|set| document.set(set))?;
    let (table, place) = (RecipeTable::read(&document)?, |error| document.place(&error));
    let tiles = table.tiles().map_err(place)?;
    let pipeline = table.build(&tiles, &NoFiles).map_err(place)?.pipeline;
    let checks = table.checks(&tiles, false).map_err(place)?;
    let finishing = Finishing::new(&table, &checks).map_err(place)?;
    let solver = checks.solver.filter(|_| question == "verdicts");
    let (compat, level, scratch, mut text) =
        (table.compat.into(), &mut Level::default(), &mut Scratch::default(), String::new());
    for &seed in seeds {
        let made = pipeline.generate_observed(Seed::new(seed, compat), level, scratch, &mut |stage, level, _| {
            text.extend((question == "stages").then(|| stage_lines(stage, &pipeline.steps, level)));
        });
        let made = made.map_err(|error| (kind_name(&error), error.to_string()));
        text += &match made.and_then(|()| finishing.finish(level).map_err(|cause| ("bad_level", cause))) {
            // After an error, the stages that were reached are the answer.
            _ if question == "stages" => continue,
            Ok(()) => {
                let mut verdict = None;
                solver.iter().for_each(|solver| solver.prove_into(level, scratch, verdict.get_or_insert_default()));
                map_line(seed.into(), level.digest(scratch), verdict.as_ref())
            }
            Err((kind, cause)) => error_line(seed.into(), kind, &cause),
        };
    }
    Ok(text)
}

struct NoFiles;

impl RuleFiles for NoFiles {
    fn rules(&self, file: &Path, _subset: Option<&str>) -> Result<Rules> {
        Err(Problem::in_file(file, "the probe reads no files"))
    }

    fn sample(&self, _sample: &str) -> Result<Option<Grid>> {
        Ok(None)
    }
}
