//! The cheap first try at a level: head for the goal, and back up a little when that goes wrong.
//!
//! The bot plays three [`Copies`] of the body that start half a pixel apart, so its witnesses have margin. At full
//! speed on flat ground it plans with tabled arcs ([`running`]); elsewhere it tries [`stock`] moves on the real body,
//! whose ticks it keeps in a [`tick_cache`].

mod arc;
mod copies;
mod running;
mod stock;
mod tick_cache;
mod terrain;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use self::copies::Copies;
use self::running::{Choice, Leads, Run, RunPlanner, RunTables};
use self::stock::Tried;
use self::terrain::Terrain;
use self::tick_cache::{CachedWorld, TickCache};
use crate::Scratch;
use crate::decide::keep_if_winning;
use crate::platformer::body::moves::timed::TimedMove;
use crate::platformer::body::{Body, Edges, Game, Inputs, Keys, State, World};

/// The moves that it may try without getting further than before. This keeps its time linear in a level's length.
const MOST_TRIES: u32 = 1000;

/// A drop of more rows than this may be a trap, so walking over the edge is tried last.
const DEEP_DROP: i32 = 4;

/// Keys, and the ticks to hold them for.
type Word = (Keys, u32);

/// A body's tabled moves.
#[derive(Clone, Debug)]
pub(super) struct Bot {
    /// `None` for a body too fast or too slow for tables.
    tables: Option<RunTables>,
    moves: Vec<TimedMove>,
}

/// A place on the route where every copy stands, with the moves not yet tried from it.
struct Stop {
    /// An index into [`Route::history`]. On a run, those are the copies as they joined it.
    copies: usize,
    /// How many words lead here.
    words: usize,
    /// The flat ground that they run on at full speed, or last did.
    run: Run,
    next: Next,
}

enum Next {
    Run(Choice),
    StockMove(usize),
}

struct Route {
    stops: Vec<Stop>,
    history: Vec<Copies>,
    words: Vec<Word>,
    seen: FxHashSet<[i64; 3]>,
    /// The greatest spread of copies that were played on from.
    widest: i64,
}

impl Default for Route {
    /// With room for all but the hardest levels, so that those after the first allocate nothing.
    fn default() -> Self {
        let room = MOST_TRIES as usize / 2;
        let (stops, history, words) = (Vec::with_capacity(room), Vec::with_capacity(room), Vec::with_capacity(room));
        Self { stops, history, words, seen: FxHashSet::with_capacity_and_hasher(room, Default::default()), widest: 0 }
    }
}

impl Bot {
    pub fn new(body: &Body) -> Self {
        let holds = arc::useful_holds(body);
        Self { tables: RunTables::new(body, &holds), moves: TimedMove::all(body, &holds) }
    }

    /// Whether it wins from `start`. If so, `witness`, which starts empty, holds the inputs; if not, it stays empty.
    pub fn play(&self, world: &World, start: State, witness: &mut Inputs, scratch: &mut Scratch) -> bool {
        if world.edges.are_open() {
            return self.play_in_open_air(world, start, witness, scratch);
        }
        // Its tables know no edges, but most of its routes never meet one.
        let open = World::with_edges(world.body, world.level, Edges::default());
        self.play_in_open_air(&open, start, witness, scratch) && keep_if_winning(world, start, witness, scratch)
    }

    fn play_in_open_air(&self, world: &World, start: State, witness: &mut Inputs, scratch: &mut Scratch) -> bool {
        let cell = world.cell_of(&start);
        if world.level.grid.index(cell.x, cell.y).is_none() {
            return false;
        }
        scratch.with(|(terrain, cache, route): &mut (Terrain, TickCache, Route), scratch| {
            let heading = if start.x < world.goal_x.end { 1 } else { -1 };
            terrain.read(world.level, heading);
            let mut cached = CachedWorld::new(world, terrain, heading, cache);
            // Ramps can pull the copies apart, which makes every later jump harder, so a second try forbids that.
            let (copies, close) = (Copies::around(world, start), world.body.tile / 2);
            if route.plan(self, copies, i64::MAX, &mut cached)
                || (route.widest > close && route.plan(self, copies, close, &mut cached))
            {
                // More than most routes need, so that a witness which is reused need not grow.
                witness.reserve(world.level.grid.width());
                witness.extend(route.words.iter().copied());
            }
            scratch.counters.ticks += cached.ticks;
        });
        if witness.ticks() > Inputs::MAX_TICKS.into() {
            witness.clear();
        }
        witness.words().len() > 0
    }
}

