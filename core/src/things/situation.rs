//! The part of a tick that follows the move: doors, gifts and flags, and then a portal.

use super::board::{Board, Effect, Parts, Progress};
use crate::{Cell, Rect};

/// All that things add to a character's state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    pub progress: Progress,
    /// Which of the character's forms its abilities have given it.
    pub outfit: u8,
    /// The cells that would be solid, were the character not in them.
    pub held_open: Vec<Cell>,
}

/// What a move has led to.
pub(crate) struct Settled<S> {
    pub situation: Situation,
    /// The character beyond a portal.
    pub arrival: Option<S>,
    /// What it overlaps in the end.
    pub overlapped: Parts,
    /// The parts that did something, in order.
    pub acted: Parts,
}

impl Situation {
    pub fn is_solid(&self, board: &Board, cell: Cell) -> bool {
        board.at(cell).any(|part| !board.is_open(&self.progress, part))
            && !self.held_open.contains(&board.wrapped(cell))
    }

    /// For a character that appears in `covered`. It takes the gifts there, but enters nothing.
    pub fn at_start(board: &Board, covered: Rect, next_outfit: impl Fn(u8, u8) -> u8) -> Settled<()> {
        let situation = Self { progress: board.start(), outfit: 0, held_open: Vec::new() };
        let mut settled = Settled { situation, arrival: None, overlapped: Parts::new(), acted: Parts::new() };
        settled.appear(board, covered, &next_outfit);
        settled
    }

    /// After a move between two sets of covered cells, which met the `doors`. `arrive` puts the character in an outfit
    /// at a portal's far end, and gives the cells that it covers there, unless it does not fit.
    pub fn after_move<S>(
        &self,
        board: &Board,
        [before, after]: [Rect; 2],
        doors: &[u32],
        next_outfit: impl Fn(u8, u8) -> u8,
        arrive: impl FnOnce(u8, Rect) -> Option<(S, Rect)>,
    ) -> Settled<S> {
        let (situation, overlapped) = (self.clone(), board.in_rect(after));
        let mut settled = Settled { situation, arrival: None, overlapped, acted: Parts::new() };
        settled.acted.extend(doors.iter().copied().filter(|&door| board.pay(&mut settled.situation.progress, door)));
        let (acting, portal) = board.acting(&board.in_rect(before), &settled.overlapped);
        settled.work(board, &acting, &next_outfit);
        match portal.and_then(|(part, to)| Some((part, arrive(settled.situation.outfit, to)?))) {
            Some((part, (arrival, covered))) => {
                settled.acted.push(part);
                settled.arrival = Some(arrival);
                settled.appear(board, covered, &next_outfit);
            }
            // A ramp lets a box dip into what is solid, and that opens nothing.
            None => settled.hold_open(board, after, |cell| !self.is_solid(board, cell)),
        }
        settled
    }
}

impl<S> Settled<S> {
    fn work(&mut self, board: &Board, parts: &[u32], next_outfit: &impl Fn(u8, u8) -> u8) {
        for &part in parts {
            if board.work(&mut self.situation.progress, part) {
                self.acted.push(part);
                if let Effect::Gift { ability: Some(ability), .. } = board.effect(part) {
                    self.situation.outfit = next_outfit(self.situation.outfit, ability);
                }
            }
        }
    }

    fn appear(&mut self, board: &Board, covered: Rect, next_outfit: &impl Fn(u8, u8) -> u8) {
        self.overlapped = board.in_rect(covered);
        self.work(board, &board.gifts_among(&self.overlapped), next_outfit);
        self.hold_open(board, covered, |_| true);
    }

    fn hold_open(&mut self, board: &Board, covered: Rect, was_open: impl Fn(Cell) -> bool) {
        let Situation { progress, held_open, .. } = &mut self.situation;
        held_open.clear();
        if self.overlapped.iter().any(|&part| !board.is_open(progress, part)) {
            let is_shut = |&cell: &Cell| board.at(cell).any(|part| !board.is_open(progress, part)) && was_open(cell);
            held_open.extend(covered.cells().filter(is_shut).map(|cell| board.wrapped(cell)));
        }
    }
}
