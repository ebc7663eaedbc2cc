//! What `tileproof adapter` prints.

use std::fmt::Write;
use std::time::Duration;

use serde::Serialize;

use crate::base::json::{FORMAT, line, object};
use crate::base::{BAD, GOOD, count, counted, printable, styled};
use crate::run::adapter::{Tally, Trial};

fn ticks_a_second((ticks, time): (u64, Duration)) -> Option<u64> {
    (ticks > 0).then(|| (ticks as f64 / time.as_secs_f64()) as u64)
}

pub(crate) fn text(tally: &Tally) -> String {
    let is_cut_short = tally.error.is_some() || tally.repeatable.failure.is_some();
    let mut text = String::new();
    for (name, trial, what, without) in [
        ("repeatable", &tally.repeatable, "replay", "not tested"),
        ("load", &tally.load, "load", "the game cannot save, so every try starts from the beginning, which is slow"),
        ("state", &tally.state, "meeting", "the game gives none, so a level that cannot be won stays `undecided`"),
    ] {
        let result = match (&trial.failure, trial.agreed) {
            (Some((seed, how)), _) => format!("{}: seed {seed}: {}", styled(BAD, "failed"), printable(how)),
            (None, None) if is_cut_short => "not tested".to_owned(),
            (None, None) => without.to_owned(),
            (None, Some(0)) => "not tested, since no two routes met in one".to_owned(),
            (None, Some(agreed)) => format!("{}: {} agreed", styled(GOOD, "ok"), counted(agreed as u64, what)),
        };
        _ = writeln!(text, "{name:<11} {result}");
    }
    if let Some((playing, exploring)) = ticks_a_second(tally.playing).zip(ticks_a_second(tally.exploring)) {
        let (playing, exploring) = (count(playing), count(exploring));
        _ = writeln!(text, "{:<11} {playing} ticks a second in whole routes, and {exploring} while exploring", "speed");
    }
    if let Some((seed, error)) = &tally.error {
        _ = writeln!(text, "{}: seed {seed}: {}: {}", styled(BAD, "error"), error.kind, printable(&error.message));
        text += &super::text::stderr(error.stderr.as_deref());
    }
    let conclusion = if tally.passed() { styled(GOOD, "passed") } else { styled(BAD, "failed") };
    format!("{text}{conclusion}: {} tested\n", counted(tally.seeds, "seed"))
}

fn trial(Trial { agreed, failure }: &Trial) -> impl Serialize {
    object! { agreed: agreed.unwrap_or(0), failure?: failure.as_ref().map(|(seed, how)| object! { seed: seed, message: how }) }
}

pub(crate) fn json(tally: &Tally) -> String {
    let error = tally.error.as_ref().map(|(seed, error)| {
        object! { seed: seed, kind: error.kind, message: &error.message, stderr?: error.stderr.as_ref() }
    });
    line(&object! {
        format: FORMAT,
        passed: tally.passed(),
        seeds: tally.seeds,
        repeatable: trial(&tally.repeatable),
        load: trial(&tally.load),
        state: trial(&tally.state),
        ticks_a_second: object! { playing: ticks_a_second(tally.playing), exploring: ticks_a_second(tally.exploring) },
        error?: error,
    })
}
