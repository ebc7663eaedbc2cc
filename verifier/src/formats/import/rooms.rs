//! Joins the rooms of a world into one level.

use tileproof_core::internal::Order;
use tileproof_core::{Cell, Grid, Level, MAX_CELLS, Rect, Room, Scratch, Shape, Shapes};

use super::{Area, Draft, Note, quoted};

/// One map of a world.
pub(super) struct Placed<T> {
    pub name: String,
    /// Of its top left corner, in pixels.
    pub at: [f64; 2],
    /// Rooms of one depth do not touch those of another.
    pub depth: i64,
    pub content: T,
}

impl<T> Placed<T> {
    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Placed<U> {
        Placed { name: self.name, at: self.at, depth: self.depth, content: change(self.content) }
    }
}

struct Piece {
    name: String,
    depth: i64,
    /// Its frame, in the world's cells.
    area: Area,
    draft: Draft,
}

/// Each room comes with the size of its cells in pixels. They are read one by one, so a limit is met in time.
pub(super) fn join(rooms: impl Iterator<Item = Placed<Result<([f64; 2], Draft), String>>>) -> Result<Draft, String> {
    let (mut pieces, mut first_cell, mut cells) = (Vec::<Piece>::new(), None, 0);
    for Placed { name, at, depth, content } in rooms {
        let (cell, mut draft) = content.map_err(|cause| format!("room {}: {cause}", quoted(&name)))?;
        if cell != *first_cell.get_or_insert(cell) {
            let (name, first) = (quoted(&name), quoted(&pieces[0].name));
            return Err(format!("the cells of room {name} are not the size of those of room {first}"));
        }
        cells += draft.level.grid.cells().len();
        if cells > MAX_CELLS {
            return Err(format!("its rooms are past the limit of {MAX_CELLS} cells"));
        }
        if (0..2).any(|axis| at[axis] % cell[axis] != 0.0) {
            draft.remarks.add(Note::loss("rooms that are moved to the nearest cell", quoted(&name)));
        }
        if draft.frame != Area::sized(draft.level.grid.width(), draft.level.grid.height()) {
            draft.remarks.add(Note::loss("tiles outside their room are left out", quoted(&name)));
        }
        // The room's own layers are too many to keep, and the digest must see them.
        draft.remarks.hashed.push(format!("room {}", draft.level.digest(&mut Scratch::default())));
        draft.level.layers.clear();
        let shift = [
            (at[0] / cell[0]).round() + f64::from(draft.origin.x),
            (at[1] / cell[1]).round() + f64::from(draft.origin.y),
        ];
        pieces.push(Piece { area: draft.frame.moved(shift)?, name, depth, draft });
    }
    let has_depths = stack_depths(&mut pieces)?;
    let bounds = pieces.iter().map(|piece| piece.area).reduce(Area::joined).ok_or("it has no rooms")?;
    let grid = Grid::new(bounds.width(), bounds.height(), Shape::Solid.tile())
        .map_err(|size| format!("its rooms together: {}", size.message))?;
    let mut world = Draft::new(Level::new(grid, Shapes::standard()));
    world.origin = Cell::new(bounds.left, bounds.top);
    let mut is_taken = vec![false; world.level.grid.cells().len()];
    pieces.into_iter().try_for_each(|piece| paste(piece, &mut world, &mut is_taken))?;
    if has_depths {
        world.remarks.note("each depth of the world lies below the last, and only portals join them");
    }
    world.note_origin();
    Ok(world)
}

/// Moves each depth below those before it, with a row of wall between. Says whether there are several.
fn stack_depths(pieces: &mut [Piece]) -> Result<bool, String> {
    pieces.order_by_key(|piece| piece.depth);
    let (mut bottom, mut depths) = (None, 0);
    for floor in pieces.chunk_by_mut(|a, b| a.depth == b.depth) {
        let top = floor.iter().map(|piece| piece.area.top).min().unwrap_or(0);
        let down = bottom.map_or(0.0, |bottom: i32| f64::from(bottom + 1 - top));
        floor.iter_mut().try_for_each(|piece| piece.area.moved([0.0, down]).map(|area| piece.area = area))?;
        (bottom, depths) = (floor.iter().map(|piece| piece.area.bottom).max(), depths + 1);
    }
    Ok(depths > 1)
}

fn paste(Piece { name, area, draft, .. }: Piece, world: &mut Draft, is_taken: &mut [bool]) -> Result<(), String> {
    let (area, Draft { level, frame, spawns, doors, mut remarks, .. }) = (area.seen_from(world.origin), draft);
    let (right, down) = (area.left - frame.left, area.top - frame.top);
    let moved = |cell: Cell| Cell::new(cell.x.saturating_add(right), cell.y.saturating_add(down));
    for (from, to) in frame.cells().zip(area.cells()) {
        if world.level.grid.index(to.x, to.y).is_some_and(|index| std::mem::replace(&mut is_taken[index], true)) {
            let other = world.level.room_at(to).map_or("", |room| &room.name);
            return Err(format!("the rooms {} and {} overlap; move one of them", quoted(other), quoted(&name)));
        }
        world.level.grid.set(to.x, to.y, level.shape(from.x, from.y).tile());
    }
    // What sticks out of the world, as a door in its outer wall may, is cut to fit.
    let whole = world.frame;
    let inside = |rect: Rect| Area::from(rect.moved(right, down)).clamped_to(whole).into();
    world.spawns.extend(spawns.into_iter().map(|cell| Rect::corner(inside(cell.into()))));
    world.level.goals.extend(level.goals.into_iter().map(|cell| Rect::corner(inside(cell.into()))));
    for mut thing in level.things {
        thing.rect = inside(thing.rect);
        world.level.things.push(thing);
    }
    world.doors.extend(doors.into_iter().map(|door| super::doors::Door { rect: inside(door.rect), ..door }));
    remarks.first_loss = remarks.first_loss.map(moved);
    remarks.readings.iter_mut().for_each(|reading| *reading = format!("room {}, {reading}", quoted(&name)));
    world.remarks.absorb(remarks);
    world.level.rooms.push(Room::new(name, area.into()));
    Ok(())
}