impl Route {
    /// A depth-first search in which the copies stay within `spread` of each other. If it wins, `words` is the way.
    fn plan(&mut self, bot: &Bot, copies: Copies, spread: i64, cached: &mut CachedWorld) -> bool {
        let (world, heading, tile) = (cached.world, cached.heading, cached.world.body.tile);
        let past_goals = (heading * world.goal_x.start).max(heading * world.goal_x.end) + tile;
        let planner = bot.tables.as_ref().map(|tables| RunPlanner::new(tables, world, cached.terrain, heading));
        let (mut furthest, mut tries_left, mut has_backed_up) = (i64::MIN, MOST_TRIES, false);
        self.restart(copies);
        while tries_left > 0 && !self.stops.is_empty() {
            tries_left -= 1;
            let (run, next) = match self.try_next_move(bot, planner.as_ref(), spread, cached) {
                Tried::Won => return true,
                Tried::Failed => continue,
                Tried::NoMoreMoves => {
                    self.stops.pop();
                    has_backed_up = true;
                    continue;
                }
                Tried::Stands(stop) => stop,
            };
            let (copies, run_key) = (self.history.len() - 1, || [run.last / (tile / 4 + 1), run.row.into(), -1]);
            let standing = &self.history[copies];
            let (place, is_new) = match next {
                // A run always gains ground, so it can only come to a place again after backing up.
                Next::Run(_) => (run.last, !has_backed_up || self.seen.insert(run_key())),
                Next::StockMove(_) => (standing.span(heading).0, self.seen.insert(standing.key(world.body))),
            };
            if is_new && place <= past_goals {
                if place >= furthest + tile {
                    (furthest, tries_left) = (place, MOST_TRIES);
                }
                self.stops.push(Stop { copies, words: self.words.len(), run, next });
            }
        }
        false
    }

    fn restart(&mut self, copies: Copies) {
        self.widest = 0;
        self.seen.clear();
        self.history.clear();
        self.history.push(copies);
        self.stops.clear();
        self.stops.push(Stop { copies: 0, words: 0, run: Run::NONE, next: Next::StockMove(0) });
    }

    /// Goes back to the last stop and plays its next move. If that ends standing, gives the run that the copies are on
    /// or last were on, and what to try from there.
    #[inline]
    fn try_next_move(
        &mut self,
        bot: &Bot,
        planner: Option<&RunPlanner>,
        spread: i64,
        cached: &mut CachedWorld,
    ) -> Tried<(Run, Next)> {
        let Some(stop) = self.stops.last_mut() else { return Tried::NoMoreMoves };
        self.words.truncate(stop.words);
        self.history.truncate(stop.copies + 1);
        let running = |run| Tried::Stands((run, Next::Run(Choice::default())));
        match (&mut stop.next, planner) {
            (Next::Run(_), None) => Tried::NoMoreMoves,
            (Next::Run(choice), Some(planner)) => match planner.next_move(&stop.run, choice, &mut self.words) {
                Leads::ToTheGoal => Tried::Won,
                Leads::ToRun(run) => running(run),
                Leads::Along(run) => {
                    self.history.push(planner.carry(self.history[stop.copies], &run));
                    Tried::Stands((run, Next::StockMove(0)))
                }
                Leads::Nowhere => Tried::NoMoreMoves,
            },
            (Next::StockMove(next), _) => {
                let Some(timed) = bot.moves.get(*next) else { return Tried::NoMoreMoves };
                *next += 1;
                self.history.extend_from_within(stop.copies..);
                let copies = &mut self.history[stop.copies + 1];
                match stock::play(timed, copies, cached, &mut self.words) {
                    Tried::Stands(()) if copies.spread() <= spread => {
                        self.widest = copies.spread().max(self.widest);
                        let joined = planner.and_then(|planner| planner.join(copies, &stop.run));
                        joined.map_or(Tried::Stands((stop.run, Next::StockMove(0))), running)
                    }
                    Tried::Won => Tried::Won,
                    Tried::Stands(()) | Tried::Failed | Tried::NoMoreMoves => Tried::Failed,
                }
            }
        }
    }
}
