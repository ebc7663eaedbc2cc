//! The fields of LDtk's JSON that are read.

use std::num::NonZeroU32;

use serde::Deserialize;
use serde_json::Value;
use tileproof_core::MAX_CELLS;

use crate::formats::import::json::Capped;

#[derive(Deserialize)]
pub(super) struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
    #[serde(rename = "worldLayout")]
    pub layout: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
    #[serde(rename = "worldLayout")]
    pub layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: Vec<NamedValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NamedValue {
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub tile_grid_size: Option<NonZeroU32>,
    pub enum_tags: Vec<Tag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub world_x: Option<f64>,
    pub world_y: Option<f64>,
    pub world_depth: Option<i64>,
    pub px_wid: u32,
    pub px_hei: u32,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: Kind,
    #[serde(rename = "__cWid")]
    pub width: usize,
    #[serde(rename = "__cHei")]
    pub height: usize,
    #[serde(rename = "__gridSize")]
    pub grid_size: NonZeroU32,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Capped<u32, MAX_CELLS>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(super) enum Kind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [i32; 2],
    #[serde(rename = "t")]
    pub id: u32,
    #[serde(default, rename = "f")]
    pub flips: u8,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    pub iid: Option<String>,
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    pub px: [f64; 2],
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
    #[serde(default, rename = "fieldInstances")]
    pub fields: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(default, rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
