//! The peer: a short search in the manner of Go-Explore. It keeps a copy of the game for each half cell and progress,
//! and plays random buttons from the one that it has tried least. Its copies cost it no ticks.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tileproof_example::{CELL, Fate, Pad, Platformer};

const SHORT_RUN: u32 = 24;
const LONG_RUN: u32 = 200;
// Each of these is for one time in so many.
const LONG_RUN_ODDS: u32 = 16;
const NEW_BUTTONS_ODDS: u32 = 5;
const REPLACE_ODDS: u32 = 20;

/// The ticks played until the first win, unless `budget` runs out first.
pub fn explore(start: Platformer, seed: u64, budget: u64) -> Option<u64> {
    let (mut dice, mut archive, mut played) = (SmallRng::seed_from_u64(seed), Archive::default(), 0);
    archive.offer(&start, 0, &mut dice);
    while played < budget {
        let ((mut game, mut age), mut pad) = (archive.take_least_tried(&mut dice), any_pad(&mut dice));
        for _ in 0..if dice.gen_ratio(1, LONG_RUN_ODDS) { LONG_RUN } else { SHORT_RUN } {
            (played, age) = (played + 1, age + 1);
            match game.step(pad) {
                Fate::Won => return Some(played),
                Fate::Dead => break,
                Fate::Alive => archive.offer(&game, age, &mut dice),
            }
            if dice.gen_ratio(1, NEW_BUTTONS_ODDS) {
                pad = any_pad(&mut dice);
            }
        }
    }
    None
}

fn any_pad(dice: &mut SmallRng) -> Pad {
    let [across, upright, jump, dash] = [3, 3, 2, 2].map(|choices| dice.gen_range(0..choices));
    Pad {
        left: across == 1,
        right: across == 2,
        up: upright == 1,
        down: upright == 2,
        jump: jump == 1,
        dash: dash == 1,
    }
}

#[derive(Default)]
struct Archive {
    /// Places in `kept`.
    places: HashMap<([i64; 2], String), usize>,
    /// Each with its ticks since the start.
    kept: Vec<(Platformer, u64)>,
    /// The times tried, a roll that breaks ties, and a place in `kept`.
    queue: BinaryHeap<Reverse<(u32, u32, usize)>>,
}

impl Archive {
    fn offer(&mut self, game: &Platformer, age: u64, dice: &mut SmallRng) {
        let square = game.middle().map(|place| (2.0 * place / CELL).floor() as i64);
        let index = *self.places.entry((square, game.summary())).or_insert(self.kept.len());
        if index == self.kept.len() {
            self.kept.push((game.clone(), age));
            self.queue.push(Reverse((0, dice.r#gen(), index)));
        } else if age < self.kept[index].1 || dice.gen_ratio(1, REPLACE_ODDS) {
            self.kept[index] = (game.clone(), age);
        }
    }

    fn take_least_tried(&mut self, dice: &mut SmallRng) -> (Platformer, u64) {
        let Reverse((tries, _, index)) = self.queue.pop().expect("the start is always there");
        self.queue.push(Reverse((tries + 1, dice.r#gen(), index)));
        self.kept[index].clone()
    }
}
