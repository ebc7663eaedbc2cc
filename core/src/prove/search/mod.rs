//! A budgeted search over the real body. What it reaches is reachable; what it misses may be too.
//!
//! A state is tried with long moves first, and again with ever shorter ones. At each of these grains, states that
//! are alike count as one. Two queues take turns: one presses towards the target, and one spreads to the places
//! that have been tried least, which finds the way round when the guide misleads.

mod grain;
mod moves;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use self::grain::{GRAINS, Grain};
use crate::body::{Inputs, Keys, Outcome, State, World};
use crate::{Cell, Scratch};

/// What a search looks for.
pub(crate) trait Quest {
    /// Sees the state after every tick that is played, deaths and wins too, and says whether the search is over.
    fn is_target(&mut self, state: &State, outcome: Outcome) -> bool;

    /// About how far there is to go, in units; `None` drops the state as hopeless. Asked once a move.
    fn distance(&mut self, _state: &State) -> Option<i64> {
        Some(0)
    }
}

/// Looks for a win, guided by the straight way to the goals.
pub(crate) struct ToGoal<'a>(pub &'a World<'a>);

impl Quest for ToGoal<'_> {
    fn is_target(&mut self, _state: &State, outcome: Outcome) -> bool {
        outcome == Outcome::Won
    }

    fn distance(&mut self, state: &State) -> Option<i64> {
        let World { goal_x, goal_y, .. } = self.0;
        let across = (goal_x.start - state.x).max(state.x - goal_x.end).max(0);
        Some(across + (goal_y.start - state.y).max(state.y - goal_y.end).max(0) / 2)
    }
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    RanDry,
    OutOfBudget,
}

/// What a search came to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searched {
    pub ending: Ending,
    /// The target if it won. Otherwise the standing state that the guide rates nearest, or the start.
    pub nearest: State,
    /// Ticks played.
    pub steps: u64,
}

/// Searches from `start` for about `budget` ticks at most. Appends to `route` the inputs that lead to
/// [`Searched::nearest`].
pub(crate) fn search(
    world: &World,
    start: State,
    quest: &mut impl Quest,
    budget: u64,
    route: &mut Inputs,
    scratch: &mut Scratch,
) -> Searched {
    scratch.with(|tree: &mut Tree, scratch| {
        let (ending, last) = tree.grow(world, start, quest, budget);
        scratch.counters.ticks += tree.steps;
        scratch.counters.states += tree.tried.len() as u64;
        tree.write_route(last, route);
        Searched { ending, nearest: tree.nodes[last].state, steps: tree.steps }
    })
}

struct Node {
    state: State,
    distance: i64,
    parent: u32,
    /// The move from the parent.
    keys: Keys,
    ticks: u32,
    /// Ticks from the start.
    elapsed: u32,
    /// The grain to try it at next.
    grain: u8,
}

/// A rank, then a node (the newest first) and the grain that it waits for.
type Queue = BinaryHeap<Reverse<(i64, Reverse<u32>, u8)>>;

/// The states that a search reached, and the moves between them.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    queues: [Queue; 2],
    /// The likenesses of the states that have been expanded.
    tried: FxHashSet<u64>,
    /// How many expansions each cell has had.
    crowds: FxHashMap<Cell, u32>,
    steps: u64,
}

impl Tree {
    fn clear(&mut self) {
        self.nodes.clear();
        self.queues.iter_mut().for_each(Queue::clear);
        self.tried.clear();
        self.crowds.clear();
        self.steps = 0;
    }

    fn grow(&mut self, world: &World, start: State, quest: &mut impl Quest, budget: u64) -> (Ending, usize) {
        self.clear();
        let grains = Grain::all(world.body);
        let distance = quest.distance(&start);
        let root = Node {
            state: start,
            distance: distance.unwrap_or(0),
            parent: 0,
            keys: Keys::NONE,
            ticks: 0,
            elapsed: 0,
            grain: 0,
        };
        self.nodes.push(root);
        if distance.is_some() {
            self.enqueue(world, &grains, 0);
        }
        let (mut nearest, mut turn) = (0, 0);
        while let Some(parent) = self.pop(turn % 2) {
            if self.steps >= budget || self.nodes.len() > u32::MAX as usize / 2 {
                return (Ending::OutOfBudget, nearest);
            }
            let Node { state: from, grain, elapsed, .. } = self.nodes[parent];
            let grain = &grains[usize::from(grain)];
            self.nodes[parent].grain += 1;
            if self.tried.insert(grain.likeness(&from)) {
                turn += 1;
                *self.crowds.entry(world.cell_of(&from)).or_default() += 1;
                for (keys, longest) in moves::worth_trying(world, &from, grain) {
                    let mut state = from;
                    let longest = longest.min(Inputs::MAX_TICKS - elapsed);
                    let (ticks, end) = moves::play(world, &mut state, keys, longest, quest);
                    self.steps += u64::from(ticks);
                    let distance = match end {
                        moves::End::Target => Some(0),
                        moves::End::Alive => quest.distance(&state),
                        moves::End::Over => None,
                    };
                    let Some(distance) = distance else { continue };
                    let (child, elapsed) = (self.nodes.len(), elapsed + ticks);
                    self.nodes.push(Node { state, distance, parent: parent as u32, keys, ticks, elapsed, grain: 0 });
                    if end == moves::End::Target {
                        return (Ending::Won, child);
                    } else if state.grounded && distance < self.nodes[nearest].distance {
                        nearest = child;
                        self.enqueue(world, &grains, child);
                    } else if !self.enqueue(world, &grains, child) {
                        self.nodes.pop();
                    }
                }
            }
            self.enqueue(world, &grains, parent);
        }
        (Ending::RanDry, nearest)
    }

    /// Queues a node for the next grain at which it is new, if there is one.
    fn enqueue(&mut self, world: &World, grains: &[Grain; GRAINS], index: usize) -> bool {
        let node = &mut self.nodes[index];
        let is_new = |grain: &u8| !self.tried.contains(&grains[usize::from(*grain)].likeness(&node.state));
        let Some(grain) = (node.grain..GRAINS as u8).find(is_new) else { return false };
        node.grain = grain;
        let crowd = self.crowds.get(&world.cell_of(&node.state)).copied().unwrap_or(0);
        let tiles_of_handicap = i64::from(crowd.isqrt()) + 4 * i64::from(grain);
        let pressing = node.distance.saturating_add(tiles_of_handicap * world.body.tile);
        let spreading = i64::from(grain) << 32 | i64::from(crowd);
        for (queue, rank) in self.queues.iter_mut().zip([pressing, spreading]) {
            queue.push(Reverse((rank, Reverse(index as u32), grain)));
        }
        true
    }

    /// Both queues hold every waiting node, so each skips those that the other has served.
    fn pop(&mut self, queue: usize) -> Option<usize> {
        loop {
            let Reverse((_, Reverse(index), grain)) = self.queues[queue].pop()?;
            if self.nodes[index as usize].grain == grain {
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
