//! Whole-number weights, and the rank by which an open cell waits its turn. Seeds depend on all of it.

use super::super::Rules;
use super::njin;

/// Ranks run from 0 to one less than this.
pub(super) const RANKS: usize = 64;

const LOG_FRACTION_BITS: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ranking {
    /// Cells go by position alone.
    None,
    Entropy,
    Fewest,
    /// The rank is the bits of njin's `f32` entropy.
    Njin,
}

pub(super) struct Weights {
    ranking: Ranking,
    rules: Rules,
    /// Each tile's share of 2^31, and at least 1.
    pub(super) shares: Vec<u32>,
    logs: Vec<u32>,
}

impl Weights {
    pub(super) fn new(rules: &Rules, ranking: Ranking) -> Self {
        let weights = rules.weights().iter().map(|&weight| f64::from(weight));
        let sum: f64 = weights.clone().sum();
        let shares: Vec<_> = weights.map(|weight| ((weight / sum * 2_147_483_648.0) as u32).max(1)).collect();
        Self { ranking, rules: rules.clone(), logs: shares.iter().map(|&share| log2(share)).collect(), shares }
    }

    /// The rank of a set of two or more tiles, given by their positions in the rules.
    pub(super) fn rank(&self, members: impl Iterator<Item = usize>) -> u32 {
        match self.ranking {
            Ranking::None => 0,
            Ranking::Njin => njin::entropy(members.map(|tile| self.rules.weights()[tile])).to_bits(),
            Ranking::Fewest => match members.count() as u32 {
                count @ ..32 => count,
                count => 12 + (log2(count) >> (LOG_FRACTION_BITS - 2)),
            },
            Ranking::Entropy => {
                let (mut total, mut weighted_logs) = (0, 0);
                for tile in members {
                    total += self.shares[tile];
                    weighted_logs += u64::from(self.shares[tile]) * u64::from(self.logs[tile]);
                }
                let entropy = log2(total).saturating_sub((weighted_logs / u64::from(total)) as u32);
                match entropy >> (LOG_FRACTION_BITS - 3) {
                    eighths @ ..32 => eighths,
                    eighths => (16 + eighths / 2).min(RANKS as u32 - 1),
                }
            }
        }
    }
}

/// The binary logarithm in fixed point, one bit for each squaring.
fn log2(value: u32) -> u32 {
    let mut log = value.ilog2();
    let mut mantissa = u64::from(value) << (31 - log);
    for _ in 0..LOG_FRACTION_BITS {
        mantissa = (mantissa * mantissa) >> 31;
        let bit = mantissa >> 32;
        log = log << 1 | bit as u32;
        mantissa >>= bit;
    }
    log
}
