//! Witnesses with margin, played in an engine that computes in floats.

use tileproof_core::body::{Body, BodySettings, Inputs};
use tileproof_core::generate::Platformer;
use tileproof_core::prove::Prover;
use tileproof_core::{Finding, FindingKind, Level, Scratch};

use crate::common::{body, level, platformer, wins};
use crate::float_engine::Arithmetic;
use crate::generated::{cases, hills, level_of};

/// The witness as it was found, the same with margin, and where that is still fragile.
fn witnesses(body: &Body, level: &Level) -> (Inputs, Inputs, Option<Finding>) {
    let (prover, scratch) = (Prover::new(body.clone()), &mut Scratch::default());
    let first = prover.prove(level, scratch).witness().unwrap().clone();
    let mut witness = first.clone();
    let finding = prover.add_margin(level, &mut witness, scratch);
    assert!(wins(body, level, &witness), "{witness}");
    (first, witness, finding)
}

/// Gives how many witnesses lose without margin.
fn assert_all_but_a_thousandth_win(name: &str, generator: &Platformer) -> usize {
    let (settings, count) = (BodySettings::default(), cases(20));
    let (mut in_f32, mut shaken, mut fragile) = ([vec![], vec![]], [vec![], vec![]], 0);
    for seed in 1..=count {
        let level = level_of(generator, seed);
        let (first, witness, finding) = witnesses(&Body::default(), &level);
        for (index, inputs) in [first, witness].iter().enumerate() {
            let loses = |arithmetic: Arithmetic| !arithmetic.wins(&settings, &level, inputs);
            in_f32[index].extend(loses(Arithmetic::F32).then_some(seed));
            shaken[index].extend(Arithmetic::shakes().any(loses).then_some(seed));
        }
        fragile += u32::from(finding.is_some());
    }
    let lost = |[without, with]: &[Vec<u32>; 2]| format!("{} without margin, and {with:?} with it", without.len());
    println!("{name}: of {count}, in f32 lose {}; shaken lose {}; {fragile} are fragile", lost(&in_f32), lost(&shaken));
    assert!(in_f32[1].len().max(shaken[1].len()) <= count as usize / 1000);
    shaken[0].len()
}

#[test]
fn witnesses_of_hills_win_in_floats() {
    assert!(assert_all_but_a_thousandth_win("hills", &hills()) > 0, "the shake caught nothing");
}

#[test]
fn witnesses_of_slopes_win_in_floats() {
    assert_all_but_a_thousandth_win("slopes", &platformer(true));
}

#[test]
fn the_engine_in_floats_follows_the_body() {
    for seed in 1..=5 {
        let (level, body) = (level_of(&platformer(false), seed), Body::default());
        let witness = witnesses(&body, &level).1;
        let mut frames = body.replay(&level, &witness).unwrap();
        let is_won = Arithmetic::F32.play(body.settings(), &level, &witness, |x, y| {
            let frame = frames.next().unwrap();
            assert!((frame.x - x).abs() < 0.2 && (frame.y - y).abs() < 0.2, "seed {seed}: ({x}, {y}) for {frame:?}");
        });
        assert!(is_won, "seed {seed}");
    }
}

#[test]
fn a_jump_with_no_room_keeps_its_witness_and_is_called_fragile() {
    let pit = level(&["S........G", "###....###"]);
    assert_eq!(witnesses(&Body::default(), &pit).2, None);
    let slow = |speed: u32| body(|settings| settings.run_speed = f64::from(speed));
    let slowest = (85..110).map(slow).find(|body| crate::prove(body, &pit).witness().is_some()).unwrap();
    let finding = witnesses(&slowest, &pit).2.unwrap();
    assert_eq!((finding.kind, finding.proved), (FindingKind::FragileWitness, false));
    assert!((2..=7).contains(&finding.at.x), "{finding:?}");
}
