//! Puts a refutation in a designer's words: where progress ends, and the nearest move that is missed.
//!
//! Nothing here decides a verdict, so it is free to reason in whole cells.

use std::collections::VecDeque;

use super::Reach;
use crate::audit::Abilities;
use crate::body::World;
use crate::prove::{Cause, CauseKind};
use crate::{Cell, Level, Shape, Side};

const UNSEEN: u32 = u32::MAX;

/// The grid with a column of air on each side and a row above.
struct Map<'a> {
    level: &'a Level,
    width: i32,
    height: i32,
}

impl Map<'_> {
    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        let inside = (-1..=self.width).contains(&x) && (-1..self.height).contains(&y);
        inside.then(|| ((y + 1) * (self.width + 2) + x + 1) as usize)
    }

    fn shape(&self, at: Cell) -> Shape {
        self.level.shape(at.x, at.y)
    }

    /// The cell that would carry a body standing in `at`.
    fn floor_of(&self, at: Cell) -> Option<Cell> {
        let below = Cell::new(at.x, at.y.saturating_add(1));
        match self.shape(at) {
            Shape::Solid | Shape::Hazard => None,
            shape if shape.ramp_heights().is_some() => Some(at),
            _ => matches!(self.shape(below), Shape::Solid | Shape::OneWay).then_some(below),
        }
    }

    /// Spreads from `sources` through all but solids until `is_wanted` accepts a cell. Returns each cell's steps
    /// from a source, and that cell with its source.
    fn spread(&self, sources: &[Cell], is_wanted: impl Fn(Cell) -> bool) -> (Vec<u32>, Option<(Cell, Cell)>) {
        let mut steps = vec![UNSEEN; ((self.width + 2) * (self.height + 1)) as usize];
        let mut queue: VecDeque<_> = sources.iter().map(|&source| (source, source, 0)).collect();
        while let Some((at, source, count)) = queue.pop_front() {
            let Some(index) = self.index(at).filter(|&index| steps[index] == UNSEEN) else { continue };
            steps[index] = count;
            if is_wanted(at) {
                return (steps, Some((source, at)));
            }
            let around = Side::ALL.map(Side::offset).map(|(dx, dy)| Cell::new(at.x + dx, at.y + dy));
            let open = around.into_iter().filter(|&next| self.shape(next) != Shape::Solid);
            queue.extend(open.map(|next| (next, source, count + 1)));
        }
        (steps, None)
    }
}

/// Why a level that `reach`, explored from `spawn`, cannot win is impossible.
pub(crate) fn cause(world: &World, reach: &Reach, abilities: &Abilities, spawn: Cell) -> Cause {
    let level = world.level;
    let map = Map { level, width: level.grid.width() as i32, height: level.grid.height() as i32 };
    let is_reached = |at| map.floor_of(at).is_some_and(|floor| reach.may_stand_on(floor));
    let cells = (-1..map.height).flat_map(|y| (0..map.width).map(move |x| Cell::new(x, y)));
    let mut stands: Vec<_> = cells.filter(|&at| is_reached(at)).collect();
    if stands.is_empty() && reach.may_die() {
        let message = format!("the body dies before it can stand anywhere: the spawn at {spawn} has no safe floor");
        return Cause::new(CauseKind::FatalSpawn, Some(spawn), message);
    } else if stands.is_empty() {
        stands.push(spawn);
    }

    let (to_goal, _) = map.spread(&level.goals, |_| false);
    let to_goal = |at| map.index(at).map_or(UNSEEN, |index| to_goal[index]);
    stands.sort_by_key(|&at| to_goal(at));
    let best = to_goal(stands[0]);
    let is_progress = |at| to_goal(at) == 0 || (to_goal(at) < best && map.floor_of(at).is_some() && !is_reached(at));
    if let (_, Some((from, to))) = map.spread(&stands, is_progress) {
        let (kind, message) = Miss { world, map: &map, abilities, from, to }.describe();
        return Cause::new(kind, Some(from), message);
    }
    let goal = level.goals[0];
    let apart = |at: &Cell| u64::from(at.x.abs_diff(goal.x)) + u64::from(at.y.abs_diff(goal.y));
    let at = stands.into_iter().min_by_key(apart).unwrap_or(spawn);
    let message = format!("walls part the spawn from the goal at {goal}; the body gets as near as {at}");
    Cause::new(CauseKind::Sealed, Some(at), message)
}

/// A move that the body cannot make, from one cell to stand in to another, or to the goal.
struct Miss<'a> {
    world: &'a World<'a>,
    map: &'a Map<'a>,
    abilities: &'a Abilities,
    from: Cell,
    to: Cell,
}

