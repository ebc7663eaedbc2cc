//! The settings of a body that a mend may change.

use super::body::BodySettings;
use crate::decide::Setting;
use crate::play::CauseKind;

/// The keys with which a recipe gave the jump, in place of `jump_speed`.
#[derive(Clone, Copy, Debug)]
pub struct JumpByHeight {
    /// `jump_height`
    pub height: f64,
    /// If it is given, the default gravities are scaled to suit.
    pub time_to_apex: Option<f64>,
    /// If it is given, it is not scaled.
    pub fall_gravity: Option<f64>,
}

/// Each as it is, with the furthest value worth a try.
pub(super) fn settings_against(
    body: &BodySettings,
    jump: Option<JumpByHeight>,
    kind: CauseKind,
) -> Vec<(Setting, f64)> {
    let all = [
        jump.map_or(("jump_speed", body.jump_speed, 2.0), |jump| ("jump_height", jump.height, 4.0)),
        ("run_speed", body.run_speed, 2.0),
        ("height", body.height, 0.5),
        ("width", body.width, 0.5),
    ];
    let count = match kind {
        CauseKind::Sealed | CauseKind::BuriedGoal => 0,
        CauseKind::GapTooWide | CauseKind::TooHigh => 2,
        _ => all.len(),
    };
    let of_use = all.into_iter().take(count).filter(|&(_, value, _)| value > 0.0);
    of_use.map(|(key, value, times)| (Setting { key, value }, value * times)).collect()
}

/// Only coyote time counts: a longer buffer, drop or lock allows nothing new.
pub(super) fn whole_timer(body: &BodySettings, coyote_ticks: u16) -> Option<Setting> {
    let is_whole = coyote_ticks > 0 && f64::from(coyote_ticks) - body.coyote_time * f64::from(body.hz) < 1e-3;
    let millionths = (body.coyote_time * 1e6 + 0.5) as u64 + if body.hz < 1000 { 1000 } else { 10 };
    is_whole.then_some(Setting { key: "coyote_time", value: millionths as f64 / 1e6 })
}

/// What the recipe would give with this value for one of those keys.
pub(super) fn changed(
    body: &BodySettings,
    jump: Option<JumpByHeight>,
    Setting { key, value }: Setting,
) -> Option<BodySettings> {
    let (mut body, default) = (body.clone(), BodySettings::default());
    match key {
        "jump_speed" => body.jump_speed = value,
        "run_speed" => body.run_speed = value,
        "height" => body.height = value,
        "width" => body.width = value,
        "coyote_time" => body.coyote_time = value,
        _ => {
            let JumpByHeight { time_to_apex, fall_gravity, .. } = jump?;
            if time_to_apex.is_some() {
                (body.gravity, body.fall_gravity) = (default.gravity, default.fall_gravity);
            }
            body.set_jump(value, time_to_apex).ok()?;
            body.fall_gravity = fall_gravity.unwrap_or(body.fall_gravity);
        }
    }
    Some(body)
}
