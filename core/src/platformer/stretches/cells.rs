//! A level's cells, sorted by what they do to a body.

use super::rows::{Rows, TOP_ROW};
use crate::Shape;
use crate::map::shape::ramp;
use crate::platformer::body::{Edge, Edges, World};
use crate::platformer::shape_bytes::{ShapeBytes, in_each};

/// Which of the first six sets of [`Cells`] a shape belongs to, as a bit.
const fn bit_of(shape: Shape) -> u8 {
    match shape {
        Shape::None => 0,
        Shape::Solid => 1,
        Shape::OneWay => 2,
        Shape::Hazard => 4,
        ramp!() => 8,
        Shape::Ladder => 16,
        Shape::Pickup => 32,
    }
}

#[derive(Default)]
pub(super) struct Cells {
    /// The walls at the map's edges too.
    pub solids: Rows,
    pub planks: Rows,
    pub hazards: Rows,
    pub ramps: Rows,
    /// Only if the body can climb.
    pub ladders: Rows,
    pub pickups: Rows,
    pub goals: Rows,
    /// Solids, hazards and ramps.
    pub obstacles: Rows,
    /// Those, planks and goals.
    pub in_the_way: Rows,
    /// In each row, the columns where a body with its feet on that row's top would overlap a solid.
    pub blocked: Rows,
    /// The same for any obstacle, or a goal.
    pub barred: Rows,
    /// The same for a hazard, a goal or a pickup, in the row above its head too.
    pub eventful: Rows,
    /// The flat floors that are not barred.
    pub floors: Rows,
    pub has_ramps: bool,
    pub has_ladders: bool,
    /// The rows that the box overlaps when it stands.
    pub box_rows: i64,
    bytes: ShapeBytes,
}

impl Cells {
    /// The map must not wrap.
    pub fn read(&mut self, world: &World) {
        let (level, body) = (world.level, world.body);
        let (width, height) = (level.grid.width(), level.grid.height() as i64);
        self.box_rows = (body.height - 1) / body.tile + 1;
        self.bytes.read(level, bit_of);
        let present = self.bytes.bytes[..level.grid.cells().len()].iter().fold(0, |all, byte| all | byte);
        let present = if body.climb_speed > 0 { present } else { present & !bit_of(Shape::Ladder) };
        self.has_ramps = present & bit_of(Shape::SlopeR) != 0;
        self.has_ladders = present & bit_of(Shape::Ladder) != 0;

        let last_row = height + self.box_rows + 1;
        let Self { solids, planks, hazards, ramps, ladders, pickups, bytes, .. } = self;
        for (bit, rows) in [solids, planks, hazards, ramps, ladders, pickups].into_iter().enumerate() {
            rows.clear(width, last_row);
            for row in (0..height).filter(|_| present >> bit & 1 != 0) {
                for column in (0..width).step_by(8) {
                    let cells = bytes.eight(row as usize * width + column) >> bit & in_each(1);
                    // The product gathers the eight low bits in its top byte.
                    let gathered = (cells.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
                    rows.insert_eight(column, row, gathered & u8::MAX >> (column + 8).saturating_sub(width));
                }
            }
        }
        self.add_walls(world.edges, width as i64, height, last_row);

        let Self { solids, planks, hazards, pickups, goals, obstacles, blocked, barred, eventful, floors, .. } = self;
        for rows in [&mut *goals, obstacles, blocked, barred, eventful, floors] {
            rows.clear(width, last_row);
        }
        level.goals.iter().for_each(|goal| goals.set(goal.x.into(), goal.y.into(), true));
        [&*solids, hazards, &self.ramps].into_iter().for_each(|rows| obstacles.add(rows, 0));
        self.in_the_way.clear(width, last_row);
        [&*obstacles, planks, goals].into_iter().for_each(|rows| self.in_the_way.add(rows, 0));
        for above in 1..=self.box_rows {
            blocked.add(solids, above);
            [&*obstacles, goals].into_iter().for_each(|rows| barred.add(rows, above));
        }
        for above in 1..=self.box_rows + 1 {
            [&*hazards, goals, pickups].into_iter().for_each(|rows| eventful.add(rows, above));
        }
        [&*solids, planks].into_iter().for_each(|rows| floors.add(rows, 0));
        floors.join(barred, 0, |floor, barred| floor & !barred);
    }

    fn add_walls(&mut self, Edges { left, right, top, bottom }: Edges, width: i64, height: i64, last_row: i64) {
        for (_, column) in [(left, -1), (right, width)].into_iter().filter(|side| side.0 == Edge::Wall) {
            (TOP_ROW..=last_row).for_each(|row| self.solids.set(column, row, true));
        }
        for (_, row) in [(top, -1), (bottom, height)].into_iter().filter(|end| end.0 == Edge::Wall) {
            (0..width).for_each(|column| self.solids.set(column, row, true));
        }
    }
}
