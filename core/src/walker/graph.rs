//! A level as nodes and links. A node is a spot, where things may act, or a whole region of plain floor.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::allowance::{Allowance, OverBudget};
use super::floor::{DEADLY, Floor, PLAIN, SPOT, WALL};
use super::game::{WAYS, Walker};
use crate::map::flood::{Next, flood};
use crate::play::Stride;
use crate::things::{Board, Crossing, Effect, Parts, Progress};
use crate::{Cell, Rect};

/// The node that every deadly step leads to.
pub(super) const DEATH: usize = 0;
const NO_NODE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Node {
    /// A region has none.
    pub spot: Option<usize>,
    pub is_at_goal: bool,
    pub onward: Vec<usize>,
    pub back: Vec<usize>,
}

/// All the steps from one node that come to the same.
pub(super) struct Link {
    pub source: usize,
    pub target: usize,
    /// The place that one of them steps into.
    pub entered: usize,
    pub crossing: Crossing,
    /// The gifts and switches.
    pub acting: Parts,
    pub portal: Option<u32>,
    pub has_switch: bool,
}

pub(super) struct Graph<'a> {
    pub walker: Walker,
    pub board: &'a Board<'a>,
    pub floor: Floor,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// The node of the spawn, and the progress there.
    pub start: (usize, Progress),
    node_by_place: Vec<u32>,
    /// For each place and way that leaves its node.
    link_by_step: FxHashMap<(usize, usize), usize>,
}

impl<'a> Graph<'a> {
    /// The walker must fit at `spawn`.
    pub fn new(walker: Walker, board: &'a Board<'a>, spawn: Cell, allowance: &Allowance) -> Result<Self, OverBudget> {
        let mut floor = Floor::default();
        floor.lay(&walker, board.level);
        let (node_by_place, nodes) = (vec![NO_NODE; floor.places.len()], vec![Node::default()]);
        let (links, link_by_step) = Default::default();
        let mut graph =
            Self { walker, board, floor, nodes, links, start: (DEATH, board.start()), node_by_place, link_by_step };
        graph.mark_spots(spawn, allowance)?;
        let steps = graph.make_nodes(allowance)?;
        let mut alike = FxHashMap::default();
        steps.into_iter().for_each(|(from, way)| graph.add_step(from, way, &mut alike));
        graph.start.0 = graph.node_at(graph.floor.place(spawn));
        for gift in graph.gifts_at(walker.covered(spawn)) {
            board.work(&mut graph.start.1, gift);
        }
        Ok(graph)
    }

    fn mark_spots(&mut self, spawn: Cell, allowance: &Allowance) -> Result<(), OverBudget> {
        let (floor, walker) = (&mut self.floor, &self.walker);
        let mark =
            |floor: &mut Floor, place: usize| floor.places[place] |= if floor.places[place] == WALL { 0 } else { SPOT };
        mark(floor, floor.place(spawn));
        for part in &self.board.parts {
            // A diagonal step can be stopped by what lies beside it.
            let stops_diagonals = walker.ways == 8 && part.effect.is_obstacle();
            for place in floor.overlapping(walker, part.rect) {
                allowance.look(1)?;
                mark(floor, place);
                (0..4).filter(|_| stops_diagonals).for_each(|way| mark(floor, floor.beside(place, way)));
            }
            if let Effect::Portal(to) = part.effect {
                mark(floor, floor.place(to.corner()));
            }
        }
        Ok(())
    }

