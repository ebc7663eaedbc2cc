//! Sets of cells, a bit for each in row order, so that one operation serves 64 cells.

mod list;
mod mark;
mod regions;

pub(crate) use list::CellList;
pub(crate) use mark::{blend, ranges};
pub(crate) use regions::Regions;

use crate::Side;
use crate::simd::inlined;

/// A set of a grid's cells. Bits past the last cell are always clear.
#[derive(Default)]
pub(crate) struct Bits {
    /// The cells' words, between blank ones that let a shifted read overrun by a row.
    padded: Vec<u64>,
    padding: usize,
    width: usize,
    cells: usize,
}

impl Bits {
    /// Becomes the empty set of a grid with this width and this many cells.
    pub(crate) fn clear(&mut self, width: usize, cells: usize) {
        (self.width, self.cells, self.padding) = (width, cells, width / 64 + 2);
        self.padded.clear();
        self.padded.resize(cells.div_ceil(64) + 2 * self.padding, 0);
    }

    /// Becomes the set whose words `word` gives, on the grid of `like`.
    #[inline(always)]
    pub(crate) fn build(&mut self, like: &Self, mut word: impl FnMut(usize) -> u64) {
        if (self.width, self.cells) != (like.width, like.cells) {
            self.clear(like.width, like.cells);
        }
        for (index, slot) in self.words_mut().iter_mut().enumerate() {
            *slot = word(index);
        }
        self.trim();
    }

    #[inline(always)]
    fn trim(&mut self) {
        self.padded[self.padding + self.cells / 64] &= (1 << (self.cells % 64)) - 1;
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        &self.padded[self.padding..self.padded.len() - self.padding]
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        let end = self.padded.len() - self.padding;
        &mut self.padded[self.padding..end]
    }

    #[inline(always)]
    pub(crate) fn contains(&self, cell: usize) -> bool {
        self.padded[self.padding + cell / 64] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: usize) {
        self.padded[self.padding + cell / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: usize) {
        self.padded[self.padding + cell / 64] &= !(1 << (cell % 64));
    }

    /// Inserts every cell.
    pub(crate) fn insert_all(&mut self) {
        self.words_mut().fill(u64::MAX);
        self.trim();
    }

    /// Inserts those of the 64 cells from `cell` on that `bits` holds.
    #[inline(always)]
    pub(crate) fn insert_word(&mut self, cell: usize, bits: u64) {
        let words = &mut self.padded[self.padding + cell / 64..][..2];
        words[0] |= bits << (cell % 64);
        words[1] |= bits >> 1 >> (63 - cell % 64);
    }

    /// The 64 cells from `cell` on.
    #[inline(always)]
    pub(crate) fn word_from(&self, cell: usize) -> u64 {
        let word = self.padding + cell / 64;
        self.padded[word] >> (cell % 64) | self.padded[word + 1] << 1 << (63 - cell % 64)
    }

    /// A view in which each cell holds the bit of the cell `offset` further on, up to a row and a cell away.
    #[inline(always)]
    pub(crate) fn shifted(&self, offset: isize) -> Shifted<'_> {
        let (start, len) = ((self.padding * 64).wrapping_add_signed(offset), self.words().len());
        let words = &self.padded[start / 64..];
        Shifted { low: &words[..len], high: &words[1..=len], shift: (start % 64) as u32 }
    }

    /// Calls `visit` with each cell, in row order.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, &word) in self.words().iter().enumerate() {
            for bit in ones(word) {
                visit(index * 64 + bit);
            }
        }
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(inlined!(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    }))
}

#[derive(Clone, Copy)]
pub(crate) struct Shifted<'a> {
    low: &'a [u64],
    high: &'a [u64],
    shift: u32,
}

impl Shifted<'_> {
    #[inline(always)]
    pub(crate) fn word(&self, index: usize) -> u64 {
        self.low[index] >> self.shift | self.high[index] << 1 << (63 - self.shift)
    }
}

/// The first and last columns of a grid. Sideways shifts need them, or they would wrap from one row to the next.
#[derive(Default)]
pub(crate) struct Edges {
    first: Bits,
    last: Bits,
    /// Each cell's neighbours in its own row, and those with the cell itself: the two bits of each count.
    counts: [Bits; 4],
}

impl Edges {
    /// Fits the edges to the grid of `like`.
    pub(crate) fn fit(&mut self, like: &Bits) {
        let Bits { width, cells, .. } = *like;
        if (self.first.width, self.first.cells) != (width, cells) {
            self.first.clear(width, cells);
            self.last.clear(width, cells);
            for start in (0..cells).step_by(width) {
                self.first.insert(start);
                self.last.insert(start + width - 1);
            }
        }
    }

    /// For each word, the cells whose neighbour on `side` is in `set`.
    #[inline(always)]
    pub(crate) fn beside<'a>(&'a self, set: &'a Bits, side: Side) -> impl Fn(usize) -> u64 + 'a {
        let (dx, dy) = side.offset();
        let shifted = set.shifted(dy as isize * set.width as isize + dx as isize);
        let edge = &if dx < 0 { &self.first } else { &self.last }.words()[..shifted.low.len()];
        let sideways = if dx == 0 { 0 } else { u64::MAX };
        #[inline(always)]
        move |index| shifted.word(index) & !(edge[index] & sideways)
    }

    /// For each word, how many of each cell's 8 neighbours are in `set`: the bits worth 1, 2, 4 and 8.
    #[inline(always)]
    pub(crate) fn count_around<'a>(&'a mut self, set: &Bits) -> impl Fn(usize) -> [u64; 4] + 'a {
        let mut counts = std::mem::take(&mut self.counts);
        {
            let (left, right, own) = (self.beside(set, Side::Left), self.beside(set, Side::Right), set.words());
            let [pair_ones, pair_twos, row_ones, row_twos] = &mut counts;
            pair_ones.build(set, inlined!(|index| left(index) ^ right(index)));
            pair_twos.build(set, inlined!(|index| left(index) & right(index)));
            let (ones, twos) = (pair_ones.words(), pair_twos.words());
            row_ones.build(set, inlined!(|index| ones[index] ^ own[index]));
            row_twos.build(set, inlined!(|index| twos[index] | ones[index] & own[index]));
        }
        self.counts = counts;
        let ([pair_ones, pair_twos, row_ones, row_twos], row) = (&self.counts, set.width as isize);
        let (pair_ones, pair_twos) = (pair_ones.words(), pair_twos.words());
        let (above, below) =
            ([row_ones.shifted(-row), row_twos.shifted(-row)], [row_ones.shifted(row), row_twos.shifted(row)]);
        #[inline(always)]
        move |index| {
            let (ones, carry) = add(pair_ones[index], above[0].word(index), below[0].word(index));
            let (twos, fours) = add(pair_twos[index], above[1].word(index), below[1].word(index));
            [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry]
        }
    }
}

/// The sum and the carry of three bits, in each position.
#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

/// The cells whose count, as [`Edges::count_around`] gives it, is `least` or more.
#[inline(always)]
pub(crate) fn at_least(count: [u64; 4], least: usize) -> u64 {
    let mut enough = u64::MAX;
    for (place, bits) in count.into_iter().enumerate() {
        enough = if least >> place & 1 == 1 { enough & bits } else { enough | bits };
    }
    enough
}
