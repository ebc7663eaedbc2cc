//! What stops, carries and lifts the box.

use super::world::Block;
use super::{State, World};
use crate::Shape;
use crate::map::shape::ramp;
use crate::play::Scale;

/// A surface that can carry the feet.
#[derive(Clone, Copy)]
struct Floor {
    y: i64,
    shape: Shape,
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
            *state = before;
            state.vx = 0;
            self.sweep(state, clinging);
            if self.is_buried(state.x, state.y) {
                *state = before;
                (state.vx, state.vy, state.rising) = (0, 0, false);
            }
        }
        self.find_contacts(state, self.body.hover());
    }

    /// A floor counts up to `hover` below the feet.
    #[inline]
    pub(super) fn find_contacts(&self, state: &mut State, hover: i64) {
        let px = self.body.px;
        let support = if state.vy >= 0 { self.support(state, hover + 1) } else { None };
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

    /// The body with its feet on a floor, and no timer running.
    pub(crate) fn standing(&self, x: i64, y: i64, vx: i64) -> State {
        let mut state = State::default().shifted(x, y);
        state.vx = vx;
        self.find_contacts(&mut state, 0);
        state
    }

    /// Whether it can go no further towards `side`.
    pub(crate) fn is_at_wall(&self, state: &State, side: i64) -> bool {
        self.room_sideways(state, side, true) == 0
    }

    pub(super) fn sweep(&self, state: &mut State, clinging: bool) {
        let (start_y, vx, vy) = (state.y, state.vx, state.vy);
        self.move_sideways(state);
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
        if !self.lift(state, start_y, vy)
            && clinging
            && landing.is_none()
            && let Some(floor) = self.support(state, vx.abs() + 2 * self.body.px)
        {
            state.y = floor.y;
        }
    }

    #[inline]
    pub(super) fn move_sideways(&self, state: &mut State) {
        if state.vx != 0 {
            let room = self.room_sideways(state, state.vx, state.drop == 0);
            state.x += room * state.vx.signum();
            if room < state.vx.abs() {
                state.vx = 0;
            }
        }
    }

    /// Puts feet that fell by `vy` from `start_y` onto a floor that they have sunk below, if there is one.
    #[inline]
    pub(super) fn lift(&self, state: &mut State, start_y: i64, vy: i64) -> bool {
        let (highest, planks_from) = (state.y - self.body.stride - vy, (state.drop == 0).then_some(start_y));
        let floor = self.floor_under_middle(state.x, highest, state.y - 1, planks_from);
        floor.inspect(|floor| state.y = floor.y).is_some()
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
        block.is_ramp() && (block.left..block.left + self.body.tile).contains(&x)
    }

    /// The highest floor at `x` from `highest` to `lowest`. Planks count from `planks_from` down.
    fn floor_under_middle(&self, x: i64, highest: i64, lowest: i64, planks_from: Option<i64>) -> Option<Floor> {
        let mut found = None;
        self.each_block(x..x + 1, highest - 1..lowest + 1, |block| {
            let carries = match block.shape {
                Shape::OneWay => planks_from.is_some_and(|from| from <= block.top),
                Shape::Solid | ramp!() => true,
                Shape::None | Shape::Hazard | Shape::Ladder | Shape::Pickup => false,
            };
            let y = self.surface(block, x);
            if carries && (highest..=lowest).contains(&y) {
                keep_highest(&mut found, y, block.shape);
            }
        });
        found
    }

    /// Whether a block under the box can bear it.
    #[inline]
    pub(super) fn carries(&self, block: Block, state: &State) -> bool {
        match block.shape {
            Shape::Solid => true,
            Shape::OneWay => state.drop == 0,
            ramp!() => self.is_ramp_at(block, state.x),
            Shape::None | Shape::Hazard | Shape::Ladder | Shape::Pickup => false,
        }
    }

    /// The nearest floor under the box that is less than `reach` below the feet.
    fn support(&self, state: &State, reach: i64) -> Option<Floor> {
        let (x, y, half_width) = (state.x, state.y, self.body.half_width);
        let mut found = None;
        self.each_block(x - half_width..x + half_width, y - 1..y + reach, |block| {
            let surface = self.surface(block, x);
            if self.carries(block, state) && (y..y + reach).contains(&surface) {
                keep_highest(&mut found, surface, block.shape);
            }
        });
        found
    }

    /// How much of a sideways move by `step` is free.
    pub(super) fn room_sideways(&self, state: &State, step: i64, planks: bool) -> i64 {
        let (x, y, stride) = (state.x, state.y, self.body.stride);
        let Scale { px, tile, half_width, height } = self.body.scale();
        let on_ramp = || {
            self.floor_under_middle(x, y - px, y + px, planks.then_some(y))
                .is_some_and(|on| on.shape.ramp_heights().is_some())
        };
        let edge = x + half_width * step.signum();
        let mut room = step.abs();
        self.each_block(edge.min(edge + step)..edge.max(edge + step), y - height..y, |block| {
            let face = if step > 0 { block.left } else { block.left + tile };
            let gap = (face - edge) * step.signum();
            let blocks = || match block.shape {
                Shape::Solid => block.top < y - stride || !on_ramp(),
                ramp!() => self.surface(block, face) + stride < y.min(block.top + tile),
                Shape::None | Shape::OneWay | Shape::Hazard | Shape::Ladder | Shape::Pickup => false,
            };
            if (0..room).contains(&gap) && blocks() {
                room = gap;
            }
        });
        room
    }

    /// How much of a move up by `reach` is free.
    fn headroom(&self, state: &State, reach: i64) -> i64 {
        let (tile, half_width, height) = (self.body.tile, self.body.half_width, self.body.height);
        let (head, mut room) = (state.y - height, reach);
        self.each_block(state.x - half_width..state.x + half_width, head - reach..head, |block| {
            let gap = head - block.top - tile;
            if block.shape.is_ground() && (0..room).contains(&gap) {
                room = gap;
            }
        });
        room
    }

    /// Whether a box with its feet at (x, y) is further inside the ground than a ramp can take it.
    pub(crate) fn is_buried(&self, x: i64, y: i64) -> bool {
        let (half_width, height, stride) = (self.body.half_width, self.body.height, self.body.stride);
        let mut buried = false;
        self.each_block(x - half_width..x + half_width, y - height..y, |block| {
            let holds = if block.is_ramp() { self.is_ramp_at(block, x) } else { block.shape.is_ground() };
            buried |= holds && self.surface(block, x) < y - stride;
        });
        buried
    }
}
