//! Reads other people's levels: text, CSV, JSON, Tiled and LDtk.
//!
//! A reader gives a [`Draft`]; the recipe's spawn and goal then finish it. Nothing is guessed from a
//! name that is not obvious, and whatever the model has no place for is named in a note.

mod csv;
mod doors;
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
mod remarks;
mod rooms;
mod text;
mod tiled;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::names::{is_material, is_platform, obvious};
use serde::de::IgnoredAny;
use tileproof_core::internal::Rules;
use tileproof_core::{Cell, Error, Level, Shape, Thing, Tile};

use self::draft::{Area, Draft, listed, quoted};
use self::id_map::IdMap;
use self::legend::Legend;
use self::remarks::{Extra, Note};
pub(crate) use self::remarks::{Remarks, by_topic};
use crate::base::input::read_text;
use crate::base::paths::without_level;
use crate::base::{Problem, Result, bail, printable, problem, suggestion};
use crate::checks::Checks;
use crate::settings::{ImportTable, Meaning, Places, RecipeTable, Rooms, Tiles};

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
    tiles: Vec<(Tile, Meaning)>,
    rules: Arc<Rules>,
    /// Whether a level's own things and links are read. Unless the recipe asks, they must not change its digest.
    reads_things: bool,
    is_proved: bool,
    /// The body's.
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
    pub(crate) fn new(
        recipe: &RecipeTable,
        recipe_folder: &Path,
        tiles: &Tiles,
        checks: &Checks,
    ) -> Result<Self, Error> {
        let (table, rules) = (recipe.import.with_meanings(&checks.rules)?, &checks.rules);
        let in_table = |key: &'static str| move |error: Error| error.within(key).within("import");
        Ok(Self {
            recipe_folder: recipe_folder.to_owned(),
            legend: Legend::new(&table, recipe_folder, tiles, rules).map_err(|error| error.within("import"))?,
            places: recipe.places()?,
            ids: IdMap::new(&table.ids, false).map_err(in_table("ids"))?,
            values: IdMap::new(&table.values, true).map_err(in_table("values"))?,
            tiles: tiles.iter().filter(|tile| tile.id >= 0).map(|tile| (tile.id, tile.meaning(rules))).collect(),
            rules: Arc::clone(rules),
            reads_things: recipe.things.is_some() || table.rooms == Rooms::Joined,
            is_proved: checks.solver.is_some(),
            tile_size: checks.prover.as_ref().map(|prover| prover.body().settings().tile_size),
            projects: tiled::Projects::default(),
            table,
        })
    }

    fn needs_shapes(&self) -> bool {
        self.is_proved
    }

    /// A thing's own name, where [`Meaning::name`] could only say that it is one.
    fn name_of(&self, meaning: Meaning) -> &str {
        if let Meaning::Thing(index) = meaning {
            &self.rules.definitions()[usize::from(index)].name
        } else {
            meaning.name()
        }
    }

    fn thing(&self, meaning: Meaning, cells: impl Into<tileproof_core::Rect>) -> Thing {
        Thing::new(self.name_of(meaning), cells)
    }

    /// The thing that a file means by `name`, whatever its case.
    fn thing_named(&self, name: &str) -> Option<Meaning> {
        let in_any_case = || self.rules.definitions().iter().position(|thing| thing.name.eq_ignore_ascii_case(name));
        self.rules.position(name).or_else(in_any_case).map(Meaning::thing)
    }

    /// Every level in a file, or else the first fault. They are not proved, so a tile of unknown shape does no harm.
    pub(crate) fn read_unproved(&self, path: &Path) -> Result<Vec<Imported>> {
        Self { is_proved: false, tile_size: None, ..self.clone() }
            .read_each(path, path)
            .into_iter()
            .map(|named| named.level)
            .collect()
    }

    /// Every level in a file, or the one that `FILE#NAME` names. Messages call the file `origin`.
    /// A fault of the whole file is that of its only level.
    pub(crate) fn read_each(&self, path: &Path, origin: &Path) -> Vec<Named> {
        let name = origin.display().to_string();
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
            "json" | "jsonl" | "tmj" | "ldtk" | "ldtkl" | "world" => Format::Json,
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

    /// A text level that is only hashed and drawn, so that no glyph is wrong in it.
    pub(crate) fn read_any_rows(&self, origin: &str, text: &str) -> Result<Imported> {
        let lenient = Self { legend: self.legend.with_all_of(text), ..self.clone() };
        lenient.read(Path::new(origin), &self.recipe_folder, text, Format::Text)?.swap_remove(0).level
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
            Format::Text => Ok(text::read(origin, text, self)?),
            Format::Csv => csv::read(origin, text).map(|(draft, flips)| ids::interpret(draft, flips, self))?,
            Format::Tmx => tiled::read(origin, folder, text, &self.projects)?.interpret(self),
            Format::Json => return self.read_json(origin, folder, text),
        };
        Ok(vec![self.finish(origin, None, draft)])
    }

    fn read_json(&self, origin: &Path, folder: &Path, text: &str) -> Result<Vec<Named>> {
        // Our own comes first, unexamined: a program can send thousands of levels a second in it.
        let ours = || json::records(text).map(|records| self.finish_records(origin, records));
        if text.contains("\"grid\"")
            && let Ok(levels) = ours()
        {
            return Ok(levels);
        }
        let first = serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, IgnoredAny>>().next();
        let keys = first.transpose().map_err(|error| json::placed(origin, text, &error))?.unwrap_or_default();
        let has = |key| keys.contains_key(key);
        let finish = |name: Option<&str>, map: Result<map::Map, String>| {
            self.finish(origin, name, map.and_then(|map| map.interpret(self)))
        };
        if has("defs") {
            let mut levels = Vec::new();
            ldtk::read_project(origin, folder, text, &self.table, |name, maps| {
                levels.extend(self.finish_world(origin, name, maps))
            })?;
            Ok(levels)
        } else if (has("maps") || has("patterns")) && !has("grid") {
            let read = |path: PathBuf| {
                let map = read_text(&path)
                    .and_then(|text| tiled::read(&path, path.parent().unwrap_or(folder), &text, &self.projects));
                map.map_err(|problem| format!("its map {problem}"))
            };
            Ok(self.finish_world(
                origin,
                None,
                &mut tiled::world::maps(origin, folder, text)?.into_iter().map(|map| map.map(read)),
            ))
        } else if has("layerInstances") {
            Ok(vec![finish(None, ldtk::read_level(origin, folder, text, &self.table)?)])
        } else if has("tilewidth") && has("layers") {
            Ok(vec![finish(None, Ok(tiled::read(origin, folder, text, &self.projects)?))])
        } else if has("tilewidth") {
            Err(Problem::in_file(origin, "this is a Tiled tileset, not a map"))
        } else if has("grid") {
            ours().map_err(|error| json::placed(origin, text, &error))
        } else {
            let keys = draft::listed(keys.keys().map(|key| draft::quoted(key)));
            let kinds = "a level with a `grid`, a Tiled map or an LDtk project";
            Err(problem!(origin, "this JSON is not {kinds}; its keys are: {keys}"))
        }
    }

    /// One level, or one for each room.
    fn finish_world(&self, origin: &Path, name: Option<&str>, maps: ldtk::Maps<'_>) -> Vec<Named> {
        let rooms = maps.map(|room| room.map(|map| map.and_then(|map| Ok((map.cell, map.interpret(self)?)))));
        match self.table.rooms {
            Rooms::Joined => vec![self.finish(origin, name, rooms::join(rooms))],
            Rooms::Separate => {
                rooms.map(|room| self.finish(origin, Some(&room.name), room.content.map(|(_, draft)| draft))).collect()
            }
        }
    }

    fn finish_records(&self, origin: &Path, records: Vec<json::Record>) -> Vec<Named> {
        let has_several = records.len() > 1;
        let finish = |(index, record): (u64, json::Record)| {
            let (seed, name) = (record.seed(), has_several.then(|| record.seed().unwrap_or(index).to_string()));
            let draft = record.into_draft(self.reads_things).and_then(|draft| ids::interpret(draft, None, self));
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

    fn settle_things(&self, draft: &mut Draft) -> Result<(), String> {
        for portal in draft.level.things.iter().filter(|it| it.leads_to.is_some() && self.rules.get(&it.name).is_none())
        {
            draft.remarks.tally(Note::new("not in [things], and so only portals", quoted(&portal.name)), 1);
        }
        doors::link(draft, &self.rules)?;
        self.rules.check(&draft.level).map_err(|error| {
            let line = draft.first_line.zip(error.at).map(|(first, at)| format!("line {}: ", first + at.y as usize));
            line.unwrap_or_default() + &printable(&error.message)
        })?;
        let Draft { level, remarks, .. } = draft;
        for item in self.rules.all_of_none(level) {
            remarks.add(Note::new("the goal needs all of these, and the level has none", quoted(item)));
        }
        for thing in
            level.things.iter().filter(|thing| thing.rect.cells().all(|at| level.shape(at.x, at.y) == Shape::Solid))
        {
            remarks.tally(Note::new("inside a wall, which stays solid", quoted(&thing.name)), 1);
        }
        Ok(())
    }

    fn settle(&self, name: &str, mut draft: Draft) -> Result<Imported, String> {
        self.settle_things(&mut draft)?;
        draft.place(&self.places)?;
        if self.needs_shapes() && draft.level.spawn.is_none() {
            draft.remarks.note("nothing marks a spawn; map one in [import], or set spawn = \"leftmost ground\" there");
        }
        if self.needs_shapes() && draft.level.goals.is_empty() && !self.rules.are_met_anywhere() {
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
