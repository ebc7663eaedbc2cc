//! Which other bodies match the trace as well as the best one: the roundest of them, and how far each setting can go.

use tileproof_core::internal::Order;

use super::polish::{Aim, Slopes};
use super::space::Knob::{self, *};
use super::space::{Guess, Kind, to_digits};
use super::trial::{Trial, agreeing};

/// The trace tells a setting if a change by this share of it shows.
const PRECISION: f64 = 0.02;
/// Smaller errors than this many pixels are those of floats, and of printing them.
const FINEST: f64 = 0.004;

/// What a trace says of a setting. Values are as a recipe gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Told {
    Value,
    /// A rate so high that no higher one could differ.
    Instant,
    /// The least and the most that it can be, where there is such a bound.
    Between(Option<f64>, Option<f64>),
    Nothing,
}

pub(super) struct Leeway<'a> {
    aim: Aim<'a>,
    slopes: Slopes,
    best: Guess,
    standard: Standard,
    /// The tolerance, if the best guess keeps within it. Rounding must not lose that.
    most_plain_error: f64,
}

/// What it takes to match as well as the best guess.
enum Standard {
    /// That follows every row, so its errors are the game's noise.
    Error {
        most: f64,
    },
    Cost {
        most: f64,
        margin: f64,
    },
}

impl<'a> Leeway<'a> {
    pub(super) fn around(trial: &'a Trial<'a>, found: Guess, margin: f64, tolerance: f64) -> Self {
        let aim = Aim { trial, counted: agreeing(&trial.errors(&found), margin) };
        let cost = |guess: &Guess| trial.cost(&trial.errors(guess), margin);
        let polished = aim.polish(found);
        let best = if cost(&polished) <= cost(&found) { polished } else { found };
        let errors = trial.errors(&best);
        let (worst, plain_worst) = (trial.worst(&errors), plain_worst(trial, &best, &errors));
        let standard = match worst <= margin {
            true => Standard::Error { most: (2.0 * worst).min(margin).max(1.3 * worst) + FINEST },
            false => {
                let (cost, agreeing) = (trial.cost(&errors, margin), aim.squares(&errors) / (margin * margin));
                Standard::Cost { most: cost + 4.0 + agreeing / 2.0, margin }
            }
        };
        let most_plain_error = if plain_worst <= tolerance { tolerance } else { f64::INFINITY };
        Self { slopes: aim.slopes(&best, &errors), aim, best, standard, most_plain_error }
    }

    /// `guess` if it matches as well as the best, or does once the knobs that are not `held` have made up for it.
    fn matching(&self, mut guess: Guess, held: &[Knob], most_plain_error: f64) -> Option<Guess> {
        let trial = self.aim.trial;
        let mut errors = trial.errors(&guess);
        for steps_left in (0..3).rev() {
            let is_as_good = match self.standard {
                Standard::Error { most } => trial.worst(&errors) <= most,
                Standard::Cost { most, margin } => trial.cost(&errors, margin) <= most,
            };
            if is_as_good && plain_worst(trial, &guess, &errors) <= most_plain_error {
                return Some(guess);
            } else if steps_left > 0 {
                let before = self.aim.squares(&errors);
                (guess, errors) = self.aim.step(&guess, &errors, &self.slopes, held)?;
                if self.aim.squares(&errors) > 0.9 * before {
                    break;
                }
            }
        }
        None
    }

    /// As many settings as can be are the starting body's, and the rest have as few digits as they can.
    pub(super) fn roundest(&self) -> Guess {
        let (space, mut guess, mut held) = (&self.aim.trial.space, self.best, Vec::new());
        // The box comes last: a tie at a corner should show in its size, and not bend a speed or a rate.
        let mut knobs: Vec<_> = Knob::ALL.into_iter().filter(|knob| knob.kind() != Kind::Offset).collect();
        // The cut comes first, since after a short press it can make up for any jump speed.
        knobs.order_by_key(|&knob| (knob.kind() == Kind::Size, knob != JumpCut));
        // A change may make an earlier one needless, so the starting value is tried again at the end.
        for roundness in (0..=8).chain([0]) {
            for &knob in &knobs {
                if held.contains(&knob) && (roundness > 0 || guess[knob] == space.start[knob]) {
                    continue;
                }
                let holding = [&held[..], &[knob]].concat();
                let matching = |value| self.matching(space.with(guess, knob, value), &holding, self.most_plain_error);
                if let Some(rounder) = self.round_values(&guess, knob, roundness).into_iter().find_map(matching) {
                    (guess, held) = (rounder, holding);
                }
            }
        }
        guess
    }

