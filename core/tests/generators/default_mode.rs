//! What njin's vectors cannot show: the default mode's maps, and the settings that njin lacks.

use tileproof_core::generate::{Biome, Normalize, TopDown};
use tileproof_core::steps::{Scatter, Step};
use tileproof_core::{Generator, Grid, Level, Scratch, Stage};

use crate::recipes;

/// Games store seeds, so these may never change.
#[test]
fn default_mode_maps_are_frozen() {
    let (level, scratch) = (&mut Level::default(), &mut Scratch::default());
    let digests = recipes::all().map(|(name, pipeline)| {
        let mut all = blake3::Hasher::new();
        for seed in (0..200).chain([u32::MAX]) {
            pipeline.generate_into(seed, level, scratch).unwrap();
            all.update(&level.digest(scratch).0);
        }
        format!("{name} {}", &all.finalize().to_hex()[..16])
    });
    let frozen = [
        "biomes e78108a4425e33bc",
        "caves 275bf2362db7f0c0",
        "island b68d30ad5ecb7e04",
        "loose d540ceb81c565276",
        "platformer 41f4f4ef25dda109",
        "shore 02237f0e78c26417",
        "slopes 5bcdf943a0e0e7ff",
    ];
    assert_eq!(digests, frozen);
}

/// How often each cell of a row takes the tile, over 4,000 seeds.
fn shares(step: Scatter, width: usize) -> Vec<f64> {
    let (mut shares, scratch) = (vec![0.0; width], &mut Scratch::default());
    for seed in 0..4000 {
        let mut grid = Grid::new(width, 1, 0).unwrap();
        Step::from(step).apply(&mut grid, seed, 0, scratch).unwrap();
        shares.iter_mut().zip(grid.cells()).for_each(|(share, &tile)| *share += f64::from(tile) / 4000.0);
    }
    shares
}

#[test]
fn scatter_gives_every_cell_its_chance() {
    let shares = shares(Scatter::new(1, 0, 0.3), 70);
    assert!(shares.iter().all(|share| (share - 0.3).abs() < 0.03), "{shares:?}");
    assert!((shares.iter().sum::<f64>() / 70.0 - 0.3).abs() < 0.004);
}

#[test]
fn scatter_favours_no_cell_when_they_compete() {
    let mut only_one = Scatter::new(1, 0, 1.0);
    only_one.min_distance = 40;
    let shares = shares(only_one, 40);
    assert!(shares.iter().all(|share| (share - 0.025).abs() < 0.01), "{shares:?}");
}

#[test]
fn ranked_limits_are_shares_of_the_map() {
    let mut map = TopDown::new([Biome::up_to(0, 0.32, 1.0), Biome::new(1)]);
    (map.width, map.height, map.island, map.smooth, map.min_region) = (50, 40, 1.0, 0, 0);
    map.normalize = Normalize::Rank;
    for seed in 0..20 {
        assert_eq!(map.generate(seed).unwrap().grid.cells().iter().filter(|&&tile| tile == 0).count(), 640);
    }
}

#[test]
fn an_observer_sees_each_stage_and_no_stale_layers() {
    let (pipeline, level, scratch) = (recipes::platformer(160), &mut Level::default(), &mut Scratch::default());
    for seed in 0..2 {
        let mut seen = Vec::new();
        pipeline
            .generate_observed(seed, level, scratch, &mut |stage, level, _| seen.push((stage, level.layers.len())))
            .unwrap();
        assert_eq!(seen, [(Stage::Generate, 0), (Stage::Step(0), 0), (Stage::Step(1), 0), (Stage::Layers, 1)]);
    }
}
