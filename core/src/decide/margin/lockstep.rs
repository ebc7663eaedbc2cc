//! A character and its stand-ins as one game: all get the same keys, and all must win.

use smallvec::SmallVec;

use crate::decide::sides::past_side;
use crate::play::{Game, Keys, Outcome, Pose, Scale, mix};
use crate::{Cell, Level};

pub(super) struct Lockstep<'a, G> {
    /// The first is the character's own.
    pub games: Vec<&'a G>,
    /// So many of the first must meet every wall, and take off, in the same tick. Then so does any engine whose error
    /// lies between theirs, which would otherwise go its own way.
    pub alike: usize,
    /// Whether they may go out past the map's sides.
    pub may_leave: bool,
}

/// The state of each, until it wins.
pub(super) type Group<S> = SmallVec<[Option<S>; 12]>;

impl<G: Game> Lockstep<'_, G> {
    fn playing<'s>(&'s self, group: &'s Group<G::State>) -> impl Iterator<Item = (&'s G, &'s G::State)> {
        self.games.iter().zip(group).filter_map(|(game, state)| Some((*game, state.as_ref()?)))
    }

    /// The first that has not won. There is one in any group that a step leaves behind.
    fn leader<'s>(&'s self, group: &'s Group<G::State>) -> (&'s G, &'s G::State) {
        self.playing(group).next().expect("the last to win stays in its group")
    }

    /// How far the furthest is from the leader, sideways.
    pub fn spread(&self, group: &Group<G::State>) -> i64 {
        let x = self.pose(group).x;
        self.playing(group).map(|(game, state)| apart(game, game.pose(state).x, x)).max().unwrap_or(0)
    }

    /// Plays a tick. It fails with the place of one that dies, strays from the leader or leaves the map.
    pub fn try_step(&self, group: &mut Group<G::State>, keys: Keys) -> Result<Outcome, usize> {
        let (scale, mut lead, mut last_won) = (self.scale(), None, None);
        for (index, (game, place)) in self.games.iter().zip(group.iter_mut()).enumerate() {
            let Some(state) = place else { continue };
            let Pose { x: was_at, y: was_y, has_footing: stood, .. } = game.pose(state);
            match game.step(state, keys) {
                Outcome::Dead => return Err(index),
                Outcome::Won => last_won = Some((index, place.take())),
                Outcome::Running => {
                    let Pose { x, y, has_footing, .. } = game.pose(state);
                    let takes_off = stood && !has_footing && y < was_y;
                    let (lead_was_at, lead_x, lead_y, lead_takes_off) = *lead.get_or_insert((was_at, x, y, takes_off));
                    let is_out_of_step = index < self.alike && takes_off != lead_takes_off;
                    let most = match index < self.alike {
                        true => apart(*game, was_at, lead_was_at) + scale.px / 200 + 2,
                        false => scale.tile / 2,
                    };
                    let has_left = !self.may_leave && past_side(*game, x)[1] >= 0;
                    if apart(*game, x, lead_x) > most || (y - lead_y).abs() > scale.tile || has_left || is_out_of_step {
                        return Err(index);
                    }
                }
            }
        }
        let Some((index, state)) = last_won.filter(|_| lead.is_none()) else { return Ok(Outcome::Running) };
        group[index] = state;
        Ok(Outcome::Won)
    }
}

fn apart(game: &impl Game, one: i64, other: i64) -> i64 {
    let straight = (one - other).abs();
    if game.wraps() { straight.min(game.level().grid.width() as i64 * game.scale().tile - straight) } else { straight }
}

impl<G: Game> Game for Lockstep<'_, G> {
    type State = Group<G::State>;

    const DETAILS: u8 = G::DETAILS;

    fn level(&self) -> &Level {
        self.games[0].level()
    }

    fn scale(&self) -> Scale {
        self.games[0].scale()
    }

    fn spawn(&self, cell: Cell, nudge: i64) -> Option<Self::State> {
        self.games.iter().map(|game| game.spawn(cell, nudge).map(Some)).collect()
    }

    fn step(&self, group: &mut Self::State, keys: Keys) -> Outcome {
        self.try_step(group, keys).unwrap_or(Outcome::Dead)
    }

    fn is_dead(&self, group: &Self::State) -> bool {
        self.playing(group).any(|(game, state)| game.is_dead(state))
    }

    /// The leader's, with footing only if all have it.
    fn pose(&self, group: &Self::State) -> Pose {
        let (game, state) = self.leader(group);
        let pose = game.pose(state);
        let has_footing = pose.has_footing && self.playing(group).all(|(game, state)| game.pose(state).has_footing);
        Pose { has_footing, grounded: pose.grounded && has_footing, ..pose }
    }

    fn moves(&self, group: &Self::State, detail: u8) -> impl Iterator<Item = (Keys, u32)> {
        let (game, state) = self.leader(group);
        game.moves(state, detail).collect::<SmallVec<[_; 12]>>().into_iter()
    }

    fn bucket(&self, group: &Self::State, detail: u8) -> u64 {
        let ((game, state), spread) = (self.leader(group), self.spread(group) * 8 / self.scale().tile);
        mix(game.bucket(state, detail), (spread as u64) << 1 | u64::from(self.pose(group).has_footing))
    }

    fn is_turning_point(&self, before: &Self::State, after: &Self::State) -> bool {
        let ((game, from), (_, to)) = (self.leader(before), self.leader(after));
        game.is_turning_point(from, to) || (self.pose(after).has_footing && !self.pose(before).has_footing)
    }

    fn stage(&self, group: &Self::State) -> u64 {
        let (game, state) = self.leader(group);
        game.stage(state)
    }
}
