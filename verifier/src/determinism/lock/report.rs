//! What `hash` prints.

use serde_json::{Value, json};

use super::check::{Against, Checked, Status};
use super::file::Lock;
use crate::base::{
    BAD, GOOD, STRONG, Seeds, Table, WARNING, caveat_line, count, counted, json, listing, printable, styled,
};
use crate::determinism::LISTED;

pub(crate) struct Report<'a> {
    pub(crate) recipes: &'a [Checked<'a>],
    /// As it was before the run.
    pub(crate) lock: Option<&'a Lock>,
    /// Whether the lock has been rewritten since.
    pub(crate) updated: bool,
}

impl Report<'_> {
    fn status(&self, checked: &Checked<'_>) -> Status {
        if self.lock.is_some() { checked.status() } else { Status::Hashed }
    }

    fn entries_without_recipe(&self) -> impl Iterator<Item = &String> {
        let names = self.lock.into_iter().flat_map(|lock| lock.0.keys());
        names.filter(|name| self.recipes.iter().all(|checked| checked.recipe.name != **name))
    }

    pub(crate) fn passed(&self) -> bool {
        let holds = |checked| matches!(self.status(checked), Status::Same | Status::Hashed);
        let as_locked = self.recipes.iter().all(holds) && self.entries_without_recipe().next().is_none();
        (as_locked || self.updated) && self.recipes.iter().all(|checked| checked.now.is_sound())
    }

    pub(crate) fn json(&self) -> String {
        let recipe = |checked: &Checked<'_>| {
            let (seeds, blocks) = checked.seeds_and_blocks();
            json!({
                "name": checked.recipe.name,
                "status": self.status(checked),
                "seeds": checked.now.entry.seeds().len(),
                "digest": checked.now.entry.digest,
                "locked_digest": checked.locked.map(|locked| &locked.digest),
                "recipe_edited": checked.recipe_edited(),
                "changed_seeds": checked.seeds_of(seeds).iter().collect::<Vec<_>>(),
                "changed_blocks": blocks.iter().map(|&block| checked.seeds_of(&[block]).to_string()).collect::<Vec<_>>(),
                "fault": checked.now.fault,
                "unrepeated": checked.now.unrepeated,
                "caveats": checked.caveats(),
                "against": checked.against.as_ref().map(|against| match against {
                    Ok(against) => json!(against),
                    Err(cause) => json!({ "unavailable": cause }),
                }),
            })
        };
        let unnamed = self.entries_without_recipe().map(|name| json!({ "name": name, "status": Status::NoRecipe }));
        let recipes: Vec<Value> = self.recipes.iter().map(recipe).chain(unnamed).collect();
        let passed = self.passed();
        json::line(&json!({ "format": json::FORMAT, "passed": passed, "updated": self.updated, "recipes": recipes }))
    }

    pub(crate) fn text(&self) -> String {
        let mut table = Table::new(["recipe", ">seeds", "digest", if self.lock.is_some() { "lock" } else { "" }]);
        let mut details = String::new();
        let mut explain = |name: &str, lines: &str| {
            if !lines.is_empty() {
                details += &format!("\n{}\n{lines}", styled(STRONG, printable(name)));
            }
        };
        for checked in self.recipes {
            let (name, entry) = (&checked.recipe.name, &checked.now.entry);
            let digest = if self.lock.is_some() { &entry.digest[..16] } else { &entry.digest };
            let word = self.word(self.status(checked));
            table.row([printable(name), count(entry.seeds().len()), digest.to_owned(), word]);
            explain(name, &self.details(checked));
        }
        for name in self.entries_without_recipe() {
            table.row([printable(name), String::new(), String::new(), self.word(Status::NoRecipe)]);
            if !self.updated {
                explain(
                    name,
                    "  the lock has it, but no recipe of that name was given; name it, or drop it with --update\n",
                );
            }
        }
        format!("{table}{details}")
    }

    fn word(&self, status: Status) -> String {
        let (checked, updated) = match status {
            Status::Hashed => return String::new(),
            Status::Same => return styled(GOOD, "same"),
            Status::Changed => ("CHANGED", "changed"),
            Status::NotLocked => ("NOT LOCKED", "added"),
            Status::OtherSeeds => ("OTHER SEEDS", "new seeds"),
            Status::NoRecipe => ("NO RECIPE", "removed"),
        };
        if self.updated { styled(WARNING, updated) } else { styled(BAD, checked) }
    }

    fn details(&self, checked: &Checked<'_>) -> String {
        let lines = match (self.status(checked), checked.locked) {
            (Status::Changed, _) => self.changes(checked),
            _ if self.updated || checked.now.unrepeated.is_some() => String::new(),
            (Status::Same, _) if checked.recipe_edited() => {
                "  the recipe was edited, but these seeds' maps are the same; --update records the edit\n".to_owned()
            }
            (Status::NotLocked, _) => "  the lock has no entry for it; add one with --update\n".to_owned(),
            (Status::OtherSeeds, Some(locked)) => format!(
                "  the lock holds seeds {}, not {}; check those, or lock these with --update\n",
                ranges(locked.seeds()),
                ranges(checked.now.entry.seeds())
            ),
            _ => String::new(),
        };
        let fault = checked.now.fault.iter().map(|fault| format!("  {fault}\n"));
        let unrepeated = checked.now.unrepeated.iter().map(|difference| {
            let cause =
                "a seed gave another map in a new process, so it depends on chance, the time or the seeds before it";
            format!("  {cause}\n{}", difference.text(checked.recipe, ["at first", "again"]))
        });
        let caveats = checked.caveats().into_iter().map(|caveat| format!("  {}", caveat_line(caveat)));
        fault.chain(unrepeated).chain([lines]).chain(caveats).collect()
    }

    fn changes(&self, checked: &Checked<'_>) -> String {
        let (layout, (seeds, blocks)) = (&checked.now.entry.layout, checked.seeds_and_blocks());
        let mut text = String::new();
        if !seeds.is_empty() {
            let (changed, source) = (checked.seeds_of(seeds), &checked.recipe.source);
            let names =
                changed.iter().map(|seed| source.file(seed).map_or_else(|| seed.to_string(), |file| printable(&file)));
            let (all, names) = (counted(layout.first_seeds(), "seed"), listing(names, LISTED));
            text += &format!("  {} of the first {all} changed: {names}\n", count(changed.len()));
        }
        if !blocks.is_empty() {
            let (all, changed) = (counted(layout.blocks(), "block"), ranges(&checked.seeds_of(blocks)));
            text += &format!("  {} of the {all} of later seeds changed: {changed}\n", blocks.len());
        }
        let same_digest = checked.locked.is_some_and(|locked| locked.digest == checked.now.entry.digest);
        let cause = if same_digest {
            "yet the digest of all the seeds is the same, so the lock itself was edited"
        } else if checked.changed_parts.is_empty() {
            "`digest` differs though no seed's or block's does, so most likely the lock itself was edited"
        } else if checked.recipe_edited() && checked.recipe.fingerprints.other_files.is_some() {
            "the recipe was edited since it was locked, or a file that it reads was"
        } else if checked.recipe_edited() {
            "the recipe was edited since it was locked"
        } else if checked.lacks_other_files() {
            "the recipe's settings are the same, so the generator changed, or a file such as the legend did"
        } else if checked.recipe.source.fixed_seeds().is_some() {
            "the recipe was not edited, so the level files changed, or their tilesets, templates or project did"
        } else {
            "the recipe was not edited, so the generator or its build changed"
        };
        text += &format!("  {cause}\n");
        match &checked.against {
            Some(Ok(against)) => text + &against_text(against, checked),
            Some(Err(cause)) => text + &format!("  the old side cannot be compared: {cause}\n"),
            None if self.updated || same_digest || checked.changed_parts.is_empty() => text,
            None => {
                let by_binary = checked.recipe.pipeline().is_some() && !checked.recipe_edited();
                let flag = if by_binary { "--against OLD_BINARY" } else { "--against-set KEY=OLD_VALUE" };
                text + &format!("  {flag} finds the stage and cell; if the change is meant, use --update\n")
            }
        }
    }
}

fn against_text(against: &Against, checked: &Checked<'_>) -> String {
    let text = against.comparison.text(checked.recipe, ["old", "new"]);
    match (against.comparison.agrees(), against.matches_lock) {
        (true, _) => "  the old side gives the same maps as this one, so it is not what was locked\n".to_owned(),
        (false, false) => text + "  the old side does not give the locked maps either\n",
        (false, true) => text,
    }
}

fn ranges(seeds: &Seeds) -> String {
    let text = |range| Seeds::from_ranges([range]).unwrap_or_default();
    listing(seeds.ranges().map(text), LISTED)
}
