//! The body's stock moves, and the habits of play that they share.

mod short;
pub mod timed;
pub mod whole;

use super::{Body, Keys, State};

/// A move that has met no footing by then stops in the air.
pub const LONGEST_SECONDS: u32 = 8;
/// A flight in empty space is followed for so many ticks.
pub const LONGEST_FLIGHT: u32 = 2048;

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

    /// The body after each tick in empty space, from a run at (0, 0), if it holds the button for so many.
    pub(crate) fn flight(&self, hold: u32) -> impl Iterator<Item = State> {
        let mut state = State::running(self);
        (0..LONGEST_FLIGHT).map(move |tick| {
            self.control(&mut state, if tick < hold { Keys::RIGHT | Keys::JUMP } else { Keys::RIGHT });
            (state.x, state.y, state.grounded) = (state.x + state.vx, state.y + state.vy, false);
            state
        })
    }

    /// The shortest presses that clear one, two and three tiles, and last that of a full jump.
    pub(crate) fn useful_holds(&self) -> Vec<u32> {
        let rise = |hold| self.flight(hold).take_while(|state| state.vy < 0);
        let full = rise(LONGEST_FLIGHT).count() as u32 + 1;
        let all: Vec<u32> = (1..=full).collect();
        let clearing = |height: i64| {
            let too_short = all.partition_point(|&hold| rise(hold).last().is_none_or(|peak| -peak.y < height));
            full.min(too_short as u32 + 1)
        };
        let mut holds: Vec<_> =
            (1..=3).map(|tiles| clearing(tiles * self.tile + self.tile / 4)).chain([full]).collect();
        holds.dedup();
        holds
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
