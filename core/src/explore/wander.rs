//! Looks for a win with runs of random inputs from the edge of what is known.
//!
//! A run is played a leg at a time, and several runs share a batch. It goes on for as long as it lives and stays on
//! ground that is about as fresh as where it began.

use super::areas::{Pick, PlaceId};
use super::controls::Held;
use super::dice::Dice;
use super::engine::{Answer, Fault};
use super::guide::Guide;
use super::odds::Yield;
use super::places::{Leg, Places};
use super::session::{Session, Step, steps_of};
use super::tactics::{Tactic, Tactics};
use super::tree::{NodeId, ROOT, Tree};
use crate::play::Outcome;

const SLOTS: u16 = 2000;
/// One short leg at a time wastes the fewest ticks, but another process would then spend most of its time on requests.
const LEG_TICKS: f64 = 18.0;
const REMOTE_LEG_TICKS: f64 = 28.0;
const LEAST_REMOTE_RUNS: u64 = 4;
const MOST_REMOTE_RUNS: u64 = 12;
const TICKS_FOR_EACH_RUN: u64 = 800;
const LONGEST_LEG: usize = 1000;
const LEG_TURNS: f64 = 14.0;
/// A leg's load and save count as so many ticks in what is learned.
const TICKS_FOR_A_LEG: f64 = 4.0;

/// The chance that a run ends after a leg whatever the ground is like.
const WEARINESS: f64 = 0.04;
/// It is sure to go on where the wear is at most so many times that of its start, and so many visits more.
const TOLERATED_WEAR: f64 = 1.6;
const TOLERATED_VISITS: f64 = 2.1;

/// The chance that a run starts a few legs before its place, where there may still be a better way.
const REWIND: f64 = 0.15;
const MOST_LEGS_REWOUND: u32 = 3;
const FROM_THE_SOONEST: f64 = 0.11;
const WAIT_FIRST: f64 = 0.06;
/// For the time of so many cells, and a tick more for every so many in which nothing new has been found.
const PATIENCE: f64 = 44.0;
const IDLE_TICKS_FOR_PATIENCE: f64 = 50.0;
/// Its heading is that of its route over the time of so many cells.
const HEADING_CELLS: f64 = 2.7;

struct Run {
    tactic: Tactic,
    node: NodeId,
    /// Until its first leg has been played.
    place: Option<PlaceId>,
    wear_at_start: f64,
    /// In cells.
    from_start: f64,
    ticks_to_wait: usize,
}

pub(super) struct Wanderer<'a> {
    pub tactics: Tactics<'a>,
    pub places: Places<'a>,
    pub tree: Tree,
    runs: Vec<Run>,
    dice: Dice,
    pub ticks: u64,
    /// What `ticks` was when it last began anew, and when it last found a new block.
    pub began_at: u64,
    pub last_find_at: u64,
    /// The most ticks that any run has survived.
    pub longest_life: u32,
    pub win: Option<Vec<Step>>,
}

impl<'a> Wanderer<'a> {
    pub(super) fn new<'s: 'a>(session: &Session<'s>, guide: Option<&'a Guide<'a>>, dice: Dice) -> Self {
        Self {
            tactics: Tactics::new(session.settings, guide),
            places: Places::new(session.settings, guide, session.origin()),
            tree: Tree::new(session, SLOTS),
            runs: Vec::new(),
            dice,
            ticks: 0,
            began_at: 0,
            last_find_at: 0,
            longest_life: 0,
            win: None,
        }
    }

    /// Forgets every place and route, and keeps what it has learned of the buttons.
    pub(super) fn begin_anew(&mut self) {
        self.places.clear(self.tree.point(ROOT));
        self.tree.clear();
        self.runs.clear();
        (self.began_at, self.last_find_at) = (self.ticks, self.ticks);
    }

    pub(super) fn route_to(&self, place: PlaceId) -> Vec<Step> {
        self.tree.route_to(self.places.list[place as usize].soonest)
    }

    pub(super) fn play_a_batch(&mut self, session: &mut Session<'_>) -> Result<(), Fault> {
        let (before, blocks) = (session.ticks(), self.places.areas.blocks());
        let mut runs = std::mem::take(&mut self.runs);
        // Without saves, one leg is a long play already.
        let many = (self.ticks / TICKS_FOR_EACH_RUN).clamp(LEAST_REMOTE_RUNS, MOST_REMOTE_RUNS) as usize;
        let count = if session.can_save && session.is_remote() { many } else { 1 };
        runs.extend((runs.len()..count).map(|_| self.new_run(session)).collect::<Vec<_>>());
        let mut legs = Vec::new();
        for run in &mut runs {
            let inputs = self.next_inputs(run, session);
            self.tree.go_to(run.node, session);
            legs.push((session.play(&inputs), self.tree.save(session), inputs));
        }
        let answers = session.send()?;
        for (run, (ticket, save, inputs)) in runs.into_iter().zip(legs) {
            let node = self.take_in(run, &inputs, &answers[ticket], session);
            self.tree.settle(save, node.filter(|_| answers[ticket].outcome == Outcome::Running));
        }
        self.ticks += session.ticks() - before;
        if self.places.areas.blocks() > blocks {
            self.last_find_at = self.ticks;
        }
        Ok(())
    }

