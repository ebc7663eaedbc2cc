//! Tiled maps, in XML or JSON, with the tilesets and templates that they refer to.

mod document;
mod outline;
mod project;
mod properties;
mod tileset;
mod unpack;
pub(super) mod world;
mod xml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;
use tileproof_core::Grid;
use tileproof_core::internal::Order;

use self::document::Layer;
pub(super) use self::project::Projects;
use self::properties::{Resolver, over};
use self::tileset::Tileset;
use super::flips::ID_BITS;
use super::map::{self, Chunk, Labels, Map, Placing, locate};
use super::{Area, Note, json, quoted};
use crate::base::input::{MAX_INPUT_BYTES, read_text};
use crate::base::{Problem, Result, problem};

/// Of groups, and of classes, within one another.
const MAX_DEPTH: usize = 60;

/// Tiled's fields have few decimals, so 3 times 0.333 is meant as 1.
const PARALLAX_TOLERANCE: f64 = 0.002;

/// `folder` is where the map's references start from.
pub(super) fn read(origin: &Path, folder: &Path, text: &str, projects: &Projects) -> Result<Map> {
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
    let project = projects.of(folder).map_err(|problem| problem!(origin, "its project {problem}"))?;
    let mut resolver = Resolver::new(&project);
    let mut map = Map { cell: [document.tilewidth, document.tileheight].map(f64::from), frame, ..Map::default() };
    map.properties = resolver.resolve(&document.properties.0).map_err(refuse)?;
    map.remarks.readings.extend(project.files.iter().map(|file| format!("classes and enums: from {file}")));
    // The map's own properties decide nothing.
    resolver.undefined.clear();
    let (tilesets, files, templates) = Default::default();
    let mut reader = Reader { origin, folder, map, resolver, tilesets, files, templates };
    document.tilesets.order_by_key(|tileset| tileset.firstgid);
    for tileset in document.tilesets {
        let tileset = reader.tileset(tileset, folder)?;
        reader.map.tilesets.push(tileset.in_map.clone());
        reader.tilesets.push(tileset);
    }
    reader.layers(document.layers, &Placing::default(), [1.0; 2])?;
    for name in &reader.resolver.undefined {
        let topic = "no .tiled-project beside or above the map gives the defaults and names of these types";
        reader.map.remarks.add(Note::loss(topic, quoted(name)));
    }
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

fn resolved(folder: &Path, source: &str) -> PathBuf {
    folder.join(source.replace('\\', "/"))
}

struct Template {
    object: document::Object,
    tileset: Option<Tileset>,
}

struct Reader<'a> {
    origin: &'a Path,
    folder: &'a Path,
    map: Map,
    resolver: Resolver<'a>,
    /// One for each of the map's.
    tilesets: Vec<Tileset>,
    files: BTreeMap<PathBuf, Tileset>,
    templates: BTreeMap<String, Rc<Template>>,
}

