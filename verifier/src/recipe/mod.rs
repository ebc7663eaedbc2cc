//! A recipe as a run uses it: a source of levels, and the checks to run on them.

mod caveats;
mod external;
mod fingerprint;
mod game;
mod invocation;
mod load;
#[cfg(test)]
mod schema;

use std::sync::Arc;

pub(crate) use fingerprint::Fingerprints;
pub(crate) use invocation::{Invocation, built_in_text};
pub(crate) use load::{FileSettings, NO_SUCH_RECIPE, is_recipe_file};
use tileproof_core::internal::{Appearance, Solver, Wardrobe, platformer};
use tileproof_core::prove::Prover;
use tileproof_core::tiling::Tiling;
use tileproof_core::{Compat, FindingKind, Pipeline, Tile};

use crate::base::{Problem, Result, Seeds, printable, problem};
use crate::checks::Checks;
use crate::game::{Game, RustGame, Start};
use crate::settings::{Budget, Finishing, Tiles};
use crate::source::{PipelineSource, Source};

/// A source of levels, and what to check in them.
pub struct Recipe {
    pub(crate) name: String,
    pub(crate) invocation: Invocation,
    /// Those to run unless others are asked for.
    pub(crate) seeds: Seeds,
    pub(crate) regression_seeds: Seeds,
    pub(crate) tiles: Tiles,
    pub(crate) source: Box<dyn Source>,
    pub(crate) game: Option<Game>,
    pub(crate) tiling: Option<Tiling>,
    pub(crate) checks: Checks,
    pub(crate) budget: Budget,
    pub(crate) fingerprints: Fingerprints,
    /// Its program gets the same arguments for every seed.
    hides_the_seed: bool,
}

impl Recipe {
    /// Reads a TOML file, or takes the built-in recipe of that name. Each of `sets` is a `KEY=VALUE` as for `--set`.
    ///
    /// A recipe with `kind = "command"` or a `[game]` runs programs when it is verified, so load only recipes that you trust.
    pub fn load(file_or_name: &str, sets: &[&str]) -> Result<Self> {
        Self::invoked(Invocation::new(Some(file_or_name), sets))
    }

    pub(crate) fn invoked(invocation: Invocation) -> Result<Self> {
        load::recipe(invocation)
    }

    /// A recipe for a generator written in Rust. Its levels are proved if there is a `prover`.
    pub fn from_pipeline(name: &str, pipeline: Pipeline, prover: Option<Prover>) -> Result<Self> {
        let solver = prover.clone().map(|prover| platformer(Wardrobe::of_one(prover), Arc::default()));
        let mut recipe = Self::from_solver(name, pipeline, solver)?;
        recipe.checks.audit.left_the_map = prover.is_some();
        (recipe.checks.prover, recipe.checks.warnings) = (prover, vec![FindingKind::LeftTheMap]);
        Ok(recipe)
    }

    /// The same, with the rest of a recipe file as text: any table but `[generator]`, `[[steps]]` and `[[layers]]`.
    /// The generator puts its things in [`Level::things`](tileproof_core::Level::things).
    ///
    /// ```
    /// use tileproof::Recipe;
    /// use tileproof_core::{Cell, Error, Generator, Level, Pipeline, Scratch, Seed, Thing};
    ///
    /// struct Corridor;
    ///
    /// impl Generator for Corridor {
    ///     fn generate_into(&self, seed: Seed, level: &mut Level, _: &mut Scratch) -> Result<(), Error> {
    ///         *level = Level::from_text("S.....G")?;
    ///         level.things.push(Thing::new("door", Cell::new(4, 0)));
    ///         level.things.push(Thing::new("key", Cell::new(seed.value as i32, 0)));
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let tables = r#"
    ///     walker = {}
    ///     things = { key = { gives = "key" }, door = { takes = "key" } }
    ///     checks = { dead_end = "deny" }
    /// "#;
    /// let recipe = Recipe::from_pipeline_and_toml("corridor", Pipeline::new(Corridor), tables)?;
    /// assert!(recipe.verify(1..=3, 0)?.passed());
    /// assert!(recipe.verify(5..=5, 0)?.to_string().contains("lies behind the `door`"));
    /// # Ok::<(), tileproof::Problem>(())
    /// ```
    pub fn from_pipeline_and_toml(name: &str, pipeline: Pipeline, tables: &str) -> Result<Self> {
        load::around_pipeline(name, pipeline, tables)
    }

