//! The four requests that a game answers, whether it is another process or runs in this one.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::controls::Held;
use crate::play::Outcome;

/// So much of a progress is kept for messages.
const NAME_CHARS: usize = 120;

/// What is asked of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Begin the seed anew, and forget every slot.
    Start,
    /// Play a tick for each entry, until the game ends.
    Play(Vec<Held>),
    /// Keep the whole game in a slot.
    Save(u32),
    /// Bring back what a slot holds.
    Load(u32),
}

/// A game, on one seed.
pub trait Engine {
    /// Carries out all `requests` in order, and adds an answer for each `Start` and `Play`.
    fn ask(&mut self, requests: &[Request], answers: &mut Answers) -> Result<(), Fault>;

    /// Whether a request costs as much as several ticks, and a round trip as much as many.
    fn is_remote(&self) -> bool;
}

/// Why a game gave no verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The kind of the seed's error. Run digests cover it, so a name never changes.
    pub kind: &'static str,
    /// What went wrong.
    pub message: String,
}

impl Fault {
    /// An answer that the protocol does not allow.
    pub fn bad_answer(message: impl Into<String>) -> Self {
        Self { kind: "bad_answer", message: message.into() }
    }

    /// The game said itself that something is wrong.
    pub fn of_the_game(text: &str) -> Self {
        const SHOWN_CHARS: usize = 2000;
        Self { kind: "game_error", message: text.chars().take(SHOWN_CHARS).collect() }
    }

    pub(super) fn not_repeatable(message: String) -> Self {
        Self { kind: "not_repeatable", message }
    }

    pub(super) fn inexact_state(message: String) -> Self {
        Self { kind: "inexact_state", message }
    }
}

/// All that a game shows of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// In the game's units.
    pub x: f64,
    /// Downwards.
    pub y: f64,
    /// Numbered in the order in which each was first seen.
    pub progress: u32,
}

/// Stands for a `state`, however long that is.
pub(super) type StateId = [u8; 16];

/// What stands for a progress, and its text as far as that is kept.
pub(super) type Progress = (StateId, Box<str>);

/// To a `Start` or a `Play`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Answer {
    pub path: Vec<Point>,
    pub outcome: Outcome,
    pub state: Option<StateId>,
}

/// Where an [`Engine`] puts its answers.
#[derive(Default)]
pub struct Answers {
    pub(super) list: Vec<Answer>,
    /// What the answer to `Start` said.
    pub can_save: bool,
    path: Vec<Point>,
    progress_names: IndexMap<StateId, Box<str>, FxBuildHasher>,
    /// Most ticks have the progress of the one before.
    last_progress: Option<(String, u32)>,
}

impl Answers {
    /// Adds a tick to the answer that is under way.
    pub fn add_point(&mut self, x: f64, y: f64, progress: &str) {
        let progress = match &self.last_progress {
            Some((last, number)) if last == progress => *number,
            _ => {
                let number = self.number((id_of(progress), progress.chars().take(NAME_CHARS).collect()));
                self.last_progress = Some((progress.to_owned(), number));
                number
            }
        };
        self.path.push(Point { x, y, progress });
    }

    /// Ends that answer.
    pub fn finish(&mut self, outcome: Outcome, state: Option<&str>) {
        self.list.push(Answer { path: std::mem::take(&mut self.path), outcome, state: state.map(id_of) });
    }

    pub(super) fn progress_name(&self, progress: u32) -> &str {
        &self.progress_names[progress as usize]
    }

    pub(super) fn progress(&self, number: u32) -> Progress {
        self.progress_names.get_index(number as usize).map(|(id, name)| (*id, name.clone())).unwrap_or_default()
    }

    pub(super) fn number(&mut self, (id, name): Progress) -> u32 {
        self.progress_names.insert_full(id, name).0 as u32
    }

    pub(super) fn progress_count(&self) -> usize {
        self.progress_names.len()
    }
}

fn id_of(text: &str) -> StateId {
    blake3::hash(text.as_bytes()).as_bytes().as_chunks().0[0]
}
