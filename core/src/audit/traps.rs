//! Finds soft-locks: stops of a tour from which the body can neither finish nor die.

use super::places::span;
use super::tour::Tour;
use super::tour::moves::has_footing;
use super::{Scene, explore};
use crate::body::{Inputs, Outcome, State, World};
use crate::prove::search::{Ending, Quest, search};
use crate::refute::{Focus, Reach};
use crate::{Cell, Finding, FindingKind, Scratch};

/// The fractions of the prover's budget for a search before the relaxed model is asked, and for one after.
const GLANCE_SHARE: u64 = 1024;
const SEARCH_SHARE: u64 = 4;

pub(super) struct Trap {
    pub finding: Finding,
    /// Where the body stands in it.
    pub cells: Vec<Cell>,
}

pub(super) fn find(scene: Scene, tour: &mut Tour, scratch: &mut Scratch) -> Vec<Trap> {
    let onward = Links::new(tour.links.iter().copied());
    let back = Links::new(tour.links.iter().map(|&(from, to)| (to, from)));
    let mark_exits = |tour: &mut Tour, exits| {
        back.flood(exits, |stop| !std::mem::replace(&mut tour.stops[stop].has_exit, true));
    };
    let exits = (0..tour.stops.len()).filter(|&stop| std::mem::take(&mut tour.stops[stop].has_exit)).collect();
    mark_exits(tour, exits);
    // For each stop in a trap, the entrance that it was first reached from.
    let (mut traps, mut entrances) = (Vec::new(), vec![None; tour.stops.len()]);
    for entrance in 0..tour.stops.len() {
        if tour.stops[entrance].has_exit || entrances[entrance].is_some() || !has_footing(&tour.stops[entrance].state) {
            continue;
        }
        let is_proved = match judge(scene, tour, entrance, scratch) {
            Judgement::Escapes => {
                mark_exits(tour, vec![entrance]);
                continue;
            }
            Judgement::Trapped { proved } => proved,
        };
        let (mut inside, mut joins_another) = (Vec::new(), false);
        onward.flood(vec![entrance], |stop| {
            let is_new = entrances[stop].is_none();
            joins_another |= *entrances[stop].get_or_insert(entrance) != entrance;
            inside.extend(is_new.then_some(stop));
            is_new
        });
        if joins_another {
            continue;
        }
        // The relaxed model may get out from a ledge inside a trap, and yet not from its bottom.
        let bottom = inside.iter().copied().max_by_key(|&stop| tour.stops[stop].state.y).unwrap_or(entrance);
        let proved_at = match is_proved {
            true => Some(entrance),
            false => Some(bottom).filter(|&stop| is_refuted(scene.world, tour.stops[stop].state, scratch)),
        };
        traps.push(describe(scene.world, tour, &inside, proved_at.unwrap_or(entrance), proved_at.is_some()));
    }
    traps
}

fn describe(world: &World, tour: &Tour, inside: &[usize], stop: usize, proved: bool) -> Trap {
    let cell_of = |stop: usize| world.cell_of(&tour.stops[stop].state);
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

fn judge(scene: Scene, tour: &Tour, stop: usize, scratch: &mut Scratch) -> Judgement {
    let (world, state) = (scene.world, tour.stops[stop].state);
    let escapes = |share: u64, scratch: &mut Scratch| {
        let (quest, budget) = (&mut ToExit { world, tour }, scene.prover.budget() / share);
        search(world, state, quest, budget, &mut Inputs::default(), scratch).ending == Ending::Won
    };
    if escapes(GLANCE_SHARE, scratch) {
        Judgement::Escapes
    } else if is_refuted(world, state, scratch) {
        Judgement::Trapped { proved: true }
    } else if escapes(SEARCH_SHARE, scratch) {
        Judgement::Escapes
    } else {
        Judgement::Trapped { proved: false }
    }
}

fn is_refuted(world: &World, state: State, scratch: &mut Scratch) -> bool {
    let may_end = |reach: &Reach| reach.may_win() || reach.may_die();
    let refutes = |focus| explore(world, state, focus, may_end, scratch).is_some_and(|reach| !may_end(&reach));
    [Focus::Coarse, Focus::Sharp].into_iter().any(refutes)
}

struct ToExit<'a> {
    world: &'a World<'a>,
    tour: &'a Tour,
}

impl Quest for ToExit<'_> {
    fn is_target(&mut self, state: &State, outcome: Outcome) -> bool {
        let has_exit = |stop: usize| self.tour.stops[stop].has_exit;
        outcome != Outcome::Running
            || (has_footing(state) && self.tour.stop_at(self.world, state).is_some_and(has_exit))
    }
}

/// Pairs of stops, sorted.
struct Links(Vec<(usize, usize)>);

impl Links {
    fn new(links: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut links: Vec<_> = links.collect();
        links.sort_unstable();
        Self(links)
    }

    /// Offers `enter` the `waiting` stops, and then those that are linked from each one that it takes.
    fn flood(&self, mut waiting: Vec<usize>, mut enter: impl FnMut(usize) -> bool) {
        while let Some(stop) = waiting.pop() {
            if enter(stop) {
                let links = &self.0[self.0.partition_point(|link| link.0 < stop)..];
                waiting.extend(links.iter().take_while(|link| link.0 == stop).map(|link| link.1));
            }
        }
    }
}
