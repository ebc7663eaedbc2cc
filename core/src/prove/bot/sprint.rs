//! Full speed over flat ground. While a body touches no wall, ceiling or ramp, its x grows evenly and its y follows a
//! tabled [`Arc`], so a run or a jump is settled by reading a few cells. Whatever is in doubt is refused.
//!
//! Places and columns here count along the heading: they are mirrored when it is to the left.

use super::arc::{Arc, FRACTION_BITS, clearance};
use super::party::Party;
use super::{Tried, Word};
use crate::Shape;
use crate::body::{Body, Keys, State, World};

/// A body's tables.
#[derive(Clone, Debug)]
pub(super) struct Sprint {
    fall: Arc,
    /// The lowest first.
    jumps: Vec<Arc>,
    /// The room kept from every wall and edge: what a press one tick early or late would take.
    margin: i64,
    /// The rows above a floor that a running body needs.
    headroom: i32,
    /// Ticks to cross a tile.
    beat: i64,
    /// The columns that a full jump spans.
    leap: i32,
}

impl Sprint {
    pub fn new(body: &Body, holds: &[u32]) -> Option<Self> {
        let Body { tile, run_speed, px, gravity, max_fall, .. } = *body;
        // Stepping off a ledge must not snap the body down to the next row.
        let steps_off_cleanly = gravity.min(max_fall) + run_speed + 3 * px < tile;
        if !steps_off_cleanly || run_speed * 1024 < tile || body.jump_speed > tile || max_fall > 2 * tile {
            return None;
        }
        let margin = run_speed.max(px + 1);
        let jumps: Vec<_> = holds.iter().map(|&hold| Arc::new(body, hold, margin)).collect();
        let leap = (jumps.last()?.above.first()?.end * run_speed / tile + 1) as i32;
        let headroom = ((clearance(body, 0) - 1) / tile + 1) as i32;
        Some(Self { fall: Arc::new(body, 0, margin), jumps, margin, headroom, beat: tile / run_speed, leap })
    }
}

/// Unbroken flat ground, with room to run on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    /// The floor's row, and the first column past it.
    row: i32,
    end: i32,
    ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Ledge,
    Obstacle,
    Goal,
}

impl Run {
    pub const NONE: Self = Self { row: i32::MIN, end: i32::MIN, ending: Ending::Ledge };
}

/// Which way off a run to try next.
#[derive(Clone, Copy, Default)]
pub(super) enum Choice {
    /// Run on, to the goal or over the ledge.
    #[default]
    RunOn,
    /// Each arc in turn. Round 0 is aimed; the later rounds take off ever earlier.
    Jump { round: i64, arc: usize },
    /// Stop sprinting this many tiles before the end.
    GiveWay(i64),
}

/// A sprint's view of one level.
pub(super) struct Course<'a> {
    tables: &'a Sprint,
    world: &'a World<'a>,
    heading: i64,
    forward: Keys,
    /// Turns a column along the heading into the grid's, by exclusive or.
    mirror: i32,
    /// Where the goals begin.
    goal_column: i64,
}

const fn set_of(shapes: &[Shape]) -> u32 {
    match shapes {
        [] => 0,
        [shape, rest @ ..] => 1 << *shape as u32 | set_of(rest),
    }
}

const PASSABLE: u32 = set_of(&[Shape::None, Shape::OneWay, Shape::Ladder, Shape::Pickup]);
const FLOOR: u32 = set_of(&[Shape::Solid, Shape::OneWay]);
const OPEN: u32 = PASSABLE & !FLOOR;

impl<'a> Course<'a> {
    pub fn new(tables: &'a Sprint, world: &'a World<'a>, heading: i64) -> Self {
        let goal_column = (heading * world.goal_x.start).min(heading * world.goal_x.end) / world.body.tile;
        Self { tables, world, heading, forward: Keys::towards(heading), mirror: -i32::from(heading < 0), goal_column }
    }

    /// The run that the party is sprinting on, if it is, and unless that is the `spent` one.
    pub fn join(&self, party: &Party, spent: &Run) -> Option<Run> {
        let (&Body { tile, half_width, run_speed, .. }, y) = (self.world.body, party.bodies()[0].y);
        let sprints = |body: &State| {
            (body.y, body.vx, body.buffer, body.lock, body.jump_held) == (y, self.heading * run_speed, 0, 0, false)
        };
        if !party.bodies().iter().all(sprints) || y % tile != 0 {
            return None;
        }
        let ((last, first), row) = (party.span(self.heading), i32::try_from(y / tile).ok()?);
        let column = self.footing(self.column_at(last + half_width - 1), self.column_at(first - half_width), row)?;
        if row == spent.row && column <= spent.end { None } else { self.run_under(party, column, row) }
    }

