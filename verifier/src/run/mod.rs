//! Taking many seeds through a recipe on all cores.

mod examiner;
mod interrupt;
mod panics;
mod pool;
mod progress;
pub(crate) mod sweep;
mod verify;

pub(crate) use examiner::{Depth, Examiner};
pub(crate) use interrupt::{catch_interrupts, interrupted, stop_if_interrupted};
pub(crate) use pool::{Pool, cores};
