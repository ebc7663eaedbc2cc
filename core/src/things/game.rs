//! Any player's game, with the level's things in it.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use smallvec::SmallVec;

use super::backdrop::Backdrop;
use super::board::{Board, Effect, Keep, Parts};
use super::rules::Rules;
use super::situation::{Settled, Situation};
use crate::play::{Appearance, Game, Keys, Moves, Outcome, Player, Pose, Scale, Stride, mix};
use crate::{Cell, Level, Rect, Shape};

/// With more collectables than this, the checks and the bound stop telling apart which of them are taken.
pub(crate) const FEW_COLLECTABLES: u32 = 3;

/// The forms that abilities can give a player. All are of one size.
#[derive(Clone, Debug)]
pub struct Wardrobe<P> {
    /// The first is the one that it starts in.
    pub outfits: Vec<P>,
    /// For each outfit, the one that each ability turns it into.
    pub changes: Vec<Vec<u8>>,
}

impl<P> Wardrobe<P> {
    /// For a player that nothing changes.
    pub fn of_one(player: P) -> Self {
        Self { outfits: vec![player], changes: Vec::new() }
    }

    /// Whether an outfit depends only on which abilities have been taken, and not on their order or number.
    fn abilities_commute(&self) -> bool {
        let abilities = || (0..self.changes.first().map_or(0, Vec::len)).map(|ability| ability as u8);
        self.changes.iter().all(|after| {
            let then = |first: u8, second| self.next(after[usize::from(first)], second);
            abilities().all(|a| then(a, a) == after[usize::from(a)] && abilities().all(|b| then(a, b) == then(b, a)))
        })
    }

    pub(crate) fn next(&self, outfit: u8, ability: u8) -> u8 {
        self.changes.get(usize::from(outfit)).map_or(outfit, |changes| changes[usize::from(ability)])
    }
}

/// A player, and the rules of the things that it meets.
pub struct Equipped<P> {
    pub(crate) wardrobe: Wardrobe<P>,
    pub(crate) rules: Arc<Rules>,
}

/// A player's own state, and that of the things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playing<S> {
    pub(crate) own: S,
    pub(crate) situation: Arc<Situation>,
}

/// The game of an [`Equipped`] player.
pub struct ThingsGame<'a, P: Player> {
    pub(crate) wardrobe: &'a Wardrobe<P>,
    pub(crate) board: Board<'a>,
    /// For each outfit, its game in the level with every barrier open.
    games: Vec<P::Game<'a>>,
    /// Made when first needed, and only if there is a barrier.
    backdrop: Option<OnceCell<RefCell<Backdrop>>>,
}

impl<P: Player> Equipped<P> {
    pub(crate) fn enter_keeping<'a>(&'a self, level: &'a Level, keep: Keep) -> ThingsGame<'a, P> {
        let games: Vec<_> = self.wardrobe.outfits.iter().map(|player| player.enter(level)).collect();
        let board = Board::new(&self.rules, level, keep, games[0].wraps());
        let backdrop = board.those(Effect::is_barrier).next().map(|_| OnceCell::new());
        ThingsGame { wardrobe: &self.wardrobe, board, games, backdrop }
    }
}

impl<P: Player> Player for Equipped<P> {
    type State = Playing<P::State>;
    type Game<'a> = ThingsGame<'a, P>;

    fn enter<'a>(&'a self, level: &'a Level) -> ThingsGame<'a, P> {
        self.enter_keeping(level, Keep::WhatMatters { abilities_commute: self.wardrobe.abilities_commute() })
    }

    fn appearance(&self) -> Appearance {
        self.wardrobe.outfits[0].appearance()
    }
}

