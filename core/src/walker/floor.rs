//! A byte for each place that the walker's top left cell could be in, and the search of a level without things.

use super::game::{WAYS, Walker, is_wall, keys_of};
use crate::map::shape::SHAPE_COUNT;
use crate::play::Inputs;
use crate::{Cell, Level, Rect, Shape};

/// A large walker's place is the highest of these three among its cells.
pub(super) const PLAIN: u8 = 0;
pub(super) const DEADLY: u8 = 1;
pub(super) const WALL: u8 = 2;
/// Added to a place that is no wall, where more than a plain step may happen.
pub(super) const SPOT: u8 = 4;
/// The search adds the way back to this.
const FOUND: u8 = 8;
const AT_GOAL: u8 = FOUND + WAYS.len() as u8;

/// The grid, with a ring of wall.
#[derive(Default)]
pub(super) struct Floor {
    pub places: Vec<u8>,
    row: usize,
    offsets: [isize; 8],
    cuts_corners: bool,
    queue: Vec<u32>,
}

impl Floor {
    pub fn lay(&mut self, walker: &Walker, level: &Level) {
        let mut by_shape = [PLAIN; SHAPE_COUNT];
        Shape::all().filter(|&shape| is_wall(shape)).for_each(|shape| by_shape[shape as usize] = WALL);
        by_shape[Shape::Hazard as usize] = DEADLY;
        (self.row, self.cuts_corners) = (level.grid.width() + 2, walker.cuts_corners);
        self.offsets = WAYS.map(|(right, down)| down as isize * self.row as isize + right as isize);
        self.places.clear();
        self.places.resize(self.row * (level.grid.height() + 2), WALL);
        for (places, tiles) in self.places.chunks_mut(self.row).skip(1).zip(level.grid.rows()) {
            places[1..]
                .iter_mut()
                .zip(tiles)
                .for_each(|(place, &tile)| *place = by_shape[level.shapes.of(tile) as usize]);
        }
        for (offset, size) in [(1, walker.width), (self.row, walker.height)] {
            for _ in 1..size {
                (offset..self.places.len())
                    .for_each(|next| self.places[next - offset] = self.places[next - offset].max(self.places[next]));
            }
        }
    }

    /// `cell` must be in the grid.
    pub fn place(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.row + cell.x as usize + 1
    }

    pub fn cell(&self, place: usize) -> Cell {
        Cell::new((place % self.row) as i32 - 1, (place / self.row) as i32 - 1)
    }

    /// The places from which the walker overlaps `rect`, which is in the grid. Some may be walls.
    pub fn overlapping(&self, walker: &Walker, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (x, y, row) = ((rect.x - walker.width + 1).max(0), (rect.y - walker.height + 1).max(0), self.row);
        let corners = Rect { x, y, width: rect.x + rect.width - x, height: rect.y + rect.height - y };
        corners.cells().map(move |cell| (cell.y as usize + 1) * row + cell.x as usize + 1)
    }

    #[inline]
    pub fn beside(&self, place: usize, way: usize) -> usize {
        place.wrapping_add_signed(self.offsets[way])
    }

    /// Where a step leads, unless a wall is in the way.
    #[inline]
    pub fn step(&self, from: usize, way: usize) -> Option<usize> {
        let to = self.beside(from, way);
        (self.places[to] != WALL && (way < 4 || self.cuts_corners || self.has_room_to_turn(from, way))).then_some(to)
    }

    #[inline]
    fn has_room_to_turn(&self, from: usize, diagonal: usize) -> bool {
        [diagonal - 4, (diagonal - 3) % 4].iter().all(|&straight| self.places[self.beside(from, straight)] != WALL)
    }

    /// Adds a shortest way from `spawn` to a goal to `witness`, if there is one. The floor must be laid anew after it.
    pub fn search(&mut self, walker: &Walker, spawn: Cell, goals: &[Cell], witness: &mut Inputs) -> Option<u64> {
        self.queue.resize(self.queue.len().max(self.places.len()), 0);
        let (mut place, mut found) = (self.place(spawn), 0);
        // Every step can be taken back, so a search from the goals leaves each place with its next step.
        for goal in goals {
            for goal in self.overlapping(walker, (*goal).into()) {
                if self.places[goal] == PLAIN {
                    (self.places[goal], self.queue[found]) = (AT_GOAL, goal as u32);
                    found += 1;
                }
            }
        }
        let found = if walker.ways == 4 { self.spread::<4>(found, place) } else { self.spread::<8>(found, place) };
        while self.places[place] != AT_GOAL {
            let way = usize::from(self.places[place].checked_sub(FOUND)?);
            witness.push(keys_of(way), 1);
            place = self.beside(place, way);
        }
        Some(found as u64)
    }

    /// Spreads from the first `found` of the queue until it has found `wanted`, and says how many it has found.
    fn spread<const COUNT: usize>(&mut self, mut found: usize, wanted: usize) -> usize {
        let (places, queue, offsets) = (&mut self.places[..], &mut self.queue[..], self.offsets);
        let mut next = 0;
        while next < found && places[wanted] == PLAIN {
            let (from, mut is_free) = (queue[next] as usize, [true; 4]);
            next += 1;
            for way in 0..COUNT {
                let to = from.wrapping_add_signed(offsets[way]);
                let (ground, has_room) = (places[to], way < 4 || (is_free[way % 4] & is_free[(way + 1) % 4]));
                if way < 4 {
                    is_free[way] = self.cuts_corners | (ground != WALL);
                }
                // No branch here, since none could be predicted.
                let is_new = has_room & (ground == PLAIN);
                places[to] = ground | (u8::from(is_new) * (FOUND + (way as u8 ^ 2)));
                queue[found] = to as u32;
                found += usize::from(is_new);
            }
        }
        found
    }
}
