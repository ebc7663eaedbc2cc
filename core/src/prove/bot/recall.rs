//! Ticks remembered. A tick reads only the cells near the body and is the same anywhere in a level, so the ticks
//! spent in one cell can be looked up by the body's state within it, the keys and the shapes around.

use rustc_hash::FxHashMap;

use crate::body::{Body, Keys, Outcome, State, World};

const LONGEST_PASSAGE: u32 = 16;
/// With either table full, both start afresh. They take about 3 MB.
const MAX_PASSAGES: usize = 14_000;
const MAX_STATES: usize = 48_000;
/// Stands for a cell below the grid, where falling kills. No shape has this number.
const BELOW_THE_GRID: u128 = 15;

/// The passages of one body. What it holds changes the time taken and nothing else.
#[derive(Default)]
pub(super) struct Recall {
    body: Option<Body>,
    view: Option<View>,
    passages: FxHashMap<[u64; 6], Passage>,
    /// Positions are from the corner of the passage's cell.
    states: Vec<State>,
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
    /// `None` if its shapes would not fit 128 bits.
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
        ((2 * view.aside + 1) * (view.above + 1 + view.below) <= 32).then_some(view)
    }
}

/// Plays any keys but those for ladders, with the very results of [`World::tick`].
pub(super) struct Player<'a> {
    pub world: &'a World<'a>,
    /// Ticks played, whether remembered or not, so that the count does not depend on earlier levels.
    pub ticks: u64,
    recall: &'a mut Recall,
    /// The shapes around a few recent cells, which the rest of the party is about to pass.
    recent: [((i64, i64), u128); 8],
}

impl<'a> Player<'a> {
    pub fn new(world: &'a World<'a>, recall: &'a mut Recall) -> Self {
        if recall.body.as_ref() != Some(world.body) {
            (recall.body, recall.view) = (Some(world.body.clone()), View::of(world.body));
            recall.passages.clear();
            recall.passages.reserve(MAX_PASSAGES);
            recall.states.clear();
            recall.states.reserve(MAX_STATES + LONGEST_PASSAGE as usize);
        }
        Self { world, ticks: 0, recall, recent: [((i64::MIN, 0), 0); 8] }
    }

    /// Plays from 1 to `most` ticks and says how many. It never plays on past a landing.
    #[inline]
    pub fn advance(&mut self, state: &mut State, keys: Keys, most: u32) -> (u32, Outcome) {
        let (world, tile) = (self.world, self.world.body.tile);
        let (column, row) = (state.x.div_euclid(tile), (state.y - 1).div_euclid(tile));
        let (left, top) = (column * tile, row * tile);
        let sees_no_goal = |view: &View| {
            left + (view.aside + 1) * tile <= world.goal_x.start
                || left - view.aside * tile >= world.goal_x.end
                || top + (view.below + 1) * tile <= world.goal_y.start
                || top - view.above * tile >= world.goal_y.end
        };
        let Some(view) = self.recall.view.filter(sees_no_goal) else {
            self.ticks += 1;
            return (1, world.tick(state, keys));
        };
        let key = key(self.shapes_around(column, row, view), state, (left, top), keys);
        let passage = match self.recall.passages.get(&key) {
            Some(&passage) => passage,
            None => self.learn(key, *state, (left, top), keys),
        };
        let ticks = most.min(passage.ticks.into());
        let within = self.recall.states[(passage.first_state + ticks - 1) as usize];
        *state = State { x: within.x + left, y: within.y + top, ..within };
        self.ticks += u64::from(ticks);
        (ticks, if ticks == passage.ticks.into() { passage.outcome } else { Outcome::Running })
    }

    #[inline]
    fn shapes_around(&mut self, column: i64, row: i64, view: View) -> u128 {
        let (level, recent) = (self.world.level, &mut self.recent[(column & 3 | (row & 1) << 2) as usize]);
        if recent.0 != (column, row) {
            let narrow = |place: i64| i32::try_from(place).unwrap_or(-1);
            let mut shapes = 0;
            for y in row - view.above..=row + view.below {
                let below = y >= level.grid.height() as i64;
                for x in column - view.aside..column + view.aside + 1 {
                    let shape = if below { BELOW_THE_GRID } else { level.shape(narrow(x), narrow(y)) as u128 };
                    shapes = shapes << 4 | shape;
                }
            }
            *recent = ((column, row), shapes);
        }
        recent.1
    }

    #[cold]
    fn learn(&mut self, key: [u64; 6], mut state: State, (left, top): (i64, i64), keys: Keys) -> Passage {
        let (Recall { passages, states, .. }, tile) = (&mut *self.recall, self.world.body.tile);
        if passages.len() >= MAX_PASSAGES || states.len() >= MAX_STATES {
            passages.clear();
            states.clear();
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
fn key(shapes: u128, state: &State, (left, top): (i64, i64), keys: Keys) -> [u64; 6] {
    let State { x, y, vx, vy, coyote, buffer, drop, lock, air_jumps, wall, .. } = *state;
    let State { grounded, on_plank, rising, jump_held, climbing, .. } = *state;
    let pair = |high: i64, low: i64| (high as u64) << 32 | u64::from(low as u32);
    let timers = [coyote, buffer, drop, lock].into_iter().fold(0, |all, timer| all << 16 | u64::from(timer));
    let flags = [grounded, on_plank, rising, jump_held, climbing].map(u8::from);
    let bytes = [wall as u8, keys.bits(), flags.into_iter().fold(0, |all, flag| all << 1 | flag)];
    let rest = bytes.into_iter().fold(air_jumps.into(), |all: u64, byte| all << 8 | u64::from(byte));
    [shapes as u64, (shapes >> 64) as u64, pair(x - left, y - top), pair(vx, vy), timers, rest]
}
