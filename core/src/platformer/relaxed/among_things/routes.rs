//! How many steps the model needs from each of its sets to a win, and to each gift that it does not track.

use std::cell::OnceCell;

use super::{Embodied, Lander, ReachedAmong, world_in};
use crate::map::flood::Links;
use crate::platformer::body::{Game, State};
use crate::platformer::relaxed::guide::{length_of, steps_of};
use crate::platformer::relaxed::model::{Model, Successors};
use crate::things::{Backdrop, Playing, ThingsGame};

/// The most distances that are kept to untracked gifts, over all of them.
const MAX_DISTANCES: usize = 1 << 25;
/// One more gift to fetch is worse than any way to the next.
const STEPS_PER_GIFT: u32 = 1 << 14;

pub(super) struct Routes {
    /// The sets of all copies are numbered in a row. Each copy's start here.
    firsts: Vec<usize>,
    back: Links,
    to_win: Vec<u32>,
    /// By their bits.
    gifts: Vec<Gift>,
}

#[derive(Default)]
struct Gift {
    /// The sets from which a tick touches it, and leaves a way to win.
    touched_from: Vec<usize>,
    steps: OnceCell<Vec<u32>>,
}

impl Routes {
    pub fn of<P: Embodied>(game: &ThingsGame<P>, reach: &ReachedAmong) -> Self {
        let mut firsts = vec![0];
        reach.copies.values().for_each(|copy| firsts.push(firsts[firsts.len() - 1] + copy.store.len()));
        let (mut back, mut winning, mut touches) = (Links::new(firsts[reach.copies.len()]), Vec::new(), Vec::new());
        let (mut backdrop, mut next) = (Backdrop::new(&game.board), Successors::default());
        let lander = Lander { game, untracked: &reach.untracked, precision: reach.precision };
        for (index, (situation, copy)) in reach.copies.iter().enumerate() {
            let world = &world_in(game, &mut backdrop, situation);
            for entry in 0..copy.store.len() {
                let (model, from) = (Model::new(world, &copy.layout), firsts[index] + entry);
                // Only a set that was dropped before its turn can fail here, and no state is looked up in those.
                _ = lander.step(&model, situation, copy.store.set(entry as u32), &mut next, |_, landing| {
                    let target =
                        landing.situation.as_ref().map_or(Some(index), |other| reach.copies.get_index_of(other));
                    let mut touch = |to| touches.extend(landing.touched.iter().map(|&bit| (bit, from, to)));
                    if landing.is_at_open_goal {
                        winning.push(from);
                        touch(None);
                    }
                    let Some(target) = target.filter(|_| !landing.is_dead) else { return };
                    for (zone, part) in reach.copies[target].split(landing.set) {
                        if let Some(holder) = reach.copies[target].store.holders(zone, part).next() {
                            back.add(firsts[target] + holder as usize, from);
                            touch(Some(firsts[target] + holder as usize));
                        }
                    }
                });
            }
        }
        let to_win = back.steps_from(winning);
        let mut gifts: Vec<_> = (0..reach.untracked.words().len() * 64).map(|_| Gift::default()).collect();
        for (bit, from, _) in touches.into_iter().filter(|(.., to)| to.is_none_or(|to| to_win[to] != u32::MAX)) {
            gifts[bit as usize].touched_from.push(from);
        }
        Self { firsts, back, to_win, gifts }
    }

    /// About how far a state is from a win. `None` is a proof that it has none.
    pub fn distance<P: Embodied>(
        &self,
        game: &ThingsGame<P>,
        reach: &ReachedAmong,
        state: &Playing<State>,
    ) -> Option<i64> {
        let (board, progress) = (&game.board, &state.situation.progress);
        let Some((index, _, copy)) = reach.copies.get_full(&reach.tracked(&state.situation)) else { return Some(0) };
        let holders: Vec<_> = copy.holders(&state.own).map(|entry| self.firsts[index] + entry as usize).collect();
        let to_win = steps_of(holders.iter().copied(), &self.to_win)?;
        let keeps_distances = self.to_win.len() * reach.untracked.count() as usize <= MAX_DISTANCES;
        let steps_to = |bit: u32| {
            let Gift { touched_from, steps } = &self.gifts[bit as usize];
            if !keeps_distances {
                return (!touched_from.is_empty()).then_some(0);
            }
            steps_of(holders.iter().copied(), steps.get_or_init(|| self.back.steps_from(touched_from.iter().copied())))
        };
        let (mut lacking, mut nearest) = (0, u32::MAX);
        for (item, it) in board.items.iter().enumerate().filter(|(_, it)| it.gifts.count_among(&reach.untracked) > 0) {
            let lack = board.lack(progress, item);
            let steps: Vec<_> = it.gifts.without(progress).iter().filter(|_| lack > 0).filter_map(steps_to).collect();
            if steps.len() < lack as usize {
                return None;
            }
            (lacking, nearest) = (lacking + lack, steps.into_iter().fold(nearest, u32::min));
        }
        let steps = if lacking == 0 { to_win } else { nearest.saturating_add(lacking.saturating_mul(STEPS_PER_GIFT)) };
        Some(length_of(steps, game.scale().tile))
    }
}
