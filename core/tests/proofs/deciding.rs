//! How few levels are left undecided.

use tileproof_core::body::Body;
use tileproof_core::{Level, Scratch};

use crate::common::wins;
use crate::edge_levels::pair;
use crate::generated::cases;

/// Of the pairs of every other seed from `first`.
fn assert_most_open_levels_are_decided(name: &str, first: u64) {
    let (count, scratch) = (cases(6) as usize, &mut Scratch::default());
    let (mut open, mut undecided) = (0, Vec::new());
    let pairs = (first..).step_by(2).filter_map(|seed| Some(pair(seed, scratch)?.map(|case| (seed, case))));
    for (seed, case) in pairs.flatten().take(count) {
        let (body, level) = (Body::new(&case.settings).unwrap(), Level::from_text(&case.text).unwrap());
        assert!(case.verdict.witness().is_none_or(|witness| wins(&body, &level, witness)), "seed {seed}");
        open += usize::from(case.was_open);
        undecided.extend((case.verdict.name() == "undecided").then_some(seed));
    }
    println!("{name}: of {count}, {open} need a funnel, and {} stay undecided: {undecided:?}", undecided.len());
    assert!(2 * undecided.len() < open, "{undecided:?} of {open}");
}

#[test]
fn levels_that_are_one_cell_from_another_verdict_are_decided() {
    assert_most_open_levels_are_decided("one cell", 180);
}

#[test]
fn levels_that_a_slightly_weaker_body_loses_are_decided() {
    assert_most_open_levels_are_decided("a weaker body", 9);
}
