use std::fmt;

use super::inputs::Inputs;
use crate::Cell;
use crate::map::named::named_enum;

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

    /// Empty inputs, in the memory of its witness.
    pub(crate) fn take_empty_witness(&mut self) -> Inputs {
        let Self::Completable(witness) = self else { return Inputs::default() };
        witness.clear();
        std::mem::take(witness)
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

named_enum! {
    /// The kinds of [`Cause`], to group a batch's failures by.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum CauseKind {
        /// The level has no spawn.
        NoSpawn = "no_spawn",
        /// The level has no goal.
        NoGoal = "no_goal",
        /// The body starts inside a wall.
        BuriedSpawn = "buried_spawn",
        /// The body dies before it can stand anywhere.
        FatalSpawn = "fatal_spawn",
        /// Walls part the spawn from the goal.
        Sealed = "sealed",
        /// A gap is wider than the body can leap.
        GapTooWide = "gap_too_wide",
        /// A ledge, a plank or the goal is higher than the body can get.
        TooHigh = "too_high",
        /// A ceiling leaves no room for a leap that would otherwise do.
        LowCeiling = "low_ceiling",
        /// A stretch of hazards is wider than the body can leap.
        Hazards = "hazards",
        /// The way on is too narrow, too crooked or too deadly for the body.
        Blocked = "blocked",
        /// The search spent its steps.
        OutOfBudget = "out_of_budget",
        /// The search ran out of moves to try, which proves nothing, since it merges states that are alike.
        NoRouteFound = "no_route_found",
        /// A door, a gate or a switched wall is in the way, and stays shut.
        Locked = "locked",
        /// The goal needs something that cannot be brought to it.
        MissingItem = "missing_item",
        /// A thing that can be passed in only one direction faces another.
        WrongWay = "wrong_way",
        /// The level has things, and the prover has no rules for them.
        UnknownThings = "unknown_things",
        /// Every input was tried in every state that a game can reach.
        AllTried = "all_tried",
        /// Every goal cell is inside a wall.
        BuriedGoal = "buried_goal",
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
