//! A level's shapes as one byte a cell, so that one load reads eight cells of a row.

use crate::map::shape::{SHAPE_COUNT, ramp};
use crate::{Level, Shape, Shapes, Tile, simd};

/// In a cell's byte: the box cannot pass it freely. The upper four bits are the shape.
pub(super) const OBSTACLE: u8 = 1;
/// In a cell's byte: its top is flat ground.
pub(super) const FLOOR: u8 = 2;
/// Air where falling kills. No shape has this number.
const BELOW_THE_GRID: u8 = 0xf0;
const _: () = assert!(SHAPE_COUNT <= (BELOW_THE_GRID >> 4) as usize, "a shape must fit four bits");
/// Cells that are converted together.
const BATCH: usize = 128;
/// With more stretches of tiles than this, looking each cell up is quicker.
const MAX_STRETCHES: usize = 24;

/// `byte` in each of eight cells.
pub(super) const fn in_each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

const fn byte_of(shape: Shape) -> u8 {
    let flags = match shape {
        Shape::None | Shape::Ladder | Shape::Pickup => 0,
        Shape::OneWay => FLOOR,
        Shape::Solid => OBSTACLE | FLOOR,
        Shape::Hazard | ramp!() => OBSTACLE,
    };
    (shape as u8) << 4 | flags
}

/// Tiles in a row of ids that have the same shape, other than solid. `first` is a tile + 1.
struct Stretch {
    first: u8,
    more: u8,
    byte: u8,
}

/// Columns count along a heading: when that is to the left, the grid's column x is column `!x` here.
#[derive(Default)]
pub(super) struct Terrain {
    /// In row order, with room after the last for a whole load.
    bytes: Vec<u8>,
    width: u32,
    height: u32,
    first_column: i32,
    shapes: Option<Shapes>,
    stretches: Vec<Stretch>,
}

impl Terrain {
    pub fn read(&mut self, level: &Level, heading: i64) {
        // The bot sees only these bytes and the goals, and takes both to stay as they are.
        #[rustfmt::skip]
        let Level {
            grid, shapes, goals: _, spawn: _, things: _, rooms: _, layers: _, heights: _, ground_rows: _,
        } = level;
        if self.shapes.as_ref() != Some(shapes) {
            self.learn(shapes);
        }
        let (tiles, width) = (grid.cells(), grid.width());
        (self.width, self.height) = (width as u32, grid.height() as u32);
        self.bytes.resize(tiles.len() + 8, 0);
        let (bytes, stretches) = (&mut self.bytes[..tiles.len()], &self.stretches[..]);
        let look_up = |tiles: &[Tile], bytes: &mut [u8]| {
            bytes.iter_mut().zip(tiles).for_each(|(byte, &tile)| *byte = byte_of(shapes.of(tile)));
        };
        if tiles.len() < BATCH || stretches.len() > MAX_STRETCHES {
            look_up(tiles, bytes);
        } else {
            simd::vectorize(simd::inlined!(|| {
                for batch in 0..tiles.len().div_ceil(BATCH) {
                    // The last batch overlaps the one before.
                    let start = (batch * BATCH).min(tiles.len() - BATCH);
                    let (tiles, bytes) = (&tiles[start..start + BATCH], &mut bytes[start..start + BATCH]);
                    if !convert_small_ids(tiles, bytes, stretches) {
                        look_up(tiles, bytes);
                    }
                }
            }));
        }
        self.first_column = 0;
        if heading < 0 {
            self.first_column = -(width as i32);
            bytes.chunks_exact_mut(width).for_each(<[u8]>::reverse);
        }
    }

    fn learn(&mut self, shapes: &Shapes) {
        self.stretches.clear();
        for id in 0..=u8::MAX {
            let byte = byte_of(shapes.of(Tile::from(id) - 1));
            match self.stretches.last_mut() {
                Some(last) if last.byte == byte && last.first + last.more == id - 1 => last.more += 1,
                _ if byte != byte_of(Shape::Solid) => self.stretches.push(Stretch { first: id, more: 0, byte }),
                _ => {}
            }
        }
        self.shapes = Some(shapes.clone());
    }

