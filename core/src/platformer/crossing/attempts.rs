//! Takes the real body through a funnel.
//!
//! A mouth may be a fraction of a pixel wide, and only a run-up of some odd length hits it. So the body potters about
//! at random nearby, and each time that it finds itself inside, it tries the keys that keep it there.
//!
//! Some mouths lie just above the floor, where a body that counts as grounded can jump a little higher. It takes a
//! chain of hops to land there, so each new height that is landed at is a start for later attempts.

use rustc_hash::FxHashSet;

use crate::make::random::Stream;
use crate::map::lean::Order;
use crate::platformer::body::{Game, Inputs, Keys, Outcome, State, World};
use crate::platformer::relaxed::Funnel;

/// An attempt starts at one of so many footings, the nearest to a mouth.
const NEAREST: usize = 6;
/// The changes of keys in one attempt.
const MOST_WORDS: u32 = 6;
/// The states that are tried once it is inside, beyond those of the shortest way through.
const SPARE_STATES: u32 = 60;

/// Hops make no more starts than this.
const MOST_STARTS: usize = 4096;

/// A state to play from, with the footing and the keys that lead there.
struct Start {
    state: State,
    footing: usize,
    route: Vec<Keys>,
}

pub(super) struct Attempts<'a> {
    world: &'a World<'a>,
    funnel: &'a Funnel<'a>,
    dice: Stream,
    /// The states inside that have been tried.
    tried: FxHashSet<State>,
    /// Those above a floor, and the column and the height of each.
    starts: Vec<Start>,
    heights: FxHashSet<(i64, i64)>,
    footing: usize,
    /// The keys of each tick since the footing.
    route: Vec<Keys>,
    budget: u64,
    /// Ticks played.
    pub ticks: u64,
}

impl<'a> Attempts<'a> {
    pub fn new(world: &'a World<'a>, funnel: &'a Funnel<'a>, budget: u64) -> Self {
        let (dice, tried) = (Stream::for_generator((budget as u32).into(), 0), FxHashSet::default());
        Self {
            world,
            funnel,
            dice,
            tried,
            starts: Vec::new(),
            heights: FxHashSet::default(),
            footing: 0,
            route: Vec::new(),
            budget,
            ticks: 0,
        }
    }

    fn pick(&mut self, count: usize) -> usize {
        self.dice.pick(0, count as u32 - 1) as usize
    }

    /// One of `footings`, and inputs that lead from it through the funnel.
    pub fn cross(&mut self, footings: &[State]) -> Option<(usize, Inputs)> {
        let tile = self.world.body.tile;
        let mut mouths: Vec<_> = self.funnel.mouths().map(|(x, y)| (x / (tile / 2 + 1), y / (tile / 2 + 1))).collect();
        mouths.sort_unstable();
        mouths.dedup();
        let mut nearest = vec![Vec::new(); mouths.len()];
        while self.ticks < self.budget {
            let mouth = self.pick(mouths.len());
            let (x, y) = (mouths[mouth].0 * (tile / 2 + 1), mouths[mouth].1 * (tile / 2 + 1) + tile / 4);
            if nearest[mouth].is_empty() {
                nearest[mouth].extend(0..footings.len());
                nearest[mouth].order_by_key(|&it| (footings[it].x - x).abs() + 3 * (footings[it].y - y).abs());
                nearest[mouth].truncate(NEAREST);
            }
            self.footing = nearest[mouth][self.pick(nearest[mouth].len())];
            self.route.clear();
            let is_through = match self.pick(4) {
                0 => self.hop(footings[self.footing], x),
                1 if !self.starts.is_empty() => {
                    // The newer a start, the fewer hops it has had.
                    let index = self.pick(self.starts.len()).max(self.pick(self.starts.len()));
                    let Start { state, footing, ref route } = self.starts[index];
                    self.footing = footing;
                    self.route.clone_from(route);
                    self.hop(state, x)
                }
                _ => self.potter(footings[self.footing], x),
            };
            if is_through {
                return Some((self.footing, self.route.iter().copied().collect()));
            }
        }
        None
    }

