//! Gives a witness margin, so that it also wins in an engine that is a little off.
//!
//! The character and its stand-ins follow the witness in [`Lockstep`]. Where one of them fails, a search finds a way
//! round that suits all, and they follow the witness again from where that ends.

mod lockstep;
mod route;

use self::lockstep::{Group, Lockstep};
use self::route::{Point, Rejoin, distance, route_of};
use super::search::{Ending, search};
use super::sides::past_side;
use super::{Character, Setup};
use crate::play::{Game, Inputs, Keys, Outcome};
use crate::{Cell, Finding, FindingKind, Scratch};

/// The searches for one way round: how many tenths of a second before the failure each starts, and the ticks that it
/// may play.
const TRIES: [(usize, u64); 4] = [(2, 6_000), (8, 12_000), (25, 30_000), (100, 100_000)];
/// All searches together get one part in this many of the character's budget, and so many ticks for each of the route.
const BUDGET_SHARE: u64 = 4;
const TICKS_PER_TICK: u64 = 16;
/// How long after a failure the route may be rejoined.
const DETOUR_SECONDS: usize = 4;

/// Replaces a winning `witness`. If a stand-in still loses with it, the finding says where.
pub(super) fn add_margin<C: Character>(
    setup: &Setup<C>,
    witness: &mut Inputs,
    scratch: &mut Scratch,
) -> Option<Finding> {
    let (level, stand_ins) = (setup.game.level(), setup.character.stand_ins());
    let others: Vec<_> = stand_ins.iter().map(|(_, stand_in)| stand_in.enter(level)).collect();
    if let Some(roomy) = C::win_with_room(setup, scratch) {
        *witness = roomy;
        scratch.counters.ticks += witness.ticks();
        if others.iter().all(|other| loses(setup, other, witness).is_none()) {
            return None;
        }
    }
    let own = setup.character.enter(level);
    let (mut games, mut group) = (vec![&own], Group::from_iter([Some(setup.start.clone())]));
    for (game, start) in others.iter().filter_map(|game| Some((game, game.start(0).ok()?))) {
        games.push(game);
        group.push(Some(start));
    }
    let route = route_of(&setup.game, setup.start.clone(), witness);
    if route.is_empty() || stand_ins.is_empty() {
        return None;
    }
    let alike = 1 + stand_ins.iter().take_while(|(it, _)| it.only_rounds).count();
    let may_leave = route.iter().any(|point| past_side(&setup.game, point.pose.x)[1] >= 0);
    let mut walk = Walk {
        team: Lockstep { games, alike, may_leave },
        route,
        hz: setup.character.appearance().hz as usize,
        keys: Vec::new(),
        stops: vec![Stop { group, played: 0, tick: 0 }],
        budget: setup.character.budget() / BUDGET_SHARE + TICKS_PER_TICK * witness.ticks(),
    };
    if walk.finish(scratch) {
        // The last keys are held a little longer, for an engine that is later still.
        let last = std::iter::repeat_n(walk.keys[walk.keys.len() - 1], walk.hz / 20);
        *witness = walk.keys.into_iter().chain(last).collect();
        if walk.team.games.len() > others.len() {
            return None;
        }
    }
    // One that was given up on may win all the same.
    let losers =
        stand_ins.iter().zip(&others).filter_map(|((it, _), game)| Some((it.engine, loses(setup, game, witness)?)));
    let (how, (tick, at)) = losers.min_by_key(|(_, (tick, _))| *tick)?;
    let message = format!("the witness loses in an engine {how}, and no route with more room was found");
    let way_there = witness.keys().take(tick).collect::<Inputs>().to_string();
    Some(Finding { witness: Some(way_there), ..Finding::suspected(FindingKind::FragileWitness, at, message) })
}

/// If a stand-in loses: the tick in which it parts from the character, and where the character is then.
fn loses<C: Character>(setup: &Setup<C>, other: &C::Game<'_>, witness: &Inputs) -> Option<(usize, Cell)> {
    let (game, mut own) = (&setup.game, setup.start.clone());
    let Ok(mut state) = other.start(0) else { return Some((1, game.cell_of(&own))) };
    let (mut has_won, mut is_near, mut last_near) = (false, true, (1, game.cell_of(&own)));
    for (tick, keys) in (1..).zip(witness.keys()) {
        has_won = has_won || game.step(&mut own, keys) == Outcome::Won;
        last_near = if is_near { (tick, game.cell_of(&own)) } else { last_near };
        match other.step(&mut state, keys) {
            Outcome::Won => return None,
            Outcome::Dead => break,
            Outcome::Running => is_near = distance(game.pose(&own), other.pose(&state)) <= game.scale().tile / 2,
        }
    }
    Some(last_near)
}

