//! Tiled's maps, tilesets and templates, with the fields of its JSON format. The XML reader fills the same ones.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use tileproof_core::MAX_CELLS;
use tileproof_core::internal::Gather;

use crate::formats::import::json::Capped;

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: Option<String>,
    pub width: usize,
    pub height: usize,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub properties: Properties,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub x: i32,
    pub y: i32,
    pub width: Option<usize>,
    pub height: Option<usize>,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

pub(super) enum Data {
    Gids(Vec<u32>),
    Base64(String),
}

/// What an object leaves unset comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    /// Only a label, so any value will do.
    pub id: Option<serde_json::Value>,
    pub template: Option<String>,
    pub name: Option<String>,
    /// Tiled 1.9 alone writes `class` in its place.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<Text>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub properties: Properties,
}

impl Object {
    pub(super) fn class(&self) -> Option<&str> {
        [&self.kind, &self.class].into_iter().flatten().map(String::as_str).find(|class| !class.is_empty())
    }

    /// All but the tile, whose number the template counts in a tileset of its own.
    pub(super) fn fill_in_from(&mut self, template: &Self) {
        let template = template.clone();
        self.kind = self.class().or(template.class()).map(str::to_owned);
        self.name = self.name.take().or(template.name);
        (self.width, self.height) = (self.width.or(template.width), self.height.or(template.height));
        (self.rotation, self.visible) = (self.rotation.or(template.rotation), self.visible.or(template.visible));
        (self.ellipse, self.capsule) = (self.ellipse || template.ellipse, self.capsule || template.capsule);
        self.text = self.text.take().or(template.text);
        self.polygon = self.polygon.take().or(template.polygon);
        self.polyline = self.polyline.take().or(template.polyline);
        let set: BTreeSet<_> = self.properties.0.iter().map(|property| property.name.clone()).gather();
        self.properties.0.extend(template.properties.0.into_iter().filter(|property| !set.contains(&property.name)));
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Text {
    pub text: String,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub tileoffset: Point,
    pub tiles: Tiles,
    /// Where properties were kept before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tiles")]
pub(super) enum Tiles {
    List(Vec<Tile>),
    /// Before Tiled 1.2.
    ById(BTreeMap<String, Tile>),
}

impl Tiles {
    pub(super) fn collision_shapes(&mut self) -> impl Iterator<Item = &mut Object> {
        let tiles: Vec<_> = match self {
            Self::List(tiles) => tiles.iter_mut().collect(),
            Self::ById(tiles) => tiles.values_mut().collect(),
        };
        tiles.into_iter().flat_map(|tile| &mut tile.objectgroup).flat_map(|group| &mut group.objects)
    }
}

impl Default for Tiles {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub imagewidth: Option<u32>,
    pub imageheight: Option<u32>,
    /// Of the part of its image that it shows.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub properties: Properties,
    pub objectgroup: Option<Colliders>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Colliders {
    pub class: String,
    pub properties: Properties,
    pub objects: Vec<Object>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// Its class or enum. Projects spell the key in another way than maps do.
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    /// A class has its members here by name, without their types.
    pub value: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "StoredProperties")]
pub(super) struct Properties(pub Vec<Property>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of properties")]
enum StoredProperties {
    List(Vec<Property>),
    /// Before Tiled 1.2.
    ByName(Option<BTreeMap<String, Value>>),
}

impl From<StoredProperties> for Properties {
    fn from(stored: StoredProperties) -> Self {
        let untyped = |(name, value)| Property { name, value, ..Property::default() };
        match stored {
            StoredProperties::List(list) => Self(list),
            StoredProperties::ByName(values) => Self(values.into_iter().flatten().map(untyped).collect()),
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of tile ids, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
                Capped::<u32, MAX_CELLS>::default().visit_seq(list).map(|gids| Data::Gids(gids.0))
            }
        }
        deserializer.deserialize_any(Either)
    }
}
