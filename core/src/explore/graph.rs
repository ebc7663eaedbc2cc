//! Tries every input in every state that can be reached, nearest to the start first.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::controls::Held;
use super::engine::{Answer, Fault, Point, StateId};
use super::session::{Session, Step};
use super::tree::{NodeId, ROOT, Tree};
use crate::play::{Outcome, mix};

const SLOTS: u16 = 6000;
const TICKS_A_BATCH: usize = 256;
const MAX_EDGES: usize = 1 << 25;
/// Without `state`, so many runs at a time are always worth following.
const FEW_RUNS: usize = 128;
const MAX_SUSPECTS: usize = 16;

/// What one input does in one state.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub to: Target,
    /// A hash of the point that the game showed.
    pub sight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    State(NodeId),
    Won,
    Dead,
}

pub(super) fn sight_of(point: Point) -> u32 {
    let parts = [(point.x + 0.0).to_bits(), (point.y + 0.0).to_bits(), point.progress.into(), 0];
    parts.into_iter().fold(1, mix) as u32
}

/// A game that gives no `state` makes a tree, in which no two runs ever meet.
pub(super) struct Graph {
    /// A node for each state, with a shortest route to it.
    pub tree: Tree,
    pub inputs: Vec<Held>,
    /// For each state that has been tried, one for each input.
    edges: Vec<Edge>,
    by_id: FxHashMap<StateId, NodeId>,
    ids: Vec<Option<StateId>>,
    /// For each state that waits, the saved one that it is played from; and for each of those, how many wait for it.
    saves_to_load: VecDeque<NodeId>,
    users: FxHashMap<NodeId, usize>,
    /// The first edges that came to a known state and yet showed another point: a state, and an input's place.
    pub suspects: Vec<(NodeId, usize)>,
    /// A shortest one.
    pub win: Option<Vec<Step>>,
}

impl Graph {
    /// `None` if there are too many ways to hold the buttons.
    pub(super) fn new(session: &Session<'_>) -> Option<Self> {
        Some(Self {
            tree: Tree::new(session, SLOTS),
            inputs: session.settings.controls.inputs()?,
            edges: Vec::new(),
            by_id: session.first.state.map(|id| (id, ROOT)).into_iter().collect(),
            ids: vec![session.first.state],
            saves_to_load: VecDeque::new(),
            users: FxHashMap::default(),
            suspects: Vec::new(),
            win: None,
        })
    }

    pub(super) fn states(&self) -> usize {
        self.ids.len()
    }

    fn tried(&self) -> usize {
        self.edges.len() / self.inputs.len()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.tried() == self.states()
    }

    /// Of a state that has been tried.
    pub(super) fn edges(&self, state: NodeId) -> &[Edge] {
        &self.edges[state as usize * self.inputs.len()..][..self.inputs.len()]
    }

    pub(super) fn has_ids(&self) -> bool {
        !self.by_id.is_empty()
    }

    pub(super) fn id(&self, state: NodeId) -> Option<StateId> {
        self.ids[state as usize]
    }

    /// Whether it could still be finished in so many ticks. `longest_life` is the most ticks that any run has survived.
    pub(super) fn may_finish(&self, ticks: u64, longest_life: u32) -> bool {
        let waiting = self.states() - self.tried();
        let mut work = (waiting * self.inputs.len()) as f64;
        if self.by_id.len() < 2 && waiting > FEW_RUNS {
            let growth = self.states() as f64 / self.tried() as f64;
            work *= libm::pow(growth, longest_life.saturating_sub(self.tree.tick(self.states() as NodeId - 1)).into());
        }
        work <= ticks as f64 && !self.tree.is_full() && self.edges.len() < MAX_EDGES
    }

    /// Tries one batch of the states that wait.
    pub(super) fn grow(&mut self, session: &mut Session<'_>) -> Result<(), Fault> {
        let count = if session.can_save { TICKS_A_BATCH.div_ceil(self.inputs.len()) } else { 1 };
        let states = self.tried() as NodeId..self.states().min(self.tried() + count) as NodeId;
        let mut tickets = Vec::new();
        for state in states.clone() {
            for input in 0..self.inputs.len() {
                tickets.push((self.tree.go_to(state, session), session.play(&self.inputs[input..=input])));
            }
        }
        let answers = session.send()?;
        for (state, tickets) in states.zip(tickets.chunks(self.inputs.len())) {
            let known = self.states();
            for (input, &(way_there, played)) in tickets.iter().enumerate() {
                self.check_arrival(state, &answers[way_there], session)?;
                let edge = self.follow(state, input, &answers[played]);
                self.edges.push(edge);
            }
            self.pass_on_its_save(state, self.states() - known);
        }
        Ok(())
    }

