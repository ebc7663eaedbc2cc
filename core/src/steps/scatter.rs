//! Scatter. Both of its visiting orders are part of every stored seed, and can never change.

use super::Scatter;
use crate::bits::{Bits, Edges, ones};
use crate::random::Stream;
use crate::{Cell, Compat, EMPTY, Grid, Scratch, Seed, Tile};

/// `unit` is a whole number below this, divided by it.
const UNITS: u32 = 1 << 24;

type Predicate<'a> = &'a mut dyn FnMut(&Grid, Cell) -> bool;

#[derive(Default)]
struct Work {
    edges: Edges,
    /// The cells where the conditions hold, or could once the step has placed its tile beside them.
    candidates: Bits,
    required: Bits,
    /// The cells too near to one that was placed.
    crowded: Bits,
    order: Vec<u32>,
}

pub(super) fn scatter(
    step: &Scatter,
    grid: &mut Grid,
    seed: Seed,
    position: usize,
    scratch: &mut Scratch,
    mut allowed: Option<Predicate<'_>>,
) {
    let stream = &mut Stream::for_step(seed, position, step.seed_offset);
    let (width, height, njin) = (grid.width(), grid.height(), seed.compat == Compat::Njin);
    scratch.with(|work: &mut Work, _| {
        work.find_candidates(step, grid);
        let Work { candidates, crowded, order, .. } = work;
        order.clear();
        order.reserve((width * height).min(1 << 16));
        if njin {
            order.extend(0..(width * height) as u32);
        } else {
            list_lucky(candidates, width, height, step.chance, stream, order);
        }
        for last in (1..order.len()).rev() {
            order.swap(last, stream.pick(0, last as u32) as usize);
        }
        crowded.clear(width, width * height);
        // A placed tile can break a neighbour's condition or meet it, but only if it is, or replaces, what is required.
        let settled = step.beside().all(|(_, tile)| tile != step.place && step.on.is_some_and(|on| on != tile));
        for &cell in order.iter().filter(|&&cell| candidates.contains(cell as usize)) {
            let (x, y) = ((cell % width as u32) as i32, (cell / width as u32) as i32);
            if (settled || step.beside().all(|(side, tile)| grid.get(x + side.offset().0, y + side.offset().1) == tile))
                && allowed.as_mut().is_none_or(|allowed| allowed(grid, Cell::new(x, y)))
                && (!njin || stream.unit() < step.chance)
                && !crowded.contains(cell as usize)
            {
                grid.cells_mut()[cell as usize] = step.place;
                // No cell lies in more than four of these squares, so the work stays linear at any distance.
                let (x, y, reach) = (x as usize, y as usize, step.min_distance.clamp(1, width.max(height)) - 1);
                let (left, right) = (x.saturating_sub(reach), (x + reach + 1).min(width));
                for row in y.saturating_sub(reach)..(y + reach + 1).min(height) {
                    crowded.insert_all(row * width + left..row * width + right);
                }
            }
        }
    });
}

impl Work {
    fn find_candidates(&mut self, step: &Scatter, grid: &Grid) {
        let Self { edges, candidates, required, .. } = self;
        if let Some(on) = step.on {
            candidates.mark(grid, &[on]);
        } else {
            candidates.clear(grid.width(), grid.cells().len());
            candidates.insert_all(0..grid.cells().len());
        }
        edges.fit(candidates);
        for (side, tile) in step.beside().filter(|&(_, tile)| tile != step.place) {
            // Outside the grid is empty but in no set, so an empty neighbour is one that is not filled.
            let (first, last, flip) = if tile == EMPTY { (0, Tile::MAX, u64::MAX) } else { (tile, tile, 0) };
            required.mark_between(grid.width(), grid.cells(), first, last);
            let beside = edges.beside(required, side);
            for (index, word) in candidates.words_mut().iter_mut().enumerate() {
                *word &= beside(index) ^ flip;
            }
        }
    }
}

/// Lists the candidates whose `unit` is below `chance`. The 32 columns of a group draw theirs together, a bit
/// each from every word, highest bit first; about six words settle them all.
fn list_lucky(candidates: &Bits, width: usize, height: usize, chance: f32, stream: &mut Stream, lucky: &mut Vec<u32>) {
    let scaled = chance * UNITS as f32;
    let limit = scaled as u32 + u32::from(scaled.floor() < scaled);
    for row_start in (0..height).map(|y| y * width) {
        for left in (0..width).step_by(32) {
            let mut tied =
                candidates.word_from(row_start + left) as u32 & u32::MAX >> 32_usize.saturating_sub(width - left);
            let mut below = if limit == UNITS { tied } else { 0 };
            // Once the rest of the limit is zeros, a draw that has matched it so far is not below it.
            let mut rest = limit << 8;
            while tied != 0 && rest != 0 {
                let (word, limit_bit) = (stream.word(), (rest as i32 >> 31) as u32);
                below |= tied & limit_bit & !word;
                tied &= !(word ^ limit_bit);
                rest <<= 1;
            }
            lucky.extend(ones(below.into()).map(|bit| (row_start + left + bit) as u32));
        }
    }
}
