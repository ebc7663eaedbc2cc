use crate::body::{Body, State};

pub(super) const GRAINS: usize = 4;

/// How finely the search looks: how long its moves are, and which states it takes for the same.
pub(super) struct Grain {
    /// 0 is the coarsest.
    rank: u64,
    /// The longest move on the ground or a ladder, and in the air.
    pub ground_ticks: u32,
    pub air_ticks: u32,
    length: i64,
    run_speed: i64,
    fall_speed: i64,
}

impl Grain {
    pub fn all(body: &Body) -> [Self; GRAINS] {
        // About the time to run one tile, or to make half of a jump's rise.
        let rise_ticks = body.jump_speed / body.gravity;
        let beat = (body.tile / body.run_speed.max(1)).min(rise_ticks / 2).clamp(2, 256) as u32;
        let length = body.tile.min(4 * body.half_width);
        std::array::from_fn(|rank| {
            let ground_ticks = if rank == GRAINS - 1 { beat / 8 } else { beat >> rank }.max(1);
            Self {
                rank: rank as u64,
                ground_ticks,
                air_ticks: if rank == 0 { 4 * beat } else { ground_ticks },
                length: (length / [2, 3, 6, 16][rank]).max(1),
                run_speed: (body.run_speed / [1, 2, 3, 6][rank]).max(1),
                fall_speed: (body.jump_speed.max(body.max_fall) / [2, 4, 8, 16][rank]).max(1),
            }
        })
    }

    /// A number that states share if they are alike at this grain. A chance collision only loses a state.
    pub fn likeness(&self, state: &State) -> u64 {
        let flags = [
            state.grounded,
            state.rising,
            state.jump_held,
            state.climbing,
            state.coyote > 0,
            state.drop > 0,
            state.lock > 0,
            state.wall != 0,
        ];
        let parts = [
            state.x.div_euclid(self.length),
            state.y.div_euclid(self.length),
            state.vx / self.run_speed,
            state.vy.div_euclid(self.fall_speed),
            flags.into_iter().fold(i64::from(state.air_jumps), |all, flag| all << 1 | i64::from(flag)),
        ];
        // Not a library's hasher, whose value may depend on the platform.
        let mix = |hash: u64, part: u64| (hash ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        parts.into_iter().fold(mix(1, self.rank << 8), |hash, part| mix(hash, part as u64))
    }
}
