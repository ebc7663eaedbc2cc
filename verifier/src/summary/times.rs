//! The spread of many timings, to within 1%, in fixed memory.

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

const SIGNIFICANT_DIGITS: u8 = 2;

/// In nanoseconds. It is stored as pairs of a time and a count.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<(u64, u64)>", into = "Vec<(u64, u64)>")]
pub(crate) struct Times(Histogram<u64>);

impl Default for Times {
    fn default() -> Self {
        Self(Histogram::new(SIGNIFICANT_DIGITS).expect("two digits are within the histogram's range"))
    }
}

impl Times {
    pub(crate) fn add(&mut self, time: u64, count: u64) {
        // Only a time of centuries is out of range.
        _ = self.0.record_n(time, count);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.counts().for_each(|(time, count)| self.add(time, count));
    }

    /// Each time that occurred and how often, shortest first.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter_recorded().map(|bin| (bin.value_iterated_to(), bin.count_at_value()))
    }

    pub(crate) fn p50(&self) -> u64 {
        self.0.value_at_quantile(0.5)
    }

    pub(crate) fn p99(&self) -> u64 {
        self.0.value_at_quantile(0.99)
    }

    pub(crate) fn max(&self) -> u64 {
        self.0.max()
    }
}

impl From<Vec<(u64, u64)>> for Times {
    fn from(counts: Vec<(u64, u64)>) -> Self {
        let mut times = Self::default();
        counts.into_iter().for_each(|(time, count)| times.add(time, count));
        times
    }
}

impl From<Times> for Vec<(u64, u64)> {
    fn from(times: Times) -> Self {
        times.counts().collect()
    }
}
