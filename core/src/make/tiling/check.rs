//! Checks a finished map against its rules. It calls nothing in the solver, so that one fault cannot hide in both.

use super::{Area, Tiling};
use crate::{Cell, Finding, FindingKind, Grid, Side, Tile};

impl Tiling {
    /// Reports each unknown tile, each pair that the rules forbid, and each cell that breaks `allowed`.
    /// The map may have any size; edges are its own.
    pub fn check(&self, map: &Grid, mut report: impl FnMut(Finding)) {
        let mut report = |at, message| report(Finding::proved(FindingKind::BrokenRule, at, message));
        self.check_pairs(map, &mut report);
        self.check_allowed(map, &mut report);
    }

    fn check_pairs(&self, map: &Grid, report: &mut impl FnMut(Cell, String)) {
        let rules = &self.rules;
        for (y, row) in map.rows().enumerate() {
            let below = map.rows().nth(y + 1).or(self.periodic.then(|| map.row(0)));
            let wrapped = self.periodic.then_some(&row[0]);
            for (x, &tile) in row.iter().enumerate() {
                let at = Cell::new(x as i32, y as i32);
                if rules.position(tile).is_none() {
                    report(at, format!("{} is not in the rules", rules.label(tile)));
                    continue;
                }
                let mut check = |side, place, neighbour| {
                    // An unknown neighbour is reported once, at its own cell.
                    if !rules.allows(tile, side, neighbour) && rules.position(neighbour).is_some() {
                        report(at, self.forbidden(tile, place, neighbour));
                    }
                };
                if let Some(&right) = row.get(x + 1).or(wrapped) {
                    check(Side::Right, "to its right", right);
                }
                if let Some(below) = below {
                    check(Side::Down, "below it", below[x]);
                }
            }
        }
    }

    #[cold]
    fn forbidden(&self, tile: Tile, place: &str, neighbour: Tile) -> String {
        format!("{} may not have {} {place}", self.rules.label(tile), self.rules.label(neighbour))
    }

    fn check_allowed(&self, map: &Grid, report: &mut impl FnMut(Cell, String)) {
        let (right, bottom) = (map.width() as i32 - 1, map.height() as i32 - 1);
        let last = |first: i32, count: usize| first.saturating_add(i32::try_from(count).unwrap_or(i32::MAX) - 1);
        for (index, allowed) in self.allowed.iter().enumerate() {
            let (x0, y0, x1, y1) = match allowed.area {
                Area::All => (0, 0, right, bottom),
                Area::Edge(Side::Up) => (0, 0, right, 0),
                Area::Edge(Side::Right) => (right, 0, right, bottom),
                Area::Edge(Side::Down) => (0, bottom, right, bottom),
                Area::Edge(Side::Left) => (0, 0, 0, bottom),
                Area::Cell(Cell { x, y }) => (x, y, x, y),
                Area::Rect { corner: Cell { x, y }, width, height } => (x, y, last(x, width), last(y, height)),
            };
            for y in y0.max(0)..=y1.min(bottom) {
                for x in x0.max(0)..=x1.min(right) {
                    let (at, tile) = (Cell::new(x, y), map.get(x, y));
                    if !allowed.accepts(at, tile) {
                        report(at, format!("allowed.{index} rules out {} here", self.rules.label(tile)));
                    }
                }
            }
        }
    }
}