    /// Gives the steps that leave a node.
    fn make_nodes(&mut self, allowance: &Allowance) -> Result<Vec<(usize, usize)>, OverBudget> {
        let (mut steps, mut waiting, size) = (Vec::new(), VecDeque::new(), self.walker.width * self.walker.height);
        let (floor, ways, anywhere) = (&self.floor, self.walker.ways, self.board.rules.goal.anywhere);
        for (first, &ground) in floor.places.iter().enumerate() {
            let node = self.nodes.len() as u32;
            if ground == SPOT {
                // It has links both ways, each of which takes the memory of several states.
                allowance.keep(ways * (24 + size as usize))?;
                let is_at_goal = self.board.is_at_goal(&self.board.in_rect(self.covered(first)));
                self.node_by_place[first] = node;
                self.nodes.push(Node { spot: Some(first), is_at_goal, ..Node::default() });
                steps.extend((0..ways).filter(|&way| floor.step(first, way).is_some()).map(|way| (first, way)));
            } else if ground == PLAIN && self.node_by_place[first] == NO_NODE {
                self.node_by_place[first] = node;
                self.nodes.push(Node { is_at_goal: anywhere, ..Node::default() });
                let mut deadly_step = None;
                waiting.push_back(first);
                flood(&mut waiting, Next::Newest, |from: usize| {
                    let mut found = smallvec::SmallVec::<[usize; 8]>::new();
                    for (way, to) in (0..ways).filter_map(|way| Some((way, floor.step(from, way)?))) {
                        match floor.places[to] {
                            PLAIN if self.node_by_place[to] == node => {}
                            PLAIN => {
                                self.node_by_place[to] = node;
                                found.push(to);
                            }
                            DEADLY => deadly_step = Some((from, way)),
                            _ => steps.push((from, way)),
                        }
                    }
                    Some(found)
                });
                steps.extend(deadly_step);
            }
        }
        Ok(steps)
    }

    fn add_step(&mut self, from: usize, way: usize, alike: &mut FxHashMap<(usize, Option<usize>, usize), usize>) {
        let (board, entered, source) = (self.board, self.floor.beside(from, way), self.node_at(from));
        let stride = Stride { way: WAYS[way], cuts_corners: self.walker.cuts_corners };
        let Some(crossing) = board.crossing(self.covered(from), stride) else { return };
        let (mut acting, portal) =
            board.acting(&board.in_rect(self.covered(from)), &board.in_rect(self.covered(entered)));
        let portal = portal
            .map(|(part, to)| (part, self.floor.place(to.corner())))
            .filter(|&(_, to)| self.floor.places[to] != WALL);
        acting.extend(portal.into_iter().flat_map(|(_, to)| self.gifts_at(self.covered(to))));
        let target = self.node_at(portal.map_or(entered, |(_, to)| to));
        let next = self.links.len();
        let link =
            *alike.entry((source, (self.floor.places[entered] != PLAIN).then_some(entered), target)).or_insert(next);
        self.link_by_step.insert((from, way), link);
        if link == next {
            let has_switch = acting.iter().any(|&part| matches!(board.effect(part), Effect::Switch { .. }));
            self.links.push(Link {
                source,
                target,
                entered,
                crossing,
                acting,
                portal: portal.map(|(part, _)| part),
                has_switch,
            });
            self.nodes[source].onward.push(link);
            self.nodes[target].back.push(link);
        }
    }

    fn gifts_at(&self, rect: Rect) -> Parts {
        self.board.gifts_among(&self.board.in_rect(rect))
    }

    pub fn covered(&self, place: usize) -> Rect {
        self.walker.covered(self.floor.cell(place))
    }

    /// Walls and hazards belong to [`DEATH`].
    #[inline]
    pub fn node_at(&self, place: usize) -> usize {
        Some(self.node_by_place[place]).filter(|&node| node != NO_NODE).map_or(DEATH, |node| node as usize)
    }

    #[inline]
    pub fn link_at(&self, from: usize, way: usize) -> Option<usize> {
        self.link_by_step.get(&(from, way)).copied()
    }

    /// The progress after following a link, unless something is in the way.
    #[inline]
    pub fn follow(&self, link: usize, progress: &Progress) -> Option<Progress> {
        let mut after = self.board.cross(progress, &self.links[link].crossing)?;
        self.links[link].acting.iter().for_each(|&part| _ = self.board.work(&mut after, part));
        Some(after)
    }

    #[inline]
    pub fn wins(&self, node: usize, progress: &Progress) -> bool {
        self.nodes[node].is_at_goal && self.board.is_goal_open(progress)
    }
}
