/// All that one tick hands to the next, in the units of [`Body`](super::Body). y grows downwards.
///
/// Whatever stands in for a state or a tick names every field, so a new one stops the build at each of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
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

impl State {
    #[inline]
    pub fn shifted(mut self, right: i64, down: i64) -> Self {
        (self.x, self.y) = (self.x + right, self.y + down);
        self
    }

    /// On the ground at (0, 0), at full speed to the right.
    pub fn running(body: &super::Body) -> Self {
        let mut state = Self::default();
        (state.vx, state.grounded) = (body.run_speed, true);
        state
    }

    #[inline]
    pub fn has_footing(&self) -> bool {
        self.grounded || self.climbing
    }
}
