//! A budgeted search over a game. What it reaches is reachable; what it misses may be too.
//!
//! A state is tried with long moves first, and again with ever shorter ones. At each level of detail, the states of
//! one bucket count as one. Two queues take turns: one presses towards the target, and one spreads to the places
//! that have been tried least, which finds the way round when the guide misleads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::play::{Game, Inputs, Keys, Outcome, distance};
use crate::{Cell, Scratch};

/// What a search looks for.
pub(crate) trait Target<S> {
    /// Sees the state after every tick that is played, deaths and wins too, and says whether the search is over.
    fn is_reached(&mut self, state: &S, outcome: Outcome) -> bool;

    /// About how far there is to go, in units; `None` drops the state as hopeless. Asked once a move.
    fn distance(&mut self, _state: &S) -> Option<i64> {
        Some(0)
    }
}

/// A win, with a guide that gives the distance.
pub(crate) struct ToGoal<F>(pub F);

impl<S, F: FnMut(&S) -> Option<i64>> Target<S> for ToGoal<F> {
    fn is_reached(&mut self, _state: &S, outcome: Outcome) -> bool {
        outcome == Outcome::Won
    }

    fn distance(&mut self, state: &S) -> Option<i64> {
        self.0(state)
    }
}

pub(crate) fn straight_to_goal<G: Game>(game: &G) -> impl FnMut(&G::State) -> Option<i64> {
    let [across, down] = game.scale().around_goals(game.level());
    move |state| Some(distance(game.pose(state).x, &across) + distance(game.pose(state).y, &down) / 2)
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    RanDry,
    OutOfBudget,
}

pub(crate) struct Searched<S> {
    pub ending: Ending,
    /// The target if it won. Otherwise the standing state that the guide rates nearest, or the start.
    pub nearest: S,
    /// Ticks played.
    pub steps: u64,
}

/// Searches from `start` for about `budget` ticks at most. Appends to `route` the inputs that lead to
/// [`Searched::nearest`].
pub(crate) fn search<G: Game>(
    game: &G,
    start: &G::State,
    target: &mut impl Target<G::State>,
    budget: u64,
    route: &mut Inputs,
    scratch: &mut Scratch,
) -> Searched<G::State> {
    scratch.with(|(tree, states): &mut (Tree, Vec<G::State>), scratch| {
        let (ending, last) = tree.grow(game, start, states, target, budget);
        scratch.counters.ticks += tree.steps;
        scratch.counters.states += tree.tried.len() as u64;
        tree.write_route(last, route);
        Searched { ending, nearest: states[last].clone(), steps: tree.steps }
    })
}

#[derive(Clone, Copy, Default)]
struct Node {
    distance: i64,
    parent: u32,
    /// The move from the parent.
    keys: Keys,
    ticks: u32,
    /// Ticks from the start.
    elapsed: u32,
    /// The level of detail to try it at next.
    detail: u8,
}

/// A rank, then a node (the newest first) and the level of detail that it waits for.
type Queue = BinaryHeap<Reverse<(i64, Reverse<u32>, u8)>>;

/// The moves between the states that a search reached. Each node has the state of the same index.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    queues: [Queue; 2],
    /// The buckets that have been expanded.
    tried: FxHashSet<u64>,
    expansions_by_cell: FxHashMap<Cell, u32>,
    steps: u64,
}

