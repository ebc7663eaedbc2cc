//! Step 6 of a tick: the move sideways, then up or down.

use super::model::{Model, Successors};
use super::settle::Arrival;
use super::state_set::{Phase, StateSet};
use crate::Shape;
use crate::map::shape::ramp;
use crate::platformer::body::{Block, Edge};
use crate::platformer::span::{FAR, Span};

/// The vertical part of a move.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// All upwards, or none.
    pub dy: Span,
    /// The top of the ladder that is being climbed.
    pub highest: i64,
    /// Whether the body may follow the ground down.
    pub clinging: bool,
    /// Whether it may still count as rising afterwards, even if it lands.
    pub rising: bool,
}

impl Model<'_> {
    pub fn travel(&self, now: &StateSet, motion: Motion, out: &mut Successors) {
        if self.move_vertically(&self.move_sideways(now), now.vx, motion, out) {
            self.halt(now, motion, out);
        }
    }

    /// What becomes of the states that a move would bury.
    pub fn halt(&self, now: &StateSet, motion: Motion, out: &mut Successors) {
        let halted = StateSet { vx: Span::ZERO, ..*now };
        if self.move_vertically(&self.move_sideways(&halted), Span::ZERO, motion, out) {
            for (strip, x) in self.layout.strips.split(now.x) {
                let stuck = StateSet { x, vy: Span::ZERO, phase: Phase::Airborne, ..halted };
                self.settle(strip, &stuck, Arrival::Stuck, out);
            }
        }
    }

    /// Ends the move of a set that set out at `vx` and has `moved` sideways. Returns whether some state may end up buried.
    pub fn move_vertically(&self, moved: &StateSet, vx: Span, motion: Motion, out: &mut Successors) -> bool {
        let snap = if motion.clinging { vx.max.max(-vx.min) + 2 * self.body.px } else { 0 };
        let mut buried = false;
        let mut rest = Some(moved.x);
        while let Some(mut x) = rest.take() {
            if self.world.edges.wrap() {
                (x, rest) = wrapped_part(x, self.world.width());
            }
            for (strip, x) in self.layout.strips.split(x) {
                let part = StateSet { x, ..*moved };
                buried |= if motion.dy.max < 0 {
                    self.move_up(strip, &part, motion, out)
                } else {
                    self.move_down(strip, &part, motion.dy, snap, out)
                };
            }
        }
        buried
    }

    pub fn move_sideways(&self, now: &StateSet) -> StateSet {
        let (mut left, mut right) = (self.limit(now, -1), self.limit(now, 1));
        // In the endless sky no one block stops every state, but the wall as a whole does.
        if self.world.edges.left == Edge::Wall {
            left = left.max(self.body.half_width).min(right);
        }
        if self.world.edges.right == Edge::Wall {
            right = right.min(self.world.width() - self.body.half_width).max(left);
        }
        let mut moved = StateSet { x: now.x.plus(now.vx).map(|x| x.clamp(left, right)), ..*now };
        if !now.vx.holds(Span::ZERO) {
            let (side, speed) = if now.vx.min > 0 { (1, now.vx.max) } else { (-1, -now.vx.min) };
            if self.near_face(now, side, speed).is_some() {
                (moved.x, moved.vx) = (moved.x.hull(now.x), now.vx.hull(Span::ZERO));
            }
        }
        moved
    }

    /// The furthest x towards `side` that any state gets, if some face stops them all.
    fn limit(&self, now: &StateSet, side: i64) -> i64 {
        let (StateSet { x, y, vx, .. }, half_width, stride) = (*now, self.body.half_width, self.body.stride);
        let (edge, step) = if side > 0 { (x.max + half_width, vx.max) } else { (x.min - half_width, vx.min) };
        let mut room = FAR;
        if step * side > 0 {
            self.world.each_block(edge.min(edge + step)..edge.max(edge + step), self.shared_rows(y), |block| {
                let gap = (self.face(block, side) - edge) * side;
                let stops_all = || match block.shape {
                    Shape::Solid => block.top < y.min - stride || !self.may_ride_ramp(now),
                    ramp!() => self.ramp_blocks(block, side, y.min),
                    Shape::None | Shape::OneWay | Shape::Hazard | Shape::Ladder | Shape::Pickup => false,
                };
                if (0..room).contains(&gap) && stops_all() {
                    room = gap;
                }
            });
        }
        edge + (room - half_width) * side
    }

    /// The side of a block that a move towards `side` meets.
    fn face(&self, block: Block, side: i64) -> i64 {
        if side > 0 { block.left } else { block.left + self.body.tile }
    }

    fn ramp_blocks(&self, block: Block, side: i64, feet: i64) -> bool {
        let (tile, stride) = (self.body.tile, self.body.stride);
        block.is_ramp() && self.world.surface(block, self.face(block, side)) + stride < feet.min(block.top + tile)
    }

    fn may_ride_ramp(&self, &StateSet { x, y, .. }: &StateSet) -> bool {
        let (px, mut rides) = (self.body.px, false);
        if self.layout.has_ramps {
            self.world.each_block(x.min..x.max + 1, y.min - px - 1..y.max + px + 1, |block| {
                let over = self.centred_on(block, x).filter(|_| block.is_ramp());
                rides |= over.is_some_and(|x| self.surface(block, x).within(y.min - px, y.max + px).is_some());
            });
        }
        rides
    }

    /// Visits each face that may cut a move of `distance` towards `side` short: the x at which the box touches it, and
    /// the part of the set's x that is so near.
    pub fn each_face(
        &self,
        &StateSet { x, y, .. }: &StateSet,
        side: i64,
        distance: i64,
        mut visit: impl FnMut(i64, Span),
    ) {
        let half_width = self.body.half_width;
        let ahead = Span::at(side * half_width).hull(Span::at(side * (half_width + distance))).plus(x);
        self.world.each_block(ahead.min..ahead.max, self.some_rows(y), |block| {
            let touching = self.face(block, side) - side * half_width;
            let from = Span::at(touching).hull(Span::at(touching - side * (distance - 1)));
            if let Some(part) = x.within(from.min, from.max)
                && (block.shape == Shape::Solid || self.ramp_blocks(block, side, y.max))
            {
                visit(touching, part);
            }
        });
    }

    /// The part of the set's x from which a move of `distance` towards `side` may be cut short.
    fn near_face(&self, set: &StateSet, side: i64, distance: i64) -> Option<Span> {
        let mut near = None;
        self.each_face(set, side, distance, |_, part| near = Some(near.map_or(part, |near| part.hull(near))));
        near
    }

    /// The part of the set's x that may be at a wall on `side`.
    pub fn at_wall(&self, set: &StateSet, side: i64) -> Option<Span> {
        self.near_face(set, side, self.body.px)
    }

    fn move_up(&self, strip: u32, now: &StateSet, motion: Motion, out: &mut Successors) -> bool {
        let (StateSet { x, y, .. }, tile, height) = (*now, self.body.tile, self.body.height);
        let moved = y.plus(motion.dy).map(|y| y.max(motion.highest));
        let overhead = moved.min - height..y.max - height;
        let (mut highest, mut is_open) = (moved.min, true);
        let columns = self.shared_columns(x);
        self.world.each_block(self.some_columns(x), overhead.clone(), |block| {
            let stop = block.top + tile + height;
            is_open &= !block.shape.is_ground();
            if block.shape.is_ground() && stop <= y.min && block.left < columns.end && block.left + tile > columns.start
            {
                highest = highest.max(stop);
            }
        });
        let mut buried = false;
        if let Some(y) = moved.within(highest, FAR) {
            buried |= self.settle(strip, &StateSet { y, ..*now }, Arrival::Rose, out);
        }
        if !is_open {
            self.world.each_block(self.some_columns(x), overhead, |block| {
                let stop = block.top + tile + height;
                if block.shape.is_ground() && (highest..=y.max).contains(&stop) {
                    let bumped = StateSet { y: Span::at(stop), vy: Span::ZERO, phase: Phase::Airborne, ..*now };
                    buried |= self.settle(strip, &bumped, Arrival::Rose, out);
                }
            });
        }
        buried
    }

    /// Where over `x` a block carries the box, and at what heights.
    pub fn carrier(&self, block: Block, x: Span) -> Option<(Span, Span)> {
        let (tile, half_width) = (self.body.tile, self.body.half_width);
        let x = match block.shape {
            Shape::Solid | Shape::OneWay => x.within(block.left - half_width + 1, block.left + tile + half_width - 1),
            ramp!() => self.centred_on(block, x),
            Shape::None | Shape::Hazard | Shape::Ladder | Shape::Pickup => None,
        }?;
        Some((x, self.surface(block, x)))
    }

    fn move_down(&self, strip: u32, now: &StateSet, dy: Span, snap: i64, out: &mut Successors) -> bool {
        let StateSet { x, y, .. } = *now;
        let moved = y.plus(dy);
        let (lifted_from, deepest) = (y.min - self.body.stride - dy.max, moved.max + snap);
        let (mut lowest, mut is_open) = (FAR, true);
        self.world.each_block(self.some_columns(x), lifted_from - 1..deepest, |block| {
            let Some((over, surface)) = self.carrier(block, x) else { return };
            is_open = false;
            // A plank stops nothing for certain: the body may be dropping.
            if block.shape.is_ground() && over == x && surface.min >= y.max {
                lowest = lowest.min(surface.max);
            }
        });
        let mut buried = false;
        if let Some(y) = moved.within(-FAR, lowest) {
            buried |= self.settle(strip, &StateSet { y, ..*now }, Arrival::Fell, out);
        }
        if !is_open {
            self.world.each_block(self.some_columns(x), lifted_from - 1..deepest, |block| {
                let Some((over, surface)) = self.carrier(block, x) else { return };
                if let Some(y) = surface.within(y.min, lowest.min(deepest - 1)) {
                    buried |= self.settle(strip, &StateSet { x: over, y, ..*now }, Arrival::Landed, out);
                }
                if let Some(x) = self.centred_on(block, x).filter(|_| block.shape.is_ground())
                    && let Some(y) = surface.within(lifted_from, lowest.min(moved.max) - 1)
                {
                    buried |= self.settle(strip, &StateSet { x, y, ..*now }, Arrival::Lifted, out);
                }
            });
        }
        buried
    }
}

/// The part of `x` before the next seam, moved onto the map, and what is left.
fn wrapped_part(x: Span, width: i64) -> (Span, Option<Span>) {
    let start = x.min - x.min.rem_euclid(width);
    (Span::new(x.min - start, (x.max - start).min(width - 1)), x.within(start + width, x.max))
}
