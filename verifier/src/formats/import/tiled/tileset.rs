//! A tileset's tiles: what they say, and where Tiled draws them.

use std::collections::BTreeMap;
use std::rc::Rc;

use tileproof_core::internal::Gather;

use super::document::{self, Tiles};
use super::outline;
use super::properties::{Resolver, over};
use crate::formats::import::map::{self, Footprint, Labels, Numbering, Properties, TileInfo};

#[derive(Clone)]
pub(super) struct Tileset {
    pub in_map: map::Tileset,
    /// The point of an object's box that its position gives, as a share of its size.
    pub anchor: [f64; 2],
    /// Of a tile that is not listed.
    plain: Tile,
    tiles: Rc<BTreeMap<u32, Tile>>,
}

/// What an object gets from the tile that it shows.
#[derive(Clone)]
pub(super) struct Tile {
    pub class: String,
    /// Without the defaults of its class, since the object may have another.
    pub properties: Properties,
    pub size: [f64; 2],
    offset: [f64; 2],
    keeps_aspect: bool,
}

impl Tile {
    /// Where it is drawn when it is fitted to a box of the size `room`: its corner from that box's, and its size.
    pub(super) fn drawn_in(&self, room: [f64; 2]) -> [[f64; 2]; 2] {
        let scale = [0, 1].map(|axis| room[axis] / self.size[axis]);
        let scale = if self.keeps_aspect { [scale[0].min(scale[1]); 2] } else { scale };
        let size = if self.keeps_aspect { [0, 1].map(|axis| self.size[axis] * scale[axis]) } else { room };
        [[0, 1].map(|axis| (room[axis] - size[axis]) / 2.0 + self.offset[axis] * scale[axis]), size]
    }

    /// On a layer, a tile stands on the bottom left corner of its cell.
    fn footprint(&self, cell: [f64; 2], fits_grid: bool) -> Footprint {
        let room = if fits_grid { cell } else { self.size };
        let [[left, top], size] = self.drawn_in(room);
        let low = [left / cell[0], (top + cell[1] - room[1]) / cell[1]];
        Footprint { low, high: [0, 1].map(|axis| low[axis] + size[axis] / cell[axis]) }
    }
}

/// For each side, the first of `choices` that is given and not 0.
fn first_size(choices: &[[Option<u32>; 2]], otherwise: [f64; 2]) -> [f64; 2] {
    let side = |axis: usize| choices.iter().find_map(|size| size[axis].filter(|&side| side > 0));
    [0, 1].map(|axis| side(axis).map_or(otherwise[axis], f64::from))
}

impl Tileset {
    pub(super) fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain)
    }

    pub(super) fn new(file: document::Tileset, cell: [f64; 2], resolver: &mut Resolver<'_>) -> Result<Self, String> {
        let plain = Tile {
            class: String::new(),
            properties: Properties::new(),
            size: first_size(&[[Some(file.tilewidth), Some(file.tileheight)]], cell),
            offset: [file.tileoffset.x, file.tileoffset.y],
            keeps_aspect: file.fillmode == "preserve-aspect-fit",
        };
        let fits_grid = file.tilerendersize == "grid";
        let mut listed: BTreeMap<_, _> = match file.tiles {
            Tiles::List(tiles) => tiles.into_iter().map(|tile| (tile.id, tile)).gather(),
            Tiles::ById(tiles) => tiles.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile))).gather(),
        };
        for (id, properties) in file.tileproperties {
            listed.entry(id).or_default().properties = properties;
        }
        let (mut tiles, mut infos) = (BTreeMap::new(), BTreeMap::new());
        for (id, listed) in listed {
            let tile = Tile {
                class: if listed.kind.is_empty() { listed.class } else { listed.kind },
                properties: resolver.resolve(&listed.properties.0)?,
                size: first_size(&[[listed.width, listed.height], [listed.imagewidth, listed.imageheight]], plain.size),
                ..plain
            };
            let document::Colliders { class: group_class, properties, objects: shapes } =
                listed.objectgroup.unwrap_or_default();
            let of_group = resolver.resolve(&properties.0)?;
            let of_group = resolver.with_class(&group_class, &["layer"], of_group)?;
            let shape_labels = |shape: &document::Object| {
                let (class, own) = (shape.class().unwrap_or_default(), resolver.resolve(&shape.properties.0)?);
                let names = shape.name.iter().cloned().chain([class.to_owned(), group_class.clone()]);
                Ok(Labels::new(names, &over(of_group.clone(), resolver.with_class(class, &["object"], own)?)))
            };
            let collider_labels = shapes.iter().map(shape_labels).collect::<Result<_, String>>()?;
            let properties = resolver.with_class(&tile.class, &["tile"], tile.properties.clone())?;
            let info = TileInfo {
                labels: Labels::new([tile.class.clone()], &properties),
                collider: outline::collider(&shapes, tile.size),
                collider_labels,
                footprint: Some(tile.footprint(cell, fits_grid)),
            };
            infos.insert(id, info);
            tiles.insert(id, tile);
        }
        let own = resolver.resolve(&file.properties.0)?;
        let in_map = map::Tileset {
            labels: Labels::new([file.class.clone()], &resolver.with_class(&file.class, &["tileset"], own)?),
            name: file.name,
            first_gid: file.firstgid,
            numbering: Numbering::Global,
            footprint: plain.footprint(cell, fits_grid),
            tiles: Rc::new(infos),
        };
        Ok(Self { in_map, anchor: outline::anchor(&file.objectalignment), plain, tiles: Rc::new(tiles) })
    }
}
