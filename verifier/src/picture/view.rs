//! Which cells a picture shows, and how large.

use serde::{Deserialize, Serialize};
use tileproof_core::{Cell, Grid};

use super::{Canvas, Rgb};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Area {
    pub(crate) corner: [u32; 2],
    /// Columns and rows.
    pub(crate) size: [u32; 2],
}

impl Area {
    pub(crate) fn of(grid: &Grid) -> Self {
        Self { corner: [0, 0], size: [grid.width() as u32, grid.height() as u32] }
    }

    /// The part of it, at most of this size, whose middle is nearest to the cell `focus`.
    pub(crate) fn around(self, focus: Cell, size: [u32; 2]) -> Self {
        let focus = [focus.x, focus.y];
        let size = [0, 1].map(|axis| size[axis].min(self.size[axis]));
        let corner = [0, 1].map(|axis| {
            let (least, wanted) = (self.corner[axis], (focus[axis].max(0) as u32).saturating_sub(size[axis] / 2));
            wanted.clamp(least, least + self.size[axis] - size[axis])
        });
        Self { corner, size }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) area: Area,
    /// Pixels along a cell's side.
    pub(crate) scale: usize,
}

impl View {
    /// At `scale`, or as much smaller as keeps it within `pixels`.
    pub(crate) fn within(area: Area, scale: usize, pixels: usize) -> Self {
        let cells = area.size[0] as usize * area.size[1] as usize;
        Self { area, scale: scale.min((pixels / cells).isqrt()).max(1) }
    }

    pub(crate) fn pixels(self) -> [usize; 2] {
        self.area.size.map(|cells| cells as usize * self.scale)
    }

    pub(super) fn canvas(self, color: Rgb) -> Canvas {
        let [width, height] = self.pixels();
        Canvas::new(width, height, color)
    }

    /// Each cell in view, with its top left pixel.
    pub(super) fn cells(self) -> impl Iterator<Item = (Cell, [usize; 2])> {
        let ([left, top], [columns, rows]) = (self.area.corner, self.area.size);
        (0..rows).flat_map(move |y| {
            (0..columns).map(move |x| {
                (Cell::new((left + x) as i32, (top + y) as i32), [x, y].map(|cells| cells as usize * self.scale))
            })
        })
    }

    /// The top left pixel of a cell, if it is in view.
    pub(super) fn corner_of(self, cell: Cell) -> Option<[usize; 2]> {
        let along = |axis: usize, place: i32| {
            let cells = u32::try_from(place).ok()?.checked_sub(self.area.corner[axis])?;
            (cells < self.area.size[axis]).then_some(cells as usize * self.scale)
        };
        Some([along(0, cell.x)?, along(1, cell.y)?])
    }

    /// The pixel at a place that is measured in cells.
    pub(super) fn point(self, place: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (place[axis] - self.area.corner[axis] as f32) * self.scale as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_close_up_stays_inside() {
        let area = Area { corner: [10, 0], size: [100, 8] };
        let corners = [[-5, -5], [60, 4], [500, 500]].map(|[x, y]| area.around(Cell::new(x, y), [40, 20]));
        assert_eq!(corners, [10, 40, 70].map(|left| Area { corner: [left, 0], size: [40, 8] }));
    }
}
