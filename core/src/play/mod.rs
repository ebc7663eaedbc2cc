//! What every character has in common: its inputs, its rules as a [`Game`], playback and verdicts.

mod decimal;
mod inputs;
mod pose;
mod verdict;
mod game;
mod player;
mod playback;
mod story;

pub(crate) use decimal::Decimal;
pub(crate) use game::mix;
pub use game::{Game, Moves, Outcome, Stride};
pub use inputs::{Inputs, Keys};
pub(crate) use playback::Playback;
pub use playback::{Frame, Frames};
pub use player::{Appearance, Player};
pub(crate) use pose::distance;
pub use pose::{Pose, Scale};
pub use story::{Change, Event, Story};
pub use verdict::{Cause, CauseKind, Verdict};
