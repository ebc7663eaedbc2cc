//! The `[import]` table of a recipe, as it is typed.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use tileproof_core::internal::{Rules, SHAPE_COUNT};
use tileproof_core::{Error, Shape};

use crate::base::{printable, suggestion};

/// What the parts of a level file mean. Obvious names need no entry, and an entry overrules them.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, bound = "M: Default + Deserialize<'de>")]
#[cfg_attr(test, schemars(rename = "ImportTable", bound = "M: Default + schemars::JsonSchema"))]
#[non_exhaustive]
pub struct ImportTable<M = Meaning> {
    /// Where the player starts, whatever the file says: `[x, y]`, "leftmost ground" or "rightmost ground".
    pub spawn: Option<Place>,
    /// Where the level ends, whatever the file says: the same choices, or "left edge", "right edge",
    /// "top edge" or "bottom edge".
    pub goal: Option<Place>,
    /// Each goal cell stands for its whole column, as a flagpole does. In a room, the column is the room's.
    pub goal_column: bool,
    /// For text levels, a JSON file that gives each glyph a list of tags, as in the Video Game Level Corpus.
    /// The path is relative to the recipe. It replaces tileproof's own glyphs.
    pub legend: Option<PathBuf>,
    /// For text levels, the meaning of single characters, added to the legend.
    pub glyphs: BTreeMap<String, M>,
    /// By the name of a Tiled or LDtk layer, or of a group of layers. `*` is for the tile layers that nothing else
    /// explains.
    pub layers: BTreeMap<String, M>,
    /// By a tile's or object's property (`collides`, `kind=spike`), a tile's class, or a legend's or LDtk's tag.
    pub properties: BTreeMap<String, M>,
    /// By tile id: `7`, `1..=40`, a comma list, `*` for the rest, or `TILESET:3` for an id within one tileset.
    pub ids: BTreeMap<String, M>,
    /// By LDtk IntGrid value: its name, or numbers as in `ids`, with `LAYER:2` for one layer's.
    pub values: BTreeMap<String, M>,
    /// By the name or class of a Tiled object or an LDtk entity.
    pub objects: BTreeMap<String, M>,
    /// The levels to read from an LDtk project. All of them, if this is empty.
    pub levels: Vec<String>,
    /// How the levels of an LDtk world or a Tiled `.world` are read.
    pub rooms: Rooms,
    /// Makes digests cover what a level holds beside its tiles: every object, and the unknown keys of JSON.
    pub hash_extras: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Rooms {
    /// Each is a level.
    #[default]
    Separate,
    /// They are the rooms of one level, which is solid wherever there is no room.
    Joined,
}

/// A meaning as it is typed: a built-in one, or the name of a thing.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Word(pub(super) String);

#[cfg(test)]
impl schemars::JsonSchema for Word {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "MeaningOrThing".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let thing = schemars::json_schema!({ "type": "string", "description": "The name of a thing in [things]." });
        schemars::json_schema!({ "anyOf": [generator.subschema_for::<Meaning>(), thing] })
    }
}

impl ImportTable<Word> {
    pub(crate) fn with_meanings(&self, rules: &Rules) -> Result<ImportTable, Error> {
        let meaning = |table: &str, key: &String, Word(word): &Word| {
            let refuse = |cause: &str| Err(Error::setting(key, cause).within(table).within("import"));
            match Meaning::built_in(word).or_else(|| rules.position(word).map(Meaning::thing)) {
                Some(Meaning::ByTile) if table != "layers" => refuse("only a layer can be \"by_tile\""),
                Some(Meaning::Slope) if table != "values" => {
                    refuse("only an IntGrid value can be \"slope\"; write \"slope_r\" or \"slope_l\"")
                }
                Some(meaning) => Ok((key.clone(), meaning)),
                None => {
                    let things = rules.definitions().iter().map(|thing| thing.name.as_str());
                    let fix = suggestion(word, Meaning::all_built_in().map(|it| -> &str { it.name() }).chain(things));
                    refuse(&format!("unknown value `{}`; {fix}", printable(word)))
                }
            }
        };
        let table = |name: &str, words: &BTreeMap<String, Word>| {
            words.iter().map(|(key, word)| meaning(name, key, word)).collect::<Result<_, _>>()
        };
        let Self {
            spawn,
            goal,
            goal_column,
            legend,
            glyphs,
            layers,
            properties,
            ids,
            values,
            objects,
            levels,
            rooms,
            hash_extras,
        } = self.clone();
        Ok(ImportTable {
            glyphs: table("glyphs", &glyphs)?,
            layers: table("layers", &layers)?,
            properties: table("properties", &properties)?,
            ids: table("ids", &ids)?,
            values: table("values", &values)?,
            objects: table("objects", &objects)?,
            spawn,
            goal,
            goal_column,
            legend,
            levels,
            rooms,
            hash_extras,
        })
    }
}

