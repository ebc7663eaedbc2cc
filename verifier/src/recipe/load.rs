//! Finding a recipe, and building what its tables describe.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use tileproof_core::tiling::Tiling;
use tileproof_core::{Compat, Error, Generator, Pipeline, Tile};

use super::table::{GeneratorTable, SeedsValue, VERSION};
use super::{BUILT_IN, Document, Fingerprints, Invocation, Recipe, RecipeTable, Tiles, each, steps};
use crate::checks::Checks;
use crate::import::Importer;
use crate::input;
use crate::problem::{Problem, Result, printable, suggestion};
use crate::seeds::Seeds;
use crate::source::Source;
use crate::source::pipeline::PipelineSource;

const NOT_A_RECIPE: &str = "a recipe is a TOML file; `tileproof check` takes levels";

/// What a `[generator]` table may need from the rest of its recipe.
pub(super) struct Context<'a> {
    /// Paths in the recipe start here.
    pub(super) folder: &'a Path,
    pub(super) tiles: &'a Tiles,
    pub(super) compat: Compat,
    pub(super) importer: &'a Importer,
    files_read: RefCell<Vec<String>>,
}

impl Context<'_> {
    /// The path and text of a file that the setting `key` names. The text becomes part of the recipe's fingerprints.
    pub(super) fn read(&self, key: &str, file: &Path) -> Result<(PathBuf, String), Error> {
        let path = self.folder.join(file);
        let text = input::read_text(&path).map_err(|problem| Error::setting(key, problem.to_string()))?;
        self.files_read.borrow_mut().push(text.clone());
        Ok((path, text))
    }
}

/// What a `[generator]` table gives.
pub(super) enum Built {
    Generator(Box<dyn Generator>),
    /// With the tiles that must stay one area.
    Walkable(Box<dyn Generator>, Vec<Tile>),
    Tiling(Tiling),
    External(Box<dyn Source>),
}

/// The parts of a recipe that apply to level files named on the command line. They are always proved.
pub(crate) struct FileSettings {
    pub(crate) tiles: Tiles,
    pub(crate) importer: Importer,
    pub(crate) checks: Checks,
}

impl FileSettings {
    /// Without a recipe, the defaults with the invocation's `--set` applied.
    pub(crate) fn load(invocation: &Invocation) -> Result<Self> {
        let opened = Opened::new(invocation)?;
        opened.file_settings(true).map_err(|error| opened.place(&error))
    }
}

pub(super) fn recipe(invocation: Invocation) -> Result<Recipe> {
    let opened = Opened::new(&invocation)?;
    let mut recipe = Recipe { invocation, ..opened.build().map_err(|error| opened.place(&error))? };
    if let Some(path) = recipe.regression_file().filter(|path| path.exists()) {
        recipe.regression_seeds = Seeds::read(&path)?;
        recipe.check_seeds(&recipe.regression_seeds).map_err(|cause| Problem::in_file(&path, cause))?;
    }
    Ok(recipe)
}

impl Recipe {
    /// `NAME.regressions.txt` beside `NAME.toml`, whether or not it exists.
    pub(crate) fn regression_file(&self) -> Option<PathBuf> {
        let file = self.invocation.recipe.as_deref().filter(|name| built_in(name).is_none())?;
        Some(Path::new(file).with_extension("regressions.txt"))
    }
}

/// Whether `path` is a recipe rather than a level, whatever it is called.
pub(crate) fn is_recipe_file(path: &Path) -> bool {
    let has_generator = |text: String| text.parse().is_ok_and(|table: toml::Table| table.contains_key("generator"));
    input::is_toml(path) || (path.is_file() && input::read_text(path).is_ok_and(has_generator))
}

fn built_in(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}

struct Opened {
    path: PathBuf,
    document: Document,
    table: RecipeTable,
}

impl Opened {
    fn new(invocation: &Invocation) -> Result<Self> {
        let name = invocation.recipe.as_deref();
        let path = PathBuf::from(name.unwrap_or("the default recipe"));
        let text = match name.map(|name| (name, built_in(name))) {
            None => String::new(),
            Some((_, Some(text))) => text.to_owned(),
            Some((name, None)) if path.extension().is_none() && !path.exists() => {
                let fix = suggestion(name, BUILT_IN.map(|(known, _)| known));
                return Err(Problem::new(format_args!(
                    "`{}` is no file and no built-in recipe; {fix}",
                    printable(name)
                )));
            }
            Some(_) if path.is_dir() => return Err(Problem::in_file(&path, "this is a folder").hinting(NOT_A_RECIPE)),
            Some(_) => input::read_text(&path)?,
        };
        let mut document = Document::parse(&path, text)
            .map_err(|problem| if input::is_toml(&path) { problem } else { problem.hinting(NOT_A_RECIPE) })?;
        invocation.sets.iter().try_for_each(|set| document.set(set))?;
        if name.is_none() && document.table.contains_key("generator") {
            return Err(document.problem("generator", "level files have none; set keys of body, checks or import"));
        }
        // Before anything else, since a newer format's keys would only look misspelt.
        let version = document.table.get("version").and_then(toml::Value::as_integer).unwrap_or(VERSION);
        if version != VERSION {
            let fix = if version > VERSION { "upgrade tileproof" } else { "write version = 1" };
            let cause = format!("this is recipe format version {version}, and this tileproof reads {VERSION}; {fix}");
            return Err(document.problem("version", cause));
        }
        Ok(Self { table: document.read(&["generator", "steps"])?, path, document })
    }

