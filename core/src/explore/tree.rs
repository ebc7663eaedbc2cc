//! The routes that have been played, as a tree, and the way to bring the game back to any of its nodes.

use std::ops::Range;

use super::engine::Point;
use super::session::{Session, Step, Ticket, inputs_of};

/// The most steps that a tree holds, at 32 bytes each.
pub(super) const MAX_STEPS: usize = 1 << 22;

/// The moment at the end of a piece of a route.
pub(super) type NodeId = u32;
pub(super) const ROOT: NodeId = 0;

/// So many ticks into a node's own steps.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub node: NodeId,
    pub ticks: u32,
}

struct Node {
    parent: NodeId,
    steps: Range<u32>,
    /// Ticks since the start.
    tick: u32,
    /// Its place in [`Tree::slots`], if the game has it saved.
    saved: Option<u16>,
}

struct Slot {
    number: u32,
    holder: Holder,
    was_used: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Nobody,
    /// A save whose node is not known until the answers have come.
    Pending,
    Node(NodeId),
}

/// A save that has been asked for. Give it back to [`Tree::settle`].
#[derive(Clone, Copy)]
pub(super) struct Pending(u16);

pub(super) struct Tree {
    nodes: Vec<Node>,
    steps: Vec<Step>,
    origin: Point,
    slots: Vec<Slot>,
    max_slots: usize,
    free: Vec<u16>,
    /// Where the search for a slot to reuse goes on. It passes over those that were loaded since it last came by.
    hand: usize,
    /// The session's count of starts when the slots were filled.
    starts: u64,
}

impl Tree {
    pub(super) fn new(session: &Session<'_>, max_slots: u16) -> Self {
        Self {
            nodes: vec![Node { parent: ROOT, steps: 0..0, tick: 0, saved: None }],
            steps: Vec::new(),
            origin: session.origin(),
            slots: Vec::new(),
            max_slots: max_slots.into(),
            free: Vec::new(),
            hand: 0,
            starts: session.starts,
        }
    }

    /// Whether nothing more should be added.
    pub(super) fn is_full(&self) -> bool {
        self.steps.len().max(self.nodes.len()) >= MAX_STEPS
    }

    /// Leaves only the root. The slots stay, to be used again.
    pub(super) fn clear(&mut self) {
        (0..self.nodes.len() as NodeId).for_each(|node| self.release(node));
        self.nodes.truncate(1);
        self.steps.clear();
    }

    pub(super) fn add(&mut self, parent: NodeId, steps: impl IntoIterator<Item = Step>) -> NodeId {
        let first = self.steps.len() as u32;
        self.steps.extend(steps);
        self.add_node(parent, first..self.steps.len() as u32)
    }

    /// Gives a moment a node of its own, if it lacks one.
    pub(super) fn node_at(&mut self, moment: &mut Moment) -> NodeId {
        let Node { parent, steps, .. } = &self.nodes[moment.node as usize];
        if moment.ticks as usize != steps.len() {
            moment.node = self.add_node(*parent, steps.start..steps.start + moment.ticks);
        }
        moment.node
    }

    fn add_node(&mut self, parent: NodeId, steps: Range<u32>) -> NodeId {
        self.nodes.push(Node { parent, tick: self.tick(parent) + steps.len() as u32, steps, saved: None });
        self.nodes.len() as NodeId - 1
    }

    pub(super) fn tick(&self, node: NodeId) -> u32 {
        self.nodes[node as usize].tick
    }

    pub(super) fn parent(&self, node: NodeId) -> NodeId {
        self.nodes[node as usize].parent
    }

    /// Those between its parent and it.
    pub(super) fn own_steps(&self, node: NodeId) -> &[Step] {
        let steps = &self.nodes[node as usize].steps;
        &self.steps[steps.start as usize..steps.end as usize]
    }

    pub(super) fn point(&self, node: NodeId) -> Point {
        self.own_steps(node).last().map_or(self.origin, |step| step.point)
    }

    /// From the start.
    pub(super) fn route(&self, node: NodeId) -> Vec<Step> {
        self.steps_since(node, |_| false).1
    }

