//! The JSON of `verify`, `merge` and `check`. Keys are only ever added.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::json::{FORMAT, line};
use crate::examined::{CauseRecord, FindingRecord, SeedRecord};
use crate::results::{RecipeResults, Results, Shard};
use crate::summary::{Group, Summary, Times};

pub(crate) fn microseconds(nanoseconds: u64) -> serde_json::Value {
    if nanoseconds.is_multiple_of(1000) { (nanoseconds / 1000).into() } else { (nanoseconds as f64 / 1e3).into() }
}

#[derive(Serialize)]
pub(crate) struct RecordJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    recipe: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    passed: bool,
    verdict: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a CauseRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<&'a str>,
    findings: &'a [FindingRecord],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

impl<'a> RecordJson<'a> {
    /// For a list that holds the seeds of several recipes.
    pub(crate) fn in_recipe(self, recipe: Option<&'a str>) -> Self {
        Self { recipe, ..self }
    }

    /// For a file that was named outright, whose seed means nothing.
    pub(crate) fn without_seed(self) -> Self {
        Self { seed: None, ..self }
    }
}

impl<'a> From<&'a SeedRecord> for RecordJson<'a> {
    fn from(record: &'a SeedRecord) -> Self {
        Self {
            recipe: None,
            seed: Some(record.seed),
            file: record.file.as_deref(),
            passed: record.passed,
            verdict: &record.verdict,
            witness: record.witness.as_deref(),
            digest: record.digest.as_deref(),
            cause: record.cause.as_ref(),
            stderr: record.stderr.as_deref(),
            findings: &record.findings,
            notes: &record.notes,
        }
    }
}

#[derive(Serialize)]
struct ResultsJson<'a> {
    format: u32,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<String>,
    recipes: Vec<RecipeJson<'a>>,
}

#[derive(Serialize)]
struct RecipeJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    summary: SummaryJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regressions: Option<SummaryJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiling: Option<serde_json::Value>,
    timing: serde_json::Value,
}

#[derive(Serialize)]
struct SummaryJson<'a> {
    seeds: u64,
    passed: u64,
    failed: u64,
    verdicts: &'a BTreeMap<String, u64>,
    digest: String,
    failures: Vec<RecordJson<'a>>,
    causes: serde_json::Value,
    warnings: serde_json::Value,
    notes: Vec<&'a String>,
}

impl<'a> From<&'a Summary> for SummaryJson<'a> {
    fn from(summary: &'a Summary) -> Self {
        Self {
            seeds: summary.seeds,
            passed: summary.passed,
            failed: summary.failed(),
            verdicts: &summary.verdicts,
            digest: summary.digest.to_string(),
            failures: summary.failures.values().map(RecordJson::from).collect(),
            causes: groups(&summary.causes),
            warnings: groups(&summary.warnings),
            notes: summary.notes.keys().collect(),
        }
    }
}

fn groups(groups: &BTreeMap<String, Group>) -> serde_json::Value {
    let entry = |(kind, group): (&String, &Group)| {
        let lowest: Vec<_> = group.examples.keys().collect();
        let example = group.examples.values().next().map(|record| record.message_of(kind));
        (kind.clone(), serde_json::json!({ "seeds": group.seeds, "lowest": lowest, "example": example }))
    };
    groups.iter().map(entry).collect()
}

pub(crate) fn spread(times: &Times) -> serde_json::Value {
    let [p50, p99, max] = [times.p50(), times.p99(), times.max()].map(microseconds);
    serde_json::json!({ "p50": p50, "p99": p99, "max": max })
}

impl<'a> From<&'a RecipeResults> for RecipeJson<'a> {
    fn from(recipe: &'a RecipeResults) -> Self {
        let summary = &recipe.summary;
        let tiling = summary.tiling.as_ref().map(|tiling| {
            serde_json::json!({
                "restarted_seeds": tiling.restarted_seeds,
                "restarts": tiling.restarts,
                "backtracks": tiling.backtracks,
                "unused_tiles": tiling.unused.iter().map(|(tile, _)| tile).collect::<Vec<_>>(),
            })
        });
        Self {
            name: &recipe.name,
            summary: summary.into(),
            regressions: (recipe.regressions.seeds > 0).then(|| (&recipe.regressions).into()),
            tiling,
            timing: serde_json::json!({
                "generate_us": spread(&summary.generate_times),
                "total_us": spread(&summary.total_times),
                "budget_us": recipe.budget.generate.map(microseconds),
                "seconds": recipe.nanoseconds as f64 / 1e9,
            }),
        }
    }
}

impl Results {
    /// The line that `tileproof verify --json` prints.
    pub fn to_json(&self) -> String {
        line(&ResultsJson {
            format: FORMAT,
            complete: self.is_complete(),
            shard: (self.shard != Shard::WHOLE).then(|| self.shard.to_string()),
            recipes: self.recipes.iter().map(RecipeJson::from).collect(),
        })
    }
}
