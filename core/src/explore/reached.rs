//! What a search has to show, short of a win.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::engine::Point;
use super::guide::Guide;
use super::session::{GameSettings, Step};
use super::tree::MAX_STEPS;
use crate::Cell;

/// How little a place gets towards the goal: whether death follows, its distance, and how long the way there is.
type Rank = (bool, Option<u32>, Reverse<u32>);

pub(super) struct Reached<'a> {
    settings: &'a GameSettings,
    guide: Option<&'a Guide<'a>>,
    /// Rows and columns.
    cells: BTreeSet<(i32, i32)>,
    /// The route to the place that is nearest to the goal, or else to the one that is furthest from the start.
    furthest: Option<(Rank, Vec<Step>)>,
}

impl<'a> Reached<'a> {
    pub(super) fn new(settings: &'a GameSettings, guide: Option<&'a Guide<'a>>) -> Self {
        Self { settings, guide, cells: BTreeSet::new(), furthest: None }
    }

    pub(super) fn add(&mut self, point: Point) {
        let Cell { x, y } = self.settings.cell_of(point);
        self.cells.extend((self.cells.len() < MAX_STEPS).then_some((y, x)));
    }

    /// Each place is a point, whether death follows, and the length of the way there. `route_to` takes its number.
    pub(super) fn add_all(
        &mut self,
        places: impl Iterator<Item = (Point, bool, u32)>,
        route_to: impl Fn(u32) -> Vec<Step>,
    ) {
        let rank = |(number, (point, is_doomed, length)): (u32, (Point, bool, u32))| {
            self.add(point);
            let distance = self.guide.map(|guide| guide.distance(self.settings.cell_of(point)));
            ((is_doomed, distance, Reverse(length)), number)
        };
        let best = (0..).zip(places).map(rank).min();
        if let Some((rank, number)) =
            best.filter(|(rank, _)| self.furthest.as_ref().is_none_or(|known| *rank < known.0))
        {
            self.furthest = Some((rank, route_to(number)));
        }
    }

    pub(super) fn cells_apart(&self, one: Point, other: Point) -> u32 {
        let [one, other] = [one, other].map(|point| self.settings.cell_of(point));
        one.x.abs_diff(other.x).max(one.y.abs_diff(other.y))
    }

    pub(super) fn furthest(&self) -> Vec<Step> {
        self.furthest.as_ref().map(|(_, route)| route.clone()).unwrap_or_default()
    }

    /// In row order.
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.cells.iter().map(|&(y, x)| Cell::new(x, y))
    }
}
