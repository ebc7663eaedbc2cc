//! Many maps on one sheet, each under its name.

use tileproof_core::Level;

use super::canvas::{INK, LETTER_WIDTH, LINE_HEIGHT, PAPER};
use super::{Area, Canvas, MAX_PIXELS, View};
use crate::base::{Result, bail};

pub(crate) const MAX_MAPS: u64 = 1024;
const GAP: usize = 12;
const SCALE: usize = 8;
/// Unless a scale is asked for, maps shrink until the sheet has no more pixels than this.
const USUAL_PIXELS: usize = 1 << 24;
/// Names are cut at the start to fit over a map, but are given room for at least this many letters.
const LEAST_LETTERS: usize = 15;

/// By default the sheet is about as wide as a screen is, for its height.
pub(crate) fn draw(
    maps: &[(String, Level)],
    columns: Option<usize>,
    scale: Option<usize>,
    mut draw_map: impl FnMut(&Level, View) -> Result<Canvas>,
) -> Result<Canvas> {
    let size = [0, 1].map(|axis| maps.iter().map(|(_, level)| Area::of(&level.grid).size[axis]).max().unwrap_or(1));
    let largest = Area { corner: [0, 0], size };
    let scale = scale.unwrap_or_else(|| View::within(largest, SCALE, USUAL_PIXELS / maps.len()).scale);
    let [width, height] = View { area: largest, scale }.pixels();
    let slot = [width.max(LEAST_LETTERS * LETTER_WIDTH) + GAP, height + LINE_HEIGHT + GAP];
    let like_a_screen = (1.5 * (maps.len() * slot[1]) as f64 / slot[0] as f64).sqrt().round() as usize;
    let columns = columns.unwrap_or(like_a_screen).clamp(1, maps.len());
    let (width, height) = (columns * slot[0] + GAP, maps.len().div_ceil(columns) * slot[1] + GAP);
    check_size([width, height])?;
    let mut sheet = Canvas::new(width, height, PAPER);
    for (index, (name, level)) in maps.iter().enumerate() {
        let (left, top) = (GAP + index % columns * slot[0], GAP + index / columns * slot[1]);
        sheet.write([left, top], &shortened(name, (slot[0] - GAP) / LETTER_WIDTH), INK);
        sheet.paste([left, top + LINE_HEIGHT], &draw_map(level, View { area: Area::of(&level.grid), scale })?);
    }
    Ok(sheet)
}

/// A path loses its folders first.
fn shortened(name: &str, letters: usize) -> String {
    let fits = |name: &&str| name.chars().count() <= letters;
    let whole = [name, name.rsplit(std::path::is_separator).next().unwrap_or(name)].into_iter().find(fits);
    let end = || "...".chars().chain(name.chars().skip(name.chars().count() + 3 - letters)).collect();
    whole.map_or_else(end, str::to_owned)
}

pub(crate) fn check_size([width, height]: [usize; 2]) -> Result<()> {
    if width.saturating_mul(height) > MAX_PIXELS {
        bail!("the picture would be {width} x {height} pixels, past the limit of {MAX_PIXELS} (2^26); lower --scale");
    }
    Ok(())
}
