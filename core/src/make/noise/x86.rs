//! [`Lanes`] for AVX2 and AVX-512. Gathers and whole-register lookups, which fearless_simd does not offer,
//! more than halve the instructions of a warped octave.

#![expect(unsafe_code, reason = "intrinsics; every value here descends from a proof that the CPU has them")]

use std::arch::x86_64::*;
use std::f32::consts::FRAC_1_SQRT_2 as C;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};

use bytemuck::cast;
use fearless_simd::{Avx2, Simd};

use super::lanes::{GRADIENTS, Lanes};
use crate::simd::avx512::Avx512;

// SAFETY, for every block below: a register type is made only by its proof's methods, so whoever holds either
// may run that level's instructions. Only the load and the store of `load_and_store!` and the two gathers need more
// than that, since they alone touch a pointer. Each gives its own reason.
macro_rules! operators {
    ($register:ident: $($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator for $register {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )+};
}

macro_rules! shifts {
    ($register:ident: $($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator<u32> for $register {
            type Output = Self;
            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                Self(unsafe { $intrinsic(self.0, _mm_cvtsi32_si128(bits as i32)) })
            }
        }
    )+};
}

/// Methods that work on registers alone. No pointer belongs here.
macro_rules! arithmetic {
    ($($name:ident($($argument:ident: $type:ty),+) -> $result:ty { $body:expr })+) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),+) -> $result {
            unsafe { $body }
        }
    )+};
}

/// Two methods that move a register of `LEN` values from and to the start of a slice.
macro_rules! load_and_store {
    ($register:ident of $value:ty: $load:ident $read:ident, $store:ident $write:ident) => {
        #[inline(always)]
        fn $load(self, from: &[$value]) -> $register {
            let from = &from[..Self::LEN];
            // SAFETY: `from` is as long as the register, and the intrinsic asks for no alignment.
            $register(unsafe { $read(from.as_ptr().cast()) })
        }
        #[inline(always)]
        fn $store(self, values: $register, to: &mut [$value]) {
            let to = &mut to[..Self::LEN];
            // SAFETY: `to` is as long as the register and ours alone, and the intrinsic asks for no alignment.
            unsafe { $write(to.as_mut_ptr().cast(), values.0) }
        }
    };
}

#[derive(Clone, Copy)]
pub(super) struct F8(__m256);
#[derive(Clone, Copy)]
pub(super) struct W8(__m256i);

