use std::fmt;

use super::decimal::Decimal;
use super::{Body, Flaw, Inputs, Keys, Outcome, State, World};
use crate::{Error, ErrorKind, Level};

/// The body after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The tick, from 1. The start is tick 0.
    pub tick: u64,
    /// The keys held in it.
    pub keys: Keys,
    /// The middle of the box, in pixels from the grid's left edge.
    pub x: f64,
    /// The feet, in pixels below the grid's top edge.
    pub y: f64,
    /// Whether it stands on something.
    pub grounded: bool,
    /// How the run stands.
    pub outcome: Outcome,
}

/// Inputs played one tick at a time, with no shortcuts. It ends with the inputs, a win or a death.
#[derive(Clone)]
pub struct Replay<'a> {
    world: World<'a>,
    inputs: &'a Inputs,
    word: usize,
    ticks_of_word: u32,
    state: State,
    tick: u64,
    keys: Keys,
    outcome: Outcome,
}

impl Body {
    /// Plays `inputs` from the spawn. Fails if there is none, or if the body does not fit there.
    pub fn replay<'a>(&'a self, level: &'a Level, inputs: &'a Inputs) -> Result<Replay<'a>, Error> {
        self.replay_nudged(level, inputs, 0.0)
    }

    /// As [`Body::replay`], but starting `nudge` pixels further right, which shows whether a route has margin.
    pub fn replay_nudged<'a>(&'a self, level: &'a Level, inputs: &'a Inputs, nudge: f64) -> Result<Replay<'a>, Error> {
        let units = Decimal::new(nudge.abs()).and_then(|size| i32::try_from(size.nearest(self.px, 1)).ok());
        let units = i64::from(units.ok_or_else(|| {
            let most = i64::from(i32::MAX) / self.px;
            Error::setting("nudge", format!("must be from -{most} to {most} pixels, not {nudge:?}"))
        })?);
        let world = World::new(self, level);
        let state = world.start(if nudge < 0.0 { -units } else { units }).map_err(|flaw| match flaw {
            Flaw::NoSpawn => Error::new(ErrorKind::Setting, "the level has no spawn"),
            Flaw::BuriedSpawn(at) => {
                Error::new(ErrorKind::Setting, format!("the body is inside a wall at the spawn, {at}")).at(at)
            }
        })?;
        let (keys, outcome) = (Keys::NONE, Outcome::Running);
        Ok(Replay { world, inputs, word: 0, ticks_of_word: 0, state, tick: 0, keys, outcome })
    }
}

impl Replay<'_> {
    /// The body now: at the spawn, before the first tick.
    pub fn frame(&self) -> Frame {
        let (x, y) = (self.world.body.pixels(self.state.x), self.world.body.pixels(self.state.y));
        Frame { tick: self.tick, keys: self.keys, x, y, grounded: self.state.grounded, outcome: self.outcome }
    }

    /// Plays to the end.
    pub fn finish(mut self) -> Frame {
        while self.advance().is_some() {}
        self.frame()
    }

    fn advance(&mut self) -> Option<()> {
        let (keys, ticks) = self.inputs.word(self.word).filter(|_| self.outcome == Outcome::Running)?;
        self.ticks_of_word += 1;
        if self.ticks_of_word == ticks {
            (self.word, self.ticks_of_word) = (self.word + 1, 0);
        }
        (self.tick, self.keys) = (self.tick + 1, keys);
        self.outcome = self.world.tick_plainly(&mut self.state, keys);
        Some(())
    }
}

impl Iterator for Replay<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.advance().map(|()| self.frame())
    }
}

impl fmt::Debug for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("frame", &self.frame()).finish_non_exhaustive()
    }
}
