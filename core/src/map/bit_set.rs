use smallvec::{SmallVec, smallvec};

/// A set of the numbers below a limit. Up to 128 of them, a copy allocates nothing.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BitSet(SmallVec<[u64; 2]>);

// The derived one would copy word by word.
impl Clone for BitSet {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl BitSet {
    pub fn new(limit: usize) -> Self {
        Self(smallvec![0; limit.div_ceil(64)])
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.0[number as usize / 64] >> (number % 64) & 1 != 0
    }

    /// Returns whether that changed it.
    #[inline]
    pub fn set(&mut self, number: u32, is_in: bool) -> bool {
        let changes = self.contains(number) != is_in;
        self.0[number as usize / 64] ^= u64::from(changes) << (number % 64);
        changes
    }

    /// Returns whether it is new.
    #[inline]
    pub fn insert(&mut self, number: u32) -> bool {
        self.set(number, true)
    }

    pub fn count(&self) -> u32 {
        self.count_among(self)
    }

    #[inline]
    pub fn count_among(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(ours, theirs)| (ours & theirs).count_ones()).sum()
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & !theirs == 0)
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours & !theirs).collect())
    }

    /// The lowest first.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.0).flat_map(|(index, &word)| {
            let lower_cleared = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            lower_cleared.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros())
        })
    }
}