    /// Eight cells from `column` on, the first in the lowest byte.
    #[inline(always)]
    pub fn eight(&self, column: i32, row: i32) -> u64 {
        let x = column.wrapping_sub(self.first_column);
        if u64::from(x as u32) + 8 <= self.width.into() && (row as u32) < self.height {
            self.load(x as u32, row as u32)
        } else {
            self.eight_at_an_edge(x, row)
        }
    }

    #[inline(always)]
    fn load(&self, x: u32, row: u32) -> u64 {
        let start = (row * self.width + x) as usize;
        self.bytes[start..start + 8].try_into().map_or(0, u64::from_le_bytes)
    }

    #[inline(never)]
    fn eight_at_an_edge(&self, x: i32, row: i32) -> u64 {
        if row >= self.height as i32 {
            return in_each(BELOW_THE_GRID);
        } else if row < 0 || x <= -8 || x >= self.width as i32 {
            return 0;
        }
        let start = x.max(0);
        let inside = (self.width - start as u32).min(8);
        (self.load(start as u32, row as u32) & u64::MAX >> (64 - 8 * inside)) << (8 * (start - x))
    }

    /// Whether a cell from column `from` to column `to` has any of the bits of `flags`, which is [`in_each`].
    #[inline(always)]
    pub fn any(&self, flags: u64, mut from: i32, to: i32, row: i32) -> bool {
        while to - from >= 8 {
            if self.eight(from, row) & flags != 0 {
                return true;
            }
            from += 8;
        }
        (self.eight(from, row) & flags) << (8 * (7 - (to - from))) != 0
    }

    #[inline(always)]
    pub fn is_floor(&self, column: i32, row: i32) -> bool {
        self.eight(column, row) as u8 & FLOOR != 0
    }
}

/// By comparisons, which vectorise as a table does not. Returns false, with `bytes` wrong, if a tile is above 254.
#[inline(always)]
fn convert_small_ids(tiles: &[Tile], bytes: &mut [u8], stretches: &[Stretch]) -> bool {
    let (mut ids, mut found, mut all) = ([0; BATCH], [byte_of(Shape::Solid); BATCH], 0);
    for (id, tile) in ids.iter_mut().zip(tiles) {
        *id = tile.wrapping_add(1) as u8;
        all |= tile.wrapping_add(1) as u16;
    }
    for &Stretch { first, more, byte } in stretches {
        for (found, id) in found.iter_mut().zip(&ids) {
            *found = if id.wrapping_sub(first) <= more { byte } else { *found };
        }
    }
    bytes.copy_from_slice(&found);
    all <= 0xff
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::make::random::Stream;

    #[test]
    fn it_holds_the_levels_shapes_at_every_width_and_vector_level() {
        let (mut random, mut terrain) = (Stream::for_generator(1.into(), 0), Terrain::default());
        let shapes: Vec<_> = Shape::all().collect();
        simd::at_every_level(|_| {
            for (width, (last_tile, listed)) in [1, 7, 8, 63, 64, 65]
                .into_iter()
                .flat_map(|width| [(12, 6), (254, 9), (256, 20), (200, 150), (32767, 900)].map(|tiles| (width, tiles)))
            {
                let mut entry = |_| (random.pick(0, last_tile) as Tile, shapes[random.pick(0, 11) as usize]);
                let table = Shapes::new((0..listed).map(&mut entry));
                let mut level = Level::new(Grid::new(width, 5, 0).unwrap(), table);
                level.grid.cells_mut().fill_with(|| (random.pick(0, last_tile + 1) as i32 - 1) as Tile);
                for (heading, mirror) in [(1, 0), (-1, -1)] {
                    terrain.read(&level, heading);
                    for (column, row) in (-80..80).flat_map(|column| (-1..7).map(move |row| (column, row))) {
                        let plain = |x: usize| match row {
                            5.. => BELOW_THE_GRID,
                            _ => byte_of(level.shape((column + x as i32) ^ mirror, row)),
                        };
                        assert_eq!(terrain.eight(column, row).to_le_bytes(), std::array::from_fn(plain));
                    }
                }
            }
        });
    }
}
