//! One seed on one sheet, for `explain`: its verdict in words, the whole level, a close-up and a key.

use super::canvas::{INK, LETTER_WIDTH, LINE_HEIGHT, PAPER};
use super::{Area, Canvas, Evidence, Flat, MAX_PIXELS, Sign, View};
use crate::examined::Examined;
use crate::recipe::Recipe;

const WIDTH: usize = 1280;
const MARGIN: usize = 16;
const CLOSE_UP: [u32; 2] = [40, 14];
const CLOSE_UP_SCALE: usize = WIDTH / CLOSE_UP[0] as usize;
/// A level drawn this large needs no close-up.
const CLEAR_SCALE: usize = 16;
const MAX_CAPTION_LINES: usize = 24;

/// The seed must have given a level.
pub(crate) fn png(caption: &str, recipe: &Recipe, seen: &Examined) -> Vec<u8> {
    let (level, evidence) = (&seen.level, Evidence::of(recipe, seen));
    let (flat, area) = (Flat::new(recipe, level), Area::of(&level.grid));
    let scale = if evidence.focus().is_some() { 4 } else { 8 }.max(WIDTH / area.size[0].max(area.size[1]) as usize);
    let whole = View::within(area, scale.min(CLOSE_UP_SCALE), MAX_PIXELS / 2);
    let mut parts = vec![lettered(caption), evidence.draw(&flat, whole)];
    if let Some(focus) = evidence.focus().filter(|_| whole.scale < CLEAR_SCALE) {
        let close = area.around(focus, CLOSE_UP);
        let pixels = |cells: [u32; 2]| cells.map(|cells| cells as usize * whole.scale);
        parts[1].frame(pixels(close.corner), pixels(close.size), 2, INK);
        let [left, top] = close.corner;
        let (right, bottom) = (left + close.size[0] - 1, top + close.size[1] - 1);
        parts.push(lettered(&format!("Close-up of columns {left} to {right}, rows {top} to {bottom}")));
        parts.push(evidence.draw(&flat, View { area: close, scale: CLOSE_UP_SCALE }));
    }
    parts.extend(key(&evidence.signs(level)));
    stacked(&parts).png()
}

fn lettered(text: &str) -> Canvas {
    let lines: Vec<_> = text.lines().flat_map(wrapped).take(MAX_CAPTION_LINES).collect();
    let mut canvas = Canvas::new(WIDTH, lines.len() * LINE_HEIGHT, PAPER);
    lines.iter().enumerate().for_each(|(index, line)| canvas.write([0, index * LINE_HEIGHT], line, INK));
    canvas
}

fn wrapped(line: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in line.split_inclusive(' ') {
        match lines.last_mut() {
            Some(last) if last.chars().chain(word.chars()).count() <= WIDTH / LETTER_WIDTH => *last += word,
            _ => lines.push(format!("    {word}")),
        }
    }
    lines
}

/// In as many rows as it needs.
fn key(signs: &[Sign]) -> Vec<Canvas> {
    let (mut rows, mut left) = (Vec::new(), WIDTH);
    for sign in signs {
        let sample = sign.sample();
        let indent = sample.width + LETTER_WIDTH / 2;
        let width = indent + sign.meaning().len() * LETTER_WIDTH;
        if left + width > WIDTH {
            rows.push(Canvas::new(WIDTH, LINE_HEIGHT, PAPER));
            left = 0;
        }
        let row = rows.last_mut().expect("the first sign starts a row");
        row.paste([left, 0], &sample);
        row.write([left + indent, 0], sign.meaning(), INK);
        left += width + 3 * LETTER_WIDTH / 2;
    }
    rows
}

fn stacked(parts: &[Canvas]) -> Canvas {
    let width = parts.iter().map(|part| part.width).max().unwrap_or(0) + 2 * MARGIN;
    let height = parts.iter().map(|part| part.height + MARGIN).sum::<usize>() + MARGIN;
    let (mut canvas, mut top) = (Canvas::new(width, height, PAPER), MARGIN);
    for part in parts {
        canvas.paste([MARGIN, top], part);
        top += part.height + MARGIN;
    }
    canvas
}