    /// A recipe for a game written in Rust, which is played in this process. `tables` is the text of a recipe file, with
    /// a `[game]` that names no program. `start` begins a seed, or says why it cannot.
    ///
    /// ```
    /// use tileproof::Recipe;
    /// use tileproof_core::game::{Buttons, Game, Outcome};
    ///
    /// #[derive(Clone)]
    /// struct Frog {
    ///     x: i64,
    ///     pond: i64,
    /// }
    ///
    /// impl Game for Frog {
    ///     fn tick(&mut self, buttons: Buttons<'_>) -> Outcome {
    ///         self.x += if buttons.has("leap") { 3 } else { 1 };
    ///         match self.x {
    ///             x if (5..5 + self.pond).contains(&x) => Outcome::Dead,
    ///             12.. => Outcome::Won,
    ///             _ => Outcome::Running,
    ///         }
    ///     }
    ///
    ///     fn position(&self) -> [f64; 2] {
    ///         [self.x as f64, 0.0]
    ///     }
    ///
    ///     fn save(&self) -> Option<Self> {
    ///         Some(self.clone())
    ///     }
    ///
    ///     fn state(&self) -> Option<String> {
    ///         Some(self.x.to_string())
    ///     }
    /// }
    ///
    /// let tables = r#"game = { controls = [["hop", "leap"]], turn_based = true }"#;
    /// let recipe = Recipe::from_game("frog", tables, |start| Ok(Frog { x: 0, pond: start.seed as i64 }))?;
    /// assert!(recipe.verify(0..=2, 0)?.passed());
    /// assert!(recipe.verify(3..=3, 0)?.to_string().contains("1 impossible"));
    /// # Ok::<(), tileproof::Problem>(())
    /// ```
    pub fn from_game<G: tileproof_core::game::Game>(
        name: &str,
        tables: &str,
        start: impl Fn(Start<'_>) -> Result<G, String> + Send + Sync + 'static,
    ) -> Result<Self> {
        load::around_game(name, tables, Box::new(|settings| Box::new(RustGame { start, settings })))
    }

    /// As [`Recipe::from_pipeline`], for any character. It is no part of the API.
    #[doc(hidden)]
    pub fn from_solver(name: &str, pipeline: Pipeline, solver: Option<Arc<dyn Solver>>) -> Result<Self> {
        pipeline.validate().map_err(Problem::new)?;
        let finishing = Finishing { rules: solver.as_ref().map(|_| Arc::default()), ..Finishing::default() };
        let source = Box::new(PipelineSource { pipeline, compat: Compat::Default, finishing });
        Ok(Self::new(name, source, Checks { solver, ..Checks::default() }))
    }

    pub(crate) fn new(name: &str, source: Box<dyn Source>, checks: Checks) -> Self {
        Self {
            name: name.to_owned(),
            invocation: Invocation::default(),
            seeds: source.fixed_seeds().unwrap_or_else(|| (1..=1000).into()),
            regression_seeds: Seeds::default(),
            tiles: Tiles::default(),
            source,
            game: None,
            tiling: None,
            checks,
            budget: Budget::default(),
            fingerprints: Fingerprints::default(),
            hides_the_seed: false,
        }
    }

    /// Its generator, steps and layers, unless its levels come from a program or from files.
    pub fn pipeline(&self) -> Option<&Pipeline> {
        self.source.pipeline()
    }

    /// Its generator, if that is `wfc` or `dfs`.
    pub fn tiling(&self) -> Option<&Tiling> {
        self.tiling.as_ref()
    }

    /// The prover for its body, if its levels are proved for one.
    pub fn prover(&self) -> Option<&Prover> {
        self.checks.prover.as_ref()
    }

    pub(crate) fn solver(&self) -> Option<&dyn Solver> {
        self.checks.solver.as_deref()
    }

    pub(crate) fn appearance(&self) -> Option<Appearance> {
        self.solver().map(Solver::appearance)
    }

    /// Whether its generator or its game is another process.
    pub(crate) fn runs_a_program(&self) -> bool {
        self.source.is_program() || self.game.as_ref().is_some_and(|game| game.host.is_program())
    }

    /// For pictures. A game does not say, so one with a jump is taken for a side view.
    pub(crate) fn is_side_view(&self) -> bool {
        let has_jump = |game: &Game| game.settings.controls.buttons(Default::default()).any(|(name, _)| name == "jump");
        self.appearance().is_some_and(|it| it.side_view) || self.game.as_ref().is_some_and(has_jump)
    }

    /// The tiles of its adjacency rules, if it has any.
    pub(crate) fn rule_tiles(&self) -> Option<&[Tile]> {
        self.tiling().map(|tiling| tiling.rules.tiles())
    }

    /// The seeds asked for, if its source takes them all, or else its own.
    pub(crate) fn seeds_or_own(&self, asked: Option<&Seeds>) -> Result<Seeds> {
        let seeds = asked.unwrap_or(&self.seeds);
        self.check_seeds(seeds).map_err(|cause| problem!("{}: {cause}", printable(&self.name)))?;
        Ok(seeds.clone())
    }

    fn check_seeds(&self, seeds: &Seeds) -> Result<(), String> {
        let limit = self.source.last_seed();
        match seeds.last().filter(|&seed| seed > limit) {
            Some(seed) if self.pipeline().is_some() => {
                Err(format!("seed {seed} is too high: built-in generators take seeds from 0 to {limit} (2^32 - 1)"))
            }
            Some(seed) => Err(format!("seed {seed} is too high: the last one here is {limit}")),
            None => Ok(()),
        }
    }
}

impl std::fmt::Debug for Recipe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recipe").field("name", &self.name).finish_non_exhaustive()
    }
}
