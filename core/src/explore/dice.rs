//! The explorer's luck. It comes from the level's seed, so a verdict is the same everywhere.

use rand_pcg::Pcg32;

use crate::make::random::Stream;
use crate::play::mix;

pub(super) struct Dice(Stream);

impl Dice {
    /// Each `purpose` has its own, so that no part's draws depend on whether another part ran.
    pub(super) fn new(seed: u64, purpose: u64) -> Self {
        Self(Stream::Pcg(Pcg32::new(mix(seed, 1), purpose)))
    }

    pub(super) fn below(&mut self, count: u32) -> u32 {
        self.0.pick(0, count - 1)
    }

    /// From 0 up to 1.
    pub(super) fn unit(&mut self) -> f64 {
        self.0.unit().into()
    }

    pub(super) fn chance(&mut self, share: f64) -> bool {
        self.unit() < share
    }

    /// A place in `weights`.
    pub(super) fn weighted(&mut self, weights: &[f64]) -> usize {
        let mut left = self.unit() * weights.iter().sum::<f64>();
        let is_chosen = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(is_chosen).unwrap_or(0)
    }

    /// From 1 to `most`, with each doubling as likely as the next.
    pub(super) fn of_any_size(&mut self, most: u32) -> u32 {
        libm::pow(f64::from(most) + 1.0, self.unit()) as u32
    }
}
