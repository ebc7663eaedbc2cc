//! Finds dead ends and soft-locks: the steps after which the walker has no exit.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::allowance::OverBudget;
use super::areas::Areas;
use super::graph::{DEATH, Graph};
use super::trail::{Paths, Trail};
use crate::decide::Exit;
use crate::things::{Effect, Progress, deed};
use crate::{Cell, Finding, FindingKind};

/// The most things that one check blames in a level.
const MAX_FINDINGS: usize = 8;

pub(super) struct Traps<'a, 'g> {
    areas: &'a mut Areas<'g>,
    exit: Exit,
    paths: Paths,
    blamed: BTreeSet<Option<u32>>,
    findings: Vec<Finding>,
}

/// A state of the walker, with the state and the link that first led to it.
struct Visit {
    node: usize,
    progress: Progress,
    last: Option<(usize, usize)>,
}

/// The part that makes a link one of no return. A door's is its first.
fn culprit(graph: &Graph, link: usize, before: &Progress) -> Option<u32> {
    let (board, link) = (graph.board, &graph.links[link]);
    let door = link.crossing.ahead.iter().find(|&&part| board.can_pay(before, part));
    let door = door.and_then(|&door| board.those(|effect| effect == board.effect(door)).next());
    let switch = link.acting.iter().copied().find(|&part| matches!(board.effect(part), Effect::Switch { .. }));
    let places = [Some(link.entered), graph.nodes[link.source].spot];
    let mut near = places.into_iter().flatten().flat_map(|place| board.in_rect(graph.covered(place)));
    door.or(switch).or(link.portal).or_else(|| near.find(|&part| board.effect(part).is_obstacle()))
}

/// Whether the way back is always open, so that a walker can never have left something behind.
fn has_only_ways_with_a_return(graph: &Graph) -> bool {
    let board = graph.board;
    let starts_in_barrier = || {
        board.level.spawn.is_some_and(|spawn| {
            board.in_rect(graph.walker.covered(spawn)).iter().any(|&part| board.effect(part).is_barrier())
        })
    };
    let has_return = |effect| match effect {
        Effect::Door { .. } | Effect::Wall { .. } | Effect::Gift { .. } | Effect::Goal => true,
        Effect::Gate { item } => !board.items[item].is_spent(),
        Effect::Switch { .. } | Effect::Only(_) | Effect::Portal(_) => false,
    };
    board.parts.iter().all(|part| has_return(part.effect)) && !starts_in_barrier()
}

impl<'a, 'g> Traps<'a, 'g> {
    /// The walker must be alive at its spawn.
    pub fn find(areas: &'a mut Areas<'g>, exit: Exit) -> Vec<Finding> {
        let graph = areas.graph;
        let mut traps = Self { areas, exit, paths: Paths::new(graph), blamed: BTreeSet::new(), findings: Vec::new() };
        if traps.search().is_err() && traps.findings.is_empty() {
            return vec![unfinished(graph.board.level.spawn.unwrap_or_default(), exit.finding_kind())];
        }
        traps.findings
    }

    fn search(&mut self) -> Result<(), OverBudget> {
        let graph = self.areas.graph;
        if graph.wins(graph.start.0, &graph.start.1) {
            return Ok(());
        } else if !self.areas.has_exit(0, self.exit)? {
            let trail = Trail::new(graph, &mut self.paths);
            self.findings.push(finding(graph, self.exit, None, &trail));
            return Ok(());
        }
        let is_complete = self.among_areas()?;
        if self.findings.is_empty() && !(is_complete && has_only_ways_with_a_return(graph)) {
            self.blamed.clear();
            self.among_all_states()?;
        }
        Ok(())
    }

    /// For a walker that takes all it can. Says whether a run was found into each trap.
    fn among_areas(&mut self) -> Result<bool, OverBudget> {
        let (graph, mut is_complete) = (self.areas.graph, true);
        let (mut order, mut came_by) = (vec![0], FxHashMap::from_iter([(0, None)]));
        let mut done = 0;
        while let Some(&area) = order.get(done).filter(|_| self.findings.len() < MAX_FINDINGS) {
            let mut index = 0;
            while let Some((link, next)) = self.areas.choice(area, index)? {
                index += 1;
                if graph.links[link].target == DEATH
                    || self.areas.any_alike(next, false, |other| came_by.contains_key(&other))?
                {
                    continue;
                } else if self.areas.has_exit(next, self.exit)? {
                    came_by.insert(next, Some((area, link)));
                    order.push(next);
                    continue;
                }
                let culprit = culprit(graph, link, self.areas.progress(area));
                if self.blamed.insert(culprit) {
                    let back = std::iter::successors(Some((area, link, next)), |&(to, ..)| {
                        came_by[&to].map(|(from, link)| (from, link, to))
                    });
                    let choices: Vec<_> =
                        back.map(|(_, link, to)| (link, to)).collect::<Vec<_>>().into_iter().rev().collect();
                    let mut trail = Trail::new(graph, &mut self.paths);
                    match trail.choose(self.areas, &choices, false)? {
                        true => self.findings.push(finding(graph, self.exit, culprit, &trail)),
                        false => is_complete = false,
                    }
                }
            }
            done += 1;
        }
        Ok(is_complete)
    }

