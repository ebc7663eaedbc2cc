//! The steps in which each cell looks at the 3 x 3 block around it.

use super::{Majority, Smooth};
use crate::make::bits::{Bits, Edges, at_least, blend};
use crate::simd::{self, inlined};
use crate::{Grid, Scratch, Tile};

/// Stands for the cells beyond the edge. It is no tile's id.
const OUTSIDE: Tile = Tile::MIN;

/// The grid with `OUTSIDE` all round, so that a pass is one loop over every cell.
#[derive(Default)]
struct PaddedGrid {
    before: Vec<Tile>,
    after: Vec<Tile>,
}

pub(crate) fn majority(step: &Majority, grid: &mut Grid, scratch: &mut Scratch) {
    let (width, threshold) = (grid.width(), step.threshold as Tile);
    // One cell ends a row and starts the next.
    let stride = width + 1;
    // Whole vectors, so that the loop has no slow tail.
    let len = (stride * grid.height()).next_multiple_of(128);
    scratch.with(|PaddedGrid { before, after }, _| {
        for cells in [&mut *before, after] {
            cells.clear();
            cells.resize(len + 2 * stride + 2, OUTSIDE);
        }
        for (padded, row) in before[stride + 1..].chunks_exact_mut(stride).zip(grid.rows()) {
            padded[..width].copy_from_slice(row);
        }
        for _ in 0..step.iterations {
            let cells = &mut after[stride + 1..][..len];
            simd::vectorize(inlined!(|| {
                if threshold >= 5 {
                    pass::<true>(before, stride, cells, threshold);
                } else {
                    pass::<false>(before, stride, cells, threshold);
                }
            }));
            std::mem::swap(before, after);
        }
        for (padded, row) in before[stride + 1..].chunks_exact(stride).zip(grid.cells_mut().chunks_exact_mut(width)) {
            row.copy_from_slice(&padded[..width]);
        }
    });
}

#[inline(always)]
fn pass<const OUTRIGHT: bool>(padded: &[Tile], stride: usize, cells: &mut [Tile], threshold: Tile) {
    let from = |row: usize, column: usize| &padded[row * stride + column..][..cells.len()];
    let [a, b, c, d, e, f] = [from(0, 0), from(0, 1), from(0, 2), from(1, 0), from(1, 1), from(1, 2)];
    let [g, h, i] = [from(2, 0), from(2, 1), from(2, 2)];
    for at in 0..cells.len() {
        let block = [a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at], i[at]];
        let tile = if OUTRIGHT { outright_winner(block, threshold) } else { commonest(block, threshold) };
        cells[at] = blend(e[at] == OUTSIDE, OUTSIDE, tile);
    }
}

/// 0 for `OUTSIDE`.
#[inline(always)]
fn count(block: [Tile; 9], tile: Tile) -> Tile {
    let mut count = 0;
    for other in block {
        count += Tile::from(other == tile);
    }
    blend(tile == OUTSIDE, 0, count)
}

/// A tile with five cells of the nine is their median.
#[inline(always)]
fn outright_winner(block: [Tile; 9], threshold: Tile) -> Tile {
    #[inline(always)]
    fn sorted(a: Tile, b: Tile, c: Tile) -> [Tile; 3] {
        [a.min(b).min(c), a.max(b).min(c).max(a.min(b)), a.max(b).max(c)]
    }
    let [a, b, c] = [
        sorted(block[0], block[1], block[2]),
        sorted(block[3], block[4], block[5]),
        sorted(block[6], block[7], block[8]),
    ];
    let median = sorted(a[0].max(b[0]).max(c[0]), sorted(a[1], b[1], c[1])[1], a[2].min(b[2]).min(c[2]))[1];
    blend(count(block, median) >= threshold, median, block[4])
}

#[inline(always)]
fn commonest(block: [Tile; 9], threshold: Tile) -> Tile {
    let (mut winner, mut most) = (block[4], count(block, block[4]).max(threshold - 1));
    for tile in block {
        let count = count(block, tile);
        (winner, most) = (blend(count > most, tile, winner), most.max(count));
    }
    winner
}

#[derive(Default)]
struct Automaton {
    edges: Edges,
    changing: Bits,
    open: Bits,
    next: Bits,
}

pub(super) fn smooth(step: &Smooth, grid: &mut Grid, scratch: &mut Scratch) {
    scratch.with(|Automaton { edges, changing, open, next }, _| {
        changing.mark(grid, &[step.solid, step.open]);
        open.mark(grid, &[step.open]);
        edges.fit(open);
        for _ in 0..step.iterations {
            simd::vectorize(inlined!(|| {
                let (open_around, changing) = (edges.count_around(open), changing.words());
                next.build(open, inlined!(|index| changing[index] & at_least(open_around(index), 9 - step.threshold)));
            }));
            std::mem::swap(open, next);
        }
        changing.paint(grid.cells_mut(), step.solid);
        open.paint(grid.cells_mut(), step.open);
    });
}
