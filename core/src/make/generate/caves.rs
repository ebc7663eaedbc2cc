//! The caves of [`Platformer`]. They are worked out as sets of cells, in the rows that can hold them.

use super::Platformer;
use super::ground::{PIT_DEPTH, UndergroundTiles};
use super::platformer::SMALLEST_CAVE;
use crate::make::bits::{Bits, Edges, Regions, at_least, blend};
use crate::make::noise::{Field, Window};
use crate::simd::{self, inlined};
use crate::{EMPTY, Scratch, Seed, Tile};

const SMOOTHING_PASSES: usize = 2;
/// Every candidate's coarse value is below this.
const COARSE_END: i16 = (1 << 14) + 1;
/// So few candidates are quicker to sort than to narrow down again.
const FEW: usize = 10;
/// Cuts placed as if the values were evenly spread, before the search falls back on halving.
const GUESSES: usize = 8;

#[derive(Default)]
pub(super) struct Caves {
    ranking: Ranking,
    edges: Edges,
    candidates: Bits,
    /// Empty cells outside pit columns.
    open: Bits,
    next: Bits,
    /// Candidates that have been emptied or made rock, and so are not the surface tile any more.
    reworked: Bits,
    under_band: Bits,
    through_band: Bits,
    regions: Regions,
    open_to_sky: Bits,
}

impl Caves {
    /// `cells` and `depths` start at `first_row`, which is just above the highest candidate.
    pub(super) fn dig(
        &mut self,
        map: &Platformer,
        seed: Seed,
        first_row: usize,
        depths: &[i16],
        cells: &mut [Tile],
        scratch: &mut Scratch,
    ) {
        let Self { ranking, edges, candidates, open, next, reworked, under_band, through_band, .. } = self;
        let (width, margin) = (map.width, map.cave_margin as i16);
        let window = Window::cells(width, first_row + 1..map.height - 1);
        scratch.with(|field: &mut Field, _| field.fill(&map.cave_noise, seed.value, window, &mut ranking.values));
        ranking.coarsen(width, depths, margin);
        candidates.mark_between(width, &ranking.coarse, 0, COARSE_END - 1);
        let count = ranking.count_below(COARSE_END);
        let rank = |share: f32| (share * count as f32) as usize;
        ranking.mark_lowest(rank(0.5 - map.caves * 0.5), count, width, under_band);
        ranking.mark_lowest(rank(0.5 + map.caves * 0.5), count, width, through_band);

        next.mark_between(width, depths, PIT_DEPTH + 1, -1);
        edges.fit(next);
        simd::vectorize(inlined!(|| {
            let (sky, through, under) = (next.words(), through_band.words(), under_band.words());
            open.build(next, inlined!(|index| sky[index] | through[index] & !under[index]));
            reworked.build(next, inlined!(|index| through[index] & !under[index]));
            for _ in 0..SMOOTHING_PASSES {
                {
                    let (open_around, was_open, candidates) =
                        (edges.count_around(open), open.words(), candidates.words());
                    let reworked = reworked.words_mut();
                    next.build(
                        open,
                        inlined!(|index| {
                            let count = open_around(index);
                            let (emptied, filled) =
                                (candidates[index] & at_least(count, 5), candidates[index] & !at_least(count, 4));
                            reworked[index] |= emptied | filled;
                            (was_open[index] | emptied) & !filled
                        }),
                    );
                }
                std::mem::swap(open, next);
            }
        }));
        if margin == 0 {
            let underground = UndergroundTiles::of(map);
            reworked.for_each(|cell| cells[cell] = underground.at(depths[cell]));
        }
        self.fill_pockets(width, depths);
        self.open.paint(cells, EMPTY);
    }

