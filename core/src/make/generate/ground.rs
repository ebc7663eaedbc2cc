//! How [`Platformer`] makes its level, but for the caves.

use std::hint::select_unpredictable;

use super::Platformer;
use super::caves::Caves;
use crate::make::bits::blend;
use crate::make::noise::{Field, Window};
use crate::make::random::Stream;
use crate::simd::{self, inlined};
use crate::{Cell, EMPTY, Grid, Level, Scratch, Seed, Tile};

const PIT: i32 = -1;
/// The fewest columns of ground after a pit, and of air after a platform.
const SPACING: usize = 3;
/// The depth of every cell in a pit.
pub(super) const PIT_DEPTH: i16 = i16::MIN;

#[derive(Default)]
struct Work {
    surface: Vec<f32>,
    /// For each cell from the highest sky that touches ground, the rows that it lies under its column's surface.
    depths: Vec<i16>,
    caves: Caves,
}

pub(super) fn generate(map: &Platformer, seed: Seed, level: &mut Level, scratch: &mut Scratch) {
    let njin_number = map.surface_noise.own_seed(seed.value).wrapping_mul(2_654_435_761).wrapping_add(17);
    let stream = &mut Stream::for_generator(seed, njin_number);
    let (grid, ground, width) = (&mut level.grid, &mut level.ground_rows, map.width);
    scratch.with(|Work { surface, depths, caves }, scratch| {
        let noise = &map.surface_noise;
        scratch.with(|field: &mut Field, _| field.fill(noise, seed.value, Window::line(width, noise), surface));
        outline(map, surface, ground);
        dig_pits(map, stream, ground);
        limit_steps(map, ground);
        let top = fill(map, ground, depths, grid);
        add_slopes(map, ground, grid);
        let first_row = top + map.cave_margin;
        if map.caves > 0.0 && first_row + 1 < map.height - 1 {
            let (depths, cells) = (&depths[map.cave_margin * width..], &mut grid.cells_mut()[first_row * width..]);
            caves.dig(map, seed, first_row, depths, cells, scratch);
        }
    });
    add_platforms(map, stream, ground, grid);
    let standing = |x: usize| Cell::new(x as i32, ground[x] - 1);
    level.spawn = Some(standing(map.safe_columns / 2));
    level.goals.push(standing(width - 1 - map.safe_columns / 2));
}

fn outline(map: &Platformer, surface: &[f32], ground: &mut Vec<i32>) {
    let (highest, span) = (map.ground_min as f32, (map.ground_max - map.ground_min) as f32);
    ground.resize(surface.len(), 0);
    simd::vectorize(inlined!(|| {
        for (row, value) in ground.iter_mut().zip(surface) {
            // From 1 up, adding a half cannot round across a whole number, so this rounds half away from zero.
            let rounded = (highest + value * span + 0.5).floor();
            // Adding 2^23 leaves a whole number in the low bits. A cast would be done one column at a time.
            *row = ((rounded + 8_388_608.0).to_bits() & 0xffff) as i32;
        }
    }));
}

fn dig_pits(map: &Platformer, stream: &mut Stream, ground: &mut [i32]) {
    let (mut x, end) = (map.safe_columns + 1, map.width - map.safe_columns - 1);
    while map.pit_chance > 0.0 && x < end {
        if stream.unit() >= map.pit_chance {
            x += 1;
            continue;
        }
        let width = stream.pick(map.pit_min as u32, map.pit_max as u32) as usize;
        if x + width >= end {
            break;
        }
        ground[x..x + width].fill(PIT);
        x += width + map.pit_min.max(SPACING);
    }
}

fn limit_steps(map: &Platformer, ground: &mut [i32]) {
    let (width, safe) = (ground.len(), map.safe_columns);
    // A pit is the only negative row. The bits say which of the columns from x - 1 to x + 2 are pits.
    let is_pit = |row: Option<&i32>| row.map_or(0, |&row| row as u32 >> 31);
    let (mut previous, mut pits) = (ground[0], is_pit(ground.get(1)) << 1 | is_pit(ground.get(2)));
    for x in 1..width {
        pits = pits << 1 & 0xf | is_pit(ground.get(x + 2));
        let step = select_unpredictable(pits == 0, map.max_step as i32, 0);
        let rise = ground[x] - previous;
        previous += select_unpredictable(rise < -step, -step, select_unpredictable(rise > step, step, rise));
        ground[x] = previous | ground[x] >> 31;
    }
    let (first, last) = (ground[safe], ground[width - safe - 1]);
    ground[..safe].fill(first);
    ground[width - safe..].fill(last);
}

