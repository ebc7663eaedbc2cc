//! One octave in vectors: the parts that points on a grid and warped points share.

use std::f32::consts::SQRT_2;

use super::Fractal::Fbm;
use super::NoiseKind::Perlin;
use super::lanes::Lanes;
use super::plain::{COLUMN_FACTOR, COLUMN_MIX, CORNER_MIX, ROW_FACTOR, SEED_FACTOR};
use super::{Fractal, Noise, NoiseKind, OCTAVE_SEED_STEP};
use crate::simd::inlined;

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

    /// Adds the octave's `samples` to `sums`. The last octave finishes the field.
    /// This is a loop of its own because a CPU overlaps the rounds of two short loops better than of one long one.
    pub(super) fn add<L: Lanes>(&self, lanes: L, samples: &[f32], sums: &mut [f32]) {
        lanes.enable(inlined!(|| match *self {
            // The arms are alike, but in the usual cases each becomes a loop without branches.
            usual @ Self { kind: Perlin, fractal: Fbm, first: true, divisor: None, .. } => {
                usual.add_each(lanes, samples, sums)
            }
            usual @ Self { kind: Perlin, fractal: Fbm, first: false, divisor: None, .. } => {
                usual.add_each(lanes, samples, sums)
            }
            usual @ Self { kind: Perlin, fractal: Fbm, first: false, .. } => usual.add_each(lanes, samples, sums),
            _ => self.add_each(lanes, samples, sums),
        }));
    }

    #[inline(always)]
    fn add_each<L: Lanes>(self, lanes: L, samples: &[f32], sums: &mut [f32]) {
        let (one, half) = (lanes.float(1.0), lanes.float(0.5));
        for (samples, sums) in samples.chunks_exact(L::LEN).zip(sums.chunks_exact_mut(L::LEN)) {
            let mut sample = lanes.load(samples);
            if self.kind == Perlin {
                sample = lanes.min(lanes.max(sample * lanes.float(SQRT_2), lanes.float(-1.0)), one);
            }
            let mut sum = match self.fractal {
                Fbm | Fractal::None => lanes.add_exact_product(sample, half, half),
                Fractal::Billow => lanes.abs(sample),
                Fractal::Ridged => (one - lanes.abs(sample)) * (one - lanes.abs(sample)),
            };
            if !self.first {
                sum = lanes.load(sums) + sum * lanes.float(self.amplitude);
            }
            if let Some(divisor) = self.divisor {
                sum = sum / lanes.float(divisor);
                // Perlin shares lie within 0 and 1, and rounding keeps order, so their mean does too.
                if self.kind != Perlin {
                    sum = lanes.min(lanes.max(sum, lanes.float(0.0)), one);
                }
            }
            lanes.store(sum, sums);
        }
    }
}

/// Blends the corners, given in row order, by the weights of the right and the lower ones.
#[inline(always)]
pub(super) fn blend_corners<L: Lanes>([a, b, c, d]: [L::Floats; 4], across: L::Floats, down: L::Floats) -> L::Floats {
    let (upper, lower) = (a + across * (b - a), c + across * (d - c));
    upper + down * (lower - upper)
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
