use crate::decide::Precision;
use crate::platformer::body::{Body, State};
use crate::platformer::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Grounded,
    /// In a jump that can still be cut, and not yet moving down. A coarse model counts these as airborne.
    Rising,
    Airborne,
}

/// A set of states: every mix of values from these ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StateSet {
    pub x: Span,
    pub y: Span,
    pub vx: Span,
    pub vy: Span,
    pub phase: Phase,
    /// At most this many.
    pub coyote: u16,
    /// At most this many.
    pub air_jumps: u16,
    /// At least this many.
    pub lock: u16,
    /// The way that a wall jump sent it, for as long as its momentum is followed; otherwise 0.
    pub rebound: i8,
}

impl StateSet {
    pub fn of(state: &State, precision: Precision) -> Self {
        // The model allows whatever the body could do with any value of those on the second line.
        #[rustfmt::skip]
        let State {
            x, y, vx, vy, coyote, air_jumps, lock, grounded, rising,
            buffer: _, drop: _, jump_held: _, wall: _, on_plank: _, climbing: _,
        } = *state;
        let is_cuttable = rising && vy <= 0 && precision == Precision::Fine;
        let in_air = if is_cuttable { Phase::Rising } else { Phase::Airborne };
        let phase = if grounded { Phase::Grounded } else { in_air };
        let [x, y, vx, vy] = [x, y, vx, vy].map(Span::at);
        // In place of the cut, which leaves some speed between this one and 0.
        let vy = if rising && phase == Phase::Airborne && vy.min < 0 { vy.hull(Span::ZERO) } else { vy };
        Self { x, y, vx, vy, phase, coyote, air_jumps, lock, rebound: 0 }
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.phase == other.phase
            && self.vy.holds(other.vy)
            && self.x.holds(other.x)
            && self.y.holds(other.y)
            && self.vx.holds(other.vx)
            && self.coyote >= other.coyote
            && self.air_jumps >= other.air_jumps
            && self.lock <= other.lock
    }

    /// Grows to hold a set of the same phase and counts.
    pub fn absorb(&mut self, other: &Self) {
        (self.x, self.y) = (self.x.hull(other.x), self.y.hull(other.y));
        (self.vx, self.vy) = (self.vx.hull(other.vx), self.vy.hull(other.vy));
        self.lock = self.lock.min(other.lock);
    }

    /// With leave to run either way at top speed at once.
    pub fn without_momentum(self, body: &Body) -> Self {
        Self { vx: self.vx.hull(Span::new(-body.run_speed, body.run_speed)), lock: 0, rebound: 0, ..self }
    }

    /// With the jumps that the ground or a ladder gives back.
    pub fn refilled(self, body: &Body) -> Self {
        Self { coyote: body.coyote_ticks, air_jumps: body.air_jumps, ..self.without_momentum(body) }
    }
}
