//! An append-only file of `bench` results, one line of JSON for each recipe and run.

use std::collections::BTreeMap;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{GENERATE, Measured, TOTAL};
use crate::base::{Result, input, json, output, problem};
use crate::recipe::Recipe;

const FORMAT: u64 = 1;
const FINGERPRINT_DIGITS: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) format: u64,
    /// Seconds since 1970, UTC.
    pub(crate) time: u64,
    pub(crate) commit: Option<String>,
    pub(crate) recipe: String,
    pub(crate) seeds: u64,
    pub(crate) generate_us: Spread,
    pub(crate) total_us: Spread,
    /// Summed over the seeds.
    pub(crate) counters: BTreeMap<String, u64>,
    /// An older entry has none.
    #[serde(default)]
    pub(crate) settings: Option<Settings>,
}

/// Runs can be compared only if these are the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// Of the recipe and the seeds.
    pub(crate) fingerprint: String,
    /// Each `KEY=VALUE` of the command line.
    pub(crate) sets: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spread {
    pub(crate) p50: f64,
    pub(crate) p99: f64,
    pub(crate) budget: Option<f64>,
}

impl Entry {
    pub(crate) fn new(recipe: &Recipe, measured: &Measured, commit: Option<String>) -> Self {
        let microseconds = |nanoseconds: u64| nanoseconds as f64 / 1e3;
        let spread = |name| {
            measured.profile.stage(name).map_or_else(Spread::default, |stage| Spread {
                p50: microseconds(stage.times.p50()),
                p99: microseconds(stage.times.p99()),
                budget: stage.budget.map(microseconds),
            })
        };
        let fingerprint = blake3::hash(format!("{} {}", recipe.fingerprints.work, measured.seeds).as_bytes()).to_hex();
        let fingerprint = fingerprint[..FINGERPRINT_DIGITS].to_owned();
        Self {
            format: FORMAT,
            time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            commit,
            recipe: recipe.name.clone(),
            seeds: measured.seeds.len(),
            generate_us: spread(GENERATE),
            total_us: spread(TOTAL),
            counters: measured.counters.clone(),
            settings: Some(Settings { fingerprint, sets: recipe.invocation.sets.clone() }),
        }
    }
}

/// The commit that is checked out in the working folder, if that is a git repository.
pub(crate) fn current_commit() -> Option<String> {
    let ran = Command::new("git").args(["rev-parse", "HEAD"]).output().ok().filter(|ran| ran.status.success())?;
    Some(String::from_utf8_lossy(&ran.stdout).trim().to_owned())
}

/// Oldest first. A file that is not there yet has no entries.
pub(crate) fn read(path: &Path) -> Result<Vec<Entry>> {
    let text = if path.exists() { input::read_text(path)? } else { String::new() };
    let entry = |(index, line): (usize, &str)| {
        let refuse = |cause: String| problem!(path, "line {}: {cause}", index + 1);
        let unreadable = |cause| refuse(format!("not an entry from `bench --history`: {cause}"));
        let loose: serde_json::Value = serde_json::from_str(line).map_err(unreadable)?;
        if let Some(newer) = loose["format"].as_u64().filter(|&format| format > FORMAT) {
            return Err(refuse(format!(
                "history format version {newer}; this tileproof reads up to {FORMAT}; upgrade"
            )));
        }
        serde_json::from_value(loose).map_err(unreadable)
    };
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(entry).collect()
}

pub(crate) fn append(path: &Path, entries: &[Entry]) -> Result<()> {
    let mut file =
        OpenOptions::new().create(true).append(true).open(path).map_err(|e| output::cannot_open(path, &e))?;
    let before = input::read_bytes(path)?;
    let line_end = if before.last().is_some_and(|&last| last != b'\n') { "\n" } else { "" };
    let lines: String = entries.iter().map(json::line).collect();
    file.write_all([line_end, &lines].concat().as_bytes()).map_err(|cause| {
        // Half a line would make the whole file unreadable. Windows cannot shorten a file that was opened to append.
        _ = OpenOptions::new().write(true).open(path).and_then(|file| file.set_len(before.len() as u64));
        output::write_failed(path, &cause)
    })
}
