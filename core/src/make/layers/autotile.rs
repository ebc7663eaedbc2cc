//! Drawing, in loops over the whole grid that have no branches and so run in vectors.

use super::{Autotile, Draw};
use crate::make::bits::{blend, ranges};
use crate::simd::{self, inlined};
use crate::{Grid, Side, Tile};

const JOINED: u8 = 0xff;

#[derive(Default)]
pub(super) struct Autotiler {
    /// Whether each cell is joined, with a row and a cell of the outside before and after.
    joined: Vec<u8>,
    /// The same for neighbours in the columns to the left and right. There the cell that a row would wrap
    /// round to stands for the outside.
    on_left: Vec<u8>,
    on_right: Vec<u8>,
    indices: Vec<u8>,
}

impl Autotiler {
    /// Writes the ids that `rules` draw, and leaves the other cells of `ids`.
    pub(super) fn draw(&mut self, rules: &[Draw], grid: &Grid, ids: &mut [Tile]) {
        let mut indexed: Option<&Draw> = None;
        // Last rule first, so that earlier ones paint over it.
        for rule in rules.iter().rev() {
            if rule.autotile.is_some() && !indexed.is_some_and(|other| same_indices(rule, other)) {
                self.mark_joined(rule, grid);
                self.index(rule, grid);
                indexed = Some(rule);
            }
            let (base, fixed, indices) = (rule.base, rule.id, &self.indices[..]);
            for range in ranges(&rule.tiles) {
                let cells = ids.iter_mut().zip(grid.cells());
                simd::vectorize(inlined!(move || {
                    if let Some(fixed) = fixed {
                        for (id, &tile) in cells {
                            *id = blend(range.contains(tile), fixed, *id);
                        }
                    } else {
                        for ((id, &tile), &index) in cells.zip(indices) {
                            *id = blend(range.contains(tile), base.wrapping_add(index.into()), *id);
                        }
                    }
                }));
            }
        }
    }

    fn mark_joined(&mut self, rule: &Draw, grid: &Grid) {
        let Self { joined, on_left, on_right, .. } = self;
        let (width, cells) = (grid.width(), grid.cells());
        let [up, right, down, left] = Side::ALL.map(|edge| if rule.outside.contains(&edge) { JOINED } else { 0 });
        joined.clear();
        joined.resize(width + 1, up);
        joined.resize(width + 1 + cells.len(), 0);
        joined.resize(2 * (width + 1) + padded_len(grid), down);
        for range in ranges(&rule.tiles).chain(ranges(&rule.joins)) {
            let cells = joined[width + 1..].iter_mut().zip(cells);
            simd::vectorize(inlined!(move || {
                for (joined, &tile) in cells {
                    *joined |= u8::from(range.contains(tile)).wrapping_neg();
                }
            }));
        }
        for (view, first, edge) in [(on_left, 0, left), (on_right, width + 1, right)] {
            view.clone_from(joined);
            let last = first + width + cells.len();
            view[first..last].iter_mut().step_by(width).for_each(|beyond| *beyond = edge);
            (view[first], view[last]) = (edge & up, edge & down);
        }
    }

    fn index(&mut self, rule: &Draw, grid: &Grid) {
        let Self { joined, on_left, on_right, indices } = self;
        let (width, len) = (grid.width(), padded_len(grid));
        indices.resize(len, 0);
        simd::vectorize(inlined!(|| {
            let indices = &mut indices[..len];
            let [up_left, left, down_left] = [&on_left[..len], &on_left[width..][..len], &on_left[2 * width..][..len]];
            let [up, down] = [&joined[1..][..len], &joined[2 * width + 1..][..len]];
            let [up_right, right, down_right] =
                [&on_right[2..][..len], &on_right[width + 2..][..len], &on_right[2 * width + 2..][..len]];
            if rule.autotile == Some(Autotile::Edges) {
                for at in 0..len {
                    indices[at] = up[at] & 1 | right[at] & 2 | down[at] & 4 | left[at] & 8;
                }
            } else {
                for at in 0..len {
                    let (up, right, down, left) = (up[at], right[at], down[at], left[at]);
                    let (up_right, down_right) = (up_right[at] & up & right, down_right[at] & down & right);
                    let (down_left, up_left) = (down_left[at] & down & left, up_left[at] & up & left);
                    // A mask's rank among the 47 is a sum: each joined neighbour adds the number of masks that
                    // agree on the higher bits and lack its own. Only the highest bit changes those numbers.
                    let always = (up_right & 1) + (right & 1) + (down_right & 2) + (down & 3) + (down_left & 5);
                    let more = (up & 1) + (right & 1) + (down_right & 1) + (down & 2) + (down_left & 3) + (left & 13);
                    indices[at] = always + (up_left & 34 | !up_left & more);
                }
            }
        }));
    }
}

/// Whole vectors, so that the loop has no slow tail.
fn padded_len(grid: &Grid) -> usize {
    grid.cells().len().next_multiple_of(256)
}

/// Rules that draw one mass of ground in several colours join the same tiles, and can share their indices.
fn same_indices(a: &Draw, b: &Draw) -> bool {
    let covers = |a: &Draw, b: &Draw| {
        b.tiles.iter().chain(&b.joins).all(|tile| a.tiles.contains(tile) || a.joins.contains(tile))
    };
    a.autotile == b.autotile && a.outside == b.outside && covers(a, b) && covers(b, a)
}
