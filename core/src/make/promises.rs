//! Checks that a level keeps what its generator promises. They share no code with the generators, so that a
//! fault in one cannot hide in the other.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32};

use crate::map::flood::{Next, flood};
use crate::{Cell, Finding, FindingKind, Grid, Level, Scratch, Tile, simd};

/// A flood over words of 64 cells. A blank word ends each row, and a blank row lies above and below.
#[derive(Default)]
struct Flood {
    unreached: Vec<u64>,
    stride: usize,
    /// A word, and the cells of it that touch what is reached.
    pending: VecDeque<(usize, u64)>,
}

/// Adds a finding unless the `walkable` cells form one area, which holds the spawn if the level has one.
/// With no `walkable` tiles there is no promise.
pub fn check_connected(level: &Level, walkable: &[Tile], scratch: &mut Scratch, findings: &mut Vec<Finding>) {
    if walkable.is_empty() {
        return;
    }
    let fault = scratch.with(|area: &mut Flood, _| {
        dispatch!(simd::level(), simd => area.mark_walkable(simd, &level.grid, walkable));
        let Some(first) = area.first_unreached() else {
            return Some((level.spawn.unwrap_or_default(), "no cell is walkable".to_owned()));
        };
        let start = level.spawn.unwrap_or(first);
        if level.grid.index(start.x, start.y).is_none() || !walkable.contains(&level.grid.get(start.x, start.y)) {
            return Some((start, "the spawn is not on a walkable cell".to_owned()));
        }
        area.fill_from(start);
        let stranded = area.first_unreached()?;
        let count: u32 = area.unreached.iter().map(|word| word.count_ones()).sum();
        let cells = if count == 1 { "cell" } else { "cells" };
        Some((stranded, format!("{count} walkable {cells} cannot be reached from {start}")))
    });
    findings.extend(fault.map(|(at, message)| Finding::proved(FindingKind::Disconnected, at, message)));
}

impl Flood {
    #[inline(always)]
    fn mark_walkable<S: Simd>(&mut self, simd: S, grid: &Grid, walkable: &[Tile]) {
        self.stride = grid.width().div_ceil(64) + 1;
        self.unreached.clear();
        self.unreached.resize(self.stride * (grid.height() + 2), 0);
        for (row, words) in grid.rows().zip(self.unreached.chunks_exact_mut(self.stride).skip(1)) {
            let (halves, rest) = row.as_chunks::<32>();
            for &tile in walkable {
                for (half, &tiles) in halves.iter().enumerate() {
                    words[half / 2] |= i16x32::simd_from(simd, tiles).simd_eq(tile).to_bitmask() << (half % 2 * 32);
                }
                let last = rest.iter().rev().fold(0, |bits, &found| bits << 1 | u64::from(found == tile));
                words[halves.len() / 2] |= last << (halves.len() % 2 * 32);
            }
        }
    }

    fn first_unreached(&self) -> Option<Cell> {
        let word = self.unreached.iter().position(|&word| word != 0)?;
        let x = word % self.stride * 64 + self.unreached[word].trailing_zeros() as usize;
        Some(Cell::new(x as i32, (word / self.stride) as i32 - 1))
    }

    fn fill_from(&mut self, start: Cell) {
        let Self { unreached, stride, pending } = self;
        let (x, y) = (start.x as usize, start.y as usize);
        pending.reserve(unreached.len());
        pending.push_back(((y + 1) * *stride + x / 64, 1 << (x % 64)));
        flood(pending, Next::Newest, |(word, touched)| {
            let reached = spread(touched & unreached[word], unreached[word]);
            unreached[word] ^= reached;
            let (above, below) = (word - *stride, word + *stride);
            let beside = [(above, reached), (below, reached), (word - 1, reached << 63), (word + 1, reached >> 63)];
            let onward = beside.map(|(next, touched)| (touched & unreached[next] != 0).then_some((next, touched)));
            Some(onward.into_iter().flatten())
        });
    }
}

/// Spreads `reached` both ways along the stretches of `open` that hold it, doubling the reach each time.
fn spread(mut reached: u64, open: u64) -> u64 {
    let (mut rightwards, mut leftwards) = (open, open);
    for reach in [1, 2, 4, 8, 16, 32] {
        reached |= (reached << reach & rightwards) | (reached >> reach & leftwards);
        rightwards &= rightwards << reach;
        leftwards &= leftwards >> reach;
    }
    reached
}