    /// How many ticks a route may spend on waiting.
    fn patience(&self) -> f64 {
        PATIENCE * self.tactics.steering.ticks_a_cell()
            + (self.ticks - self.last_find_at) as f64 / IDLE_TICKS_FOR_PATIENCE
    }

    fn new_run(&mut self, session: &Session<'_>) -> Run {
        let (patience, Self { tactics, places, tree, dice, .. }) = (self.patience(), self);
        let mut tactic = tactics.choose(dice);
        let hastened = tactic.pick().is_none().then(|| places.hastened.pop()).flatten();
        let id = hastened.unwrap_or_else(|| places.choose(tactic.pick().unwrap_or(Pick::LeastWornCell), dice));
        let place = &mut places.list[id as usize];
        // Without saves, every tick of the way here is played again for each leg.
        let is_soonest = hastened.is_some() || dice.chance(if session.can_save { FROM_THE_SOONEST } else { 0.8 });
        let moment = if is_soonest { &mut place.soonest } else { &mut place.latest };
        let node = if place.is_doomed || dice.chance(REWIND) {
            (0..dice.of_any_size(MOST_LEGS_REWOUND)).fold(moment.node, |node, _| tree.parent(node))
        } else {
            tree.node_at(moment)
        };
        let earlier = tree.point_before(node, (HEADING_CELLS * tactics.steering.ticks_a_cell()) as u32);
        tactic.heading = [place.point.x - earlier.x, place.point.y - earlier.y];
        let waits = !session.settings.controls.is_turn_based() && dice.chance(WAIT_FIRST);
        Run {
            tactic,
            node,
            place: Some(id),
            wear_at_start: places.areas.wear_at(session.settings, place.point),
            from_start: place.from_start,
            ticks_to_wait: if waits { dice.of_any_size((patience / 4.0) as u32) as usize } else { 0 },
        }
    }

    fn next_inputs(&mut self, run: &mut Run, session: &Session<'_>) -> Vec<Held> {
        if run.ticks_to_wait > 0 {
            return vec![Held(0); std::mem::take(&mut run.ticks_to_wait)];
        }
        let is_turn_based = session.settings.controls.is_turn_based();
        let usual = if session.is_remote() { REMOTE_LEG_TICKS } else { LEG_TICKS };
        let ticks = if is_turn_based { LEG_TURNS } else { usual * self.tactics.steering.slowness() } as usize;
        let ticks =
            ticks.max(if session.can_save { 1 } else { (self.tree.tick(run.node) as usize / 2).min(LONGEST_LEG) });
        let last =
            self.tree.own_steps(run.node).last().copied().unwrap_or(Step { held: Held(0), point: session.origin() });
        self.tactics.inputs(&run.tactic, last, ticks, &self.places.areas, &mut self.dice)
    }

    /// Gives the leg's node, if it is worth keeping.
    fn take_in(&mut self, mut run: Run, inputs: &[Held], answer: &Answer, session: &Session<'_>) -> Option<NodeId> {
        let (steps, is_running): (Vec<_>, _) =
            (steps_of(inputs, &answer.path).collect(), answer.outcome == Outcome::Running);
        if answer.outcome == Outcome::Won && self.win.is_none() {
            self.win = Some([self.tree.route(run.node), steps.clone()].concat());
        }
        self.tactics.steering.watch(self.tree.point(run.node), &steps);
        let mut leg = Leg {
            from: run.node,
            steps: &steps[..steps.len().saturating_sub(usize::from(!is_running))],
            has_died: answer.outcome == Outcome::Dead,
            from_start: run.from_start,
            node: None,
            ticks_a_cell: self.tactics.steering.ticks_a_cell(),
            patience: self.patience(),
        };
        self.longest_life = self.longest_life.max(self.tree.tick(run.node) + leg.steps.len() as u32);
        let finds = self.places.visit(&mut leg, &mut self.tree, &mut self.dice);
        run.place.take().into_iter().for_each(|place| self.places.charge(place, &leg));
        let brought = Yield { finds, ticks: steps.len() as f64 + TICKS_FOR_A_LEG };
        self.tactics.learn(&run.tactic, brought, is_running.then_some(inputs));
        if let Some(last) = steps.last().filter(|_| is_running) {
            let tolerated = run.wear_at_start * TOLERATED_WEAR + TOLERATED_VISITS;
            let freshness = tolerated / self.places.areas.wear_at(session.settings, last.point);
            if !self.dice.chance(WEARINESS) && self.dice.chance(freshness) {
                self.runs.push(Run { node: leg.node(&mut self.tree), from_start: leg.from_start, ..run });
            }
        }
        leg.node
    }
}
