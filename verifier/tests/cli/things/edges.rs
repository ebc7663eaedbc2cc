//! The map's sides, and goals that stand for a column.

use super::kinds;
use crate::support::{Folder, Ran};

fn check(level: &str, sets: &[&str]) -> Ran {
    let sets = sets.iter().flat_map(|set| ["--set", set]);
    Folder::new().write("l.txt", level).run(&["check", "l.txt", "--json"].into_iter().chain(sets).collect::<Vec<_>>())
}

/// The only way down is round the end of the upper floor.
const ROUND_THE_SIDE: &str = "S.....\n######\n......\n......\n......\n.....G\n######";

#[test]
fn a_route_past_a_side_warns_and_a_wall_there_ends_it() {
    let record = check(ROUND_THE_SIDE, &[]).exits(0).json();
    assert_eq!((record["verdict"].as_str().unwrap(), kinds(&record)), ("completable", vec!["left_the_map"]));
    check(ROUND_THE_SIDE, &["checks.left_the_map=deny"]).exits(1);
    assert!(kinds(&check(ROUND_THE_SIDE, &["checks.left_the_map=off"]).json()).is_empty());
    check(ROUND_THE_SIDE, &["body.edges.left=wall"]).exits(0);
    assert_eq!(
        check(ROUND_THE_SIDE, &["body.edges={left='wall',right='wall'}"]).exits(1).json()["verdict"],
        "impossible"
    );
}

#[test]
fn a_witness_stays_inside_if_it_can() {
    let level = "S...............\n#############..#\n................\n................\n................\nG...............\n################";
    assert_eq!(kinds(&check(level, &[]).exits(0).json()), [""; 0]);
}

#[test]
fn a_map_that_wraps_is_crossed_the_other_way() {
    let level = "########\n.S.##.G.\n########";
    check(level, &["body.edges={left='wall',right='wall'}"]).exits(1);
    assert!(
        check(level, &["body.edges={left='wrap',right='wrap'}"]).exits(0).json()["witness"]
            .as_str()
            .unwrap()
            .contains('L')
    );
}

#[test]
fn walls_at_the_top_and_the_bottom_count() {
    let (over_the_top, without_floor) = ("S.#.G\n#####", "S.........G\n#.........#");
    check(over_the_top, &[]).exits(0);
    check(over_the_top, &["body.edges={top='wall',left='wall'}"]).exits(1);
    check(without_floor, &[]).exits(1);
    check(without_floor, &["body.edges.bottom=wall"]).exits(0);
}

#[test]
fn a_goal_can_stand_for_its_column() {
    let level = "S......\n#######\n###G###\n#######";
    check(level, &[]).exits(1);
    check(level, &["import.goal_column=true"]).exits(0);
}
