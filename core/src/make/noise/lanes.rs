//! The vector operations that noise needs, and their portable form.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};

use fearless_simd::prelude::*;

use crate::simd::inlined;

/// The most lanes of any level. Buffers are a multiple of it long.
pub(super) const WIDEST: usize = 16;

/// What [`Lanes::gradient`] gives, for the levels that look it up.
#[cfg(any(target_arch = "x86_64", test))]
pub(super) const GRADIENTS: [[f32; 8]; 3] = [
    [1.0, -1.0, 0.0, 0.0, 1.0, 1.0, -1.0, -1.0],
    [0.0, 0.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0],
    [1.0, 1.0, 1.0, 1.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2, FRAC_1_SQRT_2, FRAC_1_SQRT_2],
];

/// A set of vector instructions. A value of the type is the proof that the CPU has them.
pub(super) trait Lanes: Copy {
    const LEN: usize;
    type Floats: Copy
        + Add<Output = Self::Floats>
        + Sub<Output = Self::Floats>
        + Mul<Output = Self::Floats>
        + Div<Output = Self::Floats>;
    type Words: Copy
        + Add<Output = Self::Words>
        + Mul<Output = Self::Words>
        + BitAnd<Output = Self::Words>
        + BitOr<Output = Self::Words>
        + BitXor<Output = Self::Words>
        + Shl<u32, Output = Self::Words>
        + Shr<u32, Output = Self::Words>;

