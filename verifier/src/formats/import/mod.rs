//! Reads other people's levels: text, CSV, JSON, Tiled and LDtk.
//!
//! A reader gives a [`Draft`]; the recipe's spawn and goal then finish it. Nothing is guessed from a
//! name that is not obvious, and whatever the model has no place for is named in a note.

mod csv;
mod draft;
mod flips;
mod grids;
mod id_map;
mod ids;
mod json;
mod ldtk;
mod legend;
mod map;
mod names;
mod places;
mod remarks;
mod text;
mod tiled;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::names::{is_material, is_platform, obvious};
use serde::de::IgnoredAny;
use tileproof_core::{Cell, Error, Level, Shape, Tile};

use self::draft::{Area, Draft, listed, quoted};
use self::id_map::IdMap;
use self::legend::Legend;
use self::places::Places;
use self::remarks::{Extra, Note};
pub(crate) use self::remarks::{Remarks, by_topic};
use crate::base::input::read_text;
use crate::base::{Problem, Result, bail, printable, problem, suggestion};
use crate::settings::{ImportTable, Meaning, Tiles};

/// A level from a file or a program.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Imported {
    /// The file, followed by `#` and the level's name if the file can hold several.
    pub(crate) name: String,
    /// The seed that it says it is of.
    pub(crate) seed: Option<u64>,
    pub(crate) level: Level,
    /// A verdict holds only with their notes in mind.
    pub(crate) remarks: Remarks,
}

/// One level of a file, or why it cannot be read.
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) level: Result<Imported>,
}

/// Reads levels with the meanings that a recipe gives.
#[derive(Clone, Debug)]
pub(crate) struct Importer {
    table: ImportTable,
    recipe_folder: PathBuf,
    legend: Legend,
    places: Places,
    ids: IdMap,
    values: IdMap,
    tiles: Vec<(Tile, Shape)>,
    tile_size: Option<f64>,
    projects: tiled::Projects,
}

#[derive(Clone, Copy)]
enum Format {
    Text,
    Csv,
    Json,
    Tmx,
}

impl Importer {
    /// `tile_size` is the body's, if levels are proved. An error's key is the dotted path within the table.
    pub(crate) fn new(
        table: &ImportTable,
        recipe_folder: &Path,
        tiles: &Tiles,
        tile_size: Option<f64>,
    ) -> Result<Self, Error> {
        let ImportTable { glyphs, layers, properties, ids, values, objects, .. } = table;
        let tables = [
            ("glyphs", glyphs),
            ("layers", layers),
            ("properties", properties),
            ("ids", ids),
            ("values", values),
            ("objects", objects),
        ];
        for (name, entries) in tables {
            for (key, meaning) in entries {
                let cause = match meaning {
                    Meaning::ByTile if name != "layers" => "only a layer can be \"by_tile\"",
                    Meaning::Slope if name != "values" => {
                        "only an IntGrid value can be \"slope\"; write \"slope_r\" or \"slope_l\""
                    }
                    _ => continue,
                };
                return Err(Error::setting(key, cause).within(name));
            }
        }
        Ok(Self {
            table: table.clone(),
            recipe_folder: recipe_folder.to_owned(),
            legend: Legend::new(table, recipe_folder, tiles)?,
            places: Places::new(table.spawn.as_ref(), table.goal.as_ref())?,
            ids: IdMap::new(ids, false).map_err(|error| error.within("ids"))?,
            values: IdMap::new(values, true).map_err(|error| error.within("values"))?,
            tiles: tiles.iter().filter(|tile| tile.id >= 0).map(|tile| (tile.id, tile.shape)).collect(),
            tile_size,
            projects: tiled::Projects::default(),
        })
    }

    fn needs_shapes(&self) -> bool {
        self.tile_size.is_some()
    }

    /// Every level in a file, or else the first fault. They are not proved, so a tile of unknown shape does no harm.
    pub(crate) fn read_unproved(&self, path: &Path) -> Result<Vec<Imported>> {
        Self { tile_size: None, ..self.clone() }.read_each(path, path).into_iter().map(|named| named.level).collect()
    }

    /// Every level in a file, or the one that `FILE#NAME` names. Messages call the file `origin`.
    /// A fault of the whole file is that of its only level.
    pub(crate) fn read_each(&self, path: &Path, origin: &Path) -> Vec<Named> {
        let name = origin.display().to_string();
        let without_level = |path: &Path| Some(PathBuf::from(path.to_str()?.rsplit_once('#')?.0));
        let levels = match without_level(path).zip(without_level(origin)) {
            Some((file, origin)) if !path.exists() && file.is_file() => {
                self.read_whole(&file, &origin).and_then(|mut levels| {
                    let index = levels.iter().position(|level| level.name == name).ok_or_else(|| {
                        let fix = suggestion(&name, levels.iter().map(|level| &*level.name));
                        problem!(&name, "there is no such level; {fix}")
                    })?;
                    Ok(vec![levels.swap_remove(index)])
                })
            }
            _ => self.read_whole(path, origin),
        };
        levels.unwrap_or_else(|problem| vec![Named { name, level: Err(problem) }])
    }

    fn read_whole(&self, path: &Path, origin: &Path) -> Result<Vec<Named>> {
        let text = read_text(path)?;
        let format = match &*extension(path) {
            "csv" | "tsv" => Format::Csv,
            "json" | "jsonl" | "tmj" | "ldtk" | "ldtkl" => Format::Json,
            "tmx" | "tsx" | "xml" => Format::Tmx,
            _ => self.format_of(&text),
        };
        self.read(origin, path.parent().unwrap_or(path), &text, format)
    }

