//! Jumps and falls at full speed from flat ground, tabled as the cells that they need.

use std::ops::{Range, RangeInclusive};

use super::terrain::{FLOOR, OBSTACLE};
use crate::platformer::body::moves::LONGEST_FLIGHT;
use crate::platformer::body::{Body, Flock, Leeway, State};
use crate::platformer::shape_bytes::in_each;

/// Tabled distances are in 1/65536 tile, rounded to the safe side, so that a shift finds their column.
pub(super) const FRACTION_BITS: u32 = 16;
/// A table ends this many rows below its start.
const DEEPEST: i64 = 12;

/// Some cells of one row. Rows count from the floor that the arc starts on, and distances from the box's middle there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub row: i32,
    pub from: i64,
    pub to: i64,
    /// The bits of a cell that end the flight, for eight cells.
    pub stopped_by: u64,
    /// With none, the box passes through these cells. With one, the feet come down on them.
    pub landing: Option<Landing>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    /// Ticks until the body has landed and then run for one.
    pub ticks: u32,
    /// The box's front as it lands, and its back after those ticks, each drawn in by the margin.
    pub front: i64,
    pub back: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Arc {
    /// Ticks of the jump button; 0 for a fall off a ledge.
    pub hold: u32,
    /// In the order of flight.
    pub probes: Vec<Probe>,
    /// For a ledge 0, 1, 2 ... rows up, the ticks after which the feet are at or above it.
    pub above: Vec<Range<i64>>,
}

/// How far above a floor the cells must be clear for a body that comes down on it at `speed`.
pub(super) fn clearance(body: &Body, speed: i64) -> i64 {
    // A ramp overhead would lift the feet from further than the box is tall.
    body.height.max(body.stride + speed.max(body.gravity.min(body.max_fall)) + 1)
}

impl Arc {
    /// The box is taken to be `margin` wider on each side for what it must miss, and narrower for what it lands on.
    pub fn new(body: &Body, hold: u32, margin: i64) -> Self {
        let (tile, height, run_speed) = (body.tile, body.height, body.run_speed);
        let (mut table, mut before) = (Table::new(body, margin), State::default());
        for (tick, after) in (1..).zip(body.flight(hold).take_while(|state| state.y < DEEPEST * tile)) {
            let (x, head) = (after.x, before.y - height);
            table.pass(head..before.y, before.x, x);
            for row in floors(body, before.y, after.y).filter(|_| after.vy >= 0) {
                table.pass(head.min(row * tile - clearance(body, after.vy))..row * tile, x, x + run_speed);
                table.land(row, [x, x], x + run_speed, tick + 1);
            }
            table.pass(head.min(after.y - height)..before.y.max(after.y), x, x);
            table.note_height(after.y, tick);
            before = after;
        }
        table.into_arc(hold)
    }

    /// The same for the body and all its stand-ins, which are up to `margin` from it.
    pub fn with_room(body: &Body, leeway: &Leeway, hold: u32, margin: i64) -> Self {
        let (tile, run_speed) = (body.tile, body.run_speed);
        let (mut table, mut flock) = (Table::new(body, margin), Flock::new(body, leeway, 0, hold > 0));
        // One that is behind leaves a ledge so many ticks later.
        let late = if hold == 0 { (margin + run_speed - 1) / run_speed } else { 0 } as u32;
        // The rows above this one have had their landing.
        let mut next_floor = i64::MIN;
        for tick in 1..=LONGEST_FLIGHT {
            let (before, was_at, x) = (flock, i64::from(tick - 1) * run_speed, i64::from(tick) * run_speed);
            flock.fall(body, leeway, hold > 0 && tick == hold + 1, hold == 0 && tick == 1);
            if flock.feet.max >= DEEPEST * tile {
                break;
            }
            let top = flock.reach_up(body, &before);
            for row in floors(body, before.feet.min, flock.feet.max).filter(|_| flock.vy.max >= 0) {
                let are_all_above = before.feet.max <= row * tile && flock.vy.min >= 0;
                match flock.ticks_to_land(body, leeway, row * tile).filter(|_| are_all_above) {
                    _ if row < next_floor => {}
                    Some(more) => {
                        let end = x + i64::from(more + late) * run_speed;
                        table.pass(top.min(row * tile - clearance(body, 0))..row * tile, was_at, end);
                        table.land(row, [was_at, end], end, tick + more + late);
                        next_floor = row + 1;
                    }
                    None => table.shun_floor(row, was_at, x),
                }
            }
            table.pass(top..before.feet.max.max(flock.feet.max), was_at, x);
            table.note_height(flock.feet.max, tick);
        }
        table.into_arc(hold)
    }
}

