//! The JSON of `verify`, `merge` and `check`. Keys are only ever added.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::json::{FORMAT, line, object};
use crate::examined::{CauseRecord, FindingRecord, MendRecord, SeedRecord, Traps};
use crate::results::{RecipeResults, Results, Shard};
use crate::summary::{Group, Summary, Times};

pub(crate) fn microseconds(nanoseconds: u64) -> Value {
    if nanoseconds.is_multiple_of(1000) { (nanoseconds / 1000).into() } else { (nanoseconds as f64 / 1e3).into() }
}

pub(super) fn record(record: &SeedRecord) -> impl Serialize {
    labelled_record(record, None, Some(record.seed))
}

/// A list that holds the seeds of several recipes names the `recipe`. A file that was named outright has no `seed`.
pub(crate) fn labelled_record(record: &SeedRecord, recipe: Option<&str>, seed: Option<u64>) -> impl Serialize {
    let cause = record.cause.as_ref().map(|CauseRecord { kind, at, message, room, mend, guess: _ }| {
        object! { kind: kind, at: at, message: message, room?: room.as_ref(), mend?: mend.as_ref().map(self::mend) }
    });
    let findings = record.findings.iter().map(|FindingRecord { kind, at, message, proved, denied, witness, room }| {
        object! { kind: kind, at: at, message: message, proved: proved, denied: denied, witness: witness, room?: room.as_ref() }
    });
    object! {
        recipe?: recipe,
        seed?: seed,
        file?: record.file.as_ref(),
        passed: record.passed,
        verdict: &record.verdict,
        witness?: record.witness.as_ref(),
        story?: (!record.story.is_empty()).then_some(&record.story),
        digest?: record.digest.as_ref(),
        cause?: cause,
        stderr?: record.stderr.as_ref(),
        findings: findings.collect::<Vec<_>>(),
        traps?: record.traps.as_ref(),
        notes?: (!record.notes.is_empty()).then_some(&record.notes),
    }
}

fn mend(MendRecord { message, edits, witness, setting }: &MendRecord) -> impl Serialize {
    object! {
        message: message,
        edits: edits.iter().map(|(at, shape)| object! { at: at, shape: shape }).collect::<Vec<_>>(),
        witness?: witness.as_ref(),
        body?: setting.as_ref().map(|(key, value)| json!({ key: value.parse::<Value>().ok() })),
    }
}

fn summary(summary: &Summary) -> impl Serialize {
    object! {
        seeds: summary.seeds,
        passed: summary.passed,
        failed: summary.failed(),
        verdicts: &summary.verdicts,
        digest: summary.digest.to_string(),
        failures: summary.failures.values().map(record).collect::<Vec<_>>(),
        causes: groups(&summary.causes),
        warnings: groups(&summary.warnings),
        traps?: (!summary.traps.is_empty()).then(|| BTreeMap::from(Traps::counted(&summary.traps))),
        rooms?: (!summary.rooms.is_empty()).then_some(&summary.rooms),
        notes: summary.notes.keys().collect::<Vec<_>>(),
    }
}

fn groups(groups: &BTreeMap<String, Group>) -> Value {
    let entry = |(kind, group): (&String, &Group)| {
        let lowest: Vec<_> = group.examples.keys().collect();
        let example = group.examples.values().next().map(|record| record.message_of(kind));
        (kind.clone(), json!({ "seeds": group.seeds, "lowest": lowest, "example": example }))
    };
    groups.iter().map(entry).collect()
}

pub(crate) fn spread(times: &Times) -> Value {
    let [p50, p99, max] = [times.p50(), times.p99(), times.max()].map(microseconds);
    json!({ "p50": p50, "p99": p99, "max": max })
}

fn recipe(recipe: &RecipeResults) -> impl Serialize {
    object! {
        name: &recipe.name,
        #[serde(flatten)]
        summary: summary(&recipe.summary),
        caveats?: (!recipe.caveats.is_empty()).then_some(&recipe.caveats),
        regressions?: (recipe.regressions.seeds > 0).then(|| summary(&recipe.regressions)),
        tiling?: recipe.summary.tiling.as_ref().map(|tiling| json!({
            "restarted_seeds": tiling.restarted_seeds,
            "restarts": tiling.restarts,
            "backtracks": tiling.backtracks,
            "unused_tiles": tiling.unused.iter().map(|(tile, _)| tile).collect::<Vec<_>>(),
        })),
        timing: json!({
            "generate_us": spread(&recipe.summary.generate_times),
            "total_us": spread(&recipe.summary.total_times),
            "budget_us": recipe.budget.generate.map(microseconds),
            "seconds": recipe.nanoseconds as f64 / 1e9,
        }),
    }
}

impl Results {
    /// The line that `tileproof verify --json` prints.
    pub fn to_json(&self) -> String {
        line(&object! {
            format: FORMAT,
            complete: self.is_complete(),
            seeds_asked?: (!self.is_complete()).then(|| self.asked()),
            shard?: (self.shard != Shard::WHOLE).then(|| self.shard.to_string()),
            recipes: self.recipes.iter().map(recipe).collect::<Vec<_>>(),
        })
    }
}
