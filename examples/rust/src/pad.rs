//! The player's controls.

/// The buttons held in one tick. Opposite directions cancel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    /// Runs, or aims a dash, to the left.
    pub left: bool,
    /// Runs, or aims a dash, to the right.
    pub right: bool,
    /// Aims a dash upwards.
    pub up: bool,
    /// Aims a dash downwards.
    pub down: bool,
    /// Jumps from a floor or a wall when pressed, and goes higher when held.
    pub jump: bool,
    /// Dashes when pressed: the way the player faces, if no direction is held.
    pub dash: bool,
}

impl Pad {
    /// The direction held, as -1, 0 or 1 in x and in y.
    pub(crate) fn aim(self) -> [i32; 2] {
        [i32::from(self.right) - i32::from(self.left), i32::from(self.down) - i32::from(self.up)]
    }
}