impl Tree {
    fn grow<G: Game>(
        &mut self,
        game: &G,
        start: &G::State,
        states: &mut Vec<G::State>,
        target: &mut impl Target<G::State>,
        budget: u64,
    ) -> (Ending, usize) {
        self.nodes.clear();
        self.queues.iter_mut().for_each(Queue::clear);
        self.tried.clear();
        self.expansions_by_cell.clear();
        self.steps = 0;
        states.clear();
        states.push(start.clone());
        let distance = target.distance(start);
        self.nodes.push(Node { distance: distance.unwrap_or(0), ..Node::default() });
        if distance.is_some() {
            self.enqueue(game, start, 0);
        }
        let (mut nearest, mut turn) = (0, 0);
        while let Some(parent) = self.pop(turn % 2) {
            if self.steps >= budget || self.nodes.len() > u32::MAX as usize / 2 {
                return (Ending::OutOfBudget, nearest);
            }
            let (Node { detail, elapsed, .. }, from) = (self.nodes[parent], states[parent].clone());
            self.nodes[parent].detail += 1;
            if self.tried.insert(game.bucket(&from, detail)) {
                turn += 1;
                *self.expansions_by_cell.entry(game.cell_of(&from)).or_default() += 1;
                for (keys, longest) in game.moves(&from, detail) {
                    let mut state = from.clone();
                    let (ticks, end) = hold(game, &mut state, keys, longest.min(Inputs::MAX_TICKS - elapsed), target);
                    self.steps += u64::from(ticks);
                    let distance = match end {
                        End::Target => Some(0),
                        End::Alive => target.distance(&state),
                        End::Over => None,
                    };
                    let Some(distance) = distance else { continue };
                    let (child, elapsed) = (self.nodes.len(), elapsed + ticks);
                    self.nodes.push(Node { distance, parent: parent as u32, keys, ticks, elapsed, detail: 0 });
                    states.push(state);
                    if end == End::Target {
                        return (Ending::Won, child);
                    } else if game.pose(&states[child]).grounded && distance < self.nodes[nearest].distance {
                        nearest = child;
                        self.enqueue(game, &states[child], child);
                    } else if !self.enqueue(game, &states[child], child) {
                        self.nodes.pop();
                        states.pop();
                    }
                }
            }
            self.enqueue(game, &from, parent);
        }
        (Ending::RanDry, nearest)
    }

    /// Queues a node for the next level of detail at which its state is new, if there is one.
    fn enqueue<G: Game>(&mut self, game: &G, state: &G::State, index: usize) -> bool {
        let node = &mut self.nodes[index];
        let is_new = |detail: &u8| !self.tried.contains(&game.bucket(state, *detail));
        let Some(detail) = (node.detail..G::DETAILS).find(is_new) else { return false };
        node.detail = detail;
        let expansions = self.expansions_by_cell.get(&game.cell_of(state)).copied().unwrap_or(0);
        let tiles_of_handicap = i64::from(expansions.isqrt()) + 4 * i64::from(detail);
        let pressing = node.distance.saturating_add(tiles_of_handicap * game.scale().tile);
        let spreading = i64::from(detail) << 32 | i64::from(expansions);
        for (queue, rank) in self.queues.iter_mut().zip([pressing, spreading]) {
            queue.push(Reverse((rank, Reverse(index as u32), detail)));
        }
        true
    }

    /// Both queues hold every waiting node, so each skips those that the other has served.
    fn pop(&mut self, queue: usize) -> Option<usize> {
        loop {
            let Reverse((_, Reverse(index), detail)) = self.queues[queue].pop()?;
            if self.nodes[index as usize].detail == detail {
                return Some(index as usize);
            }
        }
    }

    /// Appends the inputs that lead from the start to a state.
    fn write_route(&self, mut index: usize, route: &mut Inputs) {
        let mut path = Vec::new();
        while index != 0 {
            let node = &self.nodes[index];
            path.push((node.keys, node.ticks));
            index = node.parent as usize;
        }
        route.extend(path.into_iter().rev());
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Target,
    Alive,
    /// Dead, at a goal that is not the target, or where it began.
    Over,
}

/// Holds `keys` for at most `longest` ticks, and returns how many it played.
fn hold<G: Game>(
    game: &G,
    state: &mut G::State,
    keys: Keys,
    longest: u32,
    target: &mut impl Target<G::State>,
) -> (u32, End) {
    for tick in 1..=longest {
        let before = state.clone();
        let outcome = game.step(state, keys);
        if target.is_reached(state, outcome) {
            return (tick, End::Target);
        } else if outcome != Outcome::Running || (tick == 1 && *state == before) {
            return (tick, End::Over);
        } else if game.is_turning_point(&before, state) || *state == before {
            return (tick, End::Alive);
        }
    }
    (longest, if longest == 0 { End::Over } else { End::Alive })
}
