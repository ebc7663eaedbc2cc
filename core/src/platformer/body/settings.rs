use super::quirks::Quirks;
use super::{Edge, Edges};
use crate::Error;
use crate::play::{Decimal, Scale};

const MAX_HZ: u32 = 10_000;
/// The greatest length, speed or acceleration in units. Any cell's position then fits an `i64`.
const MAX_UNITS: i64 = i32::MAX as i64;
/// The most tiles that a body may span, or cross in a tick. It bounds the work of a tick.
const MAX_TILES: i64 = 64;

/// A character, in pixels and seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySettings {
    /// Physics ticks in a second.
    pub hz: u32,
    /// The side of a cell.
    pub tile_size: f64,
    /// The width of the box.
    pub width: f64,
    /// The height of the box.
    pub height: f64,
    /// The speed that steering leads to.
    pub run_speed: f64,
    /// How fast it gains speed on the ground.
    pub ground_accel: f64,
    /// How fast it loses speed on the ground.
    pub ground_decel: f64,
    /// How fast it gains speed in the air.
    pub air_accel: f64,
    /// How fast it loses speed in the air.
    pub air_decel: f64,
    /// Gravity on the way up.
    pub gravity: f64,
    /// Gravity on the way down.
    pub fall_gravity: f64,
    /// The greatest falling speed.
    pub max_fall: f64,
    /// The upward speed that a jump starts with.
    pub jump_speed: f64,
    /// The share of the upward speed that is kept when the button is let go, from 0 to 1.
    pub jump_cut: f64,
    /// How long after leaving the ground a jump still counts.
    pub coyote_time: f64,
    /// How long a press waits for a chance to jump.
    pub jump_buffer: f64,
    /// Extra jumps between two landings.
    pub air_jumps: u32,
    /// The greatest falling speed while steering into a wall; 0 is off.
    pub wall_slide_speed: f64,
    /// The speed away from the wall in a wall jump. With `wall_jump_y` also 0, there are no wall jumps.
    pub wall_jump_x: f64,
    /// The upward speed of a wall jump.
    pub wall_jump_y: f64,
    /// How long steering is ignored after a wall jump.
    pub wall_jump_lock: f64,
    /// The speed up and down ladders; 0 is off.
    pub climb_speed: f64,
    /// What it meets at the map's edges.
    pub edges: Edges,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self {
            hz: 60,
            tile_size: 16.0,
            width: 10.0,
            height: 14.0,
            run_speed: 110.0,
            ground_accel: 1200.0,
            ground_decel: 1600.0,
            air_accel: 800.0,
            air_decel: 500.0,
            gravity: 1000.0,
            fall_gravity: 1600.0,
            max_fall: 360.0,
            jump_speed: 300.0,
            jump_cut: 0.45,
            coyote_time: 0.09,
            jump_buffer: 0.12,
            air_jumps: 0,
            wall_slide_speed: 0.0,
            wall_jump_x: 0.0,
            wall_jump_y: 0.0,
            wall_jump_lock: 0.15,
            climb_speed: 60.0,
            edges: Edges::default(),
        }
    }
}

/// A character whose settings are checked and rounded to the model's units.
// Lengths are in units of 1/hz² px, speeds in units a tick, and times in ticks.
// Whatever stands in for a tick names every field, so a new one stops the build at each of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Only for showing: a tick reads the fields below.
    pub(crate) settings: BodySettings,
    pub(crate) hz: u32,
    /// Units in a pixel.
    pub(crate) px: i64,
    pub(crate) tile: i64,
    pub(crate) half_width: i64,
    pub(crate) height: i64,
    /// How far a ramp may lift the feet, or let the box dip into a solid.
    pub(crate) stride: i64,
    pub(crate) run_speed: i64,
    pub(crate) ground_accel: i64,
    pub(crate) ground_decel: i64,
    pub(crate) air_accel: i64,
    pub(crate) air_decel: i64,
    pub(crate) gravity: i64,
    pub(crate) fall_gravity: i64,
    pub(crate) max_fall: i64,
    pub(crate) jump_speed: i64,
    pub(crate) jump_cut: Decimal,
    pub(crate) coyote_ticks: u16,
    /// At least 1.
    pub(crate) buffer_ticks: u16,
    pub(crate) drop_ticks: u16,
    pub(crate) lock_ticks: u16,
    pub(crate) air_jumps: u16,
    pub(crate) wall_slide_speed: Option<i64>,
    /// The speeds away from the wall and upwards.
    pub(crate) wall_jump: Option<(i64, i64)>,
    /// 0 if it cannot climb.
    pub(crate) climb_speed: i64,
    pub(crate) edges: Edges,
    /// Only a stand-in has them.
    pub(crate) quirks: Option<Quirks>,
}

