//! The generators one cell at a time: the twins that the tuned ones are held to.

use super::{NoiseMap, Normalize, Platformer, TopDown};
use crate::make::noise::Noise;
use crate::make::random::Stream;
use crate::make::steps::plain::{self, cells};
use crate::make::steps::{KeepLargest, Majority, MergeSmall};
use crate::{Cell, EMPTY, Grid, Level, Seed, Tile};

pub(super) fn noise_map(map: &NoiseMap, seed: Seed, level: &mut Level) {
    for (x, y) in cells(&level.grid) {
        let value = map.noise.sample(seed.value, x as f32 * map.scale[0], y as f32 * map.scale[1]);
        let band = map.bands.iter().find(|band| band.below.is_none_or(|below| value < below));
        level.grid.set(x, y, band.map_or(EMPTY, |band| band.tile));
    }
}

pub(super) fn top_down(map: &TopDown, seed: Seed, level: &mut Level) {
    let grid = &mut level.grid;
    let (width, height) = (map.width as i32, map.height as i32);
    let field = |noise: &Noise| cells(grid).map(|(x, y)| noise.sample(seed.value, x as f32, y as f32)).collect();
    let [mut heights, mut moistures]: [Vec<f32>; 2] = [&map.height_noise, &map.moisture_noise].map(field);
    let centred = |at: i32, side: i32| if side == 1 { 0.0 } else { at as f32 / (side - 1) as f32 * 2.0 - 1.0 };
    for ((x, y), value) in cells(grid).zip(&mut heights).filter(|_| map.island > 0.0) {
        let (u, v) = (centred(x, width), centred(y, height));
        *value *= 1.0 - map.island * (1.0 - (1.0 - u * u) * (1.0 - v * v));
    }
    normalize(&mut heights, map.normalize);
    normalize(&mut moistures, map.normalize);
    for (index, tile) in grid.cells_mut().iter_mut().enumerate() {
        let fits = map
            .biomes
            .iter()
            .find(|biome| heights[index] <= biome.max_height && moistures[index] <= biome.max_moisture);
        *tile = fits.or(map.biomes.last()).map_or(EMPTY, |biome| biome.tile);
    }
    plain::majority(&Majority { iterations: map.smooth, threshold: 5 }, grid);
    plain::merge_small(&MergeSmall::new(map.min_region), grid);
    for (x, y) in cells(grid).filter(|&(x, y)| x == 0 || y == 0 || x == width - 1 || y == height - 1) {
        grid.set(x, y, map.border_tile.unwrap_or(grid.get(x, y)));
    }
    plain::keep_largest(&KeepLargest::new(map.walkable.clone(), map.blocked_tile), grid);
    let walkable = cells(grid).filter(|&(x, y)| map.walkable.is_empty() || map.walkable.contains(&grid.get(x, y)));
    let nearest = walkable.min_by_key(|(x, y)| (x - width / 2).pow(2) + (y - height / 2).pow(2));
    level.spawn = nearest.map(|(x, y)| Cell::new(x, y));
    level.heights = heights;
}

fn normalize(field: &mut [f32], how: Normalize) {
    let mut order: Vec<usize> = (0..field.len()).collect();
    order.sort_by(|&a, &b| field[a].total_cmp(&field[b]));
    let (least, greatest) = (field[order[0]], field[order[field.len() - 1]]);
    for (rank, &index) in order.iter().enumerate() {
        match how {
            Normalize::Stretch if greatest - least > 1e-6 => field[index] = (field[index] - least) / (greatest - least),
            Normalize::Rank => field[index] = (rank + 1) as f32 / order.len() as f32,
            _ => {}
        }
    }
}

