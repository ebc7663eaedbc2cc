//! Guides a search by how many steps the relaxed model needs from a state to the goal.

use std::collections::VecDeque;

use super::Reach;
use super::model::{Model, Successors};
use crate::body::{Outcome, State, World};
use crate::prove::search::Quest;

const HOPELESS: u32 = u32::MAX;

/// Looks for a win, and drops the states from which even the relaxed model has none.
pub(crate) struct Guide<'a> {
    reach: &'a Reach,
    /// For each bundle, the steps to a win.
    steps: Vec<u32>,
    /// About how far a step goes.
    stride: i64,
}

impl<'a> Guide<'a> {
    pub fn new(world: &World, reach: &'a Reach) -> Self {
        let (model, store) = (Model::new(world, &reach.layout), &reach.store);
        let (mut steps, mut queue) = (vec![HOPELESS; store.len()], VecDeque::new());
        // Each bundle's predecessors are a chain through `links`: a predecessor, and the next link.
        let (mut first_links, mut links) = (vec![u32::MAX; store.len()], Vec::new());
        let mut next = Successors::default();
        for from in 0..store.len() as u32 {
            next.clear();
            model.step(store.bundle(from), &mut next);
            if next.may_win {
                steps[from as usize] = 0;
                queue.push_back(from);
            }
            for to in next.alive.iter().filter_map(|&(zone, bundle)| store.holders(zone, bundle).next()) {
                let later = std::mem::replace(&mut first_links[to as usize], links.len() as u32);
                links.push((from, later));
            }
        }
        while let Some(to) = queue.pop_front() {
            let mut link = first_links[to as usize];
            while let Some(&(from, later)) = links.get(link as usize) {
                if steps[from as usize] == HOPELESS {
                    steps[from as usize] = steps[to as usize] + 1;
                    queue.push_back(from);
                }
                link = later;
            }
        }
        Self { reach, steps, stride: world.body.tile / 4 + 1 }
    }
}

impl Quest for Guide<'_> {
    fn is_target(&mut self, _state: &State, outcome: Outcome) -> bool {
        outcome == Outcome::Won
    }

    fn distance(&mut self, state: &State) -> Option<i64> {
        // Every bundle that holds the state gives a lower bound, so the greatest is the best.
        let steps = self.reach.holders(state).map(|index| self.steps[index as usize]).max().unwrap_or(0);
        (steps != HOPELESS).then(|| i64::from(steps) * self.stride)
    }
}
