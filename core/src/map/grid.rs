use crate::{Cell, Error, ErrorKind, simd};

/// A tile id, from 0 to 32,767, or [`EMPTY`].
pub type Tile = i16;

/// The tile of a cell that holds nothing, and of everything outside a grid.
pub const EMPTY: Tile = -1;

/// The greatest width or height of a grid.
pub const MAX_SIDE: usize = 8192;

/// The most cells in a grid.
pub const MAX_CELLS: usize = 1 << 24;

/// A rectangle of tiles, stored flat in row order.
///
/// ```
/// use tileproof_core::{Cell, EMPTY, Grid};
///
/// let mut map = Grid::new(4, 3, 0)?;
/// let hut = Grid::from_text("#.\n##", &[('#', 7), ('.', EMPTY)])?;
/// map.stamp(&hut, Cell::new(2, 1));
/// assert_eq!(map.row(1), [0, 0, 7, 0]);
/// assert_eq!(map.get(-1, 0), EMPTY);
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Vec<Tile>,
}

impl Grid {
    /// A grid filled with one tile. Fails as [`Grid::check_size`] does.
    pub fn new(width: usize, height: usize, fill: Tile) -> Result<Self, Error> {
        let mut grid = Self::default();
        grid.reset(width, height, fill)?;
        Ok(grid)
    }

