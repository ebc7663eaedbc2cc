//! How [`TopDown`] makes its map. No value here is negative, so the bits of two floats compare as they do.

use super::{Normalize, TopDown};
use crate::make::bits::blend;
use crate::make::noise::{Field, Window};
use crate::make::steps::{self, Majority};
use crate::simd::{self, inlined};
use crate::{Cell, Grid, Level, Scratch, Seed, Tile};

/// A field that spans no more than this is not stretched.
const FLAT_SPAN: f32 = 1e-6;

#[derive(Default)]
struct Work {
    moistures: Vec<f32>,
    column_domes: Vec<f32>,
    ranking: [Vec<u64>; 2],
}

pub(super) fn generate(map: &TopDown, seed: Seed, level: &mut Level, scratch: &mut Scratch) {
    let (grid, heights) = (&mut level.grid, &mut level.heights);
    scratch.with(|Work { moistures, column_domes, ranking }, scratch| {
        let mut fill = |noise, values: &mut Vec<f32>| {
            scratch.with(|field: &mut Field, _| {
                field.fill(noise, seed.value, Window::cells(map.width, 0..map.height), values)
            });
        };
        fill(&map.height_noise, heights);
        if map.island > 0.0 {
            sink_edges(map, heights, column_domes);
        }
        normalize(heights, map.normalize, ranking);
        // The last biome takes whatever is left, so its limits decide nothing.
        let limited = &map.biomes[..map.biomes.len() - 1];
        grid.cells_mut().fill(map.biomes[limited.len()].tile);
        let moisture_matters = limited.iter().any(|biome| biome.max_moisture < 1.0);
        if moisture_matters {
            fill(&map.moisture_noise, moistures);
            normalize(moistures, map.normalize, ranking);
        }
        // Otherwise any values up to 1 will do.
        let moistures = if moisture_matters { &*moistures } else { &*heights };
        for &biome in limited.iter().rev() {
            let cells = grid.cells_mut().iter_mut().zip(heights.iter().zip(moistures));
            simd::vectorize(inlined!(move || {
                for (cell, (&height, &moisture)) in cells {
                    *cell = blend((height <= biome.max_height) & (moisture <= biome.max_moisture), biome.tile, *cell);
                }
            }));
        }
    });
    steps::majority(&Majority { iterations: map.smooth, threshold: 5 }, grid, scratch);
    steps::merge_small(map.min_region, grid, scratch);
    if let Some(tile) = map.border_tile {
        for (y, row) in grid.cells_mut().chunks_exact_mut(map.width).enumerate() {
            if y == 0 || y == map.height - 1 {
                row.fill(tile);
            }
            (row[0], row[map.width - 1]) = (tile, tile);
        }
    }
    let centre = Cell::new(map.width as i32 / 2, map.height as i32 / 2);
    level.spawn = Some(centre);
    if !map.walkable.is_empty() {
        steps::keep_largest(&map.walkable, map.blocked_tile, grid, scratch);
        level.spawn = nearest(grid, &map.walkable, centre);
    }
}

fn sink_edges(map: &TopDown, heights: &mut [f32], column_domes: &mut Vec<f32>) {
    let dome = |at: usize, side: usize| {
        let centred = if side == 1 { 0.0 } else { at as i32 as f32 / (side - 1) as f32 * 2.0 - 1.0 };
        1.0 - centred * centred
    };
    column_domes.clear();
    column_domes.extend((0..map.width).map(|x| dome(x, map.width)));
    let (island, column_domes) = (map.island, &column_domes[..]);
    simd::vectorize(inlined!(|| {
        for (y, row) in heights.chunks_exact_mut(map.width).enumerate() {
            let row_dome = dome(y, map.height);
            for (height, column_dome) in row.iter_mut().zip(column_domes) {
                *height *= 1.0 - island * (1.0 - column_dome * row_dome);
            }
        }
    }));
}

fn normalize(values: &mut [f32], how: Normalize, ranking: &mut [Vec<u64>; 2]) {
    match how {
        Normalize::Off => {}
        Normalize::Rank => rank(values, ranking),
        Normalize::Stretch => simd::vectorize(inlined!(|| {
            let (mut least, mut greatest) = (u32::MAX, 0);
            for value in &*values {
                (least, greatest) = (least.min(value.to_bits()), greatest.max(value.to_bits()));
            }
            let (least, span) = (f32::from_bits(least), f32::from_bits(greatest) - f32::from_bits(least));
            if span > FLAT_SPAN {
                for value in values {
                    *value = (*value - least) / span;
                }
            }
        })),
    }
}

/// A radix sort, which keeps equal values in row order. Floats up to 1 fit in 30 bits.
fn rank(values: &mut [f32], [sorted, spare]: &mut [Vec<u64>; 2]) {
    const DIGITS: usize = 1 << 10;
    sorted.clear();
    sorted.extend(values.iter().zip(0..).map(|(value, cell)| u64::from(value.to_bits()) << 32 | cell));
    spare.resize(sorted.len(), 0);
    for shift in [32, 42, 52] {
        let digit = |entry: u64| (entry >> shift) as usize % DIGITS;
        let mut places = [0_u32; DIGITS];
        sorted.iter().for_each(|&entry| places[digit(entry)] += 1);
        let mut before = 0;
        for place in &mut places {
            (*place, before) = (before, before + *place);
        }
        for &entry in &*sorted {
            spare[places[digit(entry)] as usize] = entry;
            places[digit(entry)] += 1;
        }
        std::mem::swap(sorted, spare);
    }
    for (&entry, place) in sorted.iter().zip(1..) {
        values[entry as u32 as usize] = place as f32 / sorted.len() as f32;
    }
}

/// Looks outwards from `centre`, and no further than the best cell so far.
fn nearest(grid: &Grid, walkable: &[Tile], centre: Cell) -> Option<Cell> {
    let mut best = (i32::MAX, 0, 0);
    for dy in 0..=centre.y {
        for dx in 0..=centre.x {
            let distance = dx * dx + dy * dy;
            if distance > best.0 {
                break;
            }
            for (x, y) in [(-dx, -dy), (dx, -dy), (-dx, dy), (dx, dy)].map(|(dx, dy)| (centre.x + dx, centre.y + dy)) {
                if grid.index(x, y).is_some_and(|index| walkable.contains(&grid.cells()[index])) {
                    best = best.min((distance, y, x));
                }
            }
        }
    }
    (best.0 < i32::MAX).then_some(Cell::new(best.2, best.1))
}
