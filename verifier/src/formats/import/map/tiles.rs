//! Decides what each tile of each layer is.

use std::collections::{BTreeMap, BTreeSet};

use tileproof_core::Shape;

use super::labels::Role;
use super::{
    Collider, FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, ID_BITS, Map, Numbering, TileInfo, Tileset, locate,
};
use crate::formats::import::id_map::as_ranges;
use crate::formats::import::{Importer, Remarks, is_material, is_platform, listed, quoted};
use crate::settings::{Meaning, look_up};

/// The meaning of each gid that a layer uses, flips included.
pub(super) type Palette = BTreeMap<u32, Meaning>;

/// A tile of a tileset.
pub(super) struct TileRef<'a> {
    tileset: &'a Tileset,
    id: u32,
    info: Option<&'a TileInfo>,
}

impl<'a> TileRef<'a> {
    pub(super) fn new(tileset: &'a Tileset, id: u32) -> Self {
        Self { tileset, id, info: tileset.tiles.get(&id) }
    }

    /// The number that stands for it in a recipe, without its tileset's name.
    fn plain_id(&self) -> u32 {
        self.id + if self.tileset.numbering == Numbering::Global { self.tileset.first_gid } else { 0 }
    }

    fn is_value(&self) -> bool {
        self.tileset.numbering == Numbering::Values
    }

    /// Its number, and its name if it has one.
    fn as_value(&self) -> String {
        let name = self.info.and_then(|info| info.labels.names.first());
        name.map_or(self.id.to_string(), |name| format!("{} {}", self.id, quoted(name)))
    }

    pub(super) fn collider(&self) -> Option<Collider> {
        self.info?.collider
    }

    pub(super) fn mapped_by_id(&self, importer: &Importer) -> Option<Meaning> {
        let within = Some((&*self.tileset.name, self.id));
        if !self.is_value() {
            return importer.ids.get(self.plain_id(), within);
        }
        let by_name = |name: &String| {
            let values = &importer.table.values;
            look_up(values, &format!("{}:{name}", self.tileset.name)).or_else(|| look_up(values, name))
        };
        let by_name = self.info.and_then(|info| info.labels.names.iter().find_map(by_name));
        by_name.or_else(|| importer.values.get(self.id, within))
    }

    fn obvious(&self, importer: &Importer) -> Option<Meaning> {
        let labels = &self.info?.labels;
        if self.is_value() && is_platform(labels.name()) { None } else { labels.obvious(importer) }
    }
}

/// How a tileset tells its solid tiles from the rest.
#[derive(Clone, Copy)]
struct SolidMarking {
    by_property: bool,
    by_collider: bool,
}

impl SolidMarking {
    fn of(tileset: &Tileset, importer: &Importer) -> Self {
        let is_marked = |info: &TileInfo| {
            info.labels.mapped(importer).or_else(|| info.labels.obvious_by_property(importer)) == Some(Meaning::Solid)
        };
        Self {
            by_property: tileset.tiles.values().any(is_marked),
            by_collider: tileset.tiles.values().any(|info| info.collider.is_some()),
        }
    }
}

