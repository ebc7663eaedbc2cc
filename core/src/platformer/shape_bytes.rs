//! A level's tiles as one byte a cell, so that one load reads eight cells of a row.

use crate::{Level, Shape, Shapes, Tile, simd};

/// Cells that are converted together.
const BATCH: usize = 128;
/// With more ranges of tiles than this, looking each cell up is quicker.
const MAX_RANGES: usize = 24;

/// `byte` in each of eight cells.
pub(super) const fn in_each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Tiles in a row of ids that have the same byte, other than a solid's. `first` is a tile + 1.
struct TileRange {
    first: u8,
    more: u8,
    byte: u8,
}

#[derive(Default)]
pub(super) struct ShapeBytes {
    /// In row order, with room after the last for a whole load.
    pub bytes: Vec<u8>,
    shapes: Option<Shapes>,
    ranges: Vec<TileRange>,
}

impl ShapeBytes {
    /// `byte_of` must be the same in every call.
    pub fn read(&mut self, level: &Level, byte_of: impl Fn(Shape) -> u8) {
        // Whoever reads only these bytes and the goals takes both to stay as they are.
        #[rustfmt::skip]
        let Level {
            grid, shapes, goals: _, spawn: _, things: _, rooms: _, layers: _, heights: _, ground_rows: _,
        } = level;
        if self.shapes.as_ref() != Some(shapes) {
            self.learn(shapes, &byte_of);
        }
        let (tiles, solid) = (grid.cells(), byte_of(Shape::Solid));
        self.bytes.resize(tiles.len() + 8, 0);
        let (bytes, ranges) = (&mut self.bytes[..tiles.len()], &self.ranges[..]);
        let look_up = |tiles: &[Tile], bytes: &mut [u8]| {
            bytes.iter_mut().zip(tiles).for_each(|(byte, &tile)| *byte = byte_of(shapes.of(tile)));
        };
        if tiles.len() < BATCH || ranges.len() > MAX_RANGES {
            return look_up(tiles, bytes);
        }
        simd::vectorize(simd::inlined!(|| {
            for batch in 0..tiles.len().div_ceil(BATCH) {
                // The last batch overlaps the one before.
                let start = (batch * BATCH).min(tiles.len() - BATCH);
                let (tiles, bytes) = (&tiles[start..start + BATCH], &mut bytes[start..start + BATCH]);
                if !convert_small_ids(tiles, bytes, ranges, solid) {
                    look_up(tiles, bytes);
                }
            }
        }));
    }

    fn learn(&mut self, shapes: &Shapes, byte_of: impl Fn(Shape) -> u8) {
        self.ranges.clear();
        for id in 0..=u8::MAX {
            let byte = byte_of(shapes.of(Tile::from(id) - 1));
            match self.ranges.last_mut() {
                Some(last) if last.byte == byte && last.first + last.more == id - 1 => last.more += 1,
                _ if byte != byte_of(Shape::Solid) => self.ranges.push(TileRange { first: id, more: 0, byte }),
                _ => {}
            }
        }
        self.shapes = Some(shapes.clone());
    }

    /// Eight cells from the one at `index` on, the first in the lowest byte.
    #[inline(always)]
    pub fn eight(&self, index: usize) -> u64 {
        self.bytes[index..index + 8].try_into().map_or(0, u64::from_le_bytes)
    }
}

/// By comparisons, which vectorise as a table does not. Returns false, with `bytes` wrong, if a tile is above 254.
#[inline(always)]
fn convert_small_ids(tiles: &[Tile], bytes: &mut [u8], ranges: &[TileRange], solid: u8) -> bool {
    let (mut ids, mut found, mut all) = ([0; BATCH], [solid; BATCH], 0);
    for (id, tile) in ids.iter_mut().zip(tiles) {
        *id = tile.wrapping_add(1) as u8;
        all |= tile.wrapping_add(1) as u16;
    }
    for &TileRange { first, more, byte } in ranges {
        for (found, id) in found.iter_mut().zip(&ids) {
            *found = if id.wrapping_sub(first) <= more { byte } else { *found };
        }
    }
    bytes.copy_from_slice(&found);
    all <= 0xff
}
