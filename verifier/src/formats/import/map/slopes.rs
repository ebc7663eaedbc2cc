//! Ramps that a layer does not give cell by cell: those that span several, and those that could face either way.

use std::collections::BTreeSet;

use tileproof_core::{Cell, Level, Shape};

use crate::formats::import::Area;
use crate::formats::import::flips::ramp;

/// The part at `cell` of one tile of this shape that covers all of the square `area`.
pub(super) fn part_of(shape: Shape, area: Area, cell: Cell) -> Shape {
    if shape == Shape::OneWay && cell.y > area.top {
        return Shape::None;
    }
    let Some((left, right)) = shape.ramp_heights() else { return shape };
    let (left, right) = (i32::from(left), i32::from(right));
    // In half cells, above the bottom of `cell`.
    let height =
        |x: i32| left * area.width() as i32 + (right - left) * (x - area.left) - 2 * (area.bottom - 1 - cell.y);
    match [height(cell.x), height(cell.x + 1)].map(|height| height.clamp(0, 2) as u8) {
        [0, 0] => Shape::None,
        [left, right] => ramp((left, right)).unwrap_or(Shape::Solid),
    }
}

/// Tells which way the tiles that mean `slope` face, from what lies around them.
pub(super) struct Neighbours<'a> {
    level: &'a Level,
    slopes: BTreeSet<[i32; 2]>,
}

impl<'a> Neighbours<'a> {
    /// `level` has all but the slopes.
    pub(super) fn new(level: &'a Level, slopes: &[Area]) -> Self {
        Self { level, slopes: slopes.iter().flat_map(|area| area.cells()).map(|at| [at.x, at.y]).collect() }
    }

    /// A ramp leans on a block, or else on another ramp.
    fn support(&self, x: i32, y: i32) -> u8 {
        match self.level.shape(x, y) {
            Shape::Solid => 2,
            shape => u8::from(shape.ramp_heights().is_some() || self.slopes.contains(&[x, y])),
        }
    }

    fn leaning(&self, area: Area) -> Option<Shape> {
        match self.support(area.left - 1, area.bottom - 1).cmp(&self.support(area.right, area.bottom - 1)) {
            std::cmp::Ordering::Less => Some(Shape::SlopeR),
            std::cmp::Ordering::Greater => Some(Shape::SlopeL),
            std::cmp::Ordering::Equal => None,
        }
    }

    /// Nothing for one that hangs from a ceiling, has the same on both sides, or is part of a longer, flatter ramp.
    pub(super) fn facing(&self, area: Area) -> Option<Shape> {
        let hangs = self.support(area.left, area.top - 1) > self.support(area.left, area.bottom);
        let shape = self.leaning(area).filter(|_| !hangs)?;
        let side = area.width() as i32;
        let is_continued = [-side, side].into_iter().any(|step| {
            let beside = area.seen_from(Cell::new(step, 0));
            self.slopes.contains(&[beside.left, beside.top]) && self.leaning(beside).is_none_or(|other| other == shape)
        });
        (!is_continued).then_some(shape)
    }
}
