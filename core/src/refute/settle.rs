//! The end of a tick: who is buried, dead, at the goal or grounded. Here bundles are also widened, which only adds
//! states and lets one bundle stand for many.

use super::bundle::{Bundle, Phase};
use super::model::{Focus, Model, Successors};
use super::span::{FAR, Span};
use super::travel::is_ground;
use super::zones::Zone;
use crate::body::Body;
use crate::{Cell, Shape};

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
    /// Files a bundle that lies in one strip. Returns whether some state of it may be buried.
    pub fn settle(&self, strip: u32, bundle: &Bundle, arrival: Arrival, out: &mut Successors) -> bool {
        let mut buried = false;
        for (band, y) in self.layout.bands.split(bundle.y) {
            let (zone, part) = ((strip, band), Bundle { y, ..*bundle });
            if self.is_open_air(zone, &part) {
                out.alive.push((zone, self.widen(zone, part)));
            } else {
                buried |= self.settle_in(zone, part, arrival, out);
            }
        }
        buried
    }

    /// Whether nothing in a zone touches or carries a body, which spares most bundles the closer look.
    fn is_open_air(&self, (strip, band): Zone, &Bundle { x, y, .. }: &Bundle) -> bool {
        let (level, columns) = (self.world.level, self.layout.strips.cells(strip));
        let is_air =
            |row| level.grid.row(row)[columns.clone()].iter().all(|&tile| level.shapes.of(tile) == Shape::None);
        y.max < level.grid.height() as i64 * self.body.tile
            && self.layout.bands.cells(band).all(is_air)
            && !self.world.has_goal_in(self.some_columns(x), self.some_rows(y))
    }

    fn settle_in(&self, zone: Zone, bundle: Bundle, arrival: Arrival, out: &mut Successors) -> bool {
        let (Bundle { x, y, .. }, &Body { tile, height, stride, .. }) = (bundle, self.body);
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
            } else if let Some((over, surface)) = self.carrier(block, x).filter(|_| is_ground(block)) {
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
        out.may_win |= some_win;
        if bundle.vy.max >= 0 || matches!(arrival, Arrival::Landed | Arrival::Lifted) {
            self.ground(zone, Bundle { y, ..bundle }, !all_end, out);
        }
        if all_end {
            out.ended.push(zone);
        } else if !matches!(arrival, Arrival::Landed | Arrival::Lifted) {
            out.alive.push((zone, self.widen(zone, Bundle { y, ..bundle })));
        }
        buried
    }

    /// Grounds the states that have a floor less than half a pixel below, and lets them walk the whole strip.
    fn ground(&self, zone: Zone, bundle: Bundle, lives: bool, out: &mut Successors) {
        let (Bundle { x, y, .. }, &Body { tile, px, .. }) = (bundle, self.body);
        let (hover, band) = ((px + 1) / 2 - 1, self.layout.bands.extent(zone.1));
        self.world.each_block(self.some_columns(x), y.min - 1..y.max + hover + 1, |block| {
            if self.carrier(block, x).is_some_and(|(_, surface)| surface.within(y.min, y.max + hover).is_some())
                && let Some((x, surface)) = self.carrier(block, self.layout.strips.extent(zone.0))
                && let Some(y) = band.within(surface.min - hover, surface.max)
            {
                out.floors.push(Cell::new((block.left / tile) as i32, (block.top / tile) as i32));
                if lives {
                    let standing = Bundle { x, y, vy: Span::ZERO, phase: Phase::Grounded, ..bundle };
                    out.alive.push((zone, standing.refilled(self.body)));
                }
            }
        });
    }

    /// Forgets momentum, except after a wall jump, and lets a falling body fall faster than it does.
    pub fn widen(&self, zone: Zone, mut bundle: Bundle) -> Bundle {
        let Body { run_speed, max_fall, stride, height, tile, .. } = *self.body;
        // A landing at such a speed lifts the body through a ceiling, so it is not granted lightly.
        let falls_gently = stride + max_fall < height + tile;
        if bundle.kick == 0 || bundle.vy.min == max_fall || bundle.vx.holds(Span::new(-run_speed, run_speed)) {
            bundle = bundle.without_momentum(self.body);
        }
        let is_loose = match (bundle.phase, self.layout.focus) {
            (Phase::Airborne, Focus::Sharp) => bundle.coyote == 0 && bundle.vy.min >= 0 && falls_gently,
            (Phase::Airborne, Focus::Coarse) => bundle.coyote == 0 || bundle.vy.min < 0,
            _ => false,
        };
        if is_loose {
            (bundle.y.max, bundle.vy.max) = (self.layout.bands.extent(zone.1).max, max_fall);
        }
        bundle
    }
}
