use tileproof_core::body::Body;
use tileproof_core::prove::Prover;
use tileproof_core::{Compat, Counters, Level, Scratch, Seed};

use crate::common::{body, fixture, level, set};
use crate::generated::{level_of, loose};
use crate::prove;

pub fn fixture_level(name: &str) -> Level {
    Level::from_text(&std::fs::read_to_string(fixture("levels").join(name)).unwrap()).unwrap()
}

#[test]
fn every_fixture_level_gets_its_verdict() {
    let table = std::fs::read_to_string(fixture("levels/expected.csv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert_eq!(rows.len(), 23);
    for row in rows {
        let changes = row[1].split_whitespace().map(|pair| pair.split_once('=').unwrap());
        let body = body(|settings| changes.for_each(|(key, to)| set(settings, key, to.parse().unwrap())));
        let verdict = prove(&body, &fixture_level(row[0]));
        assert_eq!(verdict.name(), row[2], "{}: {verdict:?}", row[0]);
    }
}

#[test]
fn the_levels_of_the_loose_recipe_are_decided() {
    for compat in [Compat::Default, Compat::Njin] {
        let mut names = Vec::new();
        for seed in 1..=20 {
            let level = level_of(&loose(), Seed::new(seed, compat));
            names.push(prove(&Body::default(), &level).name());
        }
        names.sort_unstable();
        names.dedup();
        assert_eq!(names, ["completable", "impossible"], "{compat:?}");
    }
}

/// Its flights have no envelope, so only the relaxed model refutes a pit for it.
fn sliding() -> Body {
    body(|settings| settings.wall_slide_speed = 300.0)
}

#[test]
fn a_refutation_needs_no_search_and_a_win_by_the_bot_no_refutation() {
    for (body, name, verdict, is_planned, is_modelled) in [
        (Body::default(), "pit-3.txt", "completable", false, false),
        (Body::default(), "pit-6.txt", "impossible", true, false),
        (sliding(), "pit-6.txt", "impossible", true, true),
    ] {
        let scratch = &mut Scratch::default();
        assert_eq!(Prover::new(body).with_budget(0).prove(&fixture_level(name), scratch).name(), verdict);
        let Counters { states, planning, relaxations, .. } = scratch.counters;
        assert_eq!((states, planning > 0, relaxations > 0), (0, is_planned, is_modelled), "{name}");
    }
}

#[test]
fn the_work_of_a_refutation_grows_in_step_with_the_level() {
    let work = |body: Body, length: usize| {
        let [air, ground] = ["....-...", "########"].map(|stretch| stretch.repeat(length));
        let long = level(&[&air, &format!("S{air}......G"), &format!("#{ground}......#")]);
        let scratch = &mut Scratch::default();
        assert_eq!(Prover::new(body).prove(&long, scratch).name(), "impossible");
        scratch.counters
    };
    let planned = [10, 100].map(|length| work(Body::default(), length).planning);
    for [short, long] in [planned, [10, 100].map(|length| work(sliding(), length).relaxations)] {
        assert!(short > 0 && long <= 11 * short, "{short} steps, then {long} for ten times the length");
    }
}

#[test]
fn a_body_past_the_limits_of_the_model_is_left_undecided() {
    let sealed = level(&["#####", "#S#G#", "#####"]);
    let verdict = prove(&body(|settings| (settings.max_fall, settings.air_jumps) = (17.0 * 16.0 * 60.0, 1)), &sealed);
    assert_eq!(verdict.name(), "undecided");
    assert!(verdict.cause().unwrap().message.contains("past the limits"), "{verdict:?}");
}
