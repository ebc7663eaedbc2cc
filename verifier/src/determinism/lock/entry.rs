//! One recipe's digests. The run digest decides whether maps changed; the short ones say where.

use std::collections::BTreeSet;
use std::ops::Range;

use tileproof_core::Digest;

use super::repeat::{self, Made};
use crate::base::{Result, Seeds, printable, problem};
use crate::determinism::locate::Difference;
use crate::determinism::{LASTING_ERRORS, stop_if_interrupted};
use crate::recipe::Recipe;
use crate::run::{Depth, Examiner, Pool};
use crate::summary::RunDigest;

const FIRST_SEEDS: u64 = 1000;
pub(super) const MAX_BLOCKS: u64 = 512;
const MAX_UNHASHED: usize = 50;

/// How seeds are split into parts: each of the first seeds alone, then the rest in blocks.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) seeds: Seeds,
    pub(super) block_seeds: u64,
}

impl Layout {
    /// Blocks hold 1, 2, 5, 10, 20, ... seeds, so that they end on round numbers.
    fn new(seeds: Seeds) -> Self {
        let least = seeds.len().saturating_sub(FIRST_SEEDS).div_ceil(MAX_BLOCKS);
        let mut sizes = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        Self { seeds, block_seeds: sizes.find(|&size| size >= least).unwrap_or(least) }
    }

    pub(super) fn first_seeds(&self) -> u64 {
        self.seeds.len().min(FIRST_SEEDS)
    }

    pub(super) fn blocks(&self) -> u64 {
        (self.seeds.len() - self.first_seeds()).div_ceil(self.block_seeds)
    }

    fn part_of(&self, place: u64) -> usize {
        place.checked_sub(FIRST_SEEDS).map_or(place, |past| FIRST_SEEDS + past / self.block_seeds) as usize
    }

    fn places(&self, part: usize) -> Range<u64> {
        let Some(block) = (part as u64).checked_sub(FIRST_SEEDS) else { return part as u64..part as u64 + 1 };
        let start = FIRST_SEEDS + block * self.block_seeds;
        start..start.saturating_add(self.block_seeds)
    }

