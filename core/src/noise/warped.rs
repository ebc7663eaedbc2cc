//! One octave at points that a warp has pushed off the grid.

use super::NoiseKind;
use super::aligned::Aligned;
use super::lanes::{Lanes, WIDEST};
use super::octave::{Octave, corner_hashes, corner_value, fade, fold, row_key};
use super::plain::ROW_FACTOR;

/// Points placed on the lattice before any is blended. Two short loops overlap better than one long one.
const BATCH: usize = 256;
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
    stride: f32,
    /// The index that the lattice cell (0, 0) would have.
    origin: i32,
}

#[repr(align(64))]
struct Batch {
    across: [f32; BATCH],
    down: [f32; BATCH],
    corners: [u32; BATCH],
}

impl Octave {
    /// Adds the octave at each point to `sums`.
    pub(super) fn add_points<L: Lanes>(
        &self,
        lanes: L,
        points: Points<'_>,
        memory: &mut Aligned<u32>,
        sums: &mut [f32],
    ) {
        if self.kind == NoiseKind::Value {
            return lanes.enable(
                #[inline(always)]
                || self.add_hashed::<L, false>(lanes, points, sums),
            );
        }
        match lanes.enable(
            #[inline(always)]
            move || self.table(lanes, points, memory),
        ) {
            Some(table) => lanes.enable(
                #[inline(always)]
                || self.add_tabled(lanes, points, table, sums),
            ),
            None => lanes.enable(
                #[inline(always)]
                || self.add_hashed::<L, true>(lanes, points, sums),
            ),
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
        let (left, top, cells) = (left as i32, top as i32, memory.take(stride * rows));
        let lane_numbers: [u32; WIDEST] = std::array::from_fn(|lane| lane as u32);
        for column in (0..stride).step_by(L::LEN) {
            let keys =
                self.column_keys(lanes, lanes.load_words(&lane_numbers) + lanes.word((left + column as i32) as u32));
            let mut upper = edge_gradients(lanes, keys, top);
            for (row, cells) in (top + 1..).zip(cells.chunks_exact_mut(stride)) {
                let lower = edge_gradients(lanes, keys, row);
                lanes.store_words(upper | lower << 16, &mut cells[column..]);
                upper = lower;
            }
        }
        Some(Table { cells, stride: stride as f32, origin: -(top * stride as i32 + left) })
    }

    #[inline(always)]
    fn add_tabled<L: Lanes>(self, lanes: L, points: Points<'_>, table: Table<'_>, sums: &mut [f32]) {
        let mut batch = Batch { across: [0.0; BATCH], down: [0.0; BATCH], corners: [0; BATCH] };
        let (frequency, origin) = (lanes.float(self.frequency), lanes.word(table.origin as u32));
        for ((xs, ys), sums) in points.xs.chunks(BATCH).zip(points.ys.chunks(BATCH)).zip(sums.chunks_mut(BATCH)) {
            let points = xs.chunks_exact(L::LEN).zip(ys.chunks_exact(L::LEN));
            for (vector, (x, y)) in (0..BATCH / L::LEN).zip(points) {
                let (x, y, at) = (lanes.load(x) * frequency, lanes.load(y) * frequency, vector * L::LEN);
                let (left, top) = (lanes.floor(x), lanes.floor(y));
                let index = lanes.to_words(lanes.add_exact_product(top, lanes.float(table.stride), left)) + origin;
                lanes.store_words(lanes.gather(table.cells, index), &mut batch.corners[at..]);
                lanes.store(x - left, &mut batch.across[at..]);
                lanes.store(y - top, &mut batch.down[at..]);
            }
            for (vector, sums) in (0..BATCH / L::LEN).zip(sums.chunks_exact_mut(L::LEN)) {
                let at = vector * L::LEN;
                let (across, down) = (lanes.load(&batch.across[at..]), lanes.load(&batch.down[at..]));
                let all = lanes.load_words(&batch.corners[at..]);
                let corners = perlin_corners(lanes, [all, all >> 8, all >> 16, all >> 24], across, down);
                self.add::<L, true>(lanes, corners, [fade(lanes, across), fade(lanes, down)], sums);
            }
        }
    }

    #[inline(always)]
    fn add_hashed<L: Lanes, const PERLIN: bool>(self, lanes: L, points: Points<'_>, sums: &mut [f32]) {
        let (frequency, row_factor) = (lanes.float(self.frequency), lanes.word(ROW_FACTOR));
        let points = points.xs.chunks_exact(L::LEN).zip(points.ys.chunks_exact(L::LEN));
        for ((x, y), sums) in points.zip(sums.chunks_exact_mut(L::LEN)) {
            let (x, y) = (lanes.load(x) * frequency, lanes.load(y) * frequency);
            let (left, top) = (lanes.floor(x), lanes.floor(y));
            let (across, down) = (x - left, y - top);
            let (columns, row) = (self.column_keys(lanes, lanes.to_words(left)), lanes.to_words(top) * row_factor);
            let [a, b] = corner_hashes(lanes, columns, fold::<L>(row, 16));
            let [c, d] = corner_hashes(lanes, columns, fold::<L>(row + row_factor, 16));
            let corners = if PERLIN {
                perlin_corners(lanes, [a, b, c, d], across, down)
            } else {
                [corner_value(lanes, a), corner_value(lanes, b), corner_value(lanes, c), corner_value(lanes, d)]
            };
            self.add::<L, PERLIN>(lanes, corners, [fade(lanes, across), fade(lanes, down)], sums);
        }
    }
}

#[inline(always)]
fn edge_gradients<L: Lanes>(lanes: L, columns: [L::Words; 2], row: i32) -> L::Words {
    let [left, right] = corner_hashes(lanes, columns, lanes.word(row_key(row)));
    (left & lanes.word(7)) | (right & lanes.word(7)) << 8
}

#[inline(always)]
fn perlin_corners<L: Lanes>(lanes: L, [a, b, c, d]: [L::Words; 4], p: L::Floats, q: L::Floats) -> [L::Floats; 4] {
    let (far_p, far_q) = (p - lanes.float(1.0), q - lanes.float(1.0));
    [slope(lanes, a, p, q), slope(lanes, b, far_p, q), slope(lanes, c, p, far_q), slope(lanes, d, far_p, far_q)]
}

#[inline(always)]
fn slope<L: Lanes>(lanes: L, hashes: L::Words, p: L::Floats, q: L::Floats) -> L::Floats {
    let [a, b, c] = lanes.gradient(hashes);
    lanes.add_exact_product(a, p, b * q) * c
}
