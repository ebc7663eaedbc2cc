//! A level in glyphs, with what was found drawn over it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use tileproof_core::internal::Gather;
use tileproof_core::{Cell, EMPTY, FindingKind, Level, Shape};

use crate::base::{BAD, GOOD, STRONG, WARNING, printable, styled};
use crate::examined::Examined;
use crate::formats::export::plain;
use crate::picture::{Palette, Route, Sign};

use crate::recipe::Recipe;

const FAINT: Style = Style::new().dimmed();
const COLUMNS_A_LABEL: usize = 10;
/// Room for the highest row's number and a space.
const GUTTER: usize = 5;

/// Where two meet in a cell, the later one shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Reached,
    Route,
    Missed,
    Trap,
    DeadEnd,
    OutOfReach,
    Finding,
    End,
    Filled,
    Cleared,
    Goal,
    Spawn,
}

impl Mark {
    fn look(self) -> (char, Style, &'static str) {
        match self {
            Self::Reached => ('.', FAINT, "reached"),
            Self::Route => ('*', AnsiColor::Cyan.on_default(), "route"),
            Self::Missed => ('x', WARNING, "missed jump"),
            Self::Trap => ('T', BAD, "soft-lock"),
            Self::DeadEnd => ('T', BAD, "dead end"),
            Self::OutOfReach => ('!', BAD, "out of reach"),
            Self::Finding => ('?', WARNING.bold(), "finding"),
            Self::End => ('X', BAD, "where progress ends"),
            Self::Filled => ('+', GOOD.bold(), "solid to add"),
            Self::Cleared => ('~', GOOD.bold(), "cell to clear"),
            Self::Goal => ('G', GOOD.bold(), "goal"),
            Self::Spawn => ('S', STRONG, "spawn"),
        }
    }

    fn painted(self) -> String {
        let (glyph, style, _) = self.look();
        styled(style, glyph)
    }
}

/// A mark for some of a level's cells, in row order.
struct Marks<'a> {
    level: &'a Level,
    cells: Vec<Option<Mark>>,
}

impl<'a> Marks<'a> {
    fn of(recipe: &Recipe, seen: &'a Examined) -> Self {
        let level = &seen.level;
        let mut marks = Self { level, cells: vec![None; level.grid.cells().len()] };
        marks.put_in_air(Mark::Reached, seen.survey.reached.iter().copied());
        let missed_from = seen.route().and_then(|(_, missed_from)| missed_from).unwrap_or(u64::MAX);
        for (tick, [x, y]) in (0..).zip(Route::middles(recipe, seen)).skip(1) {
            let middle = Cell::new(x.floor() as i32, y.floor() as i32);
            marks.put_in_air(if tick > missed_from { Mark::Missed } else { Mark::Route }, [middle]);
        }
        marks.put_in_air(Mark::Trap, seen.survey.traps.iter().copied());
        let things = level.things.iter().flat_map(|thing| thing.rect.cells());
        things.filter_map(|cell| level.grid.index(cell.x, cell.y)).for_each(|index| marks.cells[index] = None);
        marks.put(Mark::OutOfReach, seen.survey.unreachable.iter().copied());
        marks.put(Mark::End, seen.cause().and_then(|cause| cause.at));
        for finding in &seen.findings {
            let mark = match Sign::of(finding.kind) {
                _ if finding.kind == FindingKind::DeadEnd => Mark::DeadEnd,
                Sign::Trap => Mark::Trap,
                Sign::OutOfReach => Mark::OutOfReach,
                _ => Mark::Finding,
            };
            marks.put(mark, [finding.at]);
        }
        for edit in &seen.mend.edits {
            marks.put(if edit.shape == Shape::Solid { Mark::Filled } else { Mark::Cleared }, [edit.at]);
        }
        marks.put(Mark::Goal, level.goals.iter().copied());
        marks.put(Mark::Spawn, level.spawn);
        marks
    }

