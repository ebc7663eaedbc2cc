//! Guides a search by how many steps the relaxed model needs from a state to the goal.

use super::Reached;
use super::model::{Model, Successors};
use crate::map::flood::Links;
use crate::platformer::body::{State, World};

/// Every set that holds a state gives a lower bound on its steps, so the greatest is the best. `None` if one has no way.
pub(super) fn steps_of(holders: impl Iterator<Item = usize>, steps: &[u32]) -> Option<u32> {
    Some(holders.map(|index| steps[index]).max().unwrap_or(0)).filter(|&steps| steps != u32::MAX)
}

/// About how far so many steps of the model go.
pub(super) fn length_of(steps: u32, tile: i64) -> i64 {
    i64::from(steps) * (tile / 4 + 1)
}

impl Reached {
    /// From each set to those that a step leads to it from, and the sets from which a step may win.
    pub(super) fn ways_back(&self, world: &World) -> (Links, Vec<usize>) {
        let (model, store) = (Model::new(world, &self.layout), &self.store);
        let (mut back, mut winning, mut next) = (Links::new(store.len()), Vec::new(), Successors::default());
        for from in 0..store.len() {
            next.clear();
            model.step(store.set(from as u32), &mut next);
            winning.extend(next.may_win().then_some(from));
            let holders = next.alive.iter().filter_map(|&(zone, set)| store.holders(zone, set).next());
            holders.for_each(|to| back.add(to as usize, from));
        }
        (back, winning)
    }

    /// About how far a state is from a win; `None` if even the relaxed model has none from there.
    pub fn guide(&self, world: &World) -> impl FnMut(&State) -> Option<i64> {
        let (back, winning) = self.ways_back(world);
        let (steps, tile) = (back.steps_from(winning), self.tile);
        move |state| {
            steps_of(self.holders(state).map(|index| index as usize), &steps).map(|steps| length_of(steps, tile))
        }
    }
}
