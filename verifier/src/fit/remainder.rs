//! The error that a fitted body leaves.

use tileproof_core::body::{Frame, Outcome, Replay};

use crate::formats::trace::Sample;

pub(crate) struct Remainder {
    /// How many rows were compared. A win ends that; a death does not, or a body could match by dying early.
    pub(crate) rows: usize,
    /// The greatest distance along an axis.
    pub(crate) worst: f64,
    pub(crate) worst_tick: u64,
    /// The first tick that is off by more than the tolerance.
    pub(crate) parting: Option<u64>,
    /// The last frame that was played.
    pub(crate) end: Frame,
}

impl Remainder {
    /// `offset` is added to the model's positions.
    pub(crate) fn of(mut replay: Replay, samples: &[Sample], offset: [f64; 2], tolerance: f64) -> Self {
        let mut left = Self { rows: 0, worst: 0.0, worst_tick: 0, parting: None, end: replay.frame() };
        for sample in samples {
            while left.end.tick < sample.tick
                && let Some(next) = replay.next()
            {
                left.end = next;
            }
            if left.end.tick < sample.tick && left.end.outcome == Outcome::Won {
                break;
            }
            let distance = (sample.x - left.end.x - offset[0]).abs().max((sample.y - left.end.y - offset[1]).abs());
            if left.rows == 0 || distance > left.worst {
                (left.worst, left.worst_tick) = (distance, sample.tick);
            }
            left.parting = left.parting.or((distance > tolerance).then_some(sample.tick));
            left.rows += 1;
        }
        left
    }
}