impl<'a, P: Player> ThingsGame<'a, P> {
    pub(crate) fn own_game(&self, outfit: u8) -> &P::Game<'a> {
        &self.games[usize::from(outfit)]
    }

    fn game_of(&self, state: &Playing<P::State>) -> &P::Game<'a> {
        self.own_game(state.situation.outfit)
    }

    pub(crate) fn covered(&self, own: &P::State) -> Rect {
        self.scale().covered(self.games[0].pose(own), 0)
    }

    /// How far from a door a character that does not move by cells opens it: a pixel, and no less.
    pub(crate) fn door_reach(&self) -> i64 {
        self.scale().px + 1
    }

    /// The character at a portal's far end, which is `to`, and the cells that it covers there.
    pub(crate) fn arrive(&self, outfit: u8, to: Rect) -> Option<(P::State, Rect)> {
        let is_on_foot = self.wardrobe.outfits[0].appearance().side_view;
        let cell = if is_on_foot { Cell::new(to.x + (to.width - 1) / 2, to.y + to.height - 1) } else { to.corner() };
        let own = self.own_game(outfit).spawn(cell, 0)?;
        let covered = self.covered(&own);
        Some((own, covered))
    }

    /// Lends `work` the player's own game, in the level as it stands.
    fn in_situation<R>(&self, situation: &Situation, work: impl FnOnce(&P::Game<'_>) -> R) -> R {
        let player = &self.wardrobe.outfits[usize::from(situation.outfit)];
        match &self.backdrop {
            None => work(self.own_game(situation.outfit)),
            Some(backdrop) => {
                let mut backdrop = backdrop.get_or_init(|| Backdrop::new(&self.board).into()).borrow_mut();
                work(&player.enter(backdrop.show(&self.board, situation)))
            }
        }
    }

    /// The character at `cell`, and what it finds there.
    pub(super) fn appear(&self, cell: Cell, nudge: i64) -> Option<(Playing<P::State>, Parts)> {
        let own = self.games[0].spawn(cell, nudge)?;
        let settled =
            Situation::at_start(&self.board, self.covered(&own), |outfit, ability| self.wardrobe.next(outfit, ability));
        Some((Playing { own, situation: Arc::new(settled.situation) }, settled.acted))
    }

    /// One tick. It also gives the parts that did something.
    pub(super) fn tick(&self, state: &mut Playing<P::State>, keys: Keys, is_plain: bool) -> (Outcome, Parts) {
        let (board, before) = (&self.board, self.covered(&state.own));
        let (doors, mut is_dead) = match self.games[0].stride(keys) {
            Some(stride) => match self.step_to_cell(state, keys, stride) {
                Some(doors) => (doors, self.is_dead(state)),
                None => return (Outcome::Running, Parts::new()),
            },
            None => {
                // Its own idea of a win knows nothing of what the goal needs. A hazard under a shut door is harmless.
                let outcome = self.in_situation(&state.situation, |game| match is_plain {
                    true => game.step_plainly(&mut state.own, keys),
                    false => game.step(&mut state.own, keys),
                });
                let near = board.in_rect(self.scale().covered(self.pose(state), self.door_reach()));
                if near.is_empty() && state.situation.held_open.is_empty() {
                    return (self.outcome(state, outcome == Outcome::Dead, &[]), near);
                }
                (near, outcome == Outcome::Dead)
            }
        };
        let Settled { situation, arrival, overlapped, acted } = state.situation.after_move(
            board,
            [before, self.covered(&state.own)],
            &doors,
            |outfit, ability| self.wardrobe.next(outfit, ability),
            |outfit, to| self.arrive(outfit, to),
        );
        if let Some(arrival) = arrival {
            state.own = arrival;
            is_dead = self.is_dead(state);
        }
        if situation != *state.situation {
            if self.games[0].stride(keys).is_none() {
                self.in_situation(&situation, |game| game.adapt(&mut state.own));
            }
            state.situation = Arc::new(situation);
        }
        (self.outcome(state, is_dead, &overlapped), acted)
    }

    /// Makes the step unless it is blocked, and gives the barriers that it has entered.
    fn step_to_cell(&self, state: &mut Playing<P::State>, keys: Keys, stride: Stride) -> Option<Parts> {
        let mut moved = state.own.clone();
        self.game_of(state).step(&mut moved, keys);
        let crossing = self.board.crossing(self.covered(&state.own), stride).filter(|_| moved != state.own)?;
        self.board.cross(&state.situation.progress, &crossing)?;
        state.own = moved;
        Some(crossing.ahead)
    }

    fn outcome(&self, state: &Playing<P::State>, is_dead: bool, overlapped: &[u32]) -> Outcome {
        if is_dead {
            Outcome::Dead
        } else if self.board.is_at_goal(overlapped) && self.is_goal_open(state) {
            Outcome::Won
        } else {
            Outcome::Running
        }
    }
}

