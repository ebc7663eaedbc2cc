//! The matrix: the same seeds under several builds, each compared with the first.

mod file;
mod report;
mod variant;

use std::cmp::Reverse;

use file::Build;
pub(crate) use file::{read_builds, stand_in_generator};
use variant::Variant;

use tileproof_core::internal::Order;

use super::compare::{Answers, Comparison};
use super::probe::Question;
use super::stop_if_interrupted;
use crate::base::{Exit, Result, Seeds, counted, output, printable, problem};
use crate::recipe::Recipe;
use crate::summary::RunDigest;

pub(crate) struct Matrix<'a> {
    variants: Vec<Variant<'a>>,
    /// For each recipe, a run for each available variant.
    recipes: Vec<(&'a Recipe, Vec<Run>)>,
    /// Of each recipe.
    caveats: Vec<Vec<String>>,
}

/// One recipe under one variant.
#[derive(Default)]
struct Run {
    name: String,
    seeds: u64,
    digest: Option<RunDigest>,
    /// The variant that it was compared with, and the result. The first to answer has none.
    compared: Option<(String, Comparison)>,
    /// Why some or all of its seeds prove nothing.
    incomplete: Option<String>,
}

impl Run {
    fn differs(&self) -> bool {
        self.compared.as_ref().is_some_and(|(_, comparison)| !comparison.agrees())
    }
}

impl<'a> Matrix<'a> {
    pub(crate) fn run(builds: &'a [Build], recipes: &'a [Recipe], seeds: &[Seeds]) -> Result<Self> {
        for (recipe, seeds) in recipes.iter().zip(seeds) {
            check_recipe_fits(builds, recipe, seeds)?;
        }
        let variants = variants(builds)?;
        let mut available: Vec<_> = variants.iter().filter(|variant| variant.unavailable.is_none()).collect();
        available.order_by_key(|variant| Reverse(variant.max_seeds()));
        let runs = |(recipe, seeds)| Ok((recipe, run_recipe(&available, recipe, seeds)?));
        let caveats = recipes.iter().zip(seeds).map(|(recipe, seeds)| recipe.source_caveats(seeds)).collect();
        let recipes = recipes.iter().zip(seeds).map(runs).collect::<Result<_>>()?;
        Ok(Self { variants, recipes, caveats })
    }

    /// Drops each recipe that `excuses` a build for, given what that build said, unless the others differ on it.
    pub(crate) fn leave_out(&mut self, excuses: impl Fn(&Recipe, &str) -> bool) {
        for index in (0..self.recipes.len()).rev() {
            let (recipe, runs) = &self.recipes[index];
            let mut complaints = runs.iter().filter_map(|run| run.incomplete.as_deref());
            if !runs.iter().any(Run::differs) && complaints.any(|said| excuses(recipe, said)) {
                self.recipes.remove(index);
                self.caveats.remove(index);
            }
        }
    }

    /// A difference is a failure whatever else is missing.
    pub(crate) fn exit(&self) -> Exit {
        let mut runs = self.recipes.iter().flat_map(|(_, runs)| runs);
        let missing = self.variants.len() < 2 || self.variants.iter().any(|one| one.unavailable.is_some());
        if runs.clone().any(Run::differs) {
            Exit::Failed
        } else if missing || runs.any(|run| run.incomplete.is_some()) {
            Exit::Incomplete
        } else {
            Exit::Passed
        }
    }
}

fn check_recipe_fits(builds: &[Build], recipe: &Recipe, seeds: &Seeds) -> Result<()> {
    let name = printable(&recipe.name);
    if seeds.is_empty() {
        return Err(problem!("{name}: there are no seeds").incomplete());
    }
    match builds.iter().find(|build| build.generator().is_some()).filter(|_| recipe.pipeline().is_some()) {
        Some(build) => Err(problem!(
            "the build `{}` runs a generator of your own, so name only recipes with kind = \"command\", not `{name}`",
            printable(&build.name)
        )),
        None => Ok(()),
    }
}

fn variants(builds: &[Build]) -> Result<Vec<Variant<'_>>> {
    // All are built before any is asked, so that one that overwrites another's binary shows up as a duplicate.
    let make = |build: &Build| stop_if_interrupted().map(|()| build.make());
    let made = builds.iter().map(make).collect::<Result<Vec<_>>>()?;
    let mut all: Vec<Variant<'_>> = Vec::new();
    for mut variant in builds.iter().zip(made).flat_map(|(build, made)| build.variants(made)) {
        stop_if_interrupted()?;
        let original = all.iter().find(|earlier| earlier.unavailable.is_none() && earlier.runs_the_same_as(&variant));
        let cause = |original: &Variant<'_>| {
            format!("it is the same program as `{}`, run the same way", printable(&original.name))
        };
        variant.unavailable = variant.unavailable.or(original.map(cause));
        all.push(variant);
    }
    Ok(all)
}

/// `variants` come with the most seeds first.
fn run_recipe(variants: &[&Variant<'_>], recipe: &Recipe, seeds: &Seeds) -> Result<Vec<Run>> {
    // A seed that only one of them would run is compared with nothing.
    let Some(most) = variants.get(1).map(|second| second.max_seeds()) else { return Ok(Vec::new()) };
    let mut reference: Option<(&Variant<'_>, Answers<'_>)> = None;
    let mut runs = Vec::new();
    for &variant in variants {
        let seeds = seeds.slice(0..variant.max_seeds().min(most));
        let mut run = Run { name: variant.name.clone(), seeds: seeds.len(), ..Run::default() };
        output::say(printable(&format!("{}: {} under {}", recipe.name, counted(run.seeds, "seed"), run.name)));
        let first = reference.as_ref().map_or(variant, |(first, _)| first);
        let with_verdicts = recipe.solver().is_some() && variant.shares_prover_with(first);
        let question = if with_verdicts { Question::Verdicts } else { Question::Maps };
        let answers = Answers::of(&variant.program, question, recipe, seeds).and_then(Answers::with_a_map);
        let answered = answers.and_then(|answers| {
            run.digest = answers.digest;
            let fault = answers.fault.clone();
            match &reference {
                Some((first, known)) => {
                    run.compared = Some((first.name.clone(), known.compare(&answers, recipe, with_verdicts)?))
                }
                None => reference = Some((variant, answers)),
            }
            fault.map_or(Ok(()), Err)
        });
        stop_if_interrupted()?;
        runs.push(Run { incomplete: answered.err(), ..run });
    }
    Ok(runs)
}
