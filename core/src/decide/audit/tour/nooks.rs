//! Where a ramp comes near a ceiling, a character may pass one way only, and so one cell holds footings that have
//! nothing in common. A tour can be made to tell those apart.

use super::Tour;
use crate::decide::Character;
use crate::play::{Game, Moves};
use crate::{Cell, Scratch, Shape};

/// The parts of a nook's width that get stops of their own.
const SLOTS: i64 = 16;

fn is_nook(game: &impl Game, Cell { x, y }: Cell) -> bool {
    let rows = (game.scale().height / game.scale().tile) as i32 + 1;
    let around = || (y - rows..=y + 1).flat_map(|row| (x - 1..=x + 1).map(move |column| Cell::new(column, row)));
    let is_ceiling =
        |at: Cell| at.y < y && game.shape(at).is_ground() && game.shape(Cell::new(at.x, at.y + 1)) != Shape::Solid;
    around().any(|at| game.shape(at).ramp_heights().is_some()) && around().any(is_ceiling)
}

impl<C: Character> Tour<'_, '_, C> {
    /// Which part of its cell a state is in, as far as the tour minds.
    pub(super) fn slot(&self, state: &C::State) -> u8 {
        let (game, tile) = (&self.setup.game, self.setup.game.scale().tile);
        let is_minded = self.minds_nooks && is_nook(game, game.cell_of(state));
        if is_minded { (game.pose(state).x.rem_euclid(tile) * SLOTS / tile) as u8 } else { 0 }
    }

    /// Plays the moves that led into a nook again, and goes on from where they really end. Returns whether there were any.
    pub fn mind_nooks(&mut self, scratch: &mut Scratch) -> bool {
        let game = &self.setup.game;
        let in_nook: Vec<_> = self.stops.iter().map(|stop| is_nook(game, game.cell_of(&stop.state))).collect();
        let mut doubtful: Vec<_> = self.links.extract_if(.., |(_, to)| in_nook[*to]).map(|(from, _)| from).collect();
        if doubtful.is_empty() {
            return false;
        }
        doubtful.sort_unstable();
        doubtful.dedup();
        self.minds_nooks = true;
        self.by_spot = self.stops.iter().enumerate().map(|(index, stop)| (self.spot(&stop.state), index)).collect();
        for from in doubtful {
            [Moves::Walks, Moves::Jumps].into_iter().for_each(|moves| self.try_moves(from, moves, scratch));
        }
        self.spread(scratch);
        true
    }
}
