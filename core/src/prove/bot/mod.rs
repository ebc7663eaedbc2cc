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
#[cfg(test)]
mod tests;
mod widen;

use rustc_hash::FxHashSet;

use self::party::Party;
use self::recall::{Player, Recall};
use self::scramble::Scramble;
use self::sprint::{Choice, Course, Run, Sprint};
use crate::Scratch;
use crate::body::{Body, Inputs, Keys, State, World};

/// The moves that it may try without getting further than before. This keeps its time linear in a level's length.
const PATIENCE: u32 = 1500;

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
    party: Party,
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
    recall: Recall,
    route: Route,
}

#[derive(Default)]
struct Route {
    stops: Vec<Stop>,
    words: Vec<Word>,
    seen: FxHashSet<[i64; 3]>,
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
        scratch.with(|Memory { recall, route }: &mut Memory, scratch| {
            let mut player = Player::new(world, recall);
            if self.plan(Party::around(world, start), &mut player, route) {
                witness.extend(route.words.iter().copied());
            }
            scratch.counters.ticks += player.ticks;
        });
        if witness.ticks() > Inputs::MAX_TICKS.into() {
            witness.clear();
        }
        witness.words().len() > 0
    }

    /// A depth-first search. If it wins, `route.words` holds the way.
    fn plan(&self, party: Party, player: &mut Player, route: &mut Route) -> bool {
        let (world, Route { stops, words, seen }) = (player.world, route);
        let heading = if party.bodies()[0].x < world.goal_x.end { 1 } else { -1 };
        let past_goals = (heading * world.goal_x.start).max(heading * world.goal_x.end) + world.body.tile;
        let course = self.sprint.as_ref().map(|sprint| Course::new(sprint, world, heading));
        let (mut furthest, mut patience, mut has_backed_up) = (i64::MIN, PATIENCE, false);
        seen.clear();
        stops.clear();
        stops.push(Stop { party, words: 0, run: Run::NONE, next: Next::Scramble(0) });
        while let Some(stop) = stops.last_mut().filter(|_| patience > 0) {
            patience -= 1;
            words.truncate(stop.words);
            let mut party = stop.party;
            let reached = match (&mut stop.next, &course) {
                (Next::Sprint(choice), Some(course)) => course.next_move(&stop.run, choice, &mut party, words),
                (Next::Scramble(index), _) => match self.scramble.play(index, heading, &mut party, player, words) {
                    Tried::Reached(_) => Tried::Reached(course.as_ref().and_then(|it| it.join(&party, &stop.run))),
                    other => other,
                },
                (Next::Sprint(_), None) => Tried::NoMoreMoves,
            };
            let run = match reached {
                Tried::Won => return true,
                Tried::Reached(run) => run,
                Tried::Failed => continue,
                Tried::NoMoreMoves => {
                    stops.pop();
                    has_backed_up = true;
                    continue;
                }
            };
            let (last, _) = party.span(heading);
            // A sprint always gains ground, so it can only come to a place again after backing up.
            let is_new = (run.is_some() && !has_backed_up) || seen.insert(party.likeness(world.body, run.is_some()));
            if !is_new || last > past_goals {
                continue;
            }
            if last >= furthest.saturating_add(world.body.tile) {
                (furthest, patience) = (last, PATIENCE);
            }
            let next = if run.is_some() { Next::Sprint(Choice::default()) } else { Next::Scramble(0) };
            let run = run.unwrap_or(stop.run);
            stops.push(Stop { party, words: words.len(), run, next });
        }
        false
    }
}

/// What came of trying the next move from a [`Stop`].
enum Tried {
    Won,
    /// The party stands somewhere; on this run, if it can sprint.
    Reached(Option<Run>),
    Failed,
    NoMoreMoves,
}
