//! The way that a witness takes, and the search's target of getting back onto it.

use std::ops::Range;

use super::lockstep::{Group, Lockstep};
use crate::decide::search::Target;
use crate::play::{Game, Inputs, Keys, Outcome, Pose};

/// How many places of a route the search's guide looks at.
const SIGNPOSTS: usize = 48;

/// Where the character is before a tick.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub keys: Keys,
    pub pose: Pose,
    stage: u64,
    /// The length of the way from the start.
    travelled: i64,
}

/// Each tick of a witness, up to the one that wins.
pub(super) fn route_of<G: Game>(game: &G, mut state: G::State, witness: &Inputs) -> Vec<Point> {
    let mut route: Vec<Point> = Vec::with_capacity(witness.ticks() as usize);
    for keys in witness.keys() {
        let pose = game.pose(&state);
        let travelled = route.last().map_or(0, |last| last.travelled + distance(last.pose, pose));
        route.push(Point { keys, pose, stage: game.stage(&state), travelled });
        if game.step(&mut state, keys) != Outcome::Running {
            break;
        }
    }
    route
}

/// Height counts for less, or no jump would seem worth making.
pub(super) fn distance(one: Pose, other: Pose) -> i64 {
    (one.x - other.x).abs() + (one.y - other.y).abs() / 2
}

/// A win, or all standing close together where the route stands in one of some ticks.
pub(super) struct Rejoin<'a, G> {
    team: &'a Lockstep<'a, G>,
    route: &'a [Point],
    ticks: Range<usize>,
    signposts: Vec<Point>,
    /// The tick of the route to go on with.
    pub joined: Option<usize>,
}

impl<'a, G: Game> Rejoin<'a, G> {
    /// For a search that leaves the route at the tick `from`.
    pub fn new(team: &'a Lockstep<'a, G>, route: &'a [Point], from: usize, ticks: Range<usize>) -> Self {
        let way = &route[from.min(ticks.end - 1)..ticks.end];
        let signposts = way.iter().rev().step_by(way.len().div_ceil(SIGNPOSTS)).copied().collect();
        Self { team, route, ticks, signposts, joined: None }
    }
}

impl<G: Game> Target<Group<G::State>> for Rejoin<'_, G> {
    fn is_reached(&mut self, group: &Group<G::State>, outcome: Outcome) -> bool {
        if outcome != Outcome::Running {
            return outcome == Outcome::Won;
        }
        let (pose, tile) = (self.team.pose(group), self.team.scale().tile);
        if pose.has_footing {
            let is_alike = |Point { pose: its, .. }: Point| its.has_footing && its.pace == pose.pace;
            let alike = self.ticks.clone().filter(|&tick| is_alike(self.route[tick]));
            let near = alike.map(|tick| (distance(self.route[tick].pose, pose), tick)).filter(|it| it.0 <= tile / 12);
            let nearest = near.filter(|&(_, tick)| self.route[tick].stage == self.team.stage(group)).min();
            self.joined = nearest.map(|(_, tick)| tick).filter(|_| self.team.spread(group) <= tile / 4);
        }
        self.joined.is_some()
    }

    fn distance(&mut self, group: &Group<G::State>) -> Option<i64> {
        let (pose, stage, end) = (self.team.pose(group), self.team.stage(group), self.signposts[0].travelled);
        let by = |post: &Point| (post.stage != stage, 2 * distance(post.pose, pose) + end - post.travelled);
        let (is_astray, left) = self.signposts.iter().map(by).min()?;
        Some(left + i64::from(is_astray) * end + 4 * self.team.spread(group))
    }
}