    fn put(&mut self, mark: Mark, cells: impl IntoIterator<Item = Cell>) {
        for index in cells.into_iter().filter_map(|cell| self.level.grid.index(cell.x, cell.y)) {
            self.cells[index] = self.cells[index].max(Some(mark));
        }
    }

    /// Planks, ramps, ladders and pickups stay in sight.
    fn put_in_air(&mut self, mark: Mark, cells: impl IntoIterator<Item = Cell>) {
        let level = self.level;
        self.put(mark, cells.into_iter().filter(|cell| level.shape(cell.x, cell.y) == Shape::None));
    }

    fn key(&self) -> String {
        let shown: BTreeSet<&Mark> = self.cells.iter().flatten().gather();
        let entries = shown.iter().rev().map(|mark| format!("{} {}", mark.painted(), mark.look().2));
        entries.collect::<Vec<_>>().join("  ")
    }
}

/// With a character, the glyphs are those of the shapes, since that is all it meets. Without, they are the recipe's.
pub(super) fn draw(recipe: &Recipe, seen: &Examined, columns: Option<usize>) -> String {
    let (level, marks, rules) = (&seen.level, Marks::of(recipe, seen), &recipe.checks.rules);
    let glyphs = if recipe.checks.is_proved() {
        plain::with_things(&level.to_text().replace(Shape::None.glyph(), " "), level, rules)
    } else {
        plain::text(level, &recipe.tiles, rules)
    };
    let (palette, width) = (Palette::new(recipe, level), level.grid.width());
    let labels_that_fit = |columns: usize| (columns.saturating_sub(GUTTER) / COLUMNS_A_LABEL).max(1);
    let too_narrow = columns.filter(|&columns| columns < GUTTER + width);
    let strip_width = too_narrow.map_or(width, |columns| labels_that_fit(columns) * COLUMNS_A_LABEL);
    let mut text = String::new();
    for left in (0..width).step_by(strip_width) {
        let strip = left..width.min(left + strip_width);
        _ = writeln!(text, "{}{:GUTTER$}{}", if left == 0 { "" } else { "\n" }, "", styled(FAINT, ruler(&strip)));
        for (y, (line, marks)) in glyphs.lines().zip(marks.cells.chunks(width)).enumerate() {
            let cells = line.chars().zip(level.grid.row(y)).zip(marks).skip(left).take(strip.len());
            let cells: Vec<_> = cells.map(|((glyph, &tile), &mark)| (glyph, tile, mark)).collect();
            let painted = cells.chunk_by(PartialEq::eq).map(|run| match run[0] {
                (_, _, Some(mark)) => mark.painted().repeat(run.len()),
                (' ', ..) => " ".repeat(run.len()),
                (glyph, EMPTY, None) if recipe.checks.is_proved() => {
                    styled(STRONG, glyph.to_string().repeat(run.len()))
                }
                (glyph, tile, None) => palette.paint(tile, glyph.to_string().repeat(run.len())),
            });
            let number = styled(FAINT, format_args!("{y:digits$}", digits = GUTTER - 1));
            let row = format!("{number} {}", painted.collect::<String>());
            _ = writeln!(text, "{}", row.trim_end_matches(' '));
        }
    }
    let things: BTreeSet<_> = level.things.iter().map(|thing| &thing.name).gather();
    let things: Vec<_> =
        things.into_iter().map(|name| format!("{} {}", plain::glyph_of(name, rules), printable(name))).collect();
    let keys = [marks.key(), things.join("  ")].into_iter().filter(|key| !key.is_empty());
    keys.fold(text, |text, key| format!("{text}{:GUTTER$}{key}\n", ""))
}

/// Each label starts over its column.
fn ruler(columns: &Range<usize>) -> String {
    let labels = columns.clone().step_by(COLUMNS_A_LABEL).map(|column| format!("{column:<COLUMNS_A_LABEL$}"));
    labels.collect::<String>().trim_end().to_owned()
}
