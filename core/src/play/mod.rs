//! What every character has in common: its inputs, its rules as a [`game::Game`], playback and verdicts.

pub(crate) mod decimal;
pub(crate) mod game;
pub(crate) mod inputs;
pub(crate) mod playback;
pub(crate) mod pose;
pub(crate) mod verdict;
