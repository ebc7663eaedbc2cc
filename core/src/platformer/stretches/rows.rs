//! A set of cells as one bit each, with a border round the grid.

use std::ops::Range;

/// The columns that are kept on each side of the grid. Further out, no bit is set.
pub(super) const BORDER: i64 = 8;
/// Every row above this one is the same as it.
pub(super) const TOP_ROW: i64 = -2;

#[derive(Default)]
pub(super) struct Rows {
    words: Vec<u64>,
    /// Words in a row.
    stride: usize,
    /// Every row below this one is the same as it.
    last_row: i64,
}

impl Rows {
    pub fn clear(&mut self, width: usize, last_row: i64) {
        (self.stride, self.last_row) = ((width + 2 * BORDER as usize).div_ceil(64), last_row);
        self.words.clear();
        self.words.resize(self.stride * (last_row + 1 - TOP_ROW) as usize, 0);
    }

    #[inline]
    fn words_of(&self, row: i64) -> Range<usize> {
        let start = (row.max(TOP_ROW).min(self.last_row) - TOP_ROW) as usize * self.stride;
        start..start + self.stride
    }

    #[inline]
    pub fn row(&self, row: i64) -> Row<'_> {
        Row(&self.words[self.words_of(row)])
    }

    /// Adds the bits of `byte` from `column` on, which is a multiple of 8.
    #[inline]
    pub fn insert_eight(&mut self, column: usize, row: i64, byte: u8) {
        let (place, first) = (column + BORDER as usize, self.words_of(row).start);
        self.words[first + place / 64] |= u64::from(byte) << (place % 64);
    }

    #[inline]
    pub fn set(&mut self, column: i64, row: i64, is_set: bool) {
        let (place, first) = ((column + BORDER) as usize, self.words_of(row).start);
        let word = &mut self.words[first + place / 64];
        *word = *word & !(1 << (place % 64)) | u64::from(is_set) << (place % 64);
    }

    /// Joins each row with the one that lies `above` it in `other`, which has the same size.
    #[inline]
    pub fn join(&mut self, other: &Self, above: i64, join: impl Fn(u64, u64) -> u64) {
        let (sky, rest) = self.words.split_at_mut(above as usize * self.stride);
        for row in sky.chunks_exact_mut(self.stride) {
            row.iter_mut().zip(&other.words).for_each(|(word, &other)| *word = join(*word, other));
        }
        rest.iter_mut().zip(&other.words).for_each(|(word, &other)| *word = join(*word, other));
    }

    pub fn add(&mut self, other: &Self, above: i64) {
        self.join(other, above, |one, other| one | other);
    }

    /// Each cell, in row order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let columns = -BORDER..64 * self.stride as i64 - BORDER;
        (TOP_ROW..=self.last_row)
            .flat_map(move |row| self.row(row).runs(columns.clone()).flatten().map(move |x| (x, row)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a>(&'a [u64]);

impl Row<'_> {
    /// The first of `columns` whose bit is set, or their end.
    #[inline]
    pub fn first_set(self, columns: Range<i64>) -> i64 {
        self.first(columns.start.max(-BORDER), columns.end, 0).unwrap_or(columns.end)
    }

    /// The same for one that is clear. `columns` must start inside the border.
    #[inline]
    pub fn first_clear(self, columns: Range<i64>) -> i64 {
        self.first(columns.start, columns.end, u64::MAX).unwrap_or(columns.end)
    }

    #[inline]
    fn first(self, mut column: i64, end: i64, flip: u64) -> Option<i64> {
        while column < end {
            let place = (column + BORDER) as usize;
            let bits = (self.0.get(place / 64).copied().unwrap_or(0) ^ flip) >> (place % 64);
            if bits != 0 {
                return Some(end.min(column + i64::from(bits.trailing_zeros())));
            }
            column += 64 - place as i64 % 64;
        }
        None
    }

    /// The column after the last of `columns` whose bit is set, or their start.
    #[inline]
    pub fn after_last_set(self, columns: Range<i64>) -> i64 {
        let mut end = columns.end;
        while end > columns.start.max(-BORDER) {
            let place = (end - 1 + BORDER) as usize;
            let bits = self.0.get(place / 64).copied().unwrap_or(0) << (63 - place % 64);
            if bits != 0 {
                return columns.start.max(end - i64::from(bits.leading_zeros()));
            }
            end -= place as i64 % 64 + 1;
        }
        columns.start
    }

    #[inline]
    pub fn any(self, columns: Range<i64>) -> bool {
        self.first_set(columns.clone()) < columns.end
    }

    #[inline]
    pub fn has(self, column: i64) -> bool {
        self.any(column..column + 1)
    }

    /// The unbroken runs of set bits within `columns`.
    #[inline]
    pub fn runs(self, mut columns: Range<i64>) -> impl Iterator<Item = Range<i64>> {
        std::iter::from_fn(move || {
            let start = self.first_set(columns.clone());
            columns.start = if start < columns.end { self.first_clear(start..columns.end) } else { return None };
            Some(start..columns.start)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::make::dice::Dice;

    #[test]
    fn scans_agree_with_a_look_at_each_bit() {
        let (dice, mut rows) = (&mut Dice::new(1), Rows::default());
        for (width, density) in [1, 47, 48, 49, 120, 200].into_iter().flat_map(|it| [(it, 2), (it, 50), (it, 98)]) {
            rows.clear(width, 0);
            let cells: Vec<_> = (-1..=width as i64).filter(|_| dice.chance(density)).collect();
            cells.iter().for_each(|&column| rows.set(column, 0, true));
            assert_eq!(rows.cells().map(|cell| cell.0).collect::<Vec<_>>(), cells);
            for _ in 0..300 {
                let start = dice.number(0, width + 40) as i64 - 20;
                let (columns, row) = (start..start + dice.number(0, 150) as i64, rows.row(0));
                let set = || columns.clone().filter(|column| cells.contains(column));
                assert_eq!(row.first_set(columns.clone()), set().next().unwrap_or(columns.end));
                assert_eq!(row.after_last_set(columns.clone()), set().next_back().map_or(start, |last| last + 1));
                assert!(row.runs(columns.clone()).flatten().eq(set()));
            }
        }
    }
}
