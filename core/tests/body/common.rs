use std::path::PathBuf;

use tileproof_core::Level;
use tileproof_core::body::{Body, BodySettings, Inputs, Outcome};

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

/// Sets one of the settings that fixtures change.
pub fn set(settings: &mut BodySettings, key: &str, value: f64) {
    match key {
        "hz" => settings.hz = value as u32,
        "air_jumps" => settings.air_jumps = value as u32,
        "wall_slide_speed" => settings.wall_slide_speed = value,
        "wall_jump_x" => settings.wall_jump_x = value,
        "wall_jump_y" => settings.wall_jump_y = value,
        _ => panic!("no fixture was expected to set {key}"),
    }
}

pub fn wins(body: &Body, level: &Level, witness: &Inputs) -> bool {
    body.replay(level, witness).unwrap().finish().outcome == Outcome::Won
}
