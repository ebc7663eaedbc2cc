//! Short moves, for the search. Each holds some keys until something happens that a player would react to.

use crate::platformer::body::state_keys::DETAILS;
use crate::platformer::body::{Keys, State, World};

impl World<'_> {
    /// The keys that can make a difference here, each with the most ticks to hold them for.
    pub fn short_moves(&self, state: &State, detail: u8) -> impl Iterator<Item = (Keys, u32)> + use<> {
        // About the time to run one tile, or to make half of a jump's rise.
        let longest =
            self.body.ticks_per_tile().min((self.body.jump_speed / self.body.gravity / 2).clamp(2, 256) as u32);
        let ground_ticks = if detail == DETAILS - 1 { longest / 8 } else { longest >> detail }.max(1);
        let air_ticks = if detail == 0 { 4 * longest } else { ground_ticks };
        let can_jump = state.has_footing() || state.coyote > 1 || state.air_jumps > 0 || self.body.can_wall_jump(state);
        let (at_ladder, ticks) = (self.can_grab(state), if state.has_footing() { ground_ticks } else { air_ticks });
        let actions = [
            // Letting go for one tick readies the next press.
            Some((Keys::NONE, if state.jump_held && can_jump { 1 } else { ticks })),
            (at_ladder || state.on_plank).then_some((Keys::DOWN, ground_ticks)),
            at_ladder.then_some((Keys::UP, ground_ticks)),
            (if state.jump_held { state.rising } else { can_jump }).then_some((Keys::JUMP, air_ticks)),
        ];
        let steer = |(action, ticks)| [Keys::NONE, Keys::LEFT, Keys::RIGHT].map(|side| (side | action, ticks));
        actions.into_iter().flatten().flat_map(steer)
    }

    #[inline]
    pub fn ends_short_move(&self, before: &State, after: &State) -> bool {
        let landed = after.grounded && !before.grounded;
        let left_ledge = before.grounded && !after.has_footing() && after.vy >= 0;
        let last_chance_to_jump = !after.has_footing() && after.coyote == 2;
        let apex = before.vy < 0 && after.vy >= 0;
        let met_wall = self.body.can_wall_jump(after) && before.wall == 0;
        landed
            || left_ledge
            || last_chance_to_jump
            || apex
            || met_wall
            || (self.can_grab(after) && !self.can_grab(before))
    }

    fn can_grab(&self, state: &State) -> bool {
        state.vy >= 0 && self.ladder_above(state).is_some()
    }
}
