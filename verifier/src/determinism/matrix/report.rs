//! What `matrix` prints.

use serde_json::json;

use super::{Matrix, Run, Variant};
use crate::base::{BAD, Exit, GOOD, STRONG, Table, WARNING, caveat_line, count, counted, json, printable, styled};
use crate::recipe::Recipe;

const SHOWN_FACTS: [&str; 8] = ["version", "target", "rustc", "opt_level", "cpu", "simd", "jobs", "program"];

impl Matrix<'_> {
    pub(crate) fn json(&self) -> String {
        let build = |one: &Variant<'_>| json!({ "name": one.name, "facts": one.facts, "max_seeds": one.build.max_seeds, "unavailable": one.unavailable });
        let run = |run: &Run| {
            let compared = run.compared.as_ref();
            json!({
                "name": run.name,
                "seeds": run.seeds,
                "digest": run.digest.map(|digest| digest.to_string()),
                "compared_with": compared.map(|(name, _)| name),
                "maps": compared.map(|(_, comparison)| &comparison.maps),
                "verdicts": compared.map(|(_, comparison)| &comparison.verdicts),
                "incomplete": run.incomplete,
            })
        };
        let recipe = |((recipe, runs), caveats): (&(&Recipe, Vec<Run>), _)| json!({ "name": recipe.name, "builds": runs.iter().map(run).collect::<Vec<_>>(), "caveats": caveats });
        json::line(&json!({
            "format": json::FORMAT,
            "passed": self.exit() == Exit::Passed,
            "builds": self.variants.iter().map(build).collect::<Vec<_>>(),
            "recipes": self.recipes.iter().zip(&self.caveats).map(recipe).collect::<Vec<_>>(),
        }))
    }

    pub(crate) fn text(&self) -> String {
        let mut text = format!("{}\n{}", self.builds_table(), self.recipes_table());
        for Variant { name, unavailable, .. } in &self.variants {
            if let Some(cause) = unavailable {
                text += &format!("\n{} is unavailable: {cause}\n", styled(STRONG, printable(name)));
            }
        }
        if self.variants.len() < 2 {
            text += "\na matrix needs at least two builds\n";
        }
        for ((recipe, runs), caveats) in self.recipes.iter().zip(&self.caveats) {
            text.extend(caveats.iter().map(|caveat| format!("{}: {}", printable(&recipe.name), caveat_line(caveat))));
            for run in runs.iter().filter(|run| run.differs() || run.incomplete.is_some()) {
                text += &format!("\n{}\n", styled(STRONG, printable(&format!("{} under {}", recipe.name, run.name))));
                text.extend(run.incomplete.iter().map(|incomplete| format!("  {incomplete}\n")));
                text.extend(run.compared.iter().map(|(first, comparison)| comparison.text(recipe, [first, &run.name])));
            }
        }
        text
    }

    fn builds_table(&self) -> Table {
        // Users' generators report few facts.
        let known = |fact: &&str| self.variants.iter().any(|variant| variant.facts.contains_key(*fact));
        let facts: Vec<_> = SHOWN_FACTS.into_iter().filter(known).collect();
        let mut table = Table::new(["build"].iter().chain(&facts).chain(&["seeds"]));
        for variant in &self.variants {
            let values = facts.iter().map(|fact| variant.facts.get(*fact).map_or("-".into(), |value| printable(value)));
            let seeds = match (&variant.unavailable, variant.build.max_seeds) {
                (Some(_), _) => styled(BAD, "UNAVAILABLE"),
                (None, Some(most)) => format!("first {}", count(most.get())),
                (None, None) => "all".to_owned(),
            };
            table.row([printable(&variant.name)].into_iter().chain(values).chain([seeds]));
        }
        table
    }

    fn recipes_table(&self) -> Table {
        let mut table = Table::new(["recipe", ">seeds", "digest", "result"]);
        for (recipe, runs) in &self.recipes {
            let first = runs.iter().find(|run| run.digest.is_some());
            let digest =
                first.and_then(|run| run.digest).map_or_else(String::new, |digest| digest.to_string()[..16].into());
            table.row([printable(&recipe.name), count(first.map_or(0, |run| run.seeds)), digest, result(runs)]);
        }
        table
    }
}

fn result(runs: &[Run]) -> String {
    let among = |chosen: fn(&Run) -> bool| runs.iter().filter(|run| chosen(run)).count() as u64;
    let all = counted(runs.len() as u64, "build");
    let with_verdicts = among(|run| run.compared.as_ref().is_some_and(|(_, comparison)| comparison.verdicts.is_some()));
    match (among(Run::differs), among(|run| run.incomplete.is_some())) {
        _ if runs.is_empty() => styled(WARNING, "NOT COMPARED"),
        (0, 0) if with_verdicts == 0 => styled(GOOD, format!("same maps in {all}")),
        (0, 0) => styled(GOOD, format!("same maps in {all}, same verdicts and witnesses in {}", with_verdicts + 1)),
        (0, incomplete) => styled(WARNING, format!("INCOMPLETE in {incomplete} of {all}")),
        (differing, _) => styled(BAD, format!("DIFFERENT in {differing} of {all}")),
    }
}
