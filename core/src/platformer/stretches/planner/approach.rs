//! The way along one floor to where a move starts. On flat ground x depends on the keys alone, so no cell is read.

use crate::platformer::body::{Body, Keys};
use crate::platformer::span::Span;

/// Keys, and the ticks to hold them for.
pub(super) type Word = (Keys, u32);

/// The most taps that are tried to line a run up with a ledge.
const MOST_TAPS: i64 = 16;

/// How far a body at `speed` goes once it lets go.
pub(super) fn braking_distance(speed: i64, decel: i64) -> i64 {
    let ticks = speed / decel.max(1);
    ticks * speed - decel * ticks * (ticks + 1) / 2
}

/// How far a body goes until it has full speed, from `speed`.
pub(super) fn run_up(body: &Body, speed: i64) -> i64 {
    let ticks = (body.run_speed - speed - 1).div_euclid(body.ground_accel);
    if ticks < 0 { 0 } else { ticks * speed + body.ground_accel * ticks * (ticks + 1) / 2 + body.run_speed }
}

pub(super) struct Approach<'a> {
    pub body: &'a Body,
    /// Where the body may be. Each method gives `None` if it has left that.
    pub range: Span,
    pub x: i64,
    pub vx: i64,
    pub words: &'a mut Vec<Word>,
}

impl Approach<'_> {
    /// Steers for so many ticks.
    pub fn hold(&mut self, side: i64, ticks: i64) {
        self.words.push((Keys::towards(side), ticks as u32));
        for left in (1..=ticks).rev() {
            if self.vx == side * self.body.run_speed {
                return self.x += left * self.vx;
            }
            self.vx = self.body.steer(self.vx, side, true);
            self.x += self.vx;
        }
    }

    fn stays(&self) -> Option<()> {
        self.range.holds(Span::at(self.x)).then_some(())
    }

    /// It never steers against its speed: engines differ in a turn that passes through exactly 0.
    pub fn stop(&mut self) -> Option<()> {
        self.hold(0, (self.vx.abs() + self.body.ground_decel - 1) / self.body.ground_decel);
        self.stays()
    }

    /// Comes to rest at `x`, or just short of it.
    pub fn walk_to(&mut self, x: i64) -> Option<()> {
        let (body, x) = (self.body, x.max(self.range.min).min(self.range.max));
        let resting = self.x + self.vx.signum() * braking_distance(self.vx.abs(), body.ground_decel);
        let side = (x - resting).signum();
        if self.vx * side <= 0 {
            self.stop()?;
        }
        let (mut left, mut speed, mut ticks) = ((x - self.x) * side, self.vx.abs(), 0);
        if side == 0 {
            return Some(());
        }
        loop {
            speed = body.steer(speed, 1, true);
            let spare = left - speed - braking_distance(speed, body.ground_decel);
            if spare < 0 {
                break;
            } else if speed == body.run_speed {
                ticks += 1 + spare / speed;
                break;
            }
            (left, ticks) = (left - speed, ticks + 1);
        }
        self.hold(side, ticks);
        self.stop()
    }

    /// Runs towards `side` for as long as it does not pass `x`. It backs up first if it needs a longer run-up.
    pub fn run_to(&mut self, side: i64, x: i64) -> Option<()> {
        if self.vx * side < 0 {
            self.stop()?;
        }
        if (x - self.x) * side < run_up(self.body, self.vx.abs()) {
            self.back_up(side, x, 0)?;
        }
        let (mut left, mut speed, mut ticks) = ((x - self.x) * side, self.vx.abs(), 0);
        while speed < self.body.run_speed && self.body.steer(speed, 1, true) <= left {
            speed = self.body.steer(speed, 1, true);
            (left, ticks) = (left - speed, ticks + 1);
        }
        self.hold(side, ticks + if speed == self.body.run_speed { left / speed } else { 0 });
        self.stays()
    }

    fn back_up(&mut self, side: i64, x: i64, spare: i64) -> Option<()> {
        self.walk_to(x - side * (run_up(self.body, 0) + 3 * self.body.run_speed + spare))
    }

    /// As [`Approach::run_to`], after the taps with which its last step ends nearest to `x`.
    pub fn run_to_exactly(&mut self, side: i64, x: i64) -> Option<()> {
        let body = self.body;
        let first_step = body.steer(0, 1, true);
        let tap = first_step + braking_distance(first_step, body.ground_decel);
        let most = MOST_TAPS.min(body.run_speed / tap + 1);
        self.back_up(side, x, most * tap)?;
        let spare = (x - self.x) * side - run_up(body, 0);
        let choices = (0..=most).filter(|taps| taps * tap <= spare);
        for _ in 0..choices.min_by_key(|taps| (spare - taps * tap) % body.run_speed).unwrap_or(0) {
            self.hold(side, 1);
            self.stop()?;
        }
        self.run_to(side, x)
    }
}
