//! What is known of one seed. It is plain data: a run fills it in, and summaries, pictures and reports only read it.

mod mend;
mod record;
mod timings;

use std::collections::BTreeMap;

pub(crate) use mend::MendRecord;
pub(crate) use record::{CauseRecord, EventRecord, FindingRecord, SeedRecord};
use tileproof_core::audit::Survey;
use tileproof_core::body::Inputs;
use tileproof_core::internal::{Ending, Mend, Played, Run, Story};
use tileproof_core::prove::{Cause, Verdict};
use tileproof_core::{Cell, Counters, Digest, Finding, FindingKind, Level};
pub(crate) use timings::Timings;

use crate::base::{Problem, problem};
use crate::checks::Checks;
use crate::formats::import::Remarks;
use crate::source::SeedError;

pub(crate) struct Examined {
    pub(crate) seed: u64,
    /// The file that the seed stands for, if it has one.
    pub(crate) file: Option<String>,
    /// The level's digest, or why there is no level. After an error, `level` means nothing.
    pub(crate) digest: Result<Digest, SeedError>,
    pub(crate) level: Level,
    /// If there was a level, and a character to prove it for.
    pub(crate) verdict: Option<Verdict>,
    /// The verdict's witness with margin added, if it may be printed and no check has added that already.
    pub(crate) with_margin: Option<Inputs>,
    /// What would make an impossible level completable. It is empty unless the seed is to be shown.
    pub(crate) mend: Mend,
    /// In the verdict's place, if the recipe has a game.
    pub(crate) play: Option<Play>,
    /// What the witness does with the level's things, if it may be printed.
    pub(crate) story: Story,
    pub(crate) findings: Vec<Finding>,
    /// If `soft_lock` is checked.
    pub(crate) traps: Option<Traps>,
    /// Findings of these kinds do not fail it.
    pub(crate) warnings: Vec<FindingKind>,
    /// What the level's file holds beside the level.
    pub(crate) remarks: Remarks,
    /// Where the character can get to. It is empty unless it was asked for.
    pub(crate) survey: Survey,
    /// The character's ticks in a second.
    pub(crate) hz: u32,
    pub(crate) timings: Timings,
    pub(crate) counters: Counters,
}

/// What is known of a level's soft-locks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Traps {
    /// At least one is proved.
    Found,
    RuledOut,
    Open,
}

impl Traps {
    /// Each of the three by name, with its count.
    pub(crate) fn counted(counts: &BTreeMap<String, u64>) -> [(&'static str, u64); 3] {
        [Self::RuledOut, Self::Found, Self::Open].map(|it| (it.name(), counts.get(it.name()).copied().unwrap_or(0)))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::RuledOut => "ruled_out",
            Self::Open => "left_open",
        }
    }
}

/// What playing a game showed.
pub(crate) struct Play {
    pub(crate) played: Played,
    /// If the game shows no level, and is drawn on a blank one: the game's cell that is its top left.
    pub(crate) corner: Option<Cell>,
    /// How the witnesses of its findings play, by their text, if they may be shown.
    pub(crate) ways: BTreeMap<String, Run>,
}

impl Examined {
    pub(crate) fn new(warnings: Vec<FindingKind>, hz: u32) -> Self {
        let (seed, file, level, verdict, story, findings, remarks, survey, timings, counters) = Default::default();
        let digest = Ok(Digest::default());
        Self {
            seed,
            file,
            digest,
            level,
            verdict,
            with_margin: None,
            mend: Mend::default(),
            play: None,
            story,
            findings,
            traps: None,
            warnings,
            remarks,
            survey,
            hz,
            timings,
            counters,
        }
    }

    /// Call it once the findings are in. `is_exhaustive` is whether a check without findings proves that there are none.
    pub(crate) fn note_traps(&mut self, checks: &Checks, is_exhaustive: bool) {
        let surest = self.findings.iter().filter(|it| it.kind == FindingKind::SoftLock).map(|it| it.proved).max();
        self.traps = (checks.audit.soft_lock && checks.is_proved()).then_some(match surest {
            Some(true) => Traps::Found,
            None if is_exhaustive => Traps::RuledOut,
            _ => Traps::Open,
        });
    }

    /// For a seed that was taken no further than its map, and gave no error.
    pub(crate) fn own_level(&self) -> Result<&Level, Problem> {
        let none = || problem!("seed {}: the game shows no level; let its answer to `start` carry one", self.seed);
        Some(&self.level).filter(|level| !level.grid.cells().is_empty()).ok_or_else(none)
    }

    /// That of a body or a walker.
    pub(crate) fn witness(&self) -> Option<&Inputs> {
        self.with_margin.as_ref().or(self.first_witness())
    }

    /// The one that gave the verdict, which is the same whether or not the seed is shown.
    pub(crate) fn first_witness(&self) -> Option<&Inputs> {
        self.verdict.as_ref()?.witness()
    }

    /// The witness of any character or game, with its length in ticks.
    pub(crate) fn witness_text(&self) -> Option<(String, u64)> {
        let won = self.play.as_ref().map(|play| &play.played).filter(|played| played.ending == Ending::Completable);
        let of_game = won.map(|played| (played.inputs.clone(), played.run.steps.len() as u64));
        of_game.or_else(|| self.witness().map(|witness| (witness.to_string(), witness.ticks())))
    }

    pub(crate) fn cause(&self) -> Option<&Cause> {
        self.verdict.as_ref().map_or_else(|| self.play.as_ref()?.played.ending.cause(), Verdict::cause)
    }

    /// The inputs to show: the witness, or else a best try with the tick at which its missed move starts.
    pub(crate) fn route(&self) -> Option<(&Inputs, Option<u64>)> {
        let missed = self.survey.missed.as_ref().map(|missed| (&missed.inputs, Some(missed.from_tick)));
        self.witness().map(|witness| (witness, None)).or(missed)
    }

    pub(crate) fn verdict_name(&self) -> &'static str {
        match self.verdict.as_ref().map(Verdict::name).or(self.play.as_ref().map(|play| play.played.ending.name())) {
            Some(name) => name,
            None if self.digest.is_err() => "error",
            None if self.passed() => "valid",
            None => "invalid",
        }
    }

    pub(crate) fn room_at(&self, cell: Option<Cell>) -> Option<&str> {
        Some(&self.level.room_at(cell.filter(|_| self.digest.is_ok())?)?.name)
    }

    pub(crate) fn is_failed_by(&self, finding: &Finding) -> bool {
        !self.warnings.contains(&finding.kind)
    }

    pub(crate) fn passed(&self) -> bool {
        self.digest.is_ok() && self.cause().is_none() && !self.findings.iter().any(|found| self.is_failed_by(found))
    }
}
