//! How long each stage takes over many seeds, against its budget.

use std::cmp::Reverse;

use tileproof_core::internal::Order;

use crate::summary::{Lowest, Times};

/// How often a slow seed is timed again. Its fastest time counts, since noise only ever adds.
const RETIMINGS: usize = 3;
/// One seed in this many is timed again even within budget: twice the share that lies above the p99.
const SLOW_ONE_IN: usize = 50;
const SLOWEST_NAMED: usize = 5;

/// One seed's nanoseconds in each stage of a [`Profile`].
pub(crate) struct Sample {
    pub(crate) seed: u64,
    pub(crate) times: Vec<u64>,
}

pub(crate) struct StageProfile {
    pub(crate) name: String,
    /// For the p99, in nanoseconds.
    pub(crate) budget: Option<u64>,
    pub(crate) times: Times,
    pub(crate) sum: u64,
    seeds: u64,
    pub(crate) seeds_over_budget: u64,
    slowest: Lowest<(Reverse<u64>, u64), (), SLOWEST_NAMED>,
}

impl StageProfile {
    pub(crate) fn new(name: impl Into<String>, budget: Option<u64>) -> Self {
        let (times, slowest) = Default::default();
        Self { name: name.into(), budget, times, sum: 0, seeds: 0, seeds_over_budget: 0, slowest }
    }

    fn exceeds(&self, time: u64) -> bool {
        self.budget.is_some_and(|budget| time > budget)
    }

    fn add(&mut self, seed: u64, time: u64) {
        self.times.add(time, 1);
        self.sum += time;
        self.seeds += 1;
        self.seeds_over_budget += u64::from(self.exceeds(time));
        self.slowest.offer((Reverse(time), seed), || ());
    }

    /// Whether the p99 is over. It is counted, so the histogram's rounding plays no part.
    pub(crate) fn is_over_budget(&self) -> bool {
        self.seeds_over_budget > self.seeds / 100
    }

    pub(crate) fn mean(&self) -> u64 {
        self.sum / self.seeds.max(1)
    }

    /// Seeds with their times, slowest first.
    pub(crate) fn slowest(&self) -> impl Iterator<Item = (u64, u64)> {
        self.slowest.keys().map(|&(Reverse(time), seed)| (seed, time))
    }
}

/// Its last stage is the total.
pub(crate) struct Profile(pub(crate) Vec<StageProfile>);

impl Profile {
    /// Takes in a batch, once `retime` has given each slow seed more chances.
    pub(crate) fn add_batch(&mut self, mut samples: Vec<Sample>, mut retime: impl FnMut(u64) -> Vec<u64>) {
        samples.order_by_key(|sample| Reverse(sample.times.last().copied()));
        let slowest = (samples.len() / SLOW_ONE_IN).max(SLOWEST_NAMED);
        // In rounds, so that one burst of noise does not meet all of a seed's chances.
        for _ in 0..RETIMINGS {
            for (rank, sample) in samples.iter_mut().enumerate() {
                if rank < slowest || self.0.iter().zip(&sample.times).any(|(stage, &time)| stage.exceeds(time)) {
                    sample.times.iter_mut().zip(retime(sample.seed)).for_each(|(best, time)| *best = time.min(*best));
                }
            }
        }
        for sample in samples {
            self.0.iter_mut().zip(sample.times).for_each(|(stage, time)| stage.add(sample.seed, time));
        }
    }

    pub(crate) fn stage(&self, name: &str) -> Option<&StageProfile> {
        self.0.iter().find(|stage| stage.name == name)
    }

    pub(crate) fn is_over_budget(&self) -> bool {
        self.0.iter().any(StageProfile::is_over_budget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 1,000 seeds against a budget of 300.
    fn profile(first: impl Fn(u64) -> u64, again: impl Fn(u64) -> u64) -> Profile {
        let mut profile = Profile(vec![StageProfile::new("total", Some(300))]);
        let samples = (0..1000).map(|seed| Sample { seed, times: vec![first(seed)] }).collect();
        profile.add_batch(samples, |seed| vec![again(seed)]);
        profile
    }

    #[test]
    fn a_burst_of_noise_does_not_count() {
        let profile = profile(|seed| if seed < 200 { 90_000 } else { 100 }, |_| 100);
        assert!(!profile.is_over_budget());
        assert_eq!(profile.0[0].times.max(), 100);
    }

    #[test]
    fn one_seed_in_a_hundred_may_be_slow_and_no_more() {
        for (slow_seeds, over) in [(10, false), (11, true)] {
            let time = |seed| if seed < slow_seeds { 301 + seed } else { 300 };
            let profile = profile(time, time);
            assert_eq!(profile.is_over_budget(), over);
            assert_eq!(profile.0[0].slowest().next(), Some((slow_seeds - 1, 300 + slow_seeds)));
        }
    }
}
