//! The steps one cell at a time: the twins that the tuned ones are held to.

use super::{Border, KeepLargest, Majority, MergeSmall, Scatter, Smooth, Step};
use crate::make::random::Stream;
use crate::map::flood::{Next, flood, neighbours};
use crate::{Cell, Compat, Grid, Seed, Side, Tile};

/// Clockwise from up.
pub(crate) const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Every place, in row order.
pub(crate) fn cells(grid: &Grid) -> impl Iterator<Item = (i32, i32)> + use<> {
    let width = grid.width() as i32;
    (0..grid.height() as i32).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// The connected sets of cells with one `kind`, and the cells of each, in row order.
pub(crate) fn regions(grid: &Grid, kind: impl Fn(Tile) -> Option<Tile>) -> Vec<Vec<(i32, i32)>> {
    let mut seen = vec![false; grid.cells().len()];
    let mut regions = Vec::new();
    for start in cells(grid) {
        let Some(wanted) = kind(grid.get(start.0, start.1)) else { continue };
        let mut region = Vec::new();
        flood(&mut [Cell::new(start.0, start.1)].into(), Next::Newest, |at @ Cell { x, y }| {
            let index = grid.index(x, y).filter(|&index| !seen[index] && kind(grid.get(x, y)) == Some(wanted))?;
            seen[index] = true;
            region.push((x, y));
            Some(neighbours(at))
        });
        region.sort_by_key(|&(x, y)| (y, x));
        regions.extend((!region.is_empty()).then_some(region));
    }
    regions
}

pub(super) fn apply(step: &Step, grid: &mut Grid, seed: Seed, position: usize) {
    match step {
        Step::Majority(step) => majority(step, grid),
        Step::Smooth(step) => smooth(step, grid),
        Step::RemoveSmall(step) => {
            let regions = regions(grid, |tile| (tile == step.tile).then_some(0));
            for (x, y) in regions.into_iter().filter(|region| region.len() < step.min_size).flatten() {
                grid.set(x, y, step.replace);
            }
        }
        Step::MergeSmall(step) => merge_small(step, grid),
        Step::KeepLargest(step) => keep_largest(step, grid),
        Step::Border(step) => border(step, grid),
        Step::Scatter(step) => scatter(step, grid, seed, position, |_, _| true),
    }
}

fn count(tiles: &[Tile], tile: Tile) -> usize {
    tiles.iter().filter(|&&other| other == tile).count()
}

/// The first, in a tie.
fn commonest(tiles: &[Tile]) -> Option<Tile> {
    tiles.iter().copied().rev().max_by_key(|&tile| count(tiles, tile))
}

pub(crate) fn majority(step: &Majority, grid: &mut Grid) {
    for _ in 0..step.iterations {
        let before = grid.clone();
        for (x, y) in cells(grid) {
            let inside = (0..9).filter_map(|at| before.index(x + at % 3 - 1, y + at / 3 - 1));
            let block: Vec<_> = inside.map(|index| before.cells()[index]).collect();
            let needed = step.threshold.max(count(&block, before.get(x, y)) + 1);
            if let Some(winner) = commonest(&block).filter(|&winner| count(&block, winner) >= needed) {
                grid.set(x, y, winner);
            }
        }
    }
}

fn smooth(step: &Smooth, grid: &mut Grid) {
    for _ in 0..step.iterations {
        let before = grid.clone();
        let wall = |x, y| before.index(x, y).is_none() || before.get(x, y) != step.open;
        for (x, y) in cells(grid).filter(|&(x, y)| [step.solid, step.open].contains(&before.get(x, y))) {
            let walls = AROUND.iter().filter(|(dx, dy)| wall(x + dx, y + dy)).count();
            grid.set(x, y, if walls >= step.threshold { step.solid } else { step.open });
        }
    }
}

pub(crate) fn merge_small(step: &MergeSmall, grid: &mut Grid) {
    for region in regions(grid, Some).into_iter().filter(|region| region.len() < step.min_size) {
        let beside = region.iter().flat_map(|&(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        let touched = beside.filter(|&(x, y)| grid.index(x, y).is_some() && !region.contains(&(x, y)));
        if let Some(winner) = commonest(&touched.map(|(x, y)| grid.get(x, y)).collect::<Vec<_>>()) {
            region.iter().for_each(|&(x, y)| grid.set(x, y, winner));
        }
    }
}

pub(crate) fn keep_largest(step: &KeepLargest, grid: &mut Grid) {
    let mut areas = regions(grid, |tile| step.walkable.contains(&tile).then_some(0));
    areas.sort_by_key(|area| std::cmp::Reverse(area.len()));
    for (x, y) in areas.into_iter().skip(1).flatten() {
        grid.set(x, y, step.replace);
    }
}

fn border(step: &Border, grid: &mut Grid) {
    let before = grid.clone();
    let mut ring: Vec<_> = before.cells().iter().map(|&tile| tile == step.touching).collect();
    let mut free: Vec<_> = before.cells().iter().map(|&tile| tile == step.tile).collect();
    for _ in 0..step.distance {
        let in_ring = |x, y| before.index(x, y).is_some_and(|index| ring[index]);
        let by_ring = |(x, y)| step.sides.iter().any(|side| in_ring(x + side.offset().0, y + side.offset().1));
        ring = cells(grid).zip(&free).map(|(cell, &free)| free && by_ring(cell)).collect();
        if !ring.contains(&true) {
            break;
        }
        for index in (0..ring.len()).filter(|&index| ring[index]) {
            (free[index], grid.cells_mut()[index]) = (false, step.replace);
        }
    }
}

pub(super) fn scatter(
    step: &Scatter,
    grid: &mut Grid,
    seed: Seed,
    position: usize,
    mut allowed: impl FnMut(&Grid, Cell) -> bool,
) {
    let stream = &mut Stream::for_step(seed, position, step.seed_offset);
    let njin = seed.compat == Compat::Njin;
    let mut order: Vec<_> = if njin { cells(grid).collect() } else { lucky_candidates(step, grid, stream) };
    for last in (1..order.len()).rev() {
        order.swap(last, stream.pick(0, last as u32) as usize);
    }
    let mut placed: Vec<(i32, i32)> = Vec::new();
    for (x, y) in order {
        if step.on.is_none_or(|on| on == grid.get(x, y))
            && step.beside().all(|(side, tile)| grid.get(x + side.offset().0, y + side.offset().1) == tile)
            && allowed(grid, Cell::new(x, y))
            && (!njin || stream.unit() < step.chance)
            && placed.iter().all(|other| other.0.abs_diff(x).max(other.1.abs_diff(y)) as usize >= step.min_distance)
        {
            grid.set(x, y, step.place);
            placed.push((x, y));
        }
    }
}

/// Each candidate draws a `unit` one bit at a time, sharing words with the others of its 32 columns,
/// until all of them are known to be below the chance or not.
fn lucky_candidates(step: &Scatter, grid: &Grid, stream: &mut Stream) -> Vec<(i32, i32)> {
    let could_hold = |&(x, y): &(i32, i32)| {
        let fits = |(side, tile): (Side, Tile)| {
            tile == step.place || grid.get(x + side.offset().0, y + side.offset().1) == tile
        };
        step.on.is_none_or(|on| on == grid.get(x, y)) && step.beside().all(fits)
    };
    let candidates: Vec<_> = cells(grid).filter(could_hold).collect();
    let below_chance = |bits: u32| bits as f32 / 16_777_216.0 < step.chance;
    let mut lucky = Vec::new();
    for group in candidates.chunk_by(|a, b| a.1 == b.1 && a.0 / 32 == b.0 / 32) {
        let (mut draws, mut unknown) = (vec![0; group.len()], 24);
        while draws.iter().any(|&draw| below_chance(draw) != below_chance(draw + (1 << unknown) - 1)) {
            let word = stream.word();
            unknown -= 1;
            for (draw, (x, _)) in draws.iter_mut().zip(group) {
                *draw |= (word >> (x % 32) & 1) << unknown;
            }
        }
        lucky.extend(group.iter().zip(draws).filter(|&(_, draw)| below_chance(draw)).map(|(&cell, _)| cell));
    }
    lucky
}
