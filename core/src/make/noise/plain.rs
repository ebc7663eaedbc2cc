//! The field one point at a time. This is the definition that the vector kernels are held to.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use super::{Fractal, Noise, NoiseKind, OCTAVE_SEED_STEP, WARP_SEED_OFFSETS};

pub(super) const SEED_FACTOR: u32 = 0x9E37_79B9;
pub(super) const COLUMN_FACTOR: u32 = 0x85EB_CA6B;
pub(super) const COLUMN_MIX: u32 = 0x2C1B_3C6D;
pub(super) const ROW_FACTOR: u32 = 0xC2B2_AE35;
pub(super) const CORNER_MIX: u32 = 0x297A_2D39;

pub(super) fn field(noise: &Noise, seed: u32, mut x: f32, mut y: f32) -> f32 {
    if noise.warp != 0.0 {
        let push = |offset| (field(&noise.warp_field(), seed.wrapping_add(offset), x, y) * 2.0 - 1.0) * noise.warp;
        let [across, down] = WARP_SEED_OFFSETS.map(push);
        (x, y) = (x + across, y + down);
    }
    let (mut sum, mut amplitudes, mut seed) = (0.0, 0.0, seed);
    for (frequency, amplitude) in noise.octave_steps() {
        let sample = octave(noise.kind, seed, x * frequency, y * frequency);
        let share = match noise.fractal {
            Fractal::Fbm | Fractal::None => sample * 0.5 + 0.5,
            Fractal::Billow => sample.abs(),
            Fractal::Ridged => (1.0 - sample.abs()) * (1.0 - sample.abs()),
        };
        sum += share * amplitude;
        amplitudes += amplitude;
        seed = seed.wrapping_add(OCTAVE_SEED_STEP);
    }
    (sum / amplitudes).clamp(0.0, 1.0)
}

fn octave(kind: NoiseKind, seed: u32, x: f32, y: f32) -> f32 {
    let (left, top) = (x.floor(), y.floor());
    let (across, down) = (x - left, y - top);
    let corner = |right: u32, below: u32| {
        let hash = hash(seed, (left as i32 as u32).wrapping_add(right), (top as i32 as u32).wrapping_add(below));
        let (p, q, c) = (across - right as f32, down - below as f32, FRAC_1_SQRT_2);
        match kind {
            NoiseKind::Value => (hash >> 8) as f32 / 8_388_608.0 - 1.0,
            NoiseKind::Perlin => {
                [p, -p, q, -q, (p + q) * c, (p - q) * c, (-p + q) * c, (-p - q) * c][hash as usize % 8]
            }
        }
    };
    let blend = |a: f32, b: f32, t: f32| a + fade(t) * (b - a);
    let blended = blend(blend(corner(0, 0), corner(1, 0), across), blend(corner(0, 1), corner(1, 1), across), down);
    match kind {
        NoiseKind::Value => blended,
        NoiseKind::Perlin => (blended * SQRT_2).clamp(-1.0, 1.0),
    }
}

#[inline(always)]
fn fade(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

fn hash(seed: u32, column: u32, row: u32) -> u32 {
    let fold = |value: u32, shift: u32| value ^ (value >> shift);
    let column = fold(seed.wrapping_mul(SEED_FACTOR) ^ column.wrapping_mul(COLUMN_FACTOR), 15).wrapping_mul(COLUMN_MIX);
    fold(fold(column ^ row.wrapping_mul(ROW_FACTOR), 16).wrapping_mul(CORNER_MIX), 15)
}
