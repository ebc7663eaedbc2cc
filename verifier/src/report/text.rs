//! The table and the failures that `verify` and `merge` print.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::failures::Failure;
use crate::base::{
    BAD, Exit, GOOD, STRONG, Table, WARNING, caveat_line, count, counted, listing, percent, printable, styled, time,
};
use crate::examined::{SeedRecord, Traps};
use crate::results::{RecipeResults, Results, Shard};
use crate::summary::Summary;

const DIGEST_DIGITS: usize = 16;
const FINDINGS_SHOWN: usize = 5;
const UNUSED_TILES_SHOWN: usize = 20;
const ROOMS_SHOWN: usize = 10;
const EVENTS_SHOWN: usize = 40;

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&anstream::adapter::strip_str(&report(self)).to_string())
    }
}

pub(crate) fn report(results: &Results) -> String {
    let mut table = Table::new(["recipe", ">seeds", ">failed", "verdicts", "digest", ">p50", ">p99", ">budget"]);
    results.recipes.iter().for_each(|recipe| table.row(row(recipe)));
    let mut text = table.to_string();
    for recipe in &results.recipes {
        let details = details(recipe);
        if !details.is_empty() {
            _ = write!(text, "\n{}\n{details}", styled(STRONG, format_args!("[{}]", printable(&recipe.name))));
        }
    }
    text + "\n" + &conclusion(results) + "\n"
}

fn row(recipe: &RecipeResults) -> [String; 8] {
    let summary = &recipe.summary;
    let (p50, p99) = (summary.generate_times.p50(), summary.generate_times.p99());
    [
        printable(&recipe.name),
        count(summary.seeds),
        styled(if summary.failed() == 0 { GOOD } else { BAD }, count(summary.failed())),
        verdicts(summary),
        summary.digest.to_string()[..DIGEST_DIGITS].to_owned(),
        time(p50),
        time(p99),
        match recipe.budget.generate {
            Some(budget) if p99 > budget => styled(WARNING, format_args!("over {}", time(budget))),
            Some(budget) => time(budget),
            None => "-".to_owned(),
        },
    ]
}

/// `980 completable, 20 impossible`
pub(crate) fn verdicts(summary: &Summary) -> String {
    let each: Vec<_> = summary.verdicts.iter().map(|(name, &seeds)| format!("{} {name}", count(seeds))).collect();
    each.join(", ")
}

fn details(recipe: &RecipeResults) -> String {
    let (summary, regressions) = (&recipe.summary, &recipe.regressions);
    let mut text: String = recipe.caveats.iter().map(caveat_line).collect();
    if regressions.seeds > 0 {
        _ = writeln!(text, "regression seeds: {} of {} passed", count(regressions.passed), count(regressions.seeds));
    }
    for failure in Failure::causes(recipe) {
        text += &group(&failure, &styled(BAD, if failure.is_regression { "regressed" } else { "failed" }), usize::MAX);
    }
    text.extend(rooms(summary).map(|rooms| format!("failures by room: {rooms}\n")));
    text.extend(Failure::warnings(recipe).iter().map(|failure| group(failure, &styled(WARNING, "warning"), 1)));
    text.extend(traps(&summary.traps).map(|traps| format!("traps: {traps}\n")));
    for note in summary.note_lines() {
        _ = writeln!(text, "note: {}", printable(&note));
    }
    if let Some(tiling) = summary.tiling.as_ref().filter(|_| summary.passed > 0) {
        if tiling.restarts > 0 {
            let share = percent(tiling.restarted_seeds, summary.seeds);
            _ = writeln!(text, "{share} of seeds restarted, {} in all", counted(tiling.restarts, "time"));
        }
        if !tiling.unused.is_empty() {
            let names = listing(tiling.unused.iter().map(|(_, name)| printable(name)), UNUSED_TILES_SHOWN);
            _ = writeln!(text, "{} never used: {names}", counted(tiling.unused.len() as u64, "tile"));
        }
    }
    text
}

/// `990 ruled out, 8 found, 2 left open`, if soft-locks were checked.
pub(crate) fn traps(counts: &BTreeMap<String, u64>) -> Option<String> {
    let each = Traps::counted(counts).map(|(name, seeds)| format!("{} {}", count(seeds), name.replace('_', " ")));
    (!counts.is_empty()).then(|| each.join(", "))
}

/// A line on a level's soft-locks, if no finding says it.
pub(crate) fn traps_line(record: &SeedRecord) -> String {
    let traps = record.traps.as_ref().filter(|traps| *traps != Traps::Found.name());
    traps.map(|traps| format!("  traps: {}\n", printable(&traps.replace('_', " ")))).unwrap_or_default()
}

