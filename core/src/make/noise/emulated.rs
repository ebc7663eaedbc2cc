//! AVX-512's width and fused products in plain arrays, so that a machine without it still tests the loops at that width.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};

use super::lanes::{GRADIENTS, Lanes, WIDEST};

#[derive(Clone, Copy)]
pub(super) struct EmulatedAvx512;

#[derive(Clone, Copy)]
pub(super) struct Vector<T>([T; WIDEST]);

type Floats = Vector<f32>;
type Words = Vector<u32>;

impl<T: Copy> Vector<T> {
    fn zip(self, other: Self, join: impl Fn(T, T) -> T) -> Self {
        Self(from_fn(|lane| join(self.0[lane], other.0[lane])))
    }
}

macro_rules! lane_by_lane {
    ($vector:ty: $($operator:ident $method:ident $join:path),+) => {$(
        impl $operator for $vector {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
    )+};
}

lane_by_lane!(Floats: Add add f32::add, Sub sub f32::sub, Mul mul f32::mul, Div div f32::div);
lane_by_lane!(Words: Add add u32::wrapping_add, Mul mul u32::wrapping_mul);
lane_by_lane!(Words: BitAnd bitand u32::bitand, BitOr bitor u32::bitor, BitXor bitxor u32::bitxor);

impl Shl<u32> for Words {
    type Output = Self;
    fn shl(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }
}

impl Shr<u32> for Words {
    type Output = Self;
    fn shr(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }
}

impl Lanes for EmulatedAvx512 {
    const LEN: usize = WIDEST;
    type Floats = Floats;
    type Words = Words;

    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
    fn float(self, value: f32) -> Floats {
        Vector([value; WIDEST])
    }
    fn word(self, value: u32) -> Words {
        Vector([value; WIDEST])
    }
    fn load(self, from: &[f32]) -> Floats {
        Vector(from_fn(|lane| from[lane]))
    }
    fn load_words(self, from: &[u32]) -> Words {
        Vector(from_fn(|lane| from[lane]))
    }
    fn store(self, values: Floats, to: &mut [f32]) {
        to[..WIDEST].copy_from_slice(&values.0);
    }
    fn store_words(self, values: Words, to: &mut [u32]) {
        to[..WIDEST].copy_from_slice(&values.0);
    }
    fn floor(self, values: Floats) -> Floats {
        Vector(values.0.map(f32::floor))
    }
    fn abs(self, values: Floats) -> Floats {
        Vector(values.0.map(f32::abs))
    }
    fn min(self, a: Floats, b: Floats) -> Floats {
        a.zip(b, |a, b| if a < b { a } else { b })
    }
    fn max(self, a: Floats, b: Floats) -> Floats {
        a.zip(b, |a, b| if a > b { a } else { b })
    }
    fn to_words(self, values: Floats) -> Words {
        Vector(values.0.map(|value| value as i32 as u32))
    }
    fn to_floats(self, values: Words) -> Floats {
        Vector(values.0.map(|value| value as i32 as f32))
    }
    fn add_exact_product(self, a: Floats, b: Floats, c: Floats) -> Floats {
        Vector(from_fn(|lane| libm::fmaf(a.0[lane], b.0[lane], c.0[lane])))
    }
    fn gradient(self, hashes: Words) -> [Floats; 3] {
        GRADIENTS.map(|factors| Vector(hashes.0.map(|hash| factors[hash as usize % 8])))
    }
    fn gather(self, table: &[u32], indices: Words) -> Words {
        Vector(indices.0.map(|index| table[index as usize]))
    }
}
