//! The cheap first try at a level.

use crate::Scratch;
use crate::body::{Body, Inputs, Keys, Outcome, State, World};

/// Runs towards the goal, jumping whenever it can.
#[derive(Clone, Debug)]
pub(crate) struct Bot;

impl Bot {
    pub fn new(_body: &Body) -> Self {
        Self
    }

    /// Whether it wins from `start`. If so, `witness`, which starts empty, holds the inputs; if not, it stays empty.
    pub fn play(&self, world: &World, mut state: State, witness: &mut Inputs, scratch: &mut Scratch) -> bool {
        let run = Keys::towards(world.goal_x.start - state.x);
        for _ in 0..64 * world.level.grid.width() {
            let keys = if state.vy < 0 || (state.grounded && !state.jump_held) { run | Keys::JUMP } else { run };
            witness.push(keys, 1);
            scratch.counters.ticks += 1;
            match world.tick(&mut state, keys) {
                Outcome::Won => return true,
                Outcome::Dead => break,
                Outcome::Running => {}
            }
        }
        witness.clear();
        false
    }
}
