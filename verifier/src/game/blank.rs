//! A game that shows no level is drawn on an empty one.

use tileproof_core::internal::{Ending, Played};
use tileproof_core::{Cell, EMPTY, Grid, Level, Shapes};

/// Of a larger play, only so many columns and rows around the start are drawn.
const MAX_SIDE: i32 = 1024;
/// Cells keep the game's own numbers if that leaves no more than so many unused.
const MAX_UNUSED: i32 = 256;
const MARGIN: i32 = 1;

/// An empty level that holds what was reached, and the game's cell that is its top left one. The cells of `played` are
/// counted from there afterwards.
pub(crate) fn draw_on_blank(played: &mut Played, start: Cell) -> (Level, Cell) {
    let span = |of: fn(&Cell) -> i32| {
        let places = played.reached.iter().map(of);
        let (low, high) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0) + MARGIN);
        let low = if (0..=MAX_UNUSED).contains(&low) { 0 } else { low - MARGIN };
        let first = (of(&start) - MAX_SIDE / 2).min(high + 1 - MAX_SIDE).max(low);
        (first, (high + 1 - first).min(MAX_SIDE) as usize)
    };
    let ((left, width), (top, height)) = (span(|cell| cell.x), span(|cell| cell.y));
    let mut level = Level::new(Grid::new(width, height, EMPTY).expect("it is within the limits"), Shapes::standard());
    let cause = match &mut played.ending {
        Ending::Completable => None,
        Ending::Impossible(cause) | Ending::Undecided(cause) => cause.at.as_mut(),
    };
    let findings = played.findings.iter_mut().map(|finding| &mut finding.at);
    for cell in played.reached.iter_mut().chain(findings).chain(cause).chain([level.spawn.insert(start)]) {
        *cell = Cell::new(cell.x - left, cell.y - top);
    }
    (level, Cell::new(left, top))
}
