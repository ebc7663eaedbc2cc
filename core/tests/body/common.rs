use std::path::PathBuf;

use tileproof_core::Level;
use tileproof_core::body::{Body, BodySettings, Inputs, Outcome};
use tileproof_core::generate::Platformer;

/// In njin mode, running right and jumping at pits and walls loses these seeds of `platformer.toml`.
pub const HARD_FOR_A_PLAIN_BOT: [u32; 4] = [290, 814, 914, 917];

pub type Field = fn(&mut BodySettings) -> &mut f64;

pub const FIELDS: [(&str, Field); 20] = [
    ("tile_size", |s| &mut s.tile_size),
    ("width", |s| &mut s.width),
    ("height", |s| &mut s.height),
    ("run_speed", |s| &mut s.run_speed),
    ("ground_accel", |s| &mut s.ground_accel),
    ("ground_decel", |s| &mut s.ground_decel),
    ("air_accel", |s| &mut s.air_accel),
    ("air_decel", |s| &mut s.air_decel),
    ("gravity", |s| &mut s.gravity),
    ("fall_gravity", |s| &mut s.fall_gravity),
    ("max_fall", |s| &mut s.max_fall),
    ("jump_speed", |s| &mut s.jump_speed),
    ("jump_cut", |s| &mut s.jump_cut),
    ("coyote_time", |s| &mut s.coyote_time),
    ("jump_buffer", |s| &mut s.jump_buffer),
    ("wall_slide_speed", |s| &mut s.wall_slide_speed),
    ("wall_jump_x", |s| &mut s.wall_jump_x),
    ("wall_jump_y", |s| &mut s.wall_jump_y),
    ("wall_jump_lock", |s| &mut s.wall_jump_lock),
    ("climb_speed", |s| &mut s.climb_speed),
];

pub fn fixture(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(path)
}

pub fn level(rows: &[&str]) -> Level {
    Level::from_text(&rows.join("\n")).unwrap()
}

pub fn body(change: impl FnOnce(&mut BodySettings)) -> Body {
    let mut settings = BodySettings::default();
    change(&mut settings);
    Body::new(&settings).unwrap()
}

/// The generator of `platformer.toml`, or of `slopes.toml`.
pub fn platformer(slopes: bool) -> Platformer {
    let mut platformer = Platformer::new(0, 1);
    (platformer.width, platformer.deep_tile, platformer.platform_tile) = (160, Some(2), Some(94));
    (platformer.caves, platformer.pit_chance, platformer.platform_chance) = (0.2, 0.06, 0.05);
    (platformer.slope_r_tile, platformer.slope_l_tile) = (slopes.then_some(97), slopes.then_some(98));
    platformer
}

pub fn set(settings: &mut BodySettings, key: &str, value: f64) {
    match key {
        "hz" => settings.hz = value as u32,
        "air_jumps" => settings.air_jumps = value as u32,
        _ => *FIELDS.iter().find(|field| field.0 == key).expect(key).1(settings) = value,
    }
}

pub fn wins(body: &Body, level: &Level, witness: &Inputs) -> bool {
    body.replay(level, witness).unwrap().finish().outcome == Outcome::Won
}
