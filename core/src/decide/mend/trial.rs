//! Whether a changed level, or a changed character, wins. A win that leaves the map is of no use to a designer.

use super::draft::Draft;
use super::plan::Planner;
use crate::decide::prove::prove_into;
use crate::decide::search::{Ending, ToGoal, search};
use crate::decide::sides::way_out;
use crate::decide::{Character, FirstTry, Precision, Reach, Setup};
use crate::play::{Game, Inputs, Verdict};
use crate::{Level, Scratch};

/// A trial's search gets one part in this many of the budget.
const BUDGET_SHARE: u64 = 20;

/// A witness, if the character's first try wins, or else `slower` where that try was a poor one.
fn try_or<C: Character>(
    character: &C,
    level: &Level,
    scratch: &mut Scratch,
    slower: impl FnOnce(&Setup<C>, &mut Scratch) -> Option<Inputs>,
) -> Option<Inputs> {
    let (setup, mut witness) = (Setup::new(character, level).ok()?, Inputs::default());
    match C::try_first(&setup, &mut witness, scratch) {
        FirstTry::Won if way_out(&setup, &witness).is_none() => Some(witness),
        FirstTry::Won | FirstTry::Open => slower(&setup, scratch),
        FirstTry::Refuted(_) | FirstTry::Missed => None,
    }
}

fn by_stock_moves<C: Character>(setup: &Setup<C>) -> Option<Inputs> {
    Planner::without_edits(setup).next(&mut Draft::new(setup.game.level())).map(|(_, witness)| witness)
}

/// A witness, if the character's first try or its stock moves win.
pub(super) fn quick_trial<C: Character>(character: &C, level: &Level, scratch: &mut Scratch) -> Option<Inputs> {
    try_or(character, level, scratch, |setup, _| by_stock_moves(setup))
}

/// A witness, if a short search finds one too. No trial has to prove that there is none.
pub(super) fn trial<C: Character>(character: &C, level: &Level, scratch: &mut Scratch) -> Option<Inputs> {
    try_or(character, level, scratch, |setup, scratch| by_stock_moves(setup).or_else(|| searched(setup, scratch)))
}

fn searched<C: Character>(setup: &Setup<C>, scratch: &mut Scratch) -> Option<Inputs> {
    let (reach, mut witness) = (setup.bound(Precision::Coarse, scratch).filter(Reach::may_win)?, Inputs::default());
    let (mut target, budget) = (ToGoal(C::guide(&setup.game, &reach)), setup.character.budget() / BUDGET_SHARE);
    let ending = search(&setup.game, &setup.start, &mut target, budget, &mut witness, scratch).ending;
    (ending == Ending::Won && way_out(setup, &witness).is_none()).then_some(witness)
}

/// Whether its verdict would be `completable`.
pub(super) fn is_proved<C: Character>(character: &C, level: &Level, scratch: &mut Scratch) -> bool {
    let mut verdict = Verdict::default();
    prove_into(character, level, scratch, &mut verdict);
    let (Some(witness), Ok(setup)) = (verdict.witness(), Setup::new(character, level)) else { return false };
    way_out(&setup, witness).is_none()
}
