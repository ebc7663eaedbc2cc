//! The cheap first try at a level: head for the goal, and back up a little when that goes wrong.
//!
//! The bot plays three [`Copies`] of the body that start half a pixel apart. At full speed on flat ground it plans
//! with tabled arcs ([`running`]); elsewhere it tries [`stock`] moves on the real body, whose ticks it keeps in a
//! [`tick_cache`]. Stored baselines count those ticks, so a change of its moves would fail them.

mod arc;
mod copies;
mod run_tables;
mod running;
mod stock;
mod tick_cache;
mod terrain;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use self::copies::Copies;
use self::run_tables::RunTables;
use self::running::{Choice, Leads, Run, RunPlanner};
use self::stock::Tried;
use self::terrain::Terrain;
use self::tick_cache::{CachedWorld, TickCache};
use crate::Scratch;
use crate::decide::keep_if_winning;
use crate::platformer::body::moves::timed::TimedMove;
use crate::platformer::body::{Body, Edges, Game, Inputs, Keys, Leeway, State, World};

/// A drop of more rows than this may be a trap, so walking over the edge is tried last.
const DEEP_DROP: i32 = 4;

/// Keys, and the ticks to hold them for.
type Word = (Keys, u32);

/// A body's tabled moves.
#[derive(Clone, Debug)]
pub(super) struct Bot {
    /// `None` for a body too fast or too slow for tables.
    tables: Option<RunTables>,
    /// Stricter ones, with the most ticks in which no stand-in drifts out of their margin. Few runs need them.
    with_room: OnceLock<Option<(RunTables, u64)>>,
    moves: Vec<TimedMove>,
}

/// How hard the bot tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effort {
    /// The moves that it may try without getting further than before. This keeps its time linear in a level's length.
    tries: u32,
    keeps_to_tables: bool,
}

impl Effort {
    pub const FULL: Self = Self { tries: 1000, keeps_to_tables: false };
    /// These two are for when a plan comes next. Plans are poor among ramps, so there they count as full.
    pub const SOME: Self = Self { tries: 40, ..Self::FULL };
    pub const NONE: Self = Self { tries: 1, ..Self::FULL };
    const TABLED: Self = Self { keeps_to_tables: true, ..Self::SOME };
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
        let room = Effort::FULL.tries as usize / 2;
        let (stops, history, words) = (Vec::with_capacity(room), Vec::with_capacity(room), Vec::with_capacity(room));
        Self { stops, history, words, seen: FxHashSet::with_capacity_and_hasher(room, Default::default()), widest: 0 }
    }
}

impl Bot {
    pub fn new(body: &Body) -> Self {
        let holds = body.useful_holds();
        Self {
            tables: RunTables::new(body, &holds, None),
            with_room: OnceLock::new(),
            moves: TimedMove::all(body, &holds),
        }
    }

    /// Whether it wins from the spawn. If so, `witness`, which starts empty, holds the inputs; if not, it stays empty.
    pub fn play(
        &self,
        world: &World,
        start: State,
        effort: Effort,
        witness: &mut Inputs,
        scratch: &mut Scratch,
    ) -> bool {
        if world.edges.are_open() {
            return self.play_in_open_air(world, start, effort, witness, scratch);
        }
        // Its tables know no edges, but most of its routes never meet one.
        let open = World::with_edges(world.body, world.level, Edges::default());
        self.play_in_open_air(&open, start, effort, witness, scratch) && keep_if_winning(world, start, witness, scratch)
    }

    /// A witness of tabled moves alone, and so short that each stand-in wins with it too. It has not been played.
    pub fn win_with_room(&self, world: &World, start: State, scratch: &mut Scratch) -> Option<Inputs> {
        let (body, mut witness) = (world.body, Inputs::default());
        let with_room = self.with_room.get_or_init(|| {
            let leeway = Some(Leeway::of(body)).filter(|leeway| leeway.is_complete && body.edges.are_open())?;
            let tables = RunTables::new(body, &body.useful_holds(), Some(&leeway))?;
            let ticks = u64::try_from((tables.margin - leeway.wider) / leeway.drift).ok()?;
            Some((tables, ticks))
        });
        let most_ticks = with_room.as_ref()?.1;
        (self.play_in_open_air(world, start, Effort::TABLED, &mut witness, scratch) && witness.ticks() <= most_ticks)
            .then_some(witness)
    }

    fn play_in_open_air(
        &self,
        world: &World,
        start: State,
        effort: Effort,
        witness: &mut Inputs,
        scratch: &mut Scratch,
    ) -> bool {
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
            if route.plan(self, copies, i64::MAX, effort, &mut cached)
                || (route.widest > close && route.plan(self, copies, close, effort, &mut cached))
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
    fn plan(&mut self, bot: &Bot, copies: Copies, spread: i64, mut effort: Effort, cached: &mut CachedWorld) -> bool {
        let (world, heading, tile) = (cached.world, cached.heading, cached.world.body.tile);
        let past_goals = (heading * world.goal_x.start).max(heading * world.goal_x.end) + tile;
        let with_room = bot.with_room.get().and_then(|it| Some(&it.as_ref()?.0));
        let tables = if effort.keeps_to_tables { with_room } else { bot.tables.as_ref() };
        let planner = tables.map(|tables| RunPlanner::new(tables, world, cached.terrain, heading));
        let (mut furthest, mut tries_left, mut has_backed_up) = (i64::MIN, effort.tries, false);
        self.restart(copies);
        if effort.keeps_to_tables {
            let run = planner.as_ref().and_then(|planner| planner.set_off(&copies.bodies()[0], &mut self.words));
            self.stops.clear();
            self.stops.extend(run.map(|run| Stop {
                copies: 0,
                words: self.words.len(),
                run,
                next: Next::Run(Choice::default()),
            }));
        }
        while tries_left > 0 && !self.stops.is_empty() {
            if tries_left == 1 && effort != Effort::FULL && !effort.keeps_to_tables && cached.terrain.has_ramps() {
                (tries_left, effort) = (1 + Effort::FULL.tries - effort.tries, Effort::FULL);
            }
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
            if effort.keeps_to_tables && matches!(next, Next::StockMove(_)) {
                self.stops.pop();
                has_backed_up = true;
                continue;
            }
            let (copies, run_key) = (self.history.len() - 1, || [run.last / (tile / 4 + 1), run.row.into(), -1]);
            let standing = &self.history[copies];
            let (place, is_new) = match next {
                // A run always gains ground, so it can only come to a place again after backing up.
                Next::Run(_) => (run.last, !has_backed_up || self.seen.insert(run_key())),
                Next::StockMove(_) => (standing.span(heading).0, self.seen.insert(standing.key(world.body))),
            };
            if is_new && place <= past_goals {
                if place >= furthest + tile {
                    (furthest, tries_left) = (place, effort.tries);
                }
                self.stops.push(Stop { copies, words: self.words.len(), run, next });
            }
        }
        false
    }

    fn restart(&mut self, copies: Copies) {
        self.widest = 0;
        self.seen.clear();
        self.words.clear();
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
