//! Every way in which states are taken for the same. Each names all fields, so that none can miss a new one.

use super::{Body, State};
use crate::play::{Pose, mix};

/// The search's levels of detail.
pub(super) const DETAILS: u8 = 4;

/// A whole state within its cell.
#[derive(PartialEq, Eq, Hash)]
pub struct ExactKey(u64, u64, u64, u64);

/// The first flag is the highest bit.
#[inline]
fn bits<const COUNT: usize>(flags: [bool; COUNT]) -> u8 {
    const { assert!(COUNT <= 8) };
    flags.into_iter().fold(0, |all, flag| all << 1 | u8::from(flag))
}

impl State {
    /// For the tick cache: equal only for equal states, seen from `corner`, with equal `extra` bytes.
    #[inline]
    pub fn exact_key(&self, (left, top): (i64, i64), extra: [u8; 2]) -> ExactKey {
        #[rustfmt::skip]
        let Self {
            x, y, vx, vy, coyote, buffer, drop, lock, air_jumps, wall, grounded, on_plank, rising, jump_held, climbing,
        } = *self;
        // Every length and speed here fits 32 bits, by the limits on a body's settings.
        let pair = |high: i64, low: i64| (high as u64) << 32 | u64::from(low as u32);
        let four = |parts: [u16; 4]| parts.into_iter().fold(0, |all, part| all << 16 | u64::from(part));
        let (flags, extra) = (bits([grounded, on_plank, rising, jump_held, climbing]), u16::from_le_bytes(extra));
        let rest = four([air_jumps, wall as u16, flags.into(), extra]);
        ExactKey(pair(x - left, y - top), pair(vx, vy), four([coyote, buffer, drop, lock]), rest)
    }

    /// For the search: shared by states that are alike at this level of detail. A chance collision only loses a state.
    #[inline]
    pub(super) fn bucket(&self, body: &Body, detail: u8) -> u64 {
        #[rustfmt::skip]
        let Self {
            x, y, vx, vy, coyote, drop, lock, air_jumps, wall, grounded, rising, jump_held, climbing,
            buffer: _, on_plank: _,
        } = *self;
        #[rustfmt::skip]
        let Body {
            tile, half_width, run_speed, jump_speed, max_fall,
            settings: _, hz: _, px: _, height: _, stride: _, ground_accel: _, ground_decel: _, air_accel: _,
            air_decel: _, gravity: _, fall_gravity: _, jump_cut: _, coyote_ticks: _, buffer_ticks: _, drop_ticks: _,
            lock_ticks: _, air_jumps: _, wall_slide_speed: _, wall_jump: _, climb_speed: _, edges: _, quirks: _,
        } = *body;
        let step = |whole: i64, parts: [i64; DETAILS as usize]| (whole / parts[usize::from(detail)]).max(1);
        let length = step(tile.min(4 * half_width), [2, 3, 6, 16]);
        let flags = bits([grounded, rising, jump_held, climbing, coyote > 0, drop > 0, lock > 0, wall != 0]);
        let parts = [
            x.div_euclid(length),
            y.div_euclid(length),
            vx / step(run_speed, [1, 2, 3, 6]),
            vy.div_euclid(step(jump_speed.max(max_fall), [2, 4, 8, 16])),
            i64::from(air_jumps) << 8 | i64::from(flags),
        ];
        parts.into_iter().fold(mix(1, u64::from(detail) << 8), |hash, part| mix(hash, part as u64))
    }

    /// For a tour and for the bot, which go on from only one of the footings that look alike.
    #[inline]
    pub fn pose(&self, body: &Body) -> Pose {
        #[rustfmt::skip]
        let Self {
            x, y, vx, grounded, climbing,
            vy: _, coyote: _, buffer: _, drop: _, lock: _, air_jumps: _, wall: _, on_plank: _, rising: _, jump_held: _,
        } = *self;
        let pace = if vx.abs() >= body.run_speed { vx.signum() as i8 } else { 0 };
        Pose { x, y, pace, grounded, has_footing: grounded || climbing }
    }

    /// For the bot: a pose to a quarter of a tile, with two `extra` flags.
    pub fn standing_key(&self, body: &Body, extra: [bool; 2]) -> [i64; 3] {
        let (Pose { x, y, pace: _, grounded: _, has_footing: _ }, quarter) = (self.pose(body), body.tile / 4 + 1);
        [x / quarter, y / quarter, bits([extra[0], extra[1], self.vx == 0, self.vx.abs() == body.run_speed]).into()]
    }
}
