//! The body's stock moves, and the habits of play that they share.

mod short;
pub mod timed;
pub mod whole;

use super::{Body, Keys, State};

/// A move that has met no footing by then stops in the air.
const LONGEST_SECONDS: u32 = 8;

impl Body {
    /// The time to run one tile, within what makes a useful move.
    #[inline]
    fn ticks_per_tile(&self) -> u32 {
        (self.tile / self.run_speed.max(1)).clamp(2, 256) as u32
    }

    /// How long the button is held for a jump of full height.
    pub(crate) fn rise_ticks(&self) -> u32 {
        (self.jump_speed / self.gravity).min((LONGEST_SECONDS / 4 * self.hz).into()) as u32
    }

    #[inline]
    fn can_wall_jump(&self, state: &State) -> bool {
        state.wall != 0 && self.wall_jump.is_some()
    }

    /// Holds a jump to its apex, and presses again whenever that gives another.
    pub(crate) fn jump_button(&self, state: &State, has_jumped: bool) -> Keys {
        let is_down = match state.jump_held {
            true => state.rising && state.vy < 0,
            false => !has_jumped || self.can_wall_jump(state) || (state.vy >= 0 && state.air_jumps > 0),
        };
        if is_down { Keys::JUMP } else { Keys::NONE }
    }
}