impl Reader<'_> {
    fn load<T: DeserializeOwned>(&self, path: &Path, root: &str, from_xml: xml::Read<T>) -> Result<T> {
        let document = read_text(path).and_then(|text| parse(path, &text, root, from_xml));
        document.map_err(|problem| problem!(self.origin, "its {root} {problem}"))
    }

    /// `folder` is where the tileset's references start from.
    fn convert(&mut self, mut tileset: document::Tileset, folder: &Path) -> Result<Tileset> {
        // Only their objects are read, since a template's tileset could be this one.
        let mut templates = BTreeMap::<_, document::Template>::new();
        for shape in tileset.tiles.collision_shapes() {
            let Some(path) = shape.template.as_deref().map(|source| resolved(folder, source)) else { continue };
            if !templates.contains_key(&path) {
                templates.insert(path.clone(), self.load(&path, "template", xml::template)?);
            }
            shape.fill_in_from(&templates[&path].object);
        }
        Tileset::new(tileset, self.map.cell, &mut self.resolver).map_err(|cause| Problem::in_file(self.origin, cause))
    }

    fn tileset(&mut self, tileset: document::Tileset, folder: &Path) -> Result<Tileset> {
        // `:/` starts the name of a tileset that is built into Tiled.
        let Some(source) = tileset.source.as_deref().filter(|source| !source.starts_with(":/")) else {
            return self.convert(tileset, folder);
        };
        let path = resolved(folder, source);
        if !self.files.contains_key(&path) {
            let loaded = self.convert(self.load(&path, "tileset", xml::tileset)?, path.parent().unwrap_or(folder))?;
            self.files.insert(path.clone(), loaded);
        }
        let mut loaded = self.files[&path].clone();
        loaded.in_map.first_gid = tileset.firstgid;
        Ok(loaded)
    }

    fn template(&mut self, source: &str) -> Result<Rc<Template>> {
        if !self.templates.contains_key(source) {
            let path = resolved(self.folder, source);
            let document::Template { tileset, object } = self.load(&path, "template", xml::template)?;
            let tileset = tileset.map(|tileset| self.tileset(tileset, path.parent().unwrap_or(&path))).transpose()?;
            self.templates.insert(source.to_owned(), Rc::new(Template { object, tileset }));
        }
        Ok(self.templates[source].clone())
    }

    fn layers(&mut self, layers: Vec<Layer>, group: &Placing, parallax: [f64; 2]) -> Result<()> {
        for layer in layers {
            let (origin, title) = (self.origin, quoted(&layer.name));
            let refuse = |cause: String| problem!(origin, "layer {title}: {cause}");
            let own = self.resolver.resolve(&layer.properties.0).map_err(refuse)?;
            let properties = self.resolver.with_class(&layer.class, &["layer"], own).map_err(refuse)?;
            let parallax = [parallax[0] * layer.parallaxx.unwrap_or(1.0), parallax[1] * layer.parallaxy.unwrap_or(1.0)];
            let mut placing = group.clone();
            placing.path.push(Rc::new(Labels::new([layer.name, layer.class], &properties)));
            placing.offset = [group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety];
            placing.is_scenery = parallax.iter().any(|factor| (factor - 1.0).abs() > PARALLAX_TOLERANCE);
            placing.is_hidden |= layer.visible == Some(false);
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
                "group" => self.layers(layer.layers, &placing, parallax)?,
                "imagelayer" => self.map.remarks.readings.push(format!("layer {title}: a picture")),
                other => return Err(refuse(format!("{} is not a type of layer", quoted(other)))),
            }
        }
        Ok(())
    }

    /// An object has what its template has, then what its tile has, and then its class's, unless it says otherwise.
    fn object(&mut self, mut own: document::Object) -> Result<map::Object> {
        let template = own.template.as_deref().map(|source| self.template(source)).transpose()?;
        template.iter().for_each(|template| own.fill_in_from(&template.object));
        let (mut gid, mut shown) = (own.gid.unwrap_or(0), None);
        if let Some((index, id)) = locate(&self.map.tilesets, gid).filter(|_| gid != 0) {
            shown = Some((&self.tilesets[index], id));
        } else if let Some((base_gid, tileset)) =
            template.as_ref().and_then(|it| it.object.gid.zip(it.tileset.as_ref()))
        {
            let id = (base_gid & ID_BITS).saturating_sub(tileset.in_map.first_gid);
            let in_map = self.map.tilesets.iter().find(|other| other.name == tileset.in_map.name);
            gid = in_map.map_or(0, |other| other.first_gid.saturating_add(id) & ID_BITS) | base_gid & !ID_BITS;
            shown = Some((tileset, id));
        }
        let tile = shown.map(|(tileset, id)| tileset.tile(id));
        let (class, users) = match own.class() {
            Some(class) => (class, &["object"][..]),
            None => (tile.map_or("", |tile| &tile.class), &["object", "tile"][..]),
        };
        let (resolver, from_tile) = (&mut self.resolver, tile.map(|tile| tile.properties.clone()).unwrap_or_default());
        let properties = (resolver.resolve(&own.properties.0))
            .and_then(|set| resolver.with_class(class, users, over(from_tile, set)))
            .map_err(|cause| Problem::in_file(self.origin, cause))?;
        // Each map of a world counts its objects from 1.
        let in_world = |id: &str| format!("{}#{id}", self.origin.display());
        let refers_to = properties.values().flat_map(map::Value::references).map(|id| in_world(id));
        let (id, refers_to) = (own.id.as_ref().map(|id| in_world(&map::spelt(id))), refers_to.collect());
        let labels = Labels::new(own.name.iter().cloned().chain([class.to_owned()]), &properties);
        let side = |given: Option<f64>, axis: usize| given.or(tile.map(|tile| tile.size[axis]));
        let outline = document::Object { width: side(own.width, 0), height: side(own.height, 1), ..own };
        let (room, anchor) = (outline.size(), shown.map_or([0.0; 2], |(tileset, _)| tileset.anchor));
        let [start, size] = tile.map_or([[0.0; 2], room], |tile| tile.drawn_in(room));
        Ok(map::Object {
            labels,
            id,
            refers_to,
            gid,
            corners: outline.corners([0, 1].map(|axis| start[axis] - anchor[axis] * room[axis]), size),
            quarter_turns: outline.quarter_turns(),
            is_hidden: outline.visible == Some(false),
            odd_outline: outline.odd_outline(),
            text: outline.text.map(|text| text.text),
        })
    }
}
