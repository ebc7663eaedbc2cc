//! A level's glyphs in colour.

use anstyle::{Ansi256Color, Style};
use tileproof_core::{EMPTY, Level, Tile};

use super::Palette;
use crate::base::styled;

impl Palette<'_> {
    /// Uses the 6 x 6 x 6 colour cube, which more terminals have than true colour.
    pub(crate) fn paint(&self, tile: Tile, glyphs: impl std::fmt::Display) -> String {
        let [red, green, blue] = self.color(tile).map(|channel| channel.saturating_sub(35) / 40);
        let style =
            if tile == EMPTY { Style::new() } else { Ansi256Color(16 + 36 * red + 6 * green + blue).on_default() };
        styled(style, glyphs)
    }

    /// Colours `text`, which has a glyph for each cell of `level` and a line for each row.
    pub(crate) fn paint_map(&self, level: &Level, text: &str) -> String {
        let row = |(tiles, line): (&[Tile], &str)| {
            let mut glyphs = line.chars();
            let run = |run: &[Tile]| self.paint(run[0], glyphs.by_ref().take(run.len()).collect::<String>());
            tiles.chunk_by(Tile::eq).map(run).collect::<String>() + "\n"
        };
        level.grid.rows().zip(text.lines()).map(row).collect()
    }
}
