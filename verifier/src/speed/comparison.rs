//! From pairs of timings to a ratio, its confidence interval and a decision.

use serde::Serialize;
use tileproof_core::internal::Order;

/// The chance that the true ratio lies outside the interval.
const RISK: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Decision {
    /// The whole interval lies above the tolerance.
    Slower,
    /// The whole interval lies within it, or below.
    NoSlower,
    /// The noise is too large to tell.
    Inconclusive,
}

/// This binary's time over the other's.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Comparison {
    pub(crate) ratio: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) pairs: usize,
    pub(crate) decision: Decision,
}

impl Comparison {
    /// The median of at least 8 ratios, with the interval of the sign test: timings have long tails,
    /// and this assumes nothing about their shape. A `tolerance` of 0.05 allows 5%.
    pub(crate) fn of(ratios: &[f64], tolerance: f64) -> Self {
        let mut ratios = ratios.to_vec();
        ratios.order_by(f64::total_cmp);
        let pairs = ratios.len();
        let trimmed = trimmed_from_each_end(pairs);
        let (low, high) = (ratios[trimmed], ratios[pairs - 1 - trimmed]);
        let decision = match (low > 1.0 + tolerance, high > 1.0 + tolerance) {
            (true, _) => Decision::Slower,
            (false, true) => Decision::Inconclusive,
            (false, false) => Decision::NoSlower,
        };
        Self { ratio: (ratios[(pairs - 1) / 2] * ratios[pairs / 2]).sqrt(), low, high, pairs, decision }
    }
}

/// The largest k for which k or fewer heads in `pairs` tosses have a chance of at most half the risk.
fn trimmed_from_each_end(pairs: usize) -> usize {
    let (mut exactly, mut at_most) = (0.5_f64.powi(pairs as i32), 0.0);
    let too_likely = |&heads: &usize| {
        at_most += exactly;
        exactly *= (pairs - heads) as f64 / (heads + 1) as f64;
        at_most > RISK / 2.0
    };
    (0..pairs).find(too_likely).unwrap_or(0).saturating_sub(1)
}

/// Asks `pair` for one more ratio of each measure until one is slower, all are decided, or more would take too long.
pub(crate) fn compare<const MEASURES: usize, E>(
    tolerance: f64,
    mut pair: impl FnMut(usize) -> Result<[f64; MEASURES], E>,
) -> Result<[Comparison; MEASURES], E> {
    // Every look is one more chance of a false alarm, so there are few.
    const FIRST_LOOK: usize = 20;
    const LAST_LOOK: usize = 160;
    let (mut pairs, mut look) = (Vec::new(), FIRST_LOOK);
    loop {
        while pairs.len() < look {
            pairs.push(pair(pairs.len())?);
        }
        let of = |measure| Comparison::of(&pairs.iter().map(|pair| pair[measure]).collect::<Vec<_>>(), tolerance);
        let all: [Comparison; MEASURES] = std::array::from_fn(of);
        let has = |decision| all.iter().any(|one| one.decision == decision);
        if look == LAST_LOOK || has(Decision::Slower) || !has(Decision::Inconclusive) {
            return Ok(all);
        }
        look *= 2;
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    /// The decision on a machine where each run takes up to `jitter` longer, and one run in ten twice as long.
    fn decide(seed: u64, slowdown: f64, jitter: f64) -> Decision {
        let mut words = Pcg32::new(seed, 1);
        let mut time = move || {
            let stall = if words.next_u32().is_multiple_of(10) { 2.0 } else { 1.0 };
            stall * (1.0 + jitter * f64::from(words.next_u32()) / f64::from(u32::MAX))
        };
        compare(0.05, |_| Ok::<_, ()>([slowdown * time() / time()])).unwrap()[0].decision
    }

    #[test]
    fn the_interval_is_the_sign_tests() {
        assert_eq!([8, 20, 40, 100].map(trimmed_from_each_end), [0, 3, 11, 36]);
    }

    #[test]
    fn a_fifth_slower_is_always_caught_and_equal_never_is() {
        for seed in 0..200 {
            assert_eq!(decide(seed, 1.2, 0.2), Decision::Slower, "seed {seed}");
            assert_ne!(decide(seed, 1.0, 0.2), Decision::Slower, "seed {seed}");
            assert_eq!(decide(seed, 1.0, 0.05), Decision::NoSlower, "seed {seed}");
        }
    }

    #[test]
    fn wild_noise_is_inconclusive() {
        let [wild] = compare(0.05, |pair| Ok::<_, ()>([[0.5, 2.0][pair % 2]])).unwrap();
        assert_eq!((wild.decision, wild.pairs), (Decision::Inconclusive, 160));
    }
}
