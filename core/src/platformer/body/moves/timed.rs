//! Timed moves, for the bot. Their keys are fixed beforehand, so that several copies of the body can share them.

use crate::platformer::body::{Body, Keys};

/// A word whose steering is towards the goal (1), away from it (-1) or none.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub steering: i64,
    pub button: Keys,
    pub ticks: u32,
}

#[derive(Clone, Debug)]
pub struct TimedMove {
    pub steps: Vec<Step>,
    /// How it steers afterwards, until the body stands.
    pub then: i64,
    /// Whether it fails if it ends far below where it began.
    pub shuns_drops: bool,
}

impl TimedMove {
    /// The likeliest first. `holds` are ticks to hold the jump button for; the last makes a full jump.
    pub fn all(body: &Body, holds: &[u32]) -> Vec<Self> {
        let go = |steering, ticks| Step { steering, button: Keys::NONE, ticks };
        let jump = |steering, ticks| Step { steering, button: Keys::JUMP, ticks };
        let one_tile = body.ticks_per_tile();
        let to_stop = (body.run_speed / body.ground_decel.max(1) + 1).min(256) as u32;
        let full = holds[holds.len() - 1];
        let mut delays = vec![0, one_tile / 2, one_tile / 4, one_tile * 3 / 4];
        delays.dedup();

        let mut moves = Vec::new();
        let mut add = |steps: &[Step], then| {
            let steps = steps.iter().copied().filter(|step| step.ticks > 0).collect();
            // Walking on is the first move, and again the last, when a drop is all that is left.
            moves.push(Self { steps, then, shuns_drops: moves.is_empty() });
        };
        add(&[go(1, one_tile)], 1);
        for &delay in &delays {
            holds.iter().rev().for_each(|&hold| add(&[go(1, delay), jump(1, hold), go(1, 1)], 1));
        }
        // Falling short on purpose, for narrow landings.
        for then in [0, -1] {
            for &delay in &delays[..2] {
                holds.iter().rev().for_each(|&hold| add(&[go(1, delay), jump(1, hold), go(then, 1)], then));
            }
            add(&[go(1, one_tile / 2)], then);
        }
        add(&[go(0, to_stop)], 0);
        add(&[jump(0, full / 2), jump(1, full - full / 2), go(1, 1)], 1);
        add(&[jump(1, 1), go(1, 1)], 1);
        for air_jumps in 1..=body.air_jumps.min(3) {
            for (delay, wait) in [(0, 1), (0, full / 2 + 1), (one_tile / 2, full / 2 + 1)] {
                let again = [jump(1, full), go(1, wait)].repeat(usize::from(air_jumps) + 1);
                add(&[&[go(1, delay)], &again[..]].concat(), 1);
            }
        }
        add(&[go(1, one_tile)], 1);
        moves
    }
}
