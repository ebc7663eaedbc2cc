//! Full speed over flat ground. While a body touches no wall, ceiling or ramp, its x grows evenly and its y follows a
//! tabled [`Arc`], so a run or a jump is settled by reading a few cells. Whatever is in doubt is refused.
//!
//! Places and columns here count along the heading: they are mirrored when it is to the left.

use std::ops::Range;

use super::arc::{Arc, FRACTION_BITS};
use super::copies::Copies;
use super::run_tables::RunTables;
use super::terrain::{FLOOR, OBSTACLE, Terrain};
use super::{DEEP_DROP, Word};
use crate::platformer::body::{Body, Keys, State, World};
use crate::platformer::shape_bytes::in_each;

const MOST_TICKS_TO_SET_OFF: u32 = 256;

/// Copies of the body at full speed on unbroken flat ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    /// The places of the last body and the first.
    pub last: i64,
    first: i64,
    /// The floor's row, and the first column past it.
    pub row: i32,
    end: i32,
    ending: Ending,
}

// A whole word, since copying a run with padding in it stalls on the stores just made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
enum Ending {
    Ledge,
    Obstacle,
    Goal,
}

impl Run {
    pub const NONE: Self = Self { last: 0, first: 0, row: i32::MIN, end: i32::MIN, ending: Ending::Ledge };
}

/// Which way off a run to try next.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    way: Way,
    /// Cramped landings end the run, which is costly, so they wait for a second pass over the ways.
    takes_cramped: bool,
    has_passed_over_cramped: bool,
}

impl Choice {
    /// Whether this pass over the ways takes a landing.
    fn takes(&mut self, is_cramped: bool) -> bool {
        self.has_passed_over_cramped |= is_cramped && !self.takes_cramped;
        is_cramped == self.takes_cramped
    }

    /// After the last jump comes the second pass, if it is needed, and then stopping short. Neither has a landing yet.
    fn end_pass(&mut self) -> Option<Run> {
        self.takes_cramped = std::mem::take(&mut self.has_passed_over_cramped);
        self.way = if self.takes_cramped { Way::RunOn } else { Way::StopShort(0) };
        None
    }
}

#[derive(Clone, Copy, Default)]
enum Way {
    /// Run on, to the goal or over the ledge.
    #[default]
    RunOn,
    /// Each arc in turn. Round 0 is aimed; the later rounds take off ever earlier.
    Jump { round: i64, arc: usize },
    /// Leave the tables this many tiles before the end.
    StopShort(i64),
}

/// Where a way off a run leads.
pub(super) enum Leads {
    ToTheGoal,
    ToRun(Run),
    /// To this place on the same run, from which to try stock moves.
    Along(Run),
    Nowhere,
}

/// Plans runs in one level.
pub(super) struct RunPlanner<'a> {
    tables: &'a RunTables,
    world: &'a World<'a>,
    body: &'a Body,
    heading: i64,
    forward: Keys,
    terrain: &'a Terrain,
    /// Where the goals begin.
    goal_column: i64,
}

impl<'a> RunPlanner<'a> {
    pub fn new(tables: &'a RunTables, world: &'a World<'a>, terrain: &'a Terrain, heading: i64) -> Self {
        let goal_column = (heading * world.goal_x.start).min(heading * world.goal_x.end) / world.body.tile;
        Self { tables, world, body: world.body, heading, forward: Keys::towards(heading), terrain, goal_column }
    }

    /// The run that a body gets onto from rest at a spawn that is on flat ground, and its words.
    pub fn set_off(&self, start: &State, words: &mut Vec<Word>) -> Option<Run> {
        let (body, margin, place) = (self.body, self.tables.margin, self.heading * start.x);
        let (row, grip) = (i32::try_from(self.world.cell_at(start.y)).ok()?, body.half_width - margin);
        let column = self.footing(self.column_at(place + grip), self.column_at(place - grip), row)?;
        let (mut run, mut speed) = (self.run_under((place, place), margin, column, row)?, 0);
        let ticks = (1..=MOST_TICKS_TO_SET_OFF).find(|&tick| {
            // Its first tick is in the air.
            speed = body.steer(speed, 1, tick > 1);
            (run.last, run.first) = (run.last + speed, run.first + speed);
            speed == body.run_speed
        })?;
        words.push((self.forward, ticks));
        (self.room(&run, run.ending) >= 0).then_some(run)
    }

