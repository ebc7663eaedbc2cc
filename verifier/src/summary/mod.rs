//! What is kept of many seeds. A summary's size is bounded, and summaries merge in any order to the
//! same result, which is all that threads, shards and resuming need.

mod examples;
mod lowest;
mod run_digest;
mod tiling;
mod times;
mod variety;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub(crate) use lowest::Lowest;
pub(crate) use run_digest::RunDigest;
use serde::{Deserialize, Serialize};
pub(crate) use tiling::TilingTally;
pub(crate) use times::Times;
pub(crate) use variety::{Copies, Counts, Distinct, Extreme, Measure, Quantity, Timer, Variety};

use tileproof_core::internal::{Gather, Order};

use crate::examined::{Examined, SeedRecord};
use crate::formats::import::by_topic;
use crate::recipe::Recipe;

/// Failures are counted for so many names of rooms, the first by the alphabet.
const MAX_ROOMS: usize = 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) seeds: u64,
    pub(crate) passed: u64,
    pub(crate) verdicts: BTreeMap<String, u64>,
    pub(crate) digest: RunDigest,
    pub(crate) failures: Lowest<u64, SeedRecord, 100>,
    /// Failing seeds by the kind of their cause, error or denied finding. A seed can be in several.
    pub(crate) causes: BTreeMap<String, Group>,
    /// Seeds by the kind of their findings that only warn.
    pub(crate) warnings: BTreeMap<String, Group>,
    /// Failing seeds by the name of each room that holds their cause or a denied finding.
    #[serde(default)]
    pub(crate) rooms: BTreeMap<String, u64>,
    /// Seeds by what is known of their soft-locks, if those are checked.
    #[serde(default)]
    pub(crate) traps: BTreeMap<String, u64>,
    /// What the model left out of the levels.
    pub(crate) notes: Lowest<String, (), 50>,
    pub(crate) tiling: Option<TilingTally>,
    pub(crate) variety: Option<Variety>,
    pub(crate) generate_times: Times,
    pub(crate) total_times: Times,
}

/// The seeds that share a cause or a warning.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Group {
    pub(crate) seeds: u64,
    pub(crate) examples: Lowest<u64, SeedRecord, 10>,
}

impl Summary {
    /// A summary of no seeds.
    pub(crate) fn new(recipe: &Recipe, with_variety: bool) -> Self {
        let named = |tiles: &[_]| tiles.iter().map(|&tile| (tile, recipe.tiles.name(tile))).collect();
        let tiling = recipe.rule_tiles().map(|tiles| TilingTally { unused: named(tiles), ..Default::default() });
        Self { tiling, variety: with_variety.then(|| Variety::new(recipe)), ..Self::default() }
    }

    pub(crate) fn failed(&self) -> u64 {
        self.seeds - self.passed
    }

    /// A line for each topic.
    pub(crate) fn note_lines(&self) -> Vec<String> {
        let more = self.notes.is_full().then(|| "there may be more notes; `verify --each FILE` lists all".to_owned());
        by_topic(self.notes.keys()).into_iter().chain(more).collect()
    }

    pub(crate) fn add(&mut self, seen: &Examined, timer: Timer<'_>) {
        self.seeds += 1;
        update(&mut self.verdicts, seen.verdict_name(), |count| *count += 1);
        seen.traps.into_iter().for_each(|traps| update(&mut self.traps, traps.name(), |count| *count += 1));
        self.digest.merge(RunDigest::of_seed(seen.seed, &seen.digest));
        if seen.passed() {
            self.passed += 1;
        } else {
            self.failures.offer(seen.seed, || SeedRecord::of(seen));
            let denied =
                seen.findings.iter().filter(|finding| seen.is_failed_by(finding)).map(|finding| Some(finding.at));
            let places = denied.chain([seen.cause().and_then(|cause| cause.at)]);
            places
                .filter_map(|at| seen.room_at(at))
                .gather::<BTreeSet<_>>()
                .into_iter()
                .for_each(|room| self.blame(room, 1));
        }
        self.add_to_groups(seen);
        for note in seen.remarks.single_notes() {
            self.notes.offer(note, || ());
        }
        if let Some(tiling) = &mut self.tiling {
            tiling.add(seen);
        }
        if let Some(variety) = &mut self.variety {
            variety.add(seen, timer.winning_tick(seen));
        }
        self.generate_times.add(seen.timings.generate(), 1);
        self.total_times.add(seen.timings.total(), 1);
    }

    fn blame(&mut self, room: &str, seeds: u64) {
        update(&mut self.rooms, room, |count| *count += seeds);
        if self.rooms.len() > MAX_ROOMS {
            self.rooms.pop_last();
        }
    }

    /// The commonest first.
    pub(crate) fn failures_by_room(&self) -> Vec<(&String, u64)> {
        let mut rooms: Vec<_> = self.rooms.iter().map(|(room, &seeds)| (room, seeds)).collect();
        rooms.order_by_key(|(_, seeds)| Reverse(*seeds));
        rooms
    }

    fn add_to_groups(&mut self, seen: &Examined) {
        let join = |group: &mut Group| {
            group.seeds += 1;
            group.examples.offer(seen.seed, || SeedRecord::of(seen));
        };
        if let Err(error) = &seen.digest {
            update(&mut self.causes, error.kind, join);
        } else if let Some(cause) = seen.cause() {
            update(&mut self.causes, cause.kind.name(), join);
        }
        for (index, finding) in seen.findings.iter().enumerate() {
            if seen.findings[..index].iter().rev().all(|earlier| earlier.kind != finding.kind) {
                let groups = if seen.is_failed_by(finding) { &mut self.causes } else { &mut self.warnings };
                update(groups, finding.kind.name(), join);
            }
        }
    }

    /// Takes in a summary of other seeds of the same recipe.
    pub(crate) fn merge(&mut self, other: Self) {
        self.seeds += other.seeds;
        self.passed += other.passed;
        for (counts, others) in [(&mut self.verdicts, other.verdicts), (&mut self.traps, other.traps)] {
            others.into_iter().for_each(|(name, count)| *counts.entry(name).or_default() += count);
        }
        self.digest.merge(other.digest);
        self.failures.merge(other.failures);
        for (groups, others) in [(&mut self.causes, other.causes), (&mut self.warnings, other.warnings)] {
            for (kind, other) in others {
                let group = groups.entry(kind).or_default();
                group.seeds += other.seeds;
                group.examples.merge(other.examples);
            }
        }
        other.rooms.iter().for_each(|(room, &seeds)| self.blame(room, seeds));
        self.notes.merge(other.notes);
        if let (Some(tiling), Some(other)) = (&mut self.tiling, &other.tiling) {
            tiling.merge(other);
        }
        if let (Some(variety), Some(other)) = (&mut self.variety, other.variety) {
            variety.merge(other);
        }
        self.generate_times.merge(&other.generate_times);
        self.total_times.merge(&other.total_times);
        self.drop_stale_illustrations();
    }
}

/// As `entry(key).or_default()`, without allocating a key that is already there.
fn update<V: Default>(map: &mut BTreeMap<String, V>, key: &str, change: impl FnOnce(&mut V)) {
    match map.get_mut(key) {
        Some(value) => change(value),
        None => change(map.entry(key.to_owned()).or_default()),
    }
}
