//! What the checks share while they look a level over.

use super::flights::Link;
use super::graph::Graph;
use super::planner::{Care, Planner, Purpose, Tables};
use crate::Scratch;
use crate::decide::{Character, Setup};
use crate::platformer::body::State;

pub(super) struct Looking<'a, 'g, 's, C: Character> {
    pub setup: &'a Setup<'s, C>,
    pub graph: &'a mut Graph<'g>,
    pub tables: &'a Tables,
}

impl<C: Character<State = State>> Looking<'_, '_, '_, C> {
    pub fn spawn(&self) -> (usize, State) {
        (self.graph.map.spawn(), self.graph.start)
    }

    /// Lends `work` a planner for a body in a state on a stretch. Only one that `wants_an_end` wins or dies.
    pub fn plan<R>(
        &mut self,
        from: (usize, State),
        (most_care, wants_an_end): (Care, bool),
        scratch: &mut Scratch,
        work: impl FnOnce(&mut Planner, &mut Graph) -> R,
    ) -> R {
        let budget = self.setup.character.budget();
        let purpose =
            Purpose { most_care, drifts: false, wants_a_win: wants_an_end, wants_death: wants_an_end, budget };
        Planner::with((self.graph, self.tables), from, purpose, scratch, work)
    }
}

/// A link's rank by the [flights](Graph::flights_to) that are left after it.
pub(super) fn rank_by(flights: &[u32], is_wanted: impl Fn(Link) -> bool, link: Link, tile: i64) -> Option<i64> {
    let left = link.stretch().map(|to| flights[to]).filter(|&left| left != u32::MAX);
    if is_wanted(link) { Some(0) } else { left.map(|left| (i64::from(left) + 1) * 4 * tile) }
}
