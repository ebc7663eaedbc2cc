//! A layer's tiles or values, and what the project says of them.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Json;
use tileproof_core::Grid;
use tileproof_core::internal::Gather;

use super::document::{Definitions, Layer, LayerDefinition, Tile};
use crate::formats::import::flips::{FLIPPED_ACROSS, FLIPPED_DOWN, ID_BITS};
use crate::formats::import::map::{Chunk, Footprint, Labels, Map, Numbering, Properties, TileInfo, Tileset, Value};

/// Each layer's tiles get their own stretch of gids.
const GIDS_PER_LAYER: u32 = 1 << 20;

/// Adds a tileset to the map, and gives its first gid.
fn add(
    map: &mut Map,
    name: &str,
    numbering: Numbering,
    footprint: Footprint,
    labels: impl Iterator<Item = (u32, Labels)>,
) -> Result<u32, String> {
    let first_gid = (map.tilesets.len() as u32).checked_mul(GIDS_PER_LAYER).filter(|&gid| gid < ID_BITS);
    let first_gid = first_gid.ok_or("it has more than the limit of 256 layers")? + 1;
    let tiles = Rc::new(labels.map(|(id, labels)| (id, TileInfo { labels, ..TileInfo::default() })).gather());
    map.tilesets.push(Tileset {
        name: name.to_owned(),
        first_gid,
        numbering,
        labels: Labels::default(),
        footprint,
        tiles,
    });
    Ok(first_gid)
}

pub(super) fn add_values(map: &mut Map, layer: &Layer, definition: Option<&LayerDefinition>) -> Result<u32, String> {
    let values = (1..).zip(definition.iter().flat_map(|definition| &definition.int_grid_values));
    let labels = values.map(|(position, value)| {
        let mut groups = definition.iter().flat_map(|definition| &definition.int_grid_values_groups);
        let group = groups.find(|group| Some(group.uid) == value.group_uid).and_then(|group| group.identifier.clone());
        let names = value.identifier.clone().into_iter().chain(group);
        (value.value.unwrap_or(position), Labels::new(names, &Properties::new()))
    });
    add(map, &layer.name, Numbering::Values, Footprint::CELL, labels)
}

pub(super) fn add_tileset(map: &mut Map, layer: &Layer, defs: &Definitions) -> Result<u32, String> {
    let definition = defs.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset);
    let mut said = BTreeMap::<u32, (Vec<String>, Properties)>::new();
    for tag in definition.iter().flat_map(|definition| &definition.enum_tags) {
        tag.tile_ids.iter().for_each(|&id| said.entry(id).or_default().0.push(tag.enum_value_id.clone()));
    }
    for custom in definition.iter().flat_map(|definition| &definition.custom_data) {
        let (tags, properties) = said.entry(custom.tile_id).or_default();
        read_custom_data(&custom.data, tags, properties);
    }
    let size = definition.and_then(|definition| definition.tile_grid_size).unwrap_or(layer.grid_size);
    let footprint = Footprint { low: [0.0; 2], high: [f64::from(size.get()) / f64::from(layer.grid_size.get()); 2] };
    let labels = said.into_iter().map(|(id, (tags, properties))| (id, Labels::tagged(tags, &properties)));
    add(map, definition.map_or("", |definition| &definition.identifier), Numbering::Local, footprint, labels)
}

/// LDtk leaves this text to the game. It is read as JSON, or else as a list of tags and of `name = value`.
fn read_custom_data(text: &str, tags: &mut Vec<String>, properties: &mut Properties) {
    if let Ok(object @ Json::Object(_)) = serde_json::from_str(text) {
        return add_members(&[], &object, properties);
    }
    let bare = |word: &str| word.trim_matches(|c: char| c.is_whitespace() || "\"'[]{}".contains(c)).to_owned();
    for item in text.split([',', ';', '\n']) {
        match item.split_once(['=', ':']) {
            Some((name, value)) => _ = properties.insert(vec![bare(name)], Value::Text(bare(value))),
            None => tags.push(bare(item)),
        }
    }
}

fn add_members(path: &[String], json: &Json, properties: &mut Properties) {
    let Json::Object(members) = json else { return drop(properties.insert(path.to_vec(), Value::of(json))) };
    for (name, member) in members {
        add_members(&[path, std::slice::from_ref(name)].concat(), member, properties);
    }
}

fn gid(first_gid: u32, id: u32) -> Result<u32, String> {
    (id < GIDS_PER_LAYER - 1).then(|| first_gid + id).ok_or_else(|| format!("{id} is too large an id"))
}

impl Layer {
    pub(super) fn values(&self, first_gid: u32) -> Result<Vec<Chunk>, String> {
        let (values, width, height) = (&self.int_grid_csv.0, self.width, self.height);
        Grid::check_size(width, height).map_err(|size| size.message)?;
        if values.len() != width * height {
            let fix = "open the project in LDtk and save it again";
            return Err(format!("its IntGrid has {} values, not {width} x {height}; {fix}", values.len()));
        }
        let gids = values.iter().map(|&value| if value == 0 { Ok(0) } else { gid(first_gid, value) });
        Ok(vec![Chunk { x: 0, y: 0, width, gids: gids.collect::<Result<_, _>>()? }])
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.grid_tiles.iter().chain(&self.auto_layer_tiles)
    }

    /// A rule can move its tiles by some pixels.
    pub(super) fn has_tiles_off_grid(&self) -> bool {
        self.tiles().flat_map(|tile| tile.px).any(|px| px.unsigned_abs() % self.grid_size != 0)
    }

    /// Each in the cell that most of it lies in, if `by_middle`, or else in the one under its top left corner.
    pub(super) fn placed_tiles(&self, first_gid: u32, by_middle: bool) -> Result<Vec<Chunk>, String> {
        let size = i64::from(self.grid_size.get());
        let inset = if by_middle { (size - 1) / 2 } else { 0 };
        // Tiles can be stacked in one cell, so each is a chunk of its own.
        let chunk = |tile: &Tile| {
            let [x, y] = tile.px.map(|px| (i64::from(px) + inset).div_euclid(size) as i32);
            let flips = u32::from(tile.flips & 1) * FLIPPED_ACROSS + u32::from(tile.flips >> 1 & 1) * FLIPPED_DOWN;
            Ok(Chunk { x, y, width: 1, gids: vec![gid(first_gid, tile.id)? | flips] })
        };
        self.tiles().map(chunk).collect()
    }
}
