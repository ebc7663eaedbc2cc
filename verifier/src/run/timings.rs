//! How long each stage of one seed took.

use std::time::Instant;

/// In nanoseconds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timings {
    pub(crate) generator: u64,
    pub(crate) steps: Vec<u64>,
    pub(crate) layers: u64,
    /// Promises and audits.
    pub(crate) check: u64,
    pub(crate) prove: u64,
    pub(crate) hash: u64,
}

impl Timings {
    pub(super) fn clear(&mut self) {
        self.steps.clear();
        *self = Self { steps: std::mem::take(&mut self.steps), ..Self::default() };
    }

    /// What a game would spend on making the level.
    pub(crate) fn generate(&self) -> u64 {
        self.generator + self.steps.iter().sum::<u64>() + self.layers
    }

    pub(crate) fn total(&self) -> u64 {
        self.generate() + self.check + self.prove + self.hash
    }
}

pub(super) struct Stopwatch(Instant);

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self(Instant::now())
    }

    /// Nanoseconds since the last lap.
    pub(super) fn lap(&mut self) -> u64 {
        let before = std::mem::replace(&mut self.0, Instant::now());
        (self.0 - before).as_nanos() as u64
    }
}
