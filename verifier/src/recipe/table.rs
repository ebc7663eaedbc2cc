//! The top of a recipe file. The doc comments of all tables become the JSON Schema's descriptions.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use tileproof_core::{Compat, Error};

use super::body::BodyTable;
use super::budget::BudgetTable;
use super::checks::ChecksTable;
use super::external::{CommandTable, FilesTable};
use super::generators::{NoiseMapTable, PlatformerTable, TopDownTable};
use super::layers::LayerTable;
use super::steps::StepTable;
use super::tiles::TileTable;
use super::tiling::{DfsTable, WfcTable};
use crate::import::ImportTable;

/// The newest recipe format.
pub(super) const VERSION: i64 = 1;

/// How to make levels, and what to check in them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "tileproof recipe")]
pub(crate) struct RecipeTable {
    /// The recipe format. It is 1, also when left out.
    #[serde(rename = "version")]
    #[schemars(range(min = 1, max = VERSION))]
    _version: Option<u32>,
    /// Its name in reports and locks. The file's name unless given.
    pub(super) name: Option<String>,
    /// The seeds to run, such as "1..=10000".
    pub(super) seeds: Option<SeedsValue>,
    /// Whose random draws to follow.
    #[serde(default)]
    pub(super) compat: CompatName,
    /// The tiles, by name.
    #[serde(default)]
    pub(super) tiles: BTreeMap<String, TileTable>,
    /// Where levels come from.
    pub(super) generator: Option<GeneratorTable>,
    /// Changes to the generator's grid, made in order.
    #[serde(default)]
    pub(super) steps: Vec<StepTable>,
    /// What the game draws, bottom first.
    #[serde(default)]
    pub(super) layers: Vec<LayerTable>,
    /// The platformer character. With this table, even an empty one, levels are proved.
    pub(super) body: Option<BodyTable>,
    /// Further checks of proved levels.
    #[serde(default)]
    pub(super) checks: ChecksTable,
    /// What the layers, tiles and objects of level files mean.
    #[serde(default)]
    pub(super) import: ImportTable,
    /// Time limits for `tileproof bench`.
    #[serde(default)]
    pub(super) budget: BudgetTable,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected seeds in quotes, such as \"1..=1000\", or a list of whole numbers")]
pub(super) enum SeedsValue {
    Text(String),
    One(u64),
    List(Vec<u64>),
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum CompatName {
    /// ChaCha8, with a stream for the generator and one for each step.
    #[default]
    Default,
    /// The maps of the njin engine.
    Njin,
}

impl From<CompatName> for Compat {
    fn from(name: CompatName) -> Self {
        match name {
            CompatName::Default => Self::Default,
            CompatName::Njin => Self::Njin,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(tag = "kind", deny_unknown_fields)]
pub(super) enum GeneratorTable {
    /// Tiles by bands of a noise field.
    Noise(Box<NoiseMapTable>),
    /// Biomes by height and moisture.
    Topdown(Box<TopDownTable>),
    /// A side view with pits, ramps, caves and planks.
    Platformer(Box<PlatformerTable>),
    /// Wave Function Collapse.
    Wfc(Box<WfcTable>),
    /// Depth-first tiling in column order.
    Dfs(Box<DfsTable>),
    /// Your own program.
    Command(Box<CommandTable>),
    /// Level files.
    Files(Box<FilesTable>),
}

/// Builds each entry of the list `key`, placing an error at its entry.
pub(super) fn each<T, U>(key: &str, items: &[T], build: impl Fn(&T) -> Result<U, Error>) -> Result<Vec<U>, Error> {
    let placed = |(index, item)| build(item).map_err(|error| error.within(format_args!("{key}.{index}")));
    items.iter().enumerate().map(placed).collect()
}

/// Copies the named keys that a table gives over the settings' defaults.
macro_rules! set_given {
    ($settings:ident, $table:expr; $($key:ident),+) => {
        $(if let Some(value) = $table.$key {
            $settings.$key = value.into();
        })+
    };
}
pub(super) use set_given;
