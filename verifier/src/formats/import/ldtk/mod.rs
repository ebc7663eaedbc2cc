//! LDtk projects, and the level files that a project can keep beside it.

mod document;
mod tiles;

use std::path::Path;
use std::rc::Rc;

use tileproof_core::Grid;
use tileproof_core::internal::Gather;

use self::document::{Definitions, Entity, Field, Kind, Layer, Level, Project, World};
use super::json::parse;
use super::map::{self, Labels, Map, Placing, Properties, Value, rest_of_layers, spelt, tiles_as_text};
use super::rooms::Placed;
use super::{Area, Extra, obvious, quoted};
use crate::base::input::read_text;
use crate::base::{Result, bail, suggestion};
use crate::settings::{ImportTable, Meaning, look_up};

/// The levels of one world, each read when its turn comes, so that only one map is held at a time.
pub(super) type Maps<'a> = &'a mut dyn Iterator<Item = Placed<Result<Map, String>>>;

/// Hands `finish` the levels that the recipe wants of each world, and the world's name if there are several.
pub(super) fn read_project(
    origin: &Path,
    folder: &Path,
    text: &str,
    table: &ImportTable,
    mut finish: impl FnMut(Option<&str>, Maps<'_>),
) -> Result<()> {
    let Project { defs, levels, worlds, layout } = parse(origin, text)?;
    let has_several_worlds = worlds.len() > 1;
    let named = worlds
        .into_iter()
        .map(|World { identifier, levels, layout }| (has_several_worlds.then_some(identifier), levels, layout));
    let worlds = [(None, levels, layout)].into_iter().chain(named);
    let mut worlds: Vec<_> =
        worlds.map(|(name, levels, layout)| (placed(name.as_deref(), levels, layout.as_deref()), name)).collect();
    let names = || worlds.iter().flat_map(|world| &world.0).map(|level| &*level.name);
    if let Some(missing) = table.levels.iter().find(|&wanted| !names().any(|name| name == wanted)) {
        bail!(origin, "`import.levels`: it has no level {}; {}", quoted(missing), suggestion(missing, names()));
    }
    worlds
        .iter_mut()
        .for_each(|world| world.0.retain(|level| table.levels.is_empty() || table.levels.contains(&level.name)));
    worlds.retain(|world| !world.0.is_empty());
    if worlds.is_empty() {
        bail!(origin, "the project has no levels");
    }
    let read = |mut level: Level| {
        if let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) {
            let path = folder.join(file);
            level = read_text(&path)
                .and_then(|text| parse(&path, &text))
                .map_err(|problem| format!("its level file {problem}"))?;
        }
        convert(level, &defs, table)
    };
    for (levels, name) in worlds {
        finish(name.as_deref(), &mut levels.into_iter().map(|level| level.map(read)));
    }
    Ok(())
}

/// A linear world gives its levels no places, only an order.
fn placed(world: Option<&str>, levels: Vec<Level>, layout: Option<&str>) -> Vec<Placed<Level>> {
    let mut end = [0.0; 2];
    let place = |level: Level| {
        let at = match layout {
            Some("LinearHorizontal") => [end[0], 0.0],
            Some("LinearVertical") => [0.0, end[1]],
            _ => [level.world_x, level.world_y].map(Option::unwrap_or_default),
        };
        end = [at[0] + f64::from(level.px_wid), at[1] + f64::from(level.px_hei)];
        let name = world.map_or_else(|| level.identifier.clone(), |world| format!("{world}/{}", level.identifier));
        Placed { name, at, depth: level.world_depth.unwrap_or(0), content: level }
    };
    levels.into_iter().map(place).collect()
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
    fields.iter().map(property).gather()
}

fn object(entity: &Entity) -> map::Object {
    let size = [entity.width, entity.height];
    let low = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
    let names = [&entity.name].into_iter().chain(&entity.tags).cloned();
    let values = entity
        .fields
        .iter()
        .flat_map(|field| field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice));
    map::Object {
        id: entity.iid.clone(),
        refers_to: values.filter_map(|value| Some(value.get("entityIid")?.as_str()?.to_owned())).collect(),
        labels: Labels::new(names, &properties(&entity.fields)),
        gid: 0,
        corners: vec![low, [low[0] + size[0], low[1] + size[1]]],
        quarter_turns: 0,
        is_hidden: false,
        odd_outline: None,
        text: None,
    }
}
