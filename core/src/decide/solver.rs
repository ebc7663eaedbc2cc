use super::audit::{self, Audit, Audited, Survey};
use super::margin::add_margin;
use super::mend::{Mend, mend};
use super::prove::prove_into;
use super::{Character, Setup};
use crate::play::{Appearance, Cause, Frames, Inputs, Playback, Player, Story, Verdict};
use crate::{Error, Finding, Level, Scratch};

/// All that the verifier asks, of whichever character. Every [`Character`] is one.
pub trait Solver: Send + Sync {
    /// Decides a level, reusing the memory of the witness in `verdict`.
    fn prove_into(&self, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict);

    /// A witness that needs no [`Solver::add_margin`] and has been played, if one is quickly found.
    fn win_with_room(&self, _level: &Level, _scratch: &mut Scratch) -> Option<Inputs> {
        None
    }

    /// Makes a witness one that also wins in an engine that is a little off. The finding says where it still does not.
    fn add_margin(&self, _level: &Level, _witness: &mut Inputs, _scratch: &mut Scratch) -> Option<Finding> {
        None
    }

    /// What would make an impossible level completable. It may put a better cause in place of the verdict's.
    fn mend(&self, _level: &Level, _cause: &mut Cause, _scratch: &mut Scratch) -> Mend {
        Mend::default()
    }

    /// What the checks of `audit` find in a level that has its verdict.
    fn audit(&self, audit: &Audit, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Audited;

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

    fn win_with_room(&self, level: &Level, scratch: &mut Scratch) -> Option<Inputs> {
        C::win_with_room(&Setup::new(self, level).ok()?, scratch)
    }

    fn add_margin(&self, level: &Level, witness: &mut Inputs, scratch: &mut Scratch) -> Option<Finding> {
        add_margin(&Setup::new(self, level).ok()?, witness, scratch)
    }

    fn mend(&self, level: &Level, cause: &mut Cause, scratch: &mut Scratch) -> Mend {
        Setup::new(self, level).map_or(Mend::default(), |setup| mend(&setup, cause, scratch))
    }

    fn audit(&self, audit: &Audit, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Audited {
        Setup::new(self, level).map_or(Audited::default(), |setup| audit.check(&setup, verdict, scratch))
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
