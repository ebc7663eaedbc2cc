//! Jumps and falls at full speed from flat ground, tabled as the cells that they need.

use std::ops::Range;

use super::terrain::{FLOOR, OBSTACLE, in_each};
use crate::platformer::body::{Body, Keys, State};

/// Tabled distances are in 1/65536 tile, rounded to the safe side, so that a shift finds their column.
pub(super) const FRACTION_BITS: u32 = 16;
/// A table ends this many rows below its start, or after this many ticks.
const DEEPEST: i64 = 12;
const LONGEST: u32 = 2048;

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
    /// The box's front as it lands, and its back a tick later, each drawn in by the margin.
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

/// The body after each tick in empty space, from a run at (0, 0).
fn flight(body: &Body, hold: u32) -> impl Iterator<Item = State> {
    let mut state = State::running(body);
    (0..LONGEST).map(move |tick| {
        body.control(&mut state, if tick < hold { Keys::RIGHT | Keys::JUMP } else { Keys::RIGHT });
        (state.x, state.y, state.grounded) = (state.x + state.vx, state.y + state.vy, false);
        state
    })
}

/// The shortest presses that clear one, two and three tiles, and last that of a full jump.
pub(super) fn useful_holds(body: &Body) -> Vec<u32> {
    let rise = |hold| flight(body, hold).take_while(|state| state.vy < 0);
    let full = rise(LONGEST).count() as u32 + 1;
    let all: Vec<u32> = (1..=full).collect();
    let clearing = |height: i64| {
        let too_short = all.partition_point(|&hold| rise(hold).last().is_none_or(|peak| -peak.y < height));
        full.min(too_short as u32 + 1)
    };
    let mut holds: Vec<_> = (1..=3).map(|tiles| clearing(tiles * body.tile + body.tile / 4)).chain([full]).collect();
    holds.dedup();
    holds
}

/// How far above a floor the cells must be clear for a body that comes down on it at `speed`.
pub(super) fn clearance(body: &Body, speed: i64) -> i64 {
    // A ramp overhead would lift the feet from further than the box is tall.
    body.height.max(body.stride + speed.max(body.gravity.min(body.max_fall)) + 1)
}

impl Arc {
    /// The box is taken to be `margin` wider on each side for what it must miss, and narrower for what it lands on.
    pub fn new(body: &Body, hold: u32, margin: i64) -> Self {
        let (tile, half_width, height, run_speed) = (body.tile, body.half_width, body.height, body.run_speed);
        let mut table = Table { tile, reach: half_width + margin, probes: Vec::new(), stage: 0 };
        let (mut before, mut above) = (State::default(), Vec::<Range<i64>>::new());
        table.pass(-clearance(body, 0)..0, 0, 0);
        for (tick, after) in (1..).zip(flight(body, hold).take_while(|state| state.y < DEEPEST * tile)) {
            let (x, head) = (after.x, before.y - height);
            table.pass(head..before.y, before.x, x);
            let floors = (before.y + tile - 1).div_euclid(tile)..=(after.y + body.hover()).div_euclid(tile);
            for row in floors.filter(|_| after.vy >= 0) {
                table.pass(head.min(row * tile - clearance(body, after.vy))..row * tile, x, x + run_speed);
                let front = table.down(x + half_width - margin);
                let back = table.up(x + run_speed - half_width + margin);
                table.probes.push(table.probe(row, x, x, Some(Landing { ticks: tick + 1, front, back })));
                table.stage = table.probes.len();
            }
            table.pass(head.min(after.y - height)..before.y.max(after.y), x, x);
            for rows in 0..((-after.y).div_euclid(tile) + 1).clamp(0, 64) as usize {
                match above.get_mut(rows) {
                    Some(ticks) => ticks.end = i64::from(tick) + 1,
                    None => above.push(i64::from(tick)..i64::from(tick) + 1),
                }
            }
            before = after;
        }
        table.probes.truncate(table.stage);
        Self { hold, probes: table.probes, above }
    }
}

struct Table {
    tile: i64,
    reach: i64,
    probes: Vec<Probe>,
    /// Where the probes since the last landing begin.
    stage: usize,
}

impl Table {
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
            match self.probes[self.stage..].iter_mut().rfind(|earlier| earlier.row == probe.row) {
                Some(earlier) => (earlier.from, earlier.to) = (earlier.from.min(probe.from), earlier.to.max(probe.to)),
                None => self.probes.push(probe),
            }
        }
    }
}
