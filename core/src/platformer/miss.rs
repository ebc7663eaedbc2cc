//! A move that the body cannot make, in a designer's words and as a best try. Nothing here decides a verdict.

use super::abilities::Abilities;
use super::body::moves::whole::{Action, Move};
use super::body::{Game, Inputs, Outcome, State, World};
use crate::play::{CauseKind, distance};
use crate::{Cell, Shape};

/// A move that the body cannot make, from one cell to stand in to another, or to the goal.
pub(super) struct Miss<'a> {
    pub world: &'a World<'a>,
    pub abilities: &'a Abilities,
    pub from: Cell,
    pub to: Cell,
}

impl Miss<'_> {
    pub fn describe(&self) -> (CauseKind, String) {
        let (&Self { from, to, world, abilities }, body) = (self, self.world.body);
        let (first, last) = (from.x.min(to.x) + 1, from.x.max(to.x) - 1);
        let pixels = |units| body.scale().pixels(units);
        let across = pixels(i64::from(last - first + 1).max(0) * body.tile);
        let ramps = [self.ramp_edge(from, to), self.ramp_edge(to, from)];
        let mut rise = i64::from(from.y - to.y) * body.tile + ramps[1].unwrap_or(0) - ramps[0].unwrap_or(0);
        let target = match world.floor_of(to) {
            Some(floor) if world.level.shape(floor.x, floor.y) == Shape::OneWay => format!("plank at {floor}"),
            Some(floor) => format!("ledge at {floor}"),
            None => {
                // The head only has to reach the goal's underside.
                rise = if rise > 0 { rise - body.height } else { rise };
                format!("goal at {to}")
            }
        };
        if let Some(message) = self.low_opening() {
            return (CauseKind::LowCeiling, message);
        }
        let up = pixels(rise);
        let proviso = if body.wall_jump.is_some() { " without a wall jump" } else { "" };
        if up > abilities.tallest_step {
            let aside = if across > 0.0 { format!(" and {} px across", tidy(across)) } else { String::new() };
            let (up, most) = (tidy(up), tidy(abilities.tallest_step));
            return (CauseKind::TooHigh, format!("{target} is {up} px up{aside}; this body gets up {most}{proviso}"));
        }

        let rows = from.y.min(to.y)..=from.y.max(to.y) + 1;
        let has_hazard = |x| rows.clone().any(|y| world.level.shape(x, y) == Shape::Hazard);
        let is_walled = (first..=last).any(|x| world.level.shape(x, *rows.start()) == Shape::Solid);
        // A ramp carries only the box's middle.
        let overhang = pixels(ramps.iter().flatten().count() as i64 * body.half_width);
        let longest = Abilities::longest_gap_to(body, rise) - overhang;
        let longest = if longest > 0.0 { longest } else { 0.0 };
        let is_short = across < longest;
        let headroom = self.headroom().filter(|_| is_short);
        if across <= 0.0 || is_walled || (is_short && headroom.is_none()) {
            let (width, height) = (tidy(pixels(2 * body.half_width)), tidy(pixels(body.height)));
            let message = format!("no move takes this body of {width} by {height} px from {from} to the {target}");
            return (CauseKind::Blocked, message);
        }
        let columns = columns(first, last);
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
        let proviso = if overhang > 0.0 { format!(" with a ramp at its edge{proviso}") } else { proviso.to_owned() };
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

    /// If a cell is a ramp, its height on the side that faces `other`.
    fn ramp_edge(&self, cell: Cell, other: Cell) -> Option<i64> {
        let (left, right) = self.world.shape(cell).ramp_heights()?;
        Some(i64::from(if other.x < cell.x { left } else { right }) * self.world.body.tile / 2)
    }

    /// If a ceiling that is lower than the body begins at the start of the move.
    fn low_opening(&self) -> Option<String> {
        let (&Self { from, to, world, .. }, body, way) = (self, self.world.body, (self.to.x - self.from.x).signum());
        let is_solid = |x: i32, y: i32| world.shape(Cell::new(x, y)) == Shape::Solid;
        let rows_needed = ((body.height - 1) / body.tile) as i32 + 1;
        let free_rows = |x| (0..rows_needed).find(|rows| is_solid(x, to.y - rows)).filter(|_| is_solid(x, to.y + 1));
        let rows =
            free_rows(to.x).filter(|&rows| rows > 0 && (to.x - from.x).abs() == 1 && to.y.abs_diff(from.y) <= 1)?;
        let low = (0..world.level.grid.width() as i32).map(|step| to.x + step * way);
        let end = low.take_while(|&x| free_rows(x) == Some(rows)).last()?;
        let [room, height] = [i64::from(rows) * body.tile, body.height].map(|units| tidy(body.scale().pixels(units)));
        let columns = columns(to.x.min(end), to.x.max(end));
        Some(format!("the opening at {columns} is {room} px high; this body is {height}"))
    }

    /// The least room over the head along the move, in pixels, if it is less than a jump needs.
    fn headroom(&self) -> Option<f64> {
        let (&Self { from, to, world, .. }, body) = (self, self.world.body);
        let room = |row: i32| body.scale().pixels(i64::from(from.y - row) * body.tile - body.height);
        let is_closed = |x, row| matches!(world.level.shape(x, row), Shape::Solid | Shape::Hazard);
        // A ceiling has room beneath it, as a wall or spikes on the ground have not. Nor is the target's floor one.
        let is_ceiling = |x, row| is_closed(x, row) && !is_closed(x, row + 1) && (x != to.x || row < to.y);
        let mut rows = (0..from.y).rev().take_while(|&row| room(row) < self.abilities.jump_height);
        let lowest = rows.find(|&row| (from.x.min(to.x)..=from.x.max(to.x)).any(|x| is_ceiling(x, row)))?;
        Some(if room(lowest) > 0.0 { room(lowest) } else { 0.0 })
    }
}

fn columns(first: i32, last: i32) -> String {
    if first == last { format!("column {first}") } else { format!("columns {first}-{last}") }
}

/// To one decimal at most.
fn tidy(pixels: f64) -> String {
    format!("{pixels:.1}").trim_end_matches(".0").to_owned()
}

/// Of the stock jumps from `from`, the one that comes nearest to a goal above the height it left, after its rank.
pub(super) fn best_jump(world: &World, from: &State) -> Option<([i64; 2], Inputs)> {
    let jumps = [1, -1, 0].map(|side| [Action::Jump, Action::LateJump].map(|action| Move::new(action, side)));
    let tries = jumps.into_iter().flatten().filter_map(|jump| {
        let (mut leg, mut nearest, mut has_risen, mut has_won) = (Inputs::default(), [i64::MAX, 0], false, false);
        jump.play(world, from, &mut |state, keys| world.step(state, keys), &mut |keys, state, outcome, _| {
            leg.push(keys, 1);
            (has_risen, has_won) = (has_risen || state.vy < 0, outcome == Outcome::Won);
            if state.y <= from.y && has_risen {
                // Against a wall, the highest try is the best.
                let to_goal = distance(state.x, &world.goal_x) + (state.y - world.goal_y.end).max(0);
                nearest = nearest.min([to_goal, state.y]);
            }
        });
        (has_risen && !has_won).then_some((nearest, leg))
    });
    tries.min_by_key(|(nearest, _)| *nearest)
}
