use tileproof_core::body::{Body, Outcome};
use tileproof_core::generate::Platformer;
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Generator, Scratch, Seed};

use crate::common::{HARD_FOR_A_PLAIN_BOT, platformer};

fn assert_won_with_margin_and_no_search(platformer: &Platformer, seeds: impl IntoIterator<Item = Seed>) {
    let (prover, scratch, mut verdict) = (Prover::new(Body::default()), &mut Scratch::default(), Verdict::default());
    for seed in seeds {
        let level = platformer.generate(seed).unwrap();
        prover.prove_into(&level, scratch, &mut verdict);
        let witness = verdict.witness().unwrap_or_else(|| panic!("{seed:?}: {verdict:?}"));
        for nudge in [0.0, 0.5, -0.5] {
            let end = prover.body().replay_nudged(&level, witness, nudge).unwrap().finish();
            assert_eq!(end.outcome, Outcome::Won, "{seed:?} nudged by {nudge}");
        }
        assert_eq!(scratch.counters.states, 0, "{seed:?}");
    }
}

#[test]
fn the_bot_wins_generated_levels() {
    for slopes in [false, true] {
        let seeds = (1..=60).map(Seed::from).chain(HARD_FOR_A_PLAIN_BOT.map(Seed::njin));
        assert_won_with_margin_and_no_search(&platformer(slopes), seeds);
    }
}

/// In each, a pit opens into a cave that has no way out.
#[test]
fn the_bot_does_not_walk_into_caves() {
    assert_won_with_margin_and_no_search(&platformer(true), [220, 372, 543, 569, 690, 761, 763].map(Seed::from));
}
