//! From bits to a list of cells, without a branch that depends on them.

use std::ops::{Deref, DerefMut};

/// For each byte, the positions of its set bits, lowest first.
static POSITIONS: [[u32; 8]; 256] = {
    let (mut positions, mut byte) = ([[0; 8]; 256], 0_usize);
    while byte < 256 {
        let (mut rest, mut place) = (byte, 0);
        while rest != 0 {
            positions[byte][place] = rest.trailing_zeros();
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        byte += 1;
    }
    positions
};

/// Eight cells are written for each byte, whatever it holds, so the memory runs on past the list's end.
const SLACK: usize = 8;

/// Positions of cells in row order.
#[derive(Default)]
pub(crate) struct CellList {
    memory: Vec<u32>,
    len: usize,
}

impl CellList {
    /// Becomes the cells of some groups, each given as its first cell and its bits, that hold `most` cells or fewer.
    #[inline(always)]
    pub(crate) fn list<const BYTES: usize>(&mut self, most: usize, groups: impl Iterator<Item = (u32, [u8; BYTES])>) {
        if self.memory.len() < most + SLACK {
            self.memory.resize(most + SLACK, 0);
        }
        let (memory, mut len) = (&mut self.memory[..], 0);
        for (first, bytes) in groups {
            for (byte, first) in bytes.into_iter().zip((0..).map(|number| first + 8 * number)) {
                let positions = POSITIONS[usize::from(byte)];
                for (cell, position) in memory[len..len + SLACK].iter_mut().zip(positions) {
                    *cell = first + position;
                }
                len += byte.count_ones() as usize;
            }
        }
        self.len = len;
    }
}

impl Deref for CellList {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.memory[..self.len]
    }
}

impl DerefMut for CellList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.memory[..self.len]
    }
}
