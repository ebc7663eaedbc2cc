//! Levels that a model in whole tiles would call impossible, each with a twin that really is.

use tileproof_core::body::{Body, BodySettings};

use crate::common::{body, level};
use crate::prove;

fn assert_decided(possible: (&Body, &[&str]), impossible: (&Body, &[&str])) {
    for ((body, rows), expected) in [(possible, "completable"), (impossible, "impossible")] {
        let verdict = prove(body, &level(rows));
        assert_eq!(verdict.name(), expected, "{rows:#?}: {verdict:?}");
    }
}

#[test]
fn a_route_may_pass_over_the_grid() {
    let plain = &Body::default();
    assert_decided((plain, &[".#.", "S#G", "###"]), (plain, &[".#.", ".#.", "S#G", "###"]));
}

#[test]
fn a_route_may_pass_beside_the_grid() {
    let plain = &Body::default();
    assert_decided((plain, &["S..", "###", "...", "...", "..G", "###"]), (plain, &["S..", "###", "#.#", "#G#", "###"]));
}

#[test]
fn a_fast_fall_skips_a_hazard_between_two_ticks() {
    let mut shaft = vec!["#S#"];
    shaft.extend(["#.#"; 11]);
    shaft.extend(["#^#", "#.#", "#.#", "#.#", "#G#", "###"]);
    let plummet = |settings: &mut BodySettings| (settings.hz, settings.max_fall) = (10, 900.0);
    assert_decided((&body(plummet), &shaft), (&Body::default(), &shaft));
}

#[test]
fn a_corner_dips_from_a_ramp_into_the_goal() {
    let mut dip = level(&["#....#", "#S/###", "######"]);
    for (column, expected) in [(3, "completable"), (4, "impossible")] {
        dip.goals = vec![tileproof_core::Cell::new(column, 1)];
        assert_eq!(prove(&Body::default(), &dip).name(), expected);
    }
}

#[test]
fn coyote_time_decides_a_pit() {
    let pit: &[&str] = &["S.........G", "####.....##"];
    let runner = |coyote_time| body(|settings| (settings.run_speed, settings.coyote_time) = (120.0, coyote_time));
    assert_decided((&runner(0.09), pit), (&runner(0.0), pit));
}

#[test]
fn a_ladder_is_climbed_only_by_a_body_that_can() {
    let tower: &[&str] = &["..G", ".H#", ".H#", ".H#", "SH#", "###"];
    assert_decided((&Body::default(), tower), (&body(|settings| settings.climb_speed = 0.0), tower));
}

#[test]
fn a_lone_wall_is_climbed_only_if_the_body_can_steer_back_in_time() {
    let cliff: &[&str] =
        &[".....G", ".....#", ".....#", ".....#", ".....#", ".....#", ".....#", ".....#", "S....#", "######"];
    let kicker = |lock| body(|s| (s.wall_jump_x, s.wall_jump_y, s.wall_jump_lock) = (100.0, 280.0, lock));
    assert_decided((&kicker(0.0), cliff), (&kicker(0.4), cliff));
}

#[test]
fn endless_air_jumps_cross_anything_but_walls() {
    let flyer = &body(|settings| settings.air_jumps = 1000);
    assert_decided(
        (flyer, &["S....................G", "#....................#"]),
        (flyer, &["..###", "S.#G#", "#####"]),
    );
}
