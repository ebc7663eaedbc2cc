//! Stock moves, played on the real body. They serve wherever a sprint does not: from rest, at walls and on ramps.

use super::party::Party;
use super::recall::Player;
use super::{PLUNGE, Word};
use crate::body::{Body, Keys, Outcome};

/// A word whose steering is towards the goal (1), away from it (-1) or none.
#[derive(Clone, Copy, Debug)]
struct Step {
    steering: i64,
    button: Keys,
    ticks: u32,
}

#[derive(Clone, Debug)]
struct Move {
    steps: Vec<Step>,
    /// How it steers afterwards, until the whole party stands.
    then: i64,
}

/// What came of a move.
pub(super) enum Tried {
    Won,
    /// The whole party stands somewhere.
    Stands,
    Failed,
    NoMoreMoves,
}

/// The moves, likeliest first.
#[derive(Clone, Debug)]
pub(super) struct Scramble {
    moves: Vec<Move>,
    /// The longest wait for a landing.
    longest_fall: u32,
}

impl Scramble {
    /// `holds` are ticks to hold the jump button for; the last makes a full jump.
    pub fn new(body: &Body, holds: &[u32]) -> Self {
        let go = |steering, ticks| Step { steering, button: Keys::NONE, ticks };
        let jump = |steering, ticks| Step { steering, button: Keys::JUMP, ticks };
        let beat = (body.tile / body.run_speed.max(1)).clamp(2, 256) as u32;
        let to_stop = (body.run_speed / body.ground_decel.max(1) + 1).min(256) as u32;
        let full = holds[holds.len() - 1];
        let mut delays = vec![0, beat / 2, beat / 4, beat * 3 / 4];
        delays.dedup();

        let mut moves = Vec::new();
        let mut add = |steps: &[Step], then| {
            moves.push(Move { steps: steps.iter().copied().filter(|step| step.ticks > 0).collect(), then });
        };
        add(&[go(1, beat)], 1);
        for &delay in &delays {
            holds.iter().rev().for_each(|&hold| add(&[go(1, delay), jump(1, hold), go(1, 1)], 1));
        }
        // Falling short on purpose, for narrow landings.
        for then in [0, -1] {
            for &delay in &delays[..2] {
                holds.iter().rev().for_each(|&hold| add(&[go(1, delay), jump(1, hold), go(then, 1)], then));
            }
            add(&[go(1, beat / 2)], then);
        }
        add(&[go(0, to_stop)], 0);
        add(&[jump(0, full / 2), jump(1, full - full / 2), go(1, 1)], 1);
        add(&[jump(1, 1), go(1, 1)], 1);
        for air_jumps in 1..=body.air_jumps.min(3) {
            for (delay, wait) in [(0, 1), (0, full / 2 + 1), (beat / 2, full / 2 + 1)] {
                let again = [jump(1, full), go(1, wait)].repeat(usize::from(air_jumps) + 1);
                add(&[&[go(1, delay)], &again[..]].concat(), 1);
            }
        }
        add(&[go(1, beat)], 1);
        Self { moves, longest_fall: 40 * u32::from(body.drop_ticks) }
    }

    /// Plays the move at `next`, which it counts on, and adds its words.
    pub fn play(&self, next: &mut usize, party: &mut Party, player: &mut Player, words: &mut Vec<Word>) -> Tried {
        let Some(Move { steps, then }) = self.moves.get(*next) else { return Tried::NoMoreMoves };
        // Walking on is the first move and again the last.
        let deepest =
            if *next == 0 { party.bodies()[0].y + i64::from(PLUNGE) * player.world.body.tile } else { i64::MAX };
        *next += 1;
        for step in steps {
            let keys = Keys::towards(player.heading * step.steering) | step.button;
            words.push((keys, step.ticks));
            if hold(party, player, keys, step.ticks, 0).is_none() {
                return Tried::Failed;
            } else if party.bodies().is_empty() {
                return Tried::Won;
            }
        }
        let (keys, mut ticks_left) = (Keys::towards(player.heading * then), self.longest_fall);
        while party.bodies().iter().any(|body| !body.grounded) {
            let Some(ticks @ 1..) = hold(party, player, keys, 0, ticks_left) else { return Tried::Failed };
            words.push((keys, ticks));
            ticks_left -= ticks;
        }
        party.merge();
        match party.bodies() {
            [] => Tried::Won,
            bodies if bodies.iter().any(|body| body.y > deepest) => Tried::Failed,
            _ => Tried::Stands,
        }
    }
}

/// Plays `keys` for `least` ticks, and then until each body has touched down, but for `most` ticks at most.
/// Returns how many ticks that was, or `None` if a body died.
fn hold(party: &mut Party, player: &mut Player, keys: Keys, least: u32, most: u32) -> Option<u32> {
    let (mut played, mut ticks) = ([0; 3], least);
    // The second round brings those that landed early up to the same tick.
    for most in [most, 0] {
        for index in (0..party.bodies().len()).rev() {
            let (body, mut outcome) = (&mut party.bodies_mut()[index], Outcome::Running);
            while outcome == Outcome::Running && (played[index] < ticks || (!body.grounded && played[index] < most)) {
                let until = if played[index] < ticks { ticks } else { most };
                let (more, after) = player.advance(index, body, keys, until - played[index]);
                (played[index], outcome) = (played[index] + more, after);
            }
            ticks = ticks.max(played[index]);
            match outcome {
                Outcome::Dead => return None,
                Outcome::Running => {}
                Outcome::Won => {
                    party.remove(index);
                    played[index] = played[party.bodies().len()];
                }
            }
        }
    }
    Some(ticks)
}
