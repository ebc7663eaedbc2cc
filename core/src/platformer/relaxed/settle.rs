//! The end of a tick: who is buried, dead, at the goal or grounded. Here sets are also widened, which only adds
//! states and lets one set stand for many.

use super::model::{Model, Successors};
use super::state_set::{Phase, StateSet};
use super::zones::Zone;
use crate::Shape;
use crate::decide::Precision;
use crate::platformer::span::{FAR, Span};

/// How a move ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Rose,
    Fell,
    Landed,
    Lifted,
    /// It stayed put, since any move would bury it.
    Stuck,
}

impl Model<'_> {
    /// Files a set that lies in one strip. Returns whether some state of it may be buried.
    pub fn settle(&self, strip: u32, set: &StateSet, arrival: Arrival, out: &mut Successors) -> bool {
        let mut buried = false;
        for (band, y) in self.layout.bands.split(set.y) {
            let (zone, part) = ((strip, band), StateSet { y, ..*set });
            if self.is_open_air(zone, &part) {
                out.alive.push((zone, self.widen(zone, part)));
            } else {
                buried |= self.settle_in(zone, part, arrival, out);
            }
        }
        buried
    }

    /// Whether nothing in a zone touches or carries a body, which spares most sets the closer look.
    fn is_open_air(&self, (strip, band): Zone, &StateSet { x, y, .. }: &StateSet) -> bool {
        let (level, columns) = (self.world.level, self.layout.strips.cells(strip));
        let is_air =
            |row| level.grid.row(row)[columns.clone()].iter().all(|&tile| level.shapes.of(tile) == Shape::None);
        let (bottom, around) = (level.grid.height() as i64 * self.body.tile, self.some_columns(x));
        let is_clear_of_edges = || {
            around.start >= 0
                && around.end <= self.world.width()
                && y.min > self.body.height
                && y.max + self.body.px < bottom
        };
        y.max < bottom
            && (self.world.edges.are_open() || is_clear_of_edges())
            && self.layout.bands.cells(band).all(is_air)
            && !self.world.has_goal_in(self.some_columns(x), self.some_rows(y))
    }

    fn settle_in(&self, zone: Zone, set: StateSet, arrival: Arrival, out: &mut Successors) -> bool {
        let (StateSet { x, y, .. }, tile, height, stride) = (set, self.body.tile, self.body.height, self.body.stride);
        let (columns, rows) = (self.shared_columns(x), self.shared_rows(y));
        let abyss = self.world.level.grid.height() as i64 * tile + height;
        let (mut some_die, mut all_die) = (y.max >= abyss, y.min >= abyss);
        let (mut buried, mut lowest) = (false, FAR);
        self.world.each_block(self.some_columns(x), self.some_rows(y), |block| {
            let meets_all = block.left < columns.end
                && block.left + tile > columns.start
                && block.top < rows.end
                && block.top + tile > rows.start;
            if block.shape == Shape::Hazard {
                (some_die, all_die) = (true, all_die || meets_all);
            } else if let Some((over, surface)) = self.carrier(block, x).filter(|_| block.shape.is_ground()) {
                buried |= surface.min < y.max - stride;
                if meets_all && over == x && arrival != Arrival::Stuck {
                    // Feet that came down below the floor under their middle were lifted, or else are buried.
                    let sank =
                        matches!(arrival, Arrival::Fell | Arrival::Landed) && self.centred_on(block, x) == Some(x);
                    lowest = lowest.min(surface.max + if sank { 0 } else { stride });
                }
            }
        });
        let Some(y) = y.within(-FAR, lowest) else { return buried };
        let some_win = !all_die && self.world.has_goal_in(self.some_columns(x), self.some_rows(y));
        let all_end = all_die || (some_win && self.world.has_goal_in(columns, rows));
        out.may_die |= some_die;
        out.winning.extend(some_win.then_some(x));
        if set.vy.max >= 0 || matches!(arrival, Arrival::Landed | Arrival::Lifted) {
            self.ground(zone, StateSet { y, ..set }, !all_end, out);
        }
        if all_end {
            out.ended.push(zone);
        } else if !matches!(arrival, Arrival::Landed | Arrival::Lifted) {
            out.alive.push((zone, self.widen(zone, StateSet { y, ..set })));
        }
        buried
    }

    /// Grounds the states that have a floor less than half a pixel below, and lets them walk the whole strip.
    pub fn ground(&self, zone: Zone, set: StateSet, lives: bool, out: &mut Successors) {
        let (StateSet { x, y, .. }, hover) = (set, self.body.hover());
        let (strip, band) =
            if self.is_strict { (x, y) } else { (self.layout.strips.extent(zone.0), self.layout.bands.extent(zone.1)) };
        self.world.each_block(self.some_columns(x), y.min - 1..y.max + hover + 1, |block| {
            if self.carrier(block, x).is_some_and(|(_, surface)| surface.within(y.min, y.max + hover).is_some())
                && let Some((x, surface)) = self.carrier(block, strip)
                && let Some(y) = band.within(surface.min - hover, surface.max)
            {
                out.floors.push(self.world.cell_of_block(block));
                if lives {
                    let standing = StateSet { x, y, vy: Span::ZERO, phase: Phase::Grounded, ..set };
                    out.alive.push((zone, standing.refilled(self.body)));
                }
            }
        });
    }

    /// Forgets momentum, except after a wall jump, and lets a falling body fall faster than it does.
    #[inline(always)]
    pub fn widen(&self, zone: Zone, mut set: StateSet) -> StateSet {
        if self.is_strict {
            return set;
        }
        let (run_speed, max_fall) = (self.body.run_speed, self.body.max_fall);
        // A landing at such a speed lifts the body through a ceiling, so it is not granted lightly.
        let falls_gently = self.body.stride + max_fall < self.body.height + self.body.tile;
        if set.rebound == 0 || set.vy.min == max_fall || set.vx.holds(Span::new(-run_speed, run_speed)) {
            set = set.without_momentum(self.body);
        }
        let is_loose = match (set.phase, self.layout.precision) {
            (Phase::Airborne, Precision::Fine) => set.coyote == 0 && set.vy.min >= 0 && falls_gently,
            (Phase::Airborne, Precision::Coarse) => set.coyote == 0 || set.vy.min < 0,
            _ => false,
        };
        if is_loose {
            (set.y.max, set.vy.max) = (self.layout.bands.extent(zone.1).max, max_fall);
        }
        set
    }
}
