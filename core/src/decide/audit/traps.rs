//! Finds soft-locks: stops of a tour from which the character can neither finish nor die.

use super::places::span;
use super::tour::{Stop, Tour};
use crate::decide::character::{Character, Precision, Reach};
use crate::decide::search::{Ending, Target, search};
use crate::map::flood::{Links, Next, flood};
use crate::play::{Game, Inputs, Outcome};
use crate::{Cell, Finding, FindingKind, Scratch};

/// The fractions of the budget for a search before the bound is asked, and for one after.
const SHORT_SEARCH_SHARE: u64 = 1024;
const LONG_SEARCH_SHARE: u64 = 4;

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
    pub fn find_traps(&mut self, scratch: &mut Scratch) -> Vec<Trap> {
        let (mut onward, mut back) = (Links::new(self.stops.len()), Links::new(self.stops.len()));
        self.links.sort_unstable();
        for &(from, to) in self.links.iter().rev() {
            onward.add(from, to);
            back.add(to, from);
        }
        let mark_exits = |stops: &mut [Stop<_>], mut exits| {
            flood(&mut exits, Next::Newest, |stop: usize| {
                (!std::mem::replace(&mut stops[stop].has_exit, true)).then(|| back.from(stop))
            });
        };
        let exits = (0..self.stops.len()).filter(|&stop| std::mem::take(&mut self.stops[stop].has_exit)).collect();
        mark_exits(&mut self.stops, exits);
        // For each stop in a trap, the entrance that it was first reached from.
        let (mut traps, mut entrances) = (Vec::new(), vec![None; self.stops.len()]);
        for entrance in 0..self.stops.len() {
            if self.stops[entrance].has_exit || entrances[entrance].is_some() || !self.stops[entrance].pose.has_footing
            {
                continue;
            }
            let judgement = self.judge(entrance, scratch);
            if judgement == Judgement::Escapes {
                mark_exits(&mut self.stops, [entrance].into());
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
            let proved_at = proved_at.or_else(|| self.is_proved_stuck(bottom, scratch).then_some(bottom));
            traps.push(self.describe(&inside, proved_at.unwrap_or(entrance), proved_at.is_some()));
        }
        traps
    }

    fn describe(&self, inside: &[usize], stop: usize, proved: bool) -> Trap {
        let cell_of = |stop: usize| self.setup.game.cell_of(&self.stops[stop].state);
        let mut cells: Vec<_> = inside.iter().map(|&stop| cell_of(stop)).collect();
        cells.sort_by_key(|cell| (cell.x, cell.y));
        cells.dedup();
        let columns = span(&(cells[0].x..cells[cells.len() - 1].x + 1));
        let fate =
            if proved { "can then neither finish nor die" } else { "no way was found to finish or die from there" };
        let message = format!("the body can get into {columns}, and {fate}");
        let witness = Some(self.route_to(stop).to_string());
        let finding = Finding { proved, witness, ..Finding::proved(FindingKind::SoftLock, cell_of(stop), message) };
        Trap { finding, cells }
    }

    fn judge(&self, stop: usize, scratch: &mut Scratch) -> Judgement {
        let state = &self.stops[stop].state;
        let escapes = |share: u64, scratch: &mut Scratch| {
            let budget = self.setup.character.budget() / share;
            search(&self.setup.game, state, &mut ToExit(self), budget, &mut Inputs::default(), scratch).ending
                == Ending::Won
        };
        if escapes(SHORT_SEARCH_SHARE, scratch) {
            Judgement::Escapes
        } else if self.is_proved_stuck(stop, scratch) {
            Judgement::Proved
        } else if escapes(LONG_SEARCH_SHARE, scratch) {
            Judgement::Escapes
        } else {
            Judgement::Suspected
        }
    }

    fn is_proved_stuck(&self, stop: usize, scratch: &mut Scratch) -> bool {
        let may_end = |reach: &C::Reach| reach.may_win() || reach.may_die();
        let bound = |precision| self.setup.bound_from(&self.stops[stop].state, precision, may_end, scratch);
        [Precision::Coarse, Precision::Fine].into_iter().filter_map(bound).any(|reach| !may_end(&reach))
    }
}

struct ToExit<'a, 'g, C: Character>(&'a Tour<'a, 'g, C>);

impl<C: Character> Target<C::State> for ToExit<'_, '_, C> {
    fn is_reached(&mut self, state: &C::State, outcome: Outcome) -> bool {
        let has_exit = |stop: usize| self.0.stops[stop].has_exit;
        outcome != Outcome::Running
            || (self.0.setup.game.pose(state).has_footing && self.0.stop_at(state).is_some_and(has_exit))
    }
}
