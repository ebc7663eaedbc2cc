//! What each character of a text level means.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use tileproof_core::internal::{Gather, Order, Rules};
use tileproof_core::{Error, Shape};

use super::json::parse;
use super::{Note, listed, obvious, quoted};
use crate::base::input::read_text;
use crate::settings::{ImportTable, Meaning, Tiles};

/// Tags for what a block can do in the game and cannot in the model.
const UNMODELLED_TAGS: [&str; 4] = ["breakable", "diggable", "openable", "cannon"];

#[derive(Clone, Debug)]
pub(super) struct Glyph {
    pub character: char,
    /// `None` if its tags do not say.
    pub meaning: Option<Meaning>,
    /// One of a text level's own, which its shape or its thing says all about.
    pub is_own: bool,
    pub tags: Vec<String>,
    /// Said of every level that uses it.
    pub note: Option<Note>,
}

#[derive(Clone, Debug)]
pub(super) struct Legend {
    pub glyphs: Vec<Glyph>,
    /// Whether the recipe has changed tileproof's own glyphs.
    pub is_custom: bool,
}

#[derive(Deserialize)]
struct TagFile {
    tiles: BTreeMap<char, Vec<String>>,
}

impl Legend {
    pub(super) fn new(table: &ImportTable, recipe_folder: &Path, tiles: &Tiles, rules: &Rules) -> Result<Self, Error> {
        let is_custom = table.legend.is_some() || !table.glyphs.is_empty();
        let mut glyphs: Vec<_> = match &table.legend {
            Some(file) => {
                let path = recipe_folder.join(file);
                let file: TagFile = read_text(&path)
                    .and_then(|text| parse(&path, &text))
                    .map_err(|problem| Error::setting("legend", problem.to_string()))?;
                file.tiles.into_iter().map(|(character, tags)| Glyph::tagged(character, tags, table)).collect()
            }
            None => {
                let shapes = Shape::all().map(|shape| (shape.glyph(), Meaning::of(shape)));
                let own = shapes.chain([('S', Meaning::Spawn), ('G', Meaning::Goal), (' ', Meaning::None)]);
                let own = own.map(|(character, meaning)| Glyph::own(character, meaning, is_custom));
                with_tiles(own.collect(), tiles, rules)
            }
        };
        for (key, &meaning) in &table.glyphs {
            let Ok(character) = key.parse::<char>() else {
                return Err(Error::setting(key, "a glyph is one character").within("glyphs"));
            };
            glyphs.retain(|glyph| glyph.character != character);
            let note = (meaning == Meaning::Ignore).then(|| Note::left_out(quoted(key)));
            glyphs.push(Glyph { character, meaning: Some(meaning), is_own: false, tags: Vec::new(), note });
        }
        for (index, thing) in rules.definitions().iter().enumerate() {
            let Some(character) = thing.glyph else { continue };
            let displaced =
                glyphs.extract_if(.., |glyph| glyph.character == character).last().filter(|glyph| glyph.is_own);
            let note = displaced.and_then(|own| own.meaning).map(|own| {
                Note::new(
                    "glyphs that [things] takes over",
                    format!("`{character}` is {}, not {}", quoted(&thing.name), own.name()),
                )
            });
            // The digest has its name.
            glyphs.push(Glyph {
                character,
                meaning: Some(Meaning::thing(index)),
                is_own: true,
                tags: Vec::new(),
                note,
            });
        }
        glyphs.order_by_key(|glyph| glyph.character);
        Ok(Self { glyphs, is_custom })
    }

    /// Whatever in `text` has no meaning is air, and so is a spawn that comes more than once.
    pub(super) fn with_all_of(&self, text: &str) -> Self {
        let mut legend = self.clone();
        let is_repeated = |glyph: &Glyph| text.matches(glyph.character).nth(1).is_some();
        legend.glyphs.retain(|glyph| glyph.meaning.is_some_and(|it| it != Meaning::Spawn || !is_repeated(glyph)));
        let characters: BTreeSet<_> = text.lines().flat_map(str::chars).gather();
        let unknown: Vec<_> =
            characters.into_iter().filter(|&character| legend.position(character).is_none()).collect();
        legend.glyphs.extend(unknown.into_iter().map(|character| {
            let note =
                Some(Note::new("drawn as air, unless [import.glyphs] says otherwise", quoted(&character.to_string())));
            Glyph { character, meaning: Some(Meaning::None), is_own: false, tags: Vec::new(), note }
        }));
        legend.glyphs.order_by_key(|glyph| glyph.character);
        legend
    }

    #[inline]
    pub(super) fn position(&self, character: char) -> Option<usize> {
        self.glyphs.binary_search_by_key(&character, |glyph| glyph.character).ok()
    }
}

/// Adds the glyphs of a recipe's `[tiles]`, where they are not tileproof's own.
fn with_tiles(mut glyphs: Vec<Glyph>, tiles: &Tiles, rules: &Rules) -> Vec<Glyph> {
    for tile in tiles.iter() {
        let (character, meaning) = (tile.glyph, Some(tile.meaning(rules)));
        match glyphs.iter_mut().find(|glyph| glyph.character == character) {
            None => glyphs.push(Glyph { character, meaning, is_own: false, tags: Vec::new(), note: None }),
            Some(own) if own.meaning != meaning => {
                let (taken_as, name) = (own.meaning.map_or("", Meaning::name), quoted(&tile.name));
                let subject = format!("`{character}` is {taken_as}, not the tile {name}");
                own.note = Some(Note::new("unless [import.glyphs] says otherwise", subject));
            }
            Some(_) => {}
        }
    }
    glyphs
}

impl Glyph {
    fn own(character: char, meaning: Meaning, beside_custom: bool) -> Self {
        // Another game's `-` is more often air than a plank.
        let note = (beside_custom && !"#. SG".contains(character)).then(|| {
            Note::new(
                "not in [import.glyphs], so taken as tileproof's own",
                format!("`{character}` as {}", meaning.name()),
            )
        });
        Self { character, meaning: Some(meaning), is_own: true, tags: Vec::new(), note }
    }

    fn tagged(character: char, tags: Vec<String>, table: &ImportTable) -> Self {
        let has = |wanted: &str| tags.iter().any(|tag| tag == wanted);
        let mapped = Meaning::most_telling(tags.iter().filter_map(|tag| table.properties.get(tag).copied()));
        let meaning = mapped.or_else(|| match Meaning::most_telling(tags.iter().filter_map(|tag| obvious(tag))) {
            // It is the shot that hurts: a cannon can be stood on.
            Some(Meaning::Hazard) if has("cannon") && has("solid") => Some(Meaning::Solid),
            Some(Meaning::Ladder) if has("rope") => Some(Meaning::Ignore),
            Some(Meaning::Solid) if has("passable") => None,
            meaning => meaning,
        });
        let described = format!("{} ({})", quoted(&character.to_string()), listed(tags.iter().map(|tag| quoted(tag))));
        let note = match meaning {
            Some(Meaning::Ignore) => Some(Note::left_out(described)),
            Some(Meaning::Solid) if UNMODELLED_TAGS.into_iter().any(has) => {
                Some(Note::loss("a plain block", described))
            }
            _ => None,
        };
        Self { character, meaning, is_own: false, tags, note }
    }
}
