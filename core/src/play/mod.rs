//! What every character has in common: its inputs, its rules as a [`Game`], playback and verdicts.

mod decimal;
mod inputs;
mod pose;
mod verdict;
mod game;
mod playback;

pub(crate) use decimal::Decimal;
pub use game::{Game, Moves, Outcome};
pub use inputs::{Inputs, Keys};
pub use playback::Frame;
pub(crate) use playback::Playback;
pub(crate) use pose::distance;
pub use pose::{Pose, Scale};
pub use verdict::{Cause, CauseKind, Verdict};
