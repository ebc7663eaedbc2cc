//! Verdicts, causes and checks for any [`Character`].

pub(crate) mod search;
mod character;
mod cause;
mod prove;
mod audit;
mod solver;

pub use audit::{Audit, MissedJump, Survey};
pub use character::{Appearance, Character, Precision, Reach, Setup};
pub use solver::{Frames, Solver};
