//! Columns that line up on a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{STRONG, styled};

pub(crate) struct Table {
    right_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` aligns its column to the right.
    pub(crate) fn new<S: AsRef<str>>(headings: impl IntoIterator<Item = S>) -> Self {
        let column = |heading: S| {
            let heading = heading.as_ref();
            (heading.starts_with('>'), styled(STRONG, heading.trim_start_matches('>')))
        };
        let (right_aligned, headings) = headings.into_iter().map(column).unzip();
        Self { right_aligned, rows: vec![headings] }
    }

    /// Cells may be styled; users' text in them must already be [`printable`](super::printable).
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}

fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell).map(UnicodeWidthStr::width).sum()
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column| self.rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| width(cell)).max();
        let widths: Vec<_> = (0..self.right_aligned.len()).map(|column| widest(column).unwrap_or(0)).collect();
        for row in &self.rows {
            let mut line = String::new();
            for ((cell, column_width), &right) in row.iter().zip(&widths).zip(&self.right_aligned) {
                let padding = " ".repeat(column_width - width(cell));
                line += &if right { format!("{padding}{cell}  ") } else { format!("{cell}{padding}  ") };
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
