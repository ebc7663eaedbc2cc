//! The budget, which bounds both time and memory.

use std::cell::Cell;

/// Keeping a state costs as much as looking at so many cells or links.
const LOOKS_PER_STATE: u64 = 32;
/// On top of the budget, so that a map's size alone never uses it up.
const LOOKS_PER_CELL: u64 = 128;

pub(super) struct OverBudget;

pub(super) struct Allowance {
    looks: u64,
    spent: Cell<u64>,
}

impl Allowance {
    pub fn new(states: u64, cells: usize) -> Self {
        let looks = states.saturating_mul(LOOKS_PER_STATE).saturating_add(cells as u64 * LOOKS_PER_CELL);
        Self { looks, spent: Cell::new(0) }
    }

    #[inline]
    pub fn look(&self, count: usize) -> Result<(), OverBudget> {
        self.spent.set(self.spent.get() + count as u64);
        if self.spent.get() > self.looks { Err(OverBudget) } else { Ok(()) }
    }

    /// Pays for one more state, of so many 64-bit words.
    pub fn keep(&self, words: usize) -> Result<(), OverBudget> {
        self.look(LOOKS_PER_STATE as usize + 4 * words)
    }

    pub fn states_spent(&self) -> u64 {
        self.spent.get().div_ceil(LOOKS_PER_STATE)
    }
}
