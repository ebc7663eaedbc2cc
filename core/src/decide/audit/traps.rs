//! Finds soft-locks and dead ends: stops of a tour from which the character has no exit.

use rustc_hash::FxHashMap;

use super::places::span;
use super::tour::{MAX_STAGES, Tour};
use crate::decide::search::{Ending, Target, search};
use crate::decide::{Character, Precision, Reach, Setup, Trap};
use crate::map::flood::{Links, Next, flood};
use crate::play::{Game, Inputs, Outcome};
use crate::{Finding, FindingKind, Scratch};

/// The fractions of the budget for a search before the bound is asked, and for one after.
const SHORT_SEARCH_SHARE: u64 = 1024;
const LONG_SEARCH_SHARE: u64 = 4;

/// What counts as a way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// A place without one is a soft-lock.
    WinOrDeath,
    /// A place without one is a dead end.
    Win,
}

impl Exit {
    pub fn is_among(self, wins: bool, dies: bool) -> bool {
        wins || (dies && self == Self::WinOrDeath)
    }

    pub fn finding_kind(self) -> FindingKind {
        if self == Self::Win { FindingKind::DeadEnd } else { FindingKind::SoftLock }
    }

    /// What a character without one is in for.
    pub fn fate(self, proved: bool) -> &'static str {
        match (self, proved) {
            (Self::WinOrDeath, true) => "can then neither finish nor die",
            (Self::WinOrDeath, false) => "no way was found to finish or die from there",
            (Self::Win, true) => "can then no longer win",
            (Self::Win, false) => "no way was found to win from there",
        }
    }
}

impl Trap {
    pub(super) fn finding(&self, exit: Exit) -> Finding {
        let columns = || self.cells.iter().map(|cell| cell.x);
        let columns = span(&(columns().min().unwrap_or(self.at.x)..columns().max().unwrap_or(self.at.x) + 1));
        let message = format!("the body can get into {columns}, and {}", exit.fate(self.is_proved));
        let witness = Some(self.way_in.to_string());
        Finding { proved: self.is_proved, witness, ..Finding::proved(exit.finding_kind(), self.at, message) }
    }
}

#[derive(PartialEq)]
pub(crate) enum Judgement {
    Escapes,
    Proved,
    Suspected,
}

impl<C: Character> Tour<'_, '_, C> {
    pub(super) fn trap_findings(&mut self, exit: Exit, known: Vec<Trap>, scratch: &mut Scratch) -> Vec<Finding> {
        let mut findings: Vec<_> =
            self.traps_beside(known, exit, scratch).into_iter().map(|trap| trap.finding(exit)).collect();
        if findings.is_empty() && exit == Exit::Win && self.setup.game.has_mixed_stages() {
            findings.extend(self.something_left_behind(scratch));
        }
        if let Some(stop) = self.cut_short_at.filter(|_| findings.is_empty()) {
            let message = format!("its things can be left in more than {MAX_STAGES} ways, so not all were looked at");
            findings.push(Finding::suspected(
                exit.finding_kind(),
                self.setup.game.cell_of(&self.stops[stop].state),
                message,
            ));
        }
        findings
    }

    /// The witness's stops have collected all that lay on the way. A tour without them collects less, and the bound
    /// knows where that is too little.
    fn something_left_behind(&self, scratch: &mut Scratch) -> Option<Finding> {
        let reach = self.setup.bound(Precision::Coarse, scratch)?;
        let (mut guide, tour) = (C::guide(&self.setup.game, &reach), Tour::new(self.setup, None, Vec::new(), scratch));
        let stop = tour.stops.iter().position(|stop| stop.pose.has_footing && guide(&stop.state).is_none())?;
        Some(tour.trap(&[stop], stop, true).finding(Exit::Win))
    }

    /// Those that are `known`, and its own. Of two in one place, a proved one is kept.
    pub(super) fn traps_beside(&mut self, mut known: Vec<Trap>, exit: Exit, scratch: &mut Scratch) -> Vec<Trap> {
        let cells =
            known.iter().enumerate().flat_map(|(index, trap)| trap.cells.iter().map(move |&cell| (cell, index)));
        let by_cell: FxHashMap<_, _> = cells.collect();
        for trap in self.find_traps(exit, scratch) {
            match trap.cells.iter().find_map(|cell| by_cell.get(cell)) {
                Some(&same) if trap.is_proved && !known[same].is_proved => known[same] = trap,
                Some(_) => {}
                None => known.push(trap),
            }
        }
        known
    }

    fn find_traps(&mut self, exit: Exit, scratch: &mut Scratch) -> Vec<Trap> {
        if !self.minds_nooks {
            let traps = self.traps(exit, scratch);
            if !traps.is_empty() || !scratch.refining(|scratch| self.mind_nooks(scratch)) {
                return traps;
            }
        }
        scratch.refining(|scratch| self.traps(exit, scratch))
    }

