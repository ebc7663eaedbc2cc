//! A level as the bot reads it: eight cells of a row at a time, along its heading.

use crate::map::shape::{SHAPE_COUNT, ramp};
use crate::platformer::shape_bytes::{ShapeBytes, in_each};
use crate::{Level, Shape};

/// In a cell's byte: the box cannot pass it freely. The upper four bits are the shape.
pub(super) const OBSTACLE: u8 = 1;
/// In a cell's byte: its top is flat ground.
pub(super) const FLOOR: u8 = 2;
/// Air where falling kills. No shape has this number.
const BELOW_THE_GRID: u8 = 0xf0;
const _: () = assert!(SHAPE_COUNT <= (BELOW_THE_GRID >> 4) as usize, "a shape must fit four bits");

const fn byte_of(shape: Shape) -> u8 {
    let flags = match shape {
        Shape::None | Shape::Ladder | Shape::Pickup => 0,
        Shape::OneWay => FLOOR,
        Shape::Solid => OBSTACLE | FLOOR,
        Shape::Hazard | ramp!() => OBSTACLE,
    };
    (shape as u8) << 4 | flags
}

/// Columns count along a heading: when that is to the left, the grid's column x is column `!x` here.
#[derive(Default)]
pub(super) struct Terrain {
    bytes: ShapeBytes,
    width: u32,
    height: u32,
    first_column: i32,
}

impl Terrain {
    pub fn read(&mut self, level: &Level, heading: i64) {
        let width = level.grid.width();
        self.bytes.read(level, byte_of);
        (self.width, self.height, self.first_column) = (width as u32, level.grid.height() as u32, 0);
        if heading < 0 {
            self.first_column = -(width as i32);
            self.bytes.bytes[..level.grid.cells().len()].chunks_exact_mut(width).for_each(<[u8]>::reverse);
        }
    }

    pub fn has_ramps(&self) -> bool {
        let (hazard, cells) = (byte_of(Shape::Hazard), &self.bytes.bytes[..(self.width * self.height) as usize]);
        cells.iter().fold(false, |any, &byte| any | (byte & (OBSTACLE | FLOOR) == OBSTACLE && byte != hazard))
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
        self.bytes.eight((row * self.width + x) as usize)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::make::random::Stream;
    use crate::{Grid, Shapes, Tile, simd};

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
