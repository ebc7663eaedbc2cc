//! One recipe against its entry in the lock.

use serde::Serialize;

use super::entry::{Entry, Hashed, low_bits, start_of};
use crate::base::{Result, Seeds, listing};
use crate::determinism::compare::{Answers, Comparison};
use crate::determinism::probe::{Program, Question};
use crate::determinism::{LISTED, stop_if_interrupted};
use crate::game::UNSHOWN_LEVEL;
use crate::recipe::Recipe;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    Same,
    Changed,
    /// The lock has no entry of this name.
    NotLocked,
    /// Its entry is for other seeds.
    OtherSeeds,
    /// An entry whose recipe was not named.
    NoRecipe,
    /// There was no lock to compare with.
    Hashed,
}

pub(crate) struct Checked<'a> {
    pub(super) recipe: &'a Recipe,
    pub(crate) now: Hashed,
    pub(super) locked: Option<&'a Entry>,
    /// The parts whose short digests differ.
    pub(super) changed_parts: Vec<usize>,
    pub(super) against: Option<Result<Against, String>>,
}

/// How the changed seeds compare with an older program's.
#[derive(Serialize)]
pub(super) struct Against {
    #[serde(flatten)]
    pub(super) comparison: Comparison,
    /// Whether the older program gives the maps that were locked.
    pub(super) matches_lock: bool,
}

impl<'a> Checked<'a> {
    pub(crate) fn new(recipe: &'a Recipe, now: Hashed, locked: Option<&'a Entry>) -> Self {
        let before = locked.filter(|locked| locked.layout == now.entry.layout).map_or(&[][..], |locked| &locked.parts);
        let changed_parts = (0..before.len()).filter(|&part| before[part] != now.entry.parts[part]).collect();
        Self { recipe, now, locked, changed_parts, against: None }
    }

    pub(super) fn status(&self) -> Status {
        match self.locked {
            None => Status::NotLocked,
            Some(locked) if locked.layout != self.now.entry.layout => Status::OtherSeeds,
            Some(locked) if locked.digest == self.now.entry.digest && self.changed_parts.is_empty() => Status::Same,
            Some(_) => Status::Changed,
        }
    }

    pub(super) fn recipe_edited(&self) -> bool {
        self.locked.is_some_and(|locked| locked.recipe != self.now.entry.recipe) && !self.lacks_other_files()
    }

    /// Whether the lock is of these settings, and from a release that left files such as a legend out of them.
    pub(super) fn lacks_other_files(&self) -> bool {
        let fingerprints = self.recipe.fingerprints;
        fingerprints.other_files.is_some() && self.locked.is_some_and(|it| it.recipe == start_of(fingerprints.maps))
    }

    pub(super) fn caveats(&self) -> Vec<String> {
        let mut caveats = self.recipe.source_caveats(self.now.entry.seeds());
        if !self.now.unhashed.is_empty() {
            let (names, shows_no_level) =
                (listing(&self.now.unhashed, LISTED), self.now.unhashed.contains(UNSHOWN_LEVEL));
            let fix = if shows_no_level {
                "let the game show its `level`"
            } else {
                "`hash_extras = true` in [import] covers them"
            };
            caveats.push(format!("these can change and leave the digests as they are: {names}; {fix}"));
        }
        caveats
    }

    /// The changed parts among the first seeds, and among the blocks.
    pub(super) fn seeds_and_blocks(&self) -> (&[usize], &[usize]) {
        let first_seeds = self.now.entry.layout.first_seeds() as usize;
        self.changed_parts.split_at(self.changed_parts.partition_point(|&part| part < first_seeds))
    }

    pub(super) fn seeds_of(&self, parts: &[usize]) -> Seeds {
        self.now.entry.layout.seeds_of(parts.iter().copied())
    }

    /// Runs the changed parts under `old` as well, to find the seeds, stage and cell.
    pub(crate) fn compare_with(&mut self, old: &Program) -> Result<()> {
        let Some(locked) = self.locked.filter(|_| !self.changed_parts.is_empty()) else { return Ok(()) };
        let this = Program { jobs: old.jobs, ..Program::default() };
        let seeds = self.seeds_of(&self.changed_parts);
        let answers = |program| Answers::of(program, Question::Maps, self.recipe, seeds.clone());
        // Run digests are sums, so the parts' low bits add up to those of their union.
        let locked_bits = self.changed_parts.iter().fold(0_u32, |sum, &part| sum.wrapping_add(locked.parts[part]));
        self.against = Some(answers(old).and_then(|before| {
            let comparison = before.compare(&answers(&this)?, self.recipe, false)?;
            Ok(Against { comparison, matches_lock: before.digest.map(low_bits) == Some(locked_bits) })
        }));
        stop_if_interrupted()
    }
}
