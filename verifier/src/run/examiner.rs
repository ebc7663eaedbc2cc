//! One seed's way from source to digest, in memory that the next seed reuses.

use std::time::Instant;

use tileproof_core::prove::Verdict;
use tileproof_core::{Counters, Digest, Scratch, Stage};

use super::panics;
use super::play::Started;
use crate::examined::Examined;
use crate::game::Player;
use crate::recipe::Recipe;
use crate::source::{Observer, SeedError, TIMEOUT, Worker};

/// One witness in this many is played back without the prover's shortcuts, as is each that is printed and has not just
/// been played.
const REPLAY_ONE_SEED_IN: u64 = 256;

/// How far a seed is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(crate) enum Depth {
    /// The level and its digest.
    Map,
    /// Also the verdict and the findings.
    Verdict,
    /// Also a plain replay of the witness, as one that will be printed needs.
    Replay,
    /// Also margin for the witness, or for a game's a shortening.
    Witness,
    /// Also a mend, which takes many times as long as the verdict.
    Evidence,
    /// The same without margin, since a page plays the route that its figures measure.
    Page,
}

pub(crate) struct Examiner<'r> {
    recipe: &'r Recipe,
    depth: Depth,
    worker: Box<dyn Worker + 'r>,
    player: Option<Box<dyn Player + 'r>>,
    scratch: Scratch,
    seen: Examined,
    is_closing: bool,
    pub(super) troubles: Troubles,
}

/// What went wrong since the pool last looked.
#[derive(Default)]
pub(super) struct Troubles {
    pub(super) has_failure: bool,
    pub(super) was_stopped: bool,
    pub(super) timeouts: u64,
}

impl<'r> Examiner<'r> {
    pub(crate) fn new(recipe: &'r Recipe, depth: Depth) -> Self {
        let hz = recipe.appearance().map(|it| it.hz).or(recipe.game.as_ref().map(|game| game.hz)).unwrap_or(1);
        let player = recipe.game.as_ref().map(|game| game.host.player(&game.settings));
        let seen = Examined::new(recipe.checks.warnings.clone(), hz);
        let (scratch, troubles) = Default::default();
        Self { recipe, depth, worker: recipe.source.worker(), player, scratch, seen, is_closing: false, troubles }
    }

    /// No seed follows the next, which is therefore given any fault that a source shows only at its end.
    pub(crate) fn close_after_next(&mut self) {
        self.is_closing = true;
    }

    pub(crate) fn examine(&mut self, seed: u64) -> &Examined {
        self.examine_observed(seed, &mut |_, _, _| {})
    }

    /// Also shows `observer` the level after each stage that makes it.
    pub(crate) fn examine_observed(&mut self, seed: u64, observer: Observer<'_>) -> &Examined {
        self.seen.findings.clear();
        self.seen.timings.clear();
        (self.seen.survey, self.seen.story, self.seen.play) = Default::default();
        (self.seen.with_margin, self.seen.mend, self.seen.traps) = Default::default();
        self.scratch.counters = Counters::default();
        let mut attempt = panics::catch(|| self.attempt(seed, observer)).unwrap_or_else(|panic| {
            *self = Self::new(self.recipe, self.depth);
            Err(panic)
        });
        if std::mem::take(&mut self.is_closing) {
            attempt = attempt.and_then(|digest| self.close().map(|()| digest));
        }
        let Self { seen, troubles, .. } = self;
        (seen.seed, seen.file, seen.counters) = (seed, self.recipe.source.file(seed), self.scratch.counters);
        seen.digest = attempt;
        if seen.digest.is_err() {
            (seen.verdict, seen.with_margin, seen.mend, seen.play, seen.remarks, seen.traps) = Default::default();
        }
        troubles.has_failure |= !seen.passed();
        if let Err(error) = &seen.digest {
            troubles.was_stopped |= error.was_stopped;
            troubles.timeouts += u64::from(error.kind == TIMEOUT);
        }
        seen
    }

    fn close(&mut self) -> Result<(), SeedError> {
        self.worker.close()?;
        self.player.iter_mut().try_for_each(|player| player.close())
    }

    /// Adds the survey to the seed last examined, which takes far longer than its verdict did.
    pub(crate) fn survey(&mut self) -> &Examined {
        if let Some((solver, verdict)) = self.recipe.solver().zip(self.seen.verdict.as_ref()) {
            self.seen.survey = solver.survey(&self.seen.level, verdict, &mut self.scratch);
        } else if let Some(play) = &self.seen.play {
            self.seen.survey.reached.clone_from(&play.played.reached);
        }
        &self.seen
    }