/// Fills the ground and `depths`, and returns the row that `depths` starts at.
fn fill(map: &Platformer, ground: &[i32], depths: &mut Vec<i16>, grid: &mut Grid) -> usize {
    let (width, surface, underground) = (map.width, map.surface_tile, UndergroundTiles::of(map));
    depths.reserve(grid.cells().len().saturating_sub(depths.len()));
    simd::vectorize(inlined!(|| {
        let top = ground.iter().fold(u32::MAX, |top, &row| top.min(row as u32)) as usize - 1;
        let cells = &mut grid.cells_mut()[top * width..];
        depths.resize(cells.len(), 0);
        for (depth, &row) in depths.iter_mut().zip(ground) {
            *depth = blend(row == PIT, PIT_DEPTH, (top as i32 - row) as i16);
        }
        // Doubling the rows each time keeps the loops long.
        let mut known = width;
        while known < depths.len() {
            let ((above, below), rows) = (depths.split_at_mut(known), (known / width) as i16);
            for (depth, &higher) in below.iter_mut().zip(&*above) {
                *depth = blend(higher == PIT_DEPTH, PIT_DEPTH, higher.wrapping_add(rows));
            }
            known *= 2;
        }
        for (cell, &depth) in cells.iter_mut().zip(&*depths) {
            *cell = blend(depth < 0, EMPTY, blend(depth == 0, surface, underground.at(depth)));
        }
        top
    }))
}

/// The ground under the surface.
#[derive(Clone, Copy)]
pub(super) struct UndergroundTiles {
    dirt: Tile,
    deep: Tile,
    deep_depth: i16,
}

impl UndergroundTiles {
    pub(super) fn of(map: &Platformer) -> Self {
        Self { dirt: map.dirt_tile, deep: map.deep_tile.unwrap_or(map.dirt_tile), deep_depth: map.deep_depth as i16 }
    }

    #[inline(always)]
    pub(super) fn at(self, depth: i16) -> Tile {
        blend(depth >= self.deep_depth, self.deep, self.dirt)
    }
}

fn add_slopes(map: &Platformer, ground: &[i32], grid: &mut Grid) {
    if map.slope_r_tile.is_none() && map.slope_l_tile.is_none() {
        return;
    }
    let tops = [None, map.slope_r_tile, map.slope_l_tile, None].map(|slope| slope.unwrap_or(map.surface_tile));
    for (x, columns) in (1..).zip(ground.windows(3)) {
        let lower = |beside: usize| usize::from(columns[beside] == columns[1] + 1);
        grid.set(x, columns[1], tops[lower(0) + 2 * lower(2)]);
    }
}

fn add_platforms(map: &Platformer, stream: &mut Stream, ground: &[i32], grid: &mut Grid) {
    let Some(platform) = map.platform_tile.filter(|_| map.platform_chance > 0.0) else { return };
    let (mut x, end) = (map.safe_columns, map.width - map.safe_columns);
    while x < end {
        if stream.unit() >= map.platform_chance {
            x += 1;
            continue;
        }
        let length = (stream.pick(map.platform_min as u32, map.platform_max as u32) as usize).min(end - x);
        // As unsigned, a pit is lower than any ground; over nothing but pits the row comes out negative.
        let highest = ground[x..x + length].iter().fold(u32::MAX, |highest, &row| highest.min(row as u32));
        let row = highest as i32 - map.platform_height as i32;
        if row >= 1 {
            for cell in &mut grid.cells_mut()[row as usize * map.width + x..][..length] {
                *cell = blend(*cell == EMPTY, platform, *cell);
            }
        }
        x += length + SPACING;
    }
}
