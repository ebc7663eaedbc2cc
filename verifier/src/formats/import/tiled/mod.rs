//! Tiled maps, in XML or JSON, with the tilesets and templates that they refer to.

mod document;
mod outline;
mod unpack;
mod xml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;
use tileproof_core::Grid;

use self::document::{Layer, Tiles};
use super::map::{self, Chunk, ID_BITS, Labels, Map, Numbering, Placing, TileInfo, locate};
use super::{Area, json, quoted};
use crate::base::input::{MAX_INPUT_BYTES, read_text};
use crate::base::{Problem, Result, problem};

/// `folder` is where the map's references start from.
pub(super) fn read(origin: &Path, folder: &Path, text: &str) -> Result<Map> {
    let mut document = parse(origin, text, "map", xml::map)?;
    let refuse = |cause: String| Problem::in_file(origin, cause);
    if let Some(other) = document.orientation.as_deref().filter(|&orientation| orientation != "orthogonal") {
        return Err(refuse(format!("the map is {}, and only orthogonal maps can be read", quoted(other))));
    }
    if document.tilewidth == 0 || document.tileheight == 0 {
        return Err(refuse("its tiles are 0 pixels wide or high".to_owned()));
    }
    if !document.infinite {
        Grid::check_size(document.width, document.height).map_err(|size| refuse(size.message))?;
    }
    let frame = (!document.infinite).then(|| Area::sized(document.width, document.height));
    if gather_chunks(&mut document.layers, frame).map_err(refuse)? > MAX_INPUT_BYTES / 4 {
        return Err(refuse("its layers unpack to more than the limit of 256 MiB".to_owned()));
    }
    let map = Map { cell: [document.tilewidth, document.tileheight].map(f64::from), frame, ..Map::default() };
    let mut reader =
        Reader { origin, folder, map, tile_boxes: Vec::new(), files: BTreeMap::new(), templates: BTreeMap::new() };
    document.tilesets.sort_by_key(|tileset| tileset.firstgid);
    for tileset in document.tilesets {
        let (tileset, tile_box) = reader.tileset(tileset, folder)?;
        reader.map.tilesets.push(tileset);
        reader.tile_boxes.push(tile_box);
    }
    reader.layers(document.layers, &Placing::default())?;
    Ok(reader.map)
}

fn parse<T: DeserializeOwned>(origin: &Path, text: &str, root: &str, from_xml: xml::Read<T>) -> Result<T> {
    if text.trim_start().starts_with('{') {
        json::parse(origin, text)
    } else {
        xml::parse(origin, text, root, from_xml)
    }
}

/// Makes each layer's data one more chunk, and counts their cells before any is unpacked.
fn gather_chunks(layers: &mut [Layer], frame: Option<Area>) -> Result<u64, String> {
    let mut cells = 0;
    for layer in layers {
        let width = layer.width.or(frame.map(Area::width)).unwrap_or(0);
        let height = layer.height.or(frame.map(Area::height)).unwrap_or(0);
        if let Some(data) = layer.data.take() {
            layer.chunks.push(document::Chunk { x: layer.x, y: layer.y, width, height, data });
        } else if layer.kind == "tilelayer" && layer.chunks.is_empty() && frame.is_some() {
            return Err(format!("layer {} has no data", quoted(&layer.name)));
        }
        for chunk in &layer.chunks {
            let refuse = |size: tileproof_core::Error| format!("layer {}: {}", quoted(&layer.name), size.message);
            Grid::check_size(chunk.width, chunk.height).map_err(refuse)?;
            cells += (chunk.width * chunk.height) as u64;
        }
        cells += gather_chunks(&mut layer.layers, frame)?;
    }
    Ok(cells)
}

/// How a tileset's tiles are placed as objects.
#[derive(Clone, Copy)]
struct TileBox {
    anchor: [f64; 2],
    size: [f64; 2],
}

struct Template {
    object: document::Object,
    tileset: Option<(map::Tileset, TileBox)>,
}

struct Reader<'a> {
    origin: &'a Path,
    folder: &'a Path,
    map: Map,
    /// One for each of the map's tilesets.
    tile_boxes: Vec<TileBox>,
    files: BTreeMap<PathBuf, (map::Tileset, TileBox)>,
    templates: BTreeMap<String, Rc<Template>>,
}

