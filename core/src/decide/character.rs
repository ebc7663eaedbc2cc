use super::search::straight_to_goal;
use crate::play::{Cause, CauseKind, Game, Inputs};
use crate::{Cell, Finding, Level, Scratch};

/// Something that plays levels. Four methods give it verdicts, causes, checks and pictures; the rest improve them.
pub trait Character: Send + Sync + Sized + 'static {
    /// That of its games.
    type State: Clone + Eq + Send + 'static;
    /// Its rules in one level.
    type Game<'a>: Game<State = Self::State>;
    /// What [`Character::bound`] gives.
    type Reach: Reach;

    /// Puts it in a level.
    fn enter<'a>(&'a self, level: &'a Level) -> Self::Game<'a>;

    /// How to show it.
    fn appearance(&self) -> Appearance;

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

    /// A cheap first try. If it wins, `witness`, which starts empty, holds the inputs.
    fn wins_quickly(_setup: &Setup<Self>, _witness: &mut Inputs, _scratch: &mut Scratch) -> bool {
        false
    }

    /// Makes a witness from the search less exact. It must still win.
    fn add_margin(_setup: &Setup<Self>, _witness: &mut Inputs, _scratch: &mut Scratch) {}

    /// Why it cannot get from a cell that it stands in to the next one on the way to the goal.
    fn explain_miss(_setup: &Setup<Self>, from: Cell, to: Cell) -> (CauseKind, String) {
        (CauseKind::Blocked, format!("no move leads from {from} to {to}"))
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

/// A bound on what a character can get to. A `false` from any of these is a proof.
pub trait Reach {
    /// Whether some run may win.
    fn may_win(&self) -> bool;
    /// Whether some run may die.
    fn may_die(&self) -> bool;
    /// Whether the box may overlap `cell`, at the start or after any tick, the last one included.
    fn may_touch(&self, cell: Cell) -> bool;
    /// Whether `cell` may carry it after some tick.
    fn may_stand_on(&self, cell: Cell) -> bool;
}

/// How close a bound is to the truth. Both are sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Enough for most levels.
    Coarse,
    /// May take several times the work.
    Fine,
}

/// What pictures and exports need to know of a character. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    /// Ticks in a second.
    pub hz: u32,
    /// The side of a cell.
    pub tile_size: f64,
    /// The width and the height of its box.
    pub size: [f64; 2],
    /// Seen from the side, where it jumps, rather than from above.
    pub side_view: bool,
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
    pub(super) fn new(character: &'a C, level: &'a Level) -> Result<Self, Cause> {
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
        gives_up: fn(&C::Reach) -> bool,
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
