/// Stands for "without end". No run gets this far, and sums of it do not overflow.
pub(super) const FAR: i64 = 1 << 60;

/// The integers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub min: i64,
    pub max: i64,
}

impl Span {
    pub const ZERO: Self = Self::at(0);

    pub const fn new(min: i64, max: i64) -> Self {
        Self { min, max }
    }

    pub const fn at(value: i64) -> Self {
        Self::new(value, value)
    }

    /// The part from `min` to `max`, if there is any.
    pub fn within(self, min: i64, max: i64) -> Option<Self> {
        let part = Self::new(self.min.max(min), self.max.min(max));
        (part.min <= part.max).then_some(part)
    }

    /// The least span that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub fn meets(self, other: Self) -> bool {
        self.min <= other.max && other.min <= self.max
    }

    pub fn holds(self, other: Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    /// Every sum of a member of each.
    pub fn plus(self, other: Self) -> Self {
        Self::new(self.min + other.min, self.max + other.max)
    }

    /// Its parts between the multiples of `step`.
    pub fn pieces(self, step: i64) -> impl Iterator<Item = Self> {
        let steps = self.min.div_euclid(step)..=self.max.div_euclid(step);
        steps.filter_map(move |index| self.within(index * step, (index + 1) * step - 1))
    }

    /// The image under a function that never decreases.
    pub fn map(self, function: impl Fn(i64) -> i64) -> Self {
        Self::new(function(self.min), function(self.max))
    }
}
