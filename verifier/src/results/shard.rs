//! One part of a run that is split between machines.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_SHARDS: u64 = 1_000_000;

/// Shard `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) number: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    pub(super) fn new(number: u64, count: u64) -> Result<Self, String> {
        if count > MAX_SHARDS {
            return Err(format!("the limit is {MAX_SHARDS} shards"));
        }
        if !(1..=count).contains(&number) {
            return Err(format!("there is no shard {number} of {count}; shards are numbered from 1"));
        }
        Ok(Self { number, count })
    }

    /// Its places among `seeds` seeds in rising order.
    pub(crate) fn places(self, seeds: u64) -> Range<u64> {
        let edge = |number: u64| (u128::from(seeds) * u128::from(number) / u128::from(self.count)) as u64;
        edge(self.number - 1)..edge(self.number)
    }

    /// This task's shard of a Slurm array or of GitLab's parallel jobs.
    fn from_scheduler(variable: impl Fn(&str) -> Option<u64>) -> Result<Self, String> {
        if let (Some(task), Some(count)) = (variable("SLURM_ARRAY_TASK_ID"), variable("SLURM_ARRAY_TASK_COUNT")) {
            let (first, last) = (variable("SLURM_ARRAY_TASK_MIN"), variable("SLURM_ARRAY_TASK_MAX"));
            // Any other array reruns a few shards, and does not tell how many there are in all.
            return match first.filter(|&first| first <= 1 && last == count.checked_sub(1 - first)) {
                Some(first) => Self::new(task.saturating_add(1 - first), count),
                None => Err(
                    "this Slurm array is not 1-N or 0-N; with N shards in all, pass --shard $SLURM_ARRAY_TASK_ID/N if \
                             the whole array starts at 1, and --shard $((SLURM_ARRAY_TASK_ID + 1))/N if it starts at 0"
                        .to_owned(),
                ),
            };
        }
        match (variable("CI_NODE_INDEX"), variable("CI_NODE_TOTAL")) {
            (Some(number), Some(count)) => Self::new(number, count),
            (None, Some(1)) => Ok(Self::WHOLE),
            _ => Err("this is neither a Slurm array task nor one of GitLab's parallel jobs; write K/N".to_owned()),
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "auto" {
            return Self::from_scheduler(|name| std::env::var(name).ok()?.parse().ok());
        }
        let numbers = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        let (number, count) = numbers.ok_or("write K/N, such as 2/7, or auto")?;
        Self::new(number, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slurm(task: u64, count: u64, first: u64, last: u64) -> Result<Shard, String> {
        let values = [("ID", task), ("COUNT", count), ("MIN", first), ("MAX", last)];
        Shard::from_scheduler(|name| values.iter().find(|(end, _)| name.ends_with(end)).map(|found| found.1))
    }

    #[test]
    fn slurm_arrays_count_from_zero_or_one_and_have_no_holes() {
        assert_eq!(slurm(3, 7, 1, 7), "3/7".parse());
        assert_eq!(slurm(3, 7, 0, 6), "4/7".parse());
        assert!(slurm(3, 2, 3, 4).unwrap_err().contains("$((SLURM_ARRAY_TASK_ID + 1))/N if it starts at 0"));
        assert!(slurm(1, 2, 1, 5).is_err());
    }

    #[test]
    fn shards_tile_the_seeds() {
        for seeds in [0, 3, 7, 1000, u64::MAX] {
            let places: Vec<_> = (1..=7).map(|number| Shard { number, count: 7 }.places(seeds)).collect();
            assert_eq!((places[0].start, places[6].end), (0, seeds));
            assert!(places.windows(2).all(|pair| pair[0].end == pair[1].start));
        }
    }
}
