//! The states that matter for what the walker can still do.
//!
//! Having more gifts never shuts a way, and nor does opening a door when there are keys for all the others. So the
//! walker does all of that which it can do and come back from. What it can then go round is an area. Only the choices
//! that are left make more of them: a switch, a way with no return, or a key that another door may want.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::allowance::{Allowance, OverBudget};
use super::graph::{DEATH, Graph};
use crate::decide::Exit;
use crate::map::bit_set::BitSet;
use crate::things::{Effect, Need, Progress};

#[derive(Default)]
struct Area {
    wins: bool,
    /// The links that change something or leave it, and are not blocked.
    choices: Vec<usize>,
    /// The areas that the first of those lead to.
    next: Vec<usize>,
    /// For each [`Exit`], whether it has one, once that is known.
    has_exit: [Option<bool>; 2],
    last_search: u32,
    /// Its place in [`Areas::alike`].
    kind: usize,
}

pub(super) struct Areas<'a> {
    pub graph: &'a Graph<'a>,
    pub allowance: &'a Allowance,
    /// By their lowest node and their progress.
    all: IndexMap<(usize, Progress), Area, FxBuildHasher>,
    /// Those that differ only in collectables. Of two such, the one that has all the other has can do all it can.
    alike: IndexMap<(usize, Progress), Vec<usize>, FxBuildHasher>,
    /// Whether no link leaves a goal.
    ends_at_goal: bool,
    /// The links that can be followed from any area so far.
    pub links_followed: BitSet,
    /// For each node, the last of the `passes` that has got there.
    marks: Vec<u32>,
    passes: u32,
    searches: u32,
    /// The nodes of the last [`Areas::go_round`].
    members: Vec<usize>,
}

fn onward<'a>(graph: &'a Graph, node: usize, ends_at_goal: bool) -> &'a [usize] {
    if ends_at_goal && graph.nodes[node].is_at_goal { &[] } else { &graph.nodes[node].onward }
}

