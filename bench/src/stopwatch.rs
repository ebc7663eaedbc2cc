//! Timing several workloads against each other on a machine whose speed drifts.

use std::time::{Duration, Instant};

use tileproof_core::simd::SimdLevel;

const ROUNDS: usize = 15;
const ROUND_TIME: Duration = Duration::from_millis(20);
const FEWEST_SEEDS: u32 = 4;

/// Does the work for one seed.
pub struct Work {
    run: Box<dyn FnMut(u32)>,
    simd_cap: SimdLevel,
    /// The time for a seed is shown for one of so many levels.
    levels: u32,
}

impl Work {
    /// At the best vector level.
    pub fn new(run: impl FnMut(u32) + 'static) -> Self {
        Self { run: Box::new(run), simd_cap: SimdLevel::Avx512, levels: 1 }
    }

    /// For work that makes so many levels of a seed.
    pub fn of_levels(self, levels: u32) -> Self {
        Self { levels, ..self }
    }

    /// At no better vector level than this.
    pub fn capped(self, simd_cap: SimdLevel) -> Self {
        Self { simd_cap, ..self }
    }

    fn seeds_in_a_round(&mut self) -> u32 {
        SimdLevel::cap(self.simd_cap);
        let (started, mut seeds) = (Instant::now(), 0);
        while seeds < FEWEST_SEEDS || started.elapsed() < ROUND_TIME {
            seeds += 1;
            (self.run)(seeds);
        }
        seeds
    }

    fn mean_time(&mut self, seeds: u32) -> Duration {
        SimdLevel::cap(self.simd_cap);
        let started = Instant::now();
        (1..=seeds).for_each(&mut self.run);
        started.elapsed() / seeds / self.levels
    }
}

/// Each one's mean time for a seed in its best round. They take turns, so that all meet the same machine.
pub fn race<const N: usize>(mut works: [Option<Work>; N]) -> [Option<Duration>; N] {
    let seeds = works.each_mut().map(|work| work.as_mut().map_or(0, Work::seeds_in_a_round));
    let mut best = [None; N];
    for _ in 0..ROUNDS {
        for ((work, seeds), best) in works.iter_mut().zip(seeds).zip(&mut best) {
            *best = work.as_mut().map(|work| work.mean_time(seeds).min(best.unwrap_or(Duration::MAX)));
        }
    }
    best
}
