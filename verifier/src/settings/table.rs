//! The top of a recipe file. The doc comments of all tables become the JSON Schema's descriptions.

use std::collections::BTreeMap;

use serde::Deserialize;
use tileproof_core::{Compat, Error};

use super::body::BodyTable;
use super::budget::BudgetTable;
use super::checks::ChecksTable;
use super::dungeon::DungeonTable;
use super::external::{CommandTable, FilesTable};
use super::game::GameTable;
use super::generators::{NoiseMapTable, PlatformerTable, TopDownTable};
use super::import::{ImportTable, Word};
use super::layers::LayerTable;
use super::steps::StepTable;
use super::things::{GoalTable, ThingTable};
use super::tiles::TileTable;
use super::tiling::{DfsTable, WfcTable};
use super::walker::WalkerTable;

/// The newest recipe format.
pub(super) const VERSION: i64 = 1;

/// How to make levels, and what to check in them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, schemars(title = "tileproof recipe"))]
pub(crate) struct RecipeTable {
    /// The recipe format. It is 1, also when left out.
    #[serde(rename = "version")]
    #[cfg_attr(test, schemars(range(min = 1, max = VERSION)))]
    _version: Option<u32>,
    /// Its name in reports and locks. The file's name unless given.
    pub(crate) name: Option<String>,
    /// The seeds to run, such as "1..=10000".
    pub(crate) seeds: Option<SeedsValue>,
    /// Whose random draws to follow.
    #[serde(default)]
    pub(crate) compat: CompatName,
    /// The tiles, by name.
    #[serde(default)]
    pub(crate) tiles: BTreeMap<String, TileTable>,
    /// Where levels come from.
    pub(crate) generator: Option<GeneratorTable>,
    /// Changes to the generator's grid, made in order.
    #[serde(default)]
    pub(crate) steps: Vec<StepTable>,
    /// What the game draws, bottom first.
    #[serde(default)]
    pub(crate) layers: Vec<LayerTable>,
    /// The platformer character. With this table, even an empty one, levels are proved.
    pub(crate) body: Option<BodyTable>,
    /// In place of `body`, a character seen from above.
    pub(crate) walker: Option<WalkerTable>,
    /// In place of either, your own game.
    pub(crate) game: Option<GameTable>,
    /// Keys, doors, switches and portals, by name.
    pub(crate) things: Option<BTreeMap<String, ThingTable>>,
    /// What it takes to win, beside touching a goal cell.
    pub(crate) goal: Option<GoalTable>,
    /// Further checks of proved levels.
    #[serde(default)]
    pub(crate) checks: ChecksTable,
    /// What the layers, tiles and objects of level files mean.
    #[serde(default)]
    pub(crate) import: ImportTable<Word>,
    /// Time limits for `tileproof bench`.
    #[serde(default)]
    pub(crate) budget: BudgetTable,
}

/// The keys that cannot change a map. Locks rest on this list, so it gains only keys that are new themselves.
pub(crate) const NOT_ABOUT_MAPS: [&str; 6] = ["name", "seeds", "body", "checks", "budget", "goal"];

// A new key stops here: add it to the second line if it can change a map, or else to the first and to the list above.
const _: fn(RecipeTable) = |table| {
    #[rustfmt::skip]
    let RecipeTable {
        name: _, seeds: _, body: _, checks: _, budget: _, goal: _,
        _version, compat: _, tiles: _, generator: _, steps: _, layers: _, import: _, things: _, walker: _, game: _,
    } = table;
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected seeds in quotes, such as \"1..=1000\", or a list of whole numbers")]
pub(crate) enum SeedsValue {
    Text(String),
    One(u64),
    List(Vec<u64>),
}

words!(#[derive(Default)] pub(crate) CompatName for Compat {
    /// ChaCha8, with a stream for the generator and one for each step.
    #[default]
    Default,
    /// The maps of the njin engine.
    Njin,
});

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, schemars(tag = "kind", deny_unknown_fields))]
pub(crate) enum GeneratorTable {
    /// Tiles by bands of a noise field.
    Noise(Box<NoiseMapTable>),
    /// Biomes by height and moisture.
    Topdown(Box<TopDownTable>),
    /// A side view with pits, ramps, caves and planks.
    Platformer(Box<PlatformerTable>),
    /// Rooms and corridors, with keys, locked doors and a switch.
    Dungeon(Box<DungeonTable>),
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
pub(crate) fn each<T, U>(key: &str, items: &[T], build: impl Fn(&T) -> Result<U, Error>) -> Result<Vec<U>, Error> {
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

/// Declares the words that a recipe uses for an enum of the core. Each converts to the variant of the same name, or
/// to the one after `=>`.
macro_rules! words {
    (@ $core:ident $word:ident) => { $core::$word };
    (@ $core:ident $word:ident $variant:ident) => { $core::$variant };
    ($(#[$on_enum:meta])* $vis:vis $name:ident for $core:ident {
        $($(#[$on_word:meta])* $word:ident $(=> $variant:ident)?),+ $(,)?
    }) => {
        #[derive(Clone, Copy, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        $(#[$on_enum])*
        $vis enum $name { $($(#[$on_word])* $word),+ }

        impl From<$name> for $core {
            fn from(name: $name) -> Self {
                match name { $($name::$word => words!(@ $core $word $($variant)?)),+ }
            }
        }
    };
}
pub(super) use words;
