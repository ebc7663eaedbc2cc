//! When a witness wins. Only a replay tells, and that costs more than the proof did, so a long run replays a sample.

use tileproof_core::internal::Solver;

use crate::examined::Examined;
use crate::recipe::Recipe;

/// All the seeds of a run this short are replayed, and about as many of a longer one.
const SAMPLE: u64 = 10_000;
/// 2^64 over the golden ratio. Its multiples spread evenly over all `u64`s.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
pub(crate) struct Timer<'r> {
    solver: Option<&'r dyn Solver>,
    /// The sample is of the seeds that scatter to no more than this.
    highest: u64,
}

impl<'r> Timer<'r> {
    /// `seeds` counts those of all shards, so that no way of splitting a run changes the sample.
    pub(crate) fn new(recipe: &'r Recipe, seeds: u64) -> Self {
        let highest = if seeds <= SAMPLE { u64::MAX } else { u64::MAX / seeds * SAMPLE };
        Self { solver: recipe.solver(), highest }
    }

    fn samples(self, seed: u64) -> bool {
        seed.wrapping_mul(SCATTER) <= self.highest
    }

    pub(crate) fn winning_tick(self, seen: &Examined) -> Option<u64> {
        let witness = seen.first_witness().filter(|_| self.samples(seen.seed))?;
        Some(self.solver?.replay(&seen.level, witness, 0.0).ok()?.last()?.tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_any_length_replays_about_as_many_seeds() {
        let recipe = Recipe::load("hills", &[]).unwrap();
        let sampled = |first: u64, seeds: u64| {
            let timer = Timer::new(&recipe, seeds);
            (first..first + seeds).filter(|&seed| timer.samples(seed)).count() as u64
        };
        assert_eq!([sampled(1 << 40, 7), sampled(1, SAMPLE)], [7, SAMPLE]);
        for seeds in [SAMPLE + 1, 25_000, 1_000_000] {
            assert!(sampled(1 << 40, seeds).abs_diff(SAMPLE) < 50, "{seeds}");
        }
    }
}
