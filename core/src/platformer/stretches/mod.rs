//! A level as a small graph: its stretches of footing, and the flights between them. `docs/stretches.md` gives the argument.
//!
//! A *possible* link allows more than the body can do, so what those do not lead to is out of reach. A *sure* link is
//! a move that the planner has made. The search and the relaxed model are needed only where the two disagree.

mod rows;
mod cells;
mod ramps;
mod map;
mod envelope;
mod flights;
mod graph;
mod planner;
mod corners;
mod looking;
mod places;
mod traps;
#[cfg(test)]
mod tests;

use self::flights::Link;
use self::graph::{Envelopes, Graph};
use self::looking::{Looking, rank_by};
use self::planner::{Arrival, Care, Planner, Purpose, Tables};
use super::body::{Body, Inputs, Outcome, State, World};
use super::span::Span;
use crate::Scratch;
use crate::decide::{Asked, Character, FirstTry, Overview, Setup};

/// What is worked out once for a body.
#[derive(Clone, Debug)]
pub(super) struct Stretches {
    envelopes: Envelopes,
    tables: Tables,
}

impl Stretches {
    /// `None` for a body that is too large, too slow or too fast, or whose map wraps.
    pub fn new(body: &Body) -> Option<Self> {
        Some(Self { envelopes: Envelopes::new(body)?, tables: Tables::new(body)? })
    }

    /// Whether plans know every kind of move that the body has.
    pub fn knows_every_move(&self) -> bool {
        self.envelopes.are_bounds
    }

    /// Refutes a level, or wins it by a plan of at most `budget` ticks' work. If it wins, `witness` holds the inputs.
    pub fn decide(
        &self,
        world: &World,
        start: State,
        budget: u64,
        witness: &mut Inputs,
        scratch: &mut Scratch,
    ) -> FirstTry {
        let decided = Graph::with(world, start, &self.envelopes, scratch, |graph, scratch| {
            let reached = graph.reach(graph.map.spawn())?;
            if !reached.may_win && graph.keeps_out_of_solids() {
                return Some(FirstTry::Refuted(Box::new(graph.bound(&reached))));
            }
            let (flights, tile) = (graph.flights_to(&reached, Link::wins), world.body.tile);
            let purpose =
                Purpose { most_care: Care::Stubborn, drifts: false, wants_a_win: true, wants_death: false, budget };
            match self.win(graph, purpose, |link| rank_by(&flights, Link::wins, link, tile), scratch) {
                Some(won) => *witness = won,
                None => return graph.suits_plans().then_some(FirstTry::Missed),
            }
            Some(FirstTry::Won)
        });
        decided.unwrap_or_else(|| {
            witness.clear();
            FirstTry::Open
        })
    }

    /// A witness that keeps so clear of everything that each of the body's stand-ins wins with it too.
    pub fn win_with_room(&self, world: &World, start: State, scratch: &mut Scratch) -> Option<Inputs> {
        Graph::with(world, start, &self.envelopes, scratch, |graph, scratch| {
            let (map, tile) = (graph.map, world.body.tile);
            let [goal_x, goal_y] = [&world.goal_x, &world.goal_y].map(|goal| Span::new(goal.start, goal.end));
            let apart = |one: Span, other: Span| (one.min - other.max).max(other.min - one.max).max(0);
            let rank = |link| match link {
                Link::Stretch(to) => {
                    let to = &map.stretches[to as usize];
                    Some(apart(to.x, goal_x) + apart(Span::at(to.row * tile), goal_y) / 2)
                }
                Link::Goal(..) => Some(-tile),
                Link::Pickup(..) | Link::Hazard(..) | Link::Abyss => None,
            };
            let purpose = Purpose {
                most_care: Care::Roomy,
                drifts: true,
                wants_a_win: true,
                wants_death: false,
                budget: u64::MAX,
            };
            self.win(graph, purpose, rank, scratch)
        })
    }

    fn win(
        &self,
        graph: &mut Graph,
        purpose: Purpose,
        rank: impl Fn(Link) -> Option<i64>,
        scratch: &mut Scratch,
    ) -> Option<Inputs> {
        let (world, start, spawn, mut witness) = (graph.world, graph.start, graph.map.spawn(), Inputs::default());
        Planner::with((graph, &self.tables), (spawn, start), purpose, scratch, |planner, graph| {
            while planner.next(graph, &rank)? != Arrival::Won {}
            planner.write_route(&mut witness);
            Some(())
        })?;
        // The last keys are held a little longer, for an engine that is behind.
        let (last, _) = witness.words().next_back()?;
        witness.push(last, world.body.hz / 20);
        // Most of a plan is worked out and not played, so here it is.
        scratch.counters.ticks += witness.ticks();
        let outcome = world.play(&mut start.clone(), &witness);
        debug_assert_eq!(outcome, Outcome::Won, "{witness}\n{}", world.level.to_text());
        (outcome == Outcome::Won).then_some(witness)
    }

    /// Settles what it can of the checks. `world` is the game of `setup`.
    pub fn look_over<C: Character<State = State>>(
        &self,
        (setup, world): (&Setup<C>, &World),
        asked: Asked,
        scratch: &mut Scratch,
    ) -> Option<Overview> {
        (asked.traps || asked.planks || asked.pickups).then_some(())?;
        Graph::with(world, setup.start, &self.envelopes, scratch, |graph, scratch| {
            let reached = if graph.keeps_out_of_solids() { Some(graph.reach(graph.map.spawn())?) } else { None };
            let (mut looking, mut overview) = (Looking { setup, graph, tables: &self.tables }, Overview::default());
            if asked.planks || asked.pickups {
                overview.places = looking.places(asked, reached.as_ref(), scratch);
            }
            if let Some(reached) = reached.filter(|_| asked.traps && corners::is_swept_right(world.body)) {
                (overview.traps, overview.has_every_trap) = looking.traps(&reached, scratch);
            }
            Some(overview)
        })
    }
}
