//! A game that is a random table of states, so that every answer about it can be worked out plainly.

use std::cell::Cell;
use std::rc::Rc;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tileproof_core::game::{Buttons, Game, Outcome};

pub const BUTTONS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    State(usize),
    Won,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    None,
    NoSaves,
    NoState,
    /// Its `state` cannot tell a state from its twin.
    InexactState,
    /// Which twin it is lies outside what is saved.
    LeakyLoad,
}

/// States come in twins, 2n and 2n + 1, which show the same place.
#[derive(Clone)]
pub struct Machine {
    pub table: Rc<Vec<[Next; 3]>>,
    pub flaw: Flaw,
    at: usize,
    leaked: Rc<Cell<usize>>,
}

impl Machine {
    pub fn random(seed: u64, flaw: Flaw) -> Self {
        let mut dice = Pcg32::new(seed, 1);
        let mut below = |count: usize| dice.next_u32() as usize % count;
        let (states, deaths) = (2 + 2 * below(20), below(40));
        let mut next = |from: usize| match below(100) {
            0..2 => Next::Won,
            roll if roll < deaths => Next::Dead,
            // Without `state`, only a game that always ends can be ruled out.
            _ if flaw == Flaw::NoState => {
                Some(from + 2 + below(12)).filter(|&to| to < states).map_or(Next::Dead, Next::State)
            }
            _ => Next::State((from + below(7)).saturating_sub(2).min(states - 1)),
        };
        let table = (0..states).map(|from| [0; 3].map(|_| next(from))).collect();
        Self { table: Rc::new(table), flaw, at: 0, leaked: Rc::default() }
    }

    /// As it starts, with nothing left of earlier play.
    pub fn anew(&self) -> Self {
        Self { leaked: Rc::default(), ..self.clone() }
    }

    /// The fewest turns to each state that can be reached from `from`.
    pub fn distances(&self, from: usize) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.table.len()];
        let mut waiting = std::collections::VecDeque::from([(from, 0)]);
        while let Some((state, distance)) = waiting.pop_front() {
            if distances[state].is_none() {
                distances[state] = Some(distance);
                waiting.extend(self.table[state].iter().filter_map(|next| match next {
                    Next::State(next) => Some((*next, distance + 1)),
                    Next::Won | Next::Dead => None,
                }));
            }
        }
        distances
    }

    /// The fewest turns from a state to one of `ends`.
    pub fn turns_to(&self, from: usize, ends: &[Next]) -> Option<usize> {
        let last = self.distances(from).into_iter().zip(self.table.iter());
        last.filter(|(_, nexts)| nexts.iter().any(|next| ends.contains(next)))
            .filter_map(|(turns, _)| Some(turns? + 1))
            .min()
    }

    /// Where a witness leads.
    pub fn follow(&self, witness: &str) -> Next {
        let turns = witness.split_whitespace().flat_map(|word| {
            let (count, button) = word.split_once(':').unwrap();
            std::iter::repeat_n(BUTTONS.iter().position(|name| *name == button).unwrap(), count.parse().unwrap())
        });
        turns.fold(Next::State(0), |at, button| match at {
            Next::State(state) => self.table[state][button],
            Next::Won | Next::Dead => panic!("{witness} goes on after the end"),
        })
    }

    fn now(&self) -> usize {
        if self.flaw == Flaw::LeakyLoad { self.at & !1 | self.leaked.get() } else { self.at }
    }
}

impl Game for Machine {
    fn tick(&mut self, buttons: Buttons<'_>) -> Outcome {
        match self.table[self.now()][BUTTONS.iter().position(|name| buttons.has(name)).unwrap()] {
            Next::Won => return Outcome::Won,
            Next::Dead => return Outcome::Dead,
            Next::State(next) => self.at = next,
        }
        self.leaked.set(self.at & 1);
        Outcome::Running
    }

    fn position(&self) -> [f64; 2] {
        [(self.at / 2) as f64, 0.0]
    }

    fn save(&self) -> Option<Self> {
        (self.flaw != Flaw::NoSaves).then(|| self.clone())
    }

    fn state(&self) -> Option<String> {
        let state = if self.flaw == Flaw::InexactState { self.at / 2 } else { self.now() };
        (self.flaw != Flaw::NoState).then(|| state.to_string())
    }
}
