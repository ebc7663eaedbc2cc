//! The one parser of recipes: from TOML to the core's settings.
//!
//! The `probe` crate compiles this folder too, for targets such as wasm32. So it opens no files, and uses nothing of
//! this crate but `base/problem.rs` and `checks`.

mod body;
mod budget;
mod built_in;
mod checks;
mod document;
mod dungeon;
mod external;
mod game;
mod generators;
mod glyphs;
mod import;
mod layers;
mod noise;
mod places;
mod steps;
mod table;
mod things;
mod tiles;
mod tiling;
mod value;
mod walker;

use std::sync::Arc;

pub(crate) use budget::{Budget, nanoseconds};
pub(crate) use built_in::{BUILT_IN, built_in, is_later_built_in};
pub(crate) use document::Document;
pub(crate) use external::{CommandTable, FilesTable};
pub(crate) use game::{ABOUT_PLAY, GameTable};
pub(crate) use glyphs::from_glyphs;
pub(crate) use import::{ImportTable, Meaning, Place, Rooms, look_up};
pub(crate) use places::{Framing, Places};
pub(crate) use table::{GeneratorTable, NOT_ABOUT_MAPS, RecipeTable, SeedsValue, each};
use table::{VERSION, set_given, words};
use tileproof_core::internal::Rules;
use tileproof_core::tiling::Tiling;
use tileproof_core::{Error, Level, Pipeline, Tile};
pub(crate) use tiles::{TileRef, Tiles, color_name};
pub(crate) use tiling::RuleFiles;

use crate::base::Result;
use crate::checks::Checks;

/// A generator that runs in this process, with its steps and layers.
pub(crate) struct Built {
    pub(crate) pipeline: Pipeline,
    /// The tiles that must stay one area.
    pub(crate) walkable: Vec<Tile>,
    /// The generator again, if it has adjacency rules.
    pub(crate) tiling: Option<Tiling>,
}

/// What follows a [`Pipeline`], and makes its level ready to be proved.
#[derive(Default)]
pub(crate) struct Finishing {
    pub(crate) places: Places,
    /// `None` if nothing is proved.
    pub(crate) rules: Option<Arc<Rules>>,
}

impl Finishing {
    pub(crate) fn new(table: &RecipeTable, checks: &Checks) -> Result<Self, Error> {
        Ok(Self { places: table.places()?, rules: checks.solver.as_ref().map(|_| Arc::clone(&checks.rules)) })
    }

    pub(crate) fn finish(&self, level: &mut Level) -> Result<(), String> {
        self.places.place_in_generated(level)?;
        self.rules.iter().try_for_each(|rules| rules.check(level)).map_err(|error| error.message)
    }
}

impl RecipeTable {
    pub(crate) fn read(document: &Document) -> Result<Self> {
        document.check_version("recipe", VERSION)?;
        document.read(&["generator", "steps"])
    }

    pub(crate) fn generator(&self) -> Result<&GeneratorTable, Error> {
        let cause = "the recipe has no [generator] table, and no [game]; `tileproof init` writes an example";
        self.generator.as_ref().ok_or_else(|| Error::setting("", cause))
    }

    pub(crate) fn tiles(&self) -> Result<Tiles, Error> {
        let is_thing = |name: &str| self.things.as_ref().is_some_and(|things| things.contains_key(name));
        Tiles::new(&self.tiles, is_thing).map_err(|error| error.within("tiles"))
    }

    /// What the generator's rules are learned from: a drawing, or the name of a file.
    pub(crate) fn sample(&self) -> Option<&str> {
        match self.generator.as_ref()? {
            GeneratorTable::Wfc(table) => table.sample(),
            GeneratorTable::Dfs(table) => table.0.sample(),
            _ => None,
        }
    }

    pub(crate) fn build(&self, tiles: &Tiles, files: &dyn RuleFiles) -> Result<Built, Error> {
        let (mut walkable, mut tiling) = (Vec::new(), None);
        let mut tiled = |generator: Tiling| Pipeline::new(tiling.insert(generator).clone());
        let pipeline = match self.generator()? {
            GeneratorTable::Noise(table) => table.build(tiles).map(Pipeline::new),
            GeneratorTable::Topdown(table) => {
                table.build(tiles).inspect(|map| walkable.clone_from(&map.walkable)).map(Pipeline::new)
            }
            GeneratorTable::Platformer(table) => table.build(tiles).map(Pipeline::new),
            GeneratorTable::Dungeon(table) => table.build(tiles).map(Pipeline::new),
            GeneratorTable::Wfc(table) => table.build(tiles, files).map(&mut tiled),
            GeneratorTable::Dfs(table) => table.build(tiles, files).map(&mut tiled),
            GeneratorTable::Command(_) | GeneratorTable::Files(_) => Err(Error::setting("kind", "is not built in")),
        };
        let mut pipeline = pipeline.map_err(|error| error.within("generator"))?;
        tiles.give_to(&mut pipeline);
        pipeline.steps = each("steps", &self.steps, |step| step.build(tiles))?;
        pipeline.layers = each("layers", &self.layers, |layer| layer.build(tiles))?;
        pipeline.validate()?;
        Ok(Built { walkable: steps::walkable_after(&pipeline, walkable), pipeline, tiling })
    }
}
