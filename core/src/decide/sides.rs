//! Beyond the map's sides is air, but a game seldom lets a player out there. So a witness stays inside if it can.

use std::mem;

use super::search::{Ending, Target, search};
use super::{Character, Precision, Reach, Setup};
use crate::play::{Game, Inputs, Outcome};
use crate::{Cell, Finding, FindingKind, Scratch};

/// The search for a route that stays inside gets one part in this many of the budget.
const BUDGET_SHARE: u64 = 4;

/// How far a box with its middle at `x` is past the nearer side with its outer edge, and with its inner one.
pub(super) fn past_side(game: &impl Game, x: i64) -> [i64; 2] {
    let scale = game.scale();
    let middle = (-x).max(x - game.level().grid.width() as i64 * scale.tile);
    [middle + scale.half_width, middle - scale.half_width]
}

/// The inputs up to the first tick at which the box is wholly outside, and the cell that it is in then.
pub(super) fn way_out<C: Character>(setup: &Setup<C>, witness: &Inputs) -> Option<(Inputs, Cell)> {
    let mut state = setup.character.may_leave_the_map(witness).then(|| setup.start.clone())?;
    for (tick, keys) in witness.keys().enumerate() {
        if setup.game.step(&mut state, keys) != Outcome::Running {
            break;
        } else if past_side(&setup.game, setup.game.pose(&state).x)[1] >= 0 {
            return Some((witness.keys().take(tick + 1).collect(), setup.game.cell_of(&state)));
        }
    }
    None
}

pub(super) fn left_the_map<C: Character>(setup: &Setup<C>, witness: &Inputs) -> Option<Finding> {
    let ((inputs, Cell { x, y }), grid) = (way_out(setup, witness)?, &setup.game.level().grid);
    let (side, column) = if x < 0 { ("left", 0) } else { ("right", grid.width() as i32 - 1) };
    let message = format!(
        "the witness goes out past the map's {side} side, and no route was found that stays inside; \
         if the game has a wall there, set `body.edges.{side}` to \"wall\""
    );
    let at = Cell::new(column, y.clamp(0, grid.height() as i32 - 1));
    Some(Finding { witness: Some(inputs.to_string()), ..Finding::suspected(FindingKind::LeftTheMap, at, message) })
}

/// Replaces a witness that leaves the map, if it finds one that does not.
pub(super) fn keep_inside<C: Character>(setup: &Setup<C>, witness: &mut Inputs, scratch: &mut Scratch) {
    if way_out(setup, witness).is_none() {
        return;
    }
    if let Some(inside) = scratch.counting_as(|counters| &mut counters.reroutes, |scratch| route_inside(setup, scratch))
    {
        *witness = inside;
    }
}

fn route_inside<C: Character>(setup: &Setup<C>, scratch: &mut Scratch) -> Option<Inputs> {
    let character = setup.character.walled_in()?;
    let walled = Setup::new(&character, setup.game.level()).ok()?;
    let reach = walled.bound(Precision::Coarse, scratch).filter(Reach::may_win)?;
    let mut target = Inside { game: &setup.game, guide: C::guide(&walled.game, &reach), has_strayed: false };
    let (mut route, budget) = (Inputs::default(), character.budget() / BUDGET_SHARE);
    let ending = search(&setup.game, &setup.start, &mut target, budget, &mut route, scratch).ending;
    (ending == Ending::Won).then_some(route)
}

/// A win by moves in which no part of the box passes a side.
struct Inside<'a, G, F> {
    game: &'a G,
    guide: F,
    /// In the move that is being played.
    has_strayed: bool,
}

impl<G: Game, F: FnMut(&G::State) -> Option<i64>> Target<G::State> for Inside<'_, G, F> {
    fn is_reached(&mut self, state: &G::State, outcome: Outcome) -> bool {
        let is_win = outcome == Outcome::Won && !self.has_strayed;
        self.has_strayed =
            outcome == Outcome::Running && (self.has_strayed || past_side(self.game, self.game.pose(state).x)[0] > 0);
        is_win
    }

    fn distance(&mut self, state: &G::State) -> Option<i64> {
        if mem::take(&mut self.has_strayed) { None } else { (self.guide)(state) }
    }
}
