//! One octave at points on a regular grid.

use super::NoiseKind;
use super::lanes::Lanes;
use super::octave::{Octave, blend_corners, corner_hashes, corner_value, fade, row_key};
use crate::simd::inlined;

/// The most rows that the kernel takes at once.
pub(super) const BLOCK_ROWS: usize = 64;

/// Where each row of points lies on the lattice.
struct Rows {
    tops: [i32; BLOCK_ROWS],
    downs: [f32; BLOCK_ROWS],
    lower_downs: [f32; BLOCK_ROWS],
    weights: [f32; BLOCK_ROWS],
}

impl Octave {
    /// Writes the octave at every pair of `xs` and `ys` to `samples` in row order, for as many rows as that holds.
    pub(super) fn sample_grid<L: Lanes>(&self, lanes: L, xs: &[f32], ys: &[f32; BLOCK_ROWS], samples: &mut [f32]) {
        match self.kind {
            NoiseKind::Perlin => lanes.enable(inlined!(|| self.sweep::<L, true>(lanes, xs, ys, samples))),
            NoiseKind::Value => lanes.enable(inlined!(|| self.sweep::<L, false>(lanes, xs, ys, samples))),
        }
    }

    #[inline(always)]
    fn place_rows<L: Lanes>(self, lanes: L, ys: &[f32; BLOCK_ROWS], height: usize) -> Rows {
        let blank = [0.0; BLOCK_ROWS];
        let mut rows = Rows { tops: [0; BLOCK_ROWS], downs: blank, lower_downs: blank, weights: blank };
        for at in (0..height).step_by(L::LEN) {
            let y = lanes.load(&ys[at..]) * lanes.float(self.frequency);
            let top = lanes.floor(y);
            lanes.store_words(lanes.to_words(top), bytemuck::cast_slice_mut(&mut rows.tops[at..]));
            lanes.store(y - top, &mut rows.downs[at..]);
            lanes.store(y - top - lanes.float(1.0), &mut rows.lower_downs[at..]);
            lanes.store(fade(lanes, y - top), &mut rows.weights[at..]);
        }
        rows
    }

    /// Goes down a strip of columns, whose corners change only where it crosses a lattice row.
    #[inline(always)]
    fn sweep<L: Lanes, const PERLIN: bool>(self, lanes: L, xs: &[f32], ys: &[f32; BLOCK_ROWS], samples: &mut [f32]) {
        let height = (samples.len() / xs.len()).min(BLOCK_ROWS);
        let Rows { tops, downs, lower_downs, weights } = &self.place_rows(lanes, ys, height);
        for (strip, x) in xs.chunks_exact(L::LEN).enumerate() {
            let x = lanes.load(x) * lanes.float(self.frequency);
            let left = lanes.floor(x);
            let (keys, across) = (self.column_keys(lanes, lanes.to_words(left)), x - left);
            let weight = fade(lanes, across);
            let (mut row, mut at) = (0, strip * L::LEN);
            let mut upper = Edge::new::<PERLIN>(lanes, keys, tops[0], across);
            loop {
                let top = tops[row];
                let lower = Edge::new::<PERLIN>(lanes, keys, top + 1, across);
                while row < height && tops[row] == top {
                    let [a, b] = upper.at::<PERLIN>(lanes, downs[row]);
                    let [c, d] = lower.at::<PERLIN>(lanes, lower_downs[row]);
                    let sample = blend_corners::<L>([a, b, c, d], weight, lanes.float(weights[row]));
                    lanes.store(sample, &mut samples[at..at + L::LEN]);
                    (row, at) = (row + 1, at + xs.len());
                }
                if row >= height {
                    break;
                }
                upper = if tops[row] == top + 1 { lower } else { Edge::new::<PERLIN>(lanes, keys, tops[row], across) };
            }
        }
    }
}

/// The left and right corners on one lattice row: `[a * p, b, c]` for Perlin noise, or else the value, thrice.
#[derive(Clone, Copy)]
struct Edge<L: Lanes>([[L::Floats; 3]; 2]);

impl<L: Lanes> Edge<L> {
    #[inline(always)]
    fn new<const PERLIN: bool>(lanes: L, columns: [L::Words; 2], row: i32, across: L::Floats) -> Self {
        let [left, right] = corner_hashes(lanes, columns, lanes.word(row_key(row)));
        if !PERLIN {
            return Self([[corner_value(lanes, left); 3], [corner_value(lanes, right); 3]]);
        }
        let (left, right) = (lanes.gradient(left), lanes.gradient(right));
        Self([[left[0] * across, left[1], left[2]], [right[0] * (across - lanes.float(1.0)), right[1], right[2]]])
    }

    #[inline(always)]
    fn at<const PERLIN: bool>(&self, lanes: L, down: f32) -> [L::Floats; 2] {
        let ([left, right], down) = (self.0, lanes.float(down));
        if !PERLIN {
            return [left[0], right[0]];
        }
        [
            lanes.add_exact_product(left[1], down, left[0]) * left[2],
            lanes.add_exact_product(right[1], down, right[0]) * right[2],
        ]
    }
}
