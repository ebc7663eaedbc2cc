//! A cache of ticks. A tick reads only the cells near the body and is the same anywhere in a level, so the ticks
//! spent in one cell can be looked up by the body's state within it, the keys and the shapes around.

use rustc_hash::FxHashMap;

use super::terrain::Terrain;
use crate::platformer::body::state_keys::ExactKey;
use crate::platformer::body::{Body, Game, Keys, Outcome, State, World};
use crate::platformer::shape_bytes::in_each;

const LONGEST_VISIT: u32 = 16;
/// With either table full, both start afresh. They take about 3 MB.
const MAX_VISITS: usize = 14_000;
const MAX_STATES: usize = 48_000;
/// So many cells from any grid that all further places look the same.
const FAR: i64 = 1 << 20;

/// The visits of one body. What it holds changes the time taken and nothing else.
#[derive(Default)]
pub(super) struct TickCache {
    body: Option<Body>,
    view: Option<View>,
    visits: FxHashMap<Key, CellVisit>,
    /// Positions are from the corner of the visit's cell.
    states: Vec<State>,
}

/// The shapes around, and the state with the keys and the heading.
type Key = ((u64, u64), ExactKey);

/// What is left of a visit that was not played to its end.
#[derive(Clone, Copy)]
struct Remainder {
    from: State,
    keys: Keys,
    corner: (i64, i64),
    visit: CellVisit,
}

/// The ticks until the body leaves its cell, lands or dies.
#[derive(Clone, Copy)]
struct CellVisit {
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
        // A setting that lets a tick read further, or differ from place to place, must show here.
        #[rustfmt::skip]
        let Body {
            px, tile, half_width, height, stride, run_speed, max_fall, jump_speed, wall_jump,
            settings: _, hz: _, ground_accel: _, ground_decel: _, air_accel: _, air_decel: _, gravity: _,
            fall_gravity: _, jump_cut: _, coyote_ticks: _, buffer_ticks: _, drop_ticks: _, lock_ticks: _, air_jumps: _,
            wall_slide_speed: _, climb_speed: _, edges: _, quirks: _,
        } = *body;
        let (off_wall, up_wall) = wall_jump.unwrap_or_default();
        let (run, rise) = (run_speed.max(off_wall), jump_speed.max(up_wall).max(stride + max_fall));
        let cells = |reach: i64| reach / tile + 1;
        let view = Self {
            aside: cells(half_width + run + px),
            above: cells(height.max(px) + rise + 1),
            below: cells(max_fall + run + 3 * px),
        };
        (view.aside <= 3 && (2 * view.aside + 1) * ((view.above + 2 + view.below) / 2) <= 16).then_some(view)
    }
}

/// Plays any keys but those for ladders, with the very results of [`Game::step`].
pub(super) struct CachedWorld<'a> {
    pub world: &'a World<'a>,
    /// Ticks played, whether cached or not, so that the count does not depend on earlier levels.
    pub ticks: u64,
    cache: &'a mut TickCache,
    /// One for each copy of the body. Going on with these keeps states from the middle of a cell out of the table.
    remainders: [Option<Remainder>; 3],
    pub terrain: &'a Terrain,
    /// The one that `terrain` was read with.
    pub heading: i64,
}

impl<'a> CachedWorld<'a> {
    pub fn new(world: &'a World<'a>, terrain: &'a Terrain, heading: i64, cache: &'a mut TickCache) -> Self {
        if cache.body.as_ref() != Some(world.body) {
            (cache.body, cache.view) = (Some(world.body.clone()), View::of(world.body));
            cache.visits.clear();
            cache.visits.reserve(MAX_VISITS);
            cache.states.clear();
            cache.states.reserve(MAX_STATES + LONGEST_VISIT as usize);
        }
        Self { world, ticks: 0, cache, remainders: [None; 3], terrain, heading }
    }

    /// Plays from 1 to `most` ticks for one `copy` of the body, and says how many. It never plays on past a landing.
    #[inline]
    pub fn advance(&mut self, copy: usize, state: &mut State, keys: Keys, most: u32) -> (u32, Outcome) {
        let (visit, (left, top)) = match &self.remainders[copy] {
            Some(rest) if rest.keys == keys && rest.from == *state => (rest.visit, rest.corner),
            _ => match self.look_up(state, keys) {
                Some(found) => found,
                None => {
                    self.ticks += 1;
                    return (1, self.world.step(state, keys));
                }
            },
        };
        let ticks = most.min(visit.ticks.into());
        *state = self.cache.states[(visit.first_state + ticks - 1) as usize].shifted(left, top);
        self.ticks += u64::from(ticks);
        if ticks == visit.ticks.into() {
            return (ticks, visit.outcome);
        }
        let visit = CellVisit { first_state: visit.first_state + ticks, ticks: visit.ticks - ticks as u16, ..visit };
        self.remainders[copy] = Some(Remainder { from: *state, keys, corner: (left, top), visit });
        (ticks, Outcome::Running)
    }

    /// The visit from `state` on, and the corner of its cell. There is none near a goal.
    #[inline]
    fn look_up(&mut self, state: &State, keys: Keys) -> Option<(CellVisit, (i64, i64))> {
        let (world, tile) = (self.world, self.world.body.tile);
        let (column, row) = (world.cell_at(state.x), world.cell_at(state.y - 1));
        let (left, top) = (column * tile, row * tile);
        let sees_no_goal = |view: &View| {
            left + (view.aside + 1) * tile <= world.goal_x.start
                || left - view.aside * tile >= world.goal_x.end
                || top + (view.below + 1) * tile <= world.goal_y.start
                || top - view.above * tile >= world.goal_y.end
        };
        let view = self.cache.view.filter(sees_no_goal)?;
        let (shapes, extra) = (self.shapes_around(column, row, view), [keys.bits(), self.heading as u8]);
        let key = ((shapes as u64, (shapes >> 64) as u64), state.exact_key((left, top), extra));
        let visit = match self.cache.visits.get(&key) {
            Some(&visit) => visit,
            None => self.learn(key, *state, (left, top), keys),
        };
        Some((visit, (left, top)))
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
    fn learn(&mut self, key: Key, mut state: State, (left, top): (i64, i64), keys: Keys) -> CellVisit {
        let (TickCache { visits, states, .. }, tile) = (&mut *self.cache, self.world.body.tile);
        if visits.len() >= MAX_VISITS || states.len() >= MAX_STATES {
            visits.clear();
            states.clear();
            self.remainders = [None; 3];
        }
        let mut visit = CellVisit { first_state: states.len() as u32, ticks: 0, outcome: Outcome::Running };
        while u32::from(visit.ticks) < LONGEST_VISIT && visit.outcome == Outcome::Running {
            let was_grounded = state.grounded;
            visit.outcome = self.world.step(&mut state, keys);
            visit.ticks += 1;
            let (x, y) = (state.x - left, state.y - top);
            states.push(state.shifted(-left, -top));
            if !(0..tile).contains(&x) || !(1..=tile).contains(&y) || (state.grounded && !was_grounded) {
                break;
            }
        }
        visits.insert(key, visit);
        visit
    }
}