impl<P: Player> Game for ThingsGame<'_, P> {
    type State = Playing<P::State>;

    const DETAILS: u8 = <P::Game<'static>>::DETAILS;

    fn level(&self) -> &Level {
        self.board.level
    }

    fn scale(&self) -> Scale {
        self.games[0].scale()
    }

    fn spawn(&self, cell: Cell, nudge: i64) -> Option<Self::State> {
        self.appear(cell, nudge).map(|(state, _)| state)
    }

    fn step(&self, state: &mut Self::State, keys: Keys) -> Outcome {
        self.tick(state, keys, false).0
    }

    fn step_plainly(&self, state: &mut Self::State, keys: Keys) -> Outcome {
        self.tick(state, keys, true).0
    }

    fn is_dead(&self, state: &Self::State) -> bool {
        self.game_of(state).is_dead(&state.own)
    }

    fn pose(&self, state: &Self::State) -> Pose {
        self.game_of(state).pose(&state.own)
    }

    fn moves(&self, state: &Self::State, detail: u8) -> impl Iterator<Item = (Keys, u32)> {
        self.game_of(state).moves(&state.own, detail).collect::<SmallVec<[_; 12]>>().into_iter()
    }

    fn bucket(&self, state: &Self::State, detail: u8) -> u64 {
        let Situation { progress, outfit, held_open } = &*state.situation;
        let own =
            mix(self.game_of(state).bucket(&state.own, detail), (held_open.len() as u64) << 8 | u64::from(*outfit));
        progress.words().iter().fold(own, |hash, &word| mix(hash, word))
    }

    fn is_turning_point(&self, before: &Self::State, after: &Self::State) -> bool {
        before.situation != after.situation || self.game_of(after).is_turning_point(&before.own, &after.own)
    }

    fn stride(&self, keys: Keys) -> Option<Stride> {
        self.games[0].stride(keys)
    }

    fn wraps(&self) -> bool {
        self.games[0].wraps()
    }

    fn has_goal(&self) -> bool {
        self.board.rules.goal.anywhere || self.games[0].has_goal()
    }

    fn gifts(&self) -> Vec<Rect> {
        self.board.rules.gifts_in(self.level()).collect()
    }

    fn is_at_goal(&self, covered: Rect) -> bool {
        !self.board.rules.ask_nothing() && self.board.is_at_goal(&self.board.in_rect(covered))
    }

    fn is_goal_open(&self, state: &Self::State) -> bool {
        self.board.is_goal_open(&state.situation.progress)
    }

    fn outcome_at_start(&self, state: &Self::State) -> Outcome {
        match self.stride(Keys::NONE) {
            Some(_) => self.outcome(state, self.is_dead(state), &self.board.in_rect(self.covered(&state.own))),
            None => Outcome::Running,
        }
    }

    fn stage(&self, state: &Self::State) -> u64 {
        let Situation { progress, outfit, held_open: _ } = &*state.situation;
        let first = mix(1, u64::from(*outfit) << 1 | u64::from(self.is_goal_open(state)));
        let ignored = if self.has_mixed_stages() { u64::MAX } else { 0 };
        let words = progress.words().iter().zip(self.board.collectables.words());
        words.fold(first, |hash, (word, collectables)| mix(hash, word & !(collectables & ignored)))
    }

    fn has_mixed_stages(&self) -> bool {
        self.board.collectables.count() > FEW_COLLECTABLES
    }

    fn roam(
        &self,
        from: &Self::State,
        moves: Moves,
        mut step: impl FnMut(&mut Self::State, Keys) -> Outcome,
        mut watch: impl FnMut(Keys, &Self::State, Outcome, bool),
    ) {
        // The player's moves see only its own state, so the whole is kept here, and starts again with each move.
        let whole = RefCell::new(from.clone());
        let step_own = |own: &mut P::State, keys| {
            let outcome = step(&mut whole.borrow_mut(), keys);
            own.clone_from(&whole.borrow().own);
            outcome
        };
        self.game_of(from).roam(&from.own, moves, step_own, |keys, _, outcome, is_last| {
            watch(keys, &whole.borrow(), outcome, is_last);
            if is_last {
                whole.replace(from.clone());
            }
        });
    }

    fn shape(&self, cell: Cell) -> Shape {
        self.games[0].shape(cell)
    }

    fn floor_of(&self, cell: Cell) -> Option<Cell> {
        self.games[0].floor_of(cell)
    }

    fn each_floor(&self, state: &Self::State, visit: impl FnMut(Cell)) {
        self.game_of(state).each_floor(&state.own, visit);
    }

    fn cell_of(&self, state: &Self::State) -> Cell {
        self.game_of(state).cell_of(&state.own)
    }
}