impl Body {
    /// Fails on a setting that makes no sense or would overflow.
    pub fn new(settings: &BodySettings) -> Result<Self, Error> {
        #[rustfmt::skip]
        let BodySettings {
            hz, tile_size, width, height, run_speed, ground_accel, ground_decel, air_accel, air_decel, gravity,
            fall_gravity, max_fall, jump_speed, jump_cut, coyote_time, jump_buffer, air_jumps, wall_slide_speed,
            wall_jump_x, wall_jump_y, wall_jump_lock, climb_speed, edges,
        } = *settings;
        if !(1..=MAX_HZ).contains(&hz) {
            return Err(Error::setting("hz", format!("must be from 1 to {MAX_HZ} ticks a second, not {hz}")));
        }
        let (drop_ticks, hz) = (hz.div_ceil(4) as u16, i64::from(hz));
        let px = hz * hz;
        let tile = units("tile_size", tile_size, (px, 1), 1, MAX_UNITS)?;
        let most = MAX_UNITS.min(MAX_TILES * tile);
        let speed = |key, value| units(key, value, (hz, 1), 0, most);
        let rate = |key, value| units(key, value, (1, 1), 0, MAX_UNITS);
        let ticks = |key, seconds: f64| {
            let count = Decimal::new(seconds).and_then(|decimal| u16::try_from(decimal.ceil(hz)).ok());
            count.ok_or_else(|| {
                Error::setting(key, format!("must be from 0 to {} seconds, not {seconds:?}", i64::from(u16::MAX) / hz))
            })
        };
        let half_width = units("width", width, (px, 2), 1, most / 2)?;
        let height = units("height", height, (px, 1), 1, most)?;
        let slide = speed("wall_slide_speed", wall_slide_speed)?;
        let wall_jump = (speed("wall_jump_x", wall_jump_x)?, speed("wall_jump_y", wall_jump_y)?);
        let cut = Decimal::new(jump_cut).filter(|_| jump_cut <= 1.0);
        Ok(Self {
            settings: settings.clone(),
            hz: hz as u32,
            px,
            tile,
            half_width,
            height,
            stride: (half_width + px).min(height / 2),
            run_speed: speed("run_speed", run_speed)?,
            ground_accel: rate("ground_accel", ground_accel)?,
            ground_decel: rate("ground_decel", ground_decel)?,
            air_accel: rate("air_accel", air_accel)?,
            air_decel: rate("air_decel", air_decel)?,
            gravity: units("gravity", gravity, (1, 1), 1, MAX_UNITS)?,
            fall_gravity: units("fall_gravity", fall_gravity, (1, 1), 1, MAX_UNITS)?,
            max_fall: units("max_fall", max_fall, (hz, 1), 1, most)?,
            jump_speed: speed("jump_speed", jump_speed)?,
            jump_cut: cut
                .ok_or_else(|| Error::setting("jump_cut", format!("must be from 0 to 1, not {jump_cut:?}")))?,
            coyote_ticks: ticks("coyote_time", coyote_time)?,
            buffer_ticks: ticks("jump_buffer", jump_buffer)?.max(1),
            drop_ticks,
            lock_ticks: ticks("wall_jump_lock", wall_jump_lock)?,
            air_jumps: u16::try_from(air_jumps)
                .map_err(|_| Error::setting("air_jumps", format!("must be from 0 to {}, not {air_jumps}", u16::MAX)))?,
            wall_slide_speed: (wall_slide_speed > 0.0).then_some(slide),
            wall_jump: (wall_jump_x > 0.0 || wall_jump_y > 0.0).then_some(wall_jump),
            climb_speed: speed("climb_speed", climb_speed)?,
            edges: edges.checked()?,
            quirks: None,
        })
    }

    /// The settings that it was made from.
    pub fn settings(&self) -> &BodySettings {
        &self.settings
    }

    /// The same body between two walls.
    pub(crate) fn walled_in(&self) -> Self {
        let mut body = self.clone();
        (body.edges.left, body.edges.right) = (Edge::Wall, Edge::Wall);
        body
    }

    #[inline]
    pub(crate) fn scale(&self) -> Scale {
        Scale { px: self.px, tile: self.tile, half_width: self.half_width, height: self.height }
    }

    /// How far above a floor the feet may be and still stand on it: less than half a pixel.
    #[inline]
    pub(crate) fn hover(&self) -> i64 {
        (self.px - 1) / 2
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::new(&BodySettings::default()).expect("the default settings are valid")
    }
}

/// `value * times / over`, rounded, if that is from `least` to `most`.
fn units(key: &str, value: f64, (times, over): (i64, i64), least: i64, most: i64) -> Result<i64, Error> {
    let message = match Decimal::new(value).map(|decimal| decimal.nearest(times, over)) {
        Some(units) if (least.into()..=most.into()).contains(&units) => return Ok(units as i64),
        Some(0) if value > 0.0 => format!("{value:?} rounds to 0 in the model's units; it must be larger"),
        _ if value > 0.0 => {
            let why = if most < MAX_UNITS / 2 { format!("{MAX_TILES} tiles") } else { "it would overflow".into() };
            format!("{value:?} is past the limit of {} for this hz and tile size ({why})", most * over / times)
        }
        _ => format!("must be {}, not {value:?}", if least > 0 { "above 0" } else { "0 or more" }),
    };
    Err(Error::setting(key, message))
}
