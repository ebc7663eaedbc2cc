use tileproof_core::audit::{Survey, survey};
use tileproof_core::body::{Body, Outcome};
use tileproof_core::prove::Prover;
use tileproof_core::{Cell, Level, Scratch};

use crate::common::level;
use crate::fixture_level;

fn surveyed(level: &Level) -> Survey {
    let (prover, scratch) = (Prover::new(Body::default()), &mut Scratch::default());
    survey(&prover, level, &prover.prove(level, scratch), scratch)
}

#[test]
fn the_missed_jump_goes_out_over_the_pit() {
    let (level, body) = (fixture_level("pit-6"), Body::default());
    let survey = surveyed(&level);
    let missed = survey.missed.unwrap();
    let frames: Vec<_> = body.replay(&level, &missed.inputs).unwrap().collect();
    let (take_off, end) = (frames[missed.from_tick as usize - 1], frames[frames.len() - 1]);
    assert!(take_off.grounded && take_off.x > 6.0 * 16.0, "{take_off:?}");
    assert!(end.outcome == Outcome::Dead && end.x > 11.0 * 16.0, "{end:?}");
    assert!(survey.reached.contains(&Cell::new(10, 4)));
    assert!(!survey.reached.iter().chain(&survey.possible).any(|cell| level.goals.contains(cell)));
}

#[test]
fn traps_and_planks_out_of_reach_are_listed_by_cell() {
    let survey = surveyed(&fixture_level("trap-hole"));
    assert_eq!((survey.traps, survey.missed), (vec![Cell::new(6, 7), Cell::new(7, 7)], None));
    let survey = surveyed(&level(&[".--.", "....", "S..G", "####"]));
    assert_eq!(survey.unreachable, [Cell::new(1, 0), Cell::new(2, 0)]);
}

#[test]
fn a_level_without_a_spawn_has_an_empty_survey() {
    assert_eq!(surveyed(&level(&["..G", "###"])), Survey::default());
}
