//! Noise and generator workloads, and the same noise made by quick-noise and fastnoise-lite.
//!
//! Each function sets up once and returns a closure that does the work for one seed.

use std::hint::black_box;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use quick_noise::simd::dispatch_simd;
use quick_noise::{Fbm, Perlin};
use tileproof::Recipe;
use tileproof_core::noise::Noise;
use tileproof_core::prove::Verdict;
use tileproof_core::{Compat, Level, Scratch, Seed};

// The height field of `island.toml`.
const WIDTH: usize = 64;
const HEIGHT: usize = 48;
const FREQUENCY: f32 = 0.06;
const OCTAVES: usize = 5;
const WARP: f32 = 6.0;
const WARP_FREQUENCY: f32 = 0.03;
const WARP_OCTAVES: usize = 2;

/// 64 x 48 Perlin noise in 5 octaves, warped by two fields of 2 octaves.
pub fn noise() -> impl FnMut(u32) {
    let mut noise = Noise::new(FREQUENCY, OCTAVES);
    (noise.warp, noise.warp_frequency) = (WARP, WARP_FREQUENCY);
    let (mut field, mut scratch) = (Vec::new(), Scratch::default());
    move |seed| {
        noise.fill(seed, WIDTH, HEIGHT, &mut field, &mut scratch).expect("the settings are valid");
        black_box(&field);
    }
}

/// The work of [`noise`] in quick-noise, at the best vector level of this CPU.
///
/// Compare it only in a build with `-C target-cpu=native`: its warp uses iterator adapters, which run-time dispatch
/// keeps from being inlined.
pub fn quick_noise() -> impl FnMut(u32) {
    let mut field = vec![0.0; WIDTH * HEIGHT];
    move |seed| {
        fill_with_quick_noise(seed, &mut field);
        black_box(&field);
    }
}

#[dispatch_simd(A)]
fn fill_with_quick_noise(seed: u32, field: &mut [f32]) {
    let grid = quick_noise::Grid::<2, A>::new(WIDTH, HEIGHT).seed(seed.into());
    let across = grid.builder::<Fbm, Perlin>().octaves(WARP_OCTAVES).frequency(WARP_FREQUENCY).seed(1).into_iter();
    let down = grid.builder::<Fbm, Perlin>().octaves(WARP_OCTAVES).frequency(WARP_FREQUENCY).seed(2).into_iter();
    grid.warp_builder::<Fbm, Perlin>(WARP, across, down).octaves(OCTAVES).frequency(FREQUENCY).fill(field);
}

/// The work of [`noise`] in fastnoise-lite: the yardstick for whole recipes.
pub fn fastnoise_lite() -> impl FnMut(u32) {
    let mut field = vec![0.0; WIDTH * HEIGHT];
    move |seed| {
        let fbm = |offset: u32, frequency: f32, octaves: usize| {
            let mut noise = FastNoiseLite::with_seed(seed.wrapping_add(offset) as i32);
            noise.set_noise_type(Some(NoiseType::Perlin));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves as i32));
            noise.set_frequency(Some(frequency));
            noise
        };
        let heights = fbm(0, FREQUENCY, OCTAVES);
        let [across, down] = [7717, 9929].map(|offset| fbm(offset, WARP_FREQUENCY, WARP_OCTAVES));
        for (index, value) in field.iter_mut().enumerate() {
            let (x, y) = ((index % WIDTH) as f32, (index / WIDTH) as f32);
            *value = heights.get_noise_2d(x + across.get_noise_2d(x, y) * WARP, y + down.get_noise_2d(x, y) * WARP);
        }
        black_box(&field);
    }
}

fn widened(name: &str, width: usize) -> Recipe {
    crate::fixture(name, &[&format!("generator.width={width}")])
}

/// `island.toml`, with `times` its cells.
pub fn island(times: usize) -> Recipe {
    widened("island", WIDTH * times)
}

/// `platformer.toml`, with `times` its cells.
pub fn platformer(times: usize) -> Recipe {
    widened("platformer", 160 * times)
}

/// `caves.toml`, which uses the `noise` generator, with `times` its cells.
pub fn caves(times: usize) -> Recipe {
    widened("caves", 70 * times)
}

/// The generator, steps and layers.
pub fn generated(recipe: Recipe, compat: Compat) -> impl FnMut(u32) {
    run(recipe, compat, |_, level, _| {
        black_box(level);
    })
}

/// The generator, steps and layers, then the level's digest.
pub fn hashed(recipe: Recipe, compat: Compat) -> impl FnMut(u32) {
    run(recipe, compat, |_, level, scratch| {
        black_box(level.digest(scratch));
    })
}

/// The work of [`hashed`], and the proof that the level can be finished.
pub fn proved(recipe: Recipe, compat: Compat) -> impl FnMut(u32) {
    let mut verdict = Verdict::default();
    run(recipe, compat, move |recipe, level, scratch| {
        black_box(level.digest(scratch));
        recipe.prover().expect("the recipe has a body").prove_into(level, scratch, &mut verdict);
        assert!(verdict.witness().is_some(), "every level of the recipe is completable");
    })
}

fn run(recipe: Recipe, compat: Compat, mut finish: impl FnMut(&Recipe, &Level, &mut Scratch)) -> impl FnMut(u32) {
    let (mut level, mut scratch) = (Level::default(), Scratch::default());
    move |seed| {
        let pipeline = recipe.pipeline().expect("the recipe has a generator");
        pipeline.generate_into(Seed::new(seed, compat), &mut level, &mut scratch).expect("the settings are valid");
        finish(&recipe, &level, &mut scratch);
    }
}
