//! Most ticks meet nothing but, at most, the floor underfoot. One look around settles those.

use super::{Body, State, World};
use crate::map::shape::is_open;
use crate::{Level, Shape};

impl World<'_> {
    /// Does what [`World::travel`] would, if the body plainly meets nothing and lives. If not, changes nothing.
    #[inline]
    pub(super) fn travel_unhindered(&self, state: &mut State, clinging: bool) -> bool {
        // A setting, a field or a part of the level that `travel` comes to use must be used here too.
        #[rustfmt::skip]
        let Body {
            px, tile, half_width, height, stride,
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
        // A ramp lifts the feet from this far above them.
        let tall = height.max(stride + vy + 1);
        // Walls are felt a pixel away, and floors half a pixel.
        let across = x + vx.min(0) - half_width - px..x + vx.max(0) + half_width + px;
        let down = if clinging { y - tall..y } else { y + vy.min(0) - tall..y + vy.max(0) + px };
        if down.end > grid.height() as i64 * tile || (clinging && (vy == 0 || y % tile != 0)) {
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
