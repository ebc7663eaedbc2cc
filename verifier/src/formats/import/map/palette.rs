//! What each layer's tiles become in the level, and what that loses.

use std::collections::{BTreeMap, BTreeSet};

use tileproof_core::Shape;
use tileproof_core::internal::Gather;

use super::footprint::ROUNDED;
use super::role::Role;
use super::tile::{SolidMarking, TileRef};
use super::{Collider, HIDDEN, Map};
use crate::formats::import::flips::{ID_BITS, flipped, is_on_end};
use crate::formats::import::id_map::as_ranges;
use crate::formats::import::{Importer, Note, Remarks, listed};
use crate::settings::Meaning;

/// For each gid that a layer uses, flips included.
pub(super) type Palette = BTreeMap<u32, Paint>;

#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub meaning: Meaning,
    /// From the cell that holds the tile to the one that it counts in.
    pub shift: [f64; 2],
    pub is_loss: bool,
}

/// Applies a tile's own collision shape, size and flips. `layer` is the subject of the notes.
fn refine(meaning: Meaning, tile: &TileRef, gid: u32, cell: [f64; 2], layer: &str, notes: &mut Vec<Note>) -> Meaning {
    let (mut shape, footprint) = (meaning.shape(), tile.footprint());
    if shape == Shape::None {
        return meaning;
    }
    match (shape, tile.collider()) {
        (Shape::Solid, Some(Collider::Like(drawn))) => shape = drawn,
        (Shape::Solid | Shape::Hazard, Some(collider)) if collider != Collider::Like(Shape::Solid) => {
            let topic = format!("{} tiles with a collision shape of their own fill the whole cell", shape.name());
            notes.push(Note::loss(topic, layer));
        }
        _ => {}
    }
    if !footprint.is_one_cell_large() || (is_on_end(gid) && cell[0] != cell[1]) {
        notes.push(Note::loss("tiles that are larger or smaller than a cell count as one whole cell", layer));
    } else if !footprint.is_on_grid() {
        notes.push(Note::loss(ROUNDED, format!("tiles on {layer}")));
    }
    let (shape, note) = flipped(shape, gid, layer);
    notes.extend(note);
    Meaning::of(shape)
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
            self.ids.insert(tile.plain_id());
            self.properties.extend(tile.labels().flat_map(|labels| labels.unknown(importer)).map(|[_, key]| key));
        }
    }

    fn describe(self, layer: &str) -> Option<String> {
        let ids = as_ranges(&self.ids.into_iter().collect::<Vec<_>>());
        let offers = [("ids", ids), ("values", listed(self.values)), ("properties", listed(self.properties))];
        let offers = offers.iter().filter(|offer| !offer.1.is_empty());
        let offers: Vec<_> = offers.map(|(table, keys)| format!("{table} {keys}")).collect();
        (!offers.is_empty()).then(|| format!("\n  {layer}: {}", offers.join("; ")))
    }
}

/// One palette for each tile layer.
pub(super) fn palettes(
    map: &Map,
    markings: &[SolidMarking],
    importer: &Importer,
    remarks: &mut Remarks,
) -> Result<Vec<Palette>, String> {
    let (mut palettes, mut unclear_layers) = (Vec::new(), Vec::new());
    for (placing, chunks) in &map.tile_layers {
        let (role, layer) = (Role::of_tiles(placing, importer), placing.subject());
        let mut counts = BTreeMap::<u32, usize>::new();
        for run in chunks.iter().flat_map(|chunk| chunk.gids.chunk_by(u32::eq)).filter(|run| run[0] & ID_BITS != 0) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let (mut palette, mut unclear, mut totals) =
            (Palette::new(), UnknownTiles::default(), BTreeMap::<_, usize>::new());
        for (gid, count) in counts {
            let Some(tile) = TileRef::of(gid, map) else {
                return Err(format!("{layer} uses tile {}, which is in no tileset", gid & ID_BITS));
            };
            let Some(meaning) = tile.meaning(role, markings, importer) else {
                unclear.add(&tile, importer);
                continue;
            };
            let mut notes = Vec::new();
            let meaning = refine(meaning, &tile, gid, map.cell, &layer, &mut notes);
            if meaning == Meaning::Ignore {
                notes.push(Note::left_out(format!("tiles on {layer}")));
            } else if meaning == Meaning::None && role == Role::Guessed(Meaning::Solid) && tile.info.is_none() {
                notes.push(Note::new("tiles that are not marked as colliding are air", &layer));
            } else if meaning == Meaning::None && role == Role::Guessed(Meaning::None) {
                if tile
                    .meaning(Role::Unknown, markings, importer)
                    .is_some_and(|alone| alone.shape() != Shape::None || matches!(alone, Meaning::Thing(_)))
                {
                    let topic =
                        "tiles that collide elsewhere are air on decoration, unless it is mapped to \"by_tile\"";
                    notes.push(Note::loss(topic, &layer));
                }
            } else if role.meaning().is_none_or(Meaning::counts) && !tile.is_value() {
                let unknown: BTreeSet<_> =
                    tile.labels().flat_map(|it| it.unknown(importer)).map(|[name, _]| name).gather();
                // A tile that the recipe lists by its id has been looked at.
                let note = if tile.mapped_by_id(importer).is_some() { Note::new } else { Note::loss };
                notes.extend(unknown.into_iter().map(|name| note("on tiles, these have no effect", name)));
                notes.extend(tile.labels().flat_map(|labels| labels.notes_on_members(meaning, importer)));
            }
            if role.meaning().is_none_or(Meaning::counts) && tile.mapped_by_id(importer).is_none() {
                notes.extend(tile.note_on_tileset(meaning, importer));
            }
            remarks.extras.extend(tile.as_extra(importer));
            if tile.is_value() {
                remarks.readings.push(format!("{layer}, value {}: {}", tile.as_value(), importer.name_of(meaning)));
            }
            *totals.entry(importer.name_of(meaning)).or_default() += count;
            let is_loss = notes.iter().any(|note| note.is_loss);
            palette.insert(gid, Paint { meaning, shift: tile.footprint().shift(), is_loss });
            notes.into_iter().for_each(|note| remarks.tally(note, count));
        }
        let is_all_air = !palette.is_empty() && palette.values().all(|paint| paint.meaning == Meaning::None);
        if role == Role::Unknown && is_all_air && importer.ids.is_empty() && importer.values.is_empty() {
            remarks.add(Note::new("air, since none of its tiles is marked as colliding", &layer));
        }
        if placing.is_hidden && palette.values().any(|paint| paint.meaning.counts()) {
            remarks.add(Note::new(HIDDEN, &layer));
        }
        let totals = listed(totals.iter().map(|(name, count)| format!("{count} {name}")));
        remarks.readings.push(format!("{layer}: {}", if totals.is_empty() { "empty" } else { &totals }));
        unclear_layers.extend(unclear.describe(&layer));
        palettes.push(palette);
    }
    if importer.needs_shapes() && !unclear_layers.is_empty() {
        const SHOWN_LAYERS: usize = 24;
        unclear_layers.truncate(SHOWN_LAYERS);
        let fix = "give meanings such as \"solid\" or \"none\" in [import.layers], where \"*\" stands for the rest, \
                   or in the table that each list names";
        return Err(format!("nothing says what these tiles are; {fix}:{}", unclear_layers.concat()));
    }
    Ok(palettes)
}
