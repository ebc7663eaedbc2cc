//! Regions, found by joining runs of cells along rows, of which there are far fewer than cells.

use std::ops::Range;

use super::{Bits, Edges, ones};
use crate::{Grid, Side, simd};

/// Runs are numbered in row order, and a region has the number of its first run.
#[derive(Default)]
pub(crate) struct Regions {
    edges: Edges,
    firsts: Bits,
    lasts: Bits,
    /// Cells in one region with the cell on their left, and with the cell above.
    joins_left: Bits,
    joins_up: Bits,
    /// The first cell of each stretch along which two runs touch.
    links: Bits,
    /// For each word, the runs that start before it.
    runs_before: Vec<u32>,
    starts: Vec<u32>,
    ends: Vec<u32>,
    region: Vec<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    /// Finds the regions of the cells in `set`.
    pub(crate) fn of_set(&mut self, set: &Bits) {
        self.edges.fit(set);
        simd::vectorize(
            #[inline(always)]
            || {
                let (own, left, up) =
                    (set.words(), self.edges.beside(set, Side::Left), set.shifted(-(set.width as isize)));
                self.joins_left.build(
                    set,
                    #[inline(always)]
                    |index| own[index] & left(index),
                );
                self.joins_up.build(
                    set,
                    #[inline(always)]
                    |index| own[index] & up.word(index),
                );
            },
        );
        self.join(Some(set));
    }

    /// Finds the regions of each tile.
    pub(crate) fn of_tiles(&mut self, grid: &Grid) {
        self.joins_left.mark_repeats(grid, 1);
        self.joins_up.mark_repeats(grid, grid.width());
        self.edges.fit(&self.joins_left);
        for (word, first_column) in self.joins_left.words_mut().iter_mut().zip(self.edges.first.words()) {
            *word &= !first_column;
        }
        self.join(None);
    }

    fn join(&mut self, set: Option<&Bits>) {
        let Self { firsts, lasts, joins_left, joins_up, links, runs_before, starts, ends, region, sizes, .. } = self;
        simd::vectorize(
            #[inline(always)]
            || {
                let (left, right, up, left_up) =
                    (joins_left.words(), joins_left.shifted(1), joins_up.words(), joins_up.shifted(-1));
                let set = set.map(Bits::words);
                firsts.build(
                    joins_left,
                    #[inline(always)]
                    |index| set.map_or(u64::MAX, |set| set[index]) & !left[index],
                );
                lasts.build(
                    joins_left,
                    #[inline(always)]
                    |index| set.map_or(u64::MAX, |set| set[index]) & !right.word(index),
                );
                links.build(
                    joins_left,
                    #[inline(always)]
                    |index| up[index] & !(left[index] & left_up.word(index)),
                );
                let (firsts, mut runs) = (firsts.words(), 0);
                runs_before.resize(firsts.len(), 0);
                for (before, word) in runs_before.iter_mut().zip(firsts) {
                    (*before, runs) = (runs, runs + word.count_ones());
                }
                // Room for any map of this size, as long as that is little, so that no later seed allocates.
                let room = joins_left.cells.min(1 << 16) + LIST_SLACK;
                for list in [&mut *starts, ends, region, sizes] {
                    list.reserve(room.saturating_sub(list.len()));
                }
                // `sizes` is free until the end.
                let link_cells = &mut *sizes;
                list_cells(firsts, 0, starts);
                list_cells(lasts.words(), 1, ends);
                list_cells(links.words(), 0, link_cells);
                region.clear();
                region.extend(0..runs);
                let (region, runs_before) = (&mut region[..], &runs_before[..]);
                for &cell in &*link_cells {
                    let upper = root(region, run_at(firsts, runs_before, cell as usize - joins_left.width));
                    let lower = root(region, run_at(firsts, runs_before, cell as usize));
                    region[upper.max(lower)] = upper.min(lower) as u32;
                }
                sizes.clear();
                sizes.resize(region.len(), 0);
                for (run, (start, end)) in starts.iter().zip(&*ends).enumerate() {
                    region[run] = region[region[run] as usize];
                    sizes[region[run] as usize] += end - start;
                }
            },
        );
    }

    /// Each run's region and cells, in row order.
    #[inline]
    pub(crate) fn runs(&self) -> impl DoubleEndedIterator<Item = (usize, Range<usize>)> + ExactSizeIterator {
        let cells = self.starts.iter().zip(&self.ends).map(|(&start, &end)| start as usize..end as usize);
        self.region.iter().map(|&region| region as usize).zip(cells)
    }

    #[inline]
    pub(crate) fn run(&self, run: usize) -> Range<usize> {
        self.starts[run] as usize..self.ends[run] as usize
    }

    /// The cells in each region, by its number; 0 for numbers that are no region's.
    #[inline]
    pub(crate) fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The region of a cell that is in one.
    #[inline]
    pub(crate) fn region_at(&self, cell: usize) -> usize {
        self.region[run_at(self.firsts.words(), &self.runs_before, cell)] as usize
    }
}

#[inline(always)]
fn run_at(firsts: &[u64], runs_before: &[u32], cell: usize) -> usize {
    (runs_before[cell / 64] + (firsts[cell / 64] << (63 - cell % 64)).count_ones() - 1) as usize
}

/// The first run of those joined to `run` so far.
#[inline(always)]
fn root(earlier: &mut [u32], run: usize) -> usize {
    // Two hops nearly always arrive, and taking them blindly leaves a branch that is easy to predict.
    let mut at = earlier[earlier[run] as usize];
    while earlier[at as usize] != at {
        let next = earlier[earlier[at as usize] as usize];
        (earlier[at as usize], at) = (next, next);
    }
    earlier[run] = at;
    at as usize
}

const LIST_SLACK: usize = 8;

/// Lists the set cells, each plus `offset`. Writing eight for a word, whatever it holds, saves a missed branch.
#[inline(always)]
fn list_cells(words: &[u64], offset: u32, cells: &mut Vec<u32>) {
    let total: u32 = words.iter().map(|word| word.count_ones()).sum();
    cells.resize(total as usize + LIST_SLACK, 0);
    let (list, mut listed) = (&mut cells[..], 0);
    for (index, &word) in words.iter().enumerate() {
        let (first, mut rest) = (index as u32 * 64 + offset, word);
        for cell in &mut list[listed..listed + LIST_SLACK] {
            *cell = first + rest.trailing_zeros();
            rest &= rest.wrapping_sub(1);
        }
        for (place, bit) in ones(rest).enumerate() {
            list[listed + LIST_SLACK + place] = first + bit as u32;
        }
        listed += word.count_ones() as usize;
    }
    cells.truncate(listed);
}
