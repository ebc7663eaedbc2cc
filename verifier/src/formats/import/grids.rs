//! Lifts the grids out of JSON text before a general parser sees it, which would spend most of a served level's
//! time on their numbers. Whatever is unusual stays in the text.

use std::fmt::Write;

use tileproof_core::{EMPTY, Grid, MAX_CELLS, Tile};

/// A lifted grid leaves a number in its place: this one, less its index.
pub(super) const FIRST_PLACEHOLDER: u64 = u64::MAX;

/// The text with a placeholder in place of each plain `"grid"` or `"cells"`, and those grids.
pub(super) fn lift(mut text: &str) -> (String, Vec<Option<Grid>>) {
    let (mut rest, mut grids) = (String::new(), Vec::new());
    while let Some(colon) = text.find(':') {
        let (head, value) = text.split_at(colon + 1);
        rest += head;
        text = value;
        let mut reader = Reader(value.as_bytes());
        if (head.ends_with("\"grid\":") || head.ends_with("\"cells\":"))
            && let Some(grid) = reader.grid()
        {
            _ = write!(rest, "{} ", FIRST_PLACEHOLDER - grids.len() as u64);
            grids.push(Some(grid));
            text = &value[value.len() - reader.0.len()..];
        }
    }
    (rest + text, grids)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    /// The next byte that is not white space.
    fn next(&mut self) -> Option<u8> {
        loop {
            let (&byte, rest) = self.0.split_first()?;
            self.0 = rest;
            if !matches!(byte, b' ' | b'\t' | b'\r' | b'\n') {
                return Some(byte);
            }
        }
    }

    /// A list that is not empty.
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        (self.next()? == b'[').then_some(())?;
        loop {
            item(self)?;
            match self.next()? {
                b',' => {}
                end => return (end == b']').then_some(()),
            }
        }
    }

    fn tile(&mut self) -> Option<Tile> {
        match self.next()? {
            b'-' => {
                let [b'1', rest @ ..] = self.0 else { return None };
                self.0 = rest;
                Some(EMPTY)
            }
            b'0' => Some(0),
            first @ b'1'..=b'9' => {
                let mut tile = Tile::from(first - b'0');
                while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
                    tile = tile.checked_mul(10)?.checked_add(Tile::from(digit - b'0'))?;
                    self.0 = rest;
                }
                Some(tile)
            }
            _ => None,
        }
    }

    fn grid(&mut self) -> Option<Grid> {
        let (mut cells, mut width, mut height) = (Vec::new(), None, 0);
        self.list(|row| {
            row.list(|cell| {
                cells.push(cell.tile()?);
                (cells.len() <= MAX_CELLS).then_some(())
            })?;
            height += 1;
            (cells.len() == *width.get_or_insert(cells.len()) * height).then_some(())
        })?;
        let mut grid = Grid::new(width?, height, EMPTY).ok()?;
        grid.cells_mut().copy_from_slice(&cells);
        Some(grid)
    }
}