    /// The run that the copies are on at full speed, if they are, and unless that is the `spent` one.
    pub fn join(&self, copies: &Copies, spent: &Run) -> Option<Run> {
        let (tile, half_width, y) = (self.body.tile, self.body.half_width, copies.bodies()[0].y);
        let runs = |body: &State| {
            // The tables hold for any value of those on the second line.
            #[rustfmt::skip]
            let State {
                y: own_y, vx, buffer, lock, jump_held,
                x: _, vy: _, coyote: _, drop: _, air_jumps: _, wall: _, grounded: _, on_plank: _, rising: _, climbing: _,
            } = *body;
            (own_y, vx, buffer, lock, jump_held) == (y, self.heading * self.body.run_speed, 0, 0, false)
        };
        if !copies.bodies().iter().all(runs) || y % tile != 0 {
            return None;
        }
        let ((last, first), row) = (copies.span(self.heading), i32::try_from(y / tile).ok()?);
        let column = self.footing(self.column_at(last + half_width - 1), self.column_at(first - half_width), row)?;
        if row == spent.row && column <= spent.end { None } else { self.run_under((last, first), 0, column, row) }
    }

    /// The copies that joined a run, as they stand on `run`. Their timers need no care, since standing refills them.
    pub fn carry(&self, mut copies: Copies, run: &Run) -> Copies {
        let (shift, y) = (self.heading * (run.last - copies.span(self.heading).0), i64::from(run.row) * self.body.tile);
        copies.bodies_mut().iter_mut().for_each(|body| (body.x, body.y) = (body.x + shift, y));
        copies
    }

    /// Tries the ways off `run` from `choice` on, until one leads somewhere, and adds its words.
    #[inline]
    pub fn next_move(&self, run: &Run, choice: &mut Choice, words: &mut Vec<Word>) -> Leads {
        let before = words.len();
        loop {
            let landing = match &mut choice.way {
                Way::RunOn if run.ending == Ending::Goal => {
                    choice.way = Way::StopShort(0);
                    if self.finish(run, words) {
                        return Leads::ToTheGoal;
                    }
                    None
                }
                Way::RunOn => {
                    choice.way = Way::Jump { round: 0, arc: 0 };
                    if run.ending == Ending::Ledge { self.step_off(run, words) } else { None }
                }
                Way::Jump { round, arc } => self.jump_off(run, round, arc, words).or_else(|| choice.end_pass()),
                Way::StopShort(tiles) => return self.stop_short(run, tiles, words),
            };
            if let Some(to) = landing.filter(|to| choice.takes(self.is_cramped(to))) {
                return Leads::ToRun(to);
            }
            words.truncate(before);
        }
    }

    /// Runs to so many `tiles` before the end, and counts them up for the next try.
    fn stop_short(&self, run: &Run, tiles: &mut i64, words: &mut Vec<Word>) -> Leads {
        let ticks = self.room(run, Ending::Obstacle).max(0) - *tiles * self.tables.ticks_per_tile;
        if ticks <= -self.tables.ticks_per_tile || *tiles > self.tables.jump_columns.into() {
            return Leads::Nowhere;
        }
        *tiles += 1;
        words.push((self.forward, ticks.max(0) as u32));
        let (last, first) = self.after(run, ticks.max(0));
        Leads::Along(Run { last, first, ..*run })
    }

    /// Each body wins on the tick that takes its front into the goal's column.
    fn finish(&self, run: &Run, words: &mut Vec<Word>) -> bool {
        let (tile, half_width, run_speed) = (self.body.tile, self.body.half_width, self.body.run_speed);
        let entry = i64::from(run.end) * tile - half_width;
        let wins = run.first <= entry;
        if wins {
            words.push((self.forward, ((entry - run.last) / run_speed + 1 + self.tables.overrun) as u32));
        }
        wins
    }

