//! Steps 1 to 5 of a tick, for every choice of keys at once: timers, steering, jumps and gravity.

use super::model::{MAX_AIR_JUMPS, Model, Successors};
use super::state_set::{Phase, StateSet};
use super::travel::Motion;
use crate::Shape;
use crate::decide::Precision;
use crate::platformer::span::{FAR, Span};

/// Takes each set that is ready to move.
pub(super) trait Mover: FnMut(&StateSet, Motion) {}
impl<F: FnMut(&StateSet, Motion)> Mover for F {}

impl Model<'_> {
    /// Adds to `out` all that one tick can make of `from`.
    pub fn step(&self, from: &StateSet, out: &mut Successors) {
        let travel = &mut |now: &StateSet, motion| self.travel(now, motion, out);
        self.run_and_jump(from, travel);
        self.climb(from, travel);
    }

    /// All but what it does on a ladder.
    pub fn run_and_jump(&self, from: &StateSet, out: &mut impl Mover) {
        let body = self.body;
        let grounded = from.phase == Phase::Grounded;
        let mut now = StateSet { coyote: from.coyote.saturating_sub(1), lock: from.lock.saturating_sub(1), ..*from };
        if grounded {
            now = now.refilled(body);
        }
        now.vx = self.steer(&now, grounded);
        self.fall(now, out);
        // The button is still down from the last jump.
        if self.is_strict && from.phase == Phase::Rising {
            return;
        }
        // A press waits only while no jump is left, so one that is made in the air is held in its first tick.
        let may_cut = grounded || !self.is_strict;
        if grounded || now.coyote > 0 {
            self.jump(now, body.jump_speed, may_cut, out);
        }
        if !grounded && now.air_jumps > 0 {
            let spent = u16::from(now.air_jumps <= MAX_AIR_JUMPS);
            self.jump(StateSet { air_jumps: now.air_jumps - spent, ..now }, body.jump_speed, may_cut, out);
        }
        if let Some((away, up)) = body.wall_jump.filter(|_| !grounded) {
            for side in [-1, 1] {
                let Some(x) = self.at_wall(&now, side) else { continue };
                let (vx, rebound) = (Span::at(-side * away), -side as i8);
                self.jump(StateSet { x, vx, lock: body.lock_ticks, rebound, ..now }, up, true, out);
            }
        }
    }

    /// The sideways speeds after a tick of any steering. A `supported` body may also have just let go.
    fn steer(&self, set: &StateSet, supported: bool) -> Span {
        let (StateSet { vx, lock, .. }, run) = (*set, self.body.run_speed);
        if vx == Span::new(-run, run) {
            return vx;
        }
        // Between these speeds the rate is fixed, so the extremes lie at them.
        let speeds = [vx.min, -run, 1 - run, -1, 0, 1, run - 1, run, vx.max].map(|speed| speed.clamp(vx.min, vx.max));
        let mut steered = Span::at(self.body.steer(vx.min, 0, false));
        for direction in if lock > 0 { 0..=0 } else { -1..=1 } {
            for speed in speeds {
                let [one, other] = [false, supported].map(|grip| Span::at(self.body.steer(speed, direction, grip)));
                steered = steered.hull(one).hull(other);
            }
        }
        steered
    }

    fn jump(&self, from: StateSet, speed: i64, may_cut: bool, out: &mut impl Mover) {
        let (vy, phase) = match self.layout.precision {
            Precision::Coarse => (Span::new(-speed, 0), Phase::Airborne),
            Precision::Fine => (Span::at(-speed), Phase::Rising),
        };
        let now = StateSet { vy, phase, coyote: 0, ..from };
        if may_cut { self.fall(now, out) } else { self.pull(now, out) }
    }

    /// The jump cut, and then the rest.
    fn fall(&self, now: StateSet, out: &mut impl Mover) {
        if let (Phase::Rising, Some(vy)) = (now.phase, now.vy.within(-FAR, -1)) {
            let vy = vy.map(|speed| self.body.jump_cut.share_of(speed));
            self.pull(StateSet { vy, phase: Phase::Airborne, ..now }, out);
        }
        self.pull(now, out);
    }

    /// Gravity, and then the rest.
    fn pull(&self, now: StateSet, out: &mut impl Mover) {
        let (gravity, fall_gravity) = (self.body.gravity, self.body.fall_gravity);
        let upward = now.vy.within(-FAR, -1);
        let from_rest = match now.phase {
            Phase::Rising => Span::at(fall_gravity),
            Phase::Airborne if self.layout.precision == Precision::Fine => Span::at(gravity),
            Phase::Grounded if self.is_strict => {
                if self.may_stand_rising {
                    self.slide(StateSet { vy: Span::at(fall_gravity), ..now }, false, out);
                }
                Span::at(gravity)
            }
            // It may be rising or not; so may a body that has landed at the top of a jump.
            Phase::Airborne | Phase::Grounded => Span::at(gravity).hull(Span::at(fall_gravity)),
        };
        let parts = [
            upward.map(|vy| vy.plus(Span::at(gravity))),
            now.vy.within(0, 0).map(|_| from_rest),
            now.vy.within(1, FAR).map(|vy| vy.plus(Span::at(fall_gravity))),
        ];
        let Some(vy) = parts.into_iter().flatten().reduce(Span::hull) else { return };
        self.slide(StateSet { vy, ..now }, now.phase == Phase::Rising && upward.is_some(), out);
    }

    /// The limits to a fall's speed, and then the move.
    fn slide(&self, now: StateSet, rising: bool, out: &mut impl Mover) {
        let now = StateSet { vy: now.vy.map(|speed| speed.min(self.body.max_fall)), ..now };
        self.fly(now, rising, out);
        if let Some(slide) = self.body.wall_slide_speed.filter(|&slide| slide < now.vy.min) {
            for x in [-1, 1].into_iter().filter_map(|side| self.at_wall(&now, side)) {
                self.fly(StateSet { x, vy: Span::at(slide), ..now }, rising, out);
            }
        }
    }

    /// Moves those going up, those at rest and those going down apart, since different rules apply to them.
    fn fly(&self, now: StateSet, rising: bool, out: &mut impl Mover) {
        let clinging = now.phase == Phase::Grounded;
        let (at_rest, down) = if rising { (now.vy.within(0, 0), 1) } else { (None, 0) };
        let jumping = if rising { Phase::Rising } else { Phase::Airborne };
        let parts =
            [(now.vy.within(-FAR, -1), jumping), (at_rest, jumping), (now.vy.within(down, FAR), Phase::Airborne)];
        for (vy, phase) in parts {
            let Some(vy) = vy else { continue };
            out(&StateSet { vy, phase, ..now }, Motion { dy: vy, highest: -FAR, clinging, rising });
        }
    }

    /// Holds each ladder in reach, to climb it or jump off it.
    pub fn climb(&self, from: &StateSet, out: &mut impl Mover) {
        if !self.layout.has_ladders || from.vy.max < 0 {
            return;
        }
        let (tile, height) = (self.body.tile, self.body.height);
        // A slow climb would take many steps to show the same.
        let speed = self.body.climb_speed.max(tile.min(height) / 4);
        self.world.each_block(from.x.min..from.x.max + 1, from.y.min - height..from.y.max + 1, |block| {
            let place = self.centred_on(block, from.x).zip(from.y.within(block.top, block.top + tile + height - 1));
            let Some((x, y)) = place.filter(|_| block.shape == Shape::Ladder) else { return };
            let mut held = StateSet { x, y, vy: Span::ZERO, phase: Phase::Airborne, ..from.refilled(self.body) };
            held.vx = self.steer(&held, true);
            let (column, mut top_row) = (block.left / tile, block.top / tile);
            while top_row * tile > y.min - speed && self.world.shape_at(column, top_row - 1) == Shape::Ladder {
                top_row -= 1;
            }
            for dy in [Span::new(-speed.max(1), -1), Span::new(0, speed)] {
                out(&held, Motion { dy, highest: top_row * tile, clinging: false, rising: false });
            }
            self.jump(held, self.body.jump_speed, true, out);
        });
    }
}
