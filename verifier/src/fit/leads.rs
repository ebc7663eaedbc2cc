//! What might explain a parting, where no slope leads to it: a limit not yet reached, a timer, an ability, a corner.

use tileproof_core::internal::Order;

use super::space::Knob::{self, *};
use super::space::{Guess, Kind, to_digits};
use super::trial::Trial;
use crate::formats::trace::Sample;

/// What the game does along one axis, about a parting.
struct Seen {
    places: Vec<f64>,
    speeds: Vec<f64>,
    rates: Vec<f64>,
}

impl Seen {
    fn of(samples: &[Sample], hz: f64, place: impl Fn(&Sample) -> f64) -> Self {
        let slopes = |points: &[(f64, f64)]| -> Vec<_> {
            let slope =
                |two: &[(f64, f64)]| ((two[0].0 + two[1].0) / 2.0, (two[1].1 - two[0].1) / (two[1].0 - two[0].0));
            points.windows(2).map(slope).collect()
        };
        let points: Vec<_> = samples.iter().map(|sample| (sample.tick as f64 / hz, place(sample))).collect();
        let speeds = slopes(&points);
        let sizes = |of: &[(f64, f64)]| distinct(of.iter().map(|point| point.1.abs()).filter(|&size| size > 0.0));
        Self { places: distinct(samples.iter().map(place)), speeds: sizes(&speeds), rates: sizes(&slopes(&speeds)) }
    }
}

fn distinct(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.order_by(f64::total_cmp);
    values.dedup_by(|one, other| (*one - *other).abs() <= 1e-3);
    values
}

/// Guesses near `from` for a parting at `row`, in families of which at most one member is right. `parted` is by axis.
pub(super) fn leads(trial: &Trial, from: &Guess, row: usize, parted: [bool; 2]) -> Vec<Vec<Guess>> {
    let (space, samples) = (&trial.space, trial.samples);
    let near = &samples[row.saturating_sub(2)..samples.len().min(row + 3)];
    let x = Seen::of(near, space.hz, |sample| sample.x - from[OffsetX]);
    let y = Seen::of(near, space.hz, |sample| sample.y - from[OffsetY]);

    // Of values that do equally well, the first is taken.
    let family = |from: &Guess, knob: Knob, values: &[f64]| -> Vec<Guess> {
        let mut values = values.to_vec();
        values.order_by(|one, other| (one - from[knob]).abs().total_cmp(&(other - from[knob]).abs()));
        values.into_iter().map(|value| space.with(*from, knob, value)).collect()
    };
    let about = |knob: Knob, seen: &[f64], more: &[f64]| {
        family(from, knob, &[seen, more, &[0.5, 0.8, 1.3, 2.0].map(|times| times * from[knob])].concat())
    };
    let timer = |from: &Guess, knob: Knob| {
        let longest = *space.limits(knob).end();
        family(from, knob, &distinct((0..=30).map(|step| (f64::from(step) * longest / 30.0).round())))
    };
    let both = |guesses: Vec<Guess>, knob: Knob, values: &[f64]| -> Vec<Guess> {
        guesses.iter().flat_map(|guess| family(guess, knob, values)).collect()
    };
    // Those at which the box would touch a grid line, or just pass it.
    let sizes = |knob: Knob, places: &[f64], sides: &[f64]| {
        let touching = places.iter().flat_map(|place| {
            let gap = move |side: &f64| (side * place).rem_euclid(space.tile);
            sides.iter().map(gap).flat_map(|gap| [gap, gap + space.tile].map(|reach| reach * sides.len() as f64))
        });
        let close = touching.filter(|size| *size < 2.5 * space.tile).flat_map(|size| [size, size + space.tile / 160.0]);
        let sizes = distinct(close.chain((2..16).map(|step| f64::from(step) * space.tile / 8.0)));
        let (smaller, larger) = sizes.split_at(sizes.partition_point(|&size| size < from[knob]));
        [family(from, knob, smaller), family(from, knob, larger)]
    };
    let rounded = |digits| {
        let knobs = Knob::ALL.into_iter().filter(|&knob| from[knob] != space.start[knob] && !knob.is_whole());
        knobs.fold(*from, |guess, knob| {
            let value = if knob.kind() == Kind::Offset { 0.0 } else { to_digits(from[knob], digits, f64::round) };
            space.with(guess, knob, value)
        })
    };
    let (instant, no_limit) = (space.instant(from), *space.limits(MaxFall).end());

    // A game's round numbers make exact ties, which nearly right ones fall on either side of.
    let mut families = vec![vec![rounded(2), rounded(3), rounded(4)]];
    families.extend([sizes(Width, &x.places, &[1.0, -1.0]), sizes(Height, &y.places, &[1.0])].concat());
    if row == 0 {
        let shifted = |knob, error: &f64| family(from, knob, &[from[knob], from[knob] + error]);
        if let [x, y] = &trial.first_errors(from, 1)[..] {
            families.push(both(shifted(OffsetX, x), OffsetY, &[from[OffsetY], from[OffsetY] + y]));
        }
    }
    if parted[0] {
        let at_once = Knob::STEERING.into_iter().fold(*from, |guess, knob| space.with(guess, knob, instant));
        families.push(about(RunSpeed, &x.speeds, &[]));
        families.push(family(&at_once, RunSpeed, &[&x.speeds[..], &[from[RunSpeed]]].concat()));
        families.extend(Knob::STEERING.map(|knob| about(knob, &x.rates, &[instant, space.start[knob]])));
        if from[WallJumpX] + from[WallJumpY] > 0.0 {
            families.extend([timer(from, WallJumpLock), about(WallJumpX, &x.speeds, &[])]);
        }
    }
    if parted[1] {
        let jumps = from[AirJumps];
        families.extend([timer(from, CoyoteTime), timer(from, JumpBuffer)]);
        families.push(family(from, AirJumps, &[0.0, jumps - 1.0, jumps + 1.0]));
        // A late jump off a ledge is either of two things, and an earlier one may have been taken for the other.
        if jumps > 0.0 {
            families.push(timer(&space.with(*from, AirJumps, jumps - 1.0), CoyoteTime));
        }
        families.push(family(&space.with(*from, AirJumps, jumps + 1.0), CoyoteTime, &[0.0, space.start[CoyoteTime]]));
        families.extend([Gravity, FallGravity].map(|knob| about(knob, &y.rates, &[from[Gravity], from[FallGravity]])));
        families.push(y.rates.iter().map(|&g| space.with(space.with(*from, Gravity, g), FallGravity, g)).collect());
        families.push(about(JumpSpeed, &y.speeds, &[]));
        families.push(family(from, JumpCut, &[0.0, 0.2, 0.4, 0.6, 0.8, 1.0]));
        families.extend([MaxFall, WallSlideSpeed].map(|knob| about(knob, &y.speeds, &[no_limit])));
        families.push(about(ClimbSpeed, &y.speeds, &[0.0, space.start[ClimbSpeed]]));
        let ups = [&y.speeds[y.speeds.len().saturating_sub(2)..], &[from[JumpSpeed]]].concat();
        let aways = [&x.speeds[x.speeds.len().saturating_sub(2)..], &[from[RunSpeed]]].concat();
        families.push(both(family(from, WallJumpX, &aways), WallJumpY, &ups));
        families.push(both(family(from, WallJumpX, &[0.0]), WallJumpY, &[0.0]));
    }
    families
}
