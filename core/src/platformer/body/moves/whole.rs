//! Whole moves, for a tour. Each watches the body and goes from one footing to the next.

use super::LONGEST_SECONDS;
use crate::platformer::body::{Game, Keys, Outcome, State, World};
use crate::play::Moves;

/// A hop is tried with so many lengths of press.
const HOP_HEIGHTS: u32 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Walk,
    /// At full height, with every air jump and wall jump on offer.
    Jump,
    /// One jump, with the button held for this many ticks. It catches any ladder on the way down.
    Hop(u32),
    /// Walks off the ledge, and jumps at the end of coyote time.
    LateJump,
    Up,
    Down,
}

/// How to steer once the feet have left the ground.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drift {
    Onward,
    Loose,
    Back,
    /// Wherever the last wall jump sent it.
    Rebound,
}

#[derive(Clone, Copy)]
pub struct Move {
    action: Action,
    /// -1, 0 or 1.
    side: i64,
    drift: Drift,
}

impl World<'_> {
    pub fn play_whole_moves(
        &self,
        from: &State,
        moves: Moves,
        mut step: impl FnMut(&mut State, Keys) -> Outcome,
        mut watch: impl FnMut(Keys, &State, Outcome, bool),
    ) {
        let mut play = |stock: Move| stock.play(self, from, &mut step, &mut watch);
        if moves == Moves::Hops {
            let (pace, rise) = (i64::from(self.pose(from).pace), self.body.rise_ticks());
            for side in [1, -1, 0].into_iter().filter(|&side| pace == 0 || side == pace) {
                let holds = (1..=rise).step_by((rise / HOP_HEIGHTS).max(1) as usize);
                holds.for_each(|hold| _ = play(Move::new(Action::Hop(hold), side)));
            }
            return;
        }
        for stock in Move::all(self, from).filter(|stock| (stock.action == Action::Walk) == (moves == Moves::Walks)) {
            if play(stock) && moves == Moves::Walks {
                Move::at_ledge(stock.side).into_iter().for_each(|other| _ = play(other));
            }
        }
    }
}

impl Move {
    pub const fn new(action: Action, side: i64) -> Self {
        Self { action, side, drift: Drift::Onward }
    }

    /// The moves from `state`, but for those of [`Move::at_ledge`].
    fn all(world: &World, state: &State) -> impl Iterator<Item = Self> + use<> {
        let (pace, has_wall_jump) = (i64::from(world.pose(state).pace), world.body.wall_jump.is_some());
        let at_ladder = world.ladder_above(state).is_some();
        let sideways = [1, -1].into_iter().flat_map(move |side| {
            let jump = (pace != -side).then_some(Self::new(Action::Jump, side));
            let rebound = jump.filter(|_| has_wall_jump).map(|jump| Self { drift: Drift::Rebound, ..jump });
            [Some(Self::new(Action::Walk, side)), jump, rebound]
        });
        let upright = [(Action::Jump, pace == 0), (Action::Up, at_ladder), (Action::Down, at_ladder || state.on_plank)];
        sideways.chain(upright.map(|(action, applies)| applies.then_some(Self::new(action, 0)))).flatten()
    }

    /// The other ways off a ledge that lies to this side.
    fn at_ledge(side: i64) -> [Self; 3] {
        let walk = Self::new(Action::Walk, side);
        [Self::new(Action::LateJump, side), Self { drift: Drift::Loose, ..walk }, Self { drift: Drift::Back, ..walk }]
    }

    /// Shows `watch` each tick, and whether it is the last. Returns whether it left the ground.
    pub fn play(
        self,
        world: &World,
        from: &State,
        step: &mut impl FnMut(&mut State, Keys) -> Outcome,
        watch: &mut impl FnMut(Keys, &State, Outcome, bool),
    ) -> bool {
        let (first_cell, first_pace) = (world.cell_of(from), i64::from(world.pose(from).pace));
        let (state, longest) = (&mut State::clone(from), LONGEST_SECONDS * world.body.hz);
        let (mut side, mut left_ground, mut has_jumped) = (self.side, false, false);
        for tick in 0..longest {
            let button = match self.action {
                Action::Down if !left_ground => Keys::DOWN,
                Action::Jump => world.body.jump_button(state, has_jumped),
                Action::Hop(hold) if tick < hold => Keys::JUMP,
                Action::Up | Action::Hop(_) => Keys::UP,
                Action::LateJump if left_ground && state.coyote <= 2 => world.body.jump_button(state, has_jumped),
                _ => Keys::NONE,
            };
            has_jumped |= button == Keys::JUMP && !state.jump_held;
            let (before, keys) = (*state, button | Keys::towards(side));
            let outcome = step(state, keys);
            left_ground |= !state.has_footing();
            let has_arrived = state.has_footing()
                && match self.action {
                    Action::Jump => has_jumped,
                    Action::Hop(hold) => left_ground || tick >= hold,
                    _ if left_ground || world.cell_of(state) != first_cell => true,
                    _ => first_pace != side && i64::from(world.pose(state).pace) == side && side != 0,
                };
            let is_last = outcome != Outcome::Running || has_arrived || *state == before || tick + 1 == longest;
            watch(keys, state, outcome, is_last);
            if is_last {
                break;
            }
            side = match self.drift {
                Drift::Loose if left_ground => 0,
                Drift::Back if left_ground => -self.side,
                Drift::Rebound if before.wall != 0 && state.vx != 0 => state.vx.signum(),
                _ => side,
            };
        }
        left_ground
    }
}
