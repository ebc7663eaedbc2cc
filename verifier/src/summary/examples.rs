//! The records that a summary keeps. A run makes them cheaply, and only those that are left at its end get their
//! evidence: a witness with margin, or a mend and the cause that it shows.

use std::collections::BTreeMap;

use tileproof_core::internal::Gather;

use super::Summary;
use crate::examined::SeedRecord;

impl Summary {
    /// The seeds whose records can gain evidence. Only some reports show the list of `failures`.
    pub(crate) fn lacking_evidence(&self, with_failures: bool) -> impl Iterator<Item = u64> {
        let examples = self.causes.values().chain(self.warnings.values()).flat_map(|group| group.examples.values());
        let can_gain = |record: &&SeedRecord| match &record.cause {
            Some(cause) => record.verdict == "impossible" && cause.mend.is_none(),
            None => record.witness.is_some(),
        };
        examples.chain(self.failures.values().filter(move |_| with_failures)).filter(can_gain).map(|record| record.seed)
    }

    /// Puts a record in place of each that it has of the same level.
    pub(crate) fn replace_record(&mut self, record: &SeedRecord) {
        let examples = self.causes.values_mut().chain(self.warnings.values_mut()).map(|group| &mut group.examples.0);
        let kept = examples.chain([&mut self.failures.0]).filter_map(|records| records.get_mut(&record.seed));
        // A program that is not deterministic may have given another level, or a verdict's budget be another.
        for kept in
            kept.filter(|it| (&it.digest, &it.verdict, it.passed) == (&record.digest, &record.verdict, record.passed))
        {
            let counted_as =
                std::mem::replace(kept, record.clone()).cause.map(|cause| cause.guess.unwrap_or(cause.kind));
            if let Some(cause) = &mut kept.cause {
                cause.guess = counted_as.filter(|kind| *kind != cause.kind);
            }
        }
    }

    /// Counts each seed that a report names under the kind that its mend showed. Which those are depends on how a run
    /// was split, so this is for a summary that will not be merged again.
    pub(crate) fn regroup(&mut self, with_failures: bool) {
        let examples = self.causes.values().flat_map(|group| &group.examples.0);
        let named = examples.chain(self.failures.0.iter().filter(|_| with_failures));
        let named: BTreeMap<_, _> = named.map(|(&seed, record)| (seed, record.clone())).gather();
        let causes = || named.values().filter_map(|record| Some((record, record.cause.as_ref()?)));
        for (record, cause) in causes() {
            if let Some(guessed) = cause.guess.as_ref().and_then(|guess| self.causes.get_mut(guess)) {
                guessed.seeds = guessed.seeds.saturating_sub(1);
                guessed.examples.0.remove(&record.seed);
                self.causes.entry(cause.kind.clone()).or_default().seeds += 1;
            }
        }
        for (record, cause) in causes() {
            self.causes
                .get_mut(&cause.kind)
                .into_iter()
                .for_each(|group| group.examples.offer(record.seed, || record.clone()));
        }
        self.causes.retain(|_, group| group.seeds > 0);
    }
}
