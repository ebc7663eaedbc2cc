//! Reads other people's levels: text, CSV, JSON, Tiled and LDtk.
//!
//! A reader gives a [`Draft`]; the recipe's spawn and goal then finish it. Nothing is guessed from a
//! name that is not obvious, and whatever the model has no place for is named in a note.

mod csv;
mod draft;
mod id_map;
mod ids;
mod json;
mod legend;
mod names;
mod places;
mod table;
mod text;

use std::path::Path;

use tileproof_core::{Error, Level, Shape, Shapes, Tile};

use self::draft::Draft;
use self::id_map::IdMap;
use self::legend::Legend;
use self::places::Places;
pub use self::table::{ImportTable, Meaning, Place};
use crate::input::read_text;
use crate::problem::{Problem, Result, printable};

/// A level from a file or a program.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The file, followed by `#` and the level's name if the file can hold several.
    pub name: String,
    /// What was read.
    pub level: Level,
    /// What the model leaves out or simplifies. A verdict holds only with these in mind.
    pub notes: Vec<String>,
    /// What each layer, glyph, id or object was taken to be.
    pub readings: Vec<String>,
}

/// Reads levels with the meanings that a recipe gives.
#[derive(Clone, Debug)]
pub struct Importer {
    table: ImportTable,
    legend: Legend,
    places: Places,
    ids: IdMap,
    values: IdMap,
    tiles: Vec<(Tile, Shape)>,
    needs_shapes: bool,
}

#[derive(Clone, Copy)]
enum Format {
    Text,
    Csv,
    Json,
}

impl Importer {
    /// `tiles` is the recipe's `[tiles]`. An error's key is the dotted path within the table.
    pub fn new(table: &ImportTable, recipe_folder: &Path, tiles: &[(String, Tile, Shape)]) -> Result<Self, Error> {
        let ImportTable { glyphs, properties, ids, values, objects, .. } = table;
        let not_layers =
            [("glyphs", glyphs), ("properties", properties), ("ids", ids), ("values", values), ("objects", objects)];
        for (name, entries) in not_layers {
            if let Some((key, _)) = entries.iter().find(|entry| *entry.1 == Meaning::ByTile) {
                return Err(Error::setting(key, "only a layer can be \"by_tile\"").within(name));
            }
        }
        Ok(Self {
            table: table.clone(),
            legend: Legend::new(table, recipe_folder)?,
            places: Places::new(table.spawn.as_ref(), table.goal.as_ref())?,
            ids: IdMap::new(ids, false).map_err(|error| error.within("ids"))?,
            values: IdMap::new(values, true).map_err(|error| error.within("values"))?,
            tiles: tiles.iter().filter(|tile| tile.1 >= 0).map(|tile| (tile.1, tile.2)).collect(),
            needs_shapes: true,
        })
    }

    /// For levels that are hashed and timed but not proved, where a tile of unknown shape does no harm.
    #[must_use]
    pub fn without_proof(self) -> Self {
        Self { needs_shapes: false, ..self }
    }

    /// Every level in a file.
    pub fn read_file(&self, path: &Path) -> Result<Vec<Imported>> {
        let text = read_text(path)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match &*extension {
            "csv" | "tsv" => Format::Csv,
            "json" | "jsonl" | "tmj" | "ldtk" => Format::Json,
            _ => self.format_of(&text),
        };
        self.read(path, &text, format)
    }

    /// The one level that a program printed. `origin` stands for it in messages.
    pub fn read_output(&self, origin: &str, text: &str) -> Result<Imported> {
        let levels = self.read(Path::new(origin), text, self.format_of(text))?;
        let [level] = <[_; 1]>::try_from(levels)
            .map_err(|levels| Problem::in_file(origin, format_args!("holds {} levels, not one", levels.len())))?;
        Ok(level)
    }

    fn format_of(&self, text: &str) -> Format {
        let start = text.trim_start();
        if start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            Format::Json
        } else if !self.legend.is_custom && csv::looks_like(start) {
            Format::Csv
        } else {
            Format::Text
        }
    }

    fn read(&self, origin: &Path, text: &str, format: Format) -> Result<Vec<Imported>> {
        if text.trim_start().is_empty() {
            return Err(Problem::in_file(origin, "there is no level: it is empty"));
        }
        let draft = match format {
            Format::Text => Ok(text::read(origin, text, &self.legend)?),
            Format::Csv => ids::interpret(Level::new(csv::read(origin, text)?, Shapes::standard()), self),
            Format::Json => return self.read_json(origin, text),
        };
        Ok(vec![self.finish(origin, None, draft)?])
    }

    fn read_json(&self, origin: &Path, text: &str) -> Result<Vec<Imported>> {
        let records = json::records(text).map_err(|error| json::placed(origin, text, &error))?;
        let has_several = records.len() > 1;
        let finish = |(index, record): (u64, json::Record)| {
            let name = has_several.then(|| record.seed.unwrap_or(index).to_string());
            self.finish(origin, name.as_deref(), record.into_level().and_then(|level| ids::interpret(level, self)))
        };
        (1..).zip(records).map(finish).collect()
    }

    fn finish(&self, origin: &Path, level_name: Option<&str>, draft: Result<Draft, String>) -> Result<Imported> {
        let name = match level_name {
            Some(level_name) => format!("{}#{}", origin.display(), printable(level_name)),
            None => origin.display().to_string(),
        };
        let mut draft = draft.map_err(|cause| Problem::in_file(&name, cause))?;
        self.places.settle(&mut draft).map_err(|cause| Problem::in_file(&name, cause))?;
        if self.needs_shapes && draft.level.spawn.is_none() {
            draft.remarks.note("nothing marks a spawn; map one in [import], or set spawn = \"leftmost ground\" there");
        }
        if self.needs_shapes && draft.level.goals.is_empty() {
            draft.remarks.note("nothing marks a goal; map one in [import], or set goal = \"right edge\" there");
        }
        let (notes, readings) = draft.remarks.into_lines();
        Ok(Imported { name, level: draft.level, notes, readings })
    }
}
