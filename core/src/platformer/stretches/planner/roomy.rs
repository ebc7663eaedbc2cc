//! A flight with room to spare: one that the body and all its stand-ins make alike.
//!
//! They get the same keys and meet no wall, so their x differs only by the drift of rounding. Their heights are
//! followed as one span. Whatever some of them might meet, all must: a ceiling, the floor that they land on, the goal.

use std::ops::Range;

use super::approach::{Word, braking_distance};
use super::flight::{End, Flight, add_tick};
use crate::Cell;
use crate::platformer::body::moves::LONGEST_SECONDS;
use crate::platformer::body::{Flock, Keys, Leeway, World};
use crate::platformer::span::Span;
use crate::platformer::stretches::map::{Map, Sort};
use crate::platformer::stretches::rows::Rows;

/// The body and its stand-ins in one flight.
pub(super) struct Roomy<'a> {
    world: &'a World<'a>,
    map: &'a Map,
    leeway: &'a Leeway,
    /// The body's own. The others are up to `margin` from it, their wider or narrower boxes counted in.
    x: i64,
    vx: i64,
    margin: i64,
    /// What the margin grows by in a tick.
    drift: i64,
    flock: Flock,
}

/// What a row of cells does to the bodies that come down to it.
enum Floor {
    Passed,
    Met,
    /// Some may land, and some not.
    InDoubt,
}