/// `None` where nothing says. The recipe comes first, and then whichever of layer and tile is more particular.
fn meaning_of(tile: &TileRef, role: Role, marking: SolidMarking, importer: &Importer) -> Option<Meaning> {
    let is_general = |meaning: &Meaning| matches!(meaning, Meaning::None | Meaning::Solid | Meaning::ByTile);
    let by_id = tile.mapped_by_id(importer);
    match role {
        // An IntGrid is never only drawn, so a value in the recipe outweighs its layer's name.
        Role::Guessed(_) if tile.is_value() && by_id.is_some() => return by_id,
        Role::Stated(off @ (Meaning::None | Meaning::Ignore))
        | Role::Guessed(off @ (Meaning::None | Meaning::Ignore)) => {
            return Some(off);
        }
        _ if by_id.is_some() => return by_id,
        _ => {}
    }
    let mapped = tile.info.and_then(|info| info.labels.mapped(importer));
    let obvious = tile.obvious(importer);
    let by_layer = role.meaning().filter(|meaning| !is_general(meaning));
    let particular = (mapped.filter(|&meaning| meaning != Meaning::Solid))
        .or_else(|| if tile.is_value() { obvious.or(by_layer) } else { by_layer })
        .or_else(|| obvious.filter(|meaning| !is_general(meaning)));
    if let Some(meaning) = particular.or(mapped) {
        return Some(meaning);
    }
    if role == Role::Stated(Meaning::Solid) {
        return Some(Meaning::Solid);
    }
    let rest = if tile.is_value() { &importer.values } else { &importer.ids }.rest(Some(&tile.tileset.name));
    if tile.info.is_some_and(|info| info.labels.has_custom_collision()) {
        return rest;
    }
    let by_collider = tile.collider().map(|_| Meaning::Solid);
    obvious.or(by_collider).or(rest).or_else(|| match role {
        Role::Guessed(Meaning::Solid) if tile.is_value() => {
            let is_plain = tile.info.is_some_and(|info| match &info.labels.names[..] {
                [] => tile.tileset.tiles.len() == 1,
                names => names.iter().any(|name| is_material(name)),
            });
            is_plain.then_some(Meaning::Solid)
        }
        _ if marking.by_property => Some(Meaning::None),
        Role::Guessed(Meaning::Solid) => Some(Meaning::Solid),
        Role::Stated(Meaning::ByTile) if !tile.is_value() && importer.ids.is_empty() => Some(Meaning::None),
        _ => marking.by_collider.then_some(Meaning::None),
    })
}

/// A shape after Tiled's flips, or `None` if the model has no such shape.
pub(super) fn flipped(shape: Shape, gid: u32) -> Option<Shape> {
    let [mut across, mut down, diagonally] =
        [FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY].map(|bit| gid & bit != 0);
    if shape == Shape::OneWay {
        return (!down && !diagonally).then_some(shape);
    }
    let Some((left, right)) = shape.ramp_heights() else { return Some(shape) };
    match shape {
        // The diagonal flip comes first. It keeps the bottom right corner, and sends the bottom left to the top right.
        Shape::SlopeL if diagonally => (across, down) = (!across, !down),
        _ if diagonally && shape != Shape::SlopeR => return None,
        _ => {}
    }
    let heights = if across { (right, left) } else { (left, right) };
    Shape::all().find(|shape| shape.ramp_heights() == Some(heights)).filter(|_| !down)
}

/// Applies a tile's own collision shape and flips, and says what that loses.
fn refine(meaning: Meaning, tile: &TileRef, gid: u32, mut note: impl FnMut(&str)) -> Meaning {
    let mut shape = meaning.shape();
    if shape == Shape::None {
        return meaning;
    }
    match (shape, tile.collider()) {
        (Shape::Solid, Some(Collider::Like(drawn))) => shape = drawn,
        (Shape::Solid | Shape::Hazard, Some(collider)) if collider != Collider::Like(Shape::Solid) => {
            note(&format!("{} tiles with a collision shape of their own fill the whole cell", shape.name()));
        }
        _ => {}
    }
    if tile.tileset.is_oversized {
        note("tiles from a tileset with larger tiles than the map's count as one cell");
    }
    Meaning::of(flipped(shape, gid).unwrap_or_else(|| {
        if shape == Shape::OneWay {
            note("planks that are turned over or on end are taken as upright");
            return shape;
        }
        note("ramps that are turned over or on end are taken as solid");
        Shape::Solid
    }))
}

/// The tiles of a layer that nothing explains, and the keys that the recipe could use for them.
#[derive(Default)]
struct UnknownTiles {
    ids: BTreeSet<u32>,
    values: BTreeSet<String>,
    properties: BTreeSet<String>,
}

impl UnknownTiles {
    fn add(&mut self, tile: &TileRef, importer: &Importer) {
        if tile.is_value() {
            self.values.insert(tile.as_value());
        } else {
            let unknown = tile.info.map(|info| info.labels.unknown(importer)).unwrap_or_default();
            self.ids.insert(tile.plain_id());
            self.properties.extend(unknown.iter().map(|key| quoted(key)));
        }
    }

