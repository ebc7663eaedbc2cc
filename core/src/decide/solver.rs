use super::audit::{self, Audit, Survey};
use super::prove::prove_into;
use super::{Character, Setup};
use crate::play::{Appearance, Frames, Inputs, Playback, Player, Story, Verdict};
use crate::{Error, Finding, Level, Scratch};

/// All that the verifier asks, of whichever character. Every [`Character`] is one.
pub trait Solver: Send + Sync {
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

    /// What a replay of `inputs` does with the level's things.
    fn story(&self, _level: &Level, _inputs: &Inputs) -> Story {
        Story::default()
    }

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
        Playback::new(self.enter(level), inputs, nudge).map(Playback::frames)
    }

    fn is_won_by(&self, level: &Level, inputs: &Inputs) -> bool {
        Playback::wins(self.enter(level), inputs)
    }

    fn appearance(&self) -> Appearance {
        Player::appearance(self)
    }
}
