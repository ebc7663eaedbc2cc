//! A copy of a level that edits are tried in.

use crate::{Cell, Level, Shape, Shapes};

/// One cell of a level, changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The cell.
    pub at: Cell,
    /// What it becomes: solid, or air.
    pub shape: Shape,
}

pub(super) struct Draft<'a> {
    pub original: &'a Level,
    level: Level,
    made: Vec<Edit>,
}

impl<'a> Draft<'a> {
    pub fn new(original: &'a Level) -> Self {
        // In the standard tiles, so that any cell can be made solid.
        let mut level = original.clone();
        level.grid.cells_mut().iter_mut().for_each(|tile| *tile = original.shapes.of(*tile).tile());
        level.shapes = Shapes::standard();
        Self { original, level, made: Vec::new() }
    }

    /// The original with these edits, and no others.
    pub fn with(&mut self, edits: &[Edit]) -> &Level {
        let undone = self.made.drain(..).map(|Edit { at, .. }| Edit { at, shape: self.original.shape(at.x, at.y) });
        for Edit { at, shape } in undone.chain(edits.iter().copied()) {
            self.level.grid.set(at.x, at.y, shape.tile());
        }
        self.made.extend(edits);
        &self.level
    }
}

/// The rock between joined rooms is in no file.
pub(super) fn can_edit(level: &Level, at: Cell) -> bool {
    level.grid.index(at.x, at.y).is_some()
        && (level.rooms.is_empty() || level.rooms.iter().any(|room| room.rect.contains(at)))
}

/// Whether a solid in a cell would cover nothing that the level needs.
pub(super) fn can_fill(level: &Level, at: Cell) -> bool {
    can_edit(level, at)
        && [Shape::None, Shape::Hazard].contains(&level.shape(at.x, at.y))
        && level.spawn != Some(at)
        && !level.goals.contains(&at)
        && !level.things.iter().any(|thing| thing.rect.contains(at))
}
