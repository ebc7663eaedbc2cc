//! Why a level has no trap.
//!
//! From any state, let the body hold right, and down too while it is on a ladder. It then wins, dies, or comes to rest
//! in a *corner*: against a wall, or wedged in a ramp. If each corner that it may get to has a way to win, to die or to
//! get further right, then so has every state, since it cannot get further right for ever.

use super::graph::{Graph, Reached};
use super::map::Sort;
use super::ramps;
use crate::Scratch;
use crate::decide::search::Target;
use crate::platformer::body::{Block, Body, Game, Keys, Outcome, State, World};

/// How long a stock way out may take.
const HOP_SECONDS: u32 = 2;

pub(super) struct Corner {
    pub stretch: usize,
    /// At a wall, it is the one state in which the body rests there. In a ramp, it is the leftmost of them.
    pub state: State,
    pub is_in_ramp: bool,
}

/// Whether holding right ends in a corner.
pub(super) fn is_swept_right(body: &Body) -> bool {
    body.run_speed.min(body.ground_accel).min(body.ground_decel) > 0 && body.wall_slide_speed != Some(0)
}

pub(super) fn all(graph: &Graph, reached: &Reached) -> Vec<Corner> {
    let (world, body) = (graph.world, graph.world.body);
    let mut corners = Vec::new();
    for (stretch, at) in reached.indices().map(|index| (index, &graph.map.stretches[index])) {
        let (left, top) = (at.columns.start * body.tile, at.row * body.tile);
        let mut add = |x, y, is_in_ramp| corners.push(Corner { stretch, state: world.standing(x, y, 0), is_in_ramp });
        let (x, y) = match at.sort {
            Sort::Floor => (at.x.max, top),
            Sort::Ramp => {
                // The box can stand on the solid beneath, with its middle just short of the ramp.
                if ramps::is_cut_off_on_the_left(world, at.columns.start, at.row) {
                    add(left - body.ground_accel.min(body.run_speed).min(body.half_width - 1), top + body.tile, true);
                }
                let (x, shape) = (left + body.tile - body.half_width, world.shape_at(at.columns.start, at.row));
                (x, world.surface(Block { shape, left, top }, x))
            }
            Sort::Rung | Sort::Spawn => continue,
        };
        if world.is_at_wall(&State::default().shifted(x, y), 1) {
            add(x, y, false);
        }
    }
    corners
}

impl Corner {
    /// Whether a jump over what holds it, or a run the other way, is a way out.
    pub fn has_stock_way_out(&self, world: &World, scratch: &mut Scratch) -> bool {
        let (body, tile) = (world.body, world.body.tile);
        let mut is_out_by = |ticks: u64, keys_of: &mut dyn FnMut(&State) -> Option<Keys>| {
            let mut state = self.state;
            let mut play = |_| {
                let outcome = keys_of(&state).map(|keys| world.step(&mut state, keys))?;
                scratch.counters.ticks += 1;
                Some(self.way_out(tile).is_reached(&state, outcome))
            };
            (0..ticks).map_while(&mut play).any(|is_out| is_out)
        };
        let (mut has_jumped, hop_ticks) = (false, u64::from(HOP_SECONDS * body.hz));
        if self.is_in_ramp {
            // Straight up, and across only while above the ramp, is the same from each of its states.
            let mut is_above = false;
            return is_out_by(hop_ticks, &mut |state| {
                let was_above = std::mem::replace(&mut is_above, state.y <= self.state.y - tile);
                (is_above || !was_above).then_some(Keys::JUMP | Keys::towards(is_above.into()))
            });
        }
        let hops = is_out_by(hop_ticks, &mut |state| {
            let has_landed = std::mem::replace(&mut has_jumped, true) && state.grounded;
            (!has_landed).then(|| {
                Keys::RIGHT
                    | if state.wall != 0 && state.jump_held {
                        Keys::JUMP
                    } else {
                        body.jump_button(state, !state.grounded)
                    }
            })
        });
        let mut last_jump = None;
        hops || is_out_by(hop_ticks + 4 * (world.width() / body.run_speed) as u64, &mut |state| {
            let jumps = state.grounded && world.is_at_wall(state, -1);
            let is_stuck = jumps && last_jump.replace(state.x) == Some(state.x);
            (!is_stuck).then_some(Keys::LEFT | if jumps || state.vy < 0 { Keys::JUMP } else { Keys::NONE })
        })
    }

    pub fn way_out(&self, tile: i64) -> WayOut {
        WayOut { past: if self.is_in_ramp { (self.state.x.div_euclid(tile) + 1) * tile - 1 } else { self.state.x } }
    }
}

/// A win, a death, or a state from which holding right stays past a corner.
pub(super) struct WayOut {
    pub past: i64,
}

impl Target<State> for WayOut {
    fn is_reached(&mut self, state: &State, outcome: Outcome) -> bool {
        // A press that still waits could become a wall jump to the left.
        outcome != Outcome::Running || (state.x > self.past && state.vx >= 0 && state.buffer == 0)
    }
}
