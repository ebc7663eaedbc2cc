//! How a constraint generator fared over many seeds.

use serde::{Deserialize, Serialize};
use tileproof_core::Tile;

use crate::examined::Examined;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TilingTally {
    /// Seeds that needed more than one attempt.
    pub(crate) restarted_seeds: u64,
    pub(crate) restarts: u64,
    pub(crate) backtracks: u64,
    /// The rule set's tiles that are in no finished map, with their names.
    pub(crate) unused: Vec<(Tile, String)>,
}

impl TilingTally {
    pub(super) fn add(&mut self, seen: &Examined) {
        let counters = seen.counters;
        self.restarted_seeds += u64::from(counters.restarts > 0);
        self.restarts += counters.restarts;
        self.backtracks += counters.backtracks;
        if seen.digest.is_ok() {
            self.unused.retain(|(tile, _)| !seen.level.grid.cells().contains(tile));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.restarted_seeds += other.restarted_seeds;
        self.restarts += other.restarts;
        self.backtracks += other.backtracks;
        self.unused.retain(|tile| other.unused.contains(tile));
    }
}
