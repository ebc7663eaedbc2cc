//! Bodies that are a little off, as a real engine's is. A witness has margin if it wins for all of these stand-ins.

use super::{Body, State, World};
use crate::decide::Difference;

/// How a stand-in's move differs from the body's. None has the burial rule: being buried loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quirks {
    /// Added to each move, rightwards and downwards.
    pub(super) error: [i64; 2],
    /// It moves up or down before it moves sideways, and so leaves a ledge a tick later. A sweep along the diagonal
    /// lies between the two orders.
    pub(super) falls_first: bool,
    /// Only a floor that cuts a fall short grounds it.
    pub(super) lands_late: bool,
    /// How far it is put down to start a drop through a plank.
    pub(super) drop: i64,
}

impl Body {
    pub(crate) fn stand_ins(&self) -> impl Iterator<Item = (Difference, Self)> {
        let plain = Quirks { error: [0; 2], falls_first: false, lands_late: false, drop: 0 };
        let with = |quirks: Quirks| {
            let mut body = self.clone();
            // A jump's speed is often a whole number of ticks of gravity, which makes its apex a tie.
            (body.jump_speed, body.quirks) = ((body.jump_speed - quirks.error[1].signum()).max(0), Some(quirks));
            body
        };
        // In thirds of the most: what only a narrow band of errors meets could slip between fewer.
        let most = (self.px / 1000).max(1);
        let rounding =
            [[3, 3], [-3, -3], [3, -3], [-3, 3], [1, -3], [-1, -3], [1, 3], [-1, 3]].map(|thirds: [i64; 2]| {
                let error = thirds.map(|thirds| thirds.signum() * ((thirds.abs() * most + 2) / 3));
                (Difference { engine: "that rounds differently", only_rounds: true }, with(Quirks { error, ..plain }))
            });
        let others = [
            ("whose box, jump and timers are slightly larger", with(Quirks { lands_late: true, ..plain }).scaled(1)),
            ("whose box, jump and timers are slightly smaller", with(plain).scaled(-1)),
            (
                "that collides differently",
                with(Quirks { falls_first: true, lands_late: true, drop: self.tile / 8, ..plain }),
            ),
        ];
        rounding.into_iter().chain(others.map(|(engine, body)| (Difference { engine, only_rounds: false }, body)))
    }

    /// A little larger in all things if `sign` is 1, and smaller if it is -1.
    fn scaled(mut self, sign: i64) -> Self {
        // A box that just fits between tiles was made to.
        let room = |size: i64| (-size).rem_euclid(self.tile) / 2;
        let change =
            |size: i64| if sign > 0 { room(size).min(self.tile / 32) } else { -(size / 8).min(self.tile / 32) };
        self.half_width += change(2 * self.half_width) / 2;
        self.height += change(self.height) / 2;
        self.jump_speed += sign * (self.jump_speed / 500);
        for timer in [&mut self.coyote_ticks, &mut self.buffer_ticks, &mut self.drop_ticks, &mut self.lock_ticks] {
            // Up to a tick is the same as none.
            if *timer > 1 {
                *timer = timer.saturating_add_signed(sign as i16);
            }
        }
        self
    }
}

impl World<'_> {
    /// Does for a stand-in what [`World::travel`] does for the body. Returns whether it is buried.
    pub(super) fn travel_with(&self, quirks: Quirks, state: &mut State, clinging: bool, was_turning: bool) -> bool {
        // A turn that passes through exactly 0 is a tie between two rates.
        if was_turning && state.vx == 0 {
            state.vx = quirks.error[0].signum();
        }
        let error = |speed: i64, error: i64| if speed.abs() > error.abs() { error } else { 0 };
        let (right, down) = (error(state.vx, quirks.error[0]), error(state.vy, quirks.error[1]));
        (state.vx, state.vy) = (state.vx + right, state.vy + down);
        if state.drop == self.body.drop_ticks && !self.is_buried(state.x, state.y + quirks.drop + self.body.stride) {
            state.y += quirks.drop;
        }
        let (before, is_free) = (*state, self.travel_unhindered(state, clinging));
        if !is_free {
            if quirks.falls_first && !clinging {
                state.vx = 0;
                self.sweep(state, false);
                state.vx = before.vx;
                state.vy = if state.y < before.y + before.vy { 0 } else { state.vy };
                self.move_sideways(state);
                self.lift(state, state.y, 0);
            } else {
                self.sweep(state, clinging);
            }
            let is_in_full = !clinging && state.y == before.y + before.vy;
            self.find_contacts(state, if quirks.lands_late && is_in_full { -1 } else { self.body.hover() });
            if quirks.falls_first && clinging && !state.grounded && state.x == before.x + before.vx {
                (state.y, state.vy) = (before.y, 0);
            }
        }
        let corrected = |speed: i64, error: i64| if speed == 0 { 0 } else { speed - error };
        (state.vx, state.vy) = (corrected(state.vx, right), corrected(state.vy, down));
        !is_free && self.is_buried(state.x, state.y)
    }
}
