use std::fmt;

use super::{Body, Inputs, State, World};
use crate::play::{Frame, Playback};
use crate::{Error, Level};

/// Inputs played one tick at a time, with no shortcuts. It ends with the inputs, a win or a death.
#[derive(Clone)]
pub struct Replay<'a>(Playback<'a, World<'a>, State>);

impl Body {
    /// Plays `inputs` from the spawn. Fails if there is none, or if the body does not fit there.
    pub fn replay<'a>(&'a self, level: &'a Level, inputs: &'a Inputs) -> Result<Replay<'a>, Error> {
        self.replay_nudged(level, inputs, 0.0)
    }

    /// As [`Body::replay`], but starting `nudge` pixels further right, which shows whether a route has margin.
    pub fn replay_nudged<'a>(&'a self, level: &'a Level, inputs: &'a Inputs, nudge: f64) -> Result<Replay<'a>, Error> {
        Playback::new(World::new(self, level), inputs, nudge).map(Replay)
    }
}

impl Replay<'_> {
    /// The body now: at the spawn, before the first tick.
    pub fn frame(&self) -> Frame {
        self.0.frame()
    }

    /// Plays to the end.
    pub fn finish(self) -> Frame {
        self.0.finish()
    }
}

impl Iterator for Replay<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.0.next_frame()
    }
}

impl fmt::Debug for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("frame", &self.frame()).finish_non_exhaustive()
    }
}
