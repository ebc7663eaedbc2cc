use tileproof_core::body::Body;
use tileproof_core::prove::Prover;
use tileproof_core::{Compat, Level, Scratch, Seed};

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

#[test]
fn a_refutation_needs_no_search_and_a_win_by_the_bot_no_refutation() {
    let prover = Prover::new(Body::default()).with_budget(0);
    for (name, verdict, is_modelled) in [("pit-6.txt", "impossible", true), ("pit-3.txt", "completable", false)] {
        let scratch = &mut Scratch::default();
        assert_eq!(prover.prove(&fixture_level(name), scratch).name(), verdict);
        assert_eq!((scratch.counters.states, scratch.counters.relaxations > 0), (0, is_modelled), "{name}");
    }
}

#[test]
fn the_work_of_a_refutation_grows_in_step_with_the_level() {
    let steps = |length: usize| {
        let [air, ground] = ["....-...", "########"].map(|stretch| stretch.repeat(length));
        let long = level(&[&air, &format!("S{air}......G"), &format!("#{ground}......#")]);
        let scratch = &mut Scratch::default();
        assert_eq!(Prover::new(Body::default()).prove(&long, scratch).name(), "impossible");
        scratch.counters.relaxations
    };
    let (short, long) = (steps(10), steps(100));
    assert!(long <= 11 * short, "{short} steps, then {long} for ten times the length");
}

#[test]
fn a_body_past_the_limits_of_the_model_is_left_undecided() {
    let sealed = level(&["#####", "#S#G#", "#####"]);
    let verdict = prove(&body(|settings| settings.max_fall = 17.0 * 16.0 * 60.0), &sealed);
    assert_eq!(verdict.name(), "undecided");
    assert!(verdict.cause().unwrap().message.contains("past the limits"), "{verdict:?}");
}