pub(super) fn platformer(map: &Platformer, seed: Seed, level: &mut Level) {
    let number = map.surface_noise.own_seed(seed.value).wrapping_mul(2_654_435_761).wrapping_add(17);
    let stream = &mut Stream::for_generator(seed, number);
    let (width, safe, grid) = (map.width, map.safe_columns, &mut level.grid);
    let ground = ground_rows(map, seed, stream);
    for (x, y) in cells(grid).filter(|&(x, y)| (0..=y).contains(&ground[x as usize])) {
        grid.set(x, y, if y == ground[x as usize] { map.surface_tile } else { rock(map, y - ground[x as usize]) });
    }
    for x in (1..width - 1).filter(|&x| ground[x] >= 0) {
        let slope = match [x - 1, x + 1].map(|beside| ground[beside] == ground[x] + 1) {
            [true, false] => map.slope_r_tile,
            [false, true] => map.slope_l_tile,
            _ => None,
        };
        grid.set(x as i32, ground[x], slope.unwrap_or(map.surface_tile));
    }
    if map.caves > 0.0 {
        caves(map, seed, &ground, grid);
    }
    let mut x = safe;
    while let Some(platform) = map.platform_tile.filter(|_| map.platform_chance > 0.0 && x < width - safe) {
        if stream.unit() >= map.platform_chance {
            x += 1;
            continue;
        }
        let length = (stream.pick(map.platform_min as u32, map.platform_max as u32) as usize).min(width - safe - x);
        let highest = ground[x..x + length].iter().filter(|&&row| row >= 0).min();
        let row = highest.map_or(0, |row| row - map.platform_height as i32);
        for column in x as i32..(x + length) as i32 {
            if row >= 1 && grid.get(column, row) == EMPTY {
                grid.set(column, row, platform);
            }
        }
        x += length + 3;
    }
    let standing = |x: usize| Cell::new(x as i32, ground[x] - 1);
    level.spawn = Some(standing(safe / 2));
    level.goals.push(standing(width - 1 - safe / 2));
    level.ground_rows = ground;
}

fn rock(map: &Platformer, depth: i32) -> Tile {
    map.deep_tile.filter(|_| depth >= map.deep_depth as i32).unwrap_or(map.dirt_tile)
}

fn ground_rows(map: &Platformer, seed: Seed, stream: &mut Stream) -> Vec<i32> {
    let (width, safe, step) = (map.width, map.safe_columns, map.max_step as i32);
    let (top, span) = (map.ground_min as f32, (map.ground_max - map.ground_min) as f32);
    let row = |x: usize| libm::roundf(top + map.surface_noise.sample_line(seed.value, x as f32) * span) as i32;
    let mut ground: Vec<i32> = (0..width).map(row).collect();
    let mut x = safe + 1;
    while map.pit_chance > 0.0 && x < width - safe - 1 {
        if stream.unit() >= map.pit_chance {
            x += 1;
            continue;
        }
        let gap = stream.pick(map.pit_min as u32, map.pit_max as u32) as usize;
        if x + gap >= width - safe - 1 {
            break;
        }
        ground[x..x + gap].fill(-1);
        x += gap + map.pit_min.max(3);
    }
    let mut previous = ground[0];
    for x in 1..width {
        if ground[x] >= 0 {
            let by_pit = [x - 1, x + 1, x + 2].iter().any(|&near| ground.get(near) == Some(&-1));
            ground[x] = if by_pit { previous } else { ground[x].clamp(previous - step, previous + step) };
            previous = ground[x];
        }
    }
    (0..width).map(|x| ground[x.clamp(safe, width - safe - 1)]).collect()
}

fn caves(map: &Platformer, seed: Seed, ground: &[i32], grid: &mut Grid) {
    let rows = |x: usize| (ground[x] + map.cave_margin as i32..map.height as i32 - 1).map(move |y| (x as i32, y));
    let mut candidates: Vec<_> = (0..map.width).filter(|&x| ground[x] >= 0).flat_map(rows).collect();
    // The bits of a float that is not negative rise with it, and the sort keeps ties in column order.
    candidates.sort_by_cached_key(|&(x, y)| map.cave_noise.sample(seed.value, x as f32, y as f32).to_bits());
    let rank = |share: f32| (share * candidates.len() as f32) as usize;
    for &(x, y) in &candidates[rank(0.5 - map.caves * 0.5)..rank(0.5 + map.caves * 0.5)] {
        grid.set(x, y, EMPTY);
    }
    for _ in 0..2 {
        let before = grid.clone();
        let wall = |x, y| before.index(x, y).is_none() || before.get(x, y) != EMPTY || ground[x as usize] < 0;
        for &(x, y) in &candidates {
            match plain::AROUND.iter().filter(|(dx, dy)| wall(x + dx, y + dy)).count() {
                0..4 => grid.set(x, y, EMPTY),
                4 => {}
                _ => grid.set(x, y, rock(map, y - ground[x as usize])),
            }
        }
    }
    let pockets = plain::regions(grid, |tile| (tile == EMPTY).then_some(0)).into_iter().filter(|cells| cells.len() < 8);
    for (x, y) in pockets.flatten() {
        grid.set(x, y, rock(map, y - ground[x as usize]));
    }
}
