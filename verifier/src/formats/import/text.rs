//! Text levels: one character a cell.

use std::collections::BTreeSet;
use std::path::Path;

use tileproof_core::internal::Gather;
use tileproof_core::{Cell, EMPTY, Grid, Layer, Level, Shapes, Tile};

use super::legend::Legend;
use super::{Draft, Importer, Note, listed, quoted};
use crate::base::{Problem, Result};
use crate::checks::{GLYPH_LAYER, glyph_as_tile};
use crate::settings::Meaning;

/// As in [`Level::from_text`], short rows end in air, and white space at the ends is not part of the level.
pub(super) fn read(origin: &Path, text: &str, importer: &Importer) -> Result<Draft> {
    let legend = &importer.legend;
    let Layout { body, width, height, short_rows } = Layout::of(origin, text)?;
    let rows = || body.lines().map(str::trim_end);
    let grid = Grid::new(width, height, EMPTY).map_err(|too_big| Problem::in_file(origin, too_big.message))?;
    let mut draft = Draft::new(Level::new(grid, Shapes::standard()));
    draft.first_line = Some(text[..text.trim_end().len() - body.len()].matches('\n').count() + 1);

    // Most cells need no more than this table; markers, notes and the rest of Unicode take the long way.
    let mut plain: [Option<Tile>; 256] = [None; 256];
    let mut counts = vec![0; legend.glyphs.len()];
    for (y, row) in rows().enumerate() {
        let cells = &mut draft.level.grid.cells_mut()[y * width..][..width];
        // Most rows need no decoding either.
        let mut done = 0;
        for (&byte, cell) in row.as_bytes().iter().zip(&mut *cells) {
            let Some(tile) = plain[usize::from(byte)] else { break };
            (*cell, done) = (tile, done + 1);
        }
        for (x, (character, cell)) in (done..).zip(row[done..].chars().zip(&mut cells[done..])) {
            if let Some(&Some(tile)) = plain.get(character as usize) {
                *cell = tile;
                continue;
            }
            let known = legend.position(character).and_then(|index| Some((index, legend.glyphs[index].meaning?)));
            let Some((index, meaning)) = known else {
                return Err(unknown_glyph(origin, text, character, legend));
            };
            counts[index] += 1;
            *cell = meaning.shape().tile();
            if legend.glyphs[index].note.as_ref().is_some_and(|note| note.is_loss) {
                draft.remarks.first_loss.get_or_insert(Cell::new(x as i32, y as i32));
            }
            match meaning {
                Meaning::Spawn => draft.spawns.push(Cell::new(x as i32, y as i32)),
                Meaning::Goal => draft.level.goals.push(Cell::new(x as i32, y as i32)),
                Meaning::Thing(_) => draft.level.things.push(importer.thing(meaning, Cell::new(x as i32, y as i32))),
                _ if character.is_ascii() && legend.glyphs[index].note.is_none() => {
                    plain[character as usize] = Some(*cell);
                }
                _ => {}
            }
        }
    }
    if short_rows > 0 {
        draft.remarks.tally(Note::new("rows that are shorter than the longest end in air", ""), short_rows);
    }
    let used = legend.glyphs.iter().zip(counts).filter(|&(_, count)| count > 0);
    for (glyph, count) in used.clone() {
        if !glyph.is_own {
            let meaning = glyph.meaning.map_or("", |meaning| importer.name_of(meaning));
            draft.remarks.readings.push(format!("glyph {}: {meaning}", quoted(&glyph.character.to_string())));
        }
        if let Some(note) = &glyph.note {
            draft.remarks.tally(note.clone(), count);
        }
    }
    if used.clone().all(|(glyph, _)| glyph.is_own) {
        return Ok(draft);
    }
    // Glyphs that share a shape are still different maps, so the digest has to see them.
    let mut drawn = draft.level.grid.clone();
    let air = used.map(|(glyph, _)| glyph).filter(|glyph| short_rows > 0 && glyph.meaning == Some(Meaning::None));
    let commonest = air.map(|glyph| glyph.character).max_by_key(|&character| body.matches(character).count());
    drawn.cells_mut().fill(glyph_as_tile(commonest.unwrap_or(' ')));
    for (row, cells) in rows().zip(drawn.cells_mut().chunks_exact_mut(width)) {
        row.chars().zip(cells).for_each(|(character, cell)| *cell = glyph_as_tile(character));
    }
    draft.level.layers.push(Layer::new(GLYPH_LAYER, drawn));
    Ok(draft)
}

/// The part of a text that is the level.
struct Layout<'a> {
    body: &'a str,
    width: usize,
    height: usize,
    /// Not counted where air is written as spaces, since editors strip those.
    short_rows: usize,
}

impl<'a> Layout<'a> {
    fn of(origin: &Path, text: &'a str) -> Result<Self> {
        let text = text.trim_end();
        // An empty line is a row of air only in a file that leaves its air blank.
        let has_blank_air = text.contains(' ') && text.lines().any(|row| row.trim_end().contains(' '));
        let body = if has_blank_air { text } else { text.trim_start() };
        let (mut width, mut height, mut full_rows, mut start) = (0, 0, 0, text.len() - body.len());
        for line in body.split_inclusive('\n') {
            let length = line.trim_end().chars().count();
            if length == 0 && !has_blank_air {
                let cause = "this empty line splits the level; remove it, fill it with air, or save one level a file";
                return Err(Problem::at(origin, text, start..start, cause));
            }
            if length > width {
                (width, full_rows) = (length, 0);
            }
            full_rows += usize::from(length == width);
            (height, start) = (height + 1, start + line.len());
        }
        Ok(Self { body, width, height, short_rows: if has_blank_air { 0 } else { height - full_rows } })
    }
}

fn unknown_glyph(origin: &Path, text: &str, character: char, legend: &Legend) -> Problem {
    let is_cell = |&(start, _): &(usize, char)| !text[start..].lines().next().unwrap_or("").trim_end().is_empty();
    let start = text.char_indices().filter(|&(_, found)| found == character).find(is_cell).map_or(0, |found| found.0);
    let cause = if let Some(index) = legend.position(character) {
        let tags = listed(legend.glyphs[index].tags.iter().map(|tag| quoted(tag)));
        format!("the tags of {character:?} ({tags}) do not say what it is; give it a meaning in [import.glyphs]")
    } else if character == '\r' {
        "lines end in a carriage return alone; save the file with LF or CRLF line ends".to_owned()
    } else {
        let known: String = legend.glyphs.iter().map(|glyph| glyph.character).collect();
        let is_other = |&other: &char| other != character && !other.is_whitespace() && legend.position(other).is_none();
        let others: BTreeSet<_> = text.chars().filter(is_other).gather();
        let others = listed(others.iter().map(|other| format!("{other:?}")));
        let nor = if others.is_empty() { others } else { format!(" (nor {others})") };
        let fix = "give it a meaning in [import.glyphs], or name a legend file in `import.legend`";
        format!("{character:?} is not one of the glyphs {}{nor}; {fix}", quoted(&known))
    };
    Problem::at(origin, text, start..start + character.len_utf8(), cause)
}
