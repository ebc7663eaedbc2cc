//! One tick, in the order that `docs/body.md` gives.

use super::{Body, Keys, Outcome, State, World};
use crate::Shape;

impl World<'_> {
    /// `QUICK` takes a shortcut in open air and on flat ground.
    pub(super) fn tick<const QUICK: bool>(&self, state: &mut State, keys: Keys) -> Outcome {
        let grabs = (keys.contains(Keys::UP) || keys.contains(Keys::DOWN)) && state.vy >= 0;
        let ladder_above = if state.climbing || grabs { self.ladder_above(state) } else { None };
        state.climbing = ladder_above.is_some();
        let was_turning = state.vx * keys.direction() < 0;
        let clinging = self.body.control(state, keys);
        let travel = |state: &mut State, clinging| match self.body.quirks {
            None => {
                self.travel(state, clinging);
                false
            }
            Some(quirks) => self.travel_with(quirks, state, clinging, was_turning),
        };
        let is_buried;
        if let (true, Some(room)) = (state.climbing, ladder_above) {
            let down = i64::from(keys.contains(Keys::DOWN)) - i64::from(keys.contains(Keys::UP));
            (state.vy, state.rising) = ((down * self.body.climb_speed).max(-room), false);
            is_buried = travel(state, false);
            (state.vy, state.climbing) = (0, !state.grounded);
        } else if QUICK && self.body.quirks.is_none() && self.travel_unhindered(state, clinging) {
            self.wrap_round(state);
            return if self.touches_goal(state.x, state.y) { Outcome::Won } else { Outcome::Running };
        } else {
            is_buried = travel(state, clinging);
        }
        self.wrap_round(state);
        if is_buried || self.kills(state.x, state.y) {
            Outcome::Dead
        } else if self.touches_goal(state.x, state.y) {
            Outcome::Won
        } else {
            Outcome::Running
        }
    }

    #[inline]
    fn wrap_round(&self, state: &mut State) {
        if self.edges.wrap() {
            state.x = state.x.rem_euclid(self.width());
        }
    }

    /// If the body can hold a ladder, how far its feet may climb in a tick: they stop at the ladder's top.
    pub(crate) fn ladder_above(&self, state: &State) -> Option<i64> {
        let (tile, height, climb_speed) = (self.body.tile, self.body.height, self.body.climb_speed);
        let column = i32::try_from(state.x.div_euclid(tile)).ok().filter(|_| climb_speed > 0)?;
        let is_ladder = |row: &i64| i32::try_from(*row).is_ok_and(|row| self.level.shape(column, row) == Shape::Ladder);
        let mut row = self.body.scale().cells_over(state.y - height..state.y + 1).find(is_ladder)?;
        while state.y - row * tile < climb_speed && is_ladder(&(row - 1)) {
            row -= 1;
        }
        Some(climb_speed.min(state.y - row * tile))
    }
}

impl Body {
    /// The part of a tick that does not read the level: timers, steering, jumps and gravity.
    /// Returns whether the move that follows clings to the ground.
    #[inline]
    pub(crate) fn control(&self, state: &mut State, keys: Keys) -> bool {
        let was_grounded = state.grounded;
        for timer in [&mut state.coyote, &mut state.buffer, &mut state.drop, &mut state.lock] {
            *timer = timer.saturating_sub(1);
        }
        if state.has_footing() {
            (state.coyote, state.air_jumps) = (self.coyote_ticks, self.air_jumps);
        }
        if keys.contains(Keys::JUMP) && !state.jump_held {
            state.buffer = self.buffer_ticks;
        }
        state.jump_held = keys.contains(Keys::JUMP);
        if keys.contains(Keys::DOWN) && state.on_plank {
            (state.drop, state.coyote, state.grounded) = (self.drop_ticks, 0, false);
        }

        let direction = if state.lock > 0 { 0 } else { keys.direction() };
        state.vx = self.steer(state.vx, direction, state.has_footing());

        let jumped = state.buffer > 0 && self.jump(state);
        if state.rising && !state.jump_held && state.vy < 0 {
            (state.vy, state.rising) = (self.jump_cut.share_of(state.vy), false);
        }

        let falling = state.vy > 0 || (state.vy == 0 && state.rising);
        state.rising &= state.vy < 0;
        state.vy = self.max_fall.min(state.vy + if falling { self.fall_gravity } else { self.gravity });
        if let Some(slide_speed) = self.wall_slide_speed
            && !state.grounded
            && i64::from(state.wall) * direction > 0
        {
            state.vy = state.vy.min(slide_speed);
        }
        was_grounded && !jumped && state.vy >= 0
    }

    /// The sideways speed after one tick of steering towards `direction` (-1, 0 or 1).
    #[inline]
    pub(crate) fn steer(&self, vx: i64, direction: i64, grounded: bool) -> i64 {
        let gaining = direction != 0 && vx * direction >= 0 && vx.abs() < self.run_speed;
        let rate = match (grounded, gaining) {
            (true, true) => self.ground_accel,
            (true, false) => self.ground_decel,
            (false, true) => self.air_accel,
            (false, false) => self.air_decel,
        };
        vx + (direction * self.run_speed - vx).max(-rate).min(rate)
    }

    #[inline]
    fn jump(&self, state: &mut State) -> bool {
        if state.has_footing() || state.coyote > 0 {
            state.vy = -self.jump_speed;
        } else if let Some((away, up)) = self.wall_jump.filter(|_| state.wall != 0) {
            (state.vx, state.vy, state.lock) = (-i64::from(state.wall) * away, -up, self.lock_ticks);
        } else if state.air_jumps > 0 {
            state.air_jumps -= 1;
            state.vy = -self.jump_speed;
        } else {
            return false;
        }
        (state.buffer, state.coyote) = (0, 0);
        (state.grounded, state.climbing, state.rising) = (false, false, true);
        true
    }
}
