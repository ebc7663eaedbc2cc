use tileproof_core::Scratch;
use tileproof_core::body::{Body, BodySettings, Inputs, Keys, Outcome, Replay};
use tileproof_core::prove::Prover;

use crate::common::{FIELDS, body, level, wins};

/// The highest that the feet get, and the ticks of rising.
fn full_jump(body: &Body) -> (f64, u64) {
    let (level, inputs) = (level(&["S", "#"]), "1- 600J".parse().unwrap());
    let peak = body.replay(&level, &inputs).unwrap().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    (16.0 - peak.y, peak.tick - 1)
}

#[test]
fn senseless_and_overflowing_settings_are_refused_by_name() {
    for (key, field) in FIELDS {
        for value in [-1.0, f64::NAN, f64::INFINITY, 3e9, 1e300] {
            let mut settings = BodySettings::default();
            *field(&mut settings) = value;
            assert_eq!(Body::new(&settings).unwrap_err().key, key, "{value}");
        }
    }
}

#[test]
fn any_body_that_is_accepted_can_be_proved_for() {
    let (course, fall) = (level(&[".S..-..H..", "###./#.H.G", "###^######"]), level(&["S", "G"]));
    let (scratch, inputs, mut won) = (&mut Scratch::default(), "3000R 3000RJ 3000RU".parse().unwrap(), 0);
    // At the highest rate, each body that the bot fails would cost seconds of refutation, so the course is only played.
    for (hz, level) in [(1, &course), (60, &course), (10_000, &fall)] {
        for (key, field) in FIELDS {
            for value in [0.0, 0.001, 1.0, 1000.0, 60_000.0, 2e9] {
                let mut settings = BodySettings::default();
                (settings.hz, *field(&mut settings)) = (hz, value);
                let Ok(body) = Body::new(&settings) else { continue };
                // An overflow would panic.
                _ = body.replay(&course, &inputs).map(Replay::finish);
                if let Some(witness) = Prover::new(body.clone()).with_budget(300).prove(level, scratch).witness() {
                    assert!(wins(&body, level, witness), "{key} = {value} at {hz} Hz");
                    won += u32::from(*level == course);
                }
            }
        }
    }
    assert!(won > 50, "{won}");
}

#[test]
fn a_jump_given_by_height_and_time_has_them() {
    assert_eq!(full_jump(&Body::default()), (42.5, 17));
    for (hz, height, seconds, ticks) in [(60, 48.0, 0.3, 18), (50, 7.25, 0.1, 5), (120, 100.0, 0.55, 66)] {
        for time_to_apex in [None, Some(seconds)] {
            let (reached, took) = full_jump(&body(|settings| {
                settings.hz = hz;
                settings.set_jump(height, time_to_apex).unwrap();
            }));
            assert!((height..height + 0.01).contains(&reached), "{reached} for {height}");
            assert!(time_to_apex.is_none() || took == ticks, "{took} for {ticks}");
        }
    }
    assert_eq!(BodySettings::default().set_jump(1.0, Some(100.0)).unwrap_err().key, "time_to_apex");
    assert_eq!(BodySettings::default().set_jump(0.0, None).unwrap_err().key, "jump_height");
}

#[test]
fn inputs_print_in_their_shortest_form() {
    let inputs: Inputs = " 2R 1r\n0L 2JR 1- 1UDL".parse().unwrap();
    assert_eq!((&*inputs.to_string(), inputs.ticks()), ("3R 2RJ 1- 1LDU", 7));
    assert_eq!(inputs.keys().nth(3), Some(Keys::RIGHT | Keys::JUMP));
    assert_eq!(inputs.keys().collect::<Inputs>(), inputs);
    for text in ["R", "3", "3R-", "-3R", "3é", "16777216R 1L", "99999999999999999999R"] {
        assert!(text.parse::<Inputs>().is_err(), "{text}");
    }
}

#[test]
fn touching_is_not_overlapping_and_death_comes_before_a_win() {
    let outcome = |width, rows: &[&str]| {
        let (body, level, inputs) = (body(|settings| settings.width = width), level(rows), "5-".parse().unwrap());
        body.replay(&level, &inputs).unwrap().finish().outcome
    };
    assert_eq!(outcome(16.0, &["^SG", "^#^"]), Outcome::Running);
    assert_eq!(outcome(16.01, &[".SG", "^#^"]), Outcome::Won);
    assert_eq!(outcome(16.01, &["^SG", "^#^"]), Outcome::Dead);
}