operators!(F8: Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);
operators!(W8: Add add _mm256_add_epi32, Mul mul _mm256_mullo_epi32);
operators!(W8: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
shifts!(W8: Shl shl _mm256_sll_epi32, Shr shr _mm256_srl_epi32);

impl Lanes for Avx2 {
    const LEN: usize = 8;
    type Floats = F8;
    type Words = W8;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    load_and_store!(F8 of f32: load _mm256_loadu_ps, store _mm256_storeu_ps);
    load_and_store!(W8 of u32: load_words _mm256_loadu_si256, store_words _mm256_storeu_si256);

    arithmetic! {
        float(value: f32) -> F8 { F8(_mm256_set1_ps(value)) }
        word(value: u32) -> W8 { W8(_mm256_set1_epi32(value as i32)) }
        floor(values: F8) -> F8 { F8(_mm256_floor_ps(values.0)) }
        abs(values: F8) -> F8 { F8(_mm256_andnot_ps(_mm256_set1_ps(-0.0), values.0)) }
        min(a: F8, b: F8) -> F8 { F8(_mm256_min_ps(a.0, b.0)) }
        max(a: F8, b: F8) -> F8 { F8(_mm256_max_ps(a.0, b.0)) }
        to_words(values: F8) -> W8 { W8(_mm256_cvttps_epi32(values.0)) }
        to_floats(values: W8) -> F8 { F8(_mm256_cvtepi32_ps(values.0)) }
        add_exact_product(a: F8, b: F8, c: F8) -> F8 { F8(_mm256_fmadd_ps(a.0, b.0, c.0)) }
        gradient(hashes: W8) -> [F8; 3] {[
            F8(_mm256_permutevar8x32_ps(cast(GRADIENTS[0]), hashes.0)),
            F8(_mm256_permutevar8x32_ps(cast(GRADIENTS[1]), hashes.0)),
            F8(_mm256_permutevar8x32_ps(cast(GRADIENTS[2]), hashes.0)),
        ]}
        gradient_byte(hashes: W8) -> W8 { W8(_mm256_permutevar8x32_epi32(cast(GRADIENT_BYTES), hashes.0)) }
    }

    #[inline(always)]
    fn gather(self, table: &[u32], indices: W8) -> W8 {
        let inside = unsafe { _mm256_min_epu32(indices.0, self.word(last_index(table)).0) };
        // SAFETY: each lane of `inside` is an index of `table`, and a value there takes 4 bytes.
        W8(unsafe { _mm256_i32gather_epi32::<4>(table.as_ptr().cast(), inside) })
    }

    /// Picks from eight cells of each of two rows if that is enough, in a third of a gather's time.
    #[inline(always)]
    fn gather_near(self, table: &[u32], stride: u32, indices: &[u32]) -> W8 {
        let all = self.load_words(indices);
        let first = indices[0].wrapping_sub(std::hint::select_unpredictable(indices[7] < indices[0], stride, 0));
        if let Some(rows) = table.get(first as usize..).and_then(|rows| rows.get(..stride as usize + 8)) {
            unsafe {
                let offsets = _mm256_sub_epi32(all.0, self.word(first).0);
                let in_lower = _mm256_cmpgt_epi32(offsets, self.word(7).0);
                let columns = _mm256_sub_epi32(offsets, _mm256_and_si256(in_lower, self.word(stride).0));
                if _mm256_testz_si256(columns, self.word(!7).0) != 0 {
                    let upper = _mm256_permutevar8x32_epi32(self.load_words(rows).0, offsets);
                    let lower = _mm256_permutevar8x32_epi32(self.load_words(&rows[stride as usize..]).0, offsets);
                    return W8(_mm256_blendv_epi8(upper, lower, in_lower));
                }
            }
        }
        self.gather(table, all)
    }

    #[inline(always)]
    fn cell_slopes(self, cells: W8, p: F8, q: F8) -> [F8; 4] {
        let (near_p, far_q) = (p * self.float(P_SCALE), q - self.float(1.0));
        let far_p = near_p - self.float(P_SCALE);
        [
            cells.slope(self, 0, near_p, q),
            cells.slope(self, 1, far_p, q),
            cells.slope(self, 2, near_p, far_q),
            cells.slope(self, 3, far_p, far_q),
        ]
    }
}

/// Lookups across a whole register are slow on AMD's CPUs, so a corner's byte holds its factors almost ready.
/// Atop a float, bit 5 alone reads as 2^-63 and bits 7 and 6 as 2 or -2: the factors of p and of q. The low two bits
/// pick what their sum is multiplied by. Scaling by powers of two is exact, so this changes no bit of the result.
const GRADIENT_BYTES: [u32; 8] = [0x20, 0x21, 0x40, 0x41, 0x62, 0xe2, 0xe3, 0x63];
const P_SCALE: f32 = (1_u128 << 64) as f32;

impl W8 {
    #[inline(always)]
    fn slope(self, lanes: Avx2, corner: u32, scaled_p: F8, q: F8) -> F8 {
        let first_bytes =
            lanes.load_words(&[0, 0x0404_0404, 0x0808_0808, 0x0c0c_0c0c, 0, 0x0404_0404, 0x0808_0808, 0x0c0c_0c0c]);
        let own_byte = first_bytes + lanes.word(corner * 0x0101_0101);
        unsafe {
            let bytes = W8(_mm256_shuffle_epi8(self.0, own_byte.0));
            let a = F8(_mm256_castsi256_ps((bytes & lanes.word(0x20 << 24)).0));
            let b = F8(_mm256_castsi256_ps((bytes & lanes.word(0xc0 << 24)).0));
            let c = lanes.load(&[0.5, -0.5, C / 2.0, -C / 2.0, 0.5, -0.5, C / 2.0, -C / 2.0]);
            lanes.add_exact_product(a, scaled_p, b * q) * F8(_mm256_permutevar_ps(c.0, bytes.0))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct F16(__m512);
#[derive(Clone, Copy)]
pub(super) struct W16(__m512i);

operators!(F16: Add add _mm512_add_ps, Sub sub _mm512_sub_ps, Mul mul _mm512_mul_ps, Div div _mm512_div_ps);
operators!(W16: Add add _mm512_add_epi32, Mul mul _mm512_mullo_epi32);
operators!(W16: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);
shifts!(W16: Shl shl _mm512_sll_epi32, Shr shr _mm512_srl_epi32);

impl Lanes for Avx512 {
    const LEN: usize = 16;
    type Floats = F16;
    type Words = W16;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    load_and_store!(F16 of f32: load _mm512_loadu_ps, store _mm512_storeu_ps);
    load_and_store!(W16 of u32: load_words _mm512_loadu_si512, store_words _mm512_storeu_si512);

    arithmetic! {
        float(value: f32) -> F16 { F16(_mm512_set1_ps(value)) }
        word(value: u32) -> W16 { W16(_mm512_set1_epi32(value as i32)) }
        floor(values: F16) -> F16 { F16(_mm512_roundscale_ps::<{ _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC }>(values.0)) }
        abs(values: F16) -> F16 { F16(_mm512_abs_ps(values.0)) }
        min(a: F16, b: F16) -> F16 { F16(_mm512_min_ps(a.0, b.0)) }
        max(a: F16, b: F16) -> F16 { F16(_mm512_max_ps(a.0, b.0)) }
        to_words(values: F16) -> W16 { W16(_mm512_cvttps_epi32(values.0)) }
        to_floats(values: W16) -> F16 { F16(_mm512_cvtepi32_ps(values.0)) }
        add_exact_product(a: F16, b: F16, c: F16) -> F16 { F16(_mm512_fmadd_ps(a.0, b.0, c.0)) }
        gradient(hashes: W16) -> [F16; 3] {[
            F16(_mm512_permutexvar_ps(hashes.0, _mm512_broadcast_f32x8(cast(GRADIENTS[0])))),
            F16(_mm512_permutexvar_ps(hashes.0, _mm512_broadcast_f32x8(cast(GRADIENTS[1])))),
            F16(_mm512_permutexvar_ps(hashes.0, _mm512_broadcast_f32x8(cast(GRADIENTS[2])))),
        ]}
    }

    #[inline(always)]
    fn gather(self, table: &[u32], indices: W16) -> W16 {
        let inside = unsafe { _mm512_min_epu32(indices.0, self.word(last_index(table)).0) };
        // SAFETY: each lane of `inside` is an index of `table`, and a value there takes 4 bytes.
        W16(unsafe { _mm512_i32gather_epi32::<4>(inside, table.as_ptr().cast()) })
    }

    /// Picks from sixteen cells of each of three rows if that is enough: a wider vector strays further than AVX2's.
    #[inline(always)]
    fn gather_near(self, table: &[u32], stride: u32, indices: &[u32]) -> W16 {
        let all = self.load_words(indices);
        let above = std::hint::select_unpredictable(indices[0] >= stride, stride, 0);
        let first = indices[0] - above;
        if let Some(rows) = table.get(first as usize..).and_then(|rows| rows.get(..2 * stride as usize + 16)) {
            let (mut cells, mut found) = (self.word(0).0, 0);
            for start in [0, stride, 2 * stride] {
                unsafe {
                    let columns = _mm512_sub_epi32(all.0, self.word(first + start).0);
                    let in_row = _mm512_cmplt_epu32_mask(columns, self.word(16).0);
                    let row = self.load_words(&rows[start as usize..]).0;
                    cells = _mm512_mask_permutexvar_epi32(cells, in_row, columns, row);
                    found |= in_row;
                }
            }
            if found == u16::MAX {
                return W16(cells);
            }
        }
        self.gather(table, all)
    }
}

/// A gather reads its indices as signed, so this panics on a table whose last one would be negative.
#[inline(always)]
fn last_index(table: &[u32]) -> u32 {
    assert!((1..1 << 31).contains(&table.len()));
    table.len() as u32 - 1
}
