//! Finds soft-locks: stops of a tour from which the character can neither finish nor die.

use super::bound;
use super::places::span;
use super::tour::Tour;
use crate::decide::character::{Character, Precision, Reach, Setup};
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

pub(super) fn find<'g, C: Character>(
    setup: &Setup<'g, C>,
    tour: &mut Tour<C::Game<'g>>,
    scratch: &mut Scratch,
) -> Vec<Trap> {
    let (mut onward, mut back) = (Links::new(tour.stops.len()), Links::new(tour.stops.len()));
    tour.links.sort_unstable();
    for &(from, to) in tour.links.iter().rev() {
        onward.add(from, to);
        back.add(to, from);
    }
    let mark_exits = |tour: &mut Tour<_>, mut exits| {
        flood(&mut exits, Next::Newest, |stop: usize| {
            (!std::mem::replace(&mut tour.stops[stop].has_exit, true)).then(|| back.from(stop))
        });
    };
    let exits = (0..tour.stops.len()).filter(|&stop| std::mem::take(&mut tour.stops[stop].has_exit)).collect();
    mark_exits(tour, exits);
    // For each stop in a trap, the entrance that it was first reached from.
    let (mut traps, mut entrances) = (Vec::new(), vec![None; tour.stops.len()]);
    for entrance in 0..tour.stops.len() {
        if tour.stops[entrance].has_exit || entrances[entrance].is_some() || !tour.stops[entrance].pose.has_footing {
            continue;
        }
        let is_proved = match judge(setup, tour, entrance, scratch) {
            Judgement::Escapes => {
                mark_exits(tour, [entrance].into());
                continue;
            }
            Judgement::Trapped { proved } => proved,
        };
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
        let bottom = inside.iter().copied().max_by_key(|&stop| tour.stops[stop].pose.y).unwrap_or(entrance);
        let proved_at = match is_proved {
            true => Some(entrance),
            false => Some(bottom).filter(|&stop| is_proved_stuck(setup, &tour.stops[stop].state, scratch)),
        };
        traps.push(describe(tour, &inside, proved_at.unwrap_or(entrance), proved_at.is_some()));
    }
    traps
}

fn describe(tour: &Tour<impl Game>, inside: &[usize], stop: usize, proved: bool) -> Trap {
    let cell_of = |stop: usize| tour.game.cell_of(&tour.stops[stop].state);
    let mut cells: Vec<_> = inside.iter().map(|&stop| cell_of(stop)).collect();
    cells.sort_by_key(|cell| (cell.x, cell.y));
    cells.dedup();
    let columns = span(&(cells[0].x..cells[cells.len() - 1].x + 1));
    let fate = if proved { "can then neither finish nor die" } else { "no way was found to finish or die from there" };
    let message = format!("the body can get into {columns}, and {fate}");
    let witness = Some(tour.route_to(stop).to_string());
    Trap {
        finding: Finding { proved, witness, ..Finding::proved(FindingKind::SoftLock, cell_of(stop), message) },
        cells,
    }
}

enum Judgement {
    Escapes,
    Trapped { proved: bool },
}

fn judge<'g, C: Character>(
    setup: &Setup<'g, C>,
    tour: &Tour<C::Game<'g>>,
    stop: usize,
    scratch: &mut Scratch,
) -> Judgement {
    let state = &tour.stops[stop].state;
    let escapes = |share: u64, scratch: &mut Scratch| {
        let budget = setup.character.budget() / share;
        search(tour.game, state, &mut ToExit(tour), budget, &mut Inputs::default(), scratch).ending == Ending::Won
    };
    if escapes(SHORT_SEARCH_SHARE, scratch) {
        Judgement::Escapes
    } else if is_proved_stuck(setup, state, scratch) {
        Judgement::Trapped { proved: true }
    } else if escapes(LONG_SEARCH_SHARE, scratch) {
        Judgement::Escapes
    } else {
        Judgement::Trapped { proved: false }
    }
}

fn is_proved_stuck<C: Character>(setup: &Setup<C>, state: &C::State, scratch: &mut Scratch) -> bool {
    let may_end = |reach: &C::Reach| reach.may_win() || reach.may_die();
    let proves = |precision| bound(setup, state, precision, may_end, scratch).is_some_and(|reach| !may_end(&reach));
    [Precision::Coarse, Precision::Fine].into_iter().any(proves)
}

struct ToExit<'a, G: Game>(&'a Tour<'a, G>);

impl<G: Game> Target<G::State> for ToExit<'_, G> {
    fn is_reached(&mut self, state: &G::State, outcome: Outcome) -> bool {
        let has_exit = |stop: usize| self.0.stops[stop].has_exit;
        outcome != Outcome::Running
            || (self.0.game.pose(state).has_footing && self.0.stop_at(state).is_some_and(has_exit))
    }
}
