//! What names, classes and properties say about a tile, an object or a layer.

use std::collections::BTreeMap;

use tileproof_core::Shape;

use super::property::{Properties, Property};
use crate::formats::import::{Importer, Note, obvious, quoted};
use crate::settings::{Meaning, look_up};

#[derive(Clone, Default)]
pub(crate) struct Labels {
    /// Its name, class and tags, the most particular first. None is empty.
    pub names: Vec<String>,
    /// They are in no order, so each counts as much as the first.
    names_are_tags: bool,
    properties: Vec<Property>,
}

impl Labels {
    pub(crate) fn new(names: impl IntoIterator<Item = String>, properties: &Properties) -> Self {
        let names: Vec<_> = names.into_iter().filter(|name| !name.is_empty()).collect();
        Self { properties: Property::all(properties, &names), names, names_are_tags: false }
    }

    pub(crate) fn tagged(tags: Vec<String>, properties: &Properties) -> Self {
        Self { names_are_tags: true, ..Self::new(tags, properties) }
    }

    pub(super) fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    fn by_names(&self, meaning_of: impl Fn(&str) -> Option<Meaning>) -> Option<Meaning> {
        let mut meanings = self.names.iter().filter_map(|name| meaning_of(name));
        if self.names_are_tags { Meaning::most_telling(meanings) } else { meanings.next() }
    }

    pub(super) fn find_name(&self, mapping: &BTreeMap<String, Meaning>) -> Option<Meaning> {
        self.by_names(|name| look_up(mapping, name))
    }

    /// What `[import.properties]` makes of it.
    pub(super) fn mapped(&self, importer: &Importer) -> Option<Meaning> {
        let mapping = &importer.table.properties;
        let by_property = self.properties.iter().filter_map(|property| property.mapped(mapping));
        Meaning::most_telling(by_property.chain(self.find_name(mapping)))
    }

    /// What its names and properties mean with no help from `[import]`.
    pub(super) fn obvious(&self, importer: &Importer) -> Option<Meaning> {
        let thing = self.by_names(|name| importer.thing_named(name));
        thing.or_else(|| {
            Meaning::most_telling(self.obvious_by_name().into_iter().chain(self.obvious_by_property(importer)))
        })
    }

    /// A collision shape that is called `player` or `enemy` says whom it stops, not what its tile is.
    pub(super) fn obvious_shape(&self, importer: &Importer) -> Option<Meaning> {
        self.obvious(importer).filter(|&meaning| meaning == Meaning::None || meaning.shape() != Shape::None)
    }

    pub(super) fn mapped_or_obvious_shape(&self, importer: &Importer) -> Option<Meaning> {
        self.mapped(importer).or_else(|| self.obvious_shape(importer))
    }

    pub(super) fn obvious_by_name(&self) -> Option<Meaning> {
        self.by_names(obvious)
    }

    fn unmapped(&self, importer: &Importer) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(|property| property.mapped(&importer.table.properties).is_none())
    }

    /// A property that the recipe maps has no obvious meaning besides.
    pub(super) fn obvious_by_property(&self, importer: &Importer) -> Option<Meaning> {
        Meaning::most_telling(self.unmapped(importer).filter_map(Property::obvious))
    }

    /// Its names and set properties that mean nothing to tileproof: each one's name, and its key for a recipe.
    pub(super) fn unknown(&self, importer: &Importer) -> Vec<[String; 2]> {
        let is_unknown = |name: &&String| {
            obvious(name).or(look_up(&importer.table.properties, name)).or(importer.thing_named(name)).is_none()
        };
        let names = self.names.iter().filter(is_unknown).map(|name| [quoted(name), quoted(name)]);
        let properties = self.unmapped(importer).filter(|property| property.is_unknown());
        names.chain(properties.map(|property| [quoted(&property.path), property.offer()])).collect()
    }

    pub(super) fn has_unknown_property(&self, importer: &Importer) -> bool {
        self.unmapped(importer).any(Property::is_unknown)
    }

    pub(super) fn has_custom_collision(&self) -> bool {
        self.properties.iter().any(Property::is_custom_collision)
    }

    /// Only the game knows whether a member is about the thing that has it. That thing was taken for `meaning`.
    pub(super) fn notes_on_members(&self, meaning: Meaning, importer: &Importer) -> impl Iterator<Item = Note> {
        self.unmapped(importer).filter_map(move |property| {
            let topic = match property.is_taken_as_own()? {
                true => "members taken to be about what holds them",
                false => "members that are not taken to open what holds them",
            };
            meaning.counts().then(|| Note::loss(topic, quoted(&property.path)))
        })
    }

    /// All of it on one line. Digests cover this, so its form never changes.
    pub(super) fn to_json(&self) -> String {
        let properties: Vec<_> = self.properties.iter().map(|it| (&it.path, it.value.spellings())).collect();
        serde_json::json!([self.names, properties]).to_string()
    }

    pub(super) fn has_properties(&self) -> bool {
        !self.properties.is_empty()
    }
}
