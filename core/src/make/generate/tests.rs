//! The tuned noise and generators against their plain twins, on random settings.

use std::fmt::Debug;

use super::{Band, Biome, NoiseMap, Normalize, Platformer, TopDown, plain};
use crate::make::dice::Dice;
use crate::make::noise::{Field, Fractal, Noise, NoiseKind, Window};
use crate::simd::at_every_level;
use crate::{Generator, Level, Scratch, Seed};

fn noise(dice: &mut Dice) -> Noise {
    let usual = 0.01 + dice.unit() * 0.2;
    Noise {
        kind: dice.one_of(&[NoiseKind::Perlin, NoiseKind::Perlin, NoiseKind::Value]),
        fractal: dice.one_of(&[Fractal::Fbm, Fractal::Fbm, Fractal::None, Fractal::Ridged, Fractal::Billow]),
        // Whole frequencies land on the lattice, where Perlin noise is all ties.
        frequency: dice.one_of(&[usual, usual, usual, usual, 1e-7, 0.5, 1.0, 37.3]),
        octaves: dice.number(1, 8),
        lacunarity: dice.one_of(&[2.0, 2.0, 2.3, 0.6]),
        gain: dice.one_of(&[0.5, 0.5, 0.0, 0.7, 3.0]),
        warp: dice.one_of(&[0.0, 0.0, 0.0, 6.0, -2.5, 1e-6, 900.0]),
        warp_frequency: dice.one_of(&[0.03, 0.4, 3.1]),
        seed_offset: dice.seed().value,
        seed: dice.one_of(&[None, None, Some(u32::MAX)]),
    }
}

#[test]
fn fields_have_the_scalar_bits() {
    let (field, values) = (&mut Field::default(), &mut Vec::new());
    for case in 0..500 {
        let dice = &mut Dice::new(case);
        let (noise, seed, top) = (noise(dice), dice.seed().value, dice.one_of(&[0, 0, 5, 8000]));
        let (width, height) = if case % 25 == 0 { dice.one_of(&[(130, 70), (4200, 1), (64, 64)]) } else { dice.size() };
        let scale = dice.one_of(&[[1.0, 1.0], [1.0, 1.0], [-0.7, 2.0], [3.0, -1.5], [0.0, 0.0]]);
        noise.validate_within(25_000.0).unwrap();
        let points =
            (top..top + height).flat_map(|y| (0..width).map(move |x| (x as f32 * scale[0], y as f32 * scale[1])));
        let expected: Vec<_> = points.map(|(x, y)| noise.sample(seed, x, y).to_bits()).collect();
        let widest = field.fill_sixteen_wide(&noise, seed, Window { width, rows: top..top + height, scale });
        assert!(widest.iter().map(|value| value.to_bits()).eq(expected.iter().copied()), "case {case}: {noise:?}");
        at_every_level(|level| {
            field.fill(&noise, seed, Window { width, rows: top..top + height, scale }, values);
            assert!(
                values.iter().map(|value| value.to_bits()).eq(expected.iter().copied()),
                "case {case} at {level}: {noise:?}"
            );
        });
    }
}

fn matches_its_twin<G: Generator + Debug>(cases: u32, settings: fn(&mut Dice) -> G, twin: fn(&G, Seed, &mut Level)) {
    let (level, scratch) = (&mut Level::default(), &mut Scratch::default());
    for case in 0..cases {
        let dice = &mut Dice::new(case);
        let (map, seed) = (settings(dice), dice.seed());
        let size = map.generate(seed).unwrap().grid;
        let mut expected = Level::default();
        expected.reset(size.width(), size.height()).unwrap();
        twin(&map, seed, &mut expected);
        at_every_level(|simd| {
            map.generate_into(seed, level, scratch).unwrap();
            assert!(*level == expected, "case {case} at {simd}: {map:?}");
            let mut findings = Vec::new();
            map.check_promises(level, scratch, &mut findings);
            assert_eq!(findings, [], "case {case} at {simd}: {map:?}");
        });
    }
}

#[test]
fn noise_maps_match_their_twin() {
    let settings = |dice: &mut Dice| {
        let (width, height) = dice.size();
        let mut bands = vec![Band::below(dice.tile(), dice.unit() * 0.5), Band::below(dice.tile(), 0.5)];
        bands.extend(dice.maybe_tile().map(Band::new));
        NoiseMap { width, height, noise: noise(dice), scale: [dice.unit() * 3.0, 1.0], bands }
    };
    matches_its_twin(100, settings, plain::noise_map);
}

