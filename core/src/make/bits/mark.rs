//! From tiles to bits, and back.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32, mask16x32};

use super::Bits;
use crate::{Grid, Tile, simd};

/// Tiles with consecutive ids, which one comparison finds.
#[derive(Clone, Copy)]
pub(crate) struct TileRange {
    /// Moves the first tile to `Tile::MIN`.
    bias: Tile,
    biased_last: Tile,
}

impl TileRange {
    #[inline(always)]
    pub(crate) fn new(first: Tile, last: Tile) -> Self {
        let bias = Tile::MIN.wrapping_sub(first);
        Self { bias, biased_last: last.wrapping_add(bias) }
    }

    #[inline(always)]
    pub(crate) fn contains(self, tile: Tile) -> bool {
        tile.wrapping_add(self.bias) <= self.biased_last
    }
}

/// A list of tiles, as the ranges that it spells out.
pub(crate) fn ranges(tiles: &[Tile]) -> impl Iterator<Item = TileRange> {
    tiles.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|run| TileRange::new(run[0], run[run.len() - 1]))
}

/// Chooses by arithmetic. An `if` that may keep a cell's value becomes a branch, and its loop is not vectorised.
#[inline(always)]
pub(crate) fn blend(choose_first: bool, first: Tile, second: Tile) -> Tile {
    second ^ (first ^ second) & -Tile::from(choose_first)
}

impl Bits {
    /// Becomes the cells of `grid` that hold one of `tiles`.
    pub(crate) fn mark(&mut self, grid: &Grid, tiles: &[Tile]) {
        self.clear(grid.width(), grid.cells().len());
        ranges(tiles).for_each(|range| self.insert_range(grid.cells(), range));
    }

    /// Becomes the cells whose value is from `first` to `last`.
    pub(crate) fn mark_between(&mut self, width: usize, values: &[Tile], first: Tile, last: Tile) {
        self.clear(width, values.len());
        if first <= last {
            self.insert_range(values, TileRange::new(first, last));
        }
    }

    fn insert_range(&mut self, values: &[Tile], range: TileRange) {
        let ((whole, rest), words, shared) = (values.as_chunks::<64>(), self.words_mut(), &range);
        dispatch!(simd::level(), simd => {
            // A copy, which the stores below cannot touch and so stays in registers.
            let range = *shared;
            for (word, values) in words.iter_mut().zip(whole) {
                *word |= within(simd, values, range);
            }
            if !rest.is_empty() {
                words[whole.len()] |= within(simd, &zero_padded(rest), range);
            }
        });
        self.trim();
    }

    /// Becomes the cells whose tile is also that of the cell `distance` before them in row order.
    pub(super) fn mark_repeats(&mut self, grid: &Grid, distance: usize) {
        let cells = grid.cells();
        self.clear(grid.width(), cells.len());
        let (earlier, later) = (cells[..cells.len() - distance].as_chunks::<64>(), cells[distance..].as_chunks::<64>());
        let (words, shift) = (&mut self.padded[self.padding + distance / 64..], distance % 64);
        dispatch!(simd::level(), simd => {
            let mut carried = 0;
            for (word, (earlier, later)) in words.iter_mut().zip(earlier.0.iter().zip(later.0)) {
                let same = equal(simd, earlier, later);
                (*word, carried) = (carried | same << shift, same >> 1 >> (63 - shift));
            }
            let same = equal(simd, &zero_padded(earlier.1), &zero_padded(later.1)) & ((1 << later.1.len()) - 1);
            words[later.0.len()] = carried | same << shift;
            words[later.0.len() + 1] = same >> 1 >> (63 - shift);
        });
    }

    /// Writes `tile` to each cell of the set.
    pub(crate) fn paint(&self, cells: &mut [Tile], tile: Tile) {
        let (whole, rest) = cells.as_chunks_mut::<64>();
        dispatch!(simd::level(), simd => {
            for (cells, &word) in whole.iter_mut().zip(self.words()) {
                for (cells, bits) in cells.as_chunks_mut::<32>().0.iter_mut().zip([word, word >> 32]) {
                    let (old, new) = (i16x32::simd_from(simd, *cells), i16x32::splat(simd, tile));
                    mask16x32::from_bitmask(simd, bits).select(new, old).store_array(cells);
                }
            }
        });
        super::ones(self.word_from(whole.len() * 64)).for_each(|cell| rest[cell] = tile);
    }
}

#[inline(always)]
fn zero_padded(values: &[Tile]) -> [Tile; 64] {
    let mut whole = [0; 64];
    whole[..values.len()].copy_from_slice(values);
    whole
}

#[inline(always)]
fn halves<S: Simd>(simd: S, values: &[Tile; 64]) -> [i16x32<S>; 2] {
    [i16x32::from_slice(simd, &values[..32]), i16x32::from_slice(simd, &values[32..])]
}

#[inline(always)]
fn within<S: Simd>(simd: S, values: &[Tile; 64], TileRange { bias, biased_last }: TileRange) -> u64 {
    let [low, high] = halves(simd, values);
    !(low + bias).simd_gt(biased_last).narrow((high + bias).simd_gt(biased_last)).to_bitmask()
}

#[inline(always)]
fn equal<S: Simd>(simd: S, a: &[Tile; 64], b: &[Tile; 64]) -> u64 {
    let (a, b) = (halves(simd, a), halves(simd, b));
    a[0].simd_eq(b[0]).narrow(a[1].simd_eq(b[1])).to_bitmask()
}
