//! The levels of the recipes that figures are given for.

use tileproof_core::generate::Platformer;
use tileproof_core::{Generator, Level, Seed, Shape, Shapes};

use crate::common::platformer;

/// `count`, or as many as `TILEPROOF_CASES` asks for.
pub fn cases(count: u32) -> u32 {
    std::env::var("TILEPROOF_CASES").map_or(count, |asked| asked.parse().unwrap())
}

pub fn hills() -> Platformer {
    let mut hills = platformer(true);
    (hills.surface_noise.frequency, hills.surface_noise.octaves, hills.ground_min) = (0.05, 2, 8);
    (hills.max_step, hills.pit_chance, hills.caves) = (1, 0.03, 0.0);
    (hills.platform_tile, hills.platform_chance) = (None, 0.0);
    hills
}

pub fn loose() -> Platformer {
    let mut loose = platformer(false);
    (loose.ground_min, loose.ground_max, loose.max_step, loose.surface_noise.frequency) = (6, 26, 3, 0.1);
    (loose.pit_chance, loose.pit_min, loose.pit_max) = (0.02, 2, 6);
    loose
}

pub fn level_of(generator: &Platformer, seed: impl Into<Seed>) -> Level {
    let mut level = generator.generate(seed.into()).unwrap();
    level.shapes = Shapes::new([(3, Shape::Hazard), (94, Shape::OneWay), (97, Shape::SlopeR), (98, Shape::SlopeL)]);
    level
}
