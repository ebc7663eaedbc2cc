//! Verdicts, causes and checks for any [`Character`].

pub(crate) mod search;
mod reach;
pub(crate) mod cause;
mod character;
mod sides;
mod prove;
mod margin;
mod mend;
mod audit;
mod solver;

pub use audit::{Audit, MissedJump, Survey};
pub(crate) use audit::{Exit, Tour};
pub use character::{Character, Difference, Setting, Setup};
pub use mend::{Edit, Mend};
pub(crate) use prove::{keep_if_winning, lacking_goal};
pub use reach::{Precision, Reach};
pub use solver::Solver;
