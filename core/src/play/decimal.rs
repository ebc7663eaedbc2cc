/// A setting as the decimal that was typed, so that 0.15 s at 60 Hz is 9 ticks and never 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
    numerator: i128,
    denominator: i128,
}

impl Decimal {
    /// The shortest decimal that reads back as `value`, if that is from 0 to 10^12.
    pub(crate) fn new(value: f64) -> Option<Self> {
        if !(0.0..=1e12).contains(&value) {
            return None;
        }
        // Smaller numbers all round alike, and their denominators would overflow.
        let value = if value > 0.0 && value < 1e-20 { 1e-20 } else { value.abs() };
        let text = value.to_string();
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        let numerator = format!("{whole}{fraction}").parse().ok()?;
        Some(Self { numerator, denominator: 10_i128.pow(fraction.len() as u32) })
    }

    /// The whole number nearest to `self * times / over`; a half goes to the even one.
    pub(crate) fn nearest(self, times: i64, over: i64) -> i128 {
        let (top, bottom) = (self.numerator * i128::from(times), self.denominator * i128::from(over));
        let (whole, twice_rest) = (top / bottom, top % bottom * 2);
        whole + i128::from(twice_rest > bottom || (twice_rest == bottom && whole % 2 == 1))
    }

    /// `self * times`, rounded up.
    pub(crate) fn ceil(self, times: i64) -> i128 {
        (self.numerator * i128::from(times) + self.denominator - 1) / self.denominator
    }

    /// `self * times`, rounded towards zero. For a decimal of at most 1.
    #[inline]
    pub(crate) fn share_of(self, times: i64) -> i64 {
        (self.numerator * i128::from(times) / self.denominator) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decimal(value: f64) -> Decimal {
        Decimal::new(value).unwrap()
    }

    #[test]
    fn halves_go_to_the_even_number() {
        assert_eq!([0.5, 1.5, 2.5, 2.51].map(|value| decimal(value).nearest(1, 1)), [0, 2, 2, 3]);
        assert_eq!(decimal(1.015).nearest(100, 1), 102);
    }

    #[test]
    fn decimals_are_taken_as_typed() {
        assert_eq!(decimal(0.07).ceil(100), 7);
        assert_eq!(decimal(0.29).share_of(-100), -29);
    }

    #[test]
    fn extremes_do_not_overflow() {
        for tiny in [f64::MIN_POSITIVE, 1.234_567_890_123_456_7e-20] {
            assert_eq!((decimal(tiny).nearest(100_000_000, 2), decimal(tiny).ceil(60)), (0, 1));
        }
        assert_eq!(decimal(-0.0).ceil(60), 0);
        assert_eq!([f64::NAN, f64::INFINITY, -1.0].map(Decimal::new), [None; 3]);
    }
}
