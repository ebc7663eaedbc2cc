//! A move holds some keys until something happens that a player would react to.

use super::Quest;
use super::grain::Grain;
use crate::body::{Keys, Outcome, State, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Target,
    Alive,
    /// Dead, at a goal that is not the target, or where it began.
    Over,
}

/// The keys that can make a difference here, each with the most ticks to hold them for.
pub(super) fn worth_trying(world: &World, state: &State, grain: &Grain) -> impl Iterator<Item = (Keys, u32)> + use<> {
    let supported = state.grounded || state.climbing;
    let can_jump =
        supported || state.coyote > 1 || state.air_jumps > 0 || (state.wall != 0 && world.body.wall_jump.is_some());
    let at_ladder = state.vy >= 0 && world.ladder_above(state).is_some();
    let ticks = if supported { grain.ground_ticks } else { grain.air_ticks };
    let actions = [
        // Letting go for one tick readies the next press.
        Some((Keys::NONE, if state.jump_held && can_jump { 1 } else { ticks })),
        (at_ladder || state.on_plank).then_some((Keys::DOWN, grain.ground_ticks)),
        at_ladder.then_some((Keys::UP, grain.ground_ticks)),
        (if state.jump_held { state.rising } else { can_jump }).then_some((Keys::JUMP, grain.air_ticks)),
    ];
    let steer = |(action, ticks)| [Keys::NONE, Keys::LEFT, Keys::RIGHT].map(|side| (side | action, ticks));
    actions.into_iter().flatten().flat_map(steer)
}

/// Holds `keys` for at most `longest` ticks, and returns how many it played.
pub(super) fn play(world: &World, state: &mut State, keys: Keys, longest: u32, quest: &mut impl Quest) -> (u32, End) {
    let can_grab = |state: &State| state.vy >= 0 && world.ladder_above(state).is_some();
    let mut could_grab = can_grab(state);
    for tick in 1..=longest {
        let before = *state;
        let outcome = world.tick(state, keys);
        if quest.is_target(state, outcome) {
            return (tick, End::Target);
        } else if outcome != Outcome::Running || (tick == 1 && *state == before) {
            return (tick, End::Over);
        }
        let airborne = !state.grounded && !state.climbing;
        let landed = state.grounded && !before.grounded;
        let left_ledge = before.grounded && airborne && state.vy >= 0;
        let last_chance_to_jump = airborne && state.coyote == 2;
        let apex = before.vy < 0 && state.vy >= 0;
        let met_wall = state.wall != 0 && before.wall == 0 && world.body.wall_jump.is_some();
        let met_ladder = !std::mem::replace(&mut could_grab, can_grab(state)) && could_grab;
        if landed || left_ledge || last_chance_to_jump || apex || met_wall || met_ladder || *state == before {
            return (tick, End::Alive);
        }
    }
    (longest, if longest == 0 { End::Over } else { End::Alive })
}
