use std::fmt;

use super::inputs::Inputs;
use crate::Cell;

/// Whether a body can finish a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These inputs, the witness, win from the spawn.
    Completable(Inputs),
    /// No inputs win.
    Impossible(Cause),
    /// Neither could be shown.
    Undecided(Cause),
}

impl Verdict {
    /// `completable`, `impossible` or `undecided`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Completable(_) => "completable",
            Self::Impossible(_) => "impossible",
            Self::Undecided(_) => "undecided",
        }
    }

    /// The inputs that win, if it is completable.
    pub const fn witness(&self) -> Option<&Inputs> {
        match self {
            Self::Completable(witness) => Some(witness),
            _ => None,
        }
    }

    /// Why it is not completable.
    pub const fn cause(&self) -> Option<&Cause> {
        match self {
            Self::Completable(_) => None,
            Self::Impossible(cause) | Self::Undecided(cause) => Some(cause),
        }
    }
}

/// Undecided, for [`Prover::prove_into`](crate::prove::Prover::prove_into) to fill.
impl Default for Verdict {
    fn default() -> Self {
        Self::Undecided(Cause::new(CauseKind::OutOfBudget, None, String::new()))
    }
}

/// The kinds of [`Cause`], to group a batch's failures by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CauseKind {
    /// The level has no spawn.
    NoSpawn,
    /// The level has no goal.
    NoGoal,
    /// The body starts inside a wall.
    BuriedSpawn,
    /// The body dies before it can stand anywhere.
    FatalSpawn,
    /// Walls part the spawn from the goal.
    Sealed,
    /// A gap is wider than the body can leap.
    GapTooWide,
    /// A ledge, a plank or the goal is higher than the body can get.
    TooHigh,
    /// A ceiling leaves no room for a leap that would otherwise do.
    LowCeiling,
    /// A stretch of hazards is wider than the body can leap.
    Hazards,
    /// The way on is too narrow, too crooked or too deadly for the body.
    Blocked,
    /// The search spent its steps.
    OutOfBudget,
    /// The search ran out of moves to try, which proves nothing, since it merges states that are alike.
    NoRouteFound,
}

impl CauseKind {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoSpawn => "no_spawn",
            Self::NoGoal => "no_goal",
            Self::BuriedSpawn => "buried_spawn",
            Self::FatalSpawn => "fatal_spawn",
            Self::Sealed => "sealed",
            Self::GapTooWide => "gap_too_wide",
            Self::TooHigh => "too_high",
            Self::LowCeiling => "low_ceiling",
            Self::Hazards => "hazards",
            Self::Blocked => "blocked",
            Self::OutOfBudget => "out_of_budget",
            Self::NoRouteFound => "no_route_found",
        }
    }
}

/// Why a level is not completable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// What sort of cause it is.
    pub kind: CauseKind,
    /// Where progress ends.
    pub at: Option<Cell>,
    /// The cause in a designer's words.
    pub message: String,
}

impl Cause {
    pub(crate) fn new(kind: CauseKind, at: Option<Cell>, message: impl Into<String>) -> Self {
        Self { kind, at, message: message.into() }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