    /// Takes the tiny caves out of `open`. One that meets the sky or a pit is part of that far larger region.
    fn fill_pockets(&mut self, width: usize, depths: &[i16]) {
        let Self { open, candidates, next: caves, regions, open_to_sky, .. } = self;
        caves.build(open, |index| open.words()[index] & candidates.words()[index]);
        regions.of_set(caves);
        let pockets = || regions.runs().filter(|&(region, _)| (regions.sizes()[region] as usize) < SMALLEST_CAVE);
        open_to_sky.clear(width, depths.len());
        for (region, run) in pockets() {
            let column = (run.start as u32 % width as u32) as usize;
            // The sky is above a column's ground, never below it.
            if (column > 0 && depths[run.start - 1] < 0)
                || (column + run.len() < width && depths[run.end] < 0)
                || run.clone().any(|cell| depths[cell] == 0)
            {
                open_to_sky.insert(region);
            }
        }
        for (_, run) in pockets().filter(|&(region, _)| !open_to_sky.contains(region)) {
            run.for_each(|cell| open.remove(cell));
        }
    }
}

/// Finds the candidates with the lowest noise without sorting them: counting a coarse copy in vectors
/// narrows the cut down to a few, and only those are put in order.
#[derive(Default)]
struct Ranking {
    /// The noise, from the second row on.
    values: Vec<f32>,
    /// Rises with the noise; `COARSE_END` where a cell is no candidate.
    coarse: Vec<i16>,
    near_cut: Bits,
    exact: Vec<(u32, u32, u32)>,
}

impl Ranking {
    fn coarsen(&mut self, width: usize, depths: &[i16], margin: i16) {
        self.coarse.clear();
        self.coarse.resize(depths.len(), COARSE_END);
        let cells = self.coarse[width..].iter_mut().zip(self.values.iter().zip(&depths[width..]));
        simd::vectorize(inlined!(move || {
            for (coarse, (value, &depth)) in cells {
                let steps = (value + 1.0).to_bits().wrapping_sub(1.0_f32.to_bits()) >> 9;
                *coarse = blend(depth >= margin, steps as i16, COARSE_END);
            }
        }));
    }

    fn count_below(&self, limit: i16) -> usize {
        simd::vectorize(inlined!(|| {
            let mut total = 0;
            // Few enough for a 16-bit count, which doubles the lanes.
            for values in self.coarse.chunks(1 << 15) {
                let mut count = 0_u16;
                for &value in values {
                    count = count.wrapping_add(((value.wrapping_sub(limit)) as u16) >> 15);
                }
                total += usize::from(count);
            }
            total
        }))
    }

    /// Marks the `wanted` lowest of the `count` candidates, with ties in column order.
    fn mark_lowest(&mut self, wanted: usize, count: usize, width: usize, lowest: &mut Bits) {
        let (mut low, mut below_low, mut high, mut below_high) = (0, 0, COARSE_END, count);
        let mut guesses = 0;
        while high - low > 1 && below_high - below_low > FEW && below_low < wanted {
            // Aiming a little towards the further bound brings that one in. Halving ends the search on any field.
            let aim =
                if 2 * wanted < below_low + below_high { wanted + FEW / 2 } else { wanted.saturating_sub(FEW / 2) };
            let share =
                if guesses < GUESSES { (aim as f32 - below_low as f32) / (below_high - below_low) as f32 } else { 0.5 };
            let middle = low + ((f32::from(high - low) * share) as i16).clamp(1, high - low - 1);
            guesses += 1;
            match self.count_below(middle) {
                below if below <= wanted => (low, below_low) = (middle, below),
                below => (high, below_high) = (middle, below),
            }
        }
        lowest.mark_between(width, &self.coarse, 0, low - 1);
        let Some(last) = (wanted - below_low).checked_sub(1) else { return };
        let Self { values, coarse, near_cut, exact } = self;
        near_cut.mark_between(width, coarse, low, high - 1);
        exact.clear();
        exact.reserve(64);
        near_cut.for_each(|cell| exact.push((values[cell - width].to_bits(), cell as u32 % width as u32, cell as u32)));
        exact.select_nth_unstable(last);
        exact[..=last].iter().for_each(|&(_, _, cell)| lowest.insert(cell as usize));
    }
}
