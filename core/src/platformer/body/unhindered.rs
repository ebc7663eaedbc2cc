//! Most ticks meet nothing but, at most, the floor underfoot. One look around settles those.

use std::ops::Range;

use super::{Body, State, World};
use crate::map::shape::is_open;
use crate::{Level, Shape};

impl World<'_> {
    /// The x and the y of all that a move can meet, but for the floor that a `clinging` body stays on.
    #[inline(always)]
    fn felt(&self, state: &State, clinging: bool) -> [Range<i64>; 2] {
        let (body, x, y, vx, vy) = (self.body, state.x, state.y, state.vx, state.vy);
        // A ramp lifts the feet from this far above them.
        let tall = body.height.max(body.stride + vy + 1);
        // Walls are felt a pixel away, and floors half a pixel.
        let across = x + vx.min(0) - body.half_width - body.px..x + vx.max(0) + body.half_width + body.px;
        [across, if clinging || vy < 0 { y + vy.min(0) - tall..y } else { y - tall..y + vy + body.px }]
    }

    /// Does what [`World::travel`] would, if the body plainly meets nothing and lives. If not, changes nothing.
    #[inline]
    pub(super) fn travel_unhindered(&self, state: &mut State, clinging: bool) -> bool {
        // A setting, a field or a part of the level that `travel` comes to use must be used here too.
        #[rustfmt::skip]
        let Body {
            tile, half_width, px: _, height: _, stride: _,
            settings: _, hz: _, run_speed: _, ground_accel: _, ground_decel: _, air_accel: _, air_decel: _, gravity: _,
            fall_gravity: _, max_fall: _, jump_speed: _, jump_cut: _, coyote_ticks: _, buffer_ticks: _, drop_ticks: _,
            lock_ticks: _, air_jumps: _, wall_slide_speed: _, wall_jump: _, climb_speed: _, edges: _, quirks: _,
        } = *self.body;
        #[rustfmt::skip]
        let State {
            x, y, vx, vy, drop, grounded: _, on_plank: _, wall: _,
            coyote: _, buffer: _, lock: _, air_jumps: _, rising: _, jump_held: _, climbing: _,
        } = *state;
        #[rustfmt::skip]
        let Level {
            grid, shapes: _, goals: _, spawn: _, things: _, rooms: _, layers: _, heights: _, ground_rows: _,
        } = self.level;
        let [across, down] = self.felt(state, clinging);
        if down.end > grid.height() as i64 * tile || (clinging && (vy == 0 || self.cell_at(y) * tile != y)) {
            return false;
        }
        let mut is_free = true;
        self.each_block(across, down, |block| is_free &= is_open(block.shape));
        if !is_free {
            return false;
        } else if !clinging {
            (state.x, state.y, state.grounded, state.on_plank, state.wall) = (x + vx, y + vy, false, false, 0);
            return true;
        }
        let (mut floor, mut is_flat) = (None, true);
        self.each_block(x + vx - half_width..x + vx + half_width, y..y + 1, |block| {
            is_flat &= block.shape == Shape::Solid || (block.shape == Shape::OneWay && drop == 0);
            floor = floor.or(Some(block.shape));
        });
        let Some(floor) = floor.filter(|_| is_flat) else { return false };
        (state.x, state.vy, state.grounded, state.on_plank, state.wall) = (x + vx, 0, true, floor == Shape::OneWay, 0);
        true
    }
}
