//! A map as editors see it, in layers of tiles and objects, and how it becomes a level.

mod canvas;
mod labels;
mod objects;
mod tiles;

use std::collections::BTreeMap;
use std::rc::Rc;

use tileproof_core::Shape;
use tileproof_core::internal::is_floor;

use self::canvas::Canvas;
pub(super) use self::labels::Labels;
use self::labels::Role;
use super::{Area, Draft, Importer, Remarks, listed, quoted};
use crate::settings::Meaning;

pub(super) const FLIPPED_ACROSS: u32 = 1 << 31;
pub(super) const FLIPPED_DOWN: u32 = 1 << 30;
pub(super) const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// Tiled keeps the top four bits of a gid for flips.
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

#[derive(Default)]
pub(super) struct Map {
    /// A cell's width and height in pixels.
    pub cell: [f64; 2],
    /// `None` for an infinite map.
    pub frame: Option<Area>,
    /// By rising `first_gid`.
    pub tilesets: Vec<Tileset>,
    pub tile_layers: Vec<(Placing, Vec<Chunk>)>,
    pub object_layers: Vec<(Placing, Vec<Object>)>,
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
}

impl Placing {
    fn title(&self) -> String {
        self.path.iter().map(|labels| labels.name()).collect::<Vec<_>>().join("/")
    }
}

pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    /// At least 1.
    pub width: usize,
    pub gids: Vec<u32>,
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
    /// Its tiles are drawn over more than one cell.
    pub is_oversized: bool,
    pub tiles: Rc<BTreeMap<u32, TileInfo>>,
}

#[derive(Clone, Default)]
pub(super) struct TileInfo {
    pub labels: Labels,
    pub collider: Option<Collider>,
}

/// A collision shape that was drawn on a tile.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Collider {
    Like(Shape),
    Irregular,
}

pub(super) struct Object {
    pub labels: Labels,
    /// The tile that it shows, or 0.
    pub gid: u32,
    /// The corners of the box around it, in pixels.
    pub low: [f64; 2],
    pub high: [f64; 2],
    /// What it is instead of an upright box or a point, such as "polygon".
    pub odd_outline: Option<&'static str>,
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
        let palettes = tiles::palettes(&self, importer, &mut remarks)?;
        let mut canvas = Canvas::around(&self, &palettes, &stamps, remarks)?;
        for ((placing, chunks), palette) in self.tile_layers.iter().zip(&palettes) {
            canvas.paint_layer(placing, chunks, palette)?;
        }
        canvas.paint_stamps(stamps)?;
        let mut draft = canvas.finish();
        self.note_mismatches(importer, &mut draft.remarks);
        self.note_guesses(importer, &mut draft)?;
        Ok(draft)
    }

    /// Says where the recipe seems to have been written for another map.
    fn note_mismatches(&self, importer: &Importer, remarks: &mut Remarks) {
        let [width, height] = self.cell;
        if let Some(size) = importer.tile_size.filter(|&size| [size; 2] != self.cell) {
            remarks
                .note(format!("the map's cells are {width} x {height} px, and count as {size} px (`body.tile_size`)"));
        }
        let placings =
            || self.tile_layers.iter().map(|layer| &layer.0).chain(self.object_layers.iter().map(|layer| &layer.0));
        for key in importer.table.layers.keys() {
            let is_named = |placing: &Placing| {
                let names = placing.path.iter().flat_map(|labels| &labels.names);
                names.chain([&placing.title()]).any(|name| name.eq_ignore_ascii_case(key))
            };
            if !placings().any(is_named) {
                remarks.note(format!("[import.layers] names {}, and the map has no such layer", quoted(key)));
            }
        }
    }

    /// Says where a layer's name alone decided something that games differ on.
    fn note_guesses(&self, importer: &Importer, draft: &mut Draft) -> Result<(), String> {
        let guessed = |meaning| -> Vec<_> {
            let drawn = self.tile_layers.iter().filter(|layer| layer.1.iter().any(|c| c.gids.iter().any(|&g| g != 0)));
            let layers = drawn.filter(|layer| Role::of(&layer.0, importer) == Role::Guessed(meaning));
            layers.map(|layer| quoted(&layer.0.title())).collect()
        };
        let (decoration, solid) = (guessed(Meaning::None), guessed(Meaning::Solid));
        let carries = |&tile: &i16| is_floor(draft.level.shapes.of(tile));
        if importer.needs_shapes() && !decoration.is_empty() && !draft.level.grid.cells().iter().any(carries) {
            let fix = "say in [import.layers] which of these are \"solid\", \"by_tile\" or \"none\"";
            return Err(format!("nothing is known to be solid; {fix}: {}", listed(decoration)));
        }
        if !decoration.is_empty() {
            draft.remarks.note(format!("layers taken as decoration: {}", listed(decoration)));
        }
        if solid.len() > 1 {
            draft.remarks.note(format!("layers all taken as solid, by their names: {}", listed(solid)));
        }
        Ok(())
    }
}
