//! The numbers that a fit may change, and the values that each can take.

use std::ops::{Index, RangeInclusive};

use tileproof_core::body::BodySettings;

/// Paths within this many pixels have not parted. It is above the margins that engines keep.
pub(super) const MARGIN: f64 = 0.15;

/// A setting of the body, or a part of the constant distance between the game's feet and the model's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Knob {
    Width,
    Height,
    RunSpeed,
    GroundAccel,
    GroundDecel,
    AirAccel,
    AirDecel,
    Gravity,
    FallGravity,
    MaxFall,
    JumpSpeed,
    JumpCut,
    CoyoteTime,
    JumpBuffer,
    AirJumps,
    WallSlideSpeed,
    WallJumpX,
    WallJumpY,
    WallJumpLock,
    ClimbSpeed,
    OffsetX,
    OffsetY,
}

use Knob::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Size,
    Speed,
    Rate,
    Share,
    Ticks,
    Count,
    Offset,
}

impl Knob {
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 22] = [
        Width, Height, RunSpeed, GroundAccel, GroundDecel, AirAccel, AirDecel, Gravity, FallGravity, MaxFall, JumpSpeed,
        JumpCut, CoyoteTime, JumpBuffer, AirJumps, WallSlideSpeed, WallJumpX, WallJumpY, WallJumpLock, ClimbSpeed,
        OffsetX, OffsetY,
    ];
    pub(super) const STEERING: [Self; 4] = [GroundAccel, GroundDecel, AirAccel, AirDecel];

    pub(super) fn kind(self) -> Kind {
        match self {
            Width | Height => Kind::Size,
            RunSpeed | MaxFall | JumpSpeed | WallSlideSpeed | WallJumpX | WallJumpY | ClimbSpeed => Kind::Speed,
            GroundAccel | GroundDecel | AirAccel | AirDecel | Gravity | FallGravity => Kind::Rate,
            JumpCut => Kind::Share,
            CoyoteTime | JumpBuffer | WallJumpLock => Kind::Ticks,
            AirJumps => Kind::Count,
            OffsetX | OffsetY => Kind::Offset,
        }
    }

    pub(super) fn is_whole(self) -> bool {
        matches!(self.kind(), Kind::Ticks | Kind::Count)
    }

    /// `air_jumps` is no float, and the offsets are no settings.
    fn field(self, of: &mut BodySettings) -> Option<&mut f64> {
        Some(match self {
            Width => &mut of.width,
            Height => &mut of.height,
            RunSpeed => &mut of.run_speed,
            GroundAccel => &mut of.ground_accel,
            GroundDecel => &mut of.ground_decel,
            AirAccel => &mut of.air_accel,
            AirDecel => &mut of.air_decel,
            Gravity => &mut of.gravity,
            FallGravity => &mut of.fall_gravity,
            MaxFall => &mut of.max_fall,
            JumpSpeed => &mut of.jump_speed,
            JumpCut => &mut of.jump_cut,
            CoyoteTime => &mut of.coyote_time,
            JumpBuffer => &mut of.jump_buffer,
            WallSlideSpeed => &mut of.wall_slide_speed,
            WallJumpX => &mut of.wall_jump_x,
            WallJumpY => &mut of.wall_jump_y,
            WallJumpLock => &mut of.wall_jump_lock,
            ClimbSpeed => &mut of.climb_speed,
            AirJumps | OffsetX | OffsetY => return None,
        })
    }

    /// Its value as a recipe gives it.
    pub(super) fn of(self, settings: &BodySettings) -> f64 {
        let count = if self == AirJumps { settings.air_jumps.into() } else { 0.0 };
        self.field(&mut settings.clone()).map_or(count, |value| *value)
    }
}

/// A value for each knob. Times are in ticks, and no wall slide is one at the greatest speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Guess([f64; Knob::ALL.len()]);

impl Index<Knob> for Guess {
    type Output = f64;

    fn index(&self, knob: Knob) -> &f64 {
        &self.0[knob as usize]
    }
}

/// How odd a body may be. Odd values explain much that is better explained otherwise, as a jump of no speed does a
/// press that came too early, so they are tried last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Freedom {
    /// Values that games have, and no offset.
    Exact,
    /// Those, and an engine's margin as the offset.
    Usual,
    /// Any values.
    Wide,
    /// Any offset too.
    Shifted,
}

/// The bodies that share a `hz`, a `tile_size` and `edges` with the starting one.
pub(super) struct Space {
    given: BodySettings,
    pub(super) start: Guess,
    pub(super) hz: f64,
    pub(super) tile: f64,
    freedom: Freedom,
}

impl Space {
    pub(super) fn around(given: &BodySettings, freedom: Freedom) -> Self {
        let (hz, start) = (f64::from(given.hz), Guess(Knob::ALL.map(|knob| knob.of(given))));
        let mut space = Self { given: given.clone(), start, hz, tile: given.tile_size, freedom };
        space.start = Guess(Knob::ALL.map(|knob| match start[knob] {
            seconds if knob.kind() == Kind::Ticks => (seconds * hz - 1e-9).ceil().max(0.0),
            0.0 if knob == WallSlideSpeed => space.top_speed(),
            value => value,
        }));
        space
    }

