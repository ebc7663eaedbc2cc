//! Answers `tileproof matrix` with nothing but the core crate, which is all that a game ships.
//!
//! The command needs files, threads and signals, and takes minutes to compile for each target. This takes seconds
//! and runs on wasm32. It knows only the recipes compiled in. `docs/determinism.md` gives the protocol.

mod recipe;
#[cfg(target_arch = "wasm32")]
mod wasm;

use tileproof_core::simd::SimdLevel;
use tileproof_core::{Cell, ErrorKind, Grid, Level, Scratch, Seed, Stage};

use recipe::Recipe;

/// The whole reply to a command line and the seeds on its standard input.
pub fn answer(arguments: &[&str], seeds: &str) -> Result<String, String> {
    // There is one thread, whatever is asked for, and `about` says so.
    let arguments = if let [rest @ .., "--jobs", _] = arguments { rest } else { arguments };
    let body = match *arguments {
        ["probe", "1", "about"] => about(),
        ["probe", "1", question @ ("maps" | "verdicts" | "stages"), name, ref sets @ ..] => {
            let recipe = Recipe::named(name, sets)?;
            let (mut level, mut scratch) = (Level::default(), Scratch::default());
            let reply = |seed| match question {
                "stages" => stages(&recipe, seed, &mut scratch),
                _ => seed_line(&recipe, seed, question == "verdicts", &mut level, &mut scratch),
            };
            parse_seeds(seeds)?.into_iter().map(|seed| Seed::new(seed, recipe.compat)).map(reply).collect()
        }
        _ => return Err(format!("not a question of probe version 1: {arguments:?}")),
    };
    Ok(format!("tileproof-probe 1\n{body}end\n"))
}

fn about() -> String {
    let running = [("simd", SimdLevel::active().name()), ("jobs", "1"), ("program", "probe")];
    tileproof_core::build::FACTS.into_iter().chain(running).map(|(name, value)| format!("{name} {value}\n")).collect()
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

fn seed_line(recipe: &Recipe, seed: Seed, with_verdict: bool, level: &mut Level, scratch: &mut Scratch) -> String {
    let mut words = vec![seed.value.to_string()];
    match recipe.pipeline.generate_into(seed, level, scratch) {
        Ok(()) => {
            words.push(level.digest(scratch).to_string());
            if let Some(prover) = recipe.prover.as_ref().filter(|_| with_verdict) {
                let verdict = prover.prove(level, scratch);
                words.push(verdict.name().to_owned());
                words.extend(verdict.witness().map(ToString::to_string));
            }
        }
        Err(error) => {
            let kind = match error.kind {
                ErrorKind::GaveUp => "gave_up",
                ErrorKind::Unsatisfiable => "unsatisfiable",
                _ => "bad_setting",
            };
            words.push(format!("{kind} {error}"));
        }
    }
    words.join(" ") + "\n"
}

fn stages(recipe: &Recipe, seed: Seed, scratch: &mut Scratch) -> String {
    let mut lines = Vec::new();
    // After an error, the stages that were reached are the answer.
    _ = recipe.pipeline.generate_observed(seed, &mut Level::default(), scratch, &mut |stage, level, _| {
        lines.push(match stage {
            Stage::Step(position) => format!("stage steps.{position} {}", recipe.pipeline.steps[position].name()),
            Stage::Layers => "stage layers".to_owned(),
            _ => "stage generate".to_owned(),
        });
        lines.push(format!("value size {} x {}", level.grid.width(), level.grid.height()));
        lines.extend(plane("grid".to_owned(), &level.grid));
        lines.push(format!("value layers {}", level.layers.len()));
        for (position, layer) in level.layers.iter().enumerate() {
            lines.extend(plane(format!("layers.{position} {}", layer.name), &layer.cells));
        }
        lines.extend([markers("spawn", level.spawn.as_slice()), markers("goals", &level.goals)]);
    });
    lines.into_iter().map(|line| line + "\n").collect()
}

fn plane(name: String, grid: &Grid) -> impl Iterator<Item = String> {
    let rows = grid.rows().map(|row| row.iter().fold("row".to_owned(), |line, tile| line + " " + &tile.to_string()));
    [format!("plane {name}")].into_iter().chain(rows)
}

fn markers(name: &str, cells: &[Cell]) -> String {
    let in_row_order: std::collections::BTreeSet<_> = cells.iter().map(|cell| (cell.y, cell.x)).collect();
    let cells: Vec<_> = in_row_order.iter().map(|(y, x)| format!("{x},{y}")).collect();
    format!("value {name} [{}]", cells.join(" "))
}
