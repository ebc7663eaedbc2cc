//! The stock moves of a tour. Each goes from one footing to the next.

use crate::body::{Body, Keys, Outcome, State, World};

/// A move that has met no footing by then stops in the air.
const LONGEST_SECONDS: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::audit) enum Action {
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
pub(in crate::audit) enum Drift {
    Onward,
    Loose,
    Back,
    /// Wherever the last wall jump sent it.
    Rebound,
}

#[derive(Clone, Copy)]
pub(in crate::audit) struct Move {
    pub action: Action,
    /// -1, 0 or 1.
    pub side: i64,
    pub drift: Drift,
}

pub(in crate::audit) struct Played {
    pub outcome: Outcome,
    pub left_ground: bool,
}

pub(in crate::audit) fn has_footing(state: &State) -> bool {
    state.grounded || state.climbing
}

/// -1 or 1 at full speed, otherwise 0.
pub(super) fn pace(world: &World, state: &State) -> i64 {
    (state.vx / world.body.run_speed.max(1)).signum()
}

impl Move {
    pub const fn new(action: Action, side: i64) -> Self {
        Self { action, side, drift: Drift::Onward }
    }

    /// The moves from `state`, but for those of [`Move::at_ledge`].
    pub fn all(world: &World, state: &State) -> impl Iterator<Item = Self> + use<> {
        let (pace, has_wall_jump) = (pace(world, state), world.body.wall_jump.is_some());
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
    pub fn at_ledge(side: i64) -> [Self; 3] {
        let walk = Self::new(Action::Walk, side);
        [Self::new(Action::LateJump, side), Self { drift: Drift::Loose, ..walk }, Self { drift: Drift::Back, ..walk }]
    }

    /// Shows `watch` each tick.
    pub fn play(self, world: &World, state: &mut State, mut watch: impl FnMut(Keys, &State, Outcome)) -> Played {
        let (first_cell, first_pace) = (world.cell_of(state), pace(world, state));
        let (mut side, mut left_ground, mut has_jumped) = (self.side, false, false);
        for tick in 0..LONGEST_SECONDS * world.body.settings().hz {
            let button = match self.action {
                Action::Down if !left_ground => Keys::DOWN,
                Action::Jump => jump_button(world, state, has_jumped),
                Action::Hop(hold) if tick < hold => Keys::JUMP,
                Action::Up | Action::Hop(_) => Keys::UP,
                Action::LateJump if left_ground && state.coyote <= 2 => jump_button(world, state, has_jumped),
                _ => Keys::NONE,
            };
            has_jumped |= button == Keys::JUMP && !state.jump_held;
            let (before, keys) = (*state, button | Keys::towards(side));
            let outcome = world.tick(state, keys);
            watch(keys, state, outcome);
            left_ground |= !has_footing(state);
            let has_arrived = has_footing(state)
                && match self.action {
                    Action::Jump => has_jumped,
                    Action::Hop(hold) => left_ground || tick >= hold,
                    _ if left_ground || world.cell_of(state) != first_cell => true,
                    _ => first_pace != side && pace(world, state) == side && side != 0,
                };
            if outcome != Outcome::Running || has_arrived || *state == before {
                return Played { outcome, left_ground };
            }
            side = match self.drift {
                Drift::Loose if left_ground => 0,
                Drift::Back if left_ground => -self.side,
                Drift::Rebound if before.wall != 0 && state.vx != 0 => state.vx.signum(),
                _ => side,
            };
        }
        Played { outcome: Outcome::Running, left_ground }
    }
}

/// How long the button is held for a jump of full height.
pub(in crate::audit) fn rise_ticks(body: &Body) -> u32 {
    (body.jump_speed / body.gravity).min((LONGEST_SECONDS / 4 * body.settings().hz).into()) as u32
}

/// Holds a jump to its apex, and presses again whenever that gives another.
pub(in crate::audit) fn jump_button(world: &World, state: &State, has_jumped: bool) -> Keys {
    let at_wall = state.wall != 0 && world.body.wall_jump.is_some();
    let is_down = match state.jump_held {
        true => state.rising && state.vy < 0,
        false => !has_jumped || at_wall || (state.vy >= 0 && state.air_jumps > 0),
    };
    if is_down { Keys::JUMP } else { Keys::NONE }
}
