//! LDtk projects, and the level files that a project can keep beside it.

mod document;
mod tiles;

use std::path::Path;
use std::rc::Rc;

use tileproof_core::Grid;

use self::document::{Definitions, Entity, Field, Kind, Layer, Level, Project, World};
use super::json::parse;
use super::map::{self, Labels, Map, Placing, Properties, Value, rest_of_layers, spelt, tiles_as_text};
use super::{Area, Extra, obvious, quoted};
use crate::base::input::read_text;
use crate::base::{Result, bail, suggestion};
use crate::settings::{ImportTable, Meaning, look_up};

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
        Some(meaning) => meaning.counts(),
        None if is_scenery(layer) => false,
        None => match obvious(&layer.name) {
            Some(meaning) => meaning != Meaning::None,
            None => rest_of_layers(table).is_none_or(Meaning::counts),
        },
    };
    let finest = |layers: &mut dyn Iterator<Item = &Layer>| layers.map(|layer| layer.grid_size.get()).min();
    let cell = finest(&mut layers.iter().filter(|layer| counts(layer))).or_else(|| finest(&mut layers.iter()));
    let cell = cell.ok_or("it has no layers")?;
    let (width, height) = (level.px_wid.div_ceil(cell) as usize, level.px_hei.div_ceil(cell) as usize);
    Grid::check_size(width, height).map_err(|size| size.message)?;
    let mut map = Map { cell: [f64::from(cell); 2], frame: Some(Area::sized(width, height)), ..Map::default() };
    map.properties = properties(&level.field_instances);
    let placing = |layer: &Layer| Placing {
        path: vec![Rc::new(Labels::new([layer.name.clone()], &Properties::new()))],
        offset: [layer.offset_x, layer.offset_y],
        extra_span: (layer.grid_size.get() / cell).saturating_sub(1),
        is_scenery: is_scenery(layer),
        is_hidden: layer.visible == Some(false),
        is_finer: layer.grid_size.get() < cell,
        has_tiles_off_grid: layer.kind != Kind::IntGrid && layer.has_tiles_off_grid(),
    };
    for layer in &layers {
        let (placing, grid_size) = (placing(layer), layer.grid_size.get());
        let subject = placing.subject();
        if layer.kind == Kind::Entities {
            map.object_layers.push((placing, layer.entity_instances.iter().map(object).collect()));
            continue;
        }
        if counts(layer) && grid_size % cell != 0 {
            return Err(format!("{subject} has cells of {grid_size} px, which do not fit those of {cell} px"));
        }
        let chunks = match layer.kind {
            Kind::IntGrid => layer.values(tiles::add_values(&mut map, layer, definition(layer))?),
            // Released digests hold the tiles of decoration by their corners.
            _ => layer.placed_tiles(tiles::add_tileset(&mut map, layer, defs)?, counts(layer)),
        };
        let chunks = match chunks {
            Err(cause) if counts(layer) => return Err(format!("{subject}: {cause}")),
            chunks => chunks.unwrap_or_default(),
        };
        map.tile_layers.push((placing, chunks));
    }
    // Digests cover the gids above, so these take theirs last.
    for layer in layers.iter().filter(|layer| layer.tiles().next().is_some()) {
        let placing = placing(layer);
        let name = match layer.kind {
            Kind::IntGrid => format!("the tiles that the rules of {} draw", placing.subject()),
            _ if placing.has_tiles_off_grid => format!("the pixel offsets of the tiles on {}", placing.subject()),
            _ => continue,
        };
        let words =
            layer.tiles().flat_map(|it| [it.px[0].cast_unsigned(), it.px[1].cast_unsigned(), it.id, it.flips.into()]);
        map.remarks.extras.push(Extra { text: tiles_as_text(words), name: Some(name) });
        if layer.kind == Kind::IntGrid && counts(layer) {
            let drawn = layer.placed_tiles(tiles::add_tileset(&mut map, layer, defs)?, true);
            let drawn = drawn.map_err(|cause| format!("{}: {cause}", placing.subject()))?;
            map.rule_tiles.push((placing, drawn));
        }
    }
    Ok(map)
}

fn properties(fields: &[Field]) -> Properties {
    let property = |Field { name, kind, value }: &Field| {
        let value = match kind.split('.').next() {
            _ if value.is_null() => Value::of(value),
            Some("FilePath" | "Color") => Value::Opaque(vec![spelt(value)]),
            Some("LocalEnum" | "ExternEnum") => Value::Choice { names: vec![spelt(value)], stored: spelt(value) },
            _ => Value::of(value),
        };
        (vec![name.clone()], value)
    };
    fields.iter().map(property).collect()
}

fn object(entity: &Entity) -> map::Object {
    let size = [entity.width, entity.height];
    let low = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
    let names = [&entity.name].into_iter().chain(&entity.tags).cloned();
    map::Object {
        labels: Labels::new(names, &properties(&entity.fields)),
        gid: 0,
        corners: vec![low, [low[0] + size[0], low[1] + size[1]]],
        quarter_turns: 0,
        is_hidden: false,
        odd_outline: None,
        text: None,
    }
}
