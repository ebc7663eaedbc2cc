//! How long each stage of one seed took.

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
    pub(crate) fn clear(&mut self) {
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
