//! Says whether a body can finish a level, with evidence.

mod bot;
mod prover;
pub(crate) mod search;
mod verdict;

pub use prover::Prover;
pub use verdict::{Cause, CauseKind, Verdict};