    /// Refuses a side of 0 or above [`MAX_SIDE`], and more than [`MAX_CELLS`] cells.
    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        for (key, side) in [("width", width), ("height", height)] {
            if !(1..=MAX_SIDE).contains(&side) {
                return Err(Error::setting(key, format!("a grid's {key} must be from 1 to {MAX_SIDE}, not {side}")));
            }
        }
        if width * height > MAX_CELLS {
            let message = format!("{width} x {height} is past the limit of {MAX_CELLS} (2^24) cells");
            return Err(Error::setting("width", message));
        }
        Ok(())
    }

    /// Reads one row a line and one cell a character. Short rows are padded with [`EMPTY`].
    pub fn from_text(text: &str, legend: &[(char, Tile)]) -> Result<Self, Error> {
        let width = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        if width == 0 {
            return Err(Error::new(ErrorKind::Text, "there are no cells"));
        }
        let mut grid = Self::new(width, text.lines().count(), EMPTY)
            .map_err(|too_big| Error::new(ErrorKind::Text, too_big.message))?;
        for (y, (line, row)) in text.lines().zip(grid.cells.chunks_exact_mut(width)).enumerate() {
            for (x, (glyph, cell)) in line.chars().zip(row).enumerate() {
                let Some(&(_, tile)) = legend.iter().find(|entry| entry.0 == glyph) else {
                    let known: String = legend.iter().map(|entry| entry.0).collect();
                    let message = format!("{glyph:?} is not one of the glyphs `{known}`");
                    return Err(Error::new(ErrorKind::Text, message).at(Cell::new(x as i32, y as i32)));
                };
                *cell = tile;
            }
        }
        Ok(grid)
    }

    /// One line a row, each ending in a newline.
    pub fn to_text(&self, mut glyph: impl FnMut(Cell, Tile) -> char) -> String {
        let mut text = String::with_capacity(self.cells.len() + self.height);
        for (y, row) in self.rows().enumerate() {
            text.extend(row.iter().enumerate().map(|(x, &tile)| glyph(Cell::new(x as i32, y as i32), tile)));
            text.push('\n');
        }
        text
    }

    /// Gives the grid a new size and fills it, keeping its memory. Fails as [`Grid::check_size`] does.
    pub fn reset(&mut self, width: usize, height: usize, fill: Tile) -> Result<(), Error> {
        Self::check_size(width, height)?;
        (self.width, self.height) = (width, height);
        self.cells.clear();
        self.cells.resize(width * height, fill);
        Ok(())
    }

    /// Becomes a copy of `source`, keeping its memory.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        (self.width, self.height) = (source.width, source.height);
        self.cells.clone_from(&source.cells);
    }

    /// Columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Every cell, in row order.
    #[inline]
    pub fn cells(&self) -> &[Tile] {
        &self.cells
    }

    /// Every cell, in row order.
    #[inline]
    pub fn cells_mut(&mut self) -> &mut [Tile] {
        &mut self.cells
    }

    /// How many cells hold `tile`.
    pub fn count(&self, tile: Tile) -> usize {
        simd::vectorize(simd::inlined!(|| {
            let mut count = 0;
            // Sums as narrow as the cells keep every lane of a vector busy.
            for cells in self.cells.chunks(1 << 15) {
                count += usize::from(cells.iter().fold(0_u16, |sum, &cell| sum + u16::from(cell == tile)));
            }
            count
        }))
    }

    /// Row `y`. Panics outside the grid.
    #[inline]
    pub fn row(&self, y: usize) -> &[Tile] {
        &self.cells[y * self.width..][..self.width]
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.cells.chunks_exact(self.width.max(1))
    }

    /// The position of (x, y) in [`Grid::cells`], if it lies inside.
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (x as u32 as usize, y as u32 as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// The cell at a position in [`Grid::cells`].
    #[inline]
    pub fn cell_at(&self, index: usize) -> Cell {
        Cell::new((index % self.width) as i32, (index / self.width) as i32)
    }

    /// The tile at (x, y); [`EMPTY`] outside the grid.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Tile {
        self.index(x, y).map_or(EMPTY, |index| self.cells[index])
    }

    /// Sets the tile at (x, y). Outside the grid it does nothing.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        if let Some(index) = self.index(x, y) {
            self.cells[index] = tile;
        }
    }

    /// Copies `source` in with its top left cell at `origin`. Its [`EMPTY`] cells are transparent,
    /// and what falls outside is cut off.
    pub fn stamp(&mut self, source: &Self, origin: Cell) {
        for (index, &tile) in source.cells.iter().enumerate().filter(|(_, tile)| **tile != EMPTY) {
            let at = source.cell_at(index);
            self.set(origin.x.saturating_add(at.x), origin.y.saturating_add(at.y), tile);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEGEND: [(char, Tile); 3] = [('.', EMPTY), ('#', 1), ('é', 2)];

    #[test]
    fn text_pads_short_rows_and_counts_characters() {
        let grid = Grid::from_text("#é#\r\n#\r\n", &LEGEND).unwrap();
        assert_eq!((grid.width(), grid.cells()), (3, &[1, 2, 1, 1, EMPTY, EMPTY][..]));
    }

    #[test]
    fn counts_are_right_around_every_block_size() {
        for (width, height) in [(1, 1), (63, 1), (64, 1), (65, 3), (1024, 32), (1023, 131)] {
            let mut grid = Grid::new(width, height, 7).unwrap();
            assert_eq!(grid.count(7), width * height);
            grid.cells_mut().iter_mut().step_by(3).for_each(|cell| *cell = EMPTY);
            assert_eq!(grid.count(EMPTY), (width * height).div_ceil(3));
        }
    }

    #[test]
    fn an_unknown_glyph_is_placed() {
        let error = Grid::from_text("##\né?", &LEGEND).unwrap_err();
        assert!(error.to_string().starts_with("line 2, column 2: '?'"), "{error}");
    }

    #[test]
    fn a_stamp_is_cut_at_every_edge() {
        let stamp = Grid::from_text("é.\n.#", &LEGEND).unwrap();
        let mut grid = Grid::new(2, 2, 0).unwrap();
        for origin in [Cell::new(-1, -1), Cell::new(1, 1), Cell::new(i32::MAX, i32::MIN)] {
            grid.stamp(&stamp, origin);
        }
        assert_eq!(grid.cells(), [1, 0, 0, 2]);
    }

    #[test]
    fn sizes_past_the_limits_are_refused() {
        assert!(Grid::check_size(8192, 2048).is_ok());
        for (width, height) in [(0, 1), (1, 8193), (8192, 2049), (usize::MAX, usize::MAX)] {
            assert!(Grid::check_size(width, height).is_err(), "{width} x {height}");
        }
    }
}