    fn describe(self, title: &str) -> Option<String> {
        let ids = as_ranges(&self.ids.into_iter().collect::<Vec<_>>());
        let offers = [("ids", ids), ("values", listed(self.values)), ("properties", listed(self.properties))];
        let offers = offers.iter().filter(|offer| !offer.1.is_empty());
        let offers: Vec<_> = offers.map(|(table, keys)| format!("{table} {keys}")).collect();
        (!offers.is_empty()).then(|| format!("\n  layer {title}: {}", offers.join("; ")))
    }
}

/// One palette for each tile layer.
pub(super) fn palettes(map: &Map, importer: &Importer, remarks: &mut Remarks) -> Result<Vec<Palette>, String> {
    let markings: Vec<_> = map.tilesets.iter().map(|tileset| SolidMarking::of(tileset, importer)).collect();
    let (mut palettes, mut unclear_layers) = (Vec::new(), Vec::new());
    for (placing, chunks) in &map.tile_layers {
        let (role, title) = (Role::of(placing, importer), quoted(&placing.title()));
        let mut counts = BTreeMap::<u32, usize>::new();
        for run in chunks.iter().flat_map(|chunk| chunk.gids.chunk_by(u32::eq)).filter(|run| run[0] & ID_BITS != 0) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let (mut palette, mut unclear, mut totals) =
            (Palette::new(), UnknownTiles::default(), BTreeMap::<_, usize>::new());
        for (gid, count) in counts {
            let Some((index, id)) = locate(&map.tilesets, gid) else {
                return Err(format!("layer {title} uses tile {}, which is in no tileset", gid & ID_BITS));
            };
            let tile = TileRef::new(&map.tilesets[index], id);
            let Some(meaning) = meaning_of(&tile, role, markings[index], importer) else {
                unclear.add(&tile, importer);
                continue;
            };
            let mut note = |what: &str| remarks.tally(format!("layer {title}: {what}"), count);
            let meaning = refine(meaning, &tile, gid, &mut note);
            let is_off = matches!(role.meaning(), Some(Meaning::None | Meaning::Ignore));
            if meaning == Meaning::Ignore {
                note("tiles left out");
            } else if meaning == Meaning::None && role == Role::Guessed(Meaning::Solid) && tile.info.is_none() {
                note("tiles that are not marked as colliding are air");
            } else if role == Role::Guessed(Meaning::None) {
                let alone = meaning_of(&tile, Role::Unknown, markings[index], importer);
                if alone.is_some_and(|meaning| meaning.shape() != Shape::None) {
                    note("tiles that collide elsewhere do not count here, unless the layer is mapped to \"by_tile\"");
                }
            } else if let Some(info) = tile.info.filter(|_| !is_off && !tile.is_value()) {
                let unknown = info.labels.unknown(importer);
                let names: BTreeSet<_> = unknown.iter().filter_map(|key| key.split('=').next()).collect();
                names.iter().for_each(|name| note(&format!("{} on tiles has no effect", quoted(name))));
            }
            if tile.is_value() {
                remarks.readings.push(format!("layer {title}, value {}: {}", tile.as_value(), meaning.name()));
            }
            *totals.entry(meaning.name()).or_default() += count;
            palette.insert(gid, meaning);
        }
        let is_all_air = !palette.is_empty() && palette.values().all(|&meaning| meaning == Meaning::None);
        if role == Role::Unknown && is_all_air && importer.ids.is_empty() && importer.values.is_empty() {
            remarks.note(format!("layer {title}: none of its tiles is marked as colliding, so it is air"));
        }
        let totals = listed(totals.iter().map(|(name, count)| format!("{count} {name}")));
        remarks.readings.push(format!("layer {title}: {}", if totals.is_empty() { "empty" } else { &totals }));
        unclear_layers.extend(unclear.describe(&title));
        palettes.push(palette);
    }
    if importer.needs_shapes() && !unclear_layers.is_empty() {
        const SHOWN_LAYERS: usize = 24;
        unclear_layers.truncate(SHOWN_LAYERS);
        let fix =
            "give meanings such as \"solid\" or \"none\" in [import.layers], or in the table that each list names";
        return Err(format!("nothing says what these tiles are; {fix}:{}", unclear_layers.concat()));
    }
    Ok(palettes)
}