    /// Plays random keys, more often than not towards `x`. Returns whether that led through.
    fn potter(&mut self, mut state: State, x: i64) -> bool {
        let body = self.world.body;
        let to_run = (body.tile / body.run_speed.max(1) + body.run_speed / body.ground_accel.max(1)).clamp(2, 256);
        self.ticks += 1;
        if self.dive(state) {
            return true;
        }
        for _ in 0..=self.dice.pick(0, MOST_WORDS - 1) {
            let side = [-1, 0, 1, (x - state.x).signum(), (x - state.x).signum()][self.pick(5)];
            let button = [Keys::JUMP, Keys::JUMP, Keys::DOWN, Keys::UP].get(self.pick(16)).copied();
            let longest = [3, to_run, 2 * to_run][self.pick(3)];
            for _ in 0..=self.pick(longest as usize) {
                if let Some(is_through) = self.tick(&mut state, Keys::towards(side) | button.unwrap_or(Keys::NONE)) {
                    return is_through;
                }
            }
        }
        false
    }

    /// Jumps at once to a random height, and plays on until it lands. Returns whether that led through.
    fn hop(&mut self, mut state: State, x: i64) -> bool {
        let rise = (self.world.body.jump_speed / self.world.body.gravity).min(256) as usize + 1;
        let (held, side) = (self.pick(rise + 1), [0, 0, (x - state.x).signum(), -state.vx.signum()][self.pick(4)]);
        for tick in 0..4 * rise {
            let keys = Keys::towards(side) | if tick < held { Keys::JUMP } else { Keys::NONE };
            match self.tick(&mut state, keys) {
                Some(is_through) => return is_through,
                None if state.grounded => break,
                None => {}
            }
        }
        false
    }

    /// Once an attempt is over, whether it got through.
    fn tick(&mut self, state: &mut State, keys: Keys) -> Option<bool> {
        let before = *state;
        self.route.push(keys);
        self.ticks += 1;
        let outcome = self.world.step(state, keys);
        if outcome != Outcome::Running {
            return Some(outcome == Outcome::Won);
        }
        let (tile, has_landed) = (self.world.body.tile, state.grounded && !before.grounded && !before.jump_held);
        if has_landed
            && state.y % tile != 0
            && self.starts.len() < MOST_STARTS
            && self.heights.insert((state.x / tile, state.y))
        {
            // A press just before the landing also allows the lowest hop of all.
            let (mut state, mut route) = (before, self.route.clone());
            route[self.route.len() - 1] = keys | Keys::JUMP;
            if self.world.step(&mut state, keys | Keys::JUMP) == Outcome::Running {
                self.starts.push(Start { state, footing: self.footing, route });
            }
        }
        self.dive(*state).then_some(true)
    }

    /// A short depth-first search of the funnel. Returns whether it got through, and then the route leads there.
    fn dive(&mut self, from: State) -> bool {
        let Some(left) = self.funnel.ticks_left(&from) else { return false };
        let (entry, mut spare) = (self.route.len(), left.saturating_add(SPARE_STATES));
        // The ticks that each may need, a die to settle ties, the route's length before it, and its last keys.
        let mut waiting = vec![(left, 0, entry, None, from)];
        while let Some((left, _, depth, keys, state)) = waiting.pop() {
            self.route.truncate(depth);
            self.route.extend(keys);
            if left == 0 {
                return true;
            } else if spare == 0 || self.ticks >= self.budget {
                break;
            } else if !self.tried.insert(state) {
                continue;
            }
            spare -= 1;
            let older = waiting.len();
            for (keys, _) in self.world.short_moves(&state, 0) {
                let mut next = state;
                self.ticks += 1;
                let left = match self.world.step(&mut next, keys) {
                    Outcome::Running => self.funnel.ticks_left(&next),
                    outcome => (outcome == Outcome::Won).then_some(0),
                };
                waiting.extend(left.map(|left| (left, self.dice.word(), self.route.len(), Some(keys), next)));
            }
            waiting[older..].sort_unstable_by_key(|&(left, die, ..)| std::cmp::Reverse((left, die)));
        }
        self.route.truncate(entry);
        false
    }
}
