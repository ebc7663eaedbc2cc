//! Least squares. Between two changes of contact a path is all but linear in the settings, so few steps are needed.

use super::space::{Guess, Kind, Knob};
use super::trial::{Errors, Trial};

/// A change of a knob's whole scale must gain this many pixels, so that what the rows do not tell stays put.
const DAMPING: f64 = 0.005;
/// If a small change moves the path further than this, it may have changed a contact.
const LEAP: f64 = 0.1;

/// The errors that are to be made small, each marked at its place among `Errors`.
pub(super) struct Aim<'a> {
    pub(super) trial: &'a Trial<'a>,
    pub(super) counted: Vec<bool>,
}

/// How the counted errors change with each knob that changes any, per unit of its scale.
pub(super) struct Slopes {
    knobs: Vec<(Knob, f64)>,
    columns: Vec<Vec<(usize, f64)>>,
    products: Vec<Vec<f64>>,
}

impl Aim<'_> {
    pub(super) fn errors(&self, guess: &Guess) -> Errors {
        self.trial.first_errors(guess, self.counted.len() / 2)
    }

    pub(super) fn squares(&self, errors: &[f64]) -> f64 {
        let (far, mut sum) = (8.0 * self.trial.space.tile, 0.0);
        for (at, &is_counted) in self.counted.iter().enumerate() {
            let error = if at < errors.len() { errors[at].abs().min(far) } else { far };
            sum += if is_counted { error * error } else { 0.0 };
        }
        sum
    }

    /// Gauss-Newton, for as long as it gains much.
    pub(super) fn polish(&self, mut guess: Guess) -> Guess {
        let mut errors = self.errors(&guess);
        for _ in 0..6 {
            let before = self.squares(&errors);
            if before < 1e-8 * self.counted.len() as f64 {
                break;
            }
            let Some(better) = self.step(&guess, &errors, &self.slopes(&guess, &errors), &[]) else { break };
            (guess, errors) = better;
            if self.squares(&errors) > 0.8 * before {
                break;
            }
        }
        guess
    }

    /// A guess with smaller errors, if `slopes` lead to one without moving the `held` knobs.
    pub(super) fn step(&self, from: &Guess, errors: &[f64], slopes: &Slopes, held: &[Knob]) -> Option<(Guess, Errors)> {
        let (space, changes, before) = (&self.trial.space, slopes.solve(errors, held), self.squares(errors));
        [1.0, 0.4, 0.1].into_iter().find_map(|share| {
            let guess = changes.iter().fold(*from, |guess, &(knob, change)| {
                let (fineness, value) = (space.fineness(knob), from[knob] + share * change);
                // At 0 a knob may switch off, and leave no slope to come back by.
                let value = if knob.kind() == Kind::Offset { value } else { value.max(from[knob] / 8.0) };
                space.with(guess, knob, (value * fineness).round() / fineness)
            });
            let errors = (guess != *from).then(|| self.errors(&guess))?;
            (self.squares(&errors) < before).then_some((guess, errors))
        })
    }

    pub(super) fn slopes(&self, guess: &Guess, errors: &[f64]) -> Slopes {
        let (mut knobs, mut columns, mut products) = (Vec::new(), Vec::<Vec<(usize, f64)>>::new(), Vec::new());
        for knob in Knob::ALL.into_iter().filter(|knob| !knob.is_whole()) {
            let scale = self.trial.space.scale(guess, knob);
            let dense = self.slope(guess, errors, knob, scale);
            let column: Vec<_> = dense.iter().copied().enumerate().filter(|&(_, slope)| slope != 0.0).collect();
            if !column.is_empty() {
                knobs.push((knob, scale));
                columns.push(column);
                products.push(columns.iter().map(|column| dot(column, &dense)).collect());
            }
        }
        Slopes { knobs, columns, products }
    }

    fn slope(&self, guess: &Guess, errors: &[f64], knob: Knob, scale: f64) -> Vec<f64> {
        let space = &self.trial.space;
        let small = match knob.kind() {
            Kind::Offset => {
                let axis = usize::from(knob == Knob::OffsetY);
                let slope = |(at, &is_counted)| if is_counted && at % 2 == axis { -scale } else { 0.0 };
                return self.counted.iter().enumerate().map(slope).collect();
            }
            // These are off, and a small value would be another body altogether.
            Kind::Speed if guess[knob] == 0.0 || guess[knob] == *space.limits(knob).end() => return Vec::new(),
            Kind::Size => (space.tile / 1600.0).max(2.0 / space.fineness(knob)),
            Kind::Speed => 3.0 / space.fineness(knob),
            Kind::Share => 0.001,
            Kind::Rate | Kind::Ticks | Kind::Count => 1.0,
        };
        let towards = |change: f64| {
            let moved = space.with(*guess, knob, guess[knob] + change);
            let per_scale = scale / (moved[knob] - guess[knob]);
            let slope = |((after, before), &is_counted): ((&f64, &f64), &bool)| {
                if is_counted { (after - before) * per_scale } else { 0.0 }
            };
            (moved != *guess).then(|| self.errors(&moved).iter().zip(errors).zip(&self.counted).map(slope).collect())
        };
        let up: Vec<f64> = match towards(small) {
            Some(up) => up,
            None => return towards(-small).unwrap_or_default(),
        };
        if up.iter().all(|slope| slope.abs() * small <= LEAP * scale) {
            return up;
        }
        let gentler = |(up, down): (&f64, f64)| if up.abs() < down.abs() { *up } else { down };
        up.iter().zip(towards(-small).unwrap_or_default()).map(gentler).collect()
    }
}

fn dot(sparse: &[(usize, f64)], dense: &[f64]) -> f64 {
    let mut sum = 0.0;
    for &(at, value) in sparse {
        sum += if at < dense.len() { value * dense[at] } else { 0.0 };
    }
    sum
}

impl Slopes {
    /// The change of each free knob that would leave the least squares, by elimination on the normal equations.
    fn solve(&self, errors: &[f64], held: &[Knob]) -> Vec<(Knob, f64)> {
        let free: Vec<_> = (0..self.knobs.len()).filter(|&at| !held.contains(&self.knobs[at].0)).collect();
        let equation = |&i: &usize| -> Vec<f64> {
            let term = |&j: &usize| self.products[i.max(j)][i.min(j)] + if i == j { DAMPING * DAMPING } else { 0.0 };
            free.iter().map(term).chain([-dot(&self.columns[i], errors)]).collect()
        };
        // The matrix is positive definite, so no rows need swapping.
        let mut rows: Vec<_> = free.iter().map(equation).collect();
        for at in 0..rows.len() {
            let pivot = rows[at].clone();
            for (_, row) in rows.iter_mut().enumerate().filter(|(other, _)| *other != at) {
                let factor = row[at] / pivot[at];
                row[at..].iter_mut().zip(&pivot[at..]).for_each(|(term, by)| *term -= factor * by);
            }
        }
        let change = |(at, &index): (usize, &usize)| {
            let (knob, scale) = self.knobs[index];
            (knob, scale * rows[at][free.len()] / rows[at][at])
        };
        free.iter().enumerate().map(change).filter(|(_, change)| change.is_finite()).collect()
    }
}
