use super::Reach;
use crate::Cell;
use crate::play::Inputs;

/// Which checks an [`Overview`] is for.
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub(crate) traps: bool,
    pub(crate) planks: bool,
    pub(crate) pickups: bool,
}

/// A place without a way out.
pub(crate) struct Trap {
    /// Where the character stands in it. There is at least one.
    pub cells: Vec<Cell>,
    /// These lead to a state in the cell `at`.
    pub way_in: Inputs,
    pub at: Cell,
    pub is_proved: bool,
}

/// What a character can say of the checks without a tour. The tour takes what it leaves open.
#[derive(Default)]
pub struct Overview {
    pub(crate) places: Places,
    /// Soft-locks, each with a way in.
    pub(crate) traps: Vec<Trap>,
    /// Whether every state outside those has a way to win or to die.
    pub(crate) has_every_trap: bool,
}

/// How it stands with the planks and pickups that are checked.
#[derive(Default)]
pub(crate) enum Places {
    #[default]
    Unknown,
    AllReached,
    /// What was really reached, and perhaps a bound on the rest.
    Some {
        stood_on: Vec<Cell>,
        touched: Vec<Cell>,
        bound: Option<Box<dyn Reach>>,
    },
}
