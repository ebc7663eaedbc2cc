/// How a run stands after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Alive, and not at a goal.
    #[default]
    Running,
    /// It overlaps a goal cell.
    Won,
    /// It overlaps a hazard, or has fallen out of the grid.
    Dead,
}

impl Outcome {
    /// `running`, `goal` or `dead`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Won => "goal",
            Self::Dead => "dead",
        }
    }
}

/// All that one tick hands to the next, in the units of [`Body`](super::Body). y grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The middle of the box.
    pub x: i64,
    /// The feet.
    pub y: i64,
    pub vx: i64,
    pub vy: i64,
    /// Ticks left in which a jump still counts as one from the ground.
    pub coyote: u16,
    /// Ticks left for which a press waits.
    pub buffer: u16,
    /// Ticks left in which planks do not carry.
    pub drop: u16,
    /// Ticks left without steering.
    pub lock: u16,
    /// Air jumps left.
    pub air_jumps: u16,
    /// 1 at a wall on the right, -1 at one on the left, else 0.
    pub wall: i8,
    pub grounded: bool,
    pub on_plank: bool,
    /// In a jump that letting go of the button would cut.
    pub rising: bool,
    /// The jump button was down in the last tick.
    pub jump_held: bool,
    /// Holding on to a ladder.
    pub climbing: bool,
}
