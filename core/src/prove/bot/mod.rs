//! The cheap first try at a level: head for the goal, and back up a little when that goes wrong.
//!
//! The bot plays a [`Party`] of bodies that start half a pixel apart, so its witnesses have margin. At full speed on
//! flat ground it plans with tabled arcs ([`sprint`]); elsewhere it tries stock moves ([`scramble`]) on the real
//! body, whose ticks it remembers ([`recall`]).

mod arc;
mod party;
mod recall;
mod scramble;
mod sprint;
mod terrain;
#[cfg(test)]
mod tests;
mod widen;

use rustc_hash::FxHashSet;

use self::party::Party;
use self::recall::{Player, Recall};
use self::scramble::{Scramble, Tried};
use self::sprint::{Choice, Course, Leads, Run, Sprint};
use self::terrain::Terrain;
use crate::Scratch;
use crate::body::{Body, Inputs, Keys, State, World};

/// The moves that it may try without getting further than before. This keeps its time linear in a level's length.
const PATIENCE: u32 = 1000;

/// A drop of more rows than this may be a trap, so walking over the edge is tried last.
const PLUNGE: i32 = 4;

/// Keys, and the ticks to hold them for.
type Word = (Keys, u32);

/// A body's tabled moves.
#[derive(Clone, Debug)]
pub(crate) struct Bot {
    /// `None` for a body too fast or too slow for tables.
    sprint: Option<Sprint>,
    scramble: Scramble,
}

/// A place on the route where the whole party stands, with the moves not yet tried from it.
struct Stop {
    /// An index into [`Route::parties`]. In a sprint, that is the party as it joined the sprint.
    party: usize,
    /// How many words lead here.
    words: usize,
    /// The flat ground that it sprints on, or last did.
    run: Run,
    next: Next,
}

enum Next {
    Sprint(Choice),
    Scramble(usize),
}

#[derive(Default)]
struct Memory {
    terrain: Terrain,
    recall: Recall,
    route: Route,
}

struct Route {
    stops: Vec<Stop>,
    parties: Vec<Party>,
    words: Vec<Word>,
    seen: FxHashSet<[i64; 3]>,
    /// The greatest spread of a party that was played on from.
    widest: i64,
}

impl Default for Route {
    /// With room for all but the hardest levels, so that those after the first allocate nothing.
    fn default() -> Self {
        let (mut seen, room) = (FxHashSet::default(), PATIENCE as usize / 2);
        seen.reserve(room);
        Self {
            stops: Vec::with_capacity(room),
            parties: Vec::with_capacity(room),
            words: Vec::with_capacity(room),
            seen,
            widest: 0,
        }
    }
}

impl Bot {
    pub fn new(body: &Body) -> Self {
        let holds = arc::useful_holds(body);
        Self { sprint: Sprint::new(body, &holds), scramble: Scramble::new(body, &holds) }
    }

    /// Whether it wins from `start`. If so, `witness`, which starts empty, holds the inputs; if not, it stays empty.
    pub fn play(&self, world: &World, start: State, witness: &mut Inputs, scratch: &mut Scratch) -> bool {
        let cell = world.cell_of(&start);
        if world.level.grid.index(cell.x, cell.y).is_none() {
            return false;
        }
        scratch.with(|Memory { terrain, recall, route }: &mut Memory, scratch| {
            let heading = if start.x < world.goal_x.end { 1 } else { -1 };
            terrain.read(world.level, heading);
            let mut player = Player::new(world, terrain, heading, recall);
            // Ramps can pull a party apart, which makes every later jump harder, so a second try forbids that.
            let (party, close) = (Party::around(world, start), world.body.tile / 2);
            if self.plan(party, i64::MAX, &mut player, route)
                || (route.widest > close && self.plan(party, close, &mut player, route))
            {
                // More than most routes need, so that a witness which is reused need not grow.
                witness.reserve(world.level.grid.width());
                witness.extend(route.words.iter().copied());
            }
            scratch.counters.ticks += player.ticks;
        });
        if witness.ticks() > Inputs::MAX_TICKS.into() {
            witness.clear();
        }
        witness.words().len() > 0
    }

    /// A depth-first search in which the bodies stay within `spread` of each other. If it wins, `route.words` is the way.
    fn plan(&self, party: Party, spread: i64, player: &mut Player, route: &mut Route) -> bool {
        let Player { world, terrain, heading, .. } = *player;
        let (Route { stops, parties, words, seen, widest }, tile) = (route, world.body.tile);
        let past_goals = (heading * world.goal_x.start).max(heading * world.goal_x.end) + tile;
        let course = self.sprint.as_ref().map(|sprint| Course::new(sprint, world, terrain, heading));
        let (mut furthest, mut patience, mut has_backed_up) = (i64::MIN, PATIENCE, false);
        *widest = 0;
        seen.clear();
        parties.clear();
        parties.push(party);
        stops.clear();
        stops.push(Stop { party: 0, words: 0, run: Run::NONE, next: Next::Scramble(0) });
        while let Some(stop) = stops.last_mut().filter(|_| patience > 0) {
            patience -= 1;
            words.truncate(stop.words);
            parties.truncate(stop.party + 1);
            // The run that the next stop is on, or last was, and whether it sprints.
            let reached = match (&mut stop.next, &course) {
                (Next::Sprint(choice), Some(course)) => match course.next_move(&stop.run, choice, words) {
                    Leads::ToTheGoal => return true,
                    Leads::ToRun(run) => Some((run, true)),
                    Leads::Along(run) => {
                        parties.push(course.carry(parties[stop.party], &run));
                        Some((run, false))
                    }
                    Leads::Nowhere => None,
                },
                (Next::Scramble(next), _) => {
                    parties.extend_from_within(stop.party..);
                    let party = &mut parties[stop.party + 1];
                    match self.scramble.play(next, party, player, words) {
                        Tried::Won => return true,
                        Tried::Stands if party.spread() <= spread => {
                            *widest = party.spread().max(*widest);
                            let joined = course.as_ref().and_then(|course| course.join(party, &stop.run));
                            Some((joined.unwrap_or(stop.run), joined.is_some()))
                        }
                        Tried::Stands | Tried::Failed => continue,
                        Tried::NoMoreMoves => None,
                    }
                }
                (Next::Sprint(_), None) => None,
            };
            let Some((run, sprints)) = reached else {
                stops.pop();
                has_backed_up = true;
                continue;
            };
            let party = parties.len() - 1;
            let (last, is_new, next) = if sprints {
                // A sprint always gains ground, so it can only come to a place again after backing up.
                let is_new = !has_backed_up || seen.insert([run.last / (tile / 4 + 1), run.row.into(), -1]);
                (run.last, is_new, Next::Sprint(Choice::default()))
            } else {
                (parties[party].span(heading).0, seen.insert(parties[party].likeness(world.body)), Next::Scramble(0))
            };
            if is_new && last <= past_goals {
                if last >= furthest + tile {
                    (furthest, patience) = (last, PATIENCE);
                }
                stops.push(Stop { party, words: words.len(), run, next });
            }
        }
        false
    }
}
