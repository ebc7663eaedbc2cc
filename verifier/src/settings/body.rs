//! The `[body]` table.

use serde::Deserialize;
use tileproof_core::Error;
use tileproof_core::body::{Body, BodySettings, Edge, Edges};
use tileproof_core::internal::JumpByHeight;

use super::{set_given, words};

/// The character that levels are proved for, in pixels and seconds.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct BodyTable {
    /// Physics ticks in a second.
    hz: Option<u32>,
    /// The side of a cell.
    tile_size: Option<f64>,
    /// The width of its box.
    width: Option<f64>,
    /// The height of its box.
    height: Option<f64>,
    /// Its top speed.
    run_speed: Option<f64>,
    /// Speeding up on the ground, in px/s².
    ground_accel: Option<f64>,
    /// Slowing down on the ground, in px/s².
    ground_decel: Option<f64>,
    /// Speeding up in the air, in px/s².
    air_accel: Option<f64>,
    /// Slowing down in the air, in px/s².
    air_decel: Option<f64>,
    /// Gravity on the way up, in px/s².
    gravity: Option<f64>,
    /// Gravity on the way down, in px/s².
    fall_gravity: Option<f64>,
    /// Its top speed in a fall.
    max_fall: Option<f64>,
    /// The upward speed that a jump starts with.
    jump_speed: Option<f64>,
    /// In place of `jump_speed`: how high a full jump lifts the feet.
    jump_height: Option<f64>,
    /// In place of `gravity`, with `jump_height`: how long a full jump rises for.
    time_to_apex: Option<f64>,
    /// From 0 to 1: the share of its upward speed that a jump keeps when the button is let go.
    jump_cut: Option<f64>,
    /// How long after leaving the ground it can still jump.
    coyote_time: Option<f64>,
    /// How long an early press is remembered.
    jump_buffer: Option<f64>,
    /// 1 for a double jump.
    air_jumps: Option<u32>,
    /// Its top speed down a wall that it steers into; 0 is off.
    wall_slide_speed: Option<f64>,
    /// A wall jump's speed away from the wall. With `wall_jump_y` also 0, there are no wall jumps.
    wall_jump_x: Option<f64>,
    /// A wall jump's upward speed.
    wall_jump_y: Option<f64>,
    /// How long it cannot steer after a wall jump.
    wall_jump_lock: Option<f64>,
    /// Its speed on ladders; 0 is off.
    climb_speed: Option<f64>,
    /// What lies beyond the map.
    edges: Option<EdgesTable>,
}

/// Each is "open" unless given, or "wall" round joined rooms.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct EdgesTable {
    left: Option<EdgeName>,
    right: Option<EdgeName>,
    top: Option<EdgeName>,
    bottom: Option<EdgeName>,
}

words!(EdgeName for Edge {
    /// Air.
    Open,
    /// Solid.
    Wall,
    /// The other side of the map, for left and right together.
    Wrap,
});

impl BodyTable {
    /// `edge` is for those that the table does not give.
    pub(super) fn build(&self, edge: Edge) -> Result<Body, Error> {
        let mut settings = BodySettings::default();
        let mut edges = Edges { left: edge, right: edge, top: edge, bottom: edge };
        if let Some(given) = &self.edges {
            set_given!(edges, given; left, right, top, bottom);
        }
        settings.edges = edges;
        self.over(settings)
    }

    pub(super) fn jump_by_height(&self) -> Option<JumpByHeight> {
        Some(JumpByHeight {
            height: self.jump_height?,
            time_to_apex: self.time_to_apex,
            fall_gravity: self.fall_gravity,
        })
    }

    /// What an ability with these settings makes of `body`.
    pub(super) fn change(&self, body: &Body) -> Result<Body, Error> {
        let fixed = [
            ("hz", self.hz.is_some()),
            ("tile_size", self.tile_size.is_some()),
            ("width", self.width.is_some()),
            ("height", self.height.is_some()),
            ("edges", self.edges.is_some()),
        ];
        match fixed.into_iter().find(|(_, is_given)| *is_given) {
            Some((key, _)) => Err(Error::setting(key, "this cannot change within a run; set it in [body]")),
            None => self.over(body.settings().clone()),
        }
    }

    fn over(&self, mut settings: BodySettings) -> Result<Body, Error> {
        set_given!(settings, self; hz, tile_size, width, height, run_speed, climb_speed);
        set_given!(settings, self; ground_accel, ground_decel, air_accel, air_decel, gravity, max_fall);
        set_given!(settings, self; jump_speed, jump_cut, coyote_time, jump_buffer, air_jumps);
        set_given!(settings, self; wall_slide_speed, wall_jump_x, wall_jump_y, wall_jump_lock);
        let both = |key, other| Err(Error::setting(key, format!("this sets `{other}`, so give only one of the two")));
        match (self.jump_height, self.time_to_apex) {
            (None, None) => {}
            (None, Some(_)) => return Err(Error::setting("time_to_apex", "give `jump_height` with it")),
            (Some(_), _) if self.jump_speed.is_some() => return both("jump_height", "jump_speed"),
            (Some(_), Some(_)) if self.gravity.is_some() => return both("time_to_apex", "gravity"),
            (Some(height), time_to_apex) => settings.set_jump(height, time_to_apex)?,
        }
        // Last, since `time_to_apex` scales the default.
        set_given!(settings, self; fall_gravity);
        Body::new(&settings)
    }
}