impl Reader<'_> {
    fn load<T: DeserializeOwned>(&self, path: &Path, root: &str, from_xml: xml::Read<T>) -> Result<T> {
        let document = read_text(path).and_then(|text| parse(path, &text, root, from_xml));
        document.map_err(|problem| problem!(self.origin, "its {root} {problem}"))
    }

    fn tileset(&mut self, tileset: document::Tileset, folder: &Path) -> Result<(map::Tileset, TileBox)> {
        // `:/` starts the name of a tileset that is built into Tiled.
        let Some(source) = tileset.source.as_deref().filter(|source| !source.starts_with(":/")) else {
            return Ok(convert(tileset, self.map.cell));
        };
        let path = folder.join(source.replace('\\', "/"));
        if !self.files.contains_key(&path) {
            let loaded = convert(self.load(&path, "tileset", xml::tileset)?, self.map.cell);
            self.files.insert(path.clone(), loaded);
        }
        let (loaded, tile_box) = self.files[&path].clone();
        Ok((map::Tileset { first_gid: tileset.firstgid, ..loaded }, tile_box))
    }

    fn template(&mut self, source: &str) -> Result<Rc<Template>> {
        if !self.templates.contains_key(source) {
            let path = self.folder.join(source.replace('\\', "/"));
            let document::Template { tileset, object } = self.load(&path, "template", xml::template)?;
            let tileset = tileset.map(|tileset| self.tileset(tileset, path.parent().unwrap_or(&path))).transpose()?;
            self.templates.insert(source.to_owned(), Rc::new(Template { object, tileset }));
        }
        Ok(self.templates[source].clone())
    }

    fn layers(&mut self, layers: Vec<Layer>, group: &Placing) -> Result<()> {
        for layer in layers {
            let title = quoted(&layer.name);
            let mut placing = group.clone();
            placing.path.push(Rc::new(Labels::new([layer.name, layer.class], layer.properties.0)));
            placing.offset = [group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety];
            placing.is_scenery |= [layer.parallaxx, layer.parallaxy].iter().flatten().any(|&factor| factor != 1.0);
            let refuse = |cause: String| problem!(self.origin, "layer {title}: {cause}");
            match &*layer.kind {
                "tilelayer" => {
                    let unpacked = |document::Chunk { x, y, width, height, data }| {
                        Ok(Chunk { x, y, width, gids: unpack::gids(data, &layer.compression, width, height)? })
                    };
                    let chunks = layer.chunks.into_iter().map(unpacked).collect::<Result<_, String>>();
                    self.map.tile_layers.push((placing, chunks.map_err(refuse)?));
                }
                "objectgroup" => {
                    let objects = layer.objects.into_iter().map(|object| self.object(object)).collect::<Result<_>>()?;
                    self.map.object_layers.push((placing, objects));
                }
                "group" => self.layers(layer.layers, &placing)?,
                "imagelayer" => self.map.remarks.readings.push(format!("layer {title}: a picture")),
                other => return Err(refuse(format!("{} is not a type of layer", quoted(other)))),
            }
        }
        Ok(())
    }

    /// An object has what its template has, and then what its tile has, unless it says otherwise.
    fn object(&mut self, own: document::Object) -> Result<map::Object> {
        let template = own.template.as_deref().map(|source| self.template(source)).transpose()?;
        let base = template.as_ref().map(|template| template.object.clone()).unwrap_or_default();
        let (mut gid, mut tile) = (own.gid.unwrap_or(0), None);
        if let Some((index, id)) = locate(&self.map.tilesets, gid).filter(|_| gid != 0) {
            tile = Some((self.map.tilesets[index].tiles.get(&id), self.tile_boxes[index]));
        } else if let (Some(shown), Some(Some((tileset, tile_box)))) = (base.gid, template.as_ref().map(|t| &t.tileset))
        {
            let id = (shown & ID_BITS).saturating_sub(tileset.first_gid);
            let in_map = self.map.tilesets.iter().find(|other| other.name == tileset.name);
            gid = in_map.map_or(0, |other| other.first_gid.saturating_add(id) & ID_BITS | shown & !ID_BITS);
            tile = Some((tileset.tiles.get(&id), *tile_box));
        }
        let from_tile = tile.and_then(|tile| tile.0).map(|info| info.labels.clone()).unwrap_or_default();
        let set = |text: Option<String>| text.filter(|text| !text.is_empty());
        let class = set(own.kind).or(set(own.class)).or(set(base.kind)).or(set(base.class));
        let names = own.name.or(base.name).into_iter().chain(class.or(from_tile.names.first().cloned()));
        let properties = from_tile.properties.into_iter().chain(base.properties.0).chain(own.properties.0);
        let size =
            |own: Option<f64>, base: Option<f64>, axis: usize| own.or(base).or(tile.map(|tile| tile.1.size[axis]));
        let outline = document::Object {
            x: own.x,
            y: own.y,
            width: size(own.width, base.width, 0),
            height: size(own.height, base.height, 1),
            rotation: own.rotation.or(base.rotation),
            ellipse: own.ellipse || base.ellipse,
            capsule: own.capsule || base.capsule,
            text: own.text.or(base.text),
            polygon: own.polygon.or(base.polygon),
            polyline: own.polyline.or(base.polyline),
            ..Default::default()
        };
        let corners = outline.corners(tile.map_or([0.0; 2], |tile| tile.1.anchor));
        let extreme =
            |pick: fn(f64, f64) -> f64| [0, 1].map(|axis| corners.iter().map(|at| at[axis]).fold(f64::NAN, pick));
        let labels = Labels::new(names, properties.collect());
        let [low, high] = [f64::min, f64::max].map(extreme);
        Ok(map::Object { labels, gid, low, high, odd_outline: outline.odd_outline() })
    }
}

fn convert(tileset: document::Tileset, cell: [f64; 2]) -> (map::Tileset, TileBox) {
    let size = [tileset.tilewidth, tileset.tileheight].map(f64::from);
    let listed = match tileset.tiles {
        Tiles::List(tiles) => tiles,
        Tiles::ById(tiles) => {
            tiles.into_iter().filter_map(|(id, tile)| Some(document::Tile { id: id.parse().ok()?, ..tile })).collect()
        }
    };
    let info = |tile: document::Tile| {
        let size = [tile.imagewidth.map_or(size[0], f64::from), tile.imageheight.map_or(size[1], f64::from)];
        let collider = tile.objectgroup.and_then(|group| outline::collider(&group.objects, size));
        (tile.id, TileInfo { labels: Labels::new([tile.kind, tile.class], tile.properties.0), collider })
    };
    let mut tiles: BTreeMap<_, _> = listed.into_iter().map(info).collect();
    for (id, properties) in tileset.tileproperties {
        tiles.entry(id).or_default().labels.properties = properties.0;
    }
    let converted = map::Tileset {
        name: tileset.name,
        first_gid: tileset.firstgid,
        numbering: Numbering::Global,
        is_oversized: size[0] > cell[0] || size[1] > cell[1],
        tiles: Rc::new(tiles),
    };
    (converted, TileBox { anchor: outline::anchor(&tileset.objectalignment), size })
}
