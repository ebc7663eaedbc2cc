use super::decimal::Decimal;
use super::game::{Game, Outcome};
use super::inputs::{Inputs, Keys};
use crate::{Error, ErrorKind};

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

/// The frames of a replay, from the start as tick 0.
pub type Frames<'a> = Box<dyn Iterator<Item = Frame> + 'a>;

/// Inputs played in a game one tick at a time, with no shortcuts. It ends with the inputs, a win or a death.
// `S` is `G::State`, named apart so that a playback can stand in for one of a shorter life.
#[derive(Clone)]
pub(crate) struct Playback<'a, G, S> {
    game: G,
    inputs: &'a Inputs,
    word: usize,
    ticks_of_word: u32,
    state: S,
    tick: u64,
    keys: Keys,
    outcome: Outcome,
}

impl<'a, G: Game> Playback<'a, G, G::State> {
    /// Starts `nudge` pixels right of the spawn.
    pub fn new(game: G, inputs: &'a Inputs, nudge: f64) -> Result<Self, Error> {
        let px = game.scale().px;
        let units = Decimal::new(nudge.abs()).and_then(|size| i32::try_from(size.nearest(px, 1)).ok());
        let units = i64::from(units.ok_or_else(|| {
            let most = i64::from(i32::MAX) / px;
            Error::setting("nudge", format!("must be from -{most} to {most} pixels, not {nudge:?}"))
        })?);
        let state = game.start(if nudge < 0.0 { -units } else { units }).map_err(|cause| match cause.at {
            Some(at) => Error::new(ErrorKind::Setting, format!("{cause}, {at}")).at(at),
            None => Error::new(ErrorKind::Setting, cause.message),
        })?;
        let outcome = game.outcome_at_start(&state);
        Ok(Self { game, inputs, word: 0, ticks_of_word: 0, state, tick: 0, keys: Keys::NONE, outcome })
    }

    pub fn frames(mut self) -> Frames<'a>
    where
        G: 'a,
    {
        Box::new(std::iter::successors(Some(self.frame()), move |_| self.next_frame()))
    }

    pub fn wins(game: G, inputs: &'a Inputs) -> bool {
        Self::new(game, inputs, 0.0).is_ok_and(|playback| playback.finish().outcome == Outcome::Won)
    }

    pub fn frame(&self) -> Frame {
        let (pose, scale) = (self.game.pose(&self.state), self.game.scale());
        let (x, y) = (scale.pixels(pose.x), scale.pixels(pose.y));
        Frame { tick: self.tick, keys: self.keys, x, y, grounded: pose.grounded, outcome: self.outcome }
    }

    pub fn finish(mut self) -> Frame {
        while self.advance().is_some() {}
        self.frame()
    }

    pub fn next_frame(&mut self) -> Option<Frame> {
        self.advance().map(|()| self.frame())
    }

    fn advance(&mut self) -> Option<()> {
        let (keys, ticks) = self.inputs.word(self.word).filter(|_| self.outcome == Outcome::Running)?;
        self.ticks_of_word += 1;
        if self.ticks_of_word == ticks {
            (self.word, self.ticks_of_word) = (self.word + 1, 0);
        }
        (self.tick, self.keys) = (self.tick + 1, keys);
        self.outcome = self.game.step_plainly(&mut self.state, keys);
        Some(())
    }
}