    fn place(&self, error: &Error) -> Problem {
        self.document.problem(&error.key, &error.message)
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
    }

    fn file_settings(&self, always_proved: bool) -> Result<FileSettings, Error> {
        let table = &self.table;
        let tiles = Tiles::new(&table.tiles).map_err(|error| error.within("tiles"))?;
        let body = table.body.as_ref().map(|body| body.build()).transpose().map_err(|error| error.within("body"))?;
        let body = body.or_else(|| always_proved.then(Default::default));
        let checks = table.checks.build(body).map_err(|error| error.within("checks"))?;
        let tile_size = checks.prover.as_ref().map(|prover| prover.body().settings().tile_size);
        let importer =
            Importer::new(&table.import, self.folder(), &tiles, tile_size).map_err(|error| error.within("import"))?;
        Ok(FileSettings { tiles, importer, checks })
    }

    fn build(&self) -> Result<Recipe, Error> {
        let table = &self.table;
        let no_generator =
            || Error::setting("", "the recipe has no [generator] table; `tileproof init` writes an example");
        let generator = table.generator.as_ref().ok_or_else(no_generator)?;
        let FileSettings { tiles, importer, mut checks } =
            self.file_settings(matches!(generator, GeneratorTable::Platformer(_)))?;
        let compat = table.compat.into();
        let context = Context {
            folder: self.folder(),
            tiles: &tiles,
            compat,
            importer: &importer,
            files_read: RefCell::default(),
        };
        let mut tiling = None;
        let source = match build_generator(generator, &context).map_err(|error| error.within("generator"))? {
            Built::Generator(generator) => self.pipeline(generator, &context)?,
            Built::Walkable(generator, walkable) => {
                let source = self.pipeline(generator, &context)?;
                checks.walkable = source.pipeline().map_or_else(Vec::new, |made| steps::walkable_after(made, walkable));
                source
            }
            Built::Tiling(generator) => {
                tiling = Some(generator.clone());
                self.pipeline(Box::new(generator), &context)?
            }
            Built::External(source) => self.refuse_stages().map(|()| source)?,
        };
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut recipe = Recipe {
            fingerprints: Fingerprints::of(&self.document.table, &context.files_read.take()),
            budget: table.budget.build().map_err(|error| error.within("budget"))?,
            tiles,
            rule_tiles: tiling.as_ref().map(|tiling| tiling.rules.tiles().to_vec()),
            tiling,
            ..Recipe::new(table.name.as_deref().unwrap_or(&stem), source, checks)
        };
        if recipe.budget.prove.is_some() && recipe.prover().is_none() {
            return Err(Error::setting("budget.prove", "nothing is proved; add a [body] table, even an empty one"));
        }
        if recipe.pipeline().is_none() && recipe.prover().is_none() {
            recipe
                .caveats
                .push("its levels are read but not proved; to prove them add a [body] table, even an empty one");
        }
        if matches!(generator, GeneratorTable::Command(command) if command.hides_the_seed()) {
            recipe.caveats.push("no word of `run` holds {seed}, so the program is not told the seed");
        }
        if let Some(seeds) = &table.seeds {
            recipe.seeds = self.seeds(seeds).map_err(|problem| Error::setting("seeds", problem.to_string()))?;
            recipe.check_seeds(&recipe.seeds).map_err(|cause| Error::setting("seeds", cause))?;
        }
        Ok(recipe)
    }

    fn pipeline(&self, generator: Box<dyn Generator>, context: &Context<'_>) -> Result<Box<dyn Source>, Error> {
        let mut pipeline = Pipeline::from_boxed(generator);
        pipeline.shapes = context.tiles.shapes();
        pipeline.steps = each("steps", &self.table.steps, |step| step.build(context.tiles))?;
        pipeline.layers = each("layers", &self.table.layers, |layer| layer.build(context.tiles))?;
        pipeline.validate()?;
        Ok(Box::new(PipelineSource { pipeline, compat: context.compat }))
    }

    fn refuse_stages(&self) -> Result<(), Error> {
        let given = [("steps", self.table.steps.len()), ("layers", self.table.layers.len())];
        let cause = "levels from a program or from files are checked as they are; remove this";
        given.iter().find(|(_, count)| *count > 0).map_or(Ok(()), |(key, _)| Err(Error::setting(*key, cause)))
    }

    fn seeds(&self, value: &SeedsValue) -> Result<Seeds> {
        let listed = |seeds: &[u64]| Seeds::from_ranges(seeds.iter().map(|&seed| seed..=seed)).unwrap_or_default();
        match value {
            SeedsValue::Text(text) => {
                text.strip_prefix('@').map_or_else(|| text.parse(), |file| Seeds::read(&self.folder().join(file)))
            }
            SeedsValue::One(seed) => Ok(listed(&[*seed])),
            SeedsValue::List(seeds) => Ok(listed(seeds)),
        }
    }
}

fn build_generator(table: &GeneratorTable, context: &Context<'_>) -> Result<Built, Error> {
    match table {
        GeneratorTable::Noise(table) => table.build(context),
        GeneratorTable::Topdown(table) => table.build(context),
        GeneratorTable::Platformer(table) => table.build(context),
        GeneratorTable::Wfc(table) => table.build(context),
        GeneratorTable::Dfs(table) => table.build(context),
        GeneratorTable::Command(table) => table.build(context),
        GeneratorTable::Files(table) => table.build(context),
    }
}