impl<'a> Roomy<'a> {
    pub fn new(
        (world, map): (&'a World<'a>, &'a Map),
        leeway: &'a Leeway,
        [x, y, vx]: [i64; 3],
        [margin, drift]: [i64; 2],
    ) -> Self {
        Self { world, map, leeway, x, vx, margin, drift, flock: Flock::new(world.body, leeway, y, false) }
    }

    /// `ledge` is the last x on the ground, if the flight starts by running off that at full speed.
    pub fn fly(
        mut self,
        mut flight: Flight,
        ledge: Option<i64>,
        touch: Option<Cell>,
        words: &mut Vec<Word>,
    ) -> Option<End> {
        let (body, cells, heading) = (self.world.body, &self.map.cells, flight.side);
        let (tile, jumps, drops) = (body.tile, flight.button == Keys::JUMP, flight.button == Keys::DOWN);
        if jumps {
            self.flock = Flock::new(body, self.leeway, self.flock.feet.min, true);
        } else if drops {
            // The key for a drop would catch a ladder.
            let (columns, row) =
                (self.cells_over(self.box_over(Span::at(self.x), self.margin)), self.flock.feet.min / tile);
            if (row - cells.box_rows..=row).any(|row| cells.ladders.row(row).any(columns.clone())) {
                return None;
            }
            self.flock.feet.max += self.leeway.drop;
        }
        // A rectangle of open cells that held them all in the last tick.
        let (mut open, mut has_grazed_goal) = ([Span::new(1, 0); 2], false);
        for tick in 0..LONGEST_SECONDS * body.hz {
            let is_leaving = ledge.is_some_and(|ledge| (self.x - ledge) * heading <= self.margin);
            let side = if is_leaving { heading } else { flight.steering(body, tick, self.x, self.vx) };
            add_tick(words, Keys::towards(side) | if tick < flight.press.end { flight.button } else { Keys::NONE });
            let (was_at, before @ Flock { feet: was_feet, head: was_head, vy: _ }) = (self.x, self.flock);
            self.vx = body.steer(self.vx, side, jumps && tick == 0);
            (self.x, self.margin) = (self.x + self.vx, self.margin + self.drift);
            self.flock.fall(body, self.leeway, jumps && tick == flight.press.end, is_leaving || (drops && tick == 0));

            let mut across = self.box_over(Span::at(was_at).hull(Span::at(self.x)), self.margin);
            // What has left a ledge is past it.
            match ledge.map(|ledge| ledge - heading * (body.half_width - 1)) {
                Some(brink) if heading > 0 => across.min = across.min.max(brink),
                Some(brink) => across.max = across.max.min(brink),
                None => {}
            }
            let down =
                Span::new(self.flock.reach_up(body, &before), was_feet.max.max(self.flock.feet.max) + body.hover() + 1);
            if open[0].holds(across) && open[1].holds(down) && touch.is_none() {
                continue;
            } else if across.min < -body.half_width || across.max > self.world.width() + body.half_width {
                return None;
            }
            let (columns, rows) = (self.cells_over(across), self.cells_over(down));
            let is_in = |set: &Rows, rows: &Range<i64>| rows.clone().any(|row| set.row(row).any(columns.clone()));
            if rows.end > self.map.last_row {
                return None;
            } else if touch.is_none() && !is_in(&cells.in_the_way, &rows) {
                open = [columns, rows].map(|cells| Span::new(cells.start * tile, cells.end * tile));
                continue;
            }

            if self.flock.head < was_head {
                self.bump(was_at, was_head, columns.clone())?;
            }
            let mut landing = None;
            let floors =
                (was_feet.min + tile - 1).div_euclid(tile)..=(self.flock.feet.max + body.hover()).div_euclid(tile);
            for row in floors.filter(|_| self.flock.vy.max >= 0) {
                match self.floor(row, columns.clone(), was_feet, drops.then_some(tick)) {
                    Floor::Passed => continue,
                    Floor::Met => landing = Some(row),
                    Floor::InDoubt => return None,
                }
                self.flock.feet = self.flock.feet.map(|feet| feet.min(row * tile));
                break;
            }
            let rows =
                self.cells_over(Span::new(self.flock.reach_up(body, &before), was_feet.max.max(self.flock.feet.max)));
            if is_in(&cells.obstacles, &rows) {
                return None;
            }
            has_grazed_goal |= is_in(&cells.goals, &rows);
            // What every box overlaps.
            let shared = [
                self.box_over(Span::at(self.x), -self.margin),
                Span::new(self.flock.feet.max - body.height + self.leeway.shorter, self.flock.feet.min),
            ];
            // One that moves down first may have missed the floor.
            let under = self.box_over(Span::new(was_at.max(self.x), was_at.min(self.x)), -self.margin);
            let is_carried = |row| {
                under.min < under.max
                    && [&cells.solids, &cells.planks].iter().any(|it| it.row(row).any(self.cells_over(under)))
            };
            if shared.iter().all(|span| span.min < span.max) && landing.is_none_or(is_carried) {
                let [x, y] = shared.map(|span| span.min..span.max);
                if self.world.has_goal_in(x.clone(), y.clone()) {
                    return Some(End::Won);
                } else if touch.is_some_and(|cell| body.scale().rect_over(x, y).contains(cell)) && !has_grazed_goal {
                    return Some(End::Touched);
                }
            }
            if let Some(row) = landing {
                let wait = if drops { u32::from(body.drop_ticks + 2).saturating_sub(tick) } else { 0 };
                return self.land(row, (was_at, side), wait, words).filter(|_| !has_grazed_goal);
            }
        }
        None
    }

    /// From the left of the leftmost box to the right of the rightmost.
    #[inline]
    fn box_over(&self, x: Span, margin: i64) -> Span {
        Span::new(x.min - self.world.body.half_width - margin, x.max + self.world.body.half_width + margin)
    }

    #[inline]
    fn cells_over(&self, span: Span) -> Range<i64> {
        self.world.cells_over(span.min..span.max)
    }

    /// Stops the heads at a ceiling, if one is in their way. It must be over them all.
    fn bump(&mut self, was_at: i64, was_head: i64, columns: Range<i64>) -> Option<()> {
        let (body, cells, leeway) = (self.world.body, &self.map.cells, self.leeway);
        let mut rows = (self.flock.head.div_euclid(body.tile)..was_head.div_euclid(body.tile)).rev();
        let Some(row) = rows.find(|&row| cells.obstacles.row(row).any(columns.clone())) else { return Some(()) };
        let shared = self.box_over(Span::new(was_at.max(self.x), was_at.min(self.x)), -self.margin);
        if shared.min >= shared.max || !cells.solids.row(row).any(self.cells_over(shared)) {
            return None;
        }
        let (roof, heights) =
            ((row + 1) * body.tile, Span::new(body.height - leeway.shorter, body.height + leeway.taller));
        let stops_all = self.flock.feet.max - heights.min < roof;
        self.flock.vy = Span::new(if stops_all { 0 } else { self.flock.vy.min }, self.flock.vy.max.max(0));
        self.flock.feet =
            Span::new(self.flock.feet.min.max(roof + heights.min), self.flock.feet.max.max(roof + heights.max));
        self.flock.head = roof;
        Some(())
    }

    /// `dropping` is the tick of a drop through a plank.
    fn floor(&self, row: i64, columns: Range<i64>, was_feet: Span, dropping: Option<u32>) -> Floor {
        let (body, cells) = (self.world.body, &self.map.cells);
        let drop_left = dropping.map_or(i64::MIN, |tick| i64::from(body.drop_ticks) - i64::from(tick));
        let has_plank = cells.planks.row(row).any(columns.clone());
        if !cells.obstacles.row(row).any(columns) && (!has_plank || drop_left > 2) {
            Floor::Passed
        } else if was_feet.max > row * body.tile || self.flock.vy.min < 0 || (has_plank && drop_left > -2) {
            Floor::InDoubt
        } else {
            Floor::Met
        }
    }

    /// Goes on until all stand on the floor in `row`, and for at least `wait` ticks.
    fn land(&mut self, row: i64, (was_at, side): (i64, i64), wait: u32, words: &mut Vec<Word>) -> Option<End> {
        let (body, cells, y) = (self.world.body, &self.map.cells, row * self.world.body.tile);
        // Those in the air and those on the ground must steer alike.
        if self.vx != side * body.run_speed {
            return None;
        }
        let (head, ticks) =
            (self.flock.reach_up(body, &self.flock), self.flock.ticks_to_land(body, self.leeway, y)?.max(wait));
        let (x, margin) = (self.x + i64::from(ticks) * self.vx, self.margin + i64::from(ticks + 2) * self.drift);
        let path = Span::at(was_at).hull(Span::at(x));
        let needed = path.hull(Span::at(x + side * braking_distance(body.run_speed, body.ground_decel)));
        let needed = Span::new(needed.min - margin, needed.max + margin);
        let stretch = self.map.meeting(Sort::Floor, row, needed).find(|&it| self.map.stretches[it].x.holds(needed))?;
        let columns = self.cells_over(self.box_over(path, margin));
        let is_clear =
            |row| !cells.obstacles.row(row).any(columns.clone()) && !cells.goals.row(row).any(columns.clone());
        if !self.cells_over(Span::new(head, y)).all(is_clear)
            || (wait > 0 && cells.planks.row(row).any(columns.clone()))
        {
            return None;
        }
        words.push((Keys::towards(side), ticks));
        Some(End::On(stretch, self.world.standing(x, y, self.vx)))
    }
}