#[test]
fn top_down_maps_match_their_twin() {
    let settings = |dice: &mut Dice| {
        let (width, height) = dice.size();
        let biomes =
            (0..dice.number(1, 5)).map(|_| Biome::up_to(dice.tile(), dice.unit(), dice.one_of(&[1.0, 1.0, 0.5])));
        TopDown {
            width,
            height,
            biomes: biomes.collect(),
            height_noise: noise(dice),
            moisture_noise: noise(dice),
            island: dice.one_of(&[0.0, 0.7, 1.0]),
            normalize: dice.one_of(&[Normalize::Off, Normalize::Stretch, Normalize::Rank]),
            smooth: dice.number(0, 2),
            min_region: dice.number(0, 12),
            walkable: dice.tiles(0),
            blocked_tile: dice.tile(),
            border_tile: dice.maybe_tile(),
        }
    };
    matches_its_twin(300, settings, plain::top_down);
}

#[test]
fn platformers_match_their_twin_and_keep_their_promises() {
    let settings = |dice: &mut Dice| {
        let (width, height) = (dice.size().0, dice.one_of(&[2, 3, 9, 20, 30, 30, 70]));
        let (ground_min, pit_min, platform_min) = (dice.number(1, height / 2), dice.number(1, 5), dice.number(1, 4));
        Platformer {
            width,
            height,
            deep_tile: dice.one_of(&[None, Some(2)]),
            platform_tile: dice.one_of(&[None, Some(3), Some(3), Some(0)]),
            slope_r_tile: dice.one_of(&[None, Some(4)]),
            slope_l_tile: dice.one_of(&[None, Some(5)]),
            surface_noise: noise(dice),
            ground_min,
            ground_max: dice.number(ground_min, height - 1),
            max_step: dice.one_of(&[0, 1, 2, 3, 50]),
            deep_depth: dice.number(0, 8),
            cave_noise: noise(dice),
            caves: if width < 8 { 0.0 } else { dice.one_of(&[0.0, 0.001, 0.2, 0.2, 0.45, 0.45, 0.9]) },
            cave_margin: dice.number(0, 5),
            pit_chance: dice.one_of(&[0.0, 0.06, 0.3, 1.0]),
            pit_min,
            pit_max: pit_min + dice.number(0, 4),
            safe_columns: dice.number(0, 7).min((width - 1) / 2),
            platform_chance: dice.one_of(&[0.0, 0.1, 1.0]),
            platform_min,
            platform_max: platform_min + dice.number(0, 4),
            platform_height: dice.number(0, 5),
            ..Platformer::new(0, 1)
        }
    };
    matches_its_twin(1000, settings, plain::platformer);
}

#[test]
fn extreme_noise_is_refused_or_has_the_scalar_bits() {
    let (level, scratch, mut accepted) = (&mut Level::default(), &mut Scratch::default(), 0);
    for case in 0..1500 {
        let dice = &mut Dice::new(case);
        let mut extreme = || dice.one_of(&[0.0, 1e-42, 1e-9, 1e-4, 0.06, 0.06, 0.59, 2.0, 1000.0, 1e6, 1e9, f32::MAX]);
        let [frequency, lacunarity, gain, warp, warp_frequency, across, down] = [(); 7].map(|()| extreme());
        let noise = Noise { frequency, lacunarity, gain, warp, warp_frequency, ..noise(dice) };
        let map = NoiseMap { width: 19, height: 5, noise, scale: [across, -down], bands: vec![Band::new(0)] };
        if map.generate_into(case.into(), level, scratch).is_err() {
            continue;
        }
        accepted += 1;
        let values = &mut Vec::new();
        at_every_level(|simd| {
            Field::default().fill(&noise, case, Window { width: 19, rows: 0..5, scale: map.scale }, values);
            for (cell, value) in values.iter().enumerate() {
                let expected = noise.sample(case, (cell % 19) as f32 * across, (cell / 19) as f32 * -down);
                assert!((0.0..=1.0).contains(value), "case {case} at {simd}: {map:?}");
                assert_eq!(value.to_bits(), expected.to_bits(), "case {case} at {simd}: {map:?}");
            }
        });
    }
    assert!(accepted > 50, "{accepted}");
}
