//! Among ramps a box can sink into solids, be lifted through them, or wedge. None of that happens on *open* ramps:
//! those that lie on a solid, under free headroom, and at each side meet the air, a wall, or ground of their own height.

use super::cells::Cells;
use crate::Shape;
use crate::platformer::body::World;

pub(super) fn are_all_open(world: &World, cells: &Cells) -> bool {
    let body = world.body;
    let fits = 2 * body.half_width <= body.tile
        && body.half_width + body.run_speed <= body.tile
        && body.half_width.max(body.run_speed) < body.stride;
    // The box's corner dips into the solid at a ramp's top.
    let has_goal_in_rock = || cells.goals.cells().any(|(column, row)| cells.solids.row(row).has(column));
    !cells.has_ramps
        || (fits
            && body.wall_jump.is_none()
            && !has_goal_in_rock()
            && cells.ramps.cells().all(|(column, row)| is_open(world, cells.box_rows, column, row)))
}

/// A ramp's height at one side, in half tiles.
fn height_at(shape: Shape, side: i64) -> Option<u8> {
    shape.ramp_heights().map(|(left, right)| if side < 0 { left } else { right })
}

fn is_open(world: &World, box_rows: i64, column: i64, row: i64) -> bool {
    let at = |right: i64, down: i64| world.shape_at(column + right, row + down);
    let is_clear = |side, lowest: i64| (-box_rows..=lowest).all(|down| !at(side, down).is_ground());
    let meets_its_neighbour = |side: i64| {
        let (own, beside) = (height_at(at(0, 0), side), at(side, 0));
        // A wall must be too high to dip into.
        let is_low =
            own == Some(0) && world.body.half_width + world.body.run_speed + world.body.stride < world.body.tile;
        if beside == Shape::Solid && (is_low || at(side, -1) == Shape::Solid) {
            return true;
        }
        match (own, beside.is_ground(), height_at(beside, -side)) {
            (Some(0 | 2), false, _) => is_clear(side, -1),
            (Some(2), true, None) => is_clear(side, if height_at(at(side, -1), -side) == Some(0) { -2 } else { -1 }),
            (_, _, facing) => facing == own && is_clear(side, -1),
        }
    };
    at(0, 1) == Shape::Solid && is_clear(0, -1) && meets_its_neighbour(-1) && meets_its_neighbour(1)
}

/// Whether a ramp shows its tall left side to a body that comes from the left.
pub(super) fn is_cut_off_on_the_left(world: &World, column: i64, row: i64) -> bool {
    height_at(world.shape_at(column, row), -1) == Some(2) && !world.shape_at(column - 1, row).is_ground()
}