    /// Tries the ways off `run` from `choice` on, until one gets somewhere, and adds its words.
    pub fn next_move(&self, run: &Run, choice: &mut Choice, party: &mut Party, words: &mut Vec<Word>) -> Tried {
        if let Choice::RunOn = choice {
            *choice = if run.ending == Ending::Goal { Choice::GiveWay(0) } else { Choice::Jump { round: 0, arc: 0 } };
            match run.ending {
                Ending::Goal if self.finish(run, party, words) => return Tried::Won,
                Ending::Ledge => {
                    return self.step_off(run, party, words).map_or(Tried::Failed, |to| Tried::Reached(Some(to)));
                }
                _ => {}
            }
        }
        if let Some(to) = self.jump_off(run, choice, party, words) {
            return Tried::Reached(Some(to));
        }
        let Choice::GiveWay(tiles) = choice else { return Tried::NoMoreMoves };
        let ticks = self.room(run.end, Ending::Obstacle, party).max(0) - *tiles * self.tables.beat;
        if ticks <= -self.tables.beat || *tiles > self.tables.leap.into() {
            return Tried::NoMoreMoves;
        }
        *tiles += 1;
        words.push((self.forward, ticks.max(0) as u32));
        self.carry(party, ticks.max(0), run.row);
        Tried::Reached(None)
    }

    fn finish(&self, run: &Run, party: &Party, words: &mut Vec<Word>) -> bool {
        let Body { tile, half_width, run_speed, .. } = *self.world.body;
        let mut longest = 0;
        for body in party.bodies() {
            let gap = i64::from(run.end) * tile - half_width - self.heading * body.x;
            let ticks = gap / run_speed + 1;
            if gap < 0 || !self.world.touches_goal(body.x + ticks * body.vx, body.y) {
                return false;
            }
            longest = longest.max(ticks);
        }
        words.push((self.forward, (longest + self.tables.beat / 2) as u32));
        true
    }

    fn step_off(&self, run: &Run, party: &mut Party, words: &mut Vec<Word>) -> Option<Run> {
        let Body { tile, half_width, run_speed, .. } = *self.world.body;
        // Each body takes its last step on the ground somewhere in the stride before this place.
        let off = i64::from(run.end) * tile + half_width;
        let (column, row, flight) = self.fly(&self.tables.fall, (off - run_speed, off), run.row, run.end)?;
        let ticks = (off - 1 - party.span(self.heading).0) / run_speed + i64::from(flight);
        self.carry(party, ticks, row);
        words.push((self.forward, ticks as u32));
        self.run_under(party, column, row).filter(|to| to.end > run.end)
    }

    fn jump_off(&self, run: &Run, choice: &mut Choice, party: &mut Party, words: &mut Vec<Word>) -> Option<Run> {
        let Choice::Jump { mut round, arc: mut next_arc } = *choice else { return None };
        let (&Body { tile, half_width, run_speed, .. }, tables) = (self.world.body, self.tables);
        let ((last, first), room) = (party.span(self.heading), self.room(run.end, run.ending, party));
        let (target, rise) = self.target(run);
        // The ticks of running until the last body's front is well onto the target.
        let arrival =
            target.map(|column| (i64::from(column) * tile - half_width + tables.margin - last) / run_speed + 2);
        let spacing = (tables.beat / 3).max(1);
        loop {
            let mut in_range = round == 0 || next_arc > 0;
            while let Some(arc) = tables.jumps.get(next_arc) {
                next_arc += 1;
                let Some(above) = arc.above.get(rise) else { continue };
                let latest = if run.ending == Ending::Ledge { room } else { room - above.start };
                let aimed = arrival.map(|arrival| (arrival - above.end).max(0));
                let earliest = aimed.filter(|_| run.ending != Ending::Ledge).unwrap_or((room - above.end).max(0));
                let wait = if round == 0 { aimed.unwrap_or(-1) } else { latest - (round - 1) * spacing };
                if !(earliest..=latest).contains(&wait) {
                    continue;
                }
                in_range = true;
                let takeoff = (last + wait * run_speed, first + wait * run_speed);
                let Some((column, row, flight)) = self.fly(arc, takeoff, run.row, i32::MIN) else { continue };
                if row == run.row && column < run.end {
                    continue;
                }
                *choice = Choice::Jump { round, arc: next_arc };
                words.extend([
                    (self.forward, wait as u32),
                    (self.forward | Keys::JUMP, arc.hold),
                    (self.forward, flight - arc.hold),
                ]);
                self.carry(party, wait + i64::from(flight), row);
                return Some(self.run_from(column, row));
            }
            if !in_range {
                *choice = Choice::GiveWay(0);
                return None;
            }
            (round, next_arc) = (round + 1, 0);
        }
    }

