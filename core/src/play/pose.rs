//! Where a character is, in its own whole units of length. y grows downwards.

use std::ops::Range;

use crate::{Cell, Level, Rect};

/// What a state looks like from outside.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The middle of the box.
    pub x: i64,
    /// The box's lower edge: the feet.
    pub y: i64,
    /// -1 or 1 at full speed to the left or right, otherwise 0.
    pub pace: i8,
    /// It stands on something.
    pub grounded: bool,
    /// It stands, or holds on to something.
    pub has_footing: bool,
}

/// Lengths in a character's units.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// A pixel.
    pub px: i64,
    /// The side of a cell.
    pub tile: i64,
    /// From the middle of the box to a side.
    pub half_width: i64,
    /// From the top of the box to the feet.
    pub height: i64,
}

impl Scale {
    /// A length in units, in pixels.
    pub(crate) fn pixels(self, units: i64) -> f64 {
        units as f64 / self.px as f64
    }

    /// The cell that holds the lowest point of the box's middle line.
    #[inline]
    pub(crate) fn cell_of(self, pose: Pose) -> Cell {
        let index = |place: i64| place.div_euclid(self.tile).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Cell::new(index(pose.x), index(pose.y - 1))
    }

    /// The columns or rows whose inside meets an open stretch. They may lie outside the grid.
    #[inline]
    pub(crate) fn cells_over(self, stretch: Range<i64>) -> Range<i64> {
        stretch.start.div_euclid(self.tile)..(stretch.end - 1).div_euclid(self.tile) + 1
    }

    /// The columns and the rows that the box overlaps.
    #[inline(always)]
    pub(crate) fn overlapped(self, Pose { x, y, .. }: Pose) -> [Range<i64>; 2] {
        [self.cells_over(x - self.half_width..x + self.half_width), self.cells_over(y - self.height..y)]
    }

    /// The cells that the box overlaps once it has grown by `margin` on every side.
    #[inline]
    pub(crate) fn covered(self, Pose { x, y, .. }: Pose, margin: i64) -> Rect {
        let half_width = self.half_width + margin;
        self.rect_over(x - half_width..x + half_width, y - self.height - margin..y + margin)
    }

    /// The cells whose inside meets an open rectangle, as far as they are anywhere near a grid.
    #[inline]
    pub(crate) fn rect_over(self, x: Range<i64>, y: Range<i64>) -> Rect {
        const FAR: i64 = 1 << 20;
        let near = |cells: Range<i64>| [cells.start, cells.end].map(|end| end.clamp(-FAR, FAR) as i32);
        let ([x, right], [y, bottom]) = (near(self.cells_over(x)), near(self.cells_over(y)));
        Rect { x, y, width: right - x, height: bottom - y }
    }

    /// The x and the y of the rectangle around all goal cells.
    pub(crate) fn around_goals(self, level: &Level) -> [Range<i64>; 2] {
        let span = |of: fn(&Cell) -> i32| {
            let places = level.goals.iter().map(|goal| i64::from(of(goal)) * self.tile);
            places.clone().min().unwrap_or(0)..places.max().map_or(0, |last| last + self.tile)
        };
        [span(|goal| goal.x), span(|goal| goal.y)]
    }
}

/// How far `place` is outside `stretch`.
pub(crate) fn distance(place: i64, stretch: &Range<i64>) -> i64 {
    (stretch.start - place).max(place - stretch.end).max(0)
}
