//! LDtk projects, and the level files that a project can keep beside it.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;
use tileproof_core::{Grid, MAX_CELLS};

use super::json::{Capped, parse};
use super::map::{self, Chunk, FLIPPED_ACROSS, FLIPPED_DOWN, ID_BITS, Labels, Map, Numbering, Placing, TileInfo};
use super::{Area, obvious, quoted};
use crate::base::input::read_text;
use crate::base::{Result, bail, suggestion};
use crate::settings::{ImportTable, Meaning, look_up};

#[derive(Deserialize)]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    identifier: String,
    levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<NamedValue>,
    int_grid_values_groups: Vec<ValueGroup>,
    parallax_factor_x: f64,
    parallax_factor_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NamedValue {
    value: Option<u32>,
    identifier: Option<String>,
    group_uid: Option<i64>,
}

#[derive(Deserialize)]
struct ValueGroup {
    uid: i64,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TilesetDefinition {
    uid: i64,
    identifier: String,
    enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tag {
    enum_value_id: String,
    tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    px_wid: u32,
    px_hei: u32,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: Kind,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    grid_size: std::num::NonZeroU32,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    #[serde(default)]
    int_grid_csv: Capped<u32, MAX_CELLS>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Kind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
struct Tile {
    px: [i32; 2],
    #[serde(rename = "t")]
    id: u32,
    #[serde(default, rename = "f")]
    flips: u8,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__tags")]
    tags: Vec<String>,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
    #[serde(default, rename = "fieldInstances")]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value")]
    value: Value,
}

/// Hands each level that the recipe wants to `finish` as soon as it is read, so that only one map is held at a time.
pub(super) fn read_project<T>(
    origin: &Path,
    folder: &Path,
    text: &str,
    table: &ImportTable,
    finish: impl Fn(&str, Result<Map, String>) -> T,
) -> Result<Vec<T>> {
    let Project { defs, levels, worlds } = parse(origin, text)?;
    let mut levels: Vec<_> = levels.into_iter().map(|level| (level.identifier.clone(), level)).collect();
    let has_several_worlds = worlds.len() > 1;
    for World { identifier, levels: held } in worlds {
        let prefix = if has_several_worlds { identifier + "/" } else { String::new() };
        levels.extend(held.into_iter().map(|level| (format!("{prefix}{}", level.identifier), level)));
    }
    if let Some(missing) = table.levels.iter().find(|&wanted| !levels.iter().any(|level| level.0 == *wanted)) {
        let hint = suggestion(missing, levels.iter().map(|level| &*level.0));
        bail!(origin, "`import.levels`: it has no level {}; {hint}", quoted(missing));
    }
    levels.retain(|level| table.levels.is_empty() || table.levels.contains(&level.0));
    if levels.is_empty() {
        bail!(origin, "the project has no levels");
    }
    let read = |(name, mut level): (String, Level)| {
        if let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) {
            let path = folder.join(file);
            match read_text(&path).and_then(|text| parse(&path, &text)) {
                Ok(loaded) => level = loaded,
                Err(problem) => return finish(&name, Err(format!("its level file {problem}"))),
            }
        }
        finish(&name, convert(level, &defs, table))
    };
    Ok(levels.into_iter().map(read).collect())
}

/// A level file on its own. The names of its values are in the project that its folder is named after.
pub(super) fn read_level(origin: &Path, folder: &Path, text: &str, table: &ImportTable) -> Result<Result<Map, String>> {
    let folder = Path::new(".").join(folder).canonicalize().ok();
    let defs = match folder.map(|folder| folder.with_added_extension("ldtk")).filter(|project| project.is_file()) {
        Some(project) => parse::<Project>(&project, &read_text(&project)?)?.defs,
        None => Definitions::default(),
    };
    Ok(convert(parse(origin, text)?, &defs, table))
}

/// Each layer's tiles get their own stretch of gids.
const GIDS_PER_LAYER: u32 = 1 << 20;

fn convert(level: Level, defs: &Definitions, table: &ImportTable) -> Result<Map, String> {
    let mut layers = level.layer_instances.ok_or("it has neither layers nor a level file")?;
    // LDtk lists the top layer first.
    layers.reverse();
    let has_values = layers.iter().any(|layer| layer.kind == Kind::IntGrid);
    let definition = |layer: &Layer| defs.layers.iter().find(|definition| definition.identifier == layer.name);
    let is_scenery = |layer: &Layer| {
        let adds_to_values = matches!(obvious(&layer.name), Some(meaning) if meaning != Meaning::Solid);
        definition(layer).is_some_and(|def| def.parallax_factor_x != 0.0 || def.parallax_factor_y != 0.0)
            || layer.kind == Kind::AutoLayer
            || (layer.kind == Kind::Tiles && has_values && !adds_to_values)
    };
    let counts = |layer: &Layer| match look_up(&table.layers, &layer.name) {
        _ if layer.kind == Kind::Entities => false,
        Some(meaning) => !matches!(meaning, Meaning::None | Meaning::Ignore),
        None => !is_scenery(layer) && obvious(&layer.name) != Some(Meaning::None),
    };
    let finest = |layers: &mut dyn Iterator<Item = &Layer>| layers.map(|layer| layer.grid_size.get()).min();
    let cell = finest(&mut layers.iter().filter(|layer| counts(layer))).or_else(|| finest(&mut layers.iter()));
    let cell = cell.ok_or("it has no layers")?;
    let (width, height) = (level.px_wid.div_ceil(cell) as usize, level.px_hei.div_ceil(cell) as usize);
    Grid::check_size(width, height).map_err(|size| size.message)?;
    let mut map = Map { cell: [f64::from(cell); 2], frame: Some(Area::sized(width, height)), ..Map::default() };
    for layer in layers {
        let (title, grid_size) = (quoted(&layer.name), layer.grid_size.get());
        let placing = Placing {
            path: vec![Rc::new(Labels::new([layer.name.clone()], BTreeMap::new()))],
            offset: [layer.offset_x, layer.offset_y],
            extra_span: (grid_size / cell).saturating_sub(1),
            is_scenery: is_scenery(&layer),
        };
        if layer.kind == Kind::Entities {
            map.object_layers.push((placing, layer.entity_instances.into_iter().map(object).collect()));
            continue;
        }
        if counts(&layer) && grid_size % cell != 0 {
            return Err(format!("layer {title} has cells of {grid_size} px, which do not fit those of {cell} px"));
        }
        let first_gid = (map.tilesets.len() as u32).checked_mul(GIDS_PER_LAYER).filter(|&gid| gid < ID_BITS);
        let first_gid = first_gid.ok_or("it has more than the limit of 256 layers")? + 1;
        let tileset = tileset(&layer, definition(&layer), defs, first_gid);
        let chunks = match (counts(&layer), chunks(layer, first_gid)) {
            (true, Err(cause)) => return Err(format!("layer {title}: {cause}")),
            (_, chunks) => chunks.unwrap_or_default(),
        };
        map.tilesets.push(tileset);
        map.tile_layers.push((placing, chunks));
    }
    Ok(map)
}

fn tileset(layer: &Layer, definition: Option<&LayerDefinition>, defs: &Definitions, first_gid: u32) -> map::Tileset {
    let mut tiles = BTreeMap::<u32, TileInfo>::new();
    let (name, numbering) = if layer.kind == Kind::IntGrid {
        for (position, value) in (1..).zip(definition.iter().flat_map(|definition| &definition.int_grid_values)) {
            let mut groups = definition.iter().flat_map(|definition| &definition.int_grid_values_groups);
            let group =
                groups.find(|group| Some(group.uid) == value.group_uid).and_then(|group| group.identifier.clone());
            let labels = Labels::new(value.identifier.clone().into_iter().chain(group), BTreeMap::new());
            tiles.insert(value.value.unwrap_or(position), TileInfo { labels, collider: None });
        }
        (layer.name.clone(), Numbering::Values)
    } else {
        let definition = defs.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset);
        for tag in definition.iter().flat_map(|definition| &definition.enum_tags) {
            tag.tile_ids
                .iter()
                .for_each(|&id| tiles.entry(id).or_default().labels.names.push(tag.enum_value_id.clone()));
        }
        (definition.map(|definition| definition.identifier.clone()).unwrap_or_default(), Numbering::Local)
    };
    map::Tileset { name, first_gid, numbering, is_oversized: false, tiles: Rc::new(tiles) }
}

fn chunks(layer: Layer, first_gid: u32) -> Result<Vec<Chunk>, String> {
    let gid =
        |id: u32| (id < GIDS_PER_LAYER - 1).then(|| first_gid + id).ok_or_else(|| format!("{id} is too large an id"));
    if layer.kind == Kind::IntGrid {
        let (values, width, height) = (layer.int_grid_csv.0, layer.width, layer.height);
        Grid::check_size(width, height).map_err(|size| size.message)?;
        if values.len() != width * height {
            let fix = "open the project in LDtk and save it again";
            return Err(format!("its IntGrid has {} values, not {width} x {height}; {fix}", values.len()));
        }
        let gids = values.into_iter().map(|value| if value == 0 { Ok(0) } else { gid(value) });
        return Ok(vec![Chunk { x: 0, y: 0, width, gids: gids.collect::<Result<_, _>>()? }]);
    }
    // Tiles can be stacked in one cell, so each is a chunk of its own.
    let chunk = |tile: &Tile| {
        let [x, y] = tile.px.map(|px| i64::from(px).div_euclid(layer.grid_size.get().into()) as i32);
        let flips = u32::from(tile.flips & 1) * FLIPPED_ACROSS + u32::from(tile.flips >> 1 & 1) * FLIPPED_DOWN;
        Ok(Chunk { x, y, width: 1, gids: vec![gid(tile.id)? | flips] })
    };
    layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).map(chunk).collect()
}

fn object(entity: Entity) -> map::Object {
    let size = [entity.width, entity.height];
    let low = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
    let property = |Field { name, value }| match value {
        Value::String(text) => Some((name, text)),
        Value::Bool(_) | Value::Number(_) => Some((name, value.to_string())),
        _ => None,
    };
    let properties = entity.fields.into_iter().filter_map(property).collect();
    let labels = Labels::new([entity.name].into_iter().chain(entity.tags), properties);
    map::Object { labels, gid: 0, low, high: [low[0] + size[0], low[1] + size[1]], odd_outline: None }
}
