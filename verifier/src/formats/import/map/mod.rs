//! A map as editors see it, in layers of tiles and objects, and how it becomes a level.

mod canvas;
mod footprint;
mod labels;
mod objects;
mod palette;
mod property;
mod role;
mod slopes;
mod tile;

use std::collections::BTreeMap;
use std::rc::Rc;

use tileproof_core::Shape;
use tileproof_core::internal::is_floor;

use self::canvas::Canvas;
pub(super) use self::footprint::Footprint;
pub(super) use self::labels::Labels;
pub(super) use self::property::{Properties, Value, spelt};
pub(super) use self::role::rest_of_layers;
use self::role::{Role, THE_REST};
use self::tile::{SolidMarking, TileRef};
use super::flips::{ID_BITS, flipped};
use super::{Area, Draft, Extra, Importer, Note, Remarks, listed, quoted};
use crate::settings::Meaning;

/// Games often hide the very layer that collides, so what is hidden cannot be left out.
const HIDDEN: &str = "hidden in the editor, and counted all the same";

#[derive(Default)]
pub(super) struct Map {
    /// A cell's width and height in pixels.
    pub cell: [f64; 2],
    /// `None` for an infinite map.
    pub frame: Option<Area>,
    /// By rising `first_gid`.
    pub tilesets: Vec<Tileset>,
    pub tile_layers: Vec<(Placing, Vec<Chunk>)>,
    /// What the rules of an IntGrid draw over its values.
    pub rule_tiles: Vec<(Placing, Vec<Chunk>)>,
    pub object_layers: Vec<(Placing, Vec<Object>)>,
    /// Of the map itself.
    pub properties: Properties,
    pub remarks: Remarks,
}

/// What a layer is called and where it lies.
#[derive(Clone, Default)]
pub(super) struct Placing {
    /// The groups that hold the layer, outermost first, and then the layer.
    pub path: Vec<Rc<Labels>>,
    /// In pixels.
    pub offset: [f64; 2],
    /// How many cells of the map, each way, one of its tiles covers, less one.
    pub extra_span: u32,
    /// The format itself says that it is only drawn.
    pub is_scenery: bool,
    pub is_hidden: bool,
    /// Its cells are smaller than the map's, so the level has no place for its tiles.
    pub is_finer: bool,
    pub has_tiles_off_grid: bool,
}

impl Placing {
    fn title(&self) -> String {
        self.path.iter().map(|labels| labels.name()).collect::<Vec<_>>().join("/")
    }

    /// What notes call it.
    pub(super) fn subject(&self) -> String {
        format!("layer {}", quoted(&self.title()))
    }
}

pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    /// At least 1.
    pub width: usize,
    pub gids: Vec<u32>,
}

impl Chunk {
    /// A layer's tiles in short. Digests cover this, so its form never changes.
    fn as_text(chunks: &[Self]) -> String {
        let words = chunks.iter().flat_map(|chunk| {
            let head = [chunk.x.cast_unsigned(), chunk.y.cast_unsigned(), chunk.width as u32, chunk.gids.len() as u32];
            head.into_iter().chain(chunk.gids.iter().copied())
        });
        tiles_as_text(words)
    }
}

