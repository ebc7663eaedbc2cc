//! Boxes that need not lie on the grid.

/// How far from a cell's border, in cells, an edge still counts as lying on it.
pub(super) const SNAP: f64 = 0.01;

pub(super) const ROUNDED: &str = "rounded to whole cells";

/// The corners of a box, in cells. A tile's are counted from the top left of the cell that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub low: [f64; 2],
    pub high: [f64; 2],
}

impl Footprint {
    pub(crate) const CELL: Self = Self { low: [0.0; 2], high: [1.0; 2] };

    pub(super) fn size(self) -> [f64; 2] {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub(super) fn is_one_cell_large(self) -> bool {
        self.size().iter().all(|side| (side - 1.0).abs() < SNAP)
    }

    pub(super) fn is_on_grid(self) -> bool {
        self.low.iter().chain(&self.high).all(|edge| (edge - edge.round()).abs() < SNAP)
    }

    /// Along one axis, the cells whose middles it covers, or else the one under its middle.
    pub(super) fn span(self, axis: usize) -> [f64; 2] {
        let (low, high) = (self.low[axis], self.high[axis]);
        let (first, end, middle) = (low.round(), high.round(), f64::midpoint(low, high).floor());
        if first < end { [first, end] } else { [middle, middle + 1.0] }
    }

    /// The way from a tile's own cell to the nearest one that it is drawn on. It stays if it covers half of its own.
    pub(super) fn shift(self) -> [f64; 2] {
        [0, 1].map(|axis| {
            let ([first, end], covered) = (self.span(axis), self.high[axis].min(1.0) - self.low[axis].max(0.0));
            if covered >= 0.5 { 0.0 } else { 0_f64.max(first).min(end - 1.0) }
        })
    }
}
