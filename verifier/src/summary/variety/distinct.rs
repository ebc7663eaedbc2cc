//! How many different maps there are, in fixed memory. Digests are uniform, so the lowest few thousand are a fair
//! sample of the different maps, and how closely they lie tells how many there are in all.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tileproof_core::Digest;

const SAMPLE: usize = 4096;

/// The seeds that gave one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Copies {
    pub(crate) seeds: u64,
    /// The lowest two, or the only one twice.
    pub(crate) lowest: [u64; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Distinct {
    /// The seeds that gave a map.
    pub(crate) maps: u64,
    /// By the first 8 bytes of their digest.
    pub(crate) sample: BTreeMap<u64, Copies>,
}

impl Distinct {
    pub(super) fn add(&mut self, digest: &Digest, seed: u64) {
        self.maps += 1;
        self.offer(u64::from_le_bytes(digest.0.as_chunks().0[0]), Copies { seeds: 1, lowest: [seed; 2] });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.maps += other.maps;
        other.sample.into_iter().for_each(|(key, copies)| self.offer(key, copies));
    }

    fn offer(&mut self, key: u64, copies: Copies) {
        if self.sample.len() >= SAMPLE && self.sample.last_key_value().is_some_and(|(&highest, _)| key > highest) {
            return;
        }
        let join = |known: &mut Copies| {
            let mut seeds = [known.lowest, copies.lowest].concat();
            seeds.sort_unstable();
            seeds.dedup();
            *known = Copies { seeds: known.seeds + copies.seeds, lowest: [seeds[0], seeds[1 % seeds.len()]] };
        };
        self.sample.entry(key).and_modify(join).or_insert(copies);
        if self.sample.len() > SAMPLE {
            self.sample.pop_last();
        }
    }

    /// Whether the sample holds every map, so that [`Self::estimate`] is a count.
    pub(crate) fn is_exact(&self) -> bool {
        self.sampled_seeds() == self.maps
    }

    fn sampled_seeds(&self) -> u64 {
        self.sample.values().map(|copies| copies.seeds).sum()
    }

    /// The number of different maps, with a standard error of 1.6% at worst.
    pub(crate) fn estimate(&self) -> u64 {
        let (sampled, Some((&highest, _))) = (self.sample.len() as f64, self.sample.last_key_value()) else { return 0 };
        if self.is_exact() {
            return sampled as u64;
        }
        let by_spacing = (sampled - 1.0) * u64::MAX as f64 / highest as f64;
        // This is far closer when repeats are rare, but it misses one very common map that is outside the sample.
        let by_repeats = self.maps as f64 * sampled / self.sampled_seeds() as f64;
        let agree = (by_repeats / by_spacing - 1.0).abs() < 3.5 / sampled.sqrt();
        (if agree { by_repeats } else { by_spacing }.round() as u64).min(self.maps)
    }

    /// The map of the sample that most seeds gave, if any repeats.
    pub(crate) fn commonest(&self) -> Option<Copies> {
        self.sample.values().copied().filter(|copies| copies.seeds > 1).max_by_key(|copies| copies.seeds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(seeds: impl Iterator<Item = u64>, map_of: impl Fn(u64) -> u64) -> Distinct {
        let mut distinct = Distinct::default();
        seeds.for_each(|seed| distinct.add(&Digest(blake3::hash(&map_of(seed).to_le_bytes()).into()), seed));
        distinct
    }

    #[test]
    fn few_maps_are_counted_exactly() {
        let distinct = counted(0..5000, |seed| seed.min(2999));
        assert_eq!((distinct.is_exact(), distinct.estimate()), (true, 3000));
        assert_eq!(distinct.commonest(), Some(Copies { seeds: 2001, lowest: [2999, 3000] }));
    }

    #[test]
    fn many_maps_are_estimated() {
        let estimate = |map_of: fn(u64) -> u64| counted(0..40_000, map_of).estimate();
        assert_eq!(estimate(|seed| seed), 40_000);
        for half in [estimate(|seed| seed / 2), estimate(|seed| seed.min(20_000)), estimate(|seed| seed.max(20_000))] {
            assert!(half.abs_diff(20_000) < 1000, "{half}");
        }
    }

    #[test]
    fn parts_merge_to_the_whole() {
        let map_of = |seed| seed % 7001;
        let mut merged = counted((0..20_000).rev().filter(|seed| seed % 3 == 0), map_of);
        merged.merge(counted((0..20_000).filter(|seed| seed % 3 != 0), map_of));
        assert_eq!(merged, counted(0..20_000, map_of));
        assert_eq!(merged.sample.len(), SAMPLE);
    }
}
