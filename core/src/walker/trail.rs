//! Turns links and choices into steps.

use super::allowance::{Allowance, OverBudget};
use super::areas::Areas;
use super::floor::PLAIN;
use super::game::keys_of;
use super::graph::{DEATH, Graph};
use crate::play::Inputs;
use crate::things::Progress;

/// What a search of the places does with a link that it meets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtLink {
    Skip,
    GoOn,
    Stop,
}

/// The memory of a search of the places.
pub(super) struct Paths {
    /// For each place, the last of the `searches` that has found it.
    found_in: Vec<u32>,
    searches: u32,
    /// Each place in the order found, with the entry and the way that led there, and the steps so far.
    queue: Vec<(u32, u32, u8, u32)>,
}

impl Paths {
    pub fn new(graph: &Graph) -> Self {
        Self { found_in: vec![0; graph.floor.places.len()], searches: 0, queue: Vec::new() }
    }

    /// Goes from `start` to the nearest places first. `meet` is given each link, and the steps to its far end. Gives
    /// the link at which it has stopped.
    pub fn spread(
        &mut self,
        graph: &Graph,
        start: usize,
        allowance: &Allowance,
        mut meet: impl FnMut(usize, u32) -> AtLink,
    ) -> Result<Option<usize>, OverBudget> {
        self.searches += 1;
        self.found_in[start] = self.searches;
        self.queue.clear();
        self.queue.push((start as u32, 0, 0, 0));
        let (floor, mut entry) = (&graph.floor, 0);
        while let Some(&(from, _, _, steps)) = self.queue.get(entry) {
            let from = from as usize;
            for way in 0..graph.walker.ways {
                let Some(mut to) = floor.step(from, way) else { continue };
                if floor.places[from] | floor.places[to] != PLAIN {
                    let Some(link) = graph.link_at(from, way) else { continue };
                    to = graph.nodes[graph.links[link].target].spot.unwrap_or(to);
                    match meet(link, steps + 1) {
                        AtLink::Skip => continue,
                        AtLink::GoOn => {}
                        AtLink::Stop => {
                            self.queue.push((to as u32, entry as u32, way as u8, steps + 1));
                            return allowance.look(entry).map(|()| Some(link));
                        }
                    }
                }
                if std::mem::replace(&mut self.found_in[to], self.searches) != self.searches {
                    self.queue.push((to as u32, entry as u32, way as u8, steps + 1));
                }
            }
            entry += 1;
        }
        allowance.look(entry).map(|()| None)
    }
}

/// A run so far.
pub(super) struct Trail<'a> {
    graph: &'a Graph<'a>,
    paths: &'a mut Paths,
    pub place: usize,
    pub progress: Progress,
    pub inputs: Inputs,
}

impl<'a> Trail<'a> {
    /// The walker must be alive at its spawn.
    pub fn new(graph: &'a Graph<'a>, paths: &'a mut Paths) -> Self {
        let place = graph.nodes[graph.start.0].spot.expect("the spawn is a spot");
        Self { graph, paths, place, progress: graph.start.1.clone(), inputs: Inputs::default() }
    }

    pub fn has_won(&self) -> bool {
        self.graph.wins(self.graph.node_at(self.place), &self.progress)
    }

    /// Walks to the nearest link that `judge` stops at, and follows it. Those on the way must change nothing.
    fn walk(&mut self, allowance: &Allowance, judge: impl Fn(usize, &Progress) -> AtLink) -> Result<bool, OverBudget> {
        let found = self.paths.spread(self.graph, self.place, allowance, |link, _| judge(link, &self.progress))?;
        let Some(progress) = found.and_then(|link| self.graph.follow(link, &self.progress)) else { return Ok(false) };
        let queue = &self.paths.queue;
        let back = std::iter::successors(queue.last(), |step| queue.get(step.1 as usize)).take_while(|step| step.3 > 0);
        let ways: Vec<_> = back.map(|step| usize::from(step.2)).collect();
        self.inputs.extend(ways.into_iter().rev().map(|way| (keys_of(way), 1)));
        (self.place, self.progress) = (queue[queue.len() - 1].0 as usize, progress);
        Ok(true)
    }

    /// Crosses plain floor to a link, and follows it.
    pub fn hop(&mut self, wanted: usize, allowance: &Allowance) -> Result<bool, OverBudget> {
        let graph = self.graph;
        self.walk(allowance, |link, _| match graph.links[link].target {
            _ if link == wanted => AtLink::Stop,
            target if target != DEATH && graph.nodes[target].spot.is_none() => AtLink::GoOn,
            _ => AtLink::Skip,
        })
    }

    /// From the spawn, makes `choices`, and before each does all that its area has done. If it `seeks_win`, it stops
    /// at the first. Otherwise it keeps clear of a win. It says whether it has got where it should.
    pub fn choose(
        &mut self,
        areas: &mut Areas,
        choices: &[(usize, usize)],
        seeks_win: bool,
    ) -> Result<bool, OverBudget> {
        let (graph, mut area, mut choices) = (self.graph, 0, choices.iter());
        let mut choice = choices.next();
        areas.go_round(graph.start.0, &self.progress)?;
        let mut is_round_fresh = true;
        while !self.has_won() && (seeks_win || choice.is_some()) {
            let wanted = choice.filter(|_| self.progress == *areas.progress(area)).map(|(link, _)| *link);
            let has_walked = self.walk(areas.allowance, |link, progress| {
                let may_follow = Some(link) == wanted || areas.is_inside(link, progress);
                match may_follow.then(|| graph.follow(link, progress)).flatten() {
                    None => AtLink::Skip,
                    Some(after) if graph.wins(graph.links[link].target, &after) => {
                        if seeks_win {
                            AtLink::Stop
                        } else {
                            AtLink::Skip
                        }
                    }
                    Some(after) if Some(link) == wanted || after != *progress => AtLink::Stop,
                    Some(_) => AtLink::GoOn,
                }
            })?;
            if !has_walked && is_round_fresh {
                return Ok(false);
            } else if has_walked && wanted.is_some() {
                (area, choice) = (choice.map_or(area, |(_, next)| *next), choices.next());
            }
            // A gift can open the way to more of the area.
            is_round_fresh = !has_walked || wanted.is_some();
            if is_round_fresh {
                areas.go_round(graph.node_at(self.place), &self.progress)?;
            }
        }
        Ok(self.has_won() == seeks_win)
    }
}
