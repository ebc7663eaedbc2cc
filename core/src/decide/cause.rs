//! Puts an `impossible` in a designer's words: where progress ends, and the nearest move that is missed.
//!
//! Nothing here decides a verdict, so it is free to reason in whole cells.

use super::Reach;
use crate::map::flood::neighbours;
use crate::map::lean::Order;
use crate::play::{Cause, CauseKind, Game};
use crate::{Cell, Shape};

const UNSEEN: u32 = u32::MAX;

/// The grid with a column of air on each side and a row above.
struct Map {
    width: i32,
    height: i32,
    /// Which cells are not solid, inside a frame of those that count as solid.
    is_open: Vec<bool>,
}

impl Map {
    fn new(game: &impl Game) -> Self {
        let (width, height) = (game.level().grid.width() as i32, game.level().grid.height() as i32);
        let mut map = Self { width, height, is_open: vec![false; ((width + 4) * (height + 3)) as usize] };
        for (y, row) in (-1..height).zip(map.is_open.chunks_exact_mut(width as usize + 4).skip(1)) {
            (-1..=width)
                .zip(&mut row[1..])
                .for_each(|(x, is_open)| *is_open = game.shape(Cell::new(x, y)) != Shape::Solid);
        }
        map
    }

    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        let inside = (-1..=self.width).contains(&x) && (-1..self.height).contains(&y);
        inside.then(|| ((y + 2) * (self.width + 4) + x + 2) as usize)
    }

    /// Spreads from `sources` through all but solids until `is_wanted` accepts a cell. Returns each cell's steps
    /// from a source, and that cell with its source.
    fn spread(&self, sources: &[Cell], is_wanted: impl Fn(Cell) -> bool) -> (Vec<u32>, Option<(Cell, Cell)>) {
        let (mut steps, mut waiting, stride) = (vec![UNSEEN; self.is_open.len()], Vec::new(), self.width + 4);
        for (source, index) in sources.iter().filter_map(|&source| Some((source, self.index(source)?))) {
            waiting.extend((std::mem::replace(&mut steps[index], 0) != 0).then_some((source, source, index)));
        }
        let mut next = 0;
        while let Some(&(at, source, index)) = waiting.get(next) {
            if is_wanted(at) {
                return (steps, Some((source, at)));
            }
            for beside in neighbours(at) {
                let its = index.wrapping_add_signed(((beside.y - at.y) * stride + beside.x - at.x) as isize);
                if self.is_open[its] && steps[its] == UNSEEN {
                    steps[its] = steps[index] + 1;
                    waiting.push((beside, source, its));
                }
            }
            next += 1;
        }
        (steps, None)
    }
}

/// Why a `reach` from the spawn gets to none of `targets`, which are cells of the `what`. There must be one.
pub(crate) fn missed_move(
    game: &impl Game,
    reach: &dyn Reach,
    targets: &[Cell],
    what: &str,
    explain_miss: impl Fn(Cell, Cell) -> (CauseKind, String),
) -> Cause {
    let spawn = game.level().spawn.unwrap_or_default();
    let map = Map::new(game);
    let is_reached = |at| game.floor_of(at).is_some_and(|floor| reach.may_stand_on(floor));
    let cells = (-1..map.height).flat_map(|y| (0..map.width).map(move |x| Cell::new(x, y)));
    let mut stands: Vec<_> =
        cells.filter(|&at| map.index(at).is_some_and(|index| map.is_open[index]) && is_reached(at)).collect();
    if stands.is_empty() && reach.may_die() {
        let message = format!("the body dies before it can stand anywhere: the spawn at {spawn} has no safe floor");
        return Cause::new(CauseKind::FatalSpawn, Some(spawn), message);
    } else if stands.is_empty() {
        stands.push(spawn);
    }

    if targets.iter().all(|&target| game.shape(target) == Shape::Solid) {
        let message = format!("the {what} at {} is inside rock", targets[0]);
        return Cause::new(CauseKind::BuriedGoal, Some(targets[0]), message);
    }

    let (to_goal, _) = map.spread(targets, |_| false);
    let to_goal = |at| map.index(at).map_or(UNSEEN, |index| to_goal[index]);
    stands.order_by_key(|&at| to_goal(at));
    let best = to_goal(stands[0]);
    let is_progress = |at| to_goal(at) == 0 || (to_goal(at) < best && game.floor_of(at).is_some() && !is_reached(at));
    let missed = |is_wanted: &dyn Fn(Cell) -> bool| {
        let (from, to) = map.spread(&stands, is_wanted).1?;
        let (kind, message) = explain_miss(from, to);
        Some((Cause::new(kind, Some(from), message), to))
    };
    if let Some((nearest, to)) = missed(&is_progress) {
        // Planks are often a bonus, and the way was meant to go along the ground.
        let is_too_wide = |kind| [CauseKind::GapTooWide, CauseKind::Hazards, CauseKind::LowCeiling].contains(&kind);
        let on_ground =
            is_on_plank(game, to).then(|| missed(&|at| is_progress(at) && !is_on_plank(game, at))).flatten();
        return on_ground.map(|(cause, _)| cause).filter(|cause| is_too_wide(cause.kind)).unwrap_or(nearest);
    }
    let goal = targets[0];
    let apart = |at: &Cell| u64::from(at.x.abs_diff(goal.x)) + u64::from(at.y.abs_diff(goal.y));
    let at = stands.into_iter().min_by_key(apart).unwrap_or(spawn);
    let message = format!("walls part the spawn from the {what} at {goal}; the body gets as near as {at}");
    Cause::new(CauseKind::Sealed, Some(at), message)
}

pub(super) fn is_on_plank(game: &impl Game, cell: Cell) -> bool {
    game.floor_of(cell).is_some_and(|floor| game.shape(floor) == Shape::OneWay)
}
