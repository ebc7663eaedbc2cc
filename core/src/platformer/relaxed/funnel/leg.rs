//! A strict step, which says of each set that it yields how its states got there sideways.

use rustc_hash::FxHashSet;

use super::polygon::{Point, Polygon, VX, X};
use super::steering::{Pieces, Steering};
use crate::platformer::relaxed::model::{Model, Successors};
use crate::platformer::relaxed::state_set::{Phase, StateSet};
use crate::platformer::relaxed::travel::Motion;
use crate::platformer::relaxed::zones::Zone;
use crate::platformer::span::Span;

#[derive(Clone, Copy, Debug)]
enum Way {
    /// x grew by the new vx.
    Free,
    /// A face on this side cut the move short at this x.
    Stopped(i64, i64),
    /// The move would have buried it.
    Halted,
}

/// One way through a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// The x from which it can be taken, and the speeds after steering.
    origin: Span,
    vx: Span,
    steering: Steering,
    way: Way,
    /// The x at which it ends.
    x: Span,
    /// `None` for a win.
    pub to: Option<(Zone, StateSet)>,
}

impl Leg {
    pub fn all_arrivals(&self) -> Polygon {
        Polygon::spanning(self.x, self.vx.hull(Span::ZERO))
    }
}

/// Steps sets, and keeps the memory for it.
pub(super) struct Stepper<'a> {
    pub model: Model<'a>,
    /// The only zones in which a grounded body may still be rising.
    apex_landings: &'a FxHashSet<Zone>,
    pieces: Pieces,
    /// The height of a set that holds a ladder.
    rung: i64,
    next: Successors,
}

impl<'a> Stepper<'a> {
    pub fn new(model: Model<'a>, apex_landings: &'a FxHashSet<Zone>, rung: i64) -> Self {
        let model = Model { is_strict: true, ..model };
        Self { model, apex_landings, pieces: Pieces::of(model.body), rung, next: Successors::default() }
    }

    /// Gives all that one tick can make of `from`, which must not be on the rebound.
    pub fn step(&mut self, (zone, from): &(Zone, StateSet), legs: &mut Vec<Leg>) {
        let may_stand_rising = from.phase == Phase::Grounded && self.apex_landings.contains(zone);
        let (model, rung) = (Model { may_stand_rising, ..self.model }, self.rung);
        legs.clear();
        model.run_and_jump(from, &mut |now: &StateSet, motion| {
            let steering = match from.phase {
                Phase::Grounded => Steering::Supported,
                _ if now.rebound != 0 => Steering::WallJump(now.vx.min),
                _ if now.lock > 0 => Steering::Locked,
                _ => Steering::InAir,
            };
            self.travel(now, motion, steering, legs);
        });
        // Whole rungs, or each height at which a ladder is caught would start flights of its own.
        let grid = model.world.level.grid.height() as i64 * model.body.tile + model.body.height;
        let near_ladders = from.y.within(0, grid).filter(|_| model.layout.has_ladders);
        for part in near_ladders.into_iter().flat_map(|y| y.pieces(rung)) {
            let (start, band) =
                (part.min - part.min % rung, |y| model.layout.bands.extent(model.layout.bands.index(y)));
            let y = Span::new(start.max(band(part.min).min), (start + rung - 1).min(band(part.max).max));
            let travel = &mut |now: &StateSet, motion| self.travel(now, motion, Steering::Supported, legs);
            model.climb(&StateSet { y, ..*from }, travel);
        }
    }

    fn travel(&mut self, now: &StateSet, motion: Motion, steering: Steering, legs: &mut Vec<Leg>) {
        let (model, next) = (&self.model, &mut self.next);
        let mut file = |way, next: &mut Successors| {
            let leg = |x, to| Leg { origin: now.x, vx: now.vx, steering, way, x, to };
            legs.extend(next.winning.iter().map(|&x| leg(x, None)));
            legs.extend(next.alive.iter().map(|&(zone, set)| {
                let vx = set.vx.hull(Span::new(-model.body.run_speed, model.body.run_speed));
                leg(set.x, Some((zone, StateSet { vx, rebound: 0, ..set })))
            }));
            next.clear();
        };
        let moved = model.move_sideways(now);
        let mut buried = model.move_vertically(&moved, now.vx, motion, next);
        file(Way::Free, next);
        for (side, speed) in [(-1, -now.vx.min), (1, now.vx.max)].into_iter().filter(|&(_, speed)| speed > 0) {
            let mut last = None;
            model.each_face(now, side, speed, |x, _| {
                if last.replace(x) != Some(x) && moved.x.holds(Span::at(x)) {
                    let stopped = StateSet { x: Span::at(x), vx: Span::ZERO, ..moved };
                    buried |= model.move_vertically(&stopped, now.vx, motion, next);
                    file(Way::Stopped(side, x), next);
                }
            });
        }
        if buried {
            model.halt(now, motion, next);
            file(Way::Halted, next);
        }
    }

    /// Adds points that enclose the states with a speed in `vx` that `leg` may take into `aim`.
    pub fn undo(&self, leg: &Leg, aim: &Polygon, vx: Span, out: &mut Vec<Point>) {
        let points = &mut Vec::new();
        aim.each_within(X, leg.x, |point| points.push(point));
        let (arrived, mut at_rest) = (Polygon::around(points), None);
        if !matches!(leg.way, Way::Free) {
            arrived
                .each_within(VX, Span::ZERO, |[x, _]| at_rest = Some(Span::at(x).hull(at_rest.unwrap_or(Span::at(x)))));
        }
        let (world, swept) = (self.model.world, leg.origin.plus(leg.vx.hull(Span::ZERO)));
        let turns = if world.edges.wrap() { swept.map(|x| x.div_euclid(world.width())) } else { Span::ZERO };
        for seam in (turns.min..=turns.max).map(|turn| turn * world.width()) {
            // Where it was before the move, with the speed that steering gave it.
            match (leg.way, at_rest) {
                (Way::Free, _) => points.extend(arrived.corners().iter().map(|&[x, vx]| [x + seam - vx, vx])),
                (Way::Stopped(side, x), Some(_)) => {
                    let fastest = if side > 0 { leg.vx.max } else { leg.vx.min };
                    points.extend([[x, side], [x, fastest], [x + side - fastest, fastest]]);
                }
                (Way::Halted, Some(x)) => {
                    points.extend(Polygon::spanning(x.plus(Span::at(seam)), leg.vx).corners());
                }
                (Way::Stopped(..) | Way::Halted, None) => return,
            }
            Polygon::around(points).each_within(X, leg.origin, |point| points.push(point));
            self.pieces.undo(leg.steering, &Polygon::around(points), vx, out);
        }
    }
}
