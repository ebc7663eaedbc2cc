//! How one tileproof questions another, which may be years older. `docs/formats.md` gives the protocol.
//! Version 1 never changes, except that `about` may gain facts.

mod answer;
mod ask;
mod lines;
mod reply;

pub(crate) use answer::{answer, only_stage};
pub(crate) use ask::{Facts, Program, run_to_end};
pub(super) use reply::{Outcome, Reply, SeedLine};

pub(crate) const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Question {
    /// What this build is.
    About,
    /// Each seed's digest.
    Maps,
    /// Also its verdict and witness.
    Verdicts,
    /// Each seed's level after every stage.
    Stages,
}

/// Enough of a file's hash to tell programs apart.
pub(super) fn short_hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..12].to_owned()
}
