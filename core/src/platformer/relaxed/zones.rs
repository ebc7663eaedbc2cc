//! Cuts the plane into zones, in each of which the box overlaps the same cells.
//!
//! The cuts only make the model sharp. Its rules hold for sets of any size.

use std::ops::Range;

use crate::platformer::span::{FAR, Span};

/// A strip of x and a band of y, by their indices.
pub(super) type Zone = (u32, u32);

/// The cuts along x or y. The first and the last piece have no outer end.
pub(super) struct Axis {
    /// Where each piece starts, and then [`FAR`].
    starts: Vec<i64>,
    /// For each piece, the grid's columns or rows that a body in it may overlap or stand on.
    cells: Vec<Range<u16>>,
    origin: i64,
    tile: i64,
    cuts_per_tile: usize,
}

impl Axis {
    /// Cuts each of `tiles` wherever a place is one of `offsets` past a multiple of `tile`.
    /// The grid has `size` cells this way, and a body feels for `feel` around its place.
    pub fn new(tile: i64, tiles: Range<i64>, offsets: &[i64], size: usize, feel: Span) -> Self {
        let mut offsets: Vec<_> = offsets.iter().map(|offset| offset.rem_euclid(tile)).collect();
        offsets.sort_unstable();
        offsets.dedup();
        let origin = tiles.start * tile;
        let cuts = tiles.flat_map(|index| offsets.iter().map(move |offset| index * tile + offset));
        let starts: Vec<_> = [-FAR].into_iter().chain(cuts).chain([FAR]).collect();
        let cell = |place: i64, past: i64| (place.div_euclid(tile) + past).clamp(0, size as i64) as u16;
        let cells =
            starts.windows(2).map(|ends| cell(ends[0] + feel.min, 0)..cell(ends[1] - 1 + feel.max, 1)).collect();
        Self { starts, cells, origin, tile, cuts_per_tile: offsets.len() }
    }

    pub fn index(&self, place: i64) -> u32 {
        let last = self.starts.len() - 2;
        let tiles = ((place - self.origin) / self.tile).clamp(0, last as i64) as usize;
        let mut index = last.min(tiles * self.cuts_per_tile);
        while index < last && self.starts[index + 1] <= place {
            index += 1;
        }
        index as u32
    }

    pub fn cells(&self, index: u32) -> Range<usize> {
        let cells = &self.cells[index as usize];
        cells.start.into()..cells.end.into()
    }

    pub fn extent(&self, index: u32) -> Span {
        Span::new(self.starts[index as usize], self.starts[index as usize + 1] - 1)
    }

    /// The parts of `span` between cuts. A part in an endless piece is given the whole of it, which keeps the
    /// space outside the grid finite.
    pub fn split(&self, span: Span) -> impl Iterator<Item = (u32, Span)> {
        let last = self.starts.len() as u32 - 2;
        (self.index(span.min)..=last).map_while(move |index| {
            let extent = self.extent(index);
            let part = span.within(extent.min, extent.max)?;
            Some((index, if index == 0 || index == last { extent } else { part }))
        })
    }
}
