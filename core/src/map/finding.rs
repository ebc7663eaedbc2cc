use crate::Cell;

/// The kinds of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// Neighbouring ground differs by more than `max_step`.
    StepHeight,
    /// A pit is narrower than `pit_min` or wider than `pit_max`.
    PitWidth,
    /// The ground around a pit is not level.
    RunUp,
    /// The safe columns are not flat, or do not carry the spawn and the goal.
    FlatEnds,
    /// A cave comes nearer to the surface than `cave_margin`.
    CaveRoof,
    /// The walkable cells are not one area that holds the spawn.
    Disconnected,
    /// A map breaks its adjacency rules or `allowed`.
    BrokenRule,
    /// The body starts out touching the goal.
    SpawnOnGoal,
    /// A place that the body can reach alive, and can then neither finish from nor die in.
    SoftLock,
    /// A plank that the body cannot stand on.
    UnreachablePlatform,
    /// A pickup that the body cannot touch.
    UnreachablePickup,
    /// The best route found needs a press inside a very few ticks.
    TightJump,
}

impl FindingKind {
    /// Its name in reports and recipes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StepHeight => "step_height",
            Self::PitWidth => "pit_width",
            Self::RunUp => "run_up",
            Self::FlatEnds => "flat_ends",
            Self::CaveRoof => "cave_roof",
            Self::Disconnected => "disconnected",
            Self::BrokenRule => "broken_rule",
            Self::SpawnOnGoal => "spawn_on_goal",
            Self::SoftLock => "soft_lock",
            Self::UnreachablePlatform => "unreachable_platform",
            Self::UnreachablePickup => "unreachable_pickup",
            Self::TightJump => "tight_jump",
        }
    }
}

/// Something that a check found wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Which check found it.
    pub kind: FindingKind,
    /// Where it is.
    pub at: Cell,
    /// What is wrong, in a designer's words.
    pub message: String,
    /// Whether it is certain, or only suspected.
    pub proved: bool,
    /// Inputs that take the body there, where that is part of the evidence.
    pub witness: Option<String>,
}

impl Finding {
    /// A finding that is certain.
    pub fn proved(kind: FindingKind, at: Cell, message: impl Into<String>) -> Self {
        Self { kind, at, message: message.into(), proved: true, witness: None }
    }

    /// A finding that a search suggests and nothing proves.
    pub fn suspected(kind: FindingKind, at: Cell, message: impl Into<String>) -> Self {
        Self { proved: false, ..Self::proved(kind, at, message) }
    }
}
