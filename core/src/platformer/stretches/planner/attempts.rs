//! The moves that are worth a try from a footing to a target. Nothing here has to be right: each is played or checked.

use super::approach::{braking_distance, run_up};
use super::flight::{AND_AGAIN, Flight};
use crate::platformer::body::{Body, Keys, State};
use crate::platformer::span::Span;
use crate::platformer::stretches::map::{Sort, Stretch};

/// A jump is tabled down to so many rows below its start.
const DEEPEST: i64 = 24;
/// The most lengths of press that [`Care::Stubborn`] tries.
const MOST_HOLDS: u32 = 18;

/// How hard a link is tried, from the cheapest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::platformer::stretches) enum Care {
    /// At a run, with room to spare and a few ticks to press in.
    Easy,
    /// In any way that leaves room to spare.
    Roomy,
    /// Played by the real body, which may brush walls, climb, and jump at the last tick.
    Exact,
    /// The same with every length of press, since a fall gets into a low opening only if a tick ends level with it.
    Stubborn,
}

/// The heights of the feet after each tick of a flight in empty space.
#[derive(Clone, Debug)]
pub(super) struct Heights {
    /// 0 for a fall.
    hold: u32,
    rising: Vec<i64>,
    falling: Vec<i64>,
}

impl Heights {
    /// A fall, and then the useful jumps, the lowest first.
    pub fn all(body: &Body) -> Vec<Self> {
        let of_hold = |hold| {
            let flight = body.flight(hold).take_while(|state| state.y < DEEPEST * body.tile);
            let (rising, falling): (Vec<_>, Vec<_>) = flight.partition(|state| state.vy < 0);
            let [rising, falling] = [rising, falling].map(|states| states.iter().map(|state| state.y).collect());
            Self { hold, rising, falling }
        };
        [0].into_iter().chain(body.useful_holds()).map(of_hold).collect()
    }

    /// The tick in which the feet get above a height, and that in which they are back down at it.
    fn above(&self, y: i64) -> Option<[i64; 2]> {
        let first = if y < 0 { self.rising.partition_point(|&height| height > y) + 1 } else { 0 };
        let last = self.rising.len() + self.falling.partition_point(|&height| height < y) + 1;
        (first <= self.rising.len()).then_some([first as i64, last as i64])
    }
}

/// Where the feet are to get to.
pub(super) struct Target {
    pub x: Span,
    pub y: i64,
    pub sort: Option<Sort>,
    /// Whether the box can come up into it from beneath.
    pub is_open_below: bool,
}

/// How a flight starts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Start {
    Here,
    /// At rest.
    At(i64),
    /// At a run, in the last tick before this x.
    Running(i64),
    /// The same, lined up so that no part of a step is lost.
    LinedUp(i64),
    /// At a run over the end of the stretch.
    OffTheEnd,
}

pub(super) struct Aiming<'a> {
    pub body: &'a Body,
    pub heights: &'a [Heights],
    pub from: &'a Stretch,
    pub state: &'a State,
    pub target: Target,
    pub care: Care,
    /// The room to keep on each side.
    pub margin: i64,
    /// Where the body stands on nothing but planks, if it does anywhere over the target.
    pub planks: Option<Span>,
    /// How high the obstacle is at the stretch's left end, and at its right.
    pub lips: [i64; 2],
}

/// One direction. Places are mirrored, so that they grow along it.
struct Side {
    sign: i64,
    from: Span,
    to: Span,
    /// The height of the obstacle at the end of the stretch, if the target is past that.
    lip: i64,
}