    /// Whether a file's name is enough to tell.
    pub(crate) fn holds_one_level(path: &Path) -> bool {
        matches!(&*extension(path), "txt" | "csv" | "tsv" | "tmx" | "tmj" | "xml" | "ldtkl")
    }

    /// The one level that a program printed. `origin` stands for it in messages.
    pub(crate) fn read_output(&self, origin: &str, text: &str) -> Result<Imported> {
        let levels = self.read(Path::new(origin), &self.recipe_folder, text, self.format_of(text))?;
        let [only] =
            <[_; 1]>::try_from(levels).map_err(|levels| problem!(origin, "holds {} levels, not one", levels.len()))?;
        only.level
    }

    pub(crate) fn is_glyph(&self, character: char) -> bool {
        self.legend.position(character).is_some()
    }

    /// Whether a line could be a row of a text or CSV level.
    pub(crate) fn is_row(&self, line: &str) -> bool {
        line.trim_end().chars().all(|character| self.is_glyph(character)) || csv::is_row(line)
    }

    fn format_of(&self, text: &str) -> Format {
        let start = text.trim_start();
        if start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            Format::Json
        } else if start.starts_with("<?xml") || start.starts_with("<map") {
            Format::Tmx
        } else if !self.legend.is_custom && csv::looks_like(text) {
            Format::Csv
        } else {
            Format::Text
        }
    }

    /// `folder` is where the paths of tilesets, templates and level files start from.
    fn read(&self, origin: &Path, folder: &Path, text: &str, format: Format) -> Result<Vec<Named>> {
        if text.trim_start().is_empty() {
            bail!(origin, "there is no level: it is empty");
        }
        let draft = match format {
            Format::Text => Ok(text::read(origin, text, &self.legend)?),
            Format::Csv => csv::read(origin, text).map(|(draft, flips)| ids::interpret(draft, flips, self))?,
            Format::Tmx => tiled::read(origin, folder, text, &self.projects)?.interpret(self),
            Format::Json => return self.read_json(origin, folder, text),
        };
        Ok(vec![self.finish(origin, None, draft)])
    }

    fn read_json(&self, origin: &Path, folder: &Path, text: &str) -> Result<Vec<Named>> {
        // Our own comes first, unexamined: a program can send thousands of levels a second in it.
        let not_ours = match json::records(text) {
            Ok(records) => return Ok(self.finish_records(origin, records)),
            Err(error) => error,
        };
        let first = serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, IgnoredAny>>().next();
        let keys = first.transpose().map_err(|error| json::placed(origin, text, &error))?.unwrap_or_default();
        let has = |key| keys.contains_key(key);
        let finish = |name: Option<&str>, map: Result<map::Map, String>| {
            self.finish(origin, name, map.and_then(|map| map.interpret(self)))
        };
        if has("defs") {
            ldtk::read_project(origin, folder, text, &self.table, |name, map| finish(Some(name), map))
        } else if has("layerInstances") {
            Ok(vec![finish(None, ldtk::read_level(origin, folder, text, &self.table)?)])
        } else if has("tilewidth") && has("layers") {
            Ok(vec![finish(None, Ok(tiled::read(origin, folder, text, &self.projects)?))])
        } else if has("tilewidth") {
            Err(Problem::in_file(origin, "this is a Tiled tileset, not a map"))
        } else if has("grid") {
            Err(json::placed(origin, text, &not_ours))
        } else {
            let keys = draft::listed(keys.keys().map(|key| draft::quoted(key)));
            let kinds = "a level with a `grid`, a Tiled map or an LDtk project";
            Err(problem!(origin, "this JSON is not {kinds}; its keys are: {keys}"))
        }
    }

    fn finish_records(&self, origin: &Path, records: Vec<json::Record>) -> Vec<Named> {
        let has_several = records.len() > 1;
        let finish = |(index, record): (u64, json::Record)| {
            let (seed, name) = (record.seed(), has_several.then(|| record.seed().unwrap_or(index).to_string()));
            let draft = record.into_draft().and_then(|draft| ids::interpret(draft, None, self));
            let Named { name, level } = self.finish(origin, name.as_deref(), draft);
            Named { name, level: level.map(|level| Imported { seed, ..level }) }
        };
        (1..).zip(records).map(finish).collect()
    }

    fn finish(&self, origin: &Path, level_name: Option<&str>, draft: Result<Draft, String>) -> Named {
        let name = match level_name {
            Some(level_name) => format!("{}#{}", origin.display(), printable(level_name)),
            None => origin.display().to_string(),
        };
        let level = draft.and_then(|draft| self.settle(&name, draft));
        Named { level: level.map_err(|cause| Problem::in_file(&name, cause)), name }
    }

    fn settle(&self, name: &str, mut draft: Draft) -> Result<Imported, String> {
        self.places.settle(&mut draft)?;
        if self.needs_shapes() && draft.level.spawn.is_none() {
            draft.remarks.note("nothing marks a spawn; map one in [import], or set spawn = \"leftmost ground\" there");
        }
        if self.needs_shapes() && draft.level.goals.is_empty() {
            draft.remarks.note("nothing marks a goal; map one in [import], or set goal = \"right edge\" there");
        }
        let Draft { level, mut remarks, .. } = draft;
        remarks.settle_extras(self.table.hash_extras);
        if let Some(at) = &mut remarks.first_loss {
            *at =
                Cell::new(at.x.clamp(0, level.grid.width() as i32 - 1), at.y.clamp(0, level.grid.height() as i32 - 1));
        }
        Ok(Imported { name: name.to_owned(), seed: None, level, remarks })
    }
}

/// In lower case.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