impl Miss<'_> {
    fn describe(&self) -> (CauseKind, String) {
        let (&Self { from, to, map, abilities, .. }, body) = (self, self.world.body);
        let (first, last) = (from.x.min(to.x) + 1, from.x.max(to.x) - 1);
        let tiles = |count: i32| body.pixels(i64::from(count) * body.tile);
        let (across, mut rise) = (tiles((last - first + 1).max(0)), i64::from(from.y - to.y) * body.tile);
        let target = match map.floor_of(to) {
            Some(floor) if map.shape(floor) == Shape::OneWay => format!("plank at {floor}"),
            Some(floor) => format!("ledge at {floor}"),
            None => {
                // The head only has to reach the goal's underside.
                rise = if rise > 0 { rise - body.height } else { rise };
                format!("goal at {to}")
            }
        };
        let up = body.pixels(rise);
        let proviso = if body.wall_jump.is_some() { " without a wall jump" } else { "" };
        if up > abilities.tallest_step {
            let aside = if across > 0.0 { format!(" and {} px across", tidy(across)) } else { String::new() };
            let (up, most) = (tidy(up), tidy(abilities.tallest_step));
            return (CauseKind::TooHigh, format!("{target} is {up} px up{aside}; this body gets up {most}{proviso}"));
        }

        let rows = from.y.min(to.y)..=from.y.max(to.y) + 1;
        let has_hazard = |x| rows.clone().any(|y| map.level.shape(x, y) == Shape::Hazard);
        let is_walled = (first..=last).any(|x| map.level.shape(x, *rows.start()) == Shape::Solid);
        let longest = Abilities::longest_gap_to(body, rise);
        let is_short = across < longest;
        let headroom = self.headroom().filter(|_| is_short);
        if across <= 0.0 || is_walled || (is_short && headroom.is_none()) {
            let (width, height) = (tidy(body.pixels(2 * body.half_width)), tidy(body.pixels(body.height)));
            let message = format!("no move takes this body of {width} by {height} px from {from} to the {target}");
            return (CauseKind::Blocked, message);
        }
        let columns = if first == last { format!("column {first}") } else { format!("columns {first}-{last}") };
        let (kind, span) = if (first..=last).any(has_hazard) {
            let what = if (first..=last).all(has_hazard) { "hazards" } else { "gap and hazards" };
            (CauseKind::Hazards, format!("{what} at {columns} span {} px", tidy(across)))
        } else {
            (CauseKind::GapTooWide, format!("gap at {columns} is {} px", tidy(across)))
        };
        if let Some(headroom) = headroom {
            let (headroom, jump) = (tidy(headroom), tidy(abilities.jump_height));
            return (CauseKind::LowCeiling, format!("{span}, with {headroom} px of headroom for a jump of {jump}"));
        }
        // Rounded up, but never past the gap that it fails at.
        let rounded = (longest as i64 + 1) as f64;
        let longest = tidy(if rounded < across { rounded } else { across });
        let message = if rise == 0 {
            format!("{span}; this body clears under {longest}{proviso}")
        } else {
            let (step, way) = (tidy(up.abs()), if up > 0.0 { "higher" } else { "lower" });
            format!(
                "{span}, and the {target} is {step} px {way}; this body clears under {longest} at that height{proviso}"
            )
        };
        (kind, message)
    }

    /// The least room over the head along the move, in pixels, if it is less than a jump needs.
    fn headroom(&self) -> Option<f64> {
        let (&Self { from, to, map, .. }, body) = (self, self.world.body);
        let room = |row: i32| body.pixels(i64::from(from.y - row) * body.tile - body.height);
        let is_closed = |x, row| matches!(map.level.shape(x, row), Shape::Solid | Shape::Hazard);
        // A ceiling has room beneath it, as a wall or spikes on the ground have not. Nor is the target's floor one.
        let is_ceiling = |x, row| is_closed(x, row) && !is_closed(x, row + 1) && (x != to.x || row < to.y);
        let mut rows = (0..from.y).rev().take_while(|&row| room(row) < self.abilities.jump_height);
        let lowest = rows.find(|&row| (from.x.min(to.x)..=from.x.max(to.x)).any(|x| is_ceiling(x, row)))?;
        Some(if room(lowest) > 0.0 { room(lowest) } else { 0.0 })
    }
}

/// To one decimal at most.
fn tidy(pixels: f64) -> String {
    format!("{pixels:.1}").trim_end_matches(".0").to_owned()
}