    pub(super) fn seeds_of(&self, parts: impl IntoIterator<Item = usize>) -> Seeds {
        Seeds::from_ranges(parts.into_iter().flat_map(|part| self.seeds.at(self.places(part)))).unwrap_or_default()
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(super) layout: Layout,
    pub(super) digest: String,
    /// The start of the fingerprint of the recipe's settings.
    pub(super) recipe: String,
    /// Each part's run digest mod 2^32.
    pub(super) parts: Vec<u32>,
}

/// An entry fresh from a run.
pub(crate) struct Hashed {
    pub(crate) entry: Entry,
    /// The first seed that crashed, timed out or the like, described.
    pub(crate) fault: Option<String>,
    pub(crate) maps: u64,
    /// How a seed differed when it was made again.
    pub(super) unrepeated: Option<Difference>,
    /// Some of what the levels hold and the digests do not cover.
    pub(super) unhashed: BTreeSet<String>,
}

/// What a lock keeps of a recipe's fingerprint.
pub(super) fn start_of(fingerprint: Digest) -> String {
    fingerprint.to_string()[..16].to_owned()
}

impl Entry {
    pub(crate) fn seeds(&self) -> &Seeds {
        &self.layout.seeds
    }
}

impl Hashed {
    /// `like` is the entry that it will be compared with, if there is one for these seeds.
    pub(crate) fn of(
        recipe: &Recipe,
        seeds: Seeds,
        like: Option<&Entry>,
        is_for_a_lock: bool,
        pool: &Pool,
    ) -> Result<Self> {
        if seeds.is_empty() {
            return Err(problem!("{}: there are no seeds", printable(&recipe.name)).incomplete());
        }
        let layout = like.map_or_else(|| Layout::new(seeds), |entry| entry.layout.clone());
        let mut parts = vec![RunDigest::default(); (layout.first_seeds() + layout.blocks()) as usize];
        let (mut place, mut maps, mut fault) = (0, 0, None);
        let is_repeated = is_for_a_lock && recipe.runs_a_program();
        let sampled = if is_repeated { repeat::sample(&layout.seeds) } else { Seeds::default() };
        let (mut sample, mut unhashed) = (Vec::new(), BTreeSet::new());
        let each = |examiner: &mut Examiner<'_>, seed| {
            let seen = examiner.examine(seed);
            let error = seen.digest.as_ref().err().map(|error| Box::new((seed, error.clone())));
            let made = sampled.contains(seed).then(|| Made::of(seen).map(Box::new)).flatten();
            Some((RunDigest::of_seed(seed, &seen.digest), error, made, seen.remarks.unhashed.clone()))
        };
        let done = pool.run(recipe, Depth::Map, &layout.seeds, each, |batch| {
            for (digest, error, made, names) in batch.outputs {
                sample.extend(made.map(|made| *made));
                let room = MAX_UNHASHED - unhashed.len();
                unhashed.extend(names.into_iter().take(room));
                parts[layout.part_of(place)].merge(digest);
                place += 1;
                maps += u64::from(error.is_none());
                if let Some((seed, error)) = error.as_deref().filter(|(_, error)| !LASTING_ERRORS.contains(&error.kind))
                {
                    fault.get_or_insert_with(|| {
                        format!("seed {seed} gave {} ({})", error.kind, printable(&error.message))
                    });
                }
            }
            Ok(())
        })?;
        stop_if_interrupted()?;
        if done < layout.seeds.len() {
            let (name, all) = (printable(&recipe.name), layout.seeds.len());
            return Err(
                problem!("{name}: stopped after {done} of {all} seeds; {}", fault.unwrap_or_default()).incomplete()
            );
        }
        let unrepeated = if fault.is_none() { repeat::first_difference(recipe, &sample)? } else { None };
        let mut whole = RunDigest::default();
        parts.iter().for_each(|&part| whole.merge(part));
        let recipe = start_of(recipe.fingerprints.maps_with_files());
        let entry =
            Entry { layout, digest: whole.to_string(), recipe, parts: parts.into_iter().map(low_bits).collect() };
        Ok(Self { entry, fault, maps, unrepeated, unhashed })
    }

    /// Whether its digests say anything of the seeds.
    pub(crate) fn is_sound(&self) -> bool {
        self.fault.is_none() && self.unrepeated.is_none()
    }
}

pub(super) fn low_bits(digest: RunDigest) -> u32 {
    parse_short(&digest.to_string()[..8]).expect("a digest prints as hex")
}

/// A short digest is written as the first 8 hex digits of the whole one, whose lowest byte comes first.
pub(super) fn short(low_bits: u32) -> String {
    format!("{:08x}", low_bits.swap_bytes())
}

pub(super) fn parse_short(text: &str) -> Option<u32> {
    u32::from_str_radix(text, 16).ok().filter(|_| is_hex(text, 8)).map(u32::swap_bytes)
}

pub(super) fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_hold_every_seed_once_in_few_blocks() {
        for count in [1, 999, 1000, 1001, 1512, 1513, 10_007, 1_000_000, 1 << 32, u64::MAX] {
            let layout = Layout::new(Seeds::from_ranges([1..=count]).unwrap());
            assert!(layout.blocks() <= MAX_BLOCKS);
            let mut next = 0;
            for part in 0..(layout.first_seeds() + layout.blocks()) as usize {
                let seeds = layout.seeds_of([part]);
                assert_eq!(seeds.iter().next(), Some(next + 1));
                assert_eq!([next, next + seeds.len() - 1].map(|place| layout.part_of(place)), [part; 2]);
                next += seeds.len();
            }
            assert_eq!(next, count);
        }
    }
}
