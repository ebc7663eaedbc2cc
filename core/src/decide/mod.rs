//! Verdicts, causes and checks for any [`Character`].

pub(crate) mod search;
mod reach;
pub(crate) mod cause;
mod overview;
mod character;
mod sides;
mod prove;
mod margin;
mod mend;
mod audit;
mod solver;

pub use audit::{Audit, Audited, MissedJump, Survey};
pub(crate) use audit::{Exit, Judgement, Tour, judge};
pub use character::{Character, Difference, FirstTry, Setting, Setup};
pub use mend::{Edit, Mend};
pub use overview::{Asked, Overview};
pub(crate) use overview::{Places, Trap};
pub(crate) use prove::{keep_if_winning, lacking_goal};
pub use reach::{Precision, Reach};
pub use solver::Solver;
