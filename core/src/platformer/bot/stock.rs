//! Plays timed moves on the real body. They serve where the tabled arcs do not: from rest, at walls and on ramps.

use super::copies::Copies;
use super::tick_cache::CachedWorld;
use super::{DEEP_DROP, Word};
use crate::platformer::body::moves::timed::TimedMove;
use crate::platformer::body::{Keys, Outcome};

/// The longest wait for a landing, in quarters of a second.
const LONGEST_FALL: u32 = 40;

/// What came of a move.
pub(super) enum Tried<T = ()> {
    Won,
    /// Every copy stands somewhere.
    Stands(T),
    Failed,
    NoMoreMoves,
}

/// Plays one move, and adds its words.
pub(super) fn play(stock: &TimedMove, copies: &mut Copies, cached: &mut CachedWorld, words: &mut Vec<Word>) -> Tried {
    let deep = copies.bodies()[0].y + i64::from(DEEP_DROP) * cached.world.body.tile;
    for step in &stock.steps {
        let keys = Keys::towards(cached.heading * step.steering) | step.button;
        words.push((keys, step.ticks));
        if hold(copies, cached, keys, step.ticks, 0).is_none() {
            return Tried::Failed;
        } else if copies.bodies().is_empty() {
            return Tried::Won;
        }
    }
    let keys = Keys::towards(cached.heading * stock.then);
    let mut ticks_left = LONGEST_FALL * u32::from(cached.world.body.drop_ticks);
    while copies.bodies().iter().any(|body| !body.grounded) {
        let Some(ticks @ 1..) = hold(copies, cached, keys, 0, ticks_left) else { return Tried::Failed };
        words.push((keys, ticks));
        ticks_left -= ticks;
    }
    copies.merge();
    match copies.bodies() {
        [] => Tried::Won,
        bodies if stock.shuns_drops && bodies.iter().any(|body| body.y > deep) => Tried::Failed,
        _ => Tried::Stands(()),
    }
}

/// Plays `keys` for `least` ticks, and then until each body has touched down, but for `most` ticks at most.
/// Returns how many ticks that was, or `None` if a body died.
fn hold(copies: &mut Copies, cached: &mut CachedWorld, keys: Keys, least: u32, most: u32) -> Option<u32> {
    let (mut played, mut ticks) = ([0; 3], least);
    // The second round brings those that landed early up to the same tick.
    for most in [most, 0] {
        for index in (0..copies.bodies().len()).rev() {
            let (body, mut outcome) = (&mut copies.bodies_mut()[index], Outcome::Running);
            while outcome == Outcome::Running && (played[index] < ticks || (!body.grounded && played[index] < most)) {
                let until = if played[index] < ticks { ticks } else { most };
                let (more, after) = cached.advance(index, body, keys, until - played[index]);
                (played[index], outcome) = (played[index] + more, after);
            }
            ticks = ticks.max(played[index]);
            match outcome {
                Outcome::Dead => return None,
                Outcome::Running => {}
                Outcome::Won => {
                    copies.remove(index);
                    played[index] = played[copies.bodies().len()];
                }
            }
        }
    }
    Some(ticks)
}