/// A place to search from.
struct Stop<S> {
    group: Group<S>,
    /// How many keys lead here.
    played: usize,
    /// The tick of the route that comes next.
    tick: usize,
}

struct Walk<'a, G: Game> {
    team: Lockstep<'a, G>,
    route: Vec<Point>,
    hz: usize,
    keys: Vec<Keys>,
    stops: Vec<Stop<G::State>>,
    /// The ticks that searches may still play.
    budget: u64,
}

impl<G: Game> Walk<'_, G> {
    /// Whether `keys` has come to win for those that are still in the team.
    fn finish(&mut self, scratch: &mut Scratch) -> bool {
        loop {
            let Err((tick, loser)) = self.follow(scratch) else { return true };
            let found = self.go_round(tick, &TRIES[..3], scratch).or_else(|| {
                let alike = std::mem::take(&mut self.team.alike);
                let found = self.go_round(tick, &TRIES[1..], scratch);
                self.team.alike = alike;
                found
            });
            match found {
                Some(Outcome::Won) => return true,
                Some(_) => {}
                // The character itself has come to fail on a way that the others needed.
                None if self.team.games.len() == 1 => return false,
                None => {
                    let dropped = if loser == 0 { self.team.games.len() - 1 } else { loser };
                    self.team.games.remove(dropped);
                    self.team.alike -= usize::from(dropped < self.team.alike);
                    self.stops.iter_mut().for_each(|stop| _ = stop.group.remove(dropped));
                }
            }
        }
    }

    /// Plays the route from the last stop. It fails with the route's tick, and the place in the team of who failed.
    fn follow(&mut self, scratch: &mut Scratch) -> Result<(), (usize, usize)> {
        let Self { team, route, hz, keys, stops, .. } = self;
        let Stop { group, played, tick: first } = &stops[stops.len() - 1];
        let (mut group, mut last_stop, end) = (group.clone(), *played, route.len() - 1);
        keys.truncate(*played);
        // The last keys are held on for those that are behind.
        for tick in (*first..=end + hz.div_ceil(4)).map(|tick| tick.min(end)) {
            keys.push(route[tick].keys);
            scratch.counters.ticks += 1;
            if team.try_step(&mut group, route[tick].keys).map_err(|loser| (tick, loser))? == Outcome::Won {
                return Ok(());
            }
            let (pose, Some(next)) = (team.pose(&group), route.get(tick + 1)) else { continue };
            if distance(pose, next.pose) > team.scale().tile && !team.games[0].wraps() {
                return Err((tick, 0));
            } else if pose.has_footing && group[0].is_some() && keys.len() > last_stop + *hz / 10 {
                last_stop = keys.len();
                stops.push(Stop { group: group.clone(), played: last_stop, tick: tick + 1 });
            }
        }
        Err((end, group.iter().position(Option::is_some).unwrap_or(0)))
    }

    /// Searches for a way past the route's tick `failed`. One that does not win ends in a stop.
    fn go_round(&mut self, failed: usize, tries: &[(usize, u64)], scratch: &mut Scratch) -> Option<Outcome> {
        let ticks = failed + 1..self.route.len().min(failed + 1 + DETOUR_SECONDS * self.hz);
        for &(tenths, budget) in tries {
            let is_early_enough = |stop: &Stop<_>| stop.played + tenths * self.hz / 10 <= self.keys.len();
            let from = self.stops.iter().rposition(is_early_enough).unwrap_or(0);
            let (stop, mut detour) = (&self.stops[from], Inputs::default());
            let mut target = Rejoin::new(&self.team, &self.route, stop.tick, ticks.clone());
            let found = search(&self.team, &stop.group, &mut target, budget.min(self.budget), &mut detour, scratch);
            self.budget = self.budget.saturating_sub(found.steps);
            if found.ending == Ending::Won && stop.played as u64 + detour.ticks() < u64::from(Inputs::MAX_TICKS / 2) {
                self.keys.truncate(stop.played);
                self.keys.extend(detour.keys());
                self.stops.truncate(from + 1);
                let Some(tick) = target.joined else { return Some(Outcome::Won) };
                self.stops.push(Stop { group: found.nearest, played: self.keys.len(), tick });
                return Some(Outcome::Running);
            }
        }
        None
    }
}
