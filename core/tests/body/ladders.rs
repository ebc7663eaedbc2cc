use tileproof_core::body::{Body, Frame};
use tileproof_core::prove::Prover;
use tileproof_core::{Level, Scratch};

use crate::common::{body, level, wins};

/// The spawn is one tile left of the ladder, whose top is at y = 32 and foot at y = 112.
const TOWER: [&str; 8] = [".....", "....G", ".H###", ".H###", ".H###", ".H###", "SH###", "#####"];

fn play(body: &Body, level: &Level, inputs: &str) -> Vec<Frame> {
    body.replay(level, &inputs.parse().unwrap()).unwrap().collect()
}

fn end_height(inputs: &str) -> f64 {
    play(&Body::default(), &level(&TOWER), &format!("20R {inputs}")).last().unwrap().y
}

#[test]
fn it_climbs_at_its_speed_and_stays_where_it_stops() {
    assert_eq!(end_height("30U"), 82.0);
    assert_eq!(end_height("30U 60-"), 82.0);
    assert_eq!(end_height("30U 10D"), 92.0);
    assert_eq!(end_height("30U 60D"), 112.0);
}

#[test]
fn the_feet_stop_at_the_top() {
    assert_eq!(end_height("200U"), 32.0);
}

#[test]
fn a_jump_from_a_ladder_is_a_full_one_even_with_up_held() {
    assert_eq!(end_height("30U 17JU"), 82.0 - 42.5);
    assert_eq!(end_height("30U 18J 60-"), 112.0);
}

#[test]
fn steering_off_the_side_lets_go() {
    assert_eq!(end_height("30U 10L 30-"), 112.0);
}

#[test]
fn a_ladder_is_air_to_a_body_that_does_not_take_hold() {
    let (tower, bare) = (level(&TOWER), Level::from_text(&TOWER.join("\n").replace('H', ".")).unwrap());
    let default = Body::default();
    assert_eq!(play(&default, &tower, "9R 40RJ 20L"), play(&default, &bare, "9R 40RJ 20L"));
    let cannot_climb = body(|settings| settings.climb_speed = 0.0);
    assert_eq!(play(&cannot_climb, &tower, "20R 30U 9D"), play(&default, &bare, "20R 30U 9D"));
}

#[test]
fn the_prover_climbs() {
    let (tower, scratch) = (level(&TOWER), &mut Scratch::default());
    let verdict = Prover::new(Body::default()).prove(&tower, scratch);
    assert!(wins(&Body::default(), &tower, verdict.witness().unwrap()));
    let earthbound = Prover::new(body(|settings| settings.climb_speed = 0.0)).with_budget(20_000);
    assert_eq!(earthbound.prove(&tower, scratch).witness(), None);
}