impl<'a> Areas<'a> {
    /// Area 0 is the spawn's. A goal that needs something never ends a run here, since a run may lack it.
    pub fn new(graph: &'a Graph<'a>, allowance: &'a Allowance, goes_past_goal: bool) -> Result<Self, OverBudget> {
        let mut areas = Self {
            graph,
            allowance,
            all: IndexMap::default(),
            alike: IndexMap::default(),
            ends_at_goal: !goes_past_goal && graph.board.rules.goal.needs.is_empty(),
            links_followed: BitSet::new(graph.links.len()),
            marks: vec![0; graph.nodes.len()],
            passes: 0,
            searches: 0,
            members: Vec::new(),
        };
        areas.around(graph.start.0, graph.start.1.clone())?;
        Ok(areas)
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn progress(&self, area: usize) -> &Progress {
        &self.all.get_index(area).expect("areas are never removed").0.1
    }

    /// Whether a link can be followed, and nothing is lost by it but the place.
    #[inline]
    pub fn is_free(&self, link: usize, progress: &Progress) -> bool {
        let (link, board) = (&self.graph.links[link], self.graph.board);
        let has_keys_to_spare = |door: u32| {
            let Effect::Door { item: number, .. } = board.effect(door) else { return false };
            let item = &board.items[number];
            !item.has_gate
                && !matches!(item.need, Some(Need::Count(_)))
                && progress.count_among(&item.gifts) >= item.doors.count()
        };
        !link.has_switch
            && link.crossing.ahead.iter().all(|&part| board.is_open(progress, part) || has_keys_to_spare(part))
            && link.crossing.beside.iter().all(|&part| board.is_open(progress, part))
    }

    /// Finds the nodes that free links lead to from `node` and back again.
    pub fn go_round(&mut self, node: usize, progress: &Progress) -> Result<(), OverBudget> {
        let graph = self.graph;
        for is_back in [false, true] {
            self.passes += 1;
            self.marks[node] = self.passes;
            self.members.clear();
            self.members.push(node);
            let mut done = 0;
            while let Some(&from) = self.members.get(done) {
                let links = if is_back { &graph.nodes[from].back } else { onward(graph, from, self.ends_at_goal) };
                self.allowance.look(links.len())?;
                for &link in links {
                    let to = if is_back { graph.links[link].source } else { graph.links[link].target };
                    let is_new = match is_back {
                        true => self.marks[to] == self.passes - 1 && !onward(graph, to, self.ends_at_goal).is_empty(),
                        false => self.marks[to] != self.passes,
                    };
                    if is_new && self.is_free(link, progress) {
                        self.marks[to] = self.passes;
                        self.members.push(to);
                    }
                }
                done += 1;
            }
        }
        Ok(())
    }

    /// Whether a link is free and stays within the last [`Areas::go_round`].
    #[inline]
    pub fn is_inside(&self, link: usize, progress: &Progress) -> bool {
        self.marks[self.graph.links[link].target] == self.passes && self.is_free(link, progress)
    }

    /// The area of a walker at `node`.
    pub fn around(&mut self, node: usize, mut progress: Progress) -> Result<usize, OverBudget> {
        let (graph, mut choices) = (self.graph, Vec::new());
        loop {
            self.go_round(node, &progress)?;
            let (before, mut looks) = (progress.clone(), 0);
            choices.clear();
            let ends_at_goal = self.ends_at_goal;
            for &link in self.members.iter().flat_map(|&member| onward(graph, member, ends_at_goal)) {
                looks += progress.words().len().max(1);
                if self.is_inside(link, &before) {
                    self.links_followed.insert(link as u32);
                    graph.links[link].crossing.ahead.iter().for_each(|&door| _ = graph.board.pay(&mut progress, door));
                    graph.links[link].acting.iter().for_each(|&gift| _ = graph.board.work(&mut progress, gift));
                } else {
                    choices.push(link);
                }
            }
            self.allowance.look(looks)?;
            if progress == before || !choices.iter().any(|&link| self.is_free(link, &progress)) {
                break;
            }
        }
        let key = (self.members.iter().copied().min().unwrap_or(node), progress);
        if let Some(known) = self.all.get_index_of(&key) {
            return Ok(known);
        }
        choices.retain(|&link| graph.follow(link, &key.1).is_some());
        choices.iter().for_each(|&link| _ = self.links_followed.insert(link as u32));
        self.allowance.keep(16 + key.1.words().len() + 2 * choices.len())?;
        let wins = self.members.iter().any(|&member| graph.wins(member, &key.1));
        let has_exit = [(wins || key.0 == DEATH).then_some(true), wins.then_some(true)];
        let alike = self.alike.entry((key.0, key.1.without(&graph.board.collectables)));
        let kind = alike.index();
        alike.or_default().push(self.all.len());
        Ok(self.all.insert_full(key, Area { wins, choices, has_exit, kind, ..Area::default() }).0)
    }

    /// Whether `is_so` of the area, or of one that is alike and has `more` collectables, or else fewer.
    pub fn any_alike(&self, area: usize, more: bool, is_so: impl Fn(usize) -> bool) -> Result<bool, OverBudget> {
        let (alike, own) = (&self.alike[self.all[area].kind], self.progress(area));
        self.allowance.look(alike.len())?;
        let compares = |other: &Progress| if more { own.is_within(other) } else { other.is_within(own) };
        Ok(alike.iter().rev().any(|&other| is_so(other) && compares(self.progress(other))))
    }

    /// One of an area's choices, and the area that it leads to. They must be asked for in order.
    pub fn choice(&mut self, area: usize, index: usize) -> Result<Option<(usize, usize)>, OverBudget> {
        let Some(&link) = self.all[area].choices.get(index) else { return Ok(None) };
        if index == self.all[area].next.len() {
            let progress = self.graph.follow(link, self.progress(area)).expect("a choice is not blocked");
            let target = self.graph.links[link].target;
            let next = self.around(target, if target == DEATH { self.graph.board.start() } else { progress })?;
            self.all[area].next.push(next);
        }
        Ok(Some((link, self.all[area].next[index])))
    }

    /// The choices from `first` to an area that `is_wanted`, each with the area that it leads to.
    fn search(
        &mut self,
        first: usize,
        exit: Exit,
        is_wanted: impl Fn(&Self, usize) -> Result<bool, OverBudget>,
    ) -> Result<Option<Vec<(usize, usize)>>, OverBudget> {
        self.searches += 1;
        self.all[first].last_search = self.searches;
        let (mut path, mut seen) = (vec![(0, first, 0)], vec![first]);
        while let Some((_, area, tried)) = path.last_mut() {
            self.allowance.look(1)?;
            if is_wanted(self, *area)? {
                path.iter().for_each(|&(_, area, _)| self.all[area].has_exit[exit as usize] = Some(true));
                return Ok(Some(path[1..].iter().map(|&(link, area, _)| (link, area)).collect()));
            }
            *tried += 1;
            match self.choice(*area, *tried - 1)? {
                None => _ = path.pop(),
                Some((link, next)) => {
                    let is_settled = |other: usize| {
                        self.all[other].last_search == self.searches
                            || self.all[other].has_exit[exit as usize] == Some(false)
                    };
                    if !self.any_alike(next, true, is_settled)? {
                        self.all[next].last_search = self.searches;
                        path.push((link, next, 0));
                        seen.push(next);
                    }
                }
            }
        }
        seen.into_iter().for_each(|area| self.all[area].has_exit[exit as usize] = Some(false));
        Ok(None)
    }

    /// The choices from the spawn to a win, each with the area that it leads to.
    pub fn way_to_win(&mut self) -> Result<Option<Vec<(usize, usize)>>, OverBudget> {
        self.search(0, Exit::Win, |areas, area| Ok(areas.all[area].wins))
    }

    pub fn has_exit(&mut self, area: usize, exit: Exit) -> Result<bool, OverBudget> {
        match self.all[area].has_exit[exit as usize] {
            Some(known) => Ok(known),
            None => {
                let is_known = |areas: &Self, area| {
                    areas.any_alike(area, false, |other| areas.all[other].has_exit[exit as usize] == Some(true))
                };
                Ok(self.search(area, exit, is_known)?.is_some())
            }
        }
    }

    /// Makes every kind of area, unless there is nothing left to reach before that.
    pub fn reach_all(&mut self) -> Result<(), OverBudget> {
        let mut area = 0;
        while area < self.count() && (self.links_followed.count() as usize) < self.graph.links.len() {
            self.allowance.look(self.links_followed.words().len())?;
            let (mut index, is_first_of_its_kind) = (0, self.alike[self.all[area].kind][0] == area);
            while is_first_of_its_kind && self.choice(area, index)?.is_some() {
                index += 1;
            }
            area += 1;
        }
        Ok(())
    }
}
