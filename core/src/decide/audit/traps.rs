//! Finds soft-locks and dead ends: stops of a tour from which the character has no exit.

use super::places::span;
use super::tour::{MAX_STAGES, Tour};
use crate::decide::search::{Ending, Target, search};
use crate::decide::{Character, Precision, Reach};
use crate::map::flood::{Links, Next, flood};
use crate::play::{Game, Inputs, Outcome};
use crate::{Cell, Finding, FindingKind, Scratch};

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

pub(super) struct Trap {
    pub finding: Finding,
    /// Where the character stands in it.
    pub cells: Vec<Cell>,
}

#[derive(PartialEq)]
enum Judgement {
    Escapes,
    Proved,
    Suspected,
}

impl<C: Character> Tour<'_, '_, C> {
    pub(super) fn trap_findings(&mut self, exit: Exit, scratch: &mut Scratch) -> Vec<Finding> {
        let mut findings: Vec<_> = self.find_traps(exit, scratch).into_iter().map(|trap| trap.finding).collect();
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
        Some(tour.describe(Exit::Win, &[stop], stop, true).finding)
    }

    pub(super) fn find_traps(&mut self, exit: Exit, scratch: &mut Scratch) -> Vec<Trap> {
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
            let judgement = self.judge(entrance, &mut ToExit { tour: self, exit, has_exit: &has_exit }, scratch);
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
            let proved_at = proved_at.or_else(|| self.is_proved_stuck(bottom, exit, scratch).then_some(bottom));
            traps.push(self.describe(exit, &inside, proved_at.unwrap_or(entrance), proved_at.is_some()));
        }
        traps
    }

    fn describe(&self, exit: Exit, inside: &[usize], stop: usize, proved: bool) -> Trap {
        let cell_of = |stop: usize| self.setup.game.cell_of(&self.stops[stop].state);
        let mut cells: Vec<_> = inside.iter().map(|&stop| cell_of(stop)).collect();
        cells.sort_by_key(|cell| (cell.x, cell.y));
        cells.dedup();
        let columns = span(&(cells[0].x..cells[cells.len() - 1].x + 1));
        let message = format!("the body can get into {columns}, and {}", exit.fate(proved));
        let witness = Some(self.route_to(stop).to_string());
        let finding = Finding { proved, witness, ..Finding::proved(exit.finding_kind(), cell_of(stop), message) };
        Trap { finding, cells }
    }

    fn judge(&self, stop: usize, target: &mut ToExit<C>, scratch: &mut Scratch) -> Judgement {
        let (state, exit) = (&self.stops[stop].state, target.exit);
        let mut escapes = |share: u64, scratch: &mut Scratch| {
            let budget = self.setup.character.budget() / share;
            search(&self.setup.game, state, target, budget, &mut Inputs::default(), scratch).ending == Ending::Won
        };
        if escapes(SHORT_SEARCH_SHARE, scratch) {
            Judgement::Escapes
        } else if self.is_proved_stuck(stop, exit, scratch) {
            Judgement::Proved
        } else if escapes(LONG_SEARCH_SHARE, scratch) {
            Judgement::Escapes
        } else {
            Judgement::Suspected
        }
    }

    fn is_proved_stuck(&self, stop: usize, exit: Exit, scratch: &mut Scratch) -> bool {
        let may_end = |reach: &C::Reach| exit.is_among(reach.may_win(), reach.may_die());
        let bound = |precision| self.setup.bound_from(&self.stops[stop].state, precision, may_end, scratch);
        [Precision::Coarse, Precision::Fine].into_iter().filter_map(bound).any(|reach| !may_end(&reach))
    }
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
