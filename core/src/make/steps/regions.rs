//! The steps that work on whole regions.

use super::RemoveSmall;
use crate::make::bits::{Bits, Regions};
use crate::{Grid, Scratch, Tile};

const NO_RUN: u32 = u32::MAX;

#[derive(Default)]
struct Work {
    set: Bits,
    regions: Regions,
    /// The next run of the same small region.
    next_run: Vec<u32>,
    contacts: Contacts,
}

pub(super) fn remove_small(step: &RemoveSmall, grid: &mut Grid, scratch: &mut Scratch) {
    scratch.with(|Work { set, regions, .. }, _| {
        set.mark(grid, &[step.tile]);
        regions.of_set(set);
        for (_, cells) in regions.runs().filter(|&(region, _)| (regions.sizes()[region] as usize) < step.min_size) {
            grid.cells_mut()[cells].fill(step.replace);
        }
    });
}

pub(crate) fn keep_largest(walkable: &[Tile], replace: Tile, grid: &mut Grid, scratch: &mut Scratch) {
    scratch.with(|Work { set, regions, .. }, _| {
        set.mark(grid, walkable);
        regions.of_set(set);
        let most = regions.sizes().iter().copied().max();
        let largest = regions.sizes().iter().position(|&size| Some(size) == most);
        for (_, cells) in regions.runs().filter(|&(region, _)| Some(region) != largest) {
            grid.cells_mut()[cells].fill(replace);
        }
    });
}

pub(crate) fn merge_small(min_size: usize, grid: &mut Grid, scratch: &mut Scratch) {
    if min_size <= 1 {
        return;
    }
    scratch.with(|Work { regions, next_run, contacts, .. }, _| {
        regions.of_tiles(grid);
        let small = |size: u32| (1..min_size).contains(&(size as usize));
        next_run.clear();
        next_run.reserve(grid.cells().len().min(1 << 16));
        next_run.resize(regions.sizes().len(), NO_RUN);
        for (run, (region, _)) in regions.runs().enumerate().rev() {
            if small(regions.sizes()[region]) && run != region {
                (next_run[run], next_run[region]) = (next_run[region], run as u32);
            }
        }
        let (width, cells) = (grid.width(), grid.cells_mut());
        for (region, _) in regions.sizes().iter().enumerate().filter(|&(_, &size)| small(size)) {
            let next = |&run: &u32| Some(next_run[run as usize]).filter(|&next| next != NO_RUN);
            let runs = std::iter::successors(Some(region as u32), next).map(|run| regions.run(run as usize));
            let own = cells[regions.run(region).start];
            for run in runs.clone() {
                let column = run.start as u32 % width as u32;
                let (open_left, open_right) = (column > 0, column as usize + run.len() < width);
                for cell in run.clone() {
                    if cell + 1 == run.end && open_right {
                        contacts.add(cells[cell + 1]);
                    }
                    if cell == run.start && open_left {
                        contacts.add(cells[cell - 1]);
                    }
                    for other in [cell + width, cell.wrapping_sub(width)] {
                        match cells.get(other) {
                            Some(&tile) if tile != own || regions.region_at(other) != region => contacts.add(tile),
                            _ => {}
                        }
                    }
                }
            }
            if let Some(tile) = contacts.take_commonest() {
                runs.for_each(|run| cells[run].fill(tile));
            }
        }
    });
}

/// The edges that a region shares with each tile.
#[derive(Default)]
struct Contacts {
    /// By tile + 1; all 0 between regions.
    counts: Vec<u32>,
    met: Vec<Tile>,
}

impl Contacts {
    fn slot(tile: Tile) -> usize {
        usize::from(tile.wrapping_add(1) as u16)
    }

    #[inline]
    fn add(&mut self, tile: Tile) {
        if self.counts.len() <= Self::slot(tile) {
            self.counts.resize(Self::slot(tile) + 256, 0);
            self.met.reserve(256);
        }
        if self.counts[Self::slot(tile)] == 0 {
            self.met.push(tile);
        }
        self.counts[Self::slot(tile)] += 1;
    }

    /// In a tie, the one met first.
    fn take_commonest(&mut self) -> Option<Tile> {
        let commonest = self.met.iter().copied().rev().max_by_key(|&tile| self.counts[Self::slot(tile)]);
        self.met.drain(..).for_each(|tile| self.counts[Self::slot(tile)] = 0);
        commonest
    }
}
