use tileproof_core::Scratch;
use tileproof_core::audit::Abilities;
use tileproof_core::body::{Body, BodySettings};
use tileproof_core::prove::Prover;

use crate::common::{body, level};

const CHANGES: [fn(&mut BodySettings); 6] = [
    |_| (),
    |body| body.air_jumps = 1,
    |body| (body.air_jumps, body.coyote_time) = (2, 0.0),
    |body| (body.run_speed, body.coyote_time) = (170.0, 0.3),
    |body| (body.hz, body.jump_speed) = (30, 390.0),
    |body| (body.tile_size, body.max_fall) = (8.0, 120.0),
];

fn can_finish(body: &Body, rows: &[String]) -> bool {
    let level = level(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    Prover::new(body.clone()).with_budget(300_000).prove(&level, &mut Scratch::default()).witness().is_some()
}

#[test]
fn the_default_jump_is_the_documented_one() {
    let can = Abilities::of(&Body::default());
    assert_eq!((can.jump_height, can.jump_ticks, can.tallest_step), (42.5, 32, 42.5));
    assert_eq!(format!("{:.2} {:.1}", can.jump_length, can.longest_gap), "58.67 76.0");
}

#[test]
fn the_prover_crosses_the_longest_gap_and_not_a_tile_more() {
    for body in CHANGES.map(body) {
        let tiles = (Abilities::of(&body).longest_gap / body.settings().tile_size).ceil() as usize - 1;
        let pit = |width: usize| {
            let gap = ".".repeat(width);
            let mut rows = vec![format!("..S.....{gap}.....G")];
            rows.resize(8, format!("########{gap}######"));
            rows
        };
        assert!(can_finish(&body, &pit(tiles)), "{tiles} tiles, {:?}", body.settings());
        assert!(!can_finish(&body, &pit(tiles + 1)), "{tiles} tiles, {:?}", body.settings());
    }
}

#[test]
fn the_prover_climbs_the_tallest_step_and_not_a_tile_more() {
    for body in CHANGES.map(body) {
        let tiles = (Abilities::of(&body).tallest_step / body.settings().tile_size) as usize;
        let wall = |height: usize| {
            let mut rows = vec![".........G".to_owned()];
            rows.resize(height, ".....#####".to_owned());
            rows.extend(["..S..#####", "##########"].map(str::to_owned));
            rows
        };
        assert!(can_finish(&body, &wall(tiles)), "{tiles} tiles, {:?}", body.settings());
        assert!(!can_finish(&body, &wall(tiles + 1)), "{tiles} tiles, {:?}", body.settings());
    }
}

#[test]
fn extreme_bodies_are_measured_in_bounded_work() {
    let floating = body(|body| (body.gravity, body.jump_speed, body.air_jumps) = (1.0, 60_000.0, 65_535));
    assert!(Abilities::of(&floating).tallest_step > 1e6);
    let grounded = Abilities::of(&body(|body| (body.jump_speed, body.run_speed) = (0.0, 0.0)));
    assert_eq!((grounded.tallest_step, grounded.longest_gap), (0.0, 10.0));
}
