//! The side that is asked.

use std::path::Path;

use tileproof_core::simd::SimdLevel;
use tileproof_core::{Grid, Level, Stage, Tile};

use super::{FAREWELL, GREETING, Question, short_hash};
use crate::determinism::stop_if_interrupted;
use crate::output::Destination;
use crate::problem::{Problem, Result, printable};
use crate::recipe::Recipe;
use crate::run::{Depth, Examiner, Pool};
use crate::seeds::Seeds;

/// Reads the seeds from standard input and replies on standard output.
pub(crate) fn answer(question: Question, recipe: Option<&Recipe>, pool: &Pool) -> Result<()> {
    let mut stdout = Destination::create(Path::new("-"))?;
    let mut write = |text: &str| stdout.write(text.as_bytes());
    write(&format!("{GREETING}\n"))?;
    match (question, recipe) {
        (Question::About, _) => write(&about(pool))?,
        (_, None) => return Err(Problem::new("name a recipe")),
        (_, Some(recipe)) => {
            let seeds = recipe.seeds_or_own(Some(&read_seeds()?))?;
            let depth = if question == Question::Verdicts { Depth::Verdict } else { Depth::Map };
            let describe = if question == Question::Stages { stages } else { seed_line };
            let each = |examiner: &mut Examiner<'_>, seed| Some(describe(examiner, seed));
            pool.run("", &seeds, || Examiner::new(recipe, depth), each, |batch| write(&batch.outputs.concat()))?;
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
    let running = [
        ("simd", SimdLevel::active().name()),
        ("simd_levels", &levels.join(",")),
        ("jobs", &pool.jobs().to_string()),
        ("program", program.as_deref().unwrap_or("unknown")),
    ];
    tileproof_core::build::FACTS.iter().chain(&running).map(|(name, value)| format!("{name} {value}\n")).collect()
}

fn seed_line(examiner: &mut Examiner<'_>, seed: u64) -> String {
    let seen = examiner.examine(seed);
    match (&seen.digest, seen.verdict().map(|verdict| (verdict.name(), verdict.witness()))) {
        (Err(error), _) => format!("{seed} {} {}\n", error.kind, printable(&error.message)),
        (Ok(digest), None) => format!("{seed} {digest}\n"),
        (Ok(digest), Some((verdict, None))) => format!("{seed} {digest} {verdict}\n"),
        (Ok(digest), Some((verdict, Some(witness)))) => format!("{seed} {digest} {verdict} {witness}\n"),
    }
}

fn stages(examiner: &mut Examiner<'_>, seed: u64) -> String {
    let steps = examiner.recipe.pipeline().map_or(&[][..], |pipeline| &pipeline.steps);
    let mut text = String::new();
    let seen = examiner.examine_observed(seed, &mut |stage, level, _| {
        let name = match stage {
            Stage::Step(position) => format!("steps.{position} {}", steps[position].name()),
            Stage::Layers => "layers".to_owned(),
            _ => "generate".to_owned(),
        };
        text += &stage_lines(&name, level);
    });
    // A program or a file has one stage, and does not announce it.
    if text.is_empty() && seen.digest.is_ok() { stage_lines("generate", &seen.level) } else { text }
}

/// All that the level's digest covers.
fn stage_lines(stage: &str, level: &Level) -> String {
    let plane = |name: &str, grid: &Grid| {
        let line = |row: &[Tile]| format!("row {}\n", row.iter().map(Tile::to_string).collect::<Vec<_>>().join(" "));
        format!("plane {name}\n{}", grid.rows().map(line).collect::<String>())
    };
    let mut text = format!("stage {stage}\nvalue size {} x {}\n", level.grid.width(), level.grid.height());
    text += &plane("grid", &level.grid);
    text += &format!("value layers {}\n", level.layers.len());
    for (position, layer) in level.layers.iter().enumerate() {
        text += &plane(&format!("layers.{position} {}", printable(&layer.name)), &layer.cells);
    }
    for (name, mut cells) in [("spawn", Vec::from_iter(level.spawn)), ("goals", level.goals.clone())] {
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        let cells: Vec<_> = cells.iter().map(|cell| format!("{},{}", cell.x, cell.y)).collect();
        text += &format!("value {name} [{}]\n", cells.join(" "));
    }
    text
}
