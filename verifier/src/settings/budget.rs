//! The `[budget]` table.

use serde::{Deserialize, Serialize};
use tileproof_core::Error;

/// The time that 99 seeds in 100 must stay within, such as "300us" or "1.5ms".
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct BudgetTable {
    /// For making the level: the generator, its steps and its layers.
    generate: Option<String>,
    /// For proving it completable.
    prove: Option<String>,
    /// For all that `verify` does with one seed.
    total: Option<String>,
}

/// In nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Budget {
    pub(crate) generate: Option<u64>,
    pub(crate) prove: Option<u64>,
    pub(crate) total: Option<u64>,
}

impl BudgetTable {
    pub(crate) fn build(&self) -> Result<Budget, Error> {
        let read = |key, typed: &Option<String>| typed.as_deref().map(|typed| nanoseconds(key, typed)).transpose();
        Ok(Budget {
            generate: read("generate", &self.generate)?,
            prove: read("prove", &self.prove)?,
            total: read("total", &self.total)?,
        })
    }
}

/// Reads the time typed for the setting `key`.
pub(crate) fn nanoseconds(key: &str, typed: &str) -> Result<u64, Error> {
    const UNITS: [(&str, f64); 7] =
        [("ns", 1.0), ("us", 1e3), ("µs", 1e3), ("μs", 1e3), ("ms", 1e6), ("s", 1e9), ("min", 6e10)];
    let read =
        |&(unit, scale): &(&str, f64)| Some(typed.trim().strip_suffix(unit)?.trim().parse::<f64>().ok()? * scale);
    let time = UNITS.iter().find_map(read).filter(|time| (1.0..1e18).contains(time));
    time.map(|time| time.round() as u64).ok_or_else(|| {
        Error::setting(key, "write a time above zero with its unit, such as \"300us\", \"1.5ms\" or \"2s\"")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_unit() {
        let read = |typed| nanoseconds("key", typed).ok();
        assert_eq!(["300us", "1.5 ms", "2µs", "2s"].map(read), [300_000, 1_500_000, 2000, 2_000_000_000].map(Some));
        assert_eq!(["300", "0ms", "-1s", "infs", "1,5ms"].map(read), [None; 5]);
    }
}
