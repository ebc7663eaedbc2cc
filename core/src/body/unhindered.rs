//! Most ticks meet nothing but, at most, the floor underfoot. One look around settles those.

use super::{Body, State, World};
use crate::Shape;

impl World<'_> {
    /// Does what [`World::travel`] would, if the body plainly meets nothing and lives. If not, changes nothing.
    #[inline]
    pub(super) fn travel_unhindered(&self, state: &mut State, clinging: bool) -> bool {
        let Body { px, tile, half_width, height, stride, .. } = *self.body;
        let State { x, y, vx, vy, .. } = *state;
        // A ramp lifts the feet from this far above them.
        let tall = height.max(stride + vy + 1);
        // Walls are felt a pixel away, and floors half a pixel.
        let across = x + vx.min(0) - half_width - px..x + vx.max(0) + half_width + px;
        let down = if clinging { y - tall..y } else { y + vy.min(0) - tall..y + vy.max(0) + px };
        if down.end > self.level.grid.height() as i64 * tile || (clinging && (vy == 0 || y % tile != 0)) {
            return false;
        }
        let mut is_open = true;
        self.each_block(across, down, |block| is_open &= matches!(block.shape, Shape::Ladder | Shape::Pickup));
        if !is_open {
            return false;
        } else if !clinging {
            *state = State { x: x + vx, y: y + vy, grounded: false, on_plank: false, wall: 0, ..*state };
            return true;
        }
        let (mut floor, mut is_flat) = (None, true);
        self.each_block(x + vx - half_width..x + vx + half_width, y..y + 1, |block| match block.shape {
            Shape::Solid => _ = floor.get_or_insert(Shape::Solid),
            Shape::OneWay if state.drop == 0 => _ = floor.get_or_insert(Shape::OneWay),
            _ => is_flat = false,
        });
        let Some(floor) = floor.filter(|_| is_flat) else { return false };
        *state = State { x: x + vx, vy: 0, grounded: true, on_plank: floor == Shape::OneWay, wall: 0, ..*state };
        true
    }
}
