//! How often each value occurred, cut to three significant digits so that there are only so many.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The values of one length, from 100 to 999 times its resolution.
const DECADE: u64 = 900;

/// A flat list, since every seed adds to several. It is stored as a map from value to count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<u64, u64>", into = "BTreeMap<u64, u64>")]
pub(crate) struct Counts(Vec<u64>);

impl Counts {
    pub(super) fn add(&mut self, mut value: u64, count: u64) {
        let mut cut_digits = 0;
        while value >= 1000 {
            (value, cut_digits) = (value / 10, cut_digits + 1);
        }
        let place = (cut_digits * DECADE + value) as usize;
        if place >= self.0.len() {
            self.0.resize(place + 1, 0);
        }
        self.0[place] += count;
    }

    /// Each value that occurred and how often, least first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        (0_u64..).zip(&self.0).filter(|&(_, &count)| count > 0).map(|(place, &count)| {
            let cut_digits = place.saturating_sub(100) / DECADE;
            ((place - cut_digits * DECADE) * 10_u64.pow(cut_digits as u32), count)
        })
    }
}

/// The step between the values that are told apart around `value`.
pub(super) fn resolution(value: u64) -> u64 {
    10_u64.pow(value.checked_ilog10().unwrap_or(0).saturating_sub(2))
}

impl From<BTreeMap<u64, u64>> for Counts {
    fn from(stored: BTreeMap<u64, u64>) -> Self {
        let mut counts = Self::default();
        stored.into_iter().for_each(|(value, count)| counts.add(value, count));
        counts
    }
}

impl From<Counts> for BTreeMap<u64, u64> {
    fn from(counts: Counts) -> Self {
        counts.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_keep_three_digits() {
        let (mut counts, mut plain) = (Counts::default(), BTreeMap::new());
        for value in (0..100_000).chain([999_999, 1_000_000, u64::MAX]) {
            counts.add(value, 1);
            *plain.entry(value - value % resolution(value)).or_default() += 1;
        }
        assert_eq!(plain.len(), 1000 + 900 + 900 + 3);
        assert_eq!(BTreeMap::from(counts.clone()), plain);
        assert_eq!(Counts::from(plain), counts);
    }
}
