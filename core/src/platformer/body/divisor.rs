//! A tick divides by the side of a tile some thirty times. A multiplication does that in a quarter of the time.

/// So many multiples below 0 are quick too.
const BELOW_ZERO: i64 = 1 << 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Divisor {
    divisor: i64,
    /// 2^64 / divisor, rounded up.
    inverse: u64,
    /// The product is exact below this.
    limit: u64,
}

impl Divisor {
    /// From 1 to 2^31.
    pub fn new(divisor: i64) -> Self {
        let limit = u64::MAX / divisor as u64;
        Self { divisor, inverse: limit.wrapping_add(1), limit: if divisor == 1 { 0 } else { limit } }
    }

    /// Rounds down.
    #[inline(always)]
    pub fn divide(&self, number: i64) -> i64 {
        let shifted = number.wrapping_add(BELOW_ZERO * self.divisor) as u64;
        if shifted < self.limit {
            ((u128::from(shifted) * u128::from(self.inverse)) >> 64) as i64 - BELOW_ZERO
        } else {
            self.divide_plainly(number)
        }
    }

    #[cold]
    #[inline(never)]
    fn divide_plainly(&self, number: i64) -> i64 {
        number.div_euclid(self.divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_plain_division_around_every_edge() {
        for by in [1, 2, 3, 7, 63, 64, 65, 57_600, 230_400, (1 << 31) - 1].map(Divisor::new) {
            let last_multiple = (by.limit.min(1 << 62) as i64 / by.divisor - BELOW_ZERO) * by.divisor;
            let edges =
                [0, 5 * by.divisor, -BELOW_ZERO * by.divisor, last_multiple, last_multiple / 2, 1 << 60, -(1 << 60)];
            for number in edges.into_iter().flat_map(|edge| [-1, 0, 1].map(|times| edge + times * by.divisor)) {
                for number in number - 2..=number + 2 {
                    assert_eq!(by.divide(number), by.divide_plainly(number), "{number} by {}", by.divisor);
                }
            }
        }
    }
}
