//! Tiled's flips, which are the top bits of a tile's number, and what they make of a shape.

use tileproof_core::Shape;

use super::Note;

pub(super) const FLIPPED_ACROSS: u32 = 1 << 31;
pub(super) const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << FIRST_FLIP_BIT;
pub(super) const FIRST_FLIP_BIT: u32 = 29;
/// One more bit turns the tiles of hexagonal maps.
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

fn flips(gid: u32) -> [bool; 3] {
    [FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY].map(|bit| gid & bit != 0)
}

pub(super) fn is_on_end(gid: u32) -> bool {
    gid & FLIPPED_DIAGONALLY != 0
}

/// The flips that come to those of `gid`, followed by `quarters` of a clockwise turn.
pub(super) fn turned(gid: u32, quarters: u8) -> u32 {
    let quarter = |[across, down, diagonally]: [bool; 3], _| [!down, across, !diagonally];
    let [across, down, diagonally] = (0..quarters).fold(flips(gid), quarter).map(u32::from);
    across * FLIPPED_ACROSS + down * FLIPPED_DOWN + diagonally * FLIPPED_DIAGONALLY
}

/// What stands for `shape` after the flips of `gid`, and a note on `subject` if the model has no such shape.
pub(super) fn flipped(shape: Shape, gid: u32, subject: &str) -> (Shape, Option<Note>) {
    let instead = |shape, topic| (shape, Some(Note::loss(topic, subject)));
    match exactly_flipped(shape, gid) {
        Some(shape) => (shape, None),
        None if shape == Shape::OneWay => instead(shape, "planks that are turned over or on end are taken as upright"),
        None => instead(Shape::Solid, "ramps that are turned over or on end are taken as solid"),
    }
}

fn exactly_flipped(shape: Shape, gid: u32) -> Option<Shape> {
    let [mut across, mut down, diagonally] = flips(gid);
    if shape == Shape::OneWay {
        return (!down && !diagonally).then_some(shape);
    }
    let Some((left, right)) = shape.ramp_heights() else { return Some(shape) };
    match shape {
        // The diagonal flip comes first. It keeps the bottom right corner, and sends the bottom left to the top right.
        Shape::SlopeL if diagonally => (across, down) = (!across, !down),
        _ if diagonally && shape != Shape::SlopeR => return None,
        _ => {}
    }
    ramp(if across { (right, left) } else { (left, right) }).filter(|_| !down)
}

/// The ramp with these heights at its left and right, in half cells.
pub(super) fn ramp(heights: (u8, u8)) -> Option<Shape> {
    Shape::all().find(|shape| shape.ramp_heights() == Some(heights))
}
