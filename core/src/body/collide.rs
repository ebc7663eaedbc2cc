//! What stops, carries and lifts the box.

use super::world::Block;
use super::{Body, State, World};
use crate::Shape;

/// A surface that can carry the feet.
#[derive(Clone, Copy)]
struct Floor {
    y: i64,
    shape: Shape,
}

#[inline]
fn is_ramp(shape: Shape) -> bool {
    shape.ramp_heights().is_some()
}

/// Of equally high floors, the first stays.
#[inline]
fn keep_highest(highest: &mut Option<Floor>, y: i64, shape: Shape) {
    if highest.is_none_or(|floor| y < floor.y) {
        *highest = Some(Floor { y, shape });
    }
}

impl World<'_> {
    /// Moves the body by its speed, then finds what it stands on or leans against.
    /// A `clinging` body follows the ground down.
    pub(super) fn travel(&self, state: &mut State, clinging: bool) {
        let before = *state;
        self.sweep(state, clinging);
        if self.is_buried(state.x, state.y) {
            *state = State { vx: 0, ..before };
            self.sweep(state, clinging);
            if self.is_buried(state.x, state.y) {
                *state = State { vx: 0, vy: 0, rising: false, ..before };
            }
        }
        let px = self.body.px;
        let support = if state.vy >= 0 { self.support(state, (px + 1) / 2) } else { None };
        state.grounded = support.is_some();
        state.on_plank = support.is_some_and(|floor| floor.shape == Shape::OneWay);
        state.wall = 0;
        if state.grounded {
            state.vy = 0;
        } else if self.room_sideways(state, px, false) < px {
            state.wall = 1;
        } else if self.room_sideways(state, -px, false) < px {
            state.wall = -1;
        }
    }

    fn sweep(&self, state: &mut State, clinging: bool) {
        let State { y: start_y, vx, vy, .. } = *state;
        let planks = state.drop == 0;
        if vx != 0 {
            let room = self.room_sideways(state, vx, planks);
            state.x += room * vx.signum();
            if room < vx.abs() {
                state.vx = 0;
            }
        }
        if vy < 0 {
            let room = self.headroom(state, -vy);
            state.y -= room;
            if room < -vy {
                (state.vy, state.rising) = (0, false);
            }
            return;
        }
        let landing = self.support(state, vy);
        state.y = landing.map_or(state.y + vy, |floor| floor.y);
        let highest = state.y - self.body.stride - vy;
        if let Some(floor) = self.floor_under_middle(state.x, highest, state.y - 1, planks.then_some(start_y)) {
            state.y = floor.y;
        } else if clinging
            && landing.is_none()
            && let Some(floor) = self.support(state, vx.abs() + 2 * self.body.px)
        {
            state.y = floor.y;
        }
    }

    /// The y of a block's upper side at `x`.
    #[inline]
    pub(crate) fn surface(&self, block: Block, x: i64) -> i64 {
        let Some((left, right)) = block.shape.ramp_heights() else { return block.top };
        let (left, right, tile) = (i64::from(left), i64::from(right), self.body.tile);
        block.top + tile - (left * tile + (right - left) * (x - block.left)).div_euclid(2)
    }

    #[inline]
    fn is_ramp_at(&self, block: Block, x: i64) -> bool {
        is_ramp(block.shape) && (block.left..block.left + self.body.tile).contains(&x)
    }

    /// The highest floor at `x` from `highest` to `lowest`. Planks count from `planks_from` down.
    fn floor_under_middle(&self, x: i64, highest: i64, lowest: i64, planks_from: Option<i64>) -> Option<Floor> {
        let mut found = None;
        self.each_block(x..x + 1, highest - 1..lowest + 1, |block| {
            let carries = match block.shape {
                Shape::OneWay => planks_from.is_some_and(|from| from <= block.top),
                shape => shape == Shape::Solid || is_ramp(shape),
            };
            let y = self.surface(block, x);
            if carries && (highest..=lowest).contains(&y) {
                keep_highest(&mut found, y, block.shape);
            }
        });
        found
    }

    /// The nearest floor under the box that is less than `reach` below the feet.
    fn support(&self, state: &State, reach: i64) -> Option<Floor> {
        let (State { x, y, .. }, half_width) = (*state, self.body.half_width);
        let mut found = None;
        self.each_block(x - half_width..x + half_width, y - 1..y + reach, |block| {
            let carries = match block.shape {
                Shape::Solid => true,
                Shape::OneWay => state.drop == 0,
                _ => self.is_ramp_at(block, x),
            };
            let surface = self.surface(block, x);
            if carries && (y..y + reach).contains(&surface) {
                keep_highest(&mut found, surface, block.shape);
            }
        });
        found
    }

    /// How much of a sideways move by `step` is free.
    fn room_sideways(&self, state: &State, step: i64, planks: bool) -> i64 {
        let (State { x, y, .. }, Body { px, tile, half_width, height, stride, .. }) = (*state, self.body);
        let on_ramp =
            || self.floor_under_middle(x, y - px, y + px, planks.then_some(y)).is_some_and(|on| is_ramp(on.shape));
        let edge = x + half_width * step.signum();
        let mut room = step.abs();
        self.each_block(edge.min(edge + step)..edge.max(edge + step), y - height..y, |block| {
            let face = if step > 0 { block.left } else { block.left + tile };
            let gap = (face - edge) * step.signum();
            let blocks = || match block.shape {
                Shape::Solid => block.top < y - stride || !on_ramp(),
                shape => is_ramp(shape) && self.surface(block, face) + stride < y.min(block.top + tile),
            };
            if (0..room).contains(&gap) && blocks() {
                room = gap;
            }
        });
        room
    }

    /// How much of a move up by `reach` is free.
    fn headroom(&self, state: &State, reach: i64) -> i64 {
        let Body { tile, half_width, height, .. } = *self.body;
        let (head, mut room) = (state.y - height, reach);
        self.each_block(state.x - half_width..state.x + half_width, head - reach..head, |block| {
            let gap = head - block.top - tile;
            if (block.shape == Shape::Solid || is_ramp(block.shape)) && (0..room).contains(&gap) {
                room = gap;
            }
        });
        room
    }

    /// Whether a box with its feet at (x, y) is further inside the ground than a ramp can take it.
    pub(crate) fn is_buried(&self, x: i64, y: i64) -> bool {
        let Body { half_width, height, stride, .. } = *self.body;
        let mut buried = false;
        self.each_block(x - half_width..x + half_width, y - height..y, |block| {
            buried |= (block.shape == Shape::Solid || self.is_ramp_at(block, x)) && self.surface(block, x) < y - stride;
        });
        buried
    }
}
