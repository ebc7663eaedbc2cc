//! Taking many seeds through a recipe on all cores.

pub(crate) mod adapter;
mod examiner;
mod panics;
mod play;
mod pool;
mod progress;
pub(crate) mod sweep;
mod verify;

pub(crate) use examiner::{Depth, Examiner};
pub(crate) use pool::{Pool, cores};