/// The rows whose top the feet come down to, between two heights.
fn floors(body: &Body, from: i64, to: i64) -> RangeInclusive<i64> {
    (from + body.tile - 1).div_euclid(body.tile)..=(to + body.hover()).div_euclid(body.tile)
}

struct Table {
    tile: i64,
    /// How far from the box's middle a cell must be to be missed, and to be landed on.
    reach: i64,
    grip: i64,
    above: Vec<Range<i64>>,
    probes: Vec<Probe>,
    /// Where the probes since the last landing begin.
    stage: usize,
}

impl Table {
    fn new(body: &Body, margin: i64) -> Self {
        let (reach, grip) = (body.half_width + margin, body.half_width - margin);
        let mut table = Self { tile: body.tile, reach, grip, above: Vec::new(), probes: Vec::new(), stage: 0 };
        table.pass(-clearance(body, 0)..0, 0, 0);
        table
    }

    fn into_arc(mut self, hold: u32) -> Arc {
        self.probes.truncate(self.stage);
        Arc { hold, probes: self.probes, above: self.above }
    }

    /// Notes that the feet may meet a row while the middle is from `from` to `to`, and are at `end` after so many ticks.
    fn land(&mut self, row: i64, [from, to]: [i64; 2], end: i64, ticks: u32) {
        let landing = Landing { ticks, front: self.down(from + self.grip), back: self.up(end - self.grip) };
        self.probes.push(self.probe(row, from, to, Some(landing)));
        self.stage = self.probes.len();
    }

    /// Notes that a floor in this row would catch only some.
    fn shun_floor(&mut self, row: i64, from: i64, to: i64) {
        self.probes.push(Probe { stopped_by: in_each(OBSTACLE | FLOOR), ..self.probe(row, from, to, None) });
    }

    fn note_height(&mut self, feet: i64, tick: u32) {
        for rows in 0..((-feet).div_euclid(self.tile) + 1).clamp(0, 64) as usize {
            match self.above.get_mut(rows) {
                Some(ticks) => ticks.end = i64::from(tick) + 1,
                None => self.above.push(i64::from(tick)..i64::from(tick) + 1),
            }
        }
    }

    fn down(&self, length: i64) -> i64 {
        (length << FRACTION_BITS).div_euclid(self.tile)
    }

    fn up(&self, length: i64) -> i64 {
        self.down(length) + 1
    }

    fn probe(&self, row: i64, from: i64, to: i64, landing: Option<Landing>) -> Probe {
        let stopped_by = in_each(if landing.is_some() { OBSTACLE | FLOOR } else { OBSTACLE });
        Probe { stopped_by, row: row as i32, from: self.down(from - self.reach), to: self.up(to + self.reach), landing }
    }

    /// Notes that the box sweeps the heights `y` while its middle goes from `from` to `to`.
    fn pass(&mut self, y: Range<i64>, from: i64, to: i64) {
        // The lowest row first, since that is where most jumps fail.
        for row in (y.start.div_euclid(self.tile)..=(y.end - 1).div_euclid(self.tile)).rev() {
            let probe = self.probe(row, from, to, None);
            match self.probes[self.stage..]
                .iter_mut()
                .rfind(|it| (it.row, it.stopped_by) == (probe.row, probe.stopped_by))
            {
                Some(earlier) => (earlier.from, earlier.to) = (earlier.from.min(probe.from), earlier.to.max(probe.to)),
                None => self.probes.push(probe),
            }
        }
    }
}
