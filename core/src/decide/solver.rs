use std::any::Any;

use super::audit::{self, Audit, Survey};
use super::character::{Appearance, Character, Setup};
use super::prove::prove_into;
use crate::play::{Frame, Inputs, Outcome, Playback, Verdict};
use crate::{Error, Finding, Level, Scratch};

/// The frames of a replay, from the start as tick 0.
pub type Frames<'a> = Box<dyn Iterator<Item = Frame> + 'a>;

/// All that the verifier asks, of whichever character. Every [`Character`] is one.
pub trait Solver: Any + Send + Sync {
    /// Decides a level, reusing the memory of the witness in `verdict`.
    fn prove_into(&self, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict);

    /// What the checks of `audit` find in a level that has its verdict.
    fn audit(&self, audit: &Audit, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Vec<Finding>;

    /// Where the character can get to, for drawing. It is empty if the character cannot start.
    fn survey(&self, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Survey;

    /// Plays `inputs` with no shortcuts, from `nudge` pixels right of the spawn.
    fn replay<'a>(&'a self, level: &'a Level, inputs: &'a Inputs, nudge: f64) -> Result<Frames<'a>, Error>;

    /// Whether a replay of `inputs` ends in a win.
    fn is_won_by(&self, level: &Level, inputs: &Inputs) -> bool;

    /// How to show the character.
    fn appearance(&self) -> Appearance;
}

impl<C: Character> Solver for C {
    fn prove_into(&self, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict) {
        prove_into(self, level, scratch, verdict);
    }

    fn audit(&self, audit: &Audit, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Vec<Finding> {
        Setup::new(self, level).map_or(Vec::new(), |setup| audit.check(&setup, verdict, scratch))
    }

    fn survey(&self, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Survey {
        Setup::new(self, level).map_or(Survey::default(), |setup| audit::survey(&setup, verdict, scratch))
    }

    fn replay<'a>(&'a self, level: &'a Level, inputs: &'a Inputs, nudge: f64) -> Result<Frames<'a>, Error> {
        let mut playback = Playback::new(self.enter(level), inputs, nudge)?;
        Ok(Box::new(std::iter::successors(Some(playback.frame()), move |_| playback.next_frame())))
    }

    fn is_won_by(&self, level: &Level, inputs: &Inputs) -> bool {
        Playback::new(self.enter(level), inputs, 0.0).is_ok_and(|playback| playback.finish().outcome == Outcome::Won)
    }

    fn appearance(&self) -> Appearance {
        Character::appearance(self)
    }
}