    fn top_speed(&self) -> f64 {
        let given = self.given.max_fall.max(2.0 * self.given.wall_slide_speed);
        (4.0 * self.tile * self.hz).min(1e9 / self.hz).max(given)
    }

    /// A round rate that turns the body about within a tick.
    pub(super) fn instant(&self, guess: &Guess) -> f64 {
        let least = 2.0 * guess[RunSpeed].max(guess[WallJumpX]) * self.hz;
        std::iter::successors(Some(1e5), |rate| Some(rate * 10.0)).take(5).find(|&rate| rate >= least).unwrap_or(1e9)
    }

    /// How many steps the model has to one of the knob's units.
    pub(super) fn fineness(&self, knob: Knob) -> f64 {
        match knob.kind() {
            Kind::Size => self.hz * self.hz,
            Kind::Speed => self.hz,
            Kind::Rate | Kind::Ticks | Kind::Count => 1.0,
            Kind::Share | Kind::Offset => 1e5,
        }
    }

    pub(super) fn limits(&self, knob: Knob) -> RangeInclusive<f64> {
        let (least, most) = match knob.kind() {
            Kind::Size => (self.tile / 16.0, 6.0 * self.tile),
            Kind::Speed if matches!(knob, MaxFall | WallSlideSpeed) => (1.0 / self.hz, self.top_speed()),
            Kind::Speed => (0.0, self.top_speed()),
            Kind::Rate => (if Knob::STEERING.contains(&knob) { 0.0 } else { 1.0 }, 1e9),
            Kind::Share => (0.0, 1.0),
            Kind::Ticks => (0.0, (self.hz / 2.0).ceil()),
            Kind::Count => (0.0, 9.0),
            Kind::Offset if self.freedom == Freedom::Exact => (0.0, 0.0),
            Kind::Offset if self.freedom == Freedom::Shifted => (-1e6, 1e6),
            Kind::Offset => (-MARGIN, MARGIN),
        };
        let (least, most) = match knob {
            _ if self.freedom >= Freedom::Wide => (least, most),
            RunSpeed => (2.0 * self.tile, most),
            JumpSpeed | MaxFall => (6.0 * self.tile, most),
            Gravity | FallGravity => (15.0 * self.tile, 250.0 * self.tile),
            GroundAccel | GroundDecel | AirAccel | AirDecel => (6.0 * self.tile, most),
            CoyoteTime | JumpBuffer => (least, (self.hz / 4.0).ceil()),
            _ => (least, most),
        };
        f64::min(least, self.start[knob])..=most.max(self.start[knob])
    }

    /// The size of a large change.
    pub(super) fn scale(&self, guess: &Guess, knob: Knob) -> f64 {
        match knob.kind() {
            Kind::Size => self.tile / 4.0,
            Kind::Speed => guess[knob].max(self.tile),
            Kind::Rate => guess[knob].max(10.0 * self.tile),
            Kind::Share | Kind::Ticks | Kind::Count => 1.0,
            Kind::Offset => 0.02,
        }
    }

    /// With `value` held to the knob's limits.
    pub(super) fn with(&self, mut guess: Guess, knob: Knob, value: f64) -> Guess {
        let (limits, value) = (self.limits(knob), if knob.is_whole() { value.round() } else { value });
        // Not `clamp`, which lets NaN through. Adding 0 drops the sign of a zero.
        guess.0[knob as usize] = value.max(*limits.start()).min(*limits.end()) + 0.0;
        guess
    }

    /// A knob's value as a recipe gives it.
    pub(super) fn typed(&self, knob: Knob, value: f64) -> f64 {
        match knob.kind() {
            _ if value == self.start[knob] => knob.of(&self.given),
            Kind::Ticks => {
                let seconds = |places: f64| (value * places / self.hz).floor() / places;
                let lasts = |seconds: &f64| seconds * self.hz > value - 1.0 + 1e-6;
                [1e2, 1e3, 1e4].map(seconds).into_iter().find(lasts).unwrap_or(seconds(1e5))
            }
            _ if knob == WallSlideSpeed && value >= self.top_speed() => 0.0,
            _ => value,
        }
    }

    pub(super) fn settings(&self, guess: &Guess) -> BodySettings {
        let mut settings = self.given.clone();
        settings.air_jumps = guess[AirJumps] as u32;
        for knob in Knob::ALL.into_iter().filter(|&knob| guess[knob] != self.start[knob]) {
            if let Some(field) = knob.field(&mut settings) {
                *field = self.typed(knob, guess[knob]);
            }
        }
        settings
    }
}

/// `value` with so many significant digits, by `round`, which takes a number to a whole one.
pub(super) fn to_digits(value: f64, digits: i32, round: fn(f64) -> f64) -> f64 {
    // By way of text, since logarithms and powers differ between machines.
    let text = format!("{value:e}");
    let exponent = text.split_once('e').and_then(|(_, exponent)| exponent.parse().ok()).unwrap_or(0) - digits + 1;
    let shifted = |value: f64, by: i32| format!("{value}e{by}").parse().unwrap_or(value);
    shifted(round(shifted(value, -exponent)), exponent)
}
