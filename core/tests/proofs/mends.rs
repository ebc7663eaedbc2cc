//! The edits and settings that make an impossible level completable, and the causes that they show.

use tileproof_core::body::Body;
use tileproof_core::internal::{Mend, Solver};
use tileproof_core::prove::{Cause, Prover, Verdict};
use tileproof_core::{Level, Scratch, Shapes};

use crate::common::{body, set, wins};
use crate::generated::{cases, level_of, loose};
use crate::planted::Planted;
use crate::prove;

/// Checks both parts of the mend by a replay.
fn mended(prover: &Prover, level: &Level, cause: &mut Cause) -> Mend {
    let mend = prover.mend(level, cause, &mut Scratch::default());
    let mut edited = level.clone();
    edited.grid.cells_mut().iter_mut().for_each(|tile| *tile = level.shapes.of(*tile).tile());
    edited.shapes = Shapes::standard();
    mend.edits.iter().for_each(|edit| edited.grid.set(edit.at.x, edit.at.y, edit.shape.tile()));
    assert!(mend.edits.is_empty() || wins(prover.body(), &edited, &mend.witness), "{mend:?}");
    if let Some(setting) = mend.setting {
        let changed = body(|settings| {
            settings.clone_from(prover.body().settings());
            set(settings, setting.key, setting.value);
        });
        assert_eq!(prove(&changed, level).name(), "completable", "{setting:?}");
    }
    mend
}

#[test]
fn a_planted_fault_is_named() {
    let count = cases(16) as usize;
    let (mut guessed, mut misnamed) = (0, Vec::new());
    for (seed, planted) in (0..).filter_map(|seed| Some((seed, Planted::new(seed)?))).take(count) {
        let mut cause = planted.cause.clone();
        guessed += usize::from(planted.is_named_by(&cause));
        mended(&planted.prover, &planted.level, &mut cause);
        if !planted.is_named_by(&cause) {
            misnamed.push(format!("{seed}: {:?} in {:?} as {cause:?}", planted.kind, planted.columns));
        }
    }
    println!("of {count}, {} are named, and {guessed} without a mend\n{}", count - misnamed.len(), misnamed.join("\n"));
    assert!(misnamed.len() <= count / 20);
}

#[test]
fn the_failures_of_the_loose_recipe_are_mended() {
    let (prover, count) = (Prover::new(Body::default()), cases(4) as usize);
    let failure = |seed: u32| {
        let level = level_of(&loose(), seed);
        let Verdict::Impossible(cause) = prover.prove(&level, &mut Scratch::default()) else { return None };
        Some((seed, level, cause))
    };
    let (mut unmended, mut edits, mut settings, mut renamed) = (Vec::new(), 0, 0, 0);
    for (seed, level, guess) in (1..).filter_map(failure).take(count) {
        let mut cause = guess.clone();
        let mend = mended(&prover, &level, &mut cause);
        unmended.extend(mend.edits.is_empty().then_some(seed));
        (edits, settings) = (edits + mend.edits.len(), settings + usize::from(mend.setting.is_some()));
        renamed += usize::from(cause.kind != guess.kind);
    }
    println!("of {count}, {unmended:?} get no edit; {edits} edits, {settings} settings, {renamed} change their kind");
    assert!(unmended.len() <= count / 100);
}
