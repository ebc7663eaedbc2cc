use crate::{Cell, EMPTY, Error, ErrorKind, Grid, Room, Shape, Shapes, Thing, Tile};

/// A grid for drawing, as large as the level's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// What the game calls it.
    pub name: String,
    /// The id to draw in each cell.
    pub cells: Grid,
}

impl Layer {
    /// A named layer.
    pub fn new(name: impl Into<String>, cells: Grid) -> Self {
        Self { name: name.into(), cells }
    }
}

/// What a generator, a program or a file gives: a grid, what its tiles are, and where to start and finish.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The tiles. Collision always comes from these.
    pub grid: Grid,
    /// The shape of each tile.
    pub shapes: Shapes,
    /// What the game draws, bottom first. With none, it draws the grid.
    pub layers: Vec<Layer>,
    /// Where the player starts.
    pub spawn: Option<Cell>,
    /// Touching any of these cells finishes the level.
    pub goals: Vec<Cell>,
    /// Its keys, doors, switches and the like.
    pub things: Vec<Thing>,
    /// They name the places in reports, and are no part of the map.
    pub rooms: Vec<Room>,
    /// From the top-down generator, the height of each cell in row order; otherwise empty.
    pub heights: Vec<f32>,
    /// From the platformer generator, the ground row of each column, -1 at pits; otherwise empty.
    pub ground_rows: Vec<i32>,
}

impl Level {
    /// A level without layers, spawn or goal.
    pub fn new(grid: Grid, shapes: Shapes) -> Self {
        Self { grid, shapes, ..Self::default() }
    }

    /// Reads a text level: one [`Shape::glyph`] a cell, `S` for the spawn and `G` for each goal cell.
    /// A space is air, and so is the rest of a short row. Blank lines at the end, and spaces at the end of
    /// a line, are not part of the level.
    ///
    /// ```
    /// use tileproof_core::{Cell, Level, Shape};
    ///
    /// let level = Level::from_text("S..G\n##-#")?;
    /// assert_eq!(level.shape(2, 1), Shape::OneWay);
    /// assert_eq!(level.goals, [Cell::new(3, 0)]);
    /// # Ok::<(), tileproof_core::Error>(())
    /// ```
    pub fn from_text(text: &str) -> Result<Self, Error> {
        const SPAWN: Tile = -2;
        const GOAL: Tile = -3;
        let markers = [('S', SPAWN), ('G', GOAL), (' ', EMPTY)];
        let legend: Vec<_> = Shape::all().map(|shape| (shape.glyph(), shape.tile())).chain(markers).collect();
        let rows: Vec<_> = text.trim_end().lines().map(str::trim_end).take(crate::MAX_SIDE + 1).collect();
        let mut level = Self::new(Grid::from_text(&rows.join("\n"), &legend)?, Shapes::standard());
        for index in 0..level.grid.cells().len() {
            let tile = level.grid.cells()[index];
            if tile >= EMPTY {
                continue;
            }
            let at = level.grid.cell_at(index);
            level.grid.set(at.x, at.y, EMPTY);
            if tile == GOAL {
                level.goals.push(at);
            } else if let Some(first) = level.spawn.replace(at) {
                let message = format!("a second spawn; the first `S` is on line {}", first.y + 1);
                return Err(Error::new(ErrorKind::Text, message).at(at));
            }
        }
        Ok(level)
    }

    /// The text level that [`Level::from_text`] reads. `S` and `G` hide the shapes of their cells.
    pub fn to_text(&self) -> String {
        let mut glyphs = self.grid.to_text(|_, tile| self.shapes.of(tile).glyph()).into_bytes();
        let goals = self.goals.iter().map(|&goal| (goal, b'G'));
        for (at, glyph) in goals.chain(self.spawn.map(|spawn| (spawn, b'S'))) {
            if let Some(index) = self.grid.index(at.x, at.y) {
                glyphs[index + at.y as usize] = glyph;
            }
        }
        glyphs.into_iter().map(char::from).collect()
    }

    /// The shape at (x, y). Outside the grid is open air.
    #[inline]
    pub fn shape(&self, x: i32, y: i32) -> Shape {
        self.shapes.of(self.grid.get(x, y))
    }

    /// The smallest room that holds `cell`.
    pub fn room_at(&self, cell: Cell) -> Option<&Room> {
        self.rooms.iter().filter(|room| room.rect.contains(cell)).min_by_key(|room| room.rect.size())
    }

    /// Starts a new map in this level's memory: an empty grid with nothing in it or known of it.
    /// Shapes and layers stay, since they belong to the [`Pipeline`](crate::Pipeline).
    pub fn reset(&mut self, width: usize, height: usize) -> Result<(), Error> {
        let Self { grid, spawn, goals, things, rooms, heights, ground_rows, shapes: _, layers: _ } = self;
        *spawn = None;
        goals.clear();
        things.clear();
        rooms.clear();
        heights.clear();
        ground_rows.clear();
        grid.reset(width, height, EMPTY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVERY_GLYPH: &str = ".S..oG\n-^/\\HG\nabcd##\n";

    #[test]
    fn text_survives_a_round_trip() {
        assert_eq!(Level::from_text(EVERY_GLYPH).unwrap().to_text(), EVERY_GLYPH);
    }

    #[test]
    fn white_space_at_the_ends_changes_nothing() {
        let untidy = EVERY_GLYPH.replace('\n', " \t\r\n") + "\r\n\n";
        assert_eq!(Level::from_text(&untidy), Level::from_text(EVERY_GLYPH));
    }

    #[test]
    fn two_spawns_are_refused() {
        assert_eq!(Level::from_text("S.\n.S").unwrap_err().at, Some(Cell::new(1, 1)));
    }
}
