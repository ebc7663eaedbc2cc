//! Guides a search by how many steps the relaxed model needs from a state to the goal.

use std::collections::VecDeque;

use super::Reached;
use super::model::{Model, Successors};
use crate::map::flood::{Links, Next, flood};
use crate::platformer::body::{State, World};

const HOPELESS: u32 = u32::MAX;

impl Reached {
    /// About how far a state is from a win; `None` if even the relaxed model has none from there.
    pub fn guide(&self, world: &World) -> impl FnMut(&State) -> Option<i64> {
        let (model, store) = (Model::new(world, &self.layout), &self.store);
        let (mut back, mut winning, mut next) = (Links::new(store.len()), VecDeque::new(), Successors::default());
        for from in 0..store.len() {
            next.clear();
            model.step(store.set(from as u32), &mut next);
            winning.extend(next.may_win.then_some((from, 0)));
            let holders = next.alive.iter().filter_map(|&(zone, set)| store.holders(zone, set).next());
            holders.for_each(|to| back.add(to as usize, from));
        }
        let mut steps = vec![HOPELESS; store.len()];
        flood(&mut winning, Next::Nearest, |(index, count): (usize, u32)| {
            (steps[index] == HOPELESS).then(|| {
                steps[index] = count;
                back.from(index).map(move |earlier| (earlier, count + 1))
            })
        });
        let step_length = world.body.tile / 4 + 1;
        move |state| {
            // Every set that holds the state gives a lower bound, so the greatest is the best.
            let steps = self.holders(state).map(|index| steps[index as usize]).max().unwrap_or(0);
            (steps != HOPELESS).then(|| i64::from(steps) * step_length)
        }
    }
}