    /// For a walker that may leave things behind. Of two states that differ only in collectables, the one with fewer
    /// can get wherever the other can, and is trapped wherever the other is. So only that one is kept.
    fn among_all_states(&mut self) -> Result<(), OverBudget> {
        let (graph, allowance) = (self.areas.graph, self.areas.allowance);
        let collectables = &graph.board.collectables;
        let mut visits = vec![Visit { node: graph.start.0, progress: graph.start.1.clone(), last: None }];
        let mut alike = FxHashMap::<_, smallvec::SmallVec<[u32; 2]>>::default();
        let mut done = 0;
        while done < visits.len() && self.findings.len() < MAX_FINDINGS {
            let (node, before) = (visits[done].node, visits[done].progress.clone());
            allowance.look(graph.nodes[node].onward.len() * (4 + before.words().len()))?;
            for &link in &graph.nodes[node].onward {
                let target = graph.links[link].target;
                let Some(after) =
                    graph.follow(link, &before).filter(|after| target != DEATH && !graph.wins(target, after))
                else {
                    continue;
                };
                let known = alike.entry((target, after.without(collectables))).or_default();
                allowance.look(known.len())?;
                if known.iter().any(|&other| visits[other as usize].progress.is_within(&after)) {
                    continue;
                }
                allowance.keep(8 + 2 * after.words().len())?;
                if self.can_be_taken_back(link, &before, &after) || self.has_exit(target, &after)? {
                    known.push(visits.len() as u32);
                    visits.push(Visit { node: target, progress: after, last: Some((done, link)) });
                    continue;
                }
                let culprit = culprit(graph, link, &before);
                if self.blamed.insert(culprit) {
                    let back: Vec<_> =
                        std::iter::successors(Some((done, link)), |&(from, _)| visits[from].last).collect();
                    let mut trail = Trail::new(graph, &mut self.paths);
                    back.into_iter().rev().try_for_each(|(_, link)| trail.hop(link, allowance).map(drop))?;
                    self.findings.push(finding(graph, self.exit, culprit, &trail));
                }
            }
            done += 1;
        }
        Ok(())
    }

    fn can_be_taken_back(&self, link: usize, before: &Progress, after: &Progress) -> bool {
        let (graph, areas) = (self.areas.graph, &self.areas);
        let (source, target) = (&graph.nodes[graph.links[link].source], &graph.nodes[graph.links[link].target]);
        let links = if source.back.len() < target.onward.len() { &source.back } else { &target.onward };
        let is_reverse = |other: usize| {
            (graph.links[other].target, graph.links[other].source)
                == (graph.links[link].source, graph.links[link].target)
        };
        areas.is_free(link, before) && links.iter().any(|&other| is_reverse(other) && areas.is_free(other, after))
    }

    fn has_exit(&mut self, node: usize, progress: &Progress) -> Result<bool, OverBudget> {
        let area = self.areas.around(node, progress.clone())?;
        self.areas.has_exit(area, self.exit)
    }
}

fn finding(graph: &Graph, exit: Exit, culprit: Option<u32>, trail: &Trail) -> Finding {
    let at = graph.floor.cell(trail.place);
    let (at, lead) = match culprit {
        Some(part) => (graph.board.parts[part as usize].rect.corner(), deed(graph.board, part, &trail.progress)),
        None => (at, format!("is at {at}")),
    };
    let message = format!("the walker {lead}, and {}", exit.fate(true));
    Finding { witness: Some(trail.inputs.to_string()), ..Finding::proved(exit.finding_kind(), at, message) }
}

/// What a check says that has run out of budget.
pub(super) fn unfinished(at: Cell, kind: FindingKind) -> Finding {
    Finding::suspected(kind, at, "its things make more states than the budget, so not all were looked at")
}
