use super::cause::missed_move;
use super::overview::{Asked, Overview};
use super::reach::{Precision, Reach};
use super::search::straight_to_goal;
use crate::play::{Cause, CauseKind, Game, Inputs, Player, Verdict};
use crate::{Cell, Finding, Level, Scratch};

/// A player whose levels are decided by a search and a bound. Two methods give it verdicts, causes, checks and
/// pictures; the rest improve them.
pub trait Character: Player {
    /// What [`Character::bound`] gives.
    type Reach: Reach;

    /// The ticks that the search may play in one level.
    fn budget(&self) -> u64;

    /// All that any inputs reach from a state, and perhaps more. Every `impossible` and every proved finding rests on
    /// it, so give `None` in any doubt. Call `gives_up` after each step of work, and give `None` if it says so.
    fn bound(
        game: &Self::Game<'_>,
        from: &Self::State,
        precision: Precision,
        gives_up: impl FnMut(&Self::Reach) -> bool,
    ) -> Option<Self::Reach>;

    /// About how far a state is from a win, in units; `None` if it has none.
    fn guide(game: &Self::Game<'_>, _reach: &Self::Reach) -> impl FnMut(&Self::State) -> Option<i64> {
        straight_to_goal(game)
    }

    /// The same where there is no bound.
    fn guide_unbounded(game: &Self::Game<'_>) -> impl FnMut(&Self::State) -> Option<i64> {
        straight_to_goal(game)
    }

    /// A cheap first try. If it wins, `witness`, which starts empty, holds the inputs.
    fn try_first(_setup: &Setup<Self>, _witness: &mut Inputs, _scratch: &mut Scratch) -> FirstTry {
        FirstTry::Open
    }

    /// A witness that was played, and that has margin by the way in which it was made.
    fn win_with_room(_setup: &Setup<Self>, _scratch: &mut Scratch) -> Option<Inputs> {
        None
    }

    /// What it can say cheaply of planks, pickups and soft-locks.
    fn look_over(_setup: &Setup<Self>, _asked: Asked, _scratch: &mut Scratch) -> Option<Overview> {
        None
    }

    /// Characters that are a little off, as a real engine's is. A witness has margin if it wins for them too. They
    /// are only ever played. Those that only round differently come first.
    fn stand_ins(&self) -> Vec<(Difference, Self)> {
        Vec::new()
    }

    /// A last try at a level that the searches and the `fine` bound have left open, within the budget once more.
    fn look_closer(_setup: &Setup<Self>, _fine: &Self::Reach, _scratch: &mut Scratch) -> Option<Verdict> {
        None
    }

    /// Why a level is impossible, given a `reach` from its spawn that cannot win.
    fn cause(setup: &Setup<Self>, reach: &dyn Reach) -> Cause {
        missed_move(&setup.game, reach, &setup.game.level().goals, "goal", |from, to| {
            Self::explain_miss(setup, from, to)
        })
    }

    /// `false` only if it is plain, without a replay, that a witness stays between the map's sides.
    fn may_leave_the_map(&self, _witness: &Inputs) -> bool {
        true
    }

    /// The same character with walls at the map's sides. Its bound guides the search for a route that stays inside.
    fn walled_in(&self) -> Option<Self> {
        None
    }

    /// Why it cannot get from a cell that it stands in to the next one on the way to the goal.
    fn explain_miss(_setup: &Setup<Self>, from: Cell, to: Cell) -> (CauseKind, String) {
        (CauseKind::Blocked, format!("no move leads from {from} to {to}"))
    }

    /// The settings that may get it past a cause of this kind, each as it is, with the furthest value worth a try.
    fn settings_against(&self, _kind: CauseKind) -> Vec<(Setting, f64)> {
        Vec::new()
    }

    /// If a timer that can help it is a whole number of ticks, the setting that makes it one more.
    fn whole_timer(&self) -> Option<Setting> {
        None
    }

    /// The same character with one of those settings, if the value is allowed.
    fn with(&self, _setting: Setting) -> Option<Self> {
        None
    }

    /// For pictures, the move from a footing that comes nearest to the goal without winning, after its rank.
    fn best_try(_game: &Self::Game<'_>, _from: &Self::State) -> Option<([i64; 2], Inputs)> {
        None
    }

    /// A finding for each press of `witness` that has a window of fewer than `ticks`.
    fn tight_jumps(_setup: &Setup<Self>, _witness: &Inputs, _ticks: u32, _scratch: &mut Scratch) -> Vec<Finding> {
        Vec::new()
    }
}

/// What [`Character::try_first`] has shown.
pub enum FirstTry {
    /// The level is completable.
    Won,
    /// A bound from the spawn that cannot win.
    Refuted(Box<dyn Reach>),
    /// Neither, though it tried more than stock moves would.
    Missed,
    /// Neither.
    Open,
}

impl FirstTry {
    pub(crate) fn won_if(has_won: bool) -> Self {
        if has_won { Self::Won } else { Self::Open }
    }
}

/// How a stand-in differs from its character.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    /// The words that follow "an engine".
    pub engine: &'static str,
    /// By no more than a thousandth of a pixel in a tick.
    pub only_rounds: bool,
}

/// A value for one of a character's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    /// Its key in a recipe.
    pub key: &'static str,
    /// In the recipe's units.
    pub value: f64,
}

/// A character at the spawn of a level.
pub struct Setup<'a, C: Character> {
    /// Who plays.
    pub character: &'a C,
    /// Its rules in the level.
    pub game: C::Game<'a>,
    /// Its state before the first tick.
    pub start: C::State,
}

impl<'a, C: Character> Setup<'a, C> {
    pub(crate) fn new(character: &'a C, level: &'a Level) -> Result<Self, Cause> {
        let game = character.enter(level);
        Ok(Self { character, start: game.start(0)?, game })
    }

    /// For a check, the bound from the spawn.
    pub(super) fn bound(&self, precision: Precision, scratch: &mut Scratch) -> Option<C::Reach> {
        self.bound_from(&self.start, precision, |_| false, scratch)
    }

    /// Its work is counted only if it gives a bound.
    pub(super) fn bound_from(
        &self,
        from: &C::State,
        precision: Precision,
        gives_up: impl Fn(&C::Reach) -> bool,
        scratch: &mut Scratch,
    ) -> Option<C::Reach> {
        let mut steps = 0;
        let reach = C::bound(&self.game, from, precision, |so_far| {
            steps += 1;
            gives_up(so_far)
        });
        reach.inspect(|_| scratch.counters.relaxations += steps)
    }
}
