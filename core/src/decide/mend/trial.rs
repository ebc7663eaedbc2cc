//! Whether a changed level, or a changed character, wins. A win that leaves the map is of no use to a designer.

use super::draft::Draft;
use super::plan::Planner;
use crate::decide::prove::prove_into;
use crate::decide::search::{Ending, ToGoal, search};
use crate::decide::sides::way_out;
use crate::decide::{Character, Precision, Reach, Setup};
use crate::play::{Inputs, Verdict};
use crate::{Level, Scratch};

/// A trial's search gets one part in this many of the budget.
const BUDGET_SHARE: u64 = 20;

/// A witness, if the character's first try or its stock moves win.
pub(super) fn quick_trial<C: Character>(character: &C, level: &Level, scratch: &mut Scratch) -> Option<Inputs> {
    let (setup, mut witness) = (Setup::new(character, level).ok()?, Inputs::default());
    if C::wins_quickly(&setup, &mut witness, scratch) && way_out(&setup, &witness).is_none() {
        return Some(witness);
    }
    Planner::without_edits(&setup).next(&mut Draft::new(level)).map(|(_, witness)| witness)
}

/// A witness, if a short search finds one too. No trial has to prove that there is none.
pub(super) fn trial<C: Character>(character: &C, level: &Level, scratch: &mut Scratch) -> Option<Inputs> {
    quick_trial(character, level, scratch).or_else(|| searched(character, level, scratch))
}

fn searched<C: Character>(character: &C, level: &Level, scratch: &mut Scratch) -> Option<Inputs> {
    let (setup, mut witness) = (Setup::new(character, level).ok()?, Inputs::default());
    let reach = setup.bound(Precision::Coarse, scratch).filter(Reach::may_win)?;
    let (mut target, budget) = (ToGoal(C::guide(&setup.game, &reach)), character.budget() / BUDGET_SHARE);
    let ending = search(&setup.game, &setup.start, &mut target, budget, &mut witness, scratch).ending;
    (ending == Ending::Won && way_out(&setup, &witness).is_none()).then_some(witness)
}

/// Whether its verdict would be `completable`.
pub(super) fn is_proved<C: Character>(character: &C, level: &Level, scratch: &mut Scratch) -> bool {
    let mut verdict = Verdict::default();
    prove_into(character, level, scratch, &mut verdict);
    let (Some(witness), Ok(setup)) = (verdict.witness(), Setup::new(character, level)) else { return false };
    way_out(&setup, witness).is_none()
}
