//! Outputs recorded from the njin engine.

use tileproof_core::generate::{Band, NoiseMap};
use tileproof_core::layers::{Autotile, Draw, LayerRules};
use tileproof_core::noise::Fractal;
use tileproof_core::simd::SimdLevel;
use tileproof_core::{Cell, EMPTY, Generator, Grid, Level, Scratch, Seed};

use crate::recipes;

fn vector(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../fixtures/vectors/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn checksum<'a>(grids: impl Iterator<Item = &'a Grid>) -> String {
    let bytes: Vec<u8> = grids.flat_map(Grid::cells).flat_map(|&tile| i32::from(tile).to_le_bytes()).collect();
    if bytes.is_empty() { String::new() } else { blake3::hash(&bytes).to_hex()[..16].to_owned() }
}

#[test]
fn every_recorded_seed_matches_at_every_simd_level() {
    // One level and one scratch serve every recipe, so whatever a recipe leaves behind would show.
    let (level, scratch) = (&mut Level::default(), &mut Scratch::default());
    let marker = |cell: Option<&Cell>| cell.map_or(String::new(), |cell| format!("{}:{}", cell.x, cell.y));
    for simd in SimdLevel::available() {
        SimdLevel::cap(simd);
        for (name, pipeline) in recipes::all() {
            let table = vector(&format!("digests/{name}.csv"));
            assert_eq!(table.lines().count(), 203);
            for row in table.lines().skip(1) {
                let seed = row.split(',').next().unwrap();
                pipeline.generate_into(Seed::njin(seed.parse().unwrap()), level, scratch).unwrap();
                let grid = checksum([&level.grid].into_iter());
                let layers = checksum(level.layers.iter().map(|layer| &layer.cells));
                let (spawn, goal) = (marker(level.spawn.as_ref()), marker(level.goals.first()));
                assert_eq!(format!("{seed},{grid},{layers},{spawn},{goal}"), row, "{name} at {simd}");
            }
        }
    }
}

#[test]
fn the_noise_pictures_match() {
    let pictures = vector("pictures/noise.txt");
    assert_eq!(pictures.trim_end().split("\n\n").count(), 5);
    for picture in pictures.trim_end().split("\n\n") {
        let (settings, expected) = picture.split_once('\n').unwrap();
        let mut map = NoiseMap::new([]);
        (map.width, map.height, map.scale) = (60, 14, [1.0, 2.0]);
        for setting in settings.split(' ') {
            match setting.split_once('=').unwrap() {
                ("fractal", "none") => map.noise.fractal = Fractal::None,
                ("fractal", "ridged") => map.noise.fractal = Fractal::Ridged,
                ("frequency", value) => map.noise.frequency = value.parse().unwrap(),
                ("octaves", value) => map.noise.octaves = value.parse().unwrap(),
                ("gain", value) => map.noise.gain = value.parse().unwrap(),
                ("warp", value) => map.noise.warp = value.parse().unwrap(),
                ("above", value) => map.bands = vec![Band::below(0, value.parse::<f32>().unwrap().next_up())],
                other => panic!("unknown setting {other:?}"),
            }
        }
        let drawn = map.generate(4).unwrap().grid.to_text(|_, tile| if tile == EMPTY { '#' } else { '.' });
        assert_eq!(drawn.trim_end(), expected, "{settings}");
    }
}

#[test]
fn the_shore_matches_before_and_after_its_steps() {
    let mut shore = recipes::shore();
    let after = shore.generate(11).unwrap();
    shore.steps.clear();
    let before = shore.generate(11).unwrap();
    let drawn = [before, after].map(|level| level.grid.to_text(|_, tile| ['.', ',', '#'][tile as usize]));
    assert_eq!(drawn.join("\n").trim_end(), vector("pictures/rules.txt").trim_end());
}

#[test]
fn the_blob_picture_matches() {
    let picture = vector("pictures/autotile.txt");
    let expected: Vec<i16> = picture.split_whitespace().map(|index| index.parse().unwrap_or(EMPTY)).collect();
    let mut grid = Grid::new(10, 8, EMPTY).unwrap();
    grid.cells_mut().iter_mut().zip(&expected).for_each(|(tile, &index)| *tile = index.min(0));
    let layer = LayerRules::new("blob", [Draw::autotiled([0], Autotile::Blob, 0)]).draw(&grid).unwrap();
    assert_eq!(layer.cells.cells(), expected);
}
