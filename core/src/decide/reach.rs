use crate::Cell;

/// A bound on what a character can get to. A `false` from any of these is a proof.
pub trait Reach {
    /// Whether some run may win.
    fn may_win(&self) -> bool;
    /// Whether some run may die.
    fn may_die(&self) -> bool;
    /// Whether the box may overlap `cell`, at the start or after any tick, the last one included.
    fn may_touch(&self, cell: Cell) -> bool;
    /// Whether `cell` may carry it after some tick.
    fn may_stand_on(&self, cell: Cell) -> bool;
}

/// How close a bound is to the truth. Both are sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Enough for most levels.
    Coarse,
    /// May take several times the work.
    Fine,
}
