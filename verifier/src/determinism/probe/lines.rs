//! The lines of a reply. The `probe` crate compiles this file too.

use tileproof_core::prove::Verdict;
use tileproof_core::simd::SimdLevel;
use tileproof_core::steps::Step;
use tileproof_core::{Digest, Grid, Level, Rect, Stage, Thing, Tile};

use crate::base::printable;

pub(crate) const GREETING: &str = "tileproof-probe 1";
/// The last line, without which a reply was cut short.
pub(crate) const FAREWELL: &str = "end";

/// How the core was built, its SIMD level, and then `more`.
pub(crate) fn fact_lines(more: &[(&str, &str)]) -> String {
    let facts = [&tileproof_core::build::FACTS[..], &[("simd", SimdLevel::active().name())], more].concat();
    facts.iter().map(|(name, value)| format!("{name} {value}\n")).collect()
}

pub(crate) fn error_line(seed: u64, kind: &str, message: &str) -> String {
    format!("{seed} {kind} {}\n", printable(message))
}

pub(crate) fn map_line(seed: u64, digest: Digest, verdict: Option<&Verdict>) -> String {
    match verdict.map(|verdict| (verdict.name(), verdict.witness())) {
        None => format!("{seed} {digest}\n"),
        Some((verdict, None)) => format!("{seed} {digest} {verdict}\n"),
        Some((verdict, Some(witness))) => format!("{seed} {digest} {verdict} {witness}\n"),
    }
}

/// All that the level's digest covers.
pub(crate) fn stage_lines(stage: Stage, steps: &[Step], level: &Level) -> String {
    let stage = match stage {
        Stage::Step(position) => format!("steps.{position} {}", steps[position].name()),
        Stage::Layers => "layers".to_owned(),
        _ => "generate".to_owned(),
    };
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
    let thing = |Thing { name, rect, leads_to, .. }: &Thing| {
        let spelt = |Rect { x, y, width, height }: Rect| format!("{x},{y},{width},{height}");
        format!(
            "{}@{}{}",
            printable(name),
            spelt(*rect),
            leads_to.map(|to| format!(">{}", spelt(to))).unwrap_or_default()
        )
    };
    let mut things: Vec<_> = level.things.iter().map(thing).collect();
    things.sort_unstable();
    text.extend((!things.is_empty()).then(|| format!("value things [{}]\n", things.join(" "))));
    text
}