/// A spawn or goal that the recipe places.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a cell such as [3, 17], or words such as \"leftmost ground\"")]
#[non_exhaustive]
pub enum Place {
    /// A column and a row, counted as the level's editor counts them.
    Cell([i32; 2]),
    /// Words such as "leftmost ground" or "right edge".
    Words(String),
}

/// What something in a level file is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Meaning {
    /// Air or decoration.
    None,
    /// A full block.
    Solid,
    /// A plank.
    OneWay,
    /// Kills on overlap.
    Hazard,
    /// A 45° ramp, high on the right.
    SlopeR,
    /// A 45° ramp, high on the left.
    SlopeL,
    /// The lower cell of a two-cell ramp that is high on the right.
    SlopeRLow,
    /// The upper cell of a two-cell ramp that is high on the right.
    SlopeRHigh,
    /// The upper cell of a two-cell ramp that is high on the left.
    SlopeLHigh,
    /// The lower cell of a two-cell ramp that is high on the left.
    SlopeLLow,
    /// Can be climbed.
    Ladder,
    /// Something to collect.
    Pickup,
    /// Where the player starts.
    Spawn,
    /// Where the level ends.
    Goal,
    /// It matters in the game but not in the model, like an enemy. Read as air, and named in the output.
    Ignore,
    /// For a layer only: each tile's own id or properties decide.
    ByTile,
    /// For an IntGrid value only: a ramp that faces as its tile does, or else rises towards its solid neighbour.
    Slope,
    /// By its place among the recipe's things.
    #[cfg_attr(test, schemars(skip))]
    Thing(u16),
}

/// A key that differs from `name` only in case counts too: passing over it would leave the name to be guessed.
pub(crate) fn look_up(mapping: &BTreeMap<String, Meaning>, name: &str) -> Option<Meaning> {
    let in_any_case = || mapping.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, meaning)| meaning);
    mapping.get(name).or_else(in_any_case).copied()
}

/// A new shape stops the build here. Give it a meaning, and see how each reader and `walkable_after` should treat it.
const SHAPES: [(Meaning, Shape); SHAPE_COUNT] = [
    (Meaning::None, Shape::None),
    (Meaning::Solid, Shape::Solid),
    (Meaning::OneWay, Shape::OneWay),
    (Meaning::Hazard, Shape::Hazard),
    (Meaning::SlopeR, Shape::SlopeR),
    (Meaning::SlopeL, Shape::SlopeL),
    (Meaning::SlopeRLow, Shape::SlopeRLow),
    (Meaning::SlopeRHigh, Shape::SlopeRHigh),
    (Meaning::SlopeLHigh, Shape::SlopeLHigh),
    (Meaning::SlopeLLow, Shape::SlopeLLow),
    (Meaning::Ladder, Shape::Ladder),
    (Meaning::Pickup, Shape::Pickup),
];

const _: () = {
    let mut index = 0;
    while index < SHAPE_COUNT {
        assert!(SHAPES[index].1 as usize == index, "keep the order of the shapes");
        index += 1;
    }
};

impl Meaning {
    pub(crate) fn of(shape: Shape) -> Self {
        SHAPES[shape as usize].0
    }

    pub(crate) fn thing(position: usize) -> Self {
        Self::Thing(position as u16)
    }

    fn all_built_in() -> impl Iterator<Item = Self> + Clone {
        SHAPES.iter().map(|pair| pair.0).chain([Self::Spawn, Self::Goal, Self::Ignore, Self::ByTile, Self::Slope])
    }

    pub(super) fn built_in(name: &str) -> Option<Self> {
        Self::all_built_in().find(|meaning| meaning.name() == name)
    }

    /// Markers, things and what is left out are air.
    pub(crate) fn shape(self) -> Shape {
        SHAPES.iter().find(|pair| pair.0 == self).map_or(Shape::None, |pair| pair.1)
    }

    /// Whether it leaves a mark on the level.
    pub(crate) fn counts(self) -> bool {
        !matches!(self, Self::None | Self::Ignore)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Spawn => "spawn",
            Self::Goal => "goal",
            Self::Ignore => "ignore",
            Self::ByTile => "by_tile",
            Self::Slope => "slope",
            Self::Thing(_) => "thing",
            _ => self.shape().name(),
        }
    }

    /// Of several things said about one tile, the one that says most: a tile that collides and is lethal is a hazard.
    pub(crate) fn most_telling(meanings: impl IntoIterator<Item = Self>) -> Option<Self> {
        meanings.into_iter().max_by_key(|meaning| match meaning {
            Self::None | Self::ByTile => 0,
            Self::Pickup => 1,
            Self::Solid => 2,
            Self::OneWay => 3,
            Self::Ladder => 4,
            Self::Hazard => 6,
            Self::Spawn | Self::Goal | Self::Thing(_) => 7,
            Self::Ignore => 8,
            Self::Slope | Self::SlopeR | Self::SlopeL => 5,
            Self::SlopeRLow | Self::SlopeRHigh | Self::SlopeLHigh | Self::SlopeLLow => 5,
        })
    }
}
