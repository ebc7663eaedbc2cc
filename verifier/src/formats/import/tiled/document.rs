//! Tiled's maps, tilesets and templates, with the fields of its JSON format. The XML reader fills the same ones.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use tileproof_core::MAX_CELLS;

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
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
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
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<IgnoredAny>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Deserialize)]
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
    pub tilewidth: u32,
    pub tileheight: u32,
    pub objectalignment: String,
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
    pub properties: Properties,
    pub objectgroup: Option<Colliders>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Colliders {
    pub objects: Vec<Object>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// Values as XML spells them. The members of a class count as properties of their own.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties(pub BTreeMap<String, String>);

impl Properties {
    fn add(&mut self, name: &str, value: &Value) {
        match value {
            Value::Object(members) => members.iter().for_each(|(name, value)| self.add(name, value)),
            Value::String(text) => drop(self.0.insert(name.to_owned(), text.clone())),
            Value::Bool(_) | Value::Number(_) => drop(self.0.insert(name.to_owned(), value.to_string())),
            Value::Array(_) | Value::Null => {}
        }
    }
}

impl From<Value> for Properties {
    fn from(json: Value) -> Self {
        let mut properties = Self::default();
        match &json {
            Value::Array(list) => {
                list.iter()
                    .for_each(|entry| properties.add(entry["name"].as_str().unwrap_or_default(), &entry["value"]));
            }
            // Before Tiled 1.2, one object held them all.
            _ => properties.add("", &json),
        }
        properties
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
