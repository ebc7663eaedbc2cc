//! The cells that the walker gets onto, what it misses, and what in the terrain keeps it away.

use super::areas::Areas;
use super::game::{WAYS, Walker, is_wall};
use super::graph::DEATH;
use crate::map::bit_set::BitSet;
use crate::map::flood::{Next, flood, neighbours};
use crate::map::lean::Order;
use crate::play::{Cause, CauseKind};
use crate::things::Rules;
use crate::{Cell, Finding, FindingKind, Level, Rect, Shape};

pub(super) struct Ground<'a> {
    walker: Walker,
    level: &'a Level,
    is_touched: Vec<bool>,
}

impl<'a> Ground<'a> {
    /// What the areas so far reach alive.
    pub fn of(areas: &Areas<'a>) -> Self {
        let (graph, level) = (areas.graph, areas.graph.board.level);
        let mut ground = Self { walker: graph.walker, level, is_touched: vec![false; level.grid.cells().len()] };
        let mut reached = BitSet::new(graph.nodes.len());
        reached.insert(graph.start.0 as u32);
        for link in
            areas.links_followed.iter().map(|link| &graph.links[link as usize]).filter(|link| link.target != DEATH)
        {
            reached.insert(link.target as u32);
            ground.touch(graph.floor.cell(link.entered));
        }
        reached.set(DEATH as u32, false);
        for cell in ground.cells().filter(|&cell| reached.contains(graph.node_at(graph.floor.place(cell)) as u32)) {
            ground.touch(cell);
        }
        ground
    }

    fn touch(&mut self, corner: Cell) {
        let Walker { width, height, .. } = self.walker;
        for first in (corner.y..corner.y + height).filter_map(|y| self.level.grid.index(corner.x, y)) {
            self.is_touched[first..first + width as usize].fill(true);
        }
    }

    /// All of the level's, in row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.level.grid.width() as i32, self.level.grid.height() as i32);
        Rect { x: 0, y: 0, width, height }.cells()
    }

    pub fn is_touched(&self, cell: Cell) -> bool {
        self.level.grid.index(cell.x, cell.y).is_some_and(|index| self.is_touched[index])
    }

    /// Whether a cell is floor that it does not get onto.
    pub fn is_missed(&self, cell: Cell) -> bool {
        let shape = self.level.shape(cell.x, cell.y);
        self.level.grid.index(cell.x, cell.y).is_some_and(|index| !self.is_touched[index])
            && !is_wall(shape)
            && shape != Shape::Hazard
    }

    /// One for each piece of missed floor. A door that stays shut, or a pickup in a wall, is no area by itself.
    pub fn unreachable_areas(&self) -> Vec<Finding> {
        let (grid, mut findings) = (&self.level.grid, Vec::new());
        let (mut is_seen, mut has_thing) = (self.is_touched.clone(), vec![false; grid.cells().len()]);
        let things = self.level.things.iter().flat_map(|thing| thing.rect.cells());
        things.filter_map(|cell| grid.index(cell.x, cell.y)).for_each(|index| has_thing[index] = true);
        for (index, first) in self.cells().enumerate() {
            if is_seen[index] || has_thing[index] || self.level.shape(first.x, first.y) != Shape::None {
                continue;
            }
            let mut size = 0;
            flood(&mut [first].into(), Next::Newest, |cell: Cell| {
                let index = grid.index(cell.x, cell.y).filter(|&index| !is_seen[index] && self.is_missed(cell))?;
                (is_seen[index], size) = (true, size + 1);
                Some(neighbours(cell))
            });
            let piece =
                if size == 1 { "this cell of floor".to_owned() } else { format!("these {size} cells of floor") };
            findings.push(Finding::proved(
                FindingKind::UnreachableArea,
                first,
                format!("the walker never stands on {piece}"),
            ));
        }
        findings
    }

    /// The cells of pickups, and the first cell of each gift, that it does not touch.
    pub fn missed_pickups(&self, rules: &Rules) -> Vec<Cell> {
        let pickups =
            self.cells().filter(|&cell| self.level.shape(cell.x, cell.y) == Shape::Pickup && !self.is_touched(cell));
        let gifts = rules.gifts_in(self.level).filter(|gift| !gift.cells().any(|cell| self.is_touched(cell)));
        let mut cells: Vec<_> = pickups.chain(gifts.map(Rect::corner)).collect();
        cells.order_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        cells
    }

    /// The last cell that it touches on a way to `targets`, and the next, if it were one cell that could do all this.
    fn way_to(&self, targets: &[Cell], ways: usize, survives_hazards: bool) -> Option<(Cell, Cell)> {
        let (grid, mut found) = (&self.level.grid, None);
        let mut is_seen = vec![false; grid.cells().len()];
        flood(
            &mut targets.iter().map(|&target| (target, target)).collect(),
            Next::Nearest,
            |(cell, next): (Cell, Cell)| {
                let index = grid.index(cell.x, cell.y).filter(|&index| !is_seen[index] && found.is_none())?;
                let shape = self.level.shape(cell.x, cell.y);
                (is_seen[index], found) = (true, self.is_touched[index].then_some((cell, next)));
                let around =
                    WAYS[..ways].iter().map(move |(right, down)| (Cell::new(cell.x + right, cell.y + down), cell));
                (!is_wall(shape) && (survives_hazards || shape != Shape::Hazard)).then_some(around)
            },
        );
        found
    }

    /// Why it gets to none of `targets`, which are cells of the `what`, where no thing is to blame.
    pub fn terrain_cause(&self, targets: &[Cell], what: &str) -> Cause {
        let (Walker { width, height, .. }, target) = (self.walker, targets.first().copied().unwrap_or_default());
        let what = format!("the {what} at {target}");
        let (kind, at, message) = if let Some((at, next)) = self.way_to(targets, 4, false) {
            let why = if width * height > 1 {
                format!("too narrow for a {width} x {height} walker")
            } else {
                "barred".to_owned()
            };
            (CauseKind::Blocked, at, format!("the way to {what} is {why} at {next}"))
        } else if let Some((at, _)) = self.way_to(targets, 4, true) {
            (CauseKind::Hazards, at, format!("every way to {what} leads over a hazard; the walker gets as far as {at}"))
        } else if let Some((at, _)) = self.way_to(targets, 8, false) {
            (
                CauseKind::Sealed,
                at,
                format!("{what} is joined to the rest only by a corner; the walker gets as far as {at}"),
            )
        } else {
            let apart = |at: &Cell| at.x.abs_diff(target.x) + at.y.abs_diff(target.y);
            let at = self.cells().filter(|&cell| self.is_touched(cell)).min_by_key(apart).unwrap_or(target);
            (CauseKind::Sealed, at, format!("walls part the spawn from {what}; the walker gets as near as {at}"))
        };
        Cause::new(kind, Some(at), message)
    }
}