    fn round_values(&self, guess: &Guess, knob: Knob, roundness: i32) -> Vec<f64> {
        let (space, value) = (&self.aim.trial.space, guess[knob]);
        let halves = |digits| to_digits(2.0 * value, digits, f64::round) / 2.0;
        match roundness {
            // What is all but round is held from the first, or it would be bent to make up for other settings.
            0 => {
                let none = match knob {
                    JumpCut => Some(1.0),
                    _ => Knob::STEERING.contains(&knob).then(|| space.instant(guess)),
                };
                let near = Some(halves(2)).filter(|near| !knob.is_whole() && (near - value).abs() < 0.003 * value);
                [Some(space.start[knob]), none, near].into_iter().flatten().collect()
            }
            1 if knob.kind() == Kind::Rate => vec![],
            1 if knob == WallSlideSpeed => vec![*space.limits(knob).end()],
            1 if knob == MaxFall => vec![to_digits(*space.limits(knob).end() / 2.0, 1, f64::round)],
            1 => vec![0.0].into_iter().filter(|zero| space.limits(knob).contains(zero)).collect(),
            _ if knob.is_whole() => vec![value],
            2 if knob.kind() == Kind::Size => vec![value.round(), value.floor(), value.ceil()],
            2 => vec![to_digits(value, 1, f64::round)],
            3 => vec![to_digits(value, 2, f64::round)],
            4 => vec![halves(2), to_digits(value, 3, f64::round)],
            _ => vec![to_digits(value, roundness - 1, f64::round)],
        }
    }

    pub(super) fn told(&self, guess: &Guess, knob: Knob) -> Told {
        let space = &self.aim.trial.space;
        let (limits, value) = (space.limits(knob), guess[knob]);
        let is_steering = Knob::STEERING.contains(&knob);
        let top = if knob.kind() == Kind::Rate { space.instant(guess).max(value) } else { *limits.end() };
        let (least, most) = (self.bound(guess, knob, *limits.start()), self.bound(guess, knob, top));
        // Only slowing down can turn the body about, which is twice the change of speed.
        let at_once = guess[RunSpeed] * space.hz * if matches!(knob, GroundDecel | AirDecel) { 2.0 } else { 1.0 };
        let is_value = |bound: Option<f64>, limit: f64| bound == Some(value) || value == limit;
        match (least, most) {
            (None, None) if value == space.start[knob] => Told::Nothing,
            (Some(least), None) if is_steering && least >= 0.9 * at_once => Told::Instant,
            (Some(least), None) if knob == WallSlideSpeed && least >= 0.9 * guess[MaxFall] => Told::Value,
            // A buffer of no ticks lasts for one.
            (None, Some(most)) if knob == JumpBuffer && most <= 1.0 => Told::Value,
            _ if is_value(least, *limits.start()) && is_value(most, top) => Told::Value,
            _ => {
                let typed = |bound, round| match knob.is_whole() {
                    true => space.typed(knob, bound),
                    false => to_digits(bound, 3, round),
                };
                let widened = |bound: f64, by: f64| if bound == value && !knob.is_whole() { bound * by } else { bound };
                Told::Between(
                    least.map(|least| typed(widened(least, 1.0 - PRECISION), f64::floor)),
                    most.map(|most| typed(widened(most, 1.0 + PRECISION), f64::ceil)),
                )
            }
        }
    }

    /// How far a knob can go towards `limit`: `None` if all the way, and its own value if the trace holds it there.
    fn bound(&self, guess: &Guess, knob: Knob, limit: f64) -> Option<f64> {
        let (space, value) = (&self.aim.trial.space, guess[knob]);
        let matches = |value: f64| {
            let moved = space.with(*guess, knob, value);
            // A late jump off a ledge could be an air jump, and the other way round.
            let (jumps, longest) = (guess[AirJumps], *space.limits(CoyoteTime).end());
            let others: &[_] = match knob {
                CoyoteTime if value < guess[knob] => &[(AirJumps, jumps + 1.0)],
                AirJumps if value < jumps => &[(CoyoteTime, longest)],
                AirJumps => &[(CoyoteTime, 0.0), (CoyoteTime, space.start[CoyoteTime])],
                _ => &[],
            };
            let mut ways =
                [moved].into_iter().chain(others.iter().map(|&(knob, value)| space.with(moved, knob, value)));
            ways.any(|way| self.matching(way, &[knob], f64::INFINITY).is_some())
        };
        let step = if knob.is_whole() { 1.0 } else { PRECISION * space.scale(guess, knob).max(value) };
        let mut near = if limit > value { limit.min(value + step) } else { limit.max(value - step) };
        if value == limit {
            return None;
        } else if !matches(near) {
            return Some(value);
        } else if matches(limit) {
            return None;
        }
        let mut far = limit;
        for _ in 0..14 {
            let middle = if knob.is_whole() {
                ((near + far) / 2.0).round()
            } else {
                ((near + step / 64.0) * far.max(step / 64.0)).sqrt()
            };
            let close = if knob.is_whole() { 1.0 } else { PRECISION * near };
            if (far - near).abs() <= close {
                break;
            }
            *(if matches(middle) { &mut near } else { &mut far }) = middle;
        }
        Some(if knob.is_whole() { near } else { far })
    }
}

/// The greatest error as `--against` sees it, with no offset taken out.
fn plain_worst(trial: &Trial, guess: &Guess, errors: &[f64]) -> f64 {
    let offset = [guess[OffsetX], guess[OffsetY]];
    trial.worst(&errors.iter().enumerate().map(|(at, error)| error + offset[at % 2]).collect::<Vec<_>>())
}
