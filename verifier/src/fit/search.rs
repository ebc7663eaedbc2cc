//! Follows the trace from its start, and mends the body wherever the paths part.
//!
//! One wrong setting spoils all of a path that comes after it, so only the rows up to a parting say what to change.

use std::collections::BTreeMap;

use tileproof_core::internal::Order;

use super::leads::leads;
use super::polish::Aim;
use super::space::{Guess, Knob};
use super::trial::{Trial, agreeing};

/// What is tried at a parting, in turn: how many rows after it count, and how many leads are followed.
const ATTEMPTS: [(usize, usize); 5] = [(2, 0), (2, 3), (0, 4), (8, 5), (4, 12)];
/// The cost of each setting that is not the starting body's, so that the plainer of two explanations wins.
const CHANGE_COST: f64 = 1.0;

struct Found {
    guess: Guess,
    cost: f64,
    /// The rows at which an axis stops agreeing.
    partings: Vec<usize>,
    /// How often the first parting has been worked on, and how often the later ones.
    attempts: usize,
    later_attempts: usize,
}

struct Search<'a> {
    trial: &'a Trial<'a>,
    margin: f64,
    first_attempt: usize,
    found: Vec<Found>,
}

pub(super) struct Effort {
    /// How many attempts in a row may gain nothing.
    pub(super) patience: usize,
    /// The trial's work at which to stop.
    pub(super) most_work: u64,
    /// Whether leads are followed even where polishing gets further without them.
    pub(super) is_thorough: bool,
}

/// The first guess that keeps within `margin` of every row, or else the one that costs least.
pub(super) fn search(trial: &Trial, from: Guess, margin: f64, effort: Effort) -> Guess {
    let Effort { patience, most_work, is_thorough } = effort;
    let mut search = Search { trial, margin, first_attempt: is_thorough.into(), found: Vec::new() };
    search.add(from);
    let (mut visits, mut idle, mut record) = (BTreeMap::new(), 0, (0, f64::INFINITY));
    while idle < patience && trial.work.get() < most_work && search.found.iter().all(|one| !one.partings.is_empty()) {
        let cheapest = search.cheapest();
        let Found { partings, later_attempts, cost, .. } = &search.found[cheapest];
        let furthest = search.found.iter().map(|one| one.partings[0]).max().unwrap_or(0);
        idle = if furthest > record.0 || *cost < record.1 - 3.0 { 0 } else { idle + 1 };
        if idle == 0 {
            record = (furthest, *cost);
        }
        // The model may be unable to match the first parting, so later ones get their turn.
        let has_later = *later_attempts < 2 * partings.len();
        let next = search.next(&visits);
        if has_later && (next.is_none() || visits.get(&furthest).is_some_and(|&count| count > 2) && idle % 2 == 0) {
            let (row, attempt) = (partings[later_attempts % partings.len()], [1, 3][later_attempts / partings.len()]);
            search.found[cheapest].later_attempts += 1;
            search.mend(search.found[cheapest].guess, row, ATTEMPTS[attempt]);
        } else if let Some(index) = next {
            let one = &mut search.found[index];
            let (guess, row, attempt) = (one.guess, one.partings[0], ATTEMPTS[one.attempts]);
            one.attempts += 1;
            *visits.entry(row).or_insert(0) += 1;
            search.mend(guess, row, attempt);
        } else {
            break;
        }
    }
    let whole = search.found.iter().filter(|one| one.partings.is_empty()).min_by(|a, b| a.cost.total_cmp(&b.cost));
    whole.unwrap_or(&search.found[search.cheapest()]).guess
}

impl Search<'_> {
    fn cheapest(&self) -> usize {
        (0..self.found.len()).min_by(|&a, &b| self.found[a].cost.total_cmp(&self.found[b].cost)).unwrap_or(0)
    }

    /// The further that guesses get, the more turns they have; but not all, since they may rest on a wrong explanation.
    fn next(&self, visits: &BTreeMap<usize, usize>) -> Option<usize> {
        let mut best_at = BTreeMap::new();
        for (index, one) in self.found.iter().enumerate().filter(|(_, one)| one.attempts < ATTEMPTS.len()) {
            let best = best_at.entry(one.partings[0]).or_insert(index);
            let order = |one: &Found| (one.attempts / 2, one.cost);
            if order(one) < order(&self.found[*best]) {
                *best = index;
            }
        }
        let turn =
            |(rank, (row, _)): &(usize, (&usize, _))| (rank + 1) * (visits.get(row).unwrap_or(&0) + 1) + 2 * rank;
        best_at.iter().rev().enumerate().min_by_key(turn).map(|(_, (_, &index))| index)
    }

    fn add(&mut self, guess: Guess) {
        let (errors, start) = (self.trial.errors(&guess), &self.trial.space.start);
        let changes = Knob::ALL.into_iter().filter(|&knob| guess[knob] != start[knob]).count();
        let cost = self.trial.cost(&errors, self.margin) + CHANGE_COST * changes as f64;
        let is_off = |at: usize| errors.get(at).is_some_and(|error| error.abs() > self.margin);
        let parts = |at: &usize| is_off(*at) && !is_off(at.wrapping_sub(2)) && !is_off(at.wrapping_sub(4));
        let mut partings: Vec<_> = (0..errors.len()).filter(parts).map(|at| at / 2).collect();
        partings.dedup();
        let is_known = |one: &Found| one.partings == partings && (one.cost - cost).abs() < 0.01;
        if self.found.is_empty() || (!errors.is_empty() && !self.found.iter().any(is_known)) {
            self.found.push(Found { guess, cost, partings, attempts: self.first_attempt, later_attempts: 0 });
        }
    }

    /// Looks for guesses that match what `from` does before `row`, and the rows from there to `beyond` more.
    fn mend(&mut self, from: Guess, row: usize, (beyond, most_leads): (usize, usize)) {
        let trial = self.trial;
        let errors = trial.first_errors(&from, trial.samples.len().min(row + beyond + 1));
        let is_near = |at: usize| errors.get(at).is_none_or(|error| error.abs() <= self.margin);
        // An axis that was off already says nothing about this parting.
        let counts = |at: usize| is_near(if at < 2 * row { at } else { (2 * row + at % 2).wrapping_sub(2) });
        let mut counted: Vec<_> = (0..errors.len()).map(counts).collect();
        if !(0..2 * row).all(is_near) {
            let settled = 2 * row.saturating_sub(1).min(errors.len() / 2);
            counted[..settled].copy_from_slice(&agreeing(&errors, self.margin)[..settled]);
        }
        let parted = [0, 1].map(|axis| (2 * row + axis..errors.len()).step_by(2).any(|at| counted[at] && !is_near(at)));
        let aim = Aim { trial, counted };
        self.add(aim.polish(from));
        if most_leads == 0 {
            return;
        }
        let by_squares = |one: &(f64, Guess), other: &(f64, Guess)| one.0.total_cmp(&other.0);
        let best_of = |family: Vec<Guess>| {
            let tried = family.into_iter().filter(|guess| *guess != from).map(|guess| (aim.errors(&guess), guess));
            tried.filter(|(new, _)| *new != errors).map(|(new, guess)| (aim.squares(&new), guess)).min_by(by_squares)
        };
        let mut best: Vec<_> = leads(trial, &from, row, parted).into_iter().filter_map(best_of).collect();
        best.order_by(by_squares);
        for (_, guess) in best.into_iter().take(most_leads) {
            self.add(guess);
            self.add(aim.polish(guess));
        }
    }
}