    fn step_off(&self, run: &Run, words: &mut Vec<Word>) -> Option<Run> {
        let (tile, half_width, run_speed) = (self.body.tile, self.body.half_width, self.body.run_speed);
        // Each body takes its last step on the ground somewhere in the stride before this place.
        let off = i64::from(run.end) * tile + half_width;
        let (column, row, flight) = self.fly(&self.tables.fall, (off - run_speed, off), run.row, run.end)?;
        let ticks = (off - 1 - run.last) / run_speed + i64::from(flight);
        let to = self.run_under(self.after(run, ticks), 0, column, row).filter(|_| row - run.row <= DEEP_DROP)?;
        words.push((self.forward, ticks as u32));
        Some(to)
    }

    /// The next jump that lands, from `next_arc` of `round` on.
    fn jump_off(&self, run: &Run, round: &mut i64, next_arc: &mut usize, words: &mut Vec<Word>) -> Option<Run> {
        let (tile, half_width, tables) = (self.body.tile, self.body.half_width, self.tables);
        let (last, room) = (run.last, self.room(run, run.ending));
        let (target, rise) = self.target(run);
        // The ticks of running until the last body's front is well onto the target.
        let arrival = target
            .map(|column| tables.per_step.divide(i64::from(column) * tile - half_width + tables.margin - last) + 2);
        let spacing = (tables.ticks_per_tile / 3).max(1);
        loop {
            let mut in_range = *round == 0 || *next_arc > 0;
            while let Some(arc) = tables.jumps.get(*next_arc) {
                *next_arc += 1;
                let Some(above) = arc.above.get(rise) else { continue };
                let latest = if run.ending == Ending::Ledge { room } else { room - above.start };
                let aimed = arrival.map(|arrival| (arrival - above.end).max(0));
                let earliest = aimed.filter(|_| run.ending != Ending::Ledge).unwrap_or((room - above.end).max(0));
                let wait = if *round == 0 { aimed.unwrap_or(-1) } else { latest - (*round - 1) * spacing };
                if !(earliest..=latest).contains(&wait) {
                    continue;
                }
                in_range = true;
                let takeoff = self.after(run, wait);
                let Some((column, row, flight)) = self.fly(arc, takeoff, run.row, i32::MIN) else { continue };
                if row == run.row && column < run.end {
                    continue;
                }
                words.push((self.forward, wait as u32));
                words.push((self.forward | Keys::JUMP, arc.hold));
                words.push((self.forward, flight - arc.hold));
                return Some(self.run_from(self.after(run, wait + i64::from(flight)), column, row));
            }
            if !in_range {
                return None;
            }
            (*round, *next_arc) = (*round + 1, 0);
        }
    }

    /// Whether a run starts too near a wall for a jump to clear it. A ramp is no wall: it can be walked up.
    #[inline]
    fn is_cramped(&self, run: &Run) -> bool {
        let (tile, half_width, run_speed) = (self.body.tile, self.body.half_width, self.body.run_speed);
        let room = i64::from(run.end) * tile - half_width - self.tables.margin - run.first;
        let lacks_room = |above: &Range<i64>| room < above.start * run_speed;
        let above = self.tables.jumps.last().map_or(&[][..], |full| &full.above);
        run.ending == Ending::Obstacle
            && above.last().is_some_and(lacks_room)
            && self.terrain.is_floor(run.end, run.row - 1)
            && above.get(self.target(run).1).is_some_and(lacks_room)
    }

    /// The column that a jump should land in, if one suggests itself, and how many rows it has to clear.
    fn target(&self, run: &Run) -> (Option<i32>, usize) {
        if run.ending == Ending::Ledge {
            return (
                (run.end + 1..=run.end + self.tables.jump_columns)
                    .find(|&column| self.terrain.is_floor(column, run.row)),
                0,
            );
        }
        let rise = (1..64).find(|rise| self.obstacles(run.end, run.row - rise) as u8 == 0).unwrap_or(64);
        (Some(run.end), rise as usize)
    }

