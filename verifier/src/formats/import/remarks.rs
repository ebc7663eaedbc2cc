//! All that is known of a level file beside the level itself.

use std::collections::{BTreeMap, BTreeSet};

use tileproof_core::{Cell, Digest, Finding, FindingKind};

use super::listed;

/// Something to say about a level. Notes of one topic share a line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Note {
    topic: String,
    /// What it applies to, if anything in particular.
    subject: String,
    /// The level that is proved lacks something that the file has.
    pub is_loss: bool,
}

impl Note {
    pub(super) fn new(topic: impl Into<String>, subject: impl Into<String>) -> Self {
        Self { topic: topic.into(), subject: subject.into(), is_loss: false }
    }

    pub(super) fn loss(topic: impl Into<String>, subject: impl Into<String>) -> Self {
        Self { is_loss: true, ..Self::new(topic, subject) }
    }

    pub(super) fn left_out(subject: impl Into<String>) -> Self {
        Self::loss("left out", subject)
    }
}

/// Something in a file that the level's own digest does not cover.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extra {
    /// Digests cover this text, so the way that it is written never changes.
    pub text: String,
    /// What to call it where it is not hashed. Nothing if the level has most of it.
    pub name: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Remarks {
    /// What each layer, glyph, id or object was taken to be.
    pub(crate) readings: Vec<String>,
    /// How often each applies, or 0 if that is not counted.
    notes: BTreeMap<Note, usize>,
    pub(super) first_loss: Option<Cell>,
    /// Until the recipe has said whether they are hashed.
    pub(super) extras: Vec<Extra>,
    /// What the digest covers beside the level.
    pub(crate) hashed: Vec<String>,
    /// What could change and leave the digest as it is.
    pub(crate) unhashed: BTreeSet<String>,
}

impl Remarks {
    pub(super) fn note(&mut self, topic: impl Into<String>) {
        self.add(Note::new(topic, ""));
    }

    /// If the level's top left cell has another name to its `maker`.
    pub(crate) fn note_top_left(&mut self, cell: Cell, maker: &str) {
        if cell != Cell::default() {
            self.note(format!("cells are counted from the {maker}'s cell {cell}"));
        }
    }

    pub(super) fn add(&mut self, note: Note) {
        self.tally(note, 0);
    }

    /// For something that can happen many times.
    pub(super) fn tally(&mut self, note: Note, count: usize) {
        *self.notes.entry(note).or_default() += count;
    }

    /// Adds those of a room.
    pub(super) fn absorb(&mut self, Self { readings, notes, first_loss, extras, hashed, unhashed }: Self) {
        self.readings.extend(readings);
        notes.into_iter().for_each(|(note, count)| self.tally(note, count));
        self.first_loss = self.first_loss.or(first_loss);
        self.extras.extend(extras);
        self.hashed.extend(hashed);
        self.unhashed.extend(unhashed);
    }

    pub(super) fn settle_extras(&mut self, are_hashed: bool) {
        let extras = std::mem::take(&mut self.extras).into_iter();
        if are_hashed {
            self.hashed.extend(extras.map(|extra| extra.text));
        } else {
            self.unhashed.extend(extras.filter_map(|extra| extra.name));
        }
    }

    /// The level's own digest, unless there is more to cover.
    pub(crate) fn digest(&self, of_level: Digest) -> Digest {
        if self.hashed.is_empty() {
            return of_level;
        }
        let mut hasher = blake3::Hasher::new();
        hasher.update(b"tileproof extras 1\n").update(&of_level.0);
        for text in &self.hashed {
            hasher.update(&(text.len() as u64).to_le_bytes()).update(text.as_bytes());
        }
        Digest(hasher.finalize().into())
    }

    /// A line for each topic.
    pub(crate) fn notes(&self) -> Vec<String> {
        lines(self.notes.iter().collect())
    }

    /// `topic: subject` for each note. They have no counts, so that many levels give few of them.
    pub(crate) fn single_notes(&self) -> impl Iterator<Item = String> {
        self.notes.keys().map(|note| joined(&note.topic, &note.subject))
    }

    pub(crate) fn left_out(&self) -> Option<Finding> {
        let losses = lines(self.notes.iter().filter(|(note, _)| note.is_loss).collect());
        let at = self.first_loss.unwrap_or_default();
        (!losses.is_empty()).then(|| Finding::proved(FindingKind::LeftOut, at, losses.join("; ")))
    }
}

fn joined(topic: &str, subjects: &str) -> String {
    if subjects.is_empty() { topic.to_owned() } else { format!("{topic}: {subjects}") }
}

fn lines(notes: Vec<(&Note, &usize)>) -> Vec<String> {
    let counted = |text: &str, count: usize| if count == 0 { text.to_owned() } else { format!("{text} (x{count})") };
    let line = |group: &[(&Note, &usize)]| match group {
        [(only, count)] if only.subject.is_empty() => counted(&only.topic, **count),
        _ => joined(&group[0].0.topic, &listed(group.iter().map(|(note, count)| counted(&note.subject, **count)))),
    };
    notes.chunk_by(|a, b| a.0.topic == b.0.topic).map(line).collect()
}

/// Joins sorted [`Remarks::single_notes`] into a line for each topic.
pub(crate) fn by_topic<'a>(notes: impl Iterator<Item = &'a String>) -> Vec<String> {
    let parts: Vec<_> = notes.map(|note| note.split_once(": ").unwrap_or((note, ""))).collect();
    let line = |group: &[(&str, &str)]| joined(group[0].0, &listed(group.iter().map(|part| part.1)));
    parts.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}
