use tileproof_core::body::Body;
use tileproof_core::prove::Verdict;
use tileproof_core::{Cell, Level};

use crate::common::{body, level};
use crate::expected::fixture_level;
use crate::prove;

/// The kind, the cell where progress ends, and the message.
fn cause(body: &Body, level: &Level) -> String {
    let verdict = prove(body, level);
    let Verdict::Impossible(cause) = &verdict else { panic!("{verdict:?}") };
    format!("{} at {}: {cause}", cause.kind.name(), cause.at.unwrap())
}

#[test]
fn a_cause_names_where_progress_ends_and_the_missed_move() {
    for (name, expected) in [
        ("pit-6.txt", "gap_too_wide at (6, 4): gap at columns 7-12 is 96 px; this body clears under 77"),
        ("wall-3.txt", "too_high at (6, 7): ledge at (7, 5) is 48 px up; this body gets up 42.5"),
        ("plank-3-up.txt", "too_high at (6, 5): plank at (6, 3) is 48 px up; this body gets up 42.5"),
        ("spike-field.txt", "hazards at (4, 3): hazards at columns 5-10 span 96 px; this body clears under 77"),
        (
            "diagonal-seam.txt",
            "sealed at (7, 2): walls part the spawn from the goal at (10, 2); the body gets as near as (7, 2)",
        ),
        (
            "pit-3-low-ceiling.txt",
            "low_ceiling at (6, 4): gap at columns 7-9 is 48 px, with 2 px of headroom for a jump of 42.5",
        ),
    ] {
        assert_eq!(cause(&Body::default(), &fixture_level(name)), expected);
    }
}

#[test]
fn the_obstacle_named_is_the_first_on_the_way_whichever_way_that_is() {
    let leftwards = level(&["G......................S", "##......###..#......####"]);
    assert!(cause(&Body::default(), &leftwards).contains("at (20, 0): gap at columns 14-19 is 96 px"));
}

#[test]
fn a_gap_to_a_higher_ledge_gives_both_measures() {
    let found = cause(&Body::default(), &level(&["........G", ".......##", "S......##", "###....##"]));
    let measures = "is 64 px, and the ledge at (7, 1) is 32 px higher; this body clears under 62 at that height";
    assert_eq!(found, format!("gap_too_wide at (2, 2): gap at columns 3-6 {measures}"));
}

#[test]
fn spikes_on_the_far_ledge_are_no_ceiling() {
    for rows in [&[".....^...G", "S....#####", "##...#####"][..], &["........G", "...^^^###", "S..######", "#########"]]
    {
        let found = cause(&Body::default(), &level(rows));
        assert!(found.starts_with("blocked"), "{found}");
    }
}

#[test]
fn a_gap_that_ends_in_spikes_is_named_as_both() {
    let found = cause(&Body::default(), &level(&["S........G", "##...^^^##"]));
    assert_eq!(found, "hazards at (1, 0): gap and hazards at columns 2-7 span 96 px; this body clears under 77");
}

#[test]
fn a_gap_is_never_narrower_than_what_the_body_is_said_to_clear() {
    let found = cause(&body(|settings| settings.tile_size = 15.3), &level(&["S......G", "##.....#"]));
    assert!(found.ends_with("is 76.5 px; this body clears under 76.5"), "{found}");
}

#[test]
fn a_goal_in_the_air_is_measured_from_the_head() {
    let found = cause(&Body::default(), &level(&["G", ".", ".", ".", "S", "#"]));
    assert_eq!(found, "too_high at (0, 4): goal at (0, 0) is 50 px up; this body gets up 42.5");
}

#[test]
fn a_passage_that_is_too_low_names_the_size_of_the_body() {
    let tunnel = level(&["#######", "#..##.#", "#S...G#", "#######"]);
    let found = cause(&body(|settings| settings.height = 20.0), &tunnel);
    assert_eq!(found, "low_ceiling at (2, 2): the opening at columns 3-4 is 16 px high; this body is 20");
    let found = cause(&body(|settings| settings.width = 20.0), &level(&["#.S.#", "##.##", "#..G#", "#####"]));
    assert!(found.starts_with("blocked") && found.contains("no move takes this body of 20 by 14 px"), "{found}");
}

#[test]
fn a_spawn_over_nothing_is_named() {
    assert!(cause(&Body::default(), &level(&["S.......G", "........#"])).starts_with("fatal_spawn at (0, 0)"));
}

#[test]
fn a_goal_high_in_the_sky_is_found_by_a_body_that_can_fly() {
    let mut high = level(&["S.G", "###"]);
    high.goals = vec![Cell::new(-4, -9)];
    assert_eq!(prove(&body(|settings| settings.air_jumps = 99), &high).name(), "completable");
}

#[test]
fn markers_far_outside_the_grid_do_no_harm() {
    for far in [Cell::new(i32::MAX, i32::MAX), Cell::new(i32::MIN, 0), Cell::new(1, i32::MAX)] {
        let mut lost = level(&["S.G", "###"]);
        lost.goals = vec![far];
        let prover = tileproof_core::prove::Prover::new(Body::default()).with_budget(1000);
        assert_ne!(prover.prove(&lost, &mut Default::default()).name(), "completable");
        (lost.spawn, lost.goals) = (Some(far), vec![Cell::new(2, 0)]);
        assert_ne!(prover.prove(&lost, &mut Default::default()).name(), "completable");
    }
}
