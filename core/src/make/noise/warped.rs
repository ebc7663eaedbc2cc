//! One octave at points that a warp has pushed off the grid.

use super::NoiseKind;
use super::aligned::Aligned;
use super::lanes::{Lanes, WIDEST, slopes};
use super::octave::{Octave, blend_corners, corner_hashes, corner_value, fade, fold, row_key};
use super::plain::ROW_FACTOR;
use crate::simd::inlined;

/// Points placed on the lattice before any is blended. Short loops overlap better than one long one.
const BATCH: usize = 256;
/// Up to this frequency, the points of a vector seldom lie on more than two lattice rows.
const NEAR_FREQUENCY: f32 = 0.6;
/// A table pays while it has no more than this many lattice cells for each point.
const TABLE_SHARE: usize = 2;
/// Table indices are worked out in floats, which must stay exact.
const TABLE_REACH: f32 = (1 << 23) as f32;

/// Points, with the least and the greatest of their coordinates.
#[derive(Clone, Copy)]
pub(super) struct Points<'a> {
    pub(super) xs: &'a [f32],
    pub(super) ys: &'a [f32],
    pub(super) x_range: [f32; 2],
    pub(super) y_range: [f32; 2],
}

/// The gradients of each lattice cell under the points, a byte for each corner.
#[derive(Clone, Copy)]
struct Table<'a> {
    cells: &'a [u32],
    stride: u32,
    /// The index that the lattice cell (0, 0) would have.
    origin: i32,
}

#[repr(align(64))]
struct Batch {
    across: [f32; BATCH],
    down: [f32; BATCH],
    weights: [f32; BATCH],
    corners: [u32; BATCH],
}

impl Octave {
    /// Writes the octave at each point to `samples`.
    pub(super) fn sample_points<L: Lanes>(
        &self,
        lanes: L,
        points: Points<'_>,
        memory: &mut Aligned<u32>,
        samples: &mut [f32],
    ) {
        if self.kind == NoiseKind::Value {
            return lanes.enable(inlined!(|| self.sample_hashed::<L, false>(lanes, points, samples)));
        }
        match lanes.enable(inlined!(move || self.table(lanes, points, memory))) {
            Some(table) => lanes.enable(inlined!(|| self.sample_tabled(lanes, points, table, samples))),
            None => lanes.enable(inlined!(|| self.sample_hashed::<L, true>(lanes, points, samples))),
        }
    }

    #[inline(always)]
    fn table<'a, L: Lanes>(self, lanes: L, points: Points<'_>, memory: &'a mut Aligned<u32>) -> Option<Table<'a>> {
        let [left, right] = points.x_range.map(|x| (x * self.frequency).floor());
        let [top, bottom] = points.y_range.map(|y| (y * self.frequency).floor());
        let stride = ((right - left) as usize + 1).next_multiple_of(L::LEN);
        let rows = (bottom - top) as usize + 1;
        let reach = (top.abs() + bottom.abs()) * stride as f32 + left.abs() + right.abs();
        if stride.saturating_mul(rows) > TABLE_SHARE * points.xs.len() || reach >= TABLE_REACH {
            return None;
        }
        // The spare cells at the end are loaded along with others, but never picked.
        let (left, top, cells) = (left as i32, top as i32, memory.take(stride * (rows + 2)));
        let lane_numbers: [u32; WIDEST] = std::array::from_fn(|lane| lane as u32);
        for column in (0..stride).step_by(L::LEN) {
            let keys =
                self.column_keys(lanes, lanes.load_words(&lane_numbers) + lanes.word((left + column as i32) as u32));
            let mut upper = edge_gradients(lanes, keys, top);
            for (row, cells) in (top + 1..).zip(cells[..stride * rows].chunks_exact_mut(stride)) {
                let lower = edge_gradients(lanes, keys, row);
                lanes.store_words(upper | lower << 16, &mut cells[column..]);
                upper = lower;
            }
        }
        Some(Table { cells, stride: stride as u32, origin: -(top * stride as i32 + left) })
    }

