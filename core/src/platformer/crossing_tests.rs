//! The last stage of a verdict, against the search.

use super::crossing::decide;
use crate::Scratch;
use crate::decide::search::{Ending, ToGoal, search};
use crate::decide::{Character, Precision, Reach, Setup, keep_if_winning};
use crate::make::dice::Dice;
use crate::platformer::cases::{AIR_JUMPS, EDGES, LADDERS, PLAIN, PLANKS, RAMPS, WALL_JUMPS, WILD};
use crate::platformer::prover::Prover;
use crate::play::{Inputs, Verdict};

/// Here it gets every level that the fine model may win, and not only those that the search has left.
#[test]
fn it_agrees_with_the_search() {
    let (families, mut decided) = ([PLAIN, RAMPS, PLANKS, AIR_JUMPS, WALL_JUMPS, LADDERS, EDGES, WILD], [0, 0]);
    for seed in Dice::seeds(160) {
        let (dice, family) = (&mut Dice::new(seed), families[seed as usize % families.len()]);
        let (prover, level) = (Prover::new(dice.body(family)).with_budget(100_000), dice.level(family));
        let Ok(setup) = Setup::new(&prover, &level) else { continue };
        let Some(fine) = Prover::bound(&setup.game, &setup.start, Precision::Fine, |_| false).filter(Reach::may_win)
        else {
            continue;
        };
        let (game, scratch, route) = (&setup.game, &mut Scratch::default(), &mut Inputs::default());
        match decide(&setup, &fine, scratch) {
            Some(Verdict::Completable(mut witness)) => {
                assert!(keep_if_winning(game, setup.start, &mut witness, scratch), "seed {seed}");
                decided[0] += 1;
            }
            Some(_) => {
                let target = &mut ToGoal(Prover::guide(game, &fine));
                let ending = search(game, &setup.start, target, 500_000, route, scratch).ending;
                assert!(ending != Ending::Won, "seed {seed}: {route} wins\n{}", level.to_text());
                decided[1] += 1;
            }
            None => {}
        }
    }
    println!("{} won and {} refuted", decided[0], decided[1]);
    assert!(decided[0] >= 30 && decided[1] >= 1);
}
