//! The sure links: takes the body from stretch to stretch, along the possible links that look most useful.
//!
//! It keeps one state on each stretch, since from there the body can walk to any other part of it.

mod approach;
mod attempts;
mod flight;
mod roomy;
mod surroundings;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use self::approach::{Approach, Word};
pub(super) use self::attempts::Care;
use self::attempts::{Aiming, Heights, Start};
use self::flight::{End, Flight};
use self::roomy::Roomy;
use self::surroundings::{lip, planks_over, target, walks_into_goal};
use super::flights::Link;
use super::graph::Graph;
use super::map::Sort;
use crate::platformer::body::{Body, Inputs, Leeway, State};
use crate::platformer::span::Span;
use crate::{Cell, Scratch};

/// A body that takes more ticks than this to get going, to stop or to cross a tile gets no plans.
const SLOWEST: i64 = 1024;
/// The ticks that a plan may look at for each stretch, and in any level.
const TICKS_PER_STRETCH: u64 = 2_000;
const BASE_TICKS: u64 = 100_000;
const NO_NODE: u32 = u32::MAX;

/// What a body's plans need to know of it.
#[derive(Clone, Debug)]
pub(super) struct Tables {
    heights: Vec<Heights>,
    leeway: Leeway,
}

impl Tables {
    pub fn new(body: &Body) -> Option<Self> {
        // A setting that changes a walk or a flight in empty space must show here, in `Approach` and in `Roomy`.
        #[rustfmt::skip]
        let Body {
            tile, height, stride, run_speed, ground_accel, ground_decel, gravity, fall_gravity,
            settings: _, hz: _, px: _, half_width: _, air_accel: _, air_decel: _, max_fall: _, jump_speed: _,
            jump_cut: _, coyote_ticks: _, buffer_ticks: _, drop_ticks: _, lock_ticks: _, air_jumps: _,
            wall_slide_speed: _, wall_jump: _, climb_speed: _, edges: _, quirks: _,
        } = *body;
        // Otherwise a ramp over its head would lift it as it walks.
        let stays_on_floors = stride + gravity.max(fall_gravity) < height + (-height).rem_euclid(tile);
        let is_nimble = run_speed <= SLOWEST * ground_accel.min(ground_decel) && tile <= SLOWEST * run_speed;
        (is_nimble && stays_on_floors).then(|| Self { heights: Heights::all(body), leeway: Leeway::of(body) })
    }
}

/// What a plan is for.
#[derive(Clone, Copy)]
pub(super) struct Purpose {
    pub most_care: Care,
    /// Whether the room to spare must allow for an engine whose errors add up.
    pub drifts: bool,
    pub wants_a_win: bool,
    pub wants_death: bool,
    /// The most ticks to look at.
    pub budget: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    /// On a stretch, for the first time.
    On(usize),
    Touched(Cell),
    Won,
    Dead,
}

impl Arrival {
    pub fn stretch(self) -> Option<usize> {
        if let Self::On(stretch) = self { Some(stretch) } else { None }
    }
}

struct Node {
    state: State,
    stretch: usize,
    parent: u32,
    /// The inputs from the parent, and the ticks from the start.
    words: Range<usize>,
    ticks: u64,
}

/// A rank, a node, a link and how to try it.
type Task = Reverse<(i64, u32, Link, Care)>;

#[derive(Default)]
struct Memory {
    nodes: Vec<Node>,
    node_on: Vec<u32>,
    touched: FxHashSet<Cell>,
    queue: BinaryHeap<Task>,
    words: Vec<Word>,
    /// The move that is being tried, or that gave the last arrival, and the node that it starts from.
    leg: Vec<Word>,
    leg_from: u32,
    attempts: Vec<(Start, Flight)>,
}

pub(super) struct Planner<'a> {
    tables: &'a Tables,
    purpose: Purpose,
    memory: &'a mut Memory,
    /// How many nodes have had their links queued.
    queued: usize,
    ticks: u64,
}