    pub(super) fn route_to(&self, Moment { node, ticks }: Moment) -> Vec<Step> {
        [&self.route(self.parent(node)), &self.own_steps(node)[..ticks as usize]].concat()
    }

    /// Where the route to a node was at least so many ticks earlier, or else its start.
    pub(super) fn point_before(&self, node: NodeId, ticks: u32) -> Point {
        let mut forebears = std::iter::successors(Some(node), |&node| Some(self.parent(node)));
        self.point(
            forebears.find(|&earlier| earlier == ROOT || self.tick(node) - self.tick(earlier) >= ticks).unwrap_or(ROOT),
        )
    }

    /// The nearest of the node and its forebears that `is_wanted`, or else the root, and the steps from there.
    fn steps_since(&self, mut node: NodeId, is_wanted: impl Fn(&Node) -> bool) -> (NodeId, Vec<Step>) {
        let mut steps = Vec::new();
        while node != ROOT && !is_wanted(&self.nodes[node as usize]) {
            steps.extend(self.own_steps(node).iter().rev());
            node = self.parent(node);
        }
        steps.reverse();
        (node, steps)
    }

    /// Adds to the batch what brings the game to `node`, and saves it there. The ticket is for the ticks that had to
    /// be played again.
    pub(super) fn go_to(&mut self, node: NodeId, session: &mut Session<'_>) -> Ticket {
        self.forget_saves_of_earlier_starts(session);
        let (from, steps) = self.steps_since(node, |node| node.saved.is_some());
        if let Some(place) = self.nodes[from as usize].saved {
            let slot = &mut self.slots[usize::from(place)];
            slot.was_used = true;
            session.load(slot.number);
        } else {
            session.go_to_start();
            self.forget_saves_of_earlier_starts(session);
        }
        let ticket = session.play(&inputs_of(&steps));
        if !steps.is_empty() {
            let pending = self.save(session);
            self.settle(pending, Some(node));
        }
        ticket
    }

    fn forget_saves_of_earlier_starts(&mut self, session: &Session<'_>) {
        if std::mem::replace(&mut self.starts, session.starts) != session.starts && session.can_save {
            for slot in self.slots.drain(..) {
                if let Holder::Node(node) = slot.holder {
                    self.nodes[node as usize].saved = None;
                }
            }
            (self.free, self.hand) = Default::default();
        }
    }

    /// Adds a save to the batch, if the game can. Fewer than `max_slots` may be pending at a time.
    pub(super) fn save(&mut self, session: &mut Session<'_>) -> Option<Pending> {
        let place = session.can_save.then(|| self.free.pop().unwrap_or_else(|| self.another_slot(session)))?;
        let slot = &mut self.slots[usize::from(place)];
        (slot.holder, slot.was_used) = (Holder::Pending, false);
        session.save(slot.number);
        Some(Pending(place))
    }

    fn another_slot(&mut self, session: &mut Session<'_>) -> u16 {
        if self.slots.len() < self.max_slots {
            self.slots.push(Slot { number: session.new_slot(), holder: Holder::Nobody, was_used: false });
            return self.slots.len() as u16 - 1;
        }
        loop {
            self.hand = (self.hand + 1) % self.slots.len();
            let slot = &mut self.slots[self.hand];
            if let (false, Holder::Node(node)) = (std::mem::take(&mut slot.was_used), slot.holder) {
                self.nodes[node as usize].saved = None;
                return self.hand as u16;
            }
        }
    }

    /// Says which node a save holds, or that it is of no use.
    pub(super) fn settle(&mut self, pending: Option<Pending>, node: Option<NodeId>) {
        let Some(Pending(place)) = pending else { return };
        self.slots[usize::from(place)].holder = node.map_or(Holder::Nobody, Holder::Node);
        match node {
            Some(node) => self.nodes[node as usize].saved = Some(place),
            None => self.free.push(place),
        }
    }

    /// Frees the slot of a node that will not be needed again.
    pub(super) fn release(&mut self, node: NodeId) {
        let saved = self.nodes[node as usize].saved.take();
        self.settle(saved.map(Pending), None);
    }
}
