//! The way to a verdict: the character's own first try, then its bound and the search in turns.

use super::search::{Ending, ToGoal, search};
use super::sides::keep_inside;
use super::{Character, FirstTry, Precision, Reach, Setup};
use crate::play::{Cause, CauseKind, Game, Inputs, Outcome, Verdict};
use crate::{Level, Scratch};

/// The search that follows the coarse bound gets one part in this many of the budget.
const FIRST_ROUND_SHARE: u64 = 20;

pub(super) fn prove_into(character: &impl Character, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict) {
    let witness = verdict.take_empty_witness();
    let setup =
        lacking_goal(level, || character.enter(level).has_goal()).map_or_else(|| Setup::new(character, level), Err);
    *verdict = setup.map_or_else(Verdict::Impossible, |setup| {
        let mut verdict = decide(&setup, witness, scratch);
        if let Verdict::Completable(witness) = &mut verdict {
            keep_inside(&setup, witness, scratch);
        }
        verdict
    });
}

/// `has_goal` is asked only of a level without goal cells. One that lacks a spawn too is blamed for that.
pub(crate) fn lacking_goal(level: &Level, has_goal: impl FnOnce() -> bool) -> Option<Cause> {
    let is_lacking = level.spawn.is_some() && level.goals.is_empty() && !has_goal();
    is_lacking.then(|| Cause::new(CauseKind::NoGoal, None, "the level has no goal"))
}

/// For a witness that was found under simpler rules: whether it wins in `game`. If not, it is emptied.
pub(crate) fn keep_if_winning<G: Game>(
    game: &G,
    mut state: G::State,
    witness: &mut Inputs,
    scratch: &mut Scratch,
) -> bool {
    let mut outcomes = witness.keys().map(|keys| game.step(&mut state, keys)).inspect(|_| scratch.counters.ticks += 1);
    let wins = outcomes.find(|&outcome| outcome != Outcome::Running) == Some(Outcome::Won);
    drop(outcomes);
    if !wins {
        witness.clear();
    }
    wins
}

fn decide<C: Character>(setup: &Setup<C>, mut witness: Inputs, scratch: &mut Scratch) -> Verdict {
    match C::try_first(setup, &mut witness, scratch) {
        FirstTry::Won => return Verdict::Completable(witness),
        FirstTry::Refuted(reach) => return Verdict::Impossible(C::cause(setup, &*reach)),
        FirstTry::Missed | FirstTry::Open => {}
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
            Some(reach) if !reach.may_win() => return Verdict::Impossible(C::cause(setup, reach)),
            Some(reach) => search(game, start, &mut ToGoal(C::guide(game, reach)), budget, &mut witness, scratch),
            None => search(game, start, &mut ToGoal(C::guide_unbounded(game)), budget, &mut witness, scratch),
        };
        if searched.ending == Ending::Won {
            return Verdict::Completable(witness);
        }
        let fine = reach.filter(|_| precision == Precision::Fine);
        if let Some(verdict) = fine.and_then(|fine| scratch.refining(|scratch| C::look_closer(setup, &fine, scratch))) {
            return verdict;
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
