use super::inputs::Keys;
use super::pose::{Pose, Scale};
use super::verdict::{Cause, CauseKind};
use crate::map::named::named_enum;
use crate::{Cell, Level, Rect, Shape};

named_enum! {
    /// How a run stands after a tick.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum Outcome {
        /// Alive, and not at a goal.
        #[default]
        Running = "running",
        /// It overlaps a goal cell.
        Won = "goal",
        /// It overlaps a hazard, or has fallen out of the grid.
        Dead = "dead",
    }
}

/// The moves that lead from one footing to the next, from the plainest to the most varied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moves {
    /// Steps, and falls off a ledge.
    Walks,
    /// Whatever else is worth a try from every footing.
    Jumps,
    /// Many slight variations, for the footings near a place that the others missed.
    Hops,
}

/// A step from one cell to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    /// Right and down.
    pub way: (i32, i32),
    /// Whether a diagonal step may pass what is solid beside it.
    pub cuts_corners: bool,
}

/// The rules of one character in one level. Whatever can change, in the level too, is part of the state.
pub trait Game {
    /// All that one tick hands to the next.
    type State: Clone + Eq + Send + 'static;

    /// How many levels of detail the search goes through. 0 is the coarsest.
    const DETAILS: u8 = 1;

    /// The level that it is played in.
    fn level(&self) -> &Level;

    /// The units of its poses.
    fn scale(&self) -> Scale;

    /// The character at rest in `cell`, `nudge` units right of its middle, if it fits there.
    fn spawn(&self, cell: Cell, nudge: i64) -> Option<Self::State>;

    /// Plays one tick.
    fn step(&self, state: &mut Self::State, keys: Keys) -> Outcome;

    /// Whether it dies where it is.
    fn is_dead(&self, state: &Self::State) -> bool;

    /// Where it is.
    fn pose(&self, state: &Self::State) -> Pose;

    /// The keys that can make a difference here, each with the most ticks to hold them for.
    fn moves(&self, state: &Self::State, detail: u8) -> impl Iterator<Item = (Keys, u32)>;

    /// A number that states share if the search may take them for one. It is no ground for a proof.
    fn bucket(&self, state: &Self::State, detail: u8) -> u64;

    /// The same tick with none of the shortcuts of [`Game::step`], for checking a witness.
    fn step_plainly(&self, state: &mut Self::State, keys: Keys) -> Outcome {
        self.step(state, keys)
    }

    /// Whether a player would react to this tick, which ends a move early.
    fn is_turning_point(&self, _before: &Self::State, _after: &Self::State) -> bool {
        false
    }

    /// For a character that moves a cell a tick, the step that `keys` ask for. It meets things by stepping into them,
    /// and any other character by coming within a pixel.
    fn stride(&self, _keys: Keys) -> Option<Stride> {
        None
    }

    /// Makes a state fit, after a thing has changed the level or the character. One that fits stays as it is.
    fn adapt(&self, _state: &mut Self::State) {}

    /// Whether the map's left side joins its right.
    fn wraps(&self) -> bool {
        false
    }

    /// Whether there is any way to win, wherever it is.
    fn has_goal(&self) -> bool {
        !self.level().goals.is_empty()
    }

    /// What it could collect, beside the level's pickups.
    fn gifts(&self) -> Vec<Rect> {
        Vec::new()
    }

    /// Whether a character that covers these cells is where the level can be won.
    fn is_at_goal(&self, covered: Rect) -> bool {
        self.level().goals.iter().any(|&goal| covered.contains(goal))
    }

    /// Whether touching a goal cell would win now.
    fn is_goal_open(&self, _state: &Self::State) -> bool {
        true
    }

    /// How a run stands before its first tick.
    fn outcome_at_start(&self, _state: &Self::State) -> Outcome {
        Outcome::Running
    }

    /// A number that states share if the checks may take the level to be the same in both.
    fn stage(&self, _state: &Self::State) -> u64 {
        0
    }

    /// Whether states of one stage can differ in what they have collected for the goal.
    fn has_mixed_stages(&self) -> bool {
        false
    }

    /// Plays each of `moves` from a footing, with `step` for a tick. `watch` sees every tick, and whether it is the
    /// last of its move.
    fn roam(
        &self,
        from: &Self::State,
        moves: Moves,
        mut step: impl FnMut(&mut Self::State, Keys) -> Outcome,
        mut watch: impl FnMut(Keys, &Self::State, Outcome, bool),
    ) {
        for (keys, ticks) in self.moves(from, 0).filter(|_| moves == Moves::Walks) {
            let mut state = from.clone();
            for tick in 1..=ticks {
                let outcome = step(&mut state, keys);
                watch(keys, &state, outcome, tick == ticks || outcome != Outcome::Running);
                if outcome != Outcome::Running {
                    break;
                }
            }
        }
    }

    /// The shape in a cell, which may lie outside the grid.
    fn shape(&self, cell: Cell) -> Shape {
        self.level().shape(cell.x, cell.y)
    }

    /// The cell that would carry a character in `cell`. Seen from above, a cell is its own floor.
    fn floor_of(&self, cell: Cell) -> Option<Cell> {
        (self.shape(cell) != Shape::Solid).then_some(cell)
    }

    /// Visits the cells that carry a grounded character.
    fn each_floor(&self, state: &Self::State, visit: impl FnMut(Cell)) {
        self.floor_of(self.cell_of(state)).into_iter().for_each(visit);
    }

    /// The cell of its feet.
    fn cell_of(&self, state: &Self::State) -> Cell {
        self.scale().cell_of(self.pose(state))
    }

    /// The character at the level's spawn, or why it cannot start.
    fn start(&self, nudge: i64) -> Result<Self::State, Cause> {
        let at = self.level().spawn.ok_or_else(|| Cause::new(CauseKind::NoSpawn, None, "the level has no spawn"))?;
        let who = if self.stride(Keys::NONE).is_some() { "walker" } else { "body" };
        let buried =
            || Cause::new(CauseKind::BuriedSpawn, Some(at), format!("the {who} is inside a wall at the spawn"));
        self.spawn(at, nudge).ok_or_else(buried)
    }
}

/// Adds `part` to a bucket or a stage. It is not a library's hasher, whose value may depend on the platform.
#[inline]
pub(crate) fn mix(hash: u64, part: u64) -> u64 {
    (hash ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}