    fn attempt(&mut self, seed: u64, observer: Observer<'_>) -> Result<Digest, SeedError> {
        let mut watch = Stopwatch(Instant::now());
        self.make_level(seed, &mut watch, observer)?;
        let game = self.recipe.game.as_ref().filter(|game| game.makes_its_level || self.depth != Depth::Map);
        if let Some((game, player)) = game.zip(self.player.as_mut()) {
            let (given, mut digest) = ((!game.makes_its_level).then(|| self.seen.level.clone()), Digest::default());
            (self.seen.seed, self.seen.file) = (seed, self.recipe.source.file(seed));
            let (checks, seen, scratch) = (&self.recipe.checks, &mut self.seen, &mut self.scratch);
            let mut started = Started { game, checks, seen, scratch, watch: &mut watch };
            player.play(seed, given.as_ref(), &mut |session, shown| {
                started.examine(session, shown, self.depth).map(|found| digest = found)
            })?;
            return Ok(digest);
        }
        let (Examined { level, verdict, with_margin, mend, findings, remarks, timings, .. }, checks) =
            (&mut self.seen, &self.recipe.checks);
        let digest = remarks.digest(level.digest(&mut self.scratch));
        timings.hash = watch.lap();
        if self.depth == Depth::Map {
            return Ok(digest);
        }
        if let Some(solver) = &checks.solver {
            solver.prove_into(level, &mut self.scratch, verdict.get_or_insert_default());
            timings.prove = watch.lap();
        }
        let audited = checks.inspect(level, verdict.as_ref(), &mut self.scratch);
        findings.extend(audited.findings);
        if let Some(Verdict::Completable(witness)) = verdict.as_mut().filter(|_| checks.asks_about_witness()) {
            *witness = checks.add_margin(level, witness, &mut self.scratch, findings);
        }
        findings.extend(checks.left_out.then(|| remarks.left_out()).flatten());
        timings.check += watch.lap();
        let mut was_played = false;
        match (self.depth, verdict.as_mut().zip(checks.solver.as_ref())) {
            (Depth::Witness | Depth::Evidence, Some((Verdict::Completable(witness), solver)))
                if !checks.asks_about_witness() =>
            {
                *with_margin = solver.win_with_room(level, &mut self.scratch);
                was_played = with_margin.is_some();
                with_margin.get_or_insert_with(|| checks.add_margin(level, witness, &mut self.scratch, findings));
            }
            (Depth::Evidence | Depth::Page, Some((Verdict::Impossible(cause), solver))) => {
                *mend = solver.mend(level, cause, &mut self.scratch);
            }
            _ => {}
        }
        let is_shown = self.depth >= Depth::Replay || !findings.is_empty();
        self.seen.note_traps(checks, audited.rules_out_traps);
        let replayed = self.recipe.solver().zip(self.seen.witness());
        if let Some((solver, witness)) = replayed {
            let is_replayed = (is_shown && !was_played) || seed.is_multiple_of(REPLAY_ONE_SEED_IN);
            if is_replayed && !solver.is_won_by(&self.seen.level, witness) {
                return Err(SeedError::new(
                    "bad_witness",
                    "the witness lost when replayed; this is a bug in tileproof",
                ));
            } else if is_shown && !self.seen.level.things.is_empty() {
                self.seen.story = solver.story(&self.seen.level, witness);
            }
        }
        Ok(digest)
    }

    fn make_level(&mut self, seed: u64, watch: &mut Stopwatch, observer: Observer<'_>) -> Result<(), SeedError> {
        let Examined { level, findings, remarks, timings, .. } = &mut self.seen;
        let promiser = self.recipe.source.pipeline().filter(|_| self.depth != Depth::Map);
        let made = self.worker.level(seed, level, &mut self.scratch, &mut |stage, level, scratch| {
            match stage {
                Stage::Step(_) => timings.steps.push(watch.lap()),
                Stage::Layers => timings.layers = watch.lap(),
                _ => timings.generator = watch.lap(),
            }
            // Steps may change the map on purpose, so the generator answers only for its own work.
            if let (Stage::Generate, Some(pipeline)) = (stage, promiser) {
                pipeline.generator.check_promises(level, scratch, findings);
                timings.check = watch.lap();
            }
            observer(stage, level, scratch);
        });
        timings.generator += watch.lap();
        made.map(|made| *remarks = made)
    }
}

pub(super) struct Stopwatch(Instant);

impl Stopwatch {
    /// Nanoseconds since the last lap.
    pub(super) fn lap(&mut self) -> u64 {
        let before = std::mem::replace(&mut self.0, Instant::now());
        (self.0 - before).as_nanos() as u64
    }
}
