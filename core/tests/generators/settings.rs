//! Senseless settings are refused under their own key, and never reach a generator.

use tileproof_core::generate::{Band, Biome, NoiseMap, TopDown};
use tileproof_core::layers::{Autotile, Draw, LayerRules};
use tileproof_core::steps::{Border, KeepLargest, Majority, Scatter, Smooth};
use tileproof_core::{EMPTY, ErrorKind, Pipeline, Tile};

use crate::recipes;

#[track_caller]
fn refused(pipeline: &Pipeline, key: &str) {
    let error = pipeline.validate().unwrap_err();
    assert_eq!((error.kind, &*error.key), (ErrorKind::Setting, key), "{error}");
    assert_eq!(pipeline.generate(1).unwrap_err(), error);
}

macro_rules! each_refused {
    ($sound:expr, $($($field:ident).+ = $value:expr),+) => {$({
        let mut map = $sound;
        map.$($field).+ = $value;
        refused(&Pipeline::new(map), &["generator", $(stringify!($field)),+].join("."));
    })+};
}

#[test]
fn senseless_platformers_are_refused() {
    each_refused!(
        recipes::hills(),
        width = 0,
        height = usize::MAX,
        height = 1,
        ground_min = 0,
        ground_min = 25,
        ground_max = 30
    );
    each_refused!(
        recipes::hills(),
        safe_columns = 80,
        safe_columns = usize::MAX,
        max_step = usize::MAX,
        cave_margin = usize::MAX
    );
    each_refused!(
        recipes::hills(),
        pit_min = 0,
        pit_min = 3,
        pit_max = usize::MAX,
        platform_min = 6,
        surface_tile = EMPTY
    );
    for value in [f32::NAN, f32::INFINITY, -0.1, f32::MAX] {
        each_refused!(
            recipes::hills(),
            caves = value,
            pit_chance = value,
            platform_chance = value,
            cave_noise.gain = value
        );
        each_refused!(
            recipes::hills(),
            surface_noise.frequency = value,
            surface_noise.lacunarity = value,
            cave_noise.warp_frequency = value
        );
    }
    each_refused!(
        recipes::hills(),
        surface_noise.octaves = 0,
        surface_noise.octaves = 9,
        surface_noise.frequency = 0.0
    );
    each_refused!(
        recipes::hills(),
        cave_noise.frequency = 1e8,
        surface_noise.lacunarity = 1e5,
        cave_noise.warp = f32::NAN
    );
}

#[test]
fn senseless_maps_are_refused() {
    let plain = || TopDown::new([Biome::new(0)]);
    each_refused!(plain(), biomes = vec![], island = 1.5, island = f32::NAN, smooth = usize::MAX, walkable = vec![-2]);
    refused(
        &Pipeline::new(TopDown::new([Biome::new(0), Biome::up_to(1, f32::NAN, 1.0)])),
        "generator.biomes.1.max_height",
    );
    each_refused!(NoiseMap::new([Band::new(0)]), bands = vec![], scale = [1.0, f32::NAN], noise.octaves = 99);
    refused(&Pipeline::new(NoiseMap::new([Band::below(0, 0.6), Band::below(1, 0.4)])), "generator.bands.1.below");
    refused(&Pipeline::new(NoiseMap::new([Band::new(0), Band::new(1)])), "generator.bands.0.below");
}

#[test]
fn senseless_steps_and_layers_are_refused() {
    let (mut endless, mut unreachable, mut sideless) = (Majority::default(), Majority::default(), Border::new(0, 1, 2));
    (endless.iterations, unreachable.threshold, sideless.sides) = (usize::MAX, 10, vec![]);
    for (step, key) in [
        (endless.into(), "iterations"),
        (unreachable.into(), "threshold"),
        (sideless.into(), "sides"),
        (Smooth::new(1, 1).into(), "open"),
        (KeepLargest::new([], 0).into(), "walkable"),
        (Scatter::new(0, 1, 1.5).into(), "chance"),
    ] {
        let mut pipeline = recipes::shore();
        pipeline.steps.push(step);
        refused(&pipeline, &format!("steps.3.{key}"));
    }
    let too_high = Draw::autotiled([0], Autotile::Blob, Tile::MAX - 45);
    for (rule, key) in [(Draw::new([0]), ""), (Draw::fixed([], 1), ".tiles"), (too_high, ".base")] {
        let mut pipeline = recipes::caves();
        pipeline.layers.push(LayerRules::new("more", [rule]));
        refused(&pipeline, &format!("layers.1.draw.0{key}"));
    }
}