impl Aiming<'_> {
    /// Adds them to `out`, the likeliest first.
    pub fn attempts(&self, out: &mut Vec<(Start, Flight)>) {
        let first = if self.state.x <= self.target.x.min.midpoint(self.target.x.max) { 1 } else { -1 };
        let mirrored = |span: Span, sign: i64| Span::at(span.min * sign).hull(Span::at(span.max * sign));
        for sign in [first, -first] {
            let (from, to) = (mirrored(self.from.x, sign), mirrored(self.target.x, sign));
            let side =
                &Side { sign, from, to, lip: if to.min > from.max { self.lips[usize::from(sign > 0)] } else { 0 } };
            match self.from.sort {
                _ if side.to.max < side.from.min && self.care < Care::Stubborn => {}
                Sort::Floor => self.leave_floor(side, sign == first, out),
                Sort::Rung | Sort::Spawn | Sort::Ramp if sign == first => self.leave_the_spot(side, out),
                Sort::Rung | Sort::Spawn | Sort::Ramp => {}
            }
        }
        out.iter_mut()
            .for_each(|(_, flight)| flight.grabs = self.target.sort == Some(Sort::Rung) && flight.button != Keys::DOWN);
    }

    fn drop(&self) -> i64 {
        self.target.y - self.state.y
    }

    /// The jumps that get high enough, each with [`Heights::above`].
    fn jumps(&self) -> impl Iterator<Item = (&Heights, [i64; 2])> {
        let y = self.drop() - if self.care < Care::Exact && self.drop() < 0 { self.body.px } else { 0 };
        self.heights[1..].iter().filter_map(move |jump| Some((jump, jump.above(y)?)))
    }

    /// The ticks that a jump takes to get over the lip, if there is one and it does.
    fn clears_lip(&self, side: &Side, jump: &Heights) -> Option<i64> {
        // A hazard is jumped into on purpose.
        let lip = if self.target.sort.is_some() { side.lip } else { 0 };
        jump.above(-lip).map(|[ticks, _]| ticks)
    }

    /// A place well onto the near end of the target, but not behind `from`.
    fn aim(&self, side: &Side, from: i64) -> Option<i64> {
        let (near, far) = (side.to.min.max(from.min(side.to.max)), side.to.max);
        Some(side.sign * (near + ((far - near) / 2).min(self.body.tile * 3 / 4)))
    }

    fn leave_floor(&self, side: &Side, is_first: bool, out: &mut Vec<(Start, Flight)>) {
        if self.care == Care::Stubborn {
            return self.try_every_hold(side, out);
        }
        let (drop, sign) = (self.drop(), side.sign);
        let is_overlapping = self.care > Care::Easy && is_first && self.from.x.meets(self.target.x);
        if let Some(x) = self.planks.filter(|_| is_overlapping && drop > 0) {
            let fall = Flight { button: Keys::DOWN, press: 0..1, ..Flight::towards(0) };
            out.push((Start::At(self.nearest_within(x)), fall));
        }
        if let Some(x) = self.from.x.within(self.target.x.min, self.target.x.max).filter(|_| is_overlapping) {
            let start = Start::At(self.nearest_within(x));
            if self.target.sort == Some(Sort::Rung) {
                let button = if drop > 0 { Keys::DOWN } else { Keys::UP };
                out.push((start, self.climb(button)));
            }
            let straight_up = self.jumps().filter(|_| drop <= 0 && self.target.is_open_below);
            out.extend(straight_up.take(2).map(|(jump, _)| (start, Flight::jump(0, jump.hold))));
        }
        if side.to.max > side.from.max
            && (drop >= 0 || self.care == Care::Exact)
            && (side.lip == 0 || self.target.sort.is_none())
        {
            let landing =
                side.from.max + self.heights[0].above(drop.max(0)).map_or(0, |[_, ticks]| ticks) * self.body.run_speed;
            if side.to.holds(Span::at(landing)) || self.care == Care::Exact || self.target.sort.is_none() {
                out.push((Start::OffTheEnd, Flight::towards(sign)));
            }
            if self.care > Care::Easy && landing > side.to.min && drop > 0 {
                out.push((Start::OffTheEnd, Flight { aim: self.aim(side, side.from.max), ..Flight::towards(sign) }));
            }
        }
        self.leap(side, out);
        if self.care > Care::Easy {
            self.hop(side, out);
        }
        if self.care == Care::Exact && side.to.min > side.from.max {
            let (brink, last) = (Start::LinedUp(sign * side.from.max), u32::from(self.body.coyote_ticks.max(1)) - 1);
            let mut delays = vec![last, last / 2, 0];
            delays.dedup();
            let late = |delay| Flight { press: delay..AND_AGAIN, ..Flight::jump(sign, 0) };
            out.extend(delays.into_iter().map(|delay| (brink, late(delay))));
        }
    }

    /// The body's own x, or the nearest that is well inside a span.
    fn nearest_within(&self, x: Span) -> i64 {
        let inset = ((x.max - x.min) / 2).min(self.body.tile / 2);
        self.state.x.clamp(x.min + inset, x.max - inset)
    }

    /// Jumps at full speed.
    fn leap(&self, side: &Side, out: &mut Vec<(Start, Flight)>) {
        let (body, run, margin) = (self.body, self.body.run_speed, self.margin);
        let (x, speed) = (self.state.x * side.sign, self.state.vx * side.sign);
        let soonest = x + run_up(body, speed.max(0));
        let run_out = if self.target.sort.is_some() { 3 * run + braking_distance(run, body.ground_decel) } else { 0 };
        for (jump, [clears, lands]) in self.jumps() {
            let Some(clears_lip) = self.clears_lip(side, jump) else { continue };
            let mut first = (side.to.min + margin - (lands - 3) * run).max(side.from.min + margin + run_up(body, 0));
            let mut last = (side.to.max - margin - run_out - lands * run).min(side.from.max - margin);
            last = last.min(side.from.max - margin - if clears_lip > 0 { (clears_lip + 1) * run } else { 0 });
            if self.drop() < 0 && !self.target.is_open_below {
                last = last.min(side.to.min - margin - (clears + 1) * run);
            } else if let Some([_, level]) = jump.above(0).filter(|_| self.drop() > 0) {
                first = first.max(side.from.max + margin - (level - 3) * run);
            }
            if self.care == Care::Easy || soonest <= last {
                first = first.max(soonest);
            }
            let early = first + run / 2 + ((last - first) / 2).min(body.tile);
            let places = [early, last, first + run, early.midpoint(last), last - body.tile / 2];
            let count = match (self.care, (last - first).div_euclid(run)) {
                (_, ..0) | (Care::Easy, ..3) => 0,
                (Care::Easy, _) | (_, 0..2) => 1,
                (_, steps) if steps * run < 2 * body.tile => 3,
                _ => 5,
            };
            out.extend(
                places[..count]
                    .iter()
                    .map(|&x| (Start::Running(x.min(last) * side.sign), Flight::jump(side.sign, jump.hold))),
            );
        }
    }

    /// Where a jump from rest starts: at the end of the stretch, or just short of a wall.
    fn foot(&self, side: &Side) -> i64 {
        let is_wall = self.drop() < 0 && side.to.min > side.from.min;
        side.from.max.min(if is_wall { side.to.min } else { i64::MAX }) - self.margin - self.body.px / 4
    }

    /// Jumps from rest.
    fn hop(&self, side: &Side, out: &mut Vec<(Start, Flight)>) {
        let (foot, sign) = (self.foot(side), side.sign);
        if side.to.max <= foot {
            return;
        }
        let (start, aim) = (Start::At(foot * sign), self.aim(side, foot));
        let just_on = Some(sign * (side.to.min + self.margin + 2 * self.body.run_speed));
        for (jump, [clears, _]) in self.jumps() {
            let Some(clears) = self.clears_lip(side, jump).map(|ticks| ticks.max(clears)) else { continue };
            for wait in [clears as u32, 0].into_iter().skip(usize::from(clears == 0)) {
                out.extend(
                    [aim, None, just_on].map(|aim| (start, Flight { wait, aim, ..Flight::jump(sign, jump.hold) })),
                );
            }
        }
        if self.care == Care::Exact && (self.body.air_jumps > 0 || self.body.wall_jump.is_some()) {
            out.push((start, Flight { aim, ..Flight::jump(sign, AND_AGAIN) }));
        }
    }

    fn try_every_hold(&self, side: &Side, out: &mut Vec<(Start, Flight)>) {
        let (sign, rise, foot) = (side.sign, self.body.rise_ticks().max(1), self.foot(side));
        let is_under = side.to.min < side.from.max;
        let past_the_ledge = Some(sign * (side.from.max + self.body.tile / 4));
        let (aim, below) = match self.drop() > 0 {
            true if is_under => (past_the_ledge, -sign),
            true => (None, 0),
            false if side.to.max > foot => (self.aim(side, foot), 0),
            false => return,
        };
        if self.drop() > 0 {
            out.push((Start::OffTheEnd, Flight { aim, below, ..Flight::towards(sign) }));
        }
        for hold in (1..=rise).step_by(rise.div_ceil(MOST_HOLDS) as usize) {
            let flight = Flight { aim, below, ..Flight::jump(sign, hold) };
            out.push((Start::At(foot * sign), flight.clone()));
            out.extend((!is_under).then_some((Start::Running(foot * sign), flight)));
        }
    }

    fn climb(&self, button: Keys) -> Flight {
        let ticks = (self.drop().abs() / self.body.climb_speed.max(1)).clamp(1, u32::MAX as i64 / 2);
        Flight { button, press: 0..ticks as u32, ..Flight::towards(0) }
    }

    /// From a ladder, or from the air at the spawn.
    fn leave_the_spot(&self, side: &Side, out: &mut Vec<(Start, Flight)>) {
        let (sign, is_on_ladder) = (side.sign, self.from.sort == Sort::Rung);
        let is_in_line = self.target.x.holds(Span::at(self.state.x));
        let aims = [self.aim(side, self.state.x * sign), None];
        let mut add = |flight| out.push((Start::Here, flight));
        if is_in_line && is_on_ladder {
            add(self.climb(if self.drop() > 0 { Keys::DOWN } else { Keys::UP }));
        } else if !is_on_ladder {
            add(Flight::towards(0));
        }
        if self.drop() >= -self.body.px {
            aims.into_iter().for_each(|aim| add(Flight { aim, ..Flight::towards(sign) }));
        }
        for (jump, _) in self.jumps().filter(|_| is_on_ladder) {
            let side = if is_in_line { 0 } else { sign };
            aims.into_iter().for_each(|aim| add(Flight { aim, ..Flight::jump(side, jump.hold) }));
        }
    }
}