pub(super) fn tiles_as_text(words: impl Iterator<Item = u32>) -> String {
    format!("tiles {}", blake3::hash(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    /// Tiled: a plain id counts through all tilesets.
    Global,
    /// LDtk's tiles: each tileset counts from 0.
    Local,
    /// LDtk's IntGrid values, as the tiles of a tileset named after their layer.
    Values,
}

#[derive(Clone)]
pub(super) struct Tileset {
    pub name: String,
    pub first_gid: u32,
    pub numbering: Numbering,
    /// Its own class and properties.
    pub labels: Labels,
    /// Of the tiles that have none of their own.
    pub footprint: Footprint,
    pub tiles: Rc<BTreeMap<u32, TileInfo>>,
}

#[derive(Clone, Default)]
pub(super) struct TileInfo {
    pub labels: Labels,
    pub collider: Option<Collider>,
    /// Of each collision shape.
    pub collider_labels: Vec<Labels>,
    pub footprint: Option<Footprint>,
}

/// A collision shape that was drawn on a tile.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Collider {
    Like(Shape),
    Irregular,
}

pub(super) struct Object {
    pub labels: Labels,
    /// What others call it by, and those that it calls.
    pub id: Option<String>,
    pub refers_to: Vec<String>,
    /// The tile that it shows, or 0.
    pub gid: u32,
    /// Of its outline, in pixels.
    pub corners: Vec<[f64; 2]>,
    /// Clockwise, from 0 to 3.
    pub quarter_turns: u8,
    pub is_hidden: bool,
    /// What it is instead of an upright box or a point, such as "polygon".
    pub odd_outline: Option<&'static str>,
    /// What a text object says.
    pub text: Option<String>,
}

/// The tileset that a gid falls in, and the id within it.
pub(super) fn locate(tilesets: &[Tileset], gid: u32) -> Option<(usize, u32)> {
    let index = tilesets.partition_point(|tileset| tileset.first_gid <= gid & ID_BITS).checked_sub(1)?;
    Some((index, (gid & ID_BITS) - tilesets[index].first_gid))
}

impl Map {
    pub(super) fn interpret(mut self, importer: &Importer) -> Result<Draft, String> {
        let mut remarks = std::mem::take(&mut self.remarks);
        let stamps = objects::stamps(&self, importer, &mut remarks)?;
        if self.tile_layers.is_empty() && !stamps.iter().any(|stamp| stamp.meaning.shape() != Shape::None) {
            let names = listed(self.object_layers.iter().map(|layer| quoted(&layer.0.title())));
            let hint = if names.is_empty() { names } else { format!("; [import.layers] can give a shape to {names}") };
            return Err(format!("the map has no tile layer, and no object that is known to collide{hint}"));
        }
        remarks.extras.extend(self.property_extras(importer));
        let markings = SolidMarking::all(&self, importer);
        let palettes = palette::palettes(&self, &markings, importer, &mut remarks)?;
        let mut canvas = Canvas::around(&self, importer, &palettes, &stamps, remarks)?;
        for ((placing, chunks), palette) in self.tile_layers.iter().zip(&palettes) {
            canvas.paint_layer(placing, chunks, palette)?;
        }
        let mut shapes = BTreeMap::new();
        let mut drawn = |gid| *shapes.entry(gid).or_insert_with(|| self.shape_alone(gid, &markings, importer));
        canvas.paint_slopes(&self, &mut drawn)?;
        canvas.note_rule_tiles(&self, &mut drawn)?;
        canvas.paint_stamps(stamps)?;
        let mut draft = canvas.finish();
        self.note_mismatches(importer, &mut draft.remarks);
        self.note_guesses(importer, &mut draft)?;
        Ok(draft)
    }

    fn placings(&self) -> impl Iterator<Item = &Placing> {
        self.tile_layers.iter().map(|layer| &layer.0).chain(self.object_layers.iter().map(|layer| &layer.0))
    }

    /// The properties of the map and of its layers.
    fn property_extras(&self, importer: &Importer) -> impl Iterator<Item = Extra> {
        let own = (!self.properties.is_empty()).then(|| Extra {
            text: format!("map {}", Labels::new([], &self.properties).to_json()),
            name: Some("the map's own properties".to_owned()),
        });
        let layers = self.placings().filter(|placing| placing.path.iter().any(|labels| labels.has_properties()));
        own.into_iter().chain(layers.map(|placing| {
            Extra {
                text: format!("layer {}", placing.path.iter().map(|labels| labels.to_json()).collect::<String>()),
                name: (placing.path.iter().any(|labels| labels.has_unknown_property(importer)))
                    .then(|| format!("the properties of {}", placing.subject())),
            }
        }))
    }

    /// What a tile is on a layer that says nothing. An IntGrid's values are no tiles.
    fn shape_alone(&self, gid: u32, markings: &[SolidMarking], importer: &Importer) -> Shape {
        let tile = TileRef::of(gid, self).filter(|tile| !tile.is_value());
        let meaning = tile.and_then(|tile| tile.meaning(Role::Unknown, markings, importer));
        meaning.map_or(Shape::None, |meaning| flipped(meaning.shape(), gid, "").0)
    }

    /// Says where the recipe seems to have been written for another map.
    fn note_mismatches(&self, importer: &Importer, remarks: &mut Remarks) {
        let [width, height] = self.cell;
        if let Some(size) = importer.tile_size.filter(|&size| [size; 2] != self.cell) {
            remarks
                .note(format!("the map's cells are {width} x {height} px, and count as {size} px (`body.tile_size`)"));
        }
        for key in importer.table.layers.keys().filter(|&key| key != THE_REST) {
            let is_named = |placing: &Placing| {
                let names = placing.path.iter().flat_map(|labels| &labels.names);
                names.chain([&placing.title()]).any(|name| name.eq_ignore_ascii_case(key))
            };
            if !self.placings().any(is_named) {
                remarks.add(Note::new("[import.layers] names layers that the map does not have", quoted(key)));
            }
        }
    }

    /// Says where a layer's name alone decided something that games differ on.
    fn note_guesses(&self, importer: &Importer, draft: &mut Draft) -> Result<(), String> {
        let guessed = |meaning| -> Vec<_> {
            let drawn = self.tile_layers.iter().filter(|layer| layer.1.iter().any(|c| c.gids.iter().any(|&g| g != 0)));
            let layers = drawn.filter(|layer| Role::of_tiles(&layer.0, importer) == Role::Guessed(meaning));
            layers.map(|layer| quoted(&layer.0.title())).collect()
        };
        let (decoration, solid) = (guessed(Meaning::None), guessed(Meaning::Solid));
        let carries = |&tile: &i16| is_floor(draft.level.shapes.of(tile));
        if importer.needs_shapes() && !decoration.is_empty() && !draft.level.grid.cells().iter().any(carries) {
            let fix = "say in [import.layers] which of these are \"solid\", \"by_tile\" or \"none\"";
            return Err(format!("nothing is known to be solid; {fix}: {}", listed(decoration)));
        }
        decoration.iter().for_each(|title| draft.remarks.add(Note::new("layers taken as decoration", title)));
        for title in solid.iter().filter(|_| solid.len() > 1) {
            draft.remarks.add(Note::new("layers all taken as solid, by their names", title));
        }
        Ok(())
    }
}