    /// The states that were first reached from `state` will be loaded from its save, or if there is no room for that,
    /// from the one that it was loaded from itself. Taking the oldest save's slot would take the one needed next.
    fn pass_on_its_save(&mut self, state: NodeId, heirs: usize) {
        let inherited = self.saves_to_load.pop_front().unwrap_or(ROOT);
        let users = self.users.entry(inherited).or_insert(1);
        *users -= 1;
        let is_kept = heirs > 0 && (*users == 0 || self.users.len() < usize::from(SLOTS) - TICKS_A_BATCH);
        let passed_on = if is_kept { state } else { inherited };
        self.saves_to_load.extend(std::iter::repeat_n(passed_on, heirs));
        *self.users.entry(passed_on).or_default() += heirs;
        for save in [inherited, state] {
            if self.users.get(&save).is_none_or(|&users| users == 0) {
                self.users.remove(&save);
                self.tree.release(save);
            }
        }
    }

    /// A verdict from this graph would be worthless if the same inputs led elsewhere the second time.
    fn check_arrival(&self, state: NodeId, answer: &Answer, session: &Session<'_>) -> Result<(), Fault> {
        let Some(&last) = answer.path.last() else { return Ok(()) };
        if (last, answer.outcome, answer.state) == (self.tree.point(state), Outcome::Running, self.id(state)) {
            return Ok(());
        }
        let route = self.tree.route(state);
        let skipped = route.len().saturating_sub(answer.path.len());
        let differs = route[skipped..].iter().zip(&answer.path).position(|(step, point)| step.point != *point);
        let tick = differs.map_or(route.len(), |index| skipped + index + 1);
        let inputs = super::differences::quoted_route(session, &route[..tick]);
        Err(Fault::not_repeatable(format!("tick {tick} of {inputs} went another way when it was played again")))
    }

    fn follow(&mut self, from: NodeId, input: usize, answer: &Answer) -> Edge {
        let point = answer.path.first().copied().unwrap_or_default();
        let step = Step { held: self.inputs[input], point };
        let to = match (answer.outcome, answer.state.and_then(|id| self.by_id.get(&id))) {
            (Outcome::Dead, _) => Target::Dead,
            (Outcome::Won, _) => {
                self.win.get_or_insert_with(|| [self.tree.route(from), vec![step]].concat());
                Target::Won
            }
            (Outcome::Running, Some(&known)) => {
                if self.tree.point(known) != point && self.suspects.len() < MAX_SUSPECTS {
                    self.suspects.push((from, input));
                }
                Target::State(known)
            }
            (Outcome::Running, None) => {
                let state = self.tree.add(from, [step]);
                self.by_id.extend(answer.state.map(|id| (id, state)));
                self.ids.push(answer.state);
                Target::State(state)
            }
        };
        Edge { to, sight: sight_of(point) }
    }

    /// For each state of a complete graph, whether some inputs lead from it to an end that `is_wanted`.
    pub(super) fn leads_to(&self, is_wanted: impl Fn(Target) -> bool) -> Vec<bool> {
        let source = |index: usize| (index / self.inputs.len()) as NodeId;
        let backwards = self.edges.iter().enumerate().filter_map(|(index, edge)| match edge.to {
            Target::State(to) => Some((to, source(index))),
            Target::Won | Target::Dead => None,
        });
        let mut backwards: Vec<_> = backwards.collect();
        backwards.sort_unstable();
        let ends = self.edges.iter().enumerate().filter(|(_, edge)| is_wanted(edge.to));
        let (mut waiting, mut leads): (Vec<_>, _) =
            (ends.map(|(index, _)| source(index)).collect(), vec![false; self.states()]);
        while let Some(state) = waiting.pop() {
            if !std::mem::replace(&mut leads[state as usize], true) {
                let into = backwards[backwards.partition_point(|edge| edge.0 < state)..].iter();
                waiting.extend(into.take_while(|edge| edge.0 == state).map(|edge| edge.1));
            }
        }
        leads
    }
}
