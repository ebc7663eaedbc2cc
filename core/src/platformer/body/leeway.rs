//! How far the stand-ins can stray from the body. A route that keeps that much room needs none of them to play it.

use super::Body;
use super::quirks::Quirks;
use crate::platformer::span::Span;

/// The most that any stand-in differs from the body. Their timers are up to a tick off too, and they may land, or
/// leave a ledge, a tick late.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leeway {
    /// In a move, either way.
    pub drift: i64,
    /// On each side of the box, wider or narrower.
    pub wider: i64,
    pub taller: i64,
    pub shorter: i64,
    /// In the speed of a jump.
    pub jump: i64,
    /// Downwards, at the start of a drop through a plank.
    pub drop: i64,
    /// Whether that is all in which they differ while they keep clear of walls.
    pub is_complete: bool,
}

impl Leeway {
    pub fn of(body: &Body) -> Self {
        let (mut most, gravities) = (Self::default(), [body.gravity, body.fall_gravity]);
        for (other, quirks) in body.stand_ins().filter_map(|(_, other)| other.quirks.map(|quirks| (other, quirks))) {
            let Quirks { error, drop, falls_first: _, lands_late: _ } = quirks;
            most.drift = most.drift.max(error[0].abs()).max(error[1].abs());
            most.wider = most.wider.max((other.half_width - body.half_width).abs());
            most.taller = most.taller.max(other.height - body.height);
            most.shorter = most.shorter.max(body.height - other.height);
            most.jump = most.jump.max((other.jump_speed - body.jump_speed).abs());
            most.drop = most.drop.max(drop);
        }
        // Running off a ledge must not snap one down to the next row, nor a jump leave it standing.
        most.is_complete = gravities.iter().all(|&it| it + body.run_speed + 3 * body.px < body.tile && it > most.drift)
            && body.jump_speed > 2 * body.gravity + most.jump
            && body.drop_ticks > 3
            // A slide starts a pixel from a wall, where one may well be.
            && body.wall_slide_speed.is_none();
        most
    }
}

/// The heights of the body and all its stand-ins in one flight.
#[derive(Clone, Copy)]
pub(crate) struct Flock {
    pub feet: Span,
    pub vy: Span,
    /// The highest.
    pub head: i64,
}

impl Flock {
    /// Before the first tick, on a floor at `y`.
    pub fn new(body: &Body, leeway: &Leeway, y: i64, jumps: bool) -> Self {
        let jump = Span::new(-body.jump_speed - leeway.jump, (leeway.jump - body.jump_speed).min(0));
        Self { feet: Span::at(y), vy: if jumps { jump } else { Span::ZERO }, head: y - body.height - leeway.taller }
    }

    /// One tick in empty space, in which the button may be let go, or some may still be on the ground.
    #[inline]
    pub fn fall(&mut self, body: &Body, leeway: &Leeway, is_cut: bool, may_stay: bool) {
        let cut = |vy| if is_cut && vy < 0 { body.jump_cut.share_of(vy) } else { vy };
        let (Span { min, max }, gravity, fall_gravity) = (self.vy.map(cut), body.gravity, body.fall_gravity);
        let pulled = match (min > 0, max < 0) {
            (true, _) => Span::new(min + fall_gravity, max + fall_gravity),
            (_, true) => Span::new(min + gravity, max + gravity),
            // At rest, either may apply.
            _ => Span::new((min + gravity).min(fall_gravity), (max + fall_gravity).max(gravity)),
        };
        self.vy = Span::new(if may_stay { 0 } else { pulled.min }, pulled.max).map(|vy| vy.min(body.max_fall));
        let error = |vy: i64| if vy == 0 { 0 } else { leeway.drift };
        let least = self.vy.min - error(self.vy.min);
        self.feet = self.feet.plus(Span::new(least, self.vy.max + error(self.vy.max)));
        self.head += least;
    }

    /// Once the first has come down on a floor at `y`: the ticks until all stand there, if that takes under a second.
    pub fn ticks_to_land(mut self, body: &Body, leeway: &Leeway, y: i64) -> Option<u32> {
        (1..body.hz.max(4)).find(|_| {
            let has_landed = self.feet.min >= y;
            self.fall(body, leeway, false, false);
            has_landed
        })
    }

    /// The highest that a cell can be and still matter. A ramp or a fast fall lifts feet from above the head.
    #[inline]
    pub fn reach_up(&self, body: &Body, before: &Self) -> i64 {
        self.head.min(before.head).min(before.feet.min - body.stride - 1)
    }
}
