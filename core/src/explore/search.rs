//! Shares a seed's ticks between the wanderer, which finds wins, and the graph, which can rule them out.

use rustc_hash::FxHashSet;

use super::controls::Held;
use super::dice::Dice;
use super::engine::Fault;
use super::graph::Graph;
use super::guide::Guide;
use super::places::square_and_progress;
use super::reached::Reached;
use super::session::{Session, Step, inputs_of};
use super::tree::{NodeId, ROOT};
use super::wander::Wanderer;

/// Most games without `state` are won sooner than this, and so never pay for a graph.
const TICKS_BEFORE_A_TREE: u64 = 5000;
/// The wanderer is stuck when it has found nothing new for so long, and for as long as it took to get there. Each new
/// beginning is given longer.
const LEAST_IDLE_TICKS: u64 = 100_000;
/// It is not taken to be flagging before so many.
const FIRST_FIND_TICKS: u64 = 1000;
/// It takes no `state` on trust, so it gets so many to belie a graph that has no win.
const TICKS_BEFORE_GIVING_UP: u64 = 10_000;
const MAX_PLACES: usize = 1 << 20;
const MAX_PROGRESSES: usize = 1 << 21;
const MAX_STRAY_ROUTES: usize = 8;

pub(super) struct Search<'a> {
    pub wanderer: Wanderer<'a>,
    pub graph: Option<Graph>,
    pub reached: Reached<'a>,
    graph_ticks: u64,
    /// The most ticks that the wanderer has needed for a find, from a beginning.
    slowest_find: u64,
    /// The session's count of ticks at which the budget is spent.
    last_tick: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new<'s: 'a>(session: &Session<'s>, guide: Option<&'a Guide<'a>>, dice: Dice, ticks: u64) -> Self {
        let (wanderer, last_tick) = (Wanderer::new(session, guide, dice), session.ticks().saturating_add(ticks));
        let reached = Reached::new(session.settings, guide);
        Self {
            wanderer,
            graph: Graph::new(session),
            reached,
            graph_ticks: 0,
            slowest_find: FIRST_FIND_TICKS,
            last_tick,
        }
    }

    /// The shorter, if both have one.
    pub(super) fn win(&self) -> Option<&Vec<Step>> {
        let of_graph = self.graph.as_ref().and_then(|graph| graph.win.as_ref());
        of_graph.into_iter().chain(&self.wanderer.win).min_by_key(|route| route.len())
    }

    pub(super) fn complete_graph(&self) -> Option<&Graph> {
        self.graph.as_ref().filter(|graph| graph.is_complete())
    }

    /// Until there is a win, all has been tried, or the budget is spent.
    pub(super) fn find_a_win(&mut self, session: &mut Session<'_>) -> Result<(), Fault> {
        while self.win().is_none() && (self.complete_graph().is_none() || self.wanderer.ticks < TICKS_BEFORE_GIVING_UP)
        {
            if session.ticks() >= self.last_tick || session.progress_count() >= MAX_PROGRESSES {
                break;
            } else if !(self.is_graphs_turn(session) && self.grow_graph(session)?) {
                self.wander(session)?;
            }
        }
        Ok(())
    }

    /// A wanderer that is stuck begins anew: its routes may all have spoilt something that the game does not show, such as
    /// a floor that has crumbled.
    fn wander(&mut self, session: &mut Session<'_>) -> Result<(), Fault> {
        let Wanderer { ticks, began_at, last_find_at, .. } = self.wanderer;
        let is_stuck = ticks - last_find_at > LEAST_IDLE_TICKS.max(last_find_at - began_at).max(began_at / 2);
        if is_stuck || self.wanderer.tree.is_full() || self.wanderer.places.list.len() > MAX_PLACES {
            self.note_the_wanderers_places();
            self.wanderer.begin_anew();
        }
        self.wanderer.play_a_batch(session)?;
        self.slowest_find = self.slowest_find.max(self.wanderer.last_find_at - self.wanderer.began_at);
        Ok(())
    }

    fn note_the_wanderers_places(&mut self) {
        let places =
            self.wanderer.places.list.iter().map(|place| (place.point, place.is_doomed, place.from_start as u32));
        self.reached.add_all(places, |place| self.wanderer.route_to(place));
    }

    /// For when the search is over.
    pub(super) fn note_what_was_reached(&mut self) {
        self.note_the_wanderers_places();
        if let Some(graph) = &self.graph {
            let (tree, count) = (&graph.tree, graph.states() as NodeId);
            let place =
                |state| (tree.point(state), false, self.reached.cells_apart(tree.point(ROOT), tree.point(state)));
            let places: Vec<_> = (ROOT..count).map(place).collect();
            self.reached.add_all(places.into_iter(), |state| tree.route(state));
        }
    }

    /// As far as the budget lasts.
    pub(super) fn finish_graph(&mut self, session: &mut Session<'_>) -> Result<(), Fault> {
        while self.grow_graph(session)? {}
        Ok(())
    }

    /// The graph's share rises for as long as the wanderer finds nothing new.
    fn is_graphs_turn(&self, session: &Session<'_>) -> bool {
        let (ticks, has_state) = (self.wanderer.ticks, session.first.state.is_some());
        let staleness = ticks as f64 / self.slowest_find as f64;
        let least = if has_state && session.settings.controls.is_turn_based() { 4.0 } else { 0.0 };
        (has_state || ticks >= TICKS_BEFORE_A_TREE || self.last_tick < 4 * TICKS_BEFORE_A_TREE)
            && (self.graph_ticks as f64) < ticks as f64 * (least + staleness * staleness / 8.0)
    }

    /// Says whether that was worth doing.
    fn grow_graph(&mut self, session: &mut Session<'_>) -> Result<bool, Fault> {
        let (before, life) = (session.ticks(), self.wanderer.longest_life);
        let may_finish =
            |graph: &&mut Graph| !graph.is_complete() && graph.may_finish(self.last_tick.saturating_sub(before), life);
        let Some(graph) = self.graph.as_mut().filter(may_finish) else { return Ok(false) };
        graph.grow(session)?;
        self.graph_ticks += session.ticks() - before;
        Ok(true)
    }

    /// The wanderer's routes that a complete graph has to account for: its win, and those to places that the graph lacks.
    pub(super) fn stray_routes(&self, session: &Session<'_>) -> Vec<Vec<Held>> {
        let Some(graph) = &self.graph else { return Vec::new() };
        let place = |state| square_and_progress(session.settings, graph.tree.point(state));
        let known: FxHashSet<_> = (ROOT..graph.states() as NodeId).map(place).collect();
        let places = (0..).zip(&self.wanderer.places.list);
        let stray = places.filter(|(_, place)| !known.contains(&square_and_progress(session.settings, place.point)));
        let routes: Vec<_> = stray.take(MAX_STRAY_ROUTES).map(|(id, _)| self.wanderer.route_to(id)).collect();
        self.wanderer.win.iter().chain(&routes).map(|route| inputs_of(route)).collect()
    }
}