/// `pit (12), shop (1)`, if any failure lies in a room.
pub(super) fn rooms(summary: &Summary) -> Option<String> {
    let rooms =
        summary.failures_by_room().into_iter().map(|(room, seeds)| format!("{} ({})", printable(room), count(seeds)));
    (!summary.rooms.is_empty()).then(|| listing(rooms, ROOMS_SHOWN))
}

/// ` in room `pit``, or nothing.
pub(super) fn in_room(room: Option<&String>) -> String {
    room.map(|room| format!(" in room `{}`", printable(room))).unwrap_or_default()
}

/// `key, door, coin x3, goal`, if its witness meets any things.
pub(crate) fn story(record: &SeedRecord) -> Option<String> {
    let runs = record.story.chunk_by(|a, b| a.thing == b.thing).map(|run| match run {
        [only] => printable(&only.thing),
        _ => format!("{} x{}", printable(&run[0].thing), run.len()),
    });
    (!record.story.is_empty()).then(|| listing(runs, EVENTS_SHOWN))
}

/// With up to `examples` of its lowest seeds.
fn group(Failure { recipe, kind, group, .. }: &Failure<'_>, label: &str, examples: usize) -> String {
    let shown = group.examples.values().len().min(examples) as u64;
    let cut = if shown < group.seeds { format!(" (the lowest {shown} shown)") } else { String::new() };
    let mut text = format!("{label}: {kind} in {}{cut}\n", counted(group.seeds, "seed"));
    for example in group.examples.values().take(examples) {
        record(example).lines().for_each(|line| _ = writeln!(text, "  {line}"));
        if let Some(command) = recipe.invocation.explain_command(example.seed) {
            _ = writeln!(text, "    $ {}", printable(&command));
        }
    }
    text
}

/// One seed or file: its verdict and cause, then a line for each finding.
pub(crate) fn record(record: &SeedRecord) -> String {
    let verdict = styled(if record.passed { GOOD } else { BAD }, &record.verdict);
    let cause = record
        .cause
        .as_ref()
        .map(|cause| format!("{}: {}", in_room(cause.room.as_ref()), printable(&cause.message)))
        .unwrap_or_default();
    let mut text = format!("{}: {verdict}{cause}\n", printable(&record.title()));
    if let Some(mend) = record.cause.as_ref().and_then(|cause| cause.mend.as_ref()) {
        _ = writeln!(text, "  mend: {}", printable(&mend.message));
    }
    text += &stderr(record.stderr.as_deref());
    for finding in record.findings.iter().take(FINDINGS_SHOWN) {
        let kind = styled(if finding.denied { BAD } else { WARNING }, &finding.kind);
        let ([x, y], doubt) = (finding.at, if finding.proved { "" } else { ", suspected" });
        _ = writeln!(
            text,
            "  {kind} at ({x}, {y}){}{doubt}: {}",
            in_room(finding.room.as_ref()),
            printable(&finding.message)
        );
    }
    if record.findings.len() > FINDINGS_SHOWN {
        _ = writeln!(text, "  and {} more", record.findings.len() - FINDINGS_SHOWN);
    }
    text
}

/// The last lines that a program wrote there, quoted.
pub(crate) fn stderr(tail: Option<&str>) -> String {
    tail.into_iter().flat_map(str::lines).map(|line| format!("  | {}\n", printable(line))).collect()
}

/// A line for each of its notes.
pub(crate) fn notes(record: &SeedRecord) -> String {
    record.notes.iter().map(|note| format!("  note: {}\n", printable(note))).collect()
}

/// The last line: whether the run passed, and in how long.
pub(crate) fn conclusion(results: &Results) -> String {
    let sum = |of: fn(&RecipeResults) -> u64| results.recipes.iter().map(of).sum::<u64>();
    let seeds = counted(sum(RecipeResults::done), "seed");
    let (failed, took) = (count(sum(RecipeResults::failed)), time(sum(|recipe| recipe.nanoseconds)));
    let shard = if results.shard == Shard::WHOLE { String::new() } else { format!("shard {}: ", results.shard) };
    shard
        + &match results.exit() {
            Exit::Passed => format!("{}: {seeds} in {took}", styled(GOOD, "passed")),
            Exit::Failed => format!("{}: {failed} of {seeds}, in {took}", styled(BAD, "failed")),
            _ if results.is_complete() => format!("{}: a recipe has no seeds to check", styled(BAD, "incomplete")),
            _ => {
                let (done, asked) = (count(sum(RecipeResults::done)), counted(results.asked(), "seed"));
                format!("{}: stopped after {done} of {asked}, of which {failed} failed", styled(BAD, "incomplete"))
            }
        }
}
