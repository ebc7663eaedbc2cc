//! The options that several commands share.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::base::interrupt::catch_interrupts;
use crate::base::{Result, Seeds, bail, output, paths, printable, problem};
use crate::game::read_witnesses;
use crate::recipe::{NO_SUCH_RECIPE, Recipe, built_in_text};
use crate::run::Pool;
use crate::settings::{BUILT_IN, is_later_built_in};

#[derive(clap::Args)]
pub(super) struct SetOptions {
    /// Override a key of the recipe, such as generator.pit_max=4 (repeatable)
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub(super) sets: Vec<String>,
}

impl SetOptions {
    pub(super) fn load(&self, recipe: &str) -> Result<Recipe> {
        Recipe::load(recipe, &self.sets.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

#[derive(clap::Args)]
pub(super) struct RecipesOptions {
    /// TOML files or built-in names [default: every built-in recipe]
    #[arg(value_name = "RECIPE")]
    pub(super) recipes: Vec<String>,
    #[command(flatten)]
    pub(super) sets: SetOptions,
}

impl RecipesOptions {
    pub(super) fn load(&self) -> Result<Vec<Recipe>> {
        let named = paths::expanded(&self.recipes)?;
        let named: Vec<_> = named.iter().map(|path| path.to_string_lossy()).collect();
        let mut names: Vec<_> = named.iter().map(AsRef::as_ref).collect();
        if names.is_empty() {
            names.extend(BUILT_IN.map(|(name, _)| name));
            names.retain(|name| built_in_text(name).is_some() || !self.leaves_out(name, "a file here has its name"));
        }
        let mut recipes = Vec::new();
        for name in &names {
            match self.sets.load(name) {
                Ok(recipe) => recipes.push(recipe),
                Err(_) if self.leaves_out(name, "--set does not suit it") => {}
                Err(problem) if names.len() > 1 && Recipe::load(name, &[]).is_ok() => {
                    let name = printable(name);
                    return Err(problem.hinting(format!("--set applies to every recipe, and this is about `{name}`")));
                }
                Err(problem) => return Err(problem),
            }
        }
        Ok(recipes)
    }

    /// Whether to go on without a recipe, which it then says. A command that names no recipe, and worked before one
    /// more was built in, must still work.
    pub(super) fn leaves_out(&self, name: &str, cause: impl Display) -> bool {
        let may = self.recipes.is_empty() && is_later_built_in(name);
        if may {
            output::say(format_args!("note: the newer built-in recipe `{name}` is left out, since {cause}"));
        }
        may
    }

    /// The same, if `said` is an older binary's complaint that it has no such recipe.
    pub(super) fn is_too_new(&self, name: &str, said: &str) -> bool {
        said.contains(NO_SUCH_RECIPE) && self.leaves_out(name, "an older binary does not have it")
    }

    /// Leaves out the recipes that are newer than a stored file.
    pub(super) fn keep_to(&self, file: &Path, recipes: &mut Vec<Recipe>, has: impl Fn(&str) -> bool) {
        let cause = format!("{} does not have it", file.display());
        recipes.retain(|recipe| has(&recipe.name) || !self.leaves_out(&recipe.name, &cause));
    }
}

#[derive(clap::Args)]
pub(super) struct WitnessOptions {
    /// For a game, first play the witnesses in an earlier run's --each file, and explore only where they lose
    #[arg(long, value_name = "FILE")]
    witnesses: Option<PathBuf>,
}

impl WitnessOptions {
    pub(super) fn give_to(&self, recipes: &mut [Recipe]) -> Result<()> {
        let Some(path) = &self.witnesses else { return Ok(()) };
        if recipes.iter().all(|recipe| recipe.game.is_none()) {
            bail!("--witnesses is for a recipe with a [game]; other levels are proved as fast as they are replayed");
        }
        for Recipe { name, game, .. } in recipes {
            let Some(game) = game else { continue };
            game.witnesses = read_witnesses(path, name)?;
            if game.witnesses.is_empty() {
                output::say(format_args!("note: {} holds no witness for `{}`", path.display(), printable(name)));
            }
        }
        Ok(())
    }
}

/// The first name that comes twice, ready to print.
pub(super) fn repeated<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<String> {
    let mut seen = BTreeSet::new();
    names.find(|&name| !seen.insert(name)).map(|name| printable(name))
}

#[derive(clap::Args)]
pub(super) struct SeedOptions {
    /// 7, 1..=1000, 0..1000, a comma list, or @FILE [default: the recipe's]
    #[arg(long, value_name = "SEEDS", allow_negative_numbers = true)]
    pub(super) seeds: Option<String>,
    /// Threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl SeedOptions {
    /// The seeds asked for, if any were.
    pub(super) fn asked(&self) -> Result<Option<Seeds>> {
        let read = |typed| Seeds::from_argument(typed, "").map_err(|cause| problem!("--seeds: {cause}"));
        self.seeds.as_deref().map(read).transpose()
    }

    /// Threads that show their progress and stop at Ctrl-C, so the caller must mind how many seeds were done.
    pub(super) fn pool(&self) -> Result<Pool> {
        catch_interrupts();
        Ok(Pool::new(self.jobs)?.showing_progress())
    }
}
