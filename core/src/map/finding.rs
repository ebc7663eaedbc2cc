use crate::Cell;
use crate::map::named::named_enum;

named_enum! {
    /// The kinds of [`Finding`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum FindingKind {
        /// Neighbouring ground differs by more than `max_step`.
        StepHeight = "step_height",
        /// A pit is narrower than `pit_min` or wider than `pit_max`.
        PitWidth = "pit_width",
        /// The ground around a pit is not level.
        RunUp = "run_up",
        /// The safe columns are not flat, or do not carry the spawn and the goal.
        FlatEnds = "flat_ends",
        /// A cave comes nearer to the surface than `cave_margin`.
        CaveRoof = "cave_roof",
        /// The walkable cells are not one area that holds the spawn.
        Disconnected = "disconnected",
        /// A map breaks its adjacency rules or `allowed`.
        BrokenRule = "broken_rule",
        /// The body starts out touching the goal.
        SpawnOnGoal = "spawn_on_goal",
        /// A place that the body can reach alive, and can then neither finish from nor die in.
        SoftLock = "soft_lock",
        /// A plank that the body cannot stand on.
        UnreachablePlatform = "unreachable_platform",
        /// A pickup that the body cannot touch.
        UnreachablePickup = "unreachable_pickup",
        /// The best route found needs a press inside a very few ticks.
        TightJump = "tight_jump",
        /// The level's file holds something that the level leaves out or simplifies.
        LeftOut = "left_out",
        /// In a level that can be won, a state that can be reached alive and from which no inputs win.
        DeadEnd = "dead_end",
        /// A piece of floor that the walker never stands on.
        UnreachableArea = "unreachable_area",
        /// The only route found goes out past a side of the map.
        LeftTheMap = "left_the_map",
        /// The witness of an earlier run no longer wins.
        LostWitness = "lost_witness",
        /// The best witness found loses in an engine that is a little off.
        FragileWitness = "fragile_witness",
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
