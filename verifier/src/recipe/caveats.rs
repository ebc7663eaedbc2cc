//! Why a pass may mean less than the recipe's author thinks.

use super::Recipe;
use crate::base::{Seeds, count, counted, listing, printable};

const NAMED: usize = 10;

impl Recipe {
    /// For a run of `seeds` that is meant to prove them.
    pub(crate) fn caveats(&self, seeds: &Seeds) -> Vec<String> {
        let unproved =
            "its levels are read but not proved; to prove them add a [body] table, even an empty one, or a [walker]";
        let rules = &self.checks.rules;
        let is_unproved = !self.checks.is_proved() && (self.pipeline().is_none() || !rules.definitions().is_empty());
        let own = [
            (is_unproved, unproved),
            (rules.ask_nothing(), "the goal is `anywhere` and needs nothing, so every level is won at its spawn"),
        ];
        let own = own.into_iter().filter(|(is_so, _)| *is_so).map(|(_, caveat)| caveat.to_owned());
        own.chain(self.things_never_made()).chain(self.source_caveats(seeds)).collect()
    }

    /// A generator written in Rust may place things of its own.
    fn things_never_made(&self) -> Option<String> {
        let made = &self.pipeline().filter(|_| self.invocation.recipe.is_some())?.things;
        let names = self.checks.rules.definitions().iter().map(|thing| &thing.name);
        let names: Vec<_> =
            names.filter(|name| made.iter().all(|(_, other)| other != *name)).map(|name| printable(name)).collect();
        (!names.is_empty()).then(|| {
            format!("its generator makes no {}; give a tile in [tiles] the name of each thing", listing(names, NAMED))
        })
    }

    /// For any run of `seeds`.
    pub(crate) fn source_caveats(&self, seeds: &Seeds) -> Vec<String> {
        let mut caveats = Vec::new();
        if self.hides_the_seed {
            caveats.push("no word of `run` holds {seed}, so the program is not told the seed".to_owned());
        }
        let folders = self.source.skipped_folders();
        if !folders.is_empty() {
            let fix = "name them too, or give a recipe a pattern such as \"levels/**/*.tmx\"";
            caveats.push(format!("the levels in subfolders are skipped: {}; {fix}", listing(folders, NAMED)));
        }
        let all = self.source.fixed_seeds().unwrap_or_default();
        let skipped: Vec<_> = all.iter().filter(|&seed| !seeds.contains(seed)).collect();
        if !skipped.is_empty() {
            let (share, all) = (count(skipped.len() as u64), counted(all.len(), "level"));
            let names = skipped.into_iter().filter_map(|seed| self.source.file(seed)).map(|name| printable(&name));
            let (names, fix) = (listing(names, NAMED), "for all, remove `seeds` from the recipe and give no --seeds");
            caveats.push(format!("the seeds skip {share} of its {all}: {names}; {fix}"));
        }
        caveats
    }
}
