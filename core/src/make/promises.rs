//! Checks that a level keeps what its generator promises. They share no code with the generators, so that a
//! fault in one cannot hide in the other.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32};

use crate::{Cell, Finding, FindingKind, Grid, Level, Scratch, Tile, simd};

/// A flood over words of 64 cells. A blank word ends each row, and a blank row lies above and below.
#[derive(Default)]
struct Flood {
    dry: Vec<u64>,
    stride: usize,
    /// A word, and the cells of it that the water has come up against.
    pending: Vec<(usize, u64)>,
}

/// Adds a finding unless the `walkable` cells form one area, which holds the spawn if the level has one.
/// With no `walkable` tiles there is no promise.
pub fn check_connected(level: &Level, walkable: &[Tile], scratch: &mut Scratch, findings: &mut Vec<Finding>) {
    if walkable.is_empty() {
        return;
    }
    let fault = scratch.with(|flood: &mut Flood, _| {
        dispatch!(simd::level(), simd => flood.mark_dry(simd, &level.grid, walkable));
        let Some(first) = flood.first_dry() else {
            return Some((level.spawn.unwrap_or_default(), "no cell is walkable".to_owned()));
        };
        let start = level.spawn.unwrap_or(first);
        if level.grid.index(start.x, start.y).is_none() || !walkable.contains(&level.grid.get(start.x, start.y)) {
            return Some((start, "the spawn is not on a walkable cell".to_owned()));
        }
        flood.pour(start);
        let stranded = flood.first_dry()?;
        let count: u32 = flood.dry.iter().map(|word| word.count_ones()).sum();
        let cells = if count == 1 { "cell" } else { "cells" };
        Some((stranded, format!("{count} walkable {cells} cannot be reached from {start}")))
    });
    findings.extend(fault.map(|(at, message)| Finding::proved(FindingKind::Disconnected, at, message)));
}

impl Flood {
    #[inline(always)]
    fn mark_dry<S: Simd>(&mut self, simd: S, grid: &Grid, walkable: &[Tile]) {
        self.stride = grid.width().div_ceil(64) + 1;
        self.dry.clear();
        self.dry.resize(self.stride * (grid.height() + 2), 0);
        for (row, words) in grid.rows().zip(self.dry.chunks_exact_mut(self.stride).skip(1)) {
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

    fn first_dry(&self) -> Option<Cell> {
        let word = self.dry.iter().position(|&word| word != 0)?;
        let x = word % self.stride * 64 + self.dry[word].trailing_zeros() as usize;
        Some(Cell::new(x as i32, (word / self.stride) as i32 - 1))
    }

    fn pour(&mut self, start: Cell) {
        let Self { dry, stride, pending } = self;
        let (x, y) = (start.x as usize, start.y as usize);
        pending.reserve(dry.len());
        pending.push(((y + 1) * *stride + x / 64, 1 << (x % 64)));
        while let Some((word, touched)) = pending.pop() {
            let wet = spread(touched & dry[word], dry[word]);
            dry[word] ^= wet;
            for (next, touched) in
                [(word - *stride, wet), (word + *stride, wet), (word - 1, wet << 63), (word + 1, wet >> 63)]
            {
                if touched & dry[next] != 0 {
                    pending.push((next, touched));
                }
            }
        }
    }
}

/// Spreads `wet` both ways along the stretches of `open` that hold it, doubling the reach each time.
fn spread(mut wet: u64, open: u64) -> u64 {
    let (mut rightwards, mut leftwards) = (open, open);
    for reach in [1, 2, 4, 8, 16, 32] {
        wet |= (wet << reach & rightwards) | (wet >> reach & leftwards);
        rightwards &= rightwards << reach;
        leftwards &= leftwards >> reach;
    }
    wet
}
