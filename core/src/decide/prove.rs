//! The way to a verdict: the character's own first try, then its bound and the search in turns.

use super::cause::cause;
use super::character::{Character, Precision, Reach, Setup};
use super::search::{Ending, ToGoal, search, straight_to_goal};
use crate::play::{Cause, CauseKind, Game, Inputs, Verdict};
use crate::{Level, Scratch};

/// The search that follows the coarse bound gets one part in this many of the budget.
const FIRST_ROUND_SHARE: u64 = 20;

pub(super) fn prove_into(character: &impl Character, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict) {
    let mut witness = match verdict {
        Verdict::Completable(witness) => std::mem::take(witness),
        Verdict::Impossible(_) | Verdict::Undecided(_) => Inputs::default(),
    };
    witness.clear();
    *verdict = if level.spawn.is_some() && level.goals.is_empty() {
        Verdict::Impossible(Cause::new(CauseKind::NoGoal, None, "the level has no goal"))
    } else {
        Setup::new(character, level).map_or_else(Verdict::Impossible, |setup| decide(&setup, witness, scratch))
    };
}

fn decide<C: Character>(setup: &Setup<C>, mut witness: Inputs, scratch: &mut Scratch) -> Verdict {
    if C::wins_quickly(setup, &mut witness, scratch) {
        return Verdict::Completable(witness);
    }
    // Most levels are settled in the first round, which is several times cheaper.
    let (Setup { game, start, .. }, budget) = (setup, setup.character.budget());
    let (mut spent, mut ending, mut at, mut is_bounded) = (0, Ending::RanDry, game.cell_of(start), true);
    for (precision, budget) in [(Precision::Coarse, budget / FIRST_ROUND_SHARE), (Precision::Fine, budget)] {
        let count = |_: &C::Reach| {
            scratch.counters.relaxations += 1;
            false
        };
        // What is too much for the coarse bound is too much for the fine one.
        let reach = is_bounded.then(|| C::bound(game, start, precision, count)).flatten();
        let budget = budget.saturating_sub(spent);
        is_bounded = reach.is_some();
        witness.clear();
        let searched = match &reach {
            Some(reach) if !reach.may_win() => return Verdict::Impossible(cause(setup, reach)),
            Some(reach) => search(game, start, &mut ToGoal(C::guide(game, reach)), budget, &mut witness, scratch),
            None => search(game, start, &mut ToGoal(straight_to_goal(game)), budget, &mut witness, scratch),
        };
        if searched.ending == Ending::Won {
            C::add_margin(setup, &mut witness, scratch);
            return Verdict::Completable(witness);
        }
        (spent, ending, at) = (spent + searched.steps, searched.ending, game.cell_of(&searched.nearest));
    }
    let (kind, why) = match ending {
        Ending::OutOfBudget => (CauseKind::OutOfBudget, "spent its budget"),
        Ending::RanDry | Ending::Won => (CauseKind::NoRouteFound, "found no route"),
    };
    let aside =
        if is_bounded { "" } else { " (this level or body is past the limits of a proof that it is impossible)" };
    let message = format!("the search {why} in {spent} steps; the body got as far as {at}{aside}");
    Verdict::Undecided(Cause::new(kind, Some(at), message))
}
