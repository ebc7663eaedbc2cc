//! Two programs' answers for the same seeds.

use serde::Serialize;

use super::LISTED;
use super::locate::{Difference, locate};
use super::probe::{Outcome, Program, Question, Reply, SeedLine};
use crate::base::{Seeds, count, listing, printable};
use crate::recipe::Recipe;
use crate::source::SeedError;
use crate::summary::RunDigest;

/// One program's whole reply.
pub(super) struct Answers<'a> {
    program: &'a Program,
    reply: Reply,
    has_map: bool,
    pub(super) seeds: Seeds,
    /// Nothing if any seed met a fault.
    pub(super) digest: Option<RunDigest>,
    /// The first one, described.
    pub(super) fault: Option<String>,
}

impl<'a> Answers<'a> {
    /// Fails if the program does.
    pub(super) fn of(program: &'a Program, question: Question, recipe: &Recipe, seeds: Seeds) -> Result<Self, String> {
        let reply = program.ask(question, recipe, &seeds)?;
        let (mut digest, mut fault, mut has_map) = (RunDigest::default(), None, false);
        for line in reply.seed_lines(&seeds)? {
            let line = line?;
            has_map |= line.is_map();
            match line.outcome {
                Outcome::Map(map) => digest.merge(RunDigest::of_seed(line.seed, &Ok(map))),
                Outcome::NoMap(kind) => digest.merge(RunDigest::of_seed(line.seed, &Err(SeedError::new(kind, "")))),
                Outcome::Fault(_) => _ = fault.get_or_insert_with(|| describe_error(&line)),
            }
        }
        Ok(Self { program, reply, has_map, seeds, digest: fault.is_none().then_some(digest), fault })
    }

    /// Fails if the program made no map at all.
    pub(super) fn with_a_map(self) -> Result<Self, String> {
        let first = self.reply.seed_lines(&self.seeds)?.next().transpose()?.filter(|_| !self.has_map);
        first.map_or(Ok(self), |first| Err(format!("it made no map; {}", describe_error(&first))))
    }

    /// Compares the seeds of `other`, which are these or the lowest of these.
    pub(super) fn compare(&self, other: &Self, recipe: &Recipe, with_verdicts: bool) -> Result<Comparison, String> {
        let (mut maps, mut verdicts) = (Mismatch::default(), Mismatch::default());
        for (ours, theirs) in self.reply.seed_lines(&other.seeds)?.zip(other.reply.seed_lines(&other.seeds)?) {
            let (ours, theirs) = (ours?, theirs?);
            if ours.outcome != theirs.outcome {
                maps.add(ours.seed, || match ours.is_map() && theirs.is_map() {
                    true => locate([self.program, other.program], recipe, ours.seed),
                    false => Difference::of_values(ours.seed, "outcome", [ours.described(), theirs.described()]),
                });
            } else if with_verdicts && ours.is_map() && ours.rest != theirs.rest {
                verdicts.add(ours.seed, || Difference::of_values(ours.seed, "verdict", [ours.rest, theirs.rest]));
            }
        }
        Ok(Comparison { seeds: other.seeds.len(), maps, verdicts: with_verdicts.then_some(verdicts) })
    }
}

fn describe_error(line: &SeedLine) -> String {
    format!("seed {} gave {}", line.seed, printable(&line.described()))
}

#[derive(Serialize)]
pub(super) struct Comparison {
    pub(super) seeds: u64,
    pub(super) maps: Mismatch,
    /// Of the seeds whose maps agree. Nothing if they were not compared.
    pub(super) verdicts: Option<Mismatch>,
}

#[derive(Default, Serialize)]
pub(super) struct Mismatch {
    pub(super) differing: u64,
    lowest_seeds: Vec<u64>,
    first: Option<Difference>,
}

impl Mismatch {
    fn add(&mut self, seed: u64, describe: impl FnOnce() -> Difference) {
        self.differing += 1;
        if self.lowest_seeds.len() < LISTED {
            self.lowest_seeds.push(seed);
        }
        self.first.get_or_insert_with(describe);
    }
}

impl Comparison {
    pub(super) fn agrees(&self) -> bool {
        self.maps.differing == 0 && self.verdicts.as_ref().is_none_or(|verdicts| verdicts.differing == 0)
    }

    /// Indented lines for each kind of difference; `sides` names the two programs.
    pub(super) fn text(&self, recipe: &Recipe, sides: [&str; 2]) -> String {
        let kinds = [("maps", Some(&self.maps)), ("verdicts or witnesses", self.verdicts.as_ref())];
        let lines = |(what, mismatch): (&str, Option<&Mismatch>)| {
            let Mismatch { differing, lowest_seeds, first } = mismatch?;
            let more = if *differing > LISTED as u64 { ", ..." } else { "" };
            let (seeds, first) = (listing(lowest_seeds, LISTED) + more, first.as_ref()?.text(recipe, sides));
            Some(format!("  {what} differ for {} of {} seeds: {seeds}\n{first}", count(*differing), count(self.seeds)))
        };
        kinds.into_iter().filter_map(lines).collect()
    }
}