    fn traps(&mut self, exit: Exit, scratch: &mut Scratch) -> Vec<Trap> {
        let (mut onward, mut back) = (Links::new(self.stops.len()), Links::new(self.stops.len()));
        self.links.sort_unstable();
        for &(from, to) in self.links.iter().rev() {
            onward.add(from, to);
            back.add(to, from);
        }
        let mark_exits = |has_exit: &mut [bool], mut exits| {
            flood(&mut exits, Next::Newest, |stop: usize| {
                (!std::mem::replace(&mut has_exit[stop], true)).then(|| back.from(stop))
            });
        };
        let mut has_exit = vec![false; self.stops.len()];
        let exits = (0..self.stops.len()).filter(|&stop| exit.is_among(self.stops[stop].wins, self.stops[stop].dies));
        mark_exits(&mut has_exit, exits.collect());
        // For each stop in a trap, the entrance that it was first reached from.
        let (mut traps, mut entrances) = (Vec::new(), vec![None; self.stops.len()]);
        for entrance in 0..self.stops.len() {
            if has_exit[entrance] || entrances[entrance].is_some() || !self.stops[entrance].pose.has_footing {
                continue;
            }
            let target = &mut ToExit { tour: self, exit, has_exit: &has_exit };
            let judgement = judge(self.setup, &self.stops[entrance].state, exit, target, scratch);
            if judgement == Judgement::Escapes {
                mark_exits(&mut has_exit, [entrance].into());
                continue;
            }
            let (mut inside, mut joins_another) = (Vec::new(), false);
            flood(&mut [entrance].into(), Next::Newest, |stop| {
                let is_new = entrances[stop].is_none();
                joins_another |= *entrances[stop].get_or_insert(entrance) != entrance;
                inside.extend(is_new.then_some(stop));
                is_new.then(|| onward.from(stop))
            });
            if joins_another {
                continue;
            }
            // The bound may get out from a ledge inside a trap, and yet not from its bottom.
            let bottom = inside.iter().copied().max_by_key(|&stop| self.stops[stop].pose.y).unwrap_or(entrance);
            let proved_at = (judgement == Judgement::Proved).then_some(entrance);
            let is_stuck = |&stop: &usize| is_proved_stuck(self.setup, &self.stops[stop].state, exit, scratch);
            let proved_at = proved_at.or_else(|| Some(bottom).filter(is_stuck));
            traps.push(self.trap(&inside, proved_at.unwrap_or(entrance), proved_at.is_some()));
        }
        traps
    }

    fn trap(&self, inside: &[usize], stop: usize, is_proved: bool) -> Trap {
        let cell_of = |stop: usize| self.setup.game.cell_of(&self.stops[stop].state);
        let cells = inside.iter().map(|&stop| cell_of(stop)).collect();
        Trap { cells, way_in: self.route_to(stop), at: cell_of(stop), is_proved }
    }
}

/// Whether a state has a way to the `target`, which every exit is part of.
pub(crate) fn judge<C: Character>(
    setup: &Setup<C>,
    state: &C::State,
    exit: Exit,
    target: &mut impl Target<C::State>,
    scratch: &mut Scratch,
) -> Judgement {
    let mut escapes = |share: u64, scratch: &mut Scratch| {
        let budget = setup.character.budget() / share;
        search(&setup.game, state, target, budget, &mut Inputs::default(), scratch).ending == Ending::Won
    };
    if escapes(SHORT_SEARCH_SHARE, scratch) {
        Judgement::Escapes
    } else if is_proved_stuck(setup, state, exit, scratch) {
        Judgement::Proved
    } else if escapes(LONG_SEARCH_SHARE, scratch) {
        Judgement::Escapes
    } else {
        Judgement::Suspected
    }
}

fn is_proved_stuck<C: Character>(setup: &Setup<C>, state: &C::State, exit: Exit, scratch: &mut Scratch) -> bool {
    let may_end = |reach: &C::Reach| exit.is_among(reach.may_win(), reach.may_die());
    let bound = |precision| setup.bound_from(state, precision, may_end, scratch);
    [Precision::Coarse, Precision::Fine].into_iter().filter_map(bound).any(|reach| !may_end(&reach))
}

struct ToExit<'a, 'g, C: Character> {
    tour: &'a Tour<'a, 'g, C>,
    exit: Exit,
    /// For each stop, whether it is known to have one.
    has_exit: &'a [bool],
}

impl<C: Character> Target<C::State> for ToExit<'_, '_, C> {
    fn is_reached(&mut self, state: &C::State, outcome: Outcome) -> bool {
        if outcome != Outcome::Running {
            return self.exit.is_among(outcome == Outcome::Won, outcome == Outcome::Dead);
        }
        self.tour.setup.game.pose(state).has_footing && self.tour.stop_at(state).is_some_and(|stop| self.has_exit[stop])
    }
}
