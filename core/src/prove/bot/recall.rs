//! Ticks remembered. A tick reads only the cells near the body and is the same anywhere in a level, so the ticks
//! spent in one cell can be looked up by the body's state within it, the keys and the shapes around.

use rustc_hash::FxHashMap;

use super::terrain::{Terrain, in_each};
use crate::body::{Body, Keys, Outcome, State, World};

const LONGEST_PASSAGE: u32 = 16;
/// With either table full, both start afresh. They take about 3 MB.
const MAX_PASSAGES: usize = 14_000;
const MAX_STATES: usize = 48_000;
/// So many cells from any grid that all further places look the same.
const FAR: i64 = 1 << 20;

/// The passages of one body. What it holds changes the time taken and nothing else.
#[derive(Default)]
pub(super) struct Recall {
    body: Option<Body>,
    view: Option<View>,
    passages: FxHashMap<Key, Passage>,
    /// Positions are from the corner of the passage's cell.
    states: Vec<State>,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    shapes: (u64, u64),
    place: u64,
    speed: u64,
    timers: u64,
    rest: u64,
}

/// What is left of a passage that was not played to its end.
#[derive(Clone, Copy)]
struct Remainder {
    from: State,
    keys: Keys,
    corner: (i64, i64),
    passage: Passage,
}

/// The ticks until the body leaves its cell, lands or dies.
#[derive(Clone, Copy)]
struct Passage {
    first_state: u32,
    ticks: u16,
    outcome: Outcome,
}

/// How many cells a tick can read on each side of the one that holds the feet.
#[derive(Clone, Copy)]
struct View {
    aside: i64,
    above: i64,
    below: i64,
}

impl View {
    /// `None` if its shapes would not fit a key.
    fn of(body: &Body) -> Option<Self> {
        let (off_wall, up_wall) = body.wall_jump.unwrap_or_default();
        let run = body.run_speed.max(off_wall);
        let rise = body.jump_speed.max(up_wall).max(body.stride + body.max_fall);
        let cells = |reach: i64| reach / body.tile + 1;
        let view = Self {
            aside: cells(body.half_width + run + body.px),
            above: cells(body.height.max(body.px) + rise + 1),
            below: cells(body.max_fall + run + 3 * body.px),
        };
        (view.aside <= 3 && (2 * view.aside + 1) * ((view.above + 2 + view.below) / 2) <= 16).then_some(view)
    }
}

/// Plays any keys but those for ladders, with the very results of [`World::tick`].
pub(super) struct Player<'a> {
    pub world: &'a World<'a>,
    /// Ticks played, whether remembered or not, so that the count does not depend on earlier levels.
    pub ticks: u64,
    recall: &'a mut Recall,
    /// One for each of a party. Going on with these keeps states from the middle of a cell out of the table.
    remainders: [Option<Remainder>; 3],
    pub terrain: &'a Terrain,
    /// The one that `terrain` was read with.
    pub heading: i64,
}

impl<'a> Player<'a> {
    pub fn new(world: &'a World<'a>, terrain: &'a Terrain, heading: i64, recall: &'a mut Recall) -> Self {
        if recall.body.as_ref() != Some(world.body) {
            (recall.body, recall.view) = (Some(world.body.clone()), View::of(world.body));
            recall.passages.clear();
            recall.passages.reserve(MAX_PASSAGES);
            recall.states.clear();
            recall.states.reserve(MAX_STATES + LONGEST_PASSAGE as usize);
        }
        Self { world, ticks: 0, recall, remainders: [None; 3], terrain, heading }
    }

    /// Plays from 1 to `most` ticks for one `member` of a party, and says how many. It never plays on past a landing.
    #[inline]
    pub fn advance(&mut self, member: usize, state: &mut State, keys: Keys, most: u32) -> (u32, Outcome) {
        let (passage, (left, top)) = match &self.remainders[member] {
            Some(rest) if rest.keys == keys && rest.from == *state => (rest.passage, rest.corner),
            _ => match self.look_up(state, keys) {
                Some(found) => found,
                None => {
                    self.ticks += 1;
                    return (1, self.world.tick(state, keys));
                }
            },
        };
        let ticks = most.min(passage.ticks.into());
        let within = &self.recall.states[(passage.first_state + ticks - 1) as usize];
        *state = State { x: within.x + left, y: within.y + top, ..*within };
        self.ticks += u64::from(ticks);
        if ticks == passage.ticks.into() {
            return (ticks, passage.outcome);
        }
        let passage =
            Passage { first_state: passage.first_state + ticks, ticks: passage.ticks - ticks as u16, ..passage };
        self.remainders[member] = Some(Remainder { from: *state, keys, corner: (left, top), passage });
        (ticks, Outcome::Running)
    }

