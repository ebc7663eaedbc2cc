//! One octave in vectors: the parts that all points share, and the kernel for points on a regular grid.

use std::f32::consts::SQRT_2;

use super::lanes::Lanes;
use super::plain::{self, COLUMN_FACTOR, COLUMN_MIX, CORNER_MIX, ROW_FACTOR, SEED_FACTOR};
use super::{Fractal, Noise, NoiseKind, OCTAVE_SEED_STEP};

/// The most rows that a kernel takes at once.
pub(super) const BLOCK_ROWS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Octave {
    pub(super) kind: NoiseKind,
    pub(super) frequency: f32,
    fractal: Fractal,
    seed: u32,
    amplitude: f32,
    first: bool,
    /// On the last octave, the sum of all amplitudes.
    divisor: Option<f32>,
}

impl Octave {
    pub(super) fn all(noise: &Noise, seed: u32) -> impl Iterator<Item = Self> {
        let (count, total) = noise.octave_steps().fold((0, 0.0), |(count, sum), step| (count + 1, sum + step.1));
        noise.octave_steps().zip(0..).map(move |((frequency, amplitude), number)| Self {
            kind: noise.kind,
            frequency,
            fractal: noise.fractal,
            seed: seed.wrapping_add(OCTAVE_SEED_STEP * number),
            amplitude,
            first: number == 0,
            divisor: (number + 1 == count).then_some(total),
        })
    }

    /// The hash's middle fold distributes over xor, so each column and each row is folded once, not each corner.
    #[inline(always)]
    pub(super) fn column_keys<L: Lanes>(&self, lanes: L, left: L::Words) -> [L::Words; 2] {
        let (seed, mix) = (lanes.word(self.seed.wrapping_mul(SEED_FACTOR)), lanes.word(COLUMN_MIX));
        let left = left * lanes.word(COLUMN_FACTOR);
        let right = left + lanes.word(COLUMN_FACTOR);
        [fold::<L>(fold::<L>(seed ^ left, 15) * mix, 16), fold::<L>(fold::<L>(seed ^ right, 15) * mix, 16)]
    }

    /// Blends the corners, given in row order, and adds the result to `sums`. The last octave finishes the field.
    #[inline(always)]
    pub(super) fn add<L: Lanes, const PERLIN: bool>(
        &self,
        lanes: L,
        [a, b, c, d]: [L::Floats; 4],
        [across, down]: [L::Floats; 2],
        sums: &mut [f32],
    ) {
        let (one, half) = (lanes.float(1.0), lanes.float(0.5));
        let (upper, lower) = (a + across * (b - a), c + across * (d - c));
        let mut sample = upper + down * (lower - upper);
        if PERLIN {
            sample = lanes.min(lanes.max(sample * lanes.float(SQRT_2), lanes.float(-1.0)), one);
        }
        let mut sum = match self.fractal {
            Fractal::Fbm | Fractal::None => lanes.add_exact_product(sample, half, half),
            Fractal::Billow => lanes.abs(sample),
            Fractal::Ridged => (one - lanes.abs(sample)) * (one - lanes.abs(sample)),
        };
        if !self.first {
            sum = lanes.load(sums) + sum * lanes.float(self.amplitude);
        }
        if let Some(divisor) = self.divisor {
            sum = sum / lanes.float(divisor);
            // Perlin shares lie within 0 and 1, and rounding keeps order, so their mean does too.
            if !PERLIN {
                sum = lanes.min(lanes.max(sum, lanes.float(0.0)), one);
            }
        }
        lanes.store(sum, sums);
    }

    /// Adds the octave at every pair of `xs` and `ys` to `sums`, which is in row order.
    pub(super) fn add_grid<L: Lanes>(&self, lanes: L, xs: &[f32], ys: &[f32], sums: &mut [f32]) {
        match self.kind {
            NoiseKind::Perlin => lanes.enable(
                #[inline(always)]
                || self.sweep::<L, true>(lanes, xs, ys, sums),
            ),
            NoiseKind::Value => lanes.enable(
                #[inline(always)]
                || self.sweep::<L, false>(lanes, xs, ys, sums),
            ),
        }
    }

    /// Goes down a strip of columns, whose corners change only where it crosses a lattice row.
    #[inline(always)]
    fn sweep<L: Lanes, const PERLIN: bool>(self, lanes: L, xs: &[f32], ys: &[f32], sums: &mut [f32]) {
        let (mut tops, mut downs, mut weights) = ([0; BLOCK_ROWS], [0.0; BLOCK_ROWS], [0.0; BLOCK_ROWS]);
        let mut lower_downs = [0.0; BLOCK_ROWS];
        for (row, y) in ys.iter().take(BLOCK_ROWS).enumerate() {
            let y = y * self.frequency;
            let down = y - y.floor();
            (tops[row], downs[row], lower_downs[row], weights[row]) =
                (y.floor() as i32, down, down - 1.0, plain::fade(down));
        }
        for (strip, x) in xs.chunks_exact(L::LEN).enumerate() {
            let x = lanes.load(x) * lanes.float(self.frequency);
            let left = lanes.floor(x);
            let (keys, across) = (self.column_keys(lanes, lanes.to_words(left)), x - left);
            let weight = fade(lanes, across);
            let mut top = tops[0];
            let mut upper = Edge::new::<PERLIN>(lanes, keys, top, across);
            let mut lower = Edge::new::<PERLIN>(lanes, keys, top + 1, across);
            for row in 0..ys.len().min(BLOCK_ROWS) {
                if tops[row] != top {
                    upper =
                        if tops[row] == top + 1 { lower } else { Edge::new::<PERLIN>(lanes, keys, tops[row], across) };
                    top = tops[row];
                    lower = Edge::new::<PERLIN>(lanes, keys, top + 1, across);
                }
                let [a, b] = upper.at::<PERLIN>(lanes, downs[row]);
                let [c, d] = lower.at::<PERLIN>(lanes, lower_downs[row]);
                let sums = &mut sums[row * xs.len() + strip * L::LEN..][..L::LEN];
                self.add::<L, PERLIN>(lanes, [a, b, c, d], [weight, lanes.float(weights[row])], sums);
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

#[inline(always)]
pub(super) fn fold<L: Lanes>(words: L::Words, shift: u32) -> L::Words {
    words ^ (words >> shift)
}

#[inline(always)]
pub(super) fn row_key(row: i32) -> u32 {
    let key = (row as u32).wrapping_mul(ROW_FACTOR);
    key ^ (key >> 16)
}

#[inline(always)]
pub(super) fn corner_hashes<L: Lanes>(lanes: L, [left, right]: [L::Words; 2], row: L::Words) -> [L::Words; 2] {
    let mix = lanes.word(CORNER_MIX);
    [fold::<L>((left ^ row) * mix, 15), fold::<L>((right ^ row) * mix, 15)]
}

#[inline(always)]
pub(super) fn corner_value<L: Lanes>(lanes: L, hashes: L::Words) -> L::Floats {
    lanes.add_exact_product(lanes.to_floats(hashes >> 8), lanes.float(1.0 / 8_388_608.0), lanes.float(-1.0))
}

#[inline(always)]
pub(super) fn fade<L: Lanes>(lanes: L, t: L::Floats) -> L::Floats {
    t * t * t * (t * (t * lanes.float(6.0) - lanes.float(15.0)) + lanes.float(10.0))
}