    /// The column that a jump should land in, if one suggests itself, and how many rows it has to clear.
    fn target(&self, run: &Run) -> (Option<i32>, usize) {
        if run.ending == Ending::Ledge {
            return ((run.end + 1..=run.end + self.tables.leap).find(|&column| self.is(FLOOR, column, run.row)), 0);
        }
        let rise = (1..64).find(|rise| self.has_headroom(run.end, run.row - rise)).unwrap_or(64);
        (Some(run.end), rise as usize)
    }

    /// Where and when every body that takes off from `last` to `first` lands, if that is certain and the same.
    /// Columns before `behind` are known to be out of reach.
    #[inline]
    fn fly(&self, arc: &Arc, (last, first): (i64, i64), floor: i32, behind: i32) -> Option<(i32, i32, u32)> {
        let tile = self.world.body.tile;
        let (last, first) = ((last << FRACTION_BITS).div_euclid(tile), (first << FRACTION_BITS).div_euclid(tile) + 1);
        let column = |place: i64| behind.max((place >> FRACTION_BITS) as i32);
        for probe in &arc.probes {
            let (row, needed) = (floor + probe.row, if probe.landing.is_some() { OPEN } else { PASSABLE });
            if self.shapes(column(last + probe.from), column(first + probe.to), row) & !needed != 0 {
                let landing = probe.landing?;
                let front = ((last + landing.front) >> FRACTION_BITS) as i32;
                let column = self.footing(front, column(first + landing.back), row).filter(|&it| it >= behind)?;
                return Some((column, row, landing.ticks));
            }
        }
        None
    }

    /// A floor column that carries the last body, whose front is in column `front`, and that is joined to one that
    /// carries the first, whose back is in column `back`.
    #[inline]
    fn footing(&self, front: i32, back: i32, row: i32) -> Option<i32> {
        if back <= front {
            (back..front + 1).rfind(|&column| self.is(FLOOR, column, row))
        } else {
            (self.shapes(front, back, row) & !FLOOR == 0).then_some(front)
        }
    }

    /// The run from `column` on, if the whole party is still on it and clear of everything.
    fn run_under(&self, party: &Party, column: i32, row: i32) -> Option<Run> {
        let ((last, first), half_width) = (party.span(self.heading), self.world.body.half_width);
        let (from, to) = (self.column_at(last - half_width), self.column_at(first + half_width - 1));
        let clear = (row - self.tables.headroom..row).all(|row| self.shapes(from, to, row) & !PASSABLE == 0);
        clear.then(|| self.run_from(column, row)).filter(|run| self.column_at(first - half_width) < run.end)
    }

    fn run_from(&self, column: i32, row: i32) -> Run {
        let Body { tile, half_width, .. } = *self.world.body;
        let mut end = column + 1;
        let ending = loop {
            if !self.has_headroom(end, row) {
                break Ending::Obstacle;
            } else if !self.is(FLOOR, end, row) {
                break Ending::Ledge;
            } else if i64::from(end) >= self.goal_column
                && self
                    .world
                    .touches_goal(self.heading * (i64::from(end) * tile - half_width + 1), i64::from(row) * tile)
            {
                break Ending::Goal;
            }
            end += 1;
        };
        Run { row, end, ending }
    }

    /// The ticks that the party can run for before it comes within the margin of a run's end.
    #[inline]
    fn room(&self, end: i32, ending: Ending, party: &Party) -> i64 {
        let Body { tile, half_width, run_speed, .. } = *self.world.body;
        let overhang = if ending == Ending::Ledge { half_width } else { -half_width };
        (i64::from(end) * tile + overhang - self.tables.margin - party.span(self.heading).1).div_euclid(run_speed)
    }

    /// Moves the party on by `ticks`, to stand on `row`. Its timers need no care: standing refills them.
    #[inline]
    fn carry(&self, party: &mut Party, ticks: i64, row: i32) {
        for body in party.bodies_mut() {
            (body.x, body.y) = (body.x + ticks * body.vx, i64::from(row) * self.world.body.tile);
        }
    }

    #[inline]
    fn column_at(&self, place: i64) -> i32 {
        place.div_euclid(self.world.body.tile) as i32
    }

    #[inline]
    fn has_headroom(&self, column: i32, floor: i32) -> bool {
        (floor - self.tables.headroom..floor).all(|row| self.is(PASSABLE, column, row))
    }

    #[inline]
    fn is(&self, set: u32, column: i32, row: i32) -> bool {
        set >> self.world.level.shape(column ^ self.mirror, row) as u32 & 1 != 0
    }

    /// The set of the shapes from column `from` to column `to`.
    #[inline]
    fn shapes(&self, from: i32, to: i32, row: i32) -> u32 {
        (from..to + 1).fold(0, |set, column| set | 1 << self.world.level.shape(column ^ self.mirror, row) as u32)
    }
}
