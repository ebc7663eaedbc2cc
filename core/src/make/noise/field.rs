//! A whole field, worked out in blocks that stay in the cache however large the map is.

use std::ops::Range;

use super::aligned::Aligned;
use super::grid::BLOCK_ROWS;
use super::lanes::{Lanes, Portable, WIDEST};
use super::octave::Octave;
use super::warped::Points;
use super::{Noise, WARP_SEED_OFFSETS, plain};
use crate::simd::{self, SimdLevel, inlined};

const BLOCK_CELLS: usize = 4096;

/// The points (x · scale[0], y · scale[1]) of some whole rows of a map.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub(crate) width: usize,
    pub(crate) rows: Range<usize>,
    pub(crate) scale: [f32; 2],
}

impl Window {
    pub(crate) fn cells(width: usize, rows: Range<usize>) -> Self {
        Self { width, rows, scale: [1.0; 2] }
    }

    /// The points of one-dimensional noise.
    pub(crate) fn line(width: usize, noise: &Noise) -> Self {
        Self { width, rows: 1..2, scale: [1.0, noise.line_row()] }
    }
}

/// Working memory for fields.
#[derive(Default)]
pub(crate) struct Field {
    columns: Aligned<f32>,
    samples: Aligned<f32>,
    sums: Aligned<f32>,
    xs: Aligned<f32>,
    ys: Aligned<f32>,
    table: Aligned<u32>,
}

impl Field {
    /// Replaces `values` with the field in row order. `noise` must be valid that far out.
    pub(crate) fn fill(&mut self, noise: &Noise, run_seed: u32, window: Window, values: &mut Vec<f32>) {
        let seed = noise.own_seed(run_seed);
        values.resize(window.width * window.rows.len(), 0.0);
        if SimdLevel::active() == SimdLevel::Scalar {
            for (y, row) in window.rows.zip(values.chunks_exact_mut(window.width)) {
                for (x, value) in row.iter_mut().enumerate() {
                    *value = plain::field(noise, seed, x as f32 * window.scale[0], y as f32 * window.scale[1]);
                }
            }
            return;
        }
        #[cfg(target_arch = "x86_64")]
        match (simd::avx512::Avx512::active(), simd::level()) {
            (Some(avx512), _) => self.fill_blocks(avx512, noise, seed, window, values),
            (_, fearless_simd::Level::Avx2(avx2)) => self.fill_blocks(avx2, noise, seed, window, values),
            (_, fearless_simd::Level::Sse4_2(sse42)) => self.fill_blocks(Portable(sse42), noise, seed, window, values),
            (_, other) => {
                let sse2 = other.as_sse2().expect("every x86-64 CPU has SSE2");
                self.fill_blocks(Portable(sse2), noise, seed, window, values);
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(simd::level(), simd => self.fill_blocks(Portable(simd), noise, seed, window, values));
    }

    /// As [`Field::fill`] at the AVX-512 level, on any CPU.
    #[cfg(test)]
    pub(crate) fn fill_sixteen_wide(&mut self, noise: &Noise, run_seed: u32, window: Window) -> Vec<f32> {
        let mut values = vec![0.0; window.width * window.rows.len()];
        self.fill_blocks(super::emulated::EmulatedAvx512, noise, noise.own_seed(run_seed), window, &mut values);
        values
    }

    fn fill_blocks<L: Lanes>(&mut self, lanes: L, noise: &Noise, seed: u32, window: Window, values: &mut [f32]) {
        let Window { width, rows, scale } = window;
        let block_width = BLOCK_CELLS / rows.len().clamp(1, BLOCK_ROWS) / WIDEST * WIDEST;
        for (top, band) in rows.step_by(BLOCK_ROWS).zip(values.chunks_mut(width * BLOCK_ROWS)) {
            let height = band.len() / width;
            // Spare lanes repeat the last row or column, which keeps them within the reach that was validated.
            let ys: &[f32; BLOCK_ROWS] =
                &std::array::from_fn(|row| (top + row.min(height - 1)) as i32 as f32 * scale[1]);
            for left in (0..width).step_by(block_width) {
                let used = block_width.min(width - left);
                let xs = self.columns.take(used.next_multiple_of(L::LEN));
                for (x, column) in xs.iter_mut().zip(left as i32..) {
                    *x = column.min(width as i32 - 1) as f32 * scale[0];
                }
                let (samples, sums) = (self.samples.take(xs.len() * height), self.sums.take(xs.len() * height));
                if noise.warp == 0.0 {
                    fill_grid(lanes, noise, seed, xs, ys, samples, sums);
                } else {
                    let mut moved = [self.xs.take(sums.len()), self.ys.take(sums.len())];
                    for (offset, pushes) in WARP_SEED_OFFSETS.into_iter().zip(&mut moved) {
                        fill_grid(lanes, &noise.warp_field(), seed.wrapping_add(offset), xs, ys, samples, pushes);
                    }
                    let points = warp(lanes, noise.warp, xs, ys, moved);
                    for octave in Octave::all(noise, seed) {
                        octave.sample_points(lanes, points, &mut self.table, samples);
                        octave.add(lanes, samples, sums);
                    }
                }
                for (row, sums) in band.chunks_exact_mut(width).zip(sums.chunks_exact(xs.len())) {
                    row[left..left + used].copy_from_slice(&sums[..used]);
                }
            }
        }
    }
}

fn fill_grid<L: Lanes>(
    lanes: L,
    noise: &Noise,
    seed: u32,
    xs: &[f32],
    ys: &[f32; BLOCK_ROWS],
    samples: &mut [f32],
    sums: &mut [f32],
) {
    for octave in Octave::all(noise, seed) {
        octave.sample_grid(lanes, xs, ys, samples);
        octave.add(lanes, samples, sums);
    }
}

/// Turns the two warp fields into the points that they move the grid to.
fn warp<'a, L: Lanes>(lanes: L, warp: f32, xs: &[f32], ys: &[f32], fields: [&'a mut [f32]; 2]) -> Points<'a> {
    let [moved_xs, moved_ys] = fields;
    let [x_range, y_range] = lanes.enable(inlined!(|| {
        let (mut across, mut down) = (Axis::new(lanes, warp), Axis::new(lanes, warp));
        for ((&y, row_xs), row_ys) in
            ys.iter().zip(moved_xs.chunks_exact_mut(xs.len())).zip(moved_ys.chunks_exact_mut(xs.len()))
        {
            let moved = row_xs.chunks_exact_mut(L::LEN).zip(row_ys.chunks_exact_mut(L::LEN));
            for (x, (moved_x, moved_y)) in xs.chunks_exact(L::LEN).zip(moved) {
                across.push(lanes.load(x), moved_x);
                down.push(lanes.float(y), moved_y);
            }
        }
        [across.range(), down.range()]
    }));
    Points { xs: moved_xs, ys: moved_ys, x_range, y_range }
}