    /// Runs `work`, which must be inlined, with these instructions enabled.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;
    fn float(self, value: f32) -> Self::Floats;
    fn word(self, value: u32) -> Self::Words;
    /// Reads the first `LEN` values.
    fn load(self, from: &[f32]) -> Self::Floats;
    fn load_words(self, from: &[u32]) -> Self::Words;
    /// Writes the first `LEN` values.
    fn store(self, values: Self::Floats, to: &mut [f32]);
    fn store_words(self, values: Self::Words, to: &mut [u32]);
    fn floor(self, values: Self::Floats) -> Self::Floats;
    fn abs(self, values: Self::Floats) -> Self::Floats;
    /// Neither of these sees a NaN, and where they see zeros of both signs the sign is lost later.
    fn min(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn max(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// Whole numbers within 2^31 of 0, as two's complement.
    fn to_words(self, values: Self::Floats) -> Self::Words;
    fn to_floats(self, values: Self::Words) -> Self::Floats;
    /// `a * b + c` for a product that is exact, so that fusing the two cannot change a bit.
    fn add_exact_product(self, a: Self::Floats, b: Self::Floats, c: Self::Floats) -> Self::Floats;
    /// By the low three bits, the `[a, b, c]` for which a Perlin corner gives `(a * p + b * q) * c`.
    fn gradient(self, hashes: Self::Words) -> [Self::Floats; 3];
    /// Reads `table`, which is not empty, at each index.
    fn gather(self, table: &[u32], indices: Self::Words) -> Self::Words;
    /// As [`Lanes::gather`] of the first `LEN` indices, which mostly run along two neighbouring rows of the table.
    /// `stride` is the length of a row, a multiple of `LEN`.
    #[inline(always)]
    fn gather_near(self, table: &[u32], _stride: u32, indices: &[u32]) -> Self::Words {
        self.gather(table, self.load_words(indices))
    }
    /// The byte that stands for a corner's gradient in [`Lanes::cell_slopes`].
    #[inline(always)]
    fn gradient_byte(self, hashes: Self::Words) -> Self::Words {
        hashes & self.word(7)
    }
    /// What [`slopes`] gives, from a byte for each corner of a lattice cell.
    #[inline(always)]
    fn cell_slopes(self, cells: Self::Words, p: Self::Floats, q: Self::Floats) -> [Self::Floats; 4] {
        slopes(self, [cells, cells >> 8, cells >> 16, cells >> 24], p, q)
    }
}

/// The Perlin value of each corner, in row order, at the fractions `p` and `q` of the way across and down.
#[inline(always)]
pub(super) fn slopes<L: Lanes>(lanes: L, [a, b, c, d]: [L::Words; 4], p: L::Floats, q: L::Floats) -> [L::Floats; 4] {
    let (far_p, far_q) = (p - lanes.float(1.0), q - lanes.float(1.0));
    [slope(lanes, a, p, q), slope(lanes, b, far_p, q), slope(lanes, c, p, far_q), slope(lanes, d, far_p, far_q)]
}

#[inline(always)]
fn slope<L: Lanes>(lanes: L, hashes: L::Words, p: L::Floats, q: L::Floats) -> L::Floats {
    let [a, b, c] = lanes.gradient(hashes);
    lanes.add_exact_product(a, p, b * q) * c
}

#[derive(Clone, Copy)]
pub(super) struct Portable<S>(pub(super) S);

impl<S: Simd> Lanes for Portable<S> {
    const LEN: usize = S::f32s::LEN;
    type Floats = S::f32s;
    type Words = S::u32s;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }
    #[inline(always)]
    fn float(self, value: f32) -> S::f32s {
        S::f32s::splat(self.0, value)
    }
    #[inline(always)]
    fn word(self, value: u32) -> S::u32s {
        S::u32s::splat(self.0, value)
    }
    #[inline(always)]
    fn load(self, from: &[f32]) -> S::f32s {
        S::f32s::from_slice(self.0, &from[..Self::LEN])
    }
    #[inline(always)]
    fn load_words(self, from: &[u32]) -> S::u32s {
        S::u32s::from_slice(self.0, &from[..Self::LEN])
    }
    #[inline(always)]
    fn store(self, values: S::f32s, to: &mut [f32]) {
        values.store_slice(&mut to[..Self::LEN]);
    }
    #[inline(always)]
    fn store_words(self, values: S::u32s, to: &mut [u32]) {
        values.store_slice(&mut to[..Self::LEN]);
    }
    #[inline(always)]
    fn floor(self, values: S::f32s) -> S::f32s {
        values.floor()
    }
    #[inline(always)]
    fn abs(self, values: S::f32s) -> S::f32s {
        values.abs()
    }
    #[inline(always)]
    fn min(self, a: S::f32s, b: S::f32s) -> S::f32s {
        a.min(b)
    }
    #[inline(always)]
    fn max(self, a: S::f32s, b: S::f32s) -> S::f32s {
        a.max(b)
    }
    #[inline(always)]
    fn to_words(self, values: S::f32s) -> S::u32s {
        values.to_int::<S::i32s>().bitcast()
    }
    #[inline(always)]
    fn to_floats(self, values: S::u32s) -> S::f32s {
        values.bitcast::<S::i32s>().to_float()
    }
    #[inline(always)]
    fn add_exact_product(self, a: S::f32s, b: S::f32s, c: S::f32s) -> S::f32s {
        a * b + c
    }
    #[inline(always)]
    fn gradient(self, hashes: S::u32s) -> [S::f32s; 3] {
        let (one, zero) = (self.word(1.0_f32.to_bits()), self.word(0));
        let (by_bit_0, by_bit_1) = (hashes << 31 | one, hashes >> 1 << 31 | one);
        let (straight, along_x) = ((hashes & 4).simd_eq(0), (hashes & 6).simd_eq(0));
        let a = along_x.select(by_bit_0, straight.select(zero, by_bit_1));
        let b = along_x.select(zero, by_bit_0);
        [a.bitcast(), b.bitcast(), straight.select(self.float(1.0), self.float(FRAC_1_SQRT_2))]
    }
    #[inline(always)]
    fn gather(self, table: &[u32], indices: S::u32s) -> S::u32s {
        S::u32s::from_fn(self.0, inlined!(|lane| table[indices[lane] as usize]))
    }
}
