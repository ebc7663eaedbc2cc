use tileproof_core::audit::Audit;
use tileproof_core::body::{Body, Outcome};
use tileproof_core::{Cell, FindingKind, Level};

use crate::common::{body, level};
use crate::{audit_for, findings, fixture_level};

/// The column and row of each finding, and whether it is proved.
fn found(kind: FindingKind, body: &Body, level: &Level) -> Vec<(i32, i32, bool)> {
    let findings = findings(&audit_for(kind), body, level);
    assert!(findings.iter().all(|finding| finding.kind == kind), "{findings:?}");
    findings.iter().map(|finding| (finding.at.x, finding.at.y, finding.proved)).collect()
}

fn soft_locks(rows: &[&str]) -> Vec<(i32, i32, bool)> {
    found(FindingKind::SoftLock, &Body::default(), &level(rows))
}

#[test]
fn a_deep_hole_is_a_proved_soft_lock_with_a_way_into_it() {
    let (body, level) = (Body::default(), fixture_level("trap-hole"));
    let [trap] = &findings(&audit_for(FindingKind::SoftLock), &body, &level)[..] else { panic!("not one finding") };
    assert!(trap.proved && trap.message.contains("columns 6-7"), "{trap:?}");
    let end = body.replay(&level, &trap.witness.as_ref().unwrap().parse().unwrap()).unwrap().finish();
    assert_eq!((end.outcome, end.grounded, end.y), (Outcome::Running, true, 128.0));
    assert_eq!(trap.at, Cell::new(end.x as i32 / 16, 7));
}

#[test]
fn a_hole_that_kills_or_can_be_left_is_no_soft_lock() {
    let trap_hole = fixture_level("trap-hole");
    assert_eq!(found(FindingKind::SoftLock, &Body::default(), &fixture_level("pit-2")), []);
    assert_eq!(found(FindingKind::SoftLock, &body(|body| body.air_jumps = 1), &trap_hole), []);
    let wall_jumper = body(|body| (body.wall_jump_x, body.wall_jump_y) = (140.0, 280.0));
    assert_eq!(found(FindingKind::SoftLock, &wall_jumper, &trap_hole), []);
    assert_eq!(soft_locks(&["S......G", "##...###", "##...###", "##...###", "##..^###", "########"]), []);
    assert_eq!(soft_locks(&["S......G", "##..H###", "##..H###", "##..H###", "##..H###", "########"]), []);
    assert_eq!(soft_locks(&["S......G", "##...###", "##...###", "##..-###", "##...###", "########"]), []);
}

#[test]
fn each_trap_is_reported_once_however_many_ways_lead_in() {
    let found = soft_locks(&[
        "S..............G",
        "##..##..###..###",
        "##..##..###..###",
        "##..##..###..###",
        "##......###..###",
        "###....####..###",
        "################",
    ]);
    let [(left, _, true), (right, 4.., true)] = found[..] else { panic!("{found:?}") };
    assert_eq!([left.min(right) < 8, left.max(right) > 10], [true; 2]);
}

#[test]
fn a_trap_that_the_body_cannot_get_into_is_none() {
    assert_eq!(soft_locks(&["S......G", "########", "##...###", "########"]), []);
}

#[test]
fn a_trap_down_a_side_passage_of_a_deadly_shaft_is_found() {
    let found = soft_locks(&[
        "G.S.....................",
        "######..################",
        "######.................#",
        "######..##..############",
        "######..##..############",
        "######..##..############",
        "######..##..############",
        "######..################",
    ]);
    assert!(matches!(found[..], [(10 | 11, 6, true)]), "{found:?}");
}

#[test]
fn a_plank_is_reported_once_unless_any_of_it_can_be_stood_on() {
    let level = level(&[
        "--..............",
        "...........----.",
        "................",
        "........--......",
        "................",
        "S..............G",
        "################",
    ]);
    let kind = FindingKind::UnreachablePlatform;
    assert_eq!(found(kind, &Body::default(), &level), [(0, 0, true), (11, 1, true), (8, 3, true)]);
    assert_eq!(found(kind, &body(|body| body.jump_speed = 330.0), &level), [(0, 0, true)]);
    let messages = findings(&audit_for(kind), &Body::default(), &level);
    assert_eq!(
        messages[2].message,
        "the body cannot stand on the plank at columns 8-9, 48 px above the highest footing beside it"
    );
}

#[test]
fn a_pickup_counts_as_touched_by_any_part_of_the_box() {
    let level =
        level(&["..o.....", "....o...", "........", "........", "S......G", "########", "###o####", "########"]);
    assert_eq!(found(FindingKind::UnreachablePickup, &Body::default(), &level), [(2, 0, true), (3, 6, true)]);
}

#[test]
fn a_spawn_on_the_goal_is_always_found() {
    let mut level = level(&["S.G", "###"]);
    assert_eq!(findings(&Audit::default(), &Body::default(), &level), []);
    level.goals = vec![Cell::new(0, 0)];
    assert_eq!(found(FindingKind::SpawnOnGoal, &Body::default(), &level), [(0, 0, true)]);
    level.goals = vec![Cell::new(1, 0)];
    assert_eq!(found(FindingKind::SpawnOnGoal, &body(|body| body.width = 20.0), &level), [(0, 0, true)]);
}

#[test]
fn a_level_without_a_spawn_or_a_goal_has_no_soft_lock() {
    assert_eq!(soft_locks(&["####", "#.G#", "####"]), []);
    assert_eq!(soft_locks(&["####", "#S.#", "####"]), []);
}

#[test]
fn tiles_far_smaller_than_a_pixel_are_toured_without_delay() {
    // Half a pixel, within which a floor carries, is 25 million rows here.
    let speck = body(|body| {
        (body.hz, body.tile_size, body.width, body.height) = (10_000, 2e-8, 2e-8, 2e-8);
        (body.run_speed, body.jump_speed, body.max_fall, body.climb_speed) = (1e-4, 0.0, 1e-4, 0.0);
    });
    let long = level(&[&format!("S{}oG", ".".repeat(997)), &"#".repeat(1000)]);
    assert_eq!(found(FindingKind::UnreachablePickup, &speck, &long), []);
}
