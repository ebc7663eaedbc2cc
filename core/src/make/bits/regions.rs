//! Regions, found by joining runs of cells along rows, of which there are far fewer than cells.

use std::ops::Range;

use super::{Bits, CellList, Edges};
use crate::simd::{self, inlined};
use crate::{Grid, Side};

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
    starts: CellList,
    ends: CellList,
    link_cells: CellList,
    region: Vec<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    /// Finds the regions of the cells in `set`.
    pub(crate) fn of_set(&mut self, set: &Bits) {
        self.edges.fit(set);
        simd::vectorize(inlined!(|| {
            let (own, left, up) = (set.words(), self.edges.beside(set, Side::Left), set.shifted(-(set.width as isize)));
            self.joins_left.build(set, inlined!(|index| own[index] & left(index)));
            self.joins_up.build(set, inlined!(|index| own[index] & up.word(index)));
        }));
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
        let Self {
            firsts,
            lasts,
            joins_left,
            joins_up,
            links,
            runs_before,
            starts,
            ends,
            link_cells,
            region,
            sizes,
            ..
        } = self;
        simd::vectorize(inlined!(|| {
            let (left, right, up, left_up) =
                (joins_left.words(), joins_left.shifted(1), joins_up.words(), joins_up.shifted(-1));
            let set = set.map(Bits::words);
            firsts.build(joins_left, inlined!(|index| set.map_or(u64::MAX, |set| set[index]) & !left[index]));
            lasts.build(joins_left, inlined!(|index| set.map_or(u64::MAX, |set| set[index]) & !right.word(index)));
            links.build(joins_left, inlined!(|index| up[index] & !(left[index] & left_up.word(index))));
            let (firsts, mut runs) = (firsts.words(), 0);
            runs_before.resize(firsts.len(), 0);
            for (before, word) in runs_before.iter_mut().zip(firsts) {
                (*before, runs) = (runs, runs + word.count_ones());
            }
            // Room for any map of this size, as long as that is little, so that no later seed allocates.
            let room = joins_left.cells.min(1 << 16);
            for list in [&mut *region, sizes] {
                list.reserve(room.saturating_sub(list.len()));
            }
            list_cells(firsts, 0, room, starts);
            list_cells(lasts.words(), 1, room, ends);
            list_cells(links.words(), 0, room, link_cells);
            region.clear();
            region.extend(0..runs);
            let (region, runs_before, width) = (&mut region[..], &runs_before[..], joins_left.width);
            // A run hangs from the last run that it touches above. Few touch more, and only those need a search.
            let (link_cells, mut last_lower, mut forks) = (&mut link_cells[..], 0, 0);
            let mut last_cell = 0;
            for link in 0..link_cells.len() {
                let cell = link_cells[link];
                let (upper, lower) = linked_runs(firsts, runs_before, width, cell);
                region[lower] = upper as u32;
                link_cells[forks] = last_cell;
                (forks, last_lower, last_cell) = (forks + usize::from(lower == last_lower), lower, cell);
            }
            for run in 0..region.len() {
                region[run] = region[region[run] as usize];
            }
            for &cell in &link_cells[..forks] {
                let (upper, lower) = linked_runs(firsts, runs_before, width, cell);
                let (upper, lower) = (root(region, upper), root(region, lower));
                region[upper.max(lower)] = upper.min(lower) as u32;
            }
            sizes.clear();
            sizes.resize(region.len(), 0);
            let sizes = &mut sizes[..];
            for (run, (start, end)) in starts.iter().zip(ends.iter()).enumerate() {
                region[run] = region[region[run] as usize];
                sizes[region[run] as usize] += end - start;
            }
        }));
    }

    /// Each run's region and cells, in row order.
    #[inline]
    pub(crate) fn runs(&self) -> impl DoubleEndedIterator<Item = (usize, Range<usize>)> + ExactSizeIterator {
        let cells = self.starts.iter().zip(self.ends.iter()).map(|(&start, &end)| start as usize..end as usize);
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

/// The runs above and at a cell.
#[inline(always)]
fn linked_runs(firsts: &[u64], runs_before: &[u32], width: usize, cell: u32) -> (usize, usize) {
    (run_at(firsts, runs_before, cell as usize - width), run_at(firsts, runs_before, cell as usize))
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

/// Lists the set cells, each plus `offset`.
#[inline(always)]
fn list_cells(words: &[u64], offset: u32, room: usize, cells: &mut CellList) {
    let total: u32 = words.iter().map(|word| word.count_ones()).sum();
    let groups = words.iter().enumerate().map(|(index, word)| (index as u32 * 64 + offset, word.to_le_bytes()));
    cells.list(room.max(total as usize), groups);
}
