use super::model::Focus;
use super::span::Span;
use crate::body::{Body, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Grounded,
    /// In a jump that can still be cut, and not yet moving down. A coarse model counts these as airborne.
    Rising,
    Airborne,
}

/// A set of states: every mix of values from these ranges. The buffer, the drop timer and the jump button are left
/// out, since the model may jump, cut a jump or pass a plank whenever the body could with any value of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bundle {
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
    pub kick: i8,
}

impl Bundle {
    pub fn of(state: &State, focus: Focus) -> Self {
        let phase = match state {
            State { grounded: true, .. } => Phase::Grounded,
            State { rising: true, vy: ..=0, .. } if focus == Focus::Sharp => Phase::Rising,
            _ => Phase::Airborne,
        };
        let State { x, y, vx, vy, coyote, air_jumps, lock, .. } = *state;
        let [x, y, vx, vy] = [x, y, vx, vy].map(Span::at);
        // In place of the cut, which leaves some speed between this one and 0.
        let vy = if state.rising && phase == Phase::Airborne && vy.min < 0 { vy.hull(Span::ZERO) } else { vy };
        Self { x, y, vx, vy, phase, coyote, air_jumps, lock, kick: 0 }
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

    /// Grows to hold a bundle of the same phase and counts.
    pub fn absorb(&mut self, other: &Self) {
        (self.x, self.y) = (self.x.hull(other.x), self.y.hull(other.y));
        (self.vx, self.vy) = (self.vx.hull(other.vx), self.vy.hull(other.vy));
        self.lock = self.lock.min(other.lock);
    }

    /// With leave to run either way at top speed at once.
    pub fn without_momentum(self, body: &Body) -> Self {
        Self { vx: self.vx.hull(Span::new(-body.run_speed, body.run_speed)), lock: 0, kick: 0, ..self }
    }

    /// With the jumps that the ground or a ladder gives back.
    pub fn refilled(self, body: &Body) -> Self {
        Self { coyote: body.coyote_ticks, air_jumps: body.air_jumps, ..self.without_momentum(body) }
    }
}
