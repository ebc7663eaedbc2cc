//! One seed's way through a game.

use std::collections::BTreeMap;

use tileproof_core::internal::{Ending, Fault, Question, Session, prove};
use tileproof_core::{Digest, FindingKind, Scratch};

use super::Depth;
use super::examiner::Stopwatch;
use crate::checks::Checks;
use crate::examined::{Examined, Play};
use crate::game::{Game, Shown, UNSHOWN_LEVEL, draw_on_blank};

/// What examining a seed has to hand, once its game has started.
pub(super) struct Started<'a> {
    pub(super) game: &'a Game,
    pub(super) checks: &'a Checks,
    pub(super) seen: &'a mut Examined,
    pub(super) scratch: &'a mut Scratch,
    pub(super) watch: &'a mut Stopwatch,
}

impl Started<'_> {
    /// Fills in all but the digest, which it gives.
    pub(super) fn examine(&mut self, session: &mut Session<'_>, shown: Shown, depth: Depth) -> Result<Digest, Fault> {
        let Self { game, checks, seen, scratch, watch } = self;
        let has_level = !game.makes_its_level || shown.is_some();
        if game.makes_its_level {
            (seen.level, seen.remarks) = shown.unwrap_or_default();
            seen.timings.generator += watch.lap();
        } else {
            seen.timings.prove += watch.lap();
        }
        let digest = if has_level { seen.remarks.digest(seen.level.digest(scratch)) } else { session.digest() };
        seen.remarks.unhashed.extend((!has_level).then(|| UNSHOWN_LEVEL.to_owned()));
        seen.timings.hash = watch.lap();
        if depth == Depth::Map {
            return Ok(digest);
        }
        let question = Question {
            seed: seen.seed,
            level: has_level.then_some(&seen.level),
            traps: checks.traps(),
            earlier: game.earlier_witness(seen.seed, seen.file.as_deref()),
            wants_it_short: depth >= Depth::Witness,
        };
        let mut played = prove(session, &question)?;
        (scratch.counters.ticks, seen.timings.prove) = (session.ticks(), seen.timings.prove + watch.lap());
        played.findings.retain(|finding| checks.lost_witness || finding.kind != FindingKind::LostWitness);
        let (start, mut corner) = (game.settings.cell_of(played.run.start), None);
        if has_level {
            seen.findings.extend(checks.inspect(&seen.level, None, scratch).findings);
            seen.findings.extend(checks.left_out.then(|| seen.remarks.left_out()).flatten());
            seen.level.spawn = seen.level.spawn.or(seen.level.grid.index(start.x, start.y).map(|_| start));
        } else if checks.walkable.is_checked() {
            return Err(Fault::bad_answer("`checks.walkable` needs a level, and `start` gives none"));
        } else {
            let (level, top_left) = draw_on_blank(&mut played, start);
            seen.remarks.note_top_left(top_left, "game");
            (seen.level, corner) = (level, Some(top_left));
        }
        seen.findings.append(&mut played.findings);
        // Only a game that was won is checked, and a check that could not be made is a finding.
        seen.note_traps(checks, played.ending == Ending::Completable);
        let mut ways = BTreeMap::new();
        for witness in seen.findings.iter().filter_map(|found| found.witness.as_ref()).filter(|_| depth == Depth::Page)
        {
            if let Ok(inputs) = game.settings.controls.parse(witness) {
                ways.insert(witness.clone(), session.replay(&inputs)?);
            }
        }
        seen.play = Some(Play { played, corner, ways });
        seen.timings.check += watch.lap();
        Ok(digest)
    }
}
