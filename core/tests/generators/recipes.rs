//! The recipes of `fixtures/recipes`, built in code.

use tileproof_core::generate::{Band, Biome, NoiseMap, Platformer, TopDown};
use tileproof_core::layers::{Autotile, Draw, LayerRules, Rest};
use tileproof_core::noise::{Fractal, Noise, NoiseKind};
use tileproof_core::steps::{Border, KeepLargest, Majority, MergeSmall, RemoveSmall, Scatter, Smooth};
use tileproof_core::{EMPTY, Pipeline, Shape, Shapes, Side, Tile};

pub fn all() -> [(&'static str, Pipeline); 7] {
    [
        ("biomes", biomes()),
        ("caves", caves()),
        ("island", island(64, 48)),
        ("loose", loose()),
        ("platformer", platformer(160)),
        ("shore", shore()),
        ("slopes", slopes()),
    ]
}

fn autotiled(tiles: &[Tile], joins: &[Tile], layout: Autotile, base: Tile, outside: &[Side]) -> Draw {
    let mut rule = Draw::autotiled(tiles.to_vec(), layout, base);
    (rule.joins, rule.outside) = (joins.to_vec(), outside.to_vec());
    rule
}

pub fn biomes() -> Pipeline {
    let [water, sand, grass, forest, rock, wall] = [0, 1, 2, 3, 4, 5];
    let mut map = TopDown::new([
        Biome::up_to(water, 0.2, 1.0),
        Biome::up_to(sand, 0.8, 0.35),
        Biome::up_to(grass, 0.8, 0.65),
        Biome::up_to(forest, 0.8, 1.0),
        Biome::new(rock),
    ]);
    let noise = &mut map.height_noise;
    (noise.kind, noise.fractal) = (NoiseKind::Value, Fractal::Billow);
    (noise.frequency, noise.lacunarity, noise.gain) = (0.07, 2.3, 0.6);
    (map.width, map.height, map.smooth, map.min_region) = (67, 45, 2, 10);
    (map.walkable, map.blocked_tile, map.border_tile) = (vec![sand, grass, forest], rock, Some(wall));
    Pipeline::new(map)
}

pub fn caves() -> Pipeline {
    let [rock, moss] = [0, 1];
    let mut map = NoiseMap::new([Band::below(rock, 0.58), Band::new(EMPTY)]);
    (map.width, map.height, map.noise) = (70, 33, Noise::new(0.11, 3));
    map.noise.fractal = Fractal::Ridged;
    let mut smooth = Smooth::new(rock, EMPTY);
    smooth.iterations = 2;
    let mut floors = Border::new(rock, EMPTY, moss);
    (floors.sides, floors.distance) = (vec![Side::Up], 2);
    let mut pipeline = Pipeline::new(map);
    pipeline.steps = vec![
        smooth.into(),
        RemoveSmall::new(rock, 6, EMPTY).into(),
        KeepLargest::new([EMPTY], rock).into(),
        floors.into(),
    ];
    let walls = autotiled(&[rock, moss], &[], Autotile::Edges, 16, &[Side::Left, Side::Down]);
    pipeline.layers.push(LayerRules::new("walls", [walls]));
    pipeline
}

pub fn island(width: usize, height: usize) -> Pipeline {
    let [water, grass, rock, flowers] = [0, 1, 2, 3];
    let mut map = TopDown::new([Biome::up_to(water, 0.32, 1.0), Biome::up_to(grass, 0.85, 1.0), Biome::new(rock)]);
    (map.width, map.height, map.height_noise) = (width, height, Noise::new(0.06, 5));
    map.height_noise.warp = 6.0;
    (map.island, map.walkable, map.blocked_tile) = (0.7, vec![grass], rock);
    let mut meadow = Scatter::new(flowers, grass, 0.06);
    meadow.min_distance = 2;
    let mut sea = LayerRules::new("sea", []);
    sea.rest = Rest::Id(94);
    let mut pipeline = Pipeline::new(map);
    pipeline.steps.push(meadow.into());
    pipeline.layers = vec![
        sea,
        LayerRules::new("ground", [autotiled(&[grass, rock, flowers], &[], Autotile::Blob, 0, &[])]),
        LayerRules::new("props", [autotiled(&[rock], &[], Autotile::Blob, 47, &[]), Draw::fixed([flowers], 98)]),
    ];
    pipeline
}

/// The generator of `platformer.toml`.
pub fn hills() -> Platformer {
    let mut map = Platformer::new(0, 1);
    (map.width, map.deep_tile, map.platform_tile) = (160, Some(2), Some(94));
    (map.caves, map.pit_chance, map.platform_chance) = (0.2, 0.06, 0.05);
    map
}

pub fn loose() -> Pipeline {
    let mut map = hills();
    map.surface_noise.frequency = 0.1;
    (map.ground_min, map.ground_max, map.max_step) = (6, 26, 3);
    (map.pit_chance, map.pit_min, map.pit_max) = (0.02, 2, 6);
    Pipeline::new(map)
}

pub fn platformer(width: usize) -> Pipeline {
    let [grass, dirt, stone, bush, flower] = [0, 1, 2, 95, 96];
    let mut map = hills();
    map.width = width;
    let mut pipeline = Pipeline::new(map);
    pipeline.shapes = Shapes::new([(94, Shape::OneWay), (bush, Shape::None), (flower, Shape::None)]);
    for (plant, chance, min_distance, seed_offset) in [(bush, 0.15, 3, 0), (flower, 0.2, 2, 1)] {
        let mut plants = Scatter::new(plant, EMPTY, chance);
        (plants.below, plants.min_distance, plants.seed_offset) = (Some(grass), min_distance, seed_offset);
        pipeline.steps.push(plants.into());
    }
    let outside = [Side::Down, Side::Left, Side::Right];
    let soil = autotiled(&[grass, dirt], &[stone], Autotile::Blob, 0, &outside);
    let mut layer = LayerRules::new("level", [soil, autotiled(&[stone], &[grass, dirt], Autotile::Blob, 47, &outside)]);
    layer.rest = Rest::Keep;
    pipeline.layers.push(layer);
    pipeline
}

pub fn shore() -> Pipeline {
    let [water, sand, grass] = [0, 1, 2];
    let mut map = NoiseMap::new([Band::below(water, 0.47), Band::below(sand, 0.52), Band::new(grass)]);
    (map.width, map.height, map.scale, map.noise) = (60, 14, [1.0, 2.0], Noise::new(0.16, 3));
    let mut majority = Majority::default();
    majority.iterations = 2;
    let mut pipeline = Pipeline::new(map);
    pipeline.steps = vec![majority.into(), MergeSmall::new(12).into(), Border::new(grass, water, sand).into()];
    pipeline
}

pub fn slopes() -> Pipeline {
    let mut map = hills();
    (map.slope_r_tile, map.slope_l_tile) = (Some(97), Some(98));
    Pipeline::new(map)
}
