//! What is kept of one seed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tileproof_core::internal::Event;

use super::{Examined, MendRecord};
use crate::base::json::pair;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeedRecord {
    pub(crate) seed: u64,
    /// The file that the seed stands for, if it has one.
    pub(crate) file: Option<String>,
    pub(crate) passed: bool,
    pub(crate) verdict: String,
    pub(crate) witness: Option<String>,
    pub(crate) digest: Option<String>,
    /// Why it is impossible, undecided or an error.
    pub(crate) cause: Option<CauseRecord>,
    pub(crate) stderr: Option<String>,
    pub(crate) findings: Vec<FindingRecord>,
    pub(crate) notes: Vec<String>,
    #[serde(default)]
    pub(crate) story: Vec<EventRecord>,
    #[serde(default)]
    pub(crate) traps: Option<String>,
}

/// Something that the witness does with a thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EventRecord {
    pub(crate) tick: u64,
    pub(crate) thing: String,
    pub(crate) at: [i32; 2],
    pub(crate) message: String,
    /// The items in hand afterwards.
    pub(crate) hand: BTreeMap<String, u32>,
}

impl EventRecord {
    pub(crate) fn of(event: &Event) -> Self {
        Self {
            tick: event.tick,
            thing: event.thing.clone(),
            at: pair(event.rect.corner()),
            message: event.deed.clone(),
            hand: event.hand.iter().cloned().collect(),
        }
    }

    /// `key x2, crown`
    pub(crate) fn hand(&self) -> String {
        let items =
            self.hand.iter().map(|(item, &count)| if count == 1 { item.clone() } else { format!("{item} x{count}") });
        Some(items.collect::<Vec<_>>().join(", ")).filter(|items| !items.is_empty()).unwrap_or("nothing".to_owned())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CauseRecord {
    pub(crate) kind: String,
    pub(crate) at: Option<[i32; 2]>,
    pub(crate) message: String,
    #[serde(default)]
    pub(crate) room: Option<String>,
    #[serde(default)]
    pub(crate) mend: Option<MendRecord>,
    /// The kind that a summary counts it under, if its mend showed another.
    #[serde(default)]
    pub(crate) guess: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FindingRecord {
    pub(crate) kind: String,
    pub(crate) at: [i32; 2],
    pub(crate) message: String,
    pub(crate) proved: bool,
    /// Whether it fails the seed, rather than warns.
    pub(crate) denied: bool,
    pub(crate) witness: Option<String>,
    #[serde(default)]
    pub(crate) room: Option<String>,
}

impl SeedRecord {
    pub(crate) fn of(seen: &Examined) -> Self {
        let error = seen.digest.as_ref().err();
        let unfinished = seen.cause();
        let cause = (error.map(|error| (error.kind, error.at, &error.message)))
            .or(unfinished.map(|cause| (cause.kind.name(), cause.at, &cause.message)))
            .map(|(kind, at, message)| CauseRecord {
                kind: kind.into(),
                at: at.map(pair),
                message: message.clone(),
                room: seen.room_at(at).map(str::to_owned),
                mend: MendRecord::of(&seen.mend),
                guess: None,
            });
        let findings = seen.findings.iter().map(|finding| FindingRecord {
            kind: finding.kind.name().into(),
            at: pair(finding.at),
            message: finding.message.clone(),
            proved: finding.proved,
            denied: seen.is_failed_by(finding),
            witness: finding.witness.clone(),
            room: seen.room_at(Some(finding.at)).map(str::to_owned),
        });
        let story = seen.story.events.iter().map(EventRecord::of);
        Self {
            seed: seen.seed,
            file: seen.file.clone(),
            passed: seen.passed(),
            verdict: seen.verdict_name().into(),
            witness: seen.witness_text().map(|(text, _)| text),
            digest: seen.digest.as_ref().ok().map(ToString::to_string),
            cause,
            stderr: error.and_then(|error| error.stderr.clone()),
            findings: findings.collect(),
            notes: seen.remarks.notes(),
            story: story.collect(),
            traps: seen.traps.map(|traps| traps.name().into()),
        }
    }

    /// The message of its cause or first finding of this kind.
    pub(crate) fn message_of(&self, kind: &str) -> &str {
        let findings = self.findings.iter().map(|finding| (&finding.kind, &finding.message));
        let mut all = self.cause.iter().map(|cause| (&cause.kind, &cause.message)).chain(findings);
        all.find(|(found, _)| *found == kind).map_or("", |(_, message)| message)
    }

    /// `seed 7`, or the file's name.
    pub(crate) fn title(&self) -> String {
        self.file.clone().unwrap_or_else(|| format!("seed {}", self.seed))
    }
}