    /// Where and when every body that takes off from `last` to `first` lands, if that is certain and the same.
    /// Columns before `behind` are known to be out of reach.
    #[inline(always)]
    fn fly(&self, arc: &Arc, (last, first): (i64, i64), floor: i32, behind: i32) -> Option<(i32, i32, u32)> {
        let (last, first) = (self.world.cell_at(last << FRACTION_BITS), self.world.cell_at(first << FRACTION_BITS) + 1);
        let column = |place: i64| behind.max((place >> FRACTION_BITS) as i32);
        for probe in &arc.probes {
            let row = floor + probe.row;
            if self.terrain.any(probe.stopped_by, column(last + probe.from), column(first + probe.to), row) {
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
    #[inline(always)]
    fn footing(&self, front: i32, back: i32, row: i32) -> Option<i32> {
        if back <= front {
            let from = back.max(front - 7);
            let floors = (self.terrain.eight(from, row) & in_each(FLOOR)) << (8 * (7 - (front - from)));
            (floors != 0).then(|| front - (floors.leading_zeros() / 8) as i32)
        } else {
            (front..back + 1).all(|column| self.terrain.is_floor(column, row)).then_some(front)
        }
    }

    /// The run from `column` on, if every copy is still on it and `margin` clear of everything.
    fn run_under(&self, (last, first): (i64, i64), margin: i64, column: i32, row: i32) -> Option<Run> {
        let half_width = self.body.half_width;
        let (from, to) = (self.column_at(last - half_width - margin), self.column_at(first + half_width + margin - 1));
        let clear = (row - self.tables.headroom..row).all(|row| !self.terrain.any(in_each(OBSTACLE), from, to, row));
        clear
            .then(|| self.run_from((last, first), column, row))
            .filter(|run| self.column_at(first - half_width) < run.end)
    }

    #[inline]
    fn run_from(&self, (last, first): (i64, i64), column: i32, row: i32) -> Run {
        let tile = self.body.tile;
        let mut end = column + 1;
        let ending = loop {
            let obstacles = self.obstacles(end, row);
            let cells = (obstacles | !self.terrain.eight(end, row) & in_each(FLOOR)).trailing_zeros() / 8;
            end += cells as i32;
            if cells < 8 {
                break if (obstacles >> (8 * cells)) as u8 == 0 { Ending::Ledge } else { Ending::Obstacle };
            }
        };
        let y = i64::from(row) * tile;
        let rows = y - self.tables.least_height..y;
        let enters_goal = |&column: &i64| {
            let left = tile * if self.heading < 0 { !column } else { column };
            self.world.has_goal_in(left..left + tile, rows.clone())
        };
        match (self.goal_column.max((column + 1).into())..end.into()).find(enters_goal) {
            Some(goal) => Run { last, first, row, end: goal as i32, ending: Ending::Goal },
            None => Run { last, first, row, end, ending },
        }
    }

    /// The ticks that the copies can run for before they come within the margin of a run's end.
    #[inline]
    fn room(&self, run: &Run, ending: Ending) -> i64 {
        let (tile, half_width) = (self.body.tile, self.body.half_width);
        let overhang = if ending == Ending::Ledge { half_width } else { -half_width };
        self.tables.per_step.divide(i64::from(run.end) * tile + overhang - self.tables.margin - run.first)
    }

    /// The places of the last body and the first, so many ticks on.
    #[inline]
    fn after(&self, run: &Run, ticks: i64) -> (i64, i64) {
        let way = ticks * self.body.run_speed;
        (run.last + way, run.first + way)
    }

    #[inline]
    fn column_at(&self, place: i64) -> i32 {
        self.world.cell_at(place) as i32
    }

    /// For eight columns, a byte that is not 0 where a body on this floor would meet something.
    #[inline(always)]
    fn obstacles(&self, column: i32, floor: i32) -> u64 {
        (floor - self.tables.headroom..floor).fold(0, |all, row| all | self.terrain.eight(column, row))
            & in_each(OBSTACLE)
    }
}