    #[inline(always)]
    fn sample_tabled<L: Lanes>(self, lanes: L, points: Points<'_>, table: Table<'_>, samples: &mut [f32]) {
        let blank = [0.0; BATCH];
        let Batch { across, down, weights, corners } =
            &mut Batch { across: blank, down: blank, weights: blank, corners: [0; BATCH] };
        let (frequency, origin) = (lanes.float(self.frequency), lanes.word(table.origin as u32));
        let stride = lanes.float(table.stride as f32);
        for ((xs, ys), samples) in points.xs.chunks(BATCH).zip(points.ys.chunks(BATCH)).zip(samples.chunks_mut(BATCH)) {
            let vectors = (0..(samples.len() / L::LEN).min(BATCH / L::LEN)).map(|vector| vector * L::LEN);
            for (at, (x, y)) in vectors.clone().zip(xs.chunks_exact(L::LEN).zip(ys.chunks_exact(L::LEN))) {
                let (x, y) = (lanes.load(x) * frequency, lanes.load(y) * frequency);
                let (left, top) = (lanes.floor(x), lanes.floor(y));
                let index = lanes.to_words(lanes.add_exact_product(top, stride, left)) + origin;
                lanes.store_words(index, &mut corners[at..]);
                lanes.store(x - left, &mut across[at..]);
                lanes.store(y - top, &mut down[at..]);
            }
            for at in vectors.clone() {
                let cells = if self.frequency <= NEAR_FREQUENCY {
                    lanes.gather_near(table.cells, table.stride, &corners[at..at + L::LEN])
                } else {
                    lanes.gather(table.cells, lanes.load_words(&corners[at..]))
                };
                lanes.store_words(cells, &mut corners[at..]);
                lanes.store(fade(lanes, lanes.load(&across[at..])), &mut weights[at..]);
            }
            // From here `across` and `weights` hold the upper and the lower edge.
            for at in vectors.clone() {
                let (cells, weight) = (lanes.load_words(&corners[at..]), lanes.load(&weights[at..]));
                let [a, b, c, d] = lanes.cell_slopes(cells, lanes.load(&across[at..]), lanes.load(&down[at..]));
                lanes.store(a + weight * (b - a), &mut across[at..]);
                lanes.store(c + weight * (d - c), &mut weights[at..]);
            }
            for (at, samples) in vectors.zip(samples.chunks_exact_mut(L::LEN)) {
                let (upper, lower) = (lanes.load(&across[at..]), lanes.load(&weights[at..]));
                lanes.store(upper + fade(lanes, lanes.load(&down[at..])) * (lower - upper), samples);
            }
        }
    }

    #[inline(always)]
    fn sample_hashed<L: Lanes, const PERLIN: bool>(self, lanes: L, points: Points<'_>, samples: &mut [f32]) {
        let (frequency, row_factor) = (lanes.float(self.frequency), lanes.word(ROW_FACTOR));
        let points = points.xs.chunks_exact(L::LEN).zip(points.ys.chunks_exact(L::LEN));
        for ((x, y), samples) in points.zip(samples.chunks_exact_mut(L::LEN)) {
            let (x, y) = (lanes.load(x) * frequency, lanes.load(y) * frequency);
            let (left, top) = (lanes.floor(x), lanes.floor(y));
            let (across, down) = (x - left, y - top);
            let (columns, row) = (self.column_keys(lanes, lanes.to_words(left)), lanes.to_words(top) * row_factor);
            let [a, b] = corner_hashes(lanes, columns, fold::<L>(row, 16));
            let [c, d] = corner_hashes(lanes, columns, fold::<L>(row + row_factor, 16));
            let corners = if PERLIN {
                slopes(lanes, [a, b, c, d], across, down)
            } else {
                [corner_value(lanes, a), corner_value(lanes, b), corner_value(lanes, c), corner_value(lanes, d)]
            };
            lanes.store(blend_corners::<L>(corners, fade(lanes, across), fade(lanes, down)), samples);
        }
    }
}

#[inline(always)]
fn edge_gradients<L: Lanes>(lanes: L, columns: [L::Words; 2], row: i32) -> L::Words {
    let [left, right] = corner_hashes(lanes, columns, lanes.word(row_key(row)));
    lanes.gradient_byte(left) | lanes.gradient_byte(right) << 8
}