impl Planner<'_> {
    /// Lends `work` a planner for a body that is at the spawn, or at rest on a stretch.
    pub fn with<R>(
        (graph, tables): (&mut Graph, &Tables),
        (stretch, state): (usize, State),
        mut purpose: Purpose,
        scratch: &mut Scratch,
        work: impl FnOnce(&mut Planner, &mut Graph) -> R,
    ) -> R {
        let stretches = graph.map.stretches.len();
        purpose.budget = purpose.budget.min(BASE_TICKS + TICKS_PER_STRETCH * stretches as u64);
        scratch.with(|memory: &mut Memory, scratch| {
            memory.nodes.clear();
            memory.nodes.push(Node { state, stretch, parent: NO_NODE, words: 0..0, ticks: 0 });
            memory.node_on.clear();
            memory.node_on.resize(stretches, NO_NODE);
            memory.node_on[stretch] = 0;
            memory.touched.clear();
            memory.queue.clear();
            memory.words.clear();
            let mut planner = Planner { tables, purpose, memory, queued: 0, ticks: 0 };
            let result = work(&mut planner, graph);
            scratch.counters.ticks += planner.ticks;
            result
        })
    }

    /// Tries links until one leads somewhere new. `rank` gives the order, in units of length; a link with none is
    /// not tried.
    pub fn next(&mut self, graph: &mut Graph, rank: impl Fn(Link) -> Option<i64>) -> Option<Arrival> {
        let (tile, first_care) =
            (graph.world.body.tile, if self.tables.leeway.is_complete { Care::Easy } else { Care::Exact });
        for node in std::mem::replace(&mut self.queued, self.memory.nodes.len())..self.queued {
            let from = self.memory.nodes[node].stretch;
            for &link in graph.links(from) {
                if let Some(rank) = self.is_new(link).then(|| rank(link)).flatten() {
                    self.memory.queue.push(Reverse((rank, node as u32, link, first_care)));
                }
            }
        }
        while let Some(task @ Reverse((rank, node, link, care))) = self.memory.queue.pop() {
            if self.ticks >= self.purpose.budget {
                break;
            } else if !self.is_new(link) || care > self.purpose.most_care {
                continue;
            } else if let Some(arrival) = self.try_link(graph, node, link, care) {
                // It may have come out somewhere else.
                self.memory.queue.extend(self.is_new(link).then_some(task));
                return Some(arrival);
            }
            // More care waits until the links that are nearly as useful have had less.
            let (care, tiles) = match care {
                Care::Easy => (Care::Roomy, 6),
                Care::Roomy => (Care::Exact, 12),
                Care::Exact => (Care::Stubborn, 1 << 16),
                Care::Stubborn => continue,
            };
            self.memory.queue.push(Reverse((rank + tiles * tile, node, link, care)));
        }
        None
    }

    fn is_new(&self, link: Link) -> bool {
        match link {
            Link::Stretch(to) => !self.has_reached(to as usize),
            Link::Pickup(x, y) => !self.memory.touched.contains(&Cell::new(x, y)),
            Link::Goal(..) => self.purpose.wants_a_win,
            Link::Hazard(..) | Link::Abyss => self.purpose.wants_death,
        }
    }

    fn has_reached(&self, stretch: usize) -> bool {
        self.memory.node_on[stretch] != NO_NODE
    }

    /// Spares it the tries at a pickup. Returns whether that is news.
    pub fn note_touched(&mut self, cell: Cell) -> bool {
        self.memory.touched.insert(cell)
    }

    /// The inputs that lead to the last arrival.
    pub fn write_route(&self, route: &mut Inputs) {
        let Memory { nodes, words, leg, leg_from, .. } = &*self.memory;
        let back = |node: &&Node| nodes.get(node.parent as usize);
        let way: Vec<_> = std::iter::successors(nodes.get(*leg_from as usize), back).collect();
        route.extend(way.iter().rev().flat_map(|node| &words[node.words.clone()]).chain(leg).copied());
    }

    fn try_link(&mut self, graph: &Graph, node: u32, link: Link, care: Care) -> Option<Arrival> {
        let (body, Node { state, stretch, ticks, .. }) = (graph.world.body, &self.memory.nodes[node as usize]);
        let (state, from, elapsed) = (*state, &graph.map.stretches[*stretch], *ticks);
        let target = target(graph, from, &state, link);
        if care < Care::Exact && (from.sort == Sort::Rung || matches!(target.sort, Some(Sort::Rung | Sort::Ramp))) {
            return None;
        }
        // The way along the stretch is not known yet. A few seconds cover the turns and the stops in it.
        let longest = ((state.x - target.x.min).abs().max((state.x - target.x.max).abs())).min(from.x.max - from.x.min);
        let drift = if self.purpose.drifts && care < Care::Exact { self.tables.leeway.drift } else { 0 };
        let slack = drift * (elapsed as i64 + longest / body.run_speed + 2 * i64::from(body.hz));
        // Like the bot's, a verdict's witness allows for a start that is half a pixel off.
        let least = self.tables.leeway.wider.max(if self.purpose.drifts { 0 } else { body.px / 2 + 1 });
        let margin = if care < Care::Exact { least + slack } else { 0 };
        let planks =
            (care > Care::Easy && target.y > state.y).then(|| planks_over(graph, from, target.x, margin)).flatten();
        let lips = [-1, 1].map(|side| lip(graph, from, side));
        let mut attempts = std::mem::take(&mut self.memory.attempts);
        attempts.clear();
        Aiming { body, heights: &self.tables.heights, from, state: &state, target, care, margin, planks, lips }
            .attempts(&mut attempts);
        let touch = link.cell().filter(|_| matches!(link, Link::Pickup(..)));
        self.memory.leg_from = node;
        let arrival = attempts.drain(..).find_map(|attempt| {
            let end = self.make(graph, attempt, care, [margin, drift], touch);
            let ticks = self.memory.leg.iter().map(|word| u64::from(word.1)).sum::<u64>();
            // A walk costs next to nothing, however long.
            self.ticks += 1 + self.memory.leg.iter().map(|word| u64::from(word.1.min(body.hz))).sum::<u64>();
            self.arrive(end.filter(|_| elapsed + ticks < Inputs::MAX_TICKS.into())?, elapsed + ticks, touch)
        });
        self.memory.attempts = attempts;
        arrival
    }

    /// Makes one move from the node that the leg starts at, and leaves its inputs in the leg.
    fn make(
        &mut self,
        graph: &Graph,
        (start, flight): (Start, Flight),
        care: Care,
        [margin, drift]: [i64; 2],
        touch: Option<Cell>,
    ) -> Option<End> {
        let (Memory { nodes, leg, leg_from, .. }, leeway) = (&mut *self.memory, &self.tables.leeway);
        let (world, body, Node { state, stretch, ticks, .. }) =
            (graph.world, graph.world.body, &nodes[*leg_from as usize]);
        let (from, side) = (&graph.map.stretches[*stretch], flight.side);
        let (range, end) =
            (Span::new(from.x.min + margin, from.x.max - margin), if side > 0 { from.x.max } else { from.x.min });
        leg.clear();
        let mut approach = Approach { body, range, x: state.x, vx: state.vx, words: leg };
        match start {
            Start::Here => {}
            Start::At(x) => approach.walk_to(x)?,
            Start::Running(x) => approach.run_to(side, x)?,
            Start::LinedUp(x) => approach.run_to_exactly(side, x)?,
            Start::OffTheEnd => approach.run_to(side, end - side * margin)?,
        }
        let Approach { x, vx, .. } = approach;
        if care >= Care::Exact {
            let state = if matches!(start, Start::Here) { *state } else { world.standing(x, state.y, vx) };
            return flight.play((world, graph.map), state, touch, leg);
        }
        let walked = leg.iter().map(|word| i64::from(word.1)).sum::<i64>();
        let needed = if drift > 0 { leeway.wider + drift * (*ticks as i64 + walked) } else { margin };
        if needed > margin {
            return None;
        }
        let ledge = matches!(start, Start::OffTheEnd).then_some(end);
        if ledge.is_some() {
            if walks_into_goal(graph, from, (end, side), margin, leeway) {
                let mut approach = Approach { body, range, x, vx, words: leg };
                while (approach.x - end) * side <= margin + body.tile / 2 {
                    approach.hold(side, 1);
                }
                return Some(End::Won);
            }
            let brink = if side > 0 { from.columns.end } else { from.columns.start } * body.tile;
            if vx != side * body.run_speed || end != brink + side * (body.half_width - 1) {
                return None;
            }
        }
        Roomy::new((world, graph.map), leeway, [x, state.y, vx], [needed, drift]).fly(flight, ledge, touch, leg)
    }

    fn arrive(&mut self, end: End, ticks: u64, touch: Option<Cell>) -> Option<Arrival> {
        match end {
            End::On(stretch, _) if self.has_reached(stretch) => None,
            End::On(stretch, state) => {
                let Memory { nodes, node_on, words, leg, leg_from, .. } = &mut *self.memory;
                let first = words.len();
                words.extend(&*leg);
                node_on[stretch] = nodes.len() as u32;
                nodes.push(Node { state, stretch, parent: *leg_from, words: first..words.len(), ticks });
                Some(Arrival::On(stretch))
            }
            End::Touched => touch.filter(|&cell| self.memory.touched.insert(cell)).map(Arrival::Touched),
            End::Won => self.purpose.wants_a_win.then_some(Arrival::Won),
            End::Dead => self.purpose.wants_death.then_some(Arrival::Dead),
        }
    }
}