/// Moves one coordinate of the points, and keeps track of how far they spread.
struct Axis<L: Lanes> {
    lanes: L,
    warp: L::Floats,
    least: L::Floats,
    greatest: L::Floats,
}

impl<L: Lanes> Axis<L> {
    #[inline(always)]
    fn new(lanes: L, warp: f32) -> Self {
        Self { lanes, warp: lanes.float(warp), least: lanes.float(f32::MAX), greatest: lanes.float(f32::MIN) }
    }

    /// Turns `field` from the warp field at `unmoved` into the moved coordinate.
    #[inline(always)]
    fn push(&mut self, unmoved: L::Floats, field: &mut [f32]) {
        let lanes = self.lanes;
        let moved =
            unmoved + lanes.add_exact_product(lanes.load(field), lanes.float(2.0), lanes.float(-1.0)) * self.warp;
        (self.least, self.greatest) = (lanes.min(self.least, moved), lanes.max(self.greatest, moved));
        lanes.store(moved, field);
    }

    #[inline(always)]
    fn range(&self) -> [f32; 2] {
        let (mut least, mut greatest) = ([f32::MAX; WIDEST], [f32::MIN; WIDEST]);
        self.lanes.store(self.least, &mut least);
        self.lanes.store(self.greatest, &mut greatest);
        [
            least.into_iter().fold(f32::MAX, |a, b| if b < a { b } else { a }),
            greatest.into_iter().fold(f32::MIN, |a, b| if b > a { b } else { a }),
        ]
    }
}
