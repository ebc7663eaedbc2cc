//! Steering, played backwards.

use super::polygon::{Point, Polygon, VX, X};
use crate::platformer::body::Body;
use crate::platformer::span::Span;

/// What sets vx in a tick.
#[derive(Clone, Copy, Debug)]
pub(super) enum Steering {
    InAir,
    Locked,
    /// On the ground or a ladder, or having just let go.
    Supported,
    WallJump(i64),
}

/// A range of speeds that steering treats alike.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Piece {
    before: Span,
    /// As long as `before`, or a single speed.
    after: Span,
}

pub(super) struct Pieces {
    in_air: Vec<Piece>,
    locked: Vec<Piece>,
    supported: Vec<Piece>,
}

impl Pieces {
    pub fn of(body: &Body) -> Self {
        let (run, away) = (body.run_speed, body.wall_jump.unwrap_or_default().0);
        let all = |directions: &[i64], grips: &[bool]| {
            let mut pieces = Vec::new();
            for (&direction, &grip) in directions.iter().flat_map(|it| grips.iter().map(move |grip| (it, grip))) {
                let rates =
                    if grip { [body.ground_accel, body.ground_decel] } else { [body.air_accel, body.air_decel] };
                // A piece starts where the rate changes, and where the speed comes within a tick of its aim.
                let near_aim = rates.into_iter().flat_map(|rate| [direction * run - rate, direction * run + rate + 1]);
                let top = run.max(away);
                let starts = [-top, 1 - run, 0, 1, run, top + 1].into_iter().chain(near_aim);
                let mut starts: Vec<_> = starts.filter(|start| (-top..=top + 1).contains(start)).collect();
                starts.sort_unstable();
                starts.dedup();
                for before in starts.windows(2).map(|ends| Span::new(ends[0], ends[1] - 1)) {
                    add(&mut pieces, Piece { before, after: before.map(|vx| body.steer(vx, direction, grip)) });
                }
            }
            pieces
        };
        let any = &[-1, 0, 1];
        Self { in_air: all(any, &[false]), locked: all(&[0], &[false]), supported: all(any, &[false, true]) }
    }

    /// Adds points that enclose the states with a speed in `vx` that `steering` may bring into `steered`.
    pub fn undo(&self, steering: Steering, steered: &Polygon, vx: Span, out: &mut Vec<Point>) {
        let pieces = match steering {
            Steering::InAir => &self.in_air[..],
            Steering::Locked => &self.locked,
            Steering::Supported => &self.supported,
            Steering::WallJump(speed) => &[Piece { before: vx, after: Span::at(speed) }],
        };
        for &Piece { before, after } in pieces {
            let (Some(part), change) = (before.within(vx.min, vx.max), after.min - before.min) else { continue };
            if after.min == after.max {
                steered.each_within(VX, after, |point| out.extend([[point[X], part.min], [point[X], part.max]]));
            } else {
                steered.each_within(VX, part.plus(Span::at(change)), |point| out.push([point[X], point[VX] - change]));
            }
        }
    }
}

/// Joins a piece to one that changes the speed in the same way, since each takes a pass over a polygon.
fn add(pieces: &mut Vec<Piece>, new: Piece) {
    let joined = |old: &Piece| {
        let (before, after) = (old.before.hull(new.before), old.after.hull(new.after));
        let shifts = |it: &Piece| it.after == it.before.plus(Span::at(new.after.min - new.before.min));
        let touches = old.before.plus(Span::new(-1, 1)).meets(new.before);
        (touches && (after.min == after.max || (shifts(old) && shifts(&new)))).then_some(Piece { before, after })
    };
    match pieces.iter_mut().find_map(|old| Some((joined(old)?, old))) {
        Some((both, old)) => *old = both,
        None => pieces.push(new),
    }
}
