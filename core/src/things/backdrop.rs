//! A level as it stands in one situation, so that a character's own rules need know nothing of things.

use super::board::{Board, Effect};
use super::situation::Situation;
use crate::{Cell, Level, Shape, Shapes, Tile};

/// What is shut is solid. It has no goal, since the things decide when one counts.
pub(crate) struct Backdrop {
    level: Level,
    /// Each cell of a barrier, with its tile when it is open.
    barriers: Vec<(Cell, Tile)>,
    shown: Option<Situation>,
}

impl Backdrop {
    pub fn new(board: &Board) -> Self {
        // In the standard tiles, so that any cell can be made solid.
        let mut level = Level::new(board.level.grid.clone(), Shapes::standard());
        level.grid.cells_mut().iter_mut().for_each(|tile| *tile = board.level.shapes.of(*tile).tile());
        level.spawn = board.level.spawn;
        let cells = board.those(Effect::is_barrier).flat_map(|part| board.parts[part as usize].rect.cells());
        let barriers = cells.map(|cell| (cell, level.grid.get(cell.x, cell.y))).collect();
        Self { level, barriers, shown: None }
    }

    pub fn show(&mut self, board: &Board, situation: &Situation) -> &Level {
        if self.shown.as_ref() != Some(situation) {
            for &(cell, open) in &self.barriers {
                self.level.grid.set(
                    cell.x,
                    cell.y,
                    if situation.is_solid(board, cell) { Shape::Solid.tile() } else { open },
                );
            }
            self.shown = Some(situation.clone());
        }
        &self.level
    }
}