    /// The passage from `state` on, and the corner of its cell. There is none near a goal.
    #[inline]
    fn look_up(&mut self, state: &State, keys: Keys) -> Option<(Passage, (i64, i64))> {
        let (world, tile) = (self.world, self.world.body.tile);
        let (column, row) = (state.x.div_euclid(tile), (state.y - 1).div_euclid(tile));
        let (left, top) = (column * tile, row * tile);
        let sees_no_goal = |view: &View| {
            left + (view.aside + 1) * tile <= world.goal_x.start
                || left - view.aside * tile >= world.goal_x.end
                || top + (view.below + 1) * tile <= world.goal_y.start
                || top - view.above * tile >= world.goal_y.end
        };
        let view = self.recall.view.filter(sees_no_goal)?;
        let key = key(self.shapes_around(column, row, view), state, (left, top), keys, self.heading);
        let passage = match self.recall.passages.get(&key) {
            Some(&passage) => passage,
            None => self.learn(key, *state, (left, top), keys),
        };
        Some((passage, (left, top)))
    }

    /// Four bits a cell, with two rows to a byte.
    #[inline]
    fn shapes_around(&self, column: i64, row: i64, view: View) -> u128 {
        let first = if self.heading < 0 { !column } else { column } - view.aside;
        let (first, bits) = (first.clamp(-FAR, FAR) as i32, 8 * (2 * view.aside as u32 + 1));
        let (mask, row) = (in_each(0xf0) >> (64 - bits), row.clamp(-FAR, FAR) as i32);
        let (mut shapes, mut upper) = (0, row - view.above as i32);
        while upper <= row + view.below as i32 {
            let pair = self.terrain.eight(first, upper) & mask | (self.terrain.eight(first, upper + 1) & mask) >> 4;
            (shapes, upper) = (shapes << bits | u128::from(pair), upper + 2);
        }
        shapes
    }

    #[cold]
    fn learn(&mut self, key: Key, mut state: State, (left, top): (i64, i64), keys: Keys) -> Passage {
        let (Recall { passages, states, .. }, tile) = (&mut *self.recall, self.world.body.tile);
        if passages.len() >= MAX_PASSAGES || states.len() >= MAX_STATES {
            passages.clear();
            states.clear();
            self.remainders = [None; 3];
        }
        let mut passage = Passage { first_state: states.len() as u32, ticks: 0, outcome: Outcome::Running };
        while u32::from(passage.ticks) < LONGEST_PASSAGE && passage.outcome == Outcome::Running {
            let was_grounded = state.grounded;
            passage.outcome = self.world.tick(&mut state, keys);
            passage.ticks += 1;
            let (x, y) = (state.x - left, state.y - top);
            states.push(State { x, y, ..state });
            if !(0..tile).contains(&x) || !(1..=tile).contains(&y) || (state.grounded && !was_grounded) {
                break;
            }
        }
        passages.insert(key, passage);
        passage
    }
}

/// Every length and speed here fits 32 bits, by the limits on a body's settings.
#[inline]
fn key(shapes: u128, state: &State, (left, top): (i64, i64), keys: Keys, heading: i64) -> Key {
    let State { x, y, vx, vy, coyote, buffer, drop, lock, air_jumps, wall, .. } = *state;
    let State { grounded, on_plank, rising, jump_held, climbing, .. } = *state;
    let pair = |high: i64, low: i64| (high as u64) << 32 | u64::from(low as u32);
    let timers = [coyote, buffer, drop, lock].into_iter().fold(0, |all, timer| all << 16 | u64::from(timer));
    let flags = [grounded, on_plank, rising, jump_held, climbing, heading < 0].map(u8::from);
    let bytes = [wall as u8, keys.bits(), flags.into_iter().fold(0, |all, flag| all << 1 | flag)];
    let rest = bytes.into_iter().fold(air_jumps.into(), |all: u64, byte| all << 8 | u64::from(byte));
    Key {
        shapes: (shapes as u64, (shapes >> 64) as u64),
        place: pair(x - left, y - top),
        speed: pair(vx, vy),
        timers,
        rest,
    }
}
