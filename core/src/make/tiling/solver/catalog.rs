//! Gives each distinct bit set a small number.

const VACANT: u32 = u32::MAX;
const FIRST_SLOTS: usize = 64;

pub(super) struct Catalog {
    /// The words in one set.
    stride: usize,
    words: Vec<u64>,
    count: usize,
    /// An open-addressed index of the numbers, never more than half full.
    slots: Vec<u32>,
}

impl Catalog {
    /// It allocates again only when it outgrows `capacity` sets.
    pub(super) fn new(stride: usize, capacity: usize) -> Self {
        let mut slots = Vec::with_capacity((2 * capacity).next_power_of_two());
        slots.resize(FIRST_SLOTS, VACANT);
        Self { stride, words: Vec::with_capacity(stride * capacity), count: 0, slots }
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> &[u64] {
        &self.words[number as usize * self.stride..][..self.stride]
    }

    /// The set's number. A new set takes the next one.
    #[inline]
    pub(super) fn number(&mut self, set: &[u64]) -> u32 {
        let slot = self.slot(set);
        if self.slots[slot] == VACANT {
            self.slots[slot] = self.count as u32;
            self.words.extend_from_slice(set);
            self.count += 1;
            if self.count * 2 > self.slots.len() {
                self.index(self.slots.len() * 2);
            }
            return self.count as u32 - 1;
        }
        self.slots[slot]
    }

    /// Drops the sets that `keep` refuses, and numbers the others afresh in the same order.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let mut kept = 0;
        for number in (0..self.count).filter(|&number| keep(number)) {
            self.words.copy_within(number * self.stride..(number + 1) * self.stride, kept * self.stride);
            kept += 1;
        }
        self.count = kept;
        self.words.truncate(kept * self.stride);
        self.index(self.slots.len());
    }

    fn index(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, VACANT);
        for number in 0..self.count as u32 {
            let slot = self.slot(self.get(number));
            self.slots[slot] = number;
        }
    }

    /// The slot that holds the set, or the vacant one where it belongs.
    #[inline]
    fn slot(&self, set: &[u64]) -> usize {
        let mix = |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (set.iter().fold(0, mix) >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != VACANT && !self.get(self.slots[slot]).iter().eq(set) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}
