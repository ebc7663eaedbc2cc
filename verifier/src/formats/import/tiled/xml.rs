//! Reads TMX, TSX and TX files into the documents of the JSON format.
//!
//! The `tiled` crate would do most of this, but it unpacks layers without any limit, and reads neither
//! tiles stored as XML elements, nor JSON tilesets, nor `objectalignment`. Tests use it as a second opinion.

use std::path::Path;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Value, json};
use tileproof_core::MAX_CELLS;

use super::MAX_DEPTH;
use super::document::{Chunk, Colliders, Data, Layer, Map, Object, Point, Properties, Property};
use super::document::{Template, Text, Tile, Tiles, Tileset};
use crate::base::{Problem, Result, printable, problem};
use crate::formats::import::quoted;

/// A parsed node takes some 70 bytes, so this many fill the 256 MiB that a file may unpack to.
const MAX_NODES: u32 = 1 << 22;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    origin: &'a Path,
}

pub(super) type Read<T> = fn(Element) -> Result<T>;

/// Parses a file whose root must be `<root>`, and hands that to `read`.
pub(super) fn parse<T>(origin: &Path, text: &str, root: &str, read: Read<T>) -> Result<T> {
    // Early versions of Tiled wrote a DOCTYPE line. Entities would let a small file grow without end.
    let options =
        ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), nodes_limit: MAX_NODES, ..Default::default() };
    let start = text.len() - text.trim_start().len();
    let document = Document::parse_with_options(&text[start..], options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            Problem::in_file(origin, "it unpacks to more than the limit of 256 MiB; save its layers as CSV or base64")
        }
        _ => problem!(origin, "this is not well-formed XML: {}", printable(&error.to_string())),
    })?;
    let element = Element { node: document.root_element(), origin };
    if element.tag() != root {
        return Err(element.fault(format!("this is a {}, not a Tiled `{root}`", quoted(element.tag()))));
    }
    read(element)
}

impl<'a> Element<'a> {
    fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    fn fault(self, cause: String) -> Problem {
        let start = self.node.range().start;
        Problem::at(self.origin, self.node.document().input_text(), start..start, cause)
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    fn children(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.tag() == tag)
    }

    fn child(self, tag: &'static str) -> Option<Self> {
        self.children(tag).next()
    }

    fn optional<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.parse().map_err(|_| self.fault(format!("`{name}` cannot be {}", quoted(text))));
        self.node.attribute(name).map(parse).transpose()
    }

    fn or_default<T: FromStr + Default>(self, name: &str) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    fn required<T: FromStr>(self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| self.fault(format!("this {} has no `{name}`", quoted(self.tag()))))
    }

    fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    fn flag(self, name: &str) -> Option<bool> {
        self.node.attribute(name).map(|value| matches!(value, "1" | "true"))
    }

    fn properties(self, depth: usize) -> Result<Properties> {
        let all = self.children("properties").flat_map(|list| list.children("property"));
        all.map(|property| property.as_property(depth)).collect::<Result<_>>().map(Properties)
    }

    /// A `<property>` or a list's `<item>`, with no more than Tiled would write of it in JSON.
    fn as_property(self, depth: usize) -> Result<Property> {
        if depth > MAX_DEPTH {
            return Err(self.fault(format!("properties are nested past the limit of {MAX_DEPTH}")));
        }
        let kind = self.node.attribute("type").unwrap_or("string");
        let text = self.node.attribute("value").or(self.node.text()).unwrap_or_default();
        let item = |element: Self| {
            let Property { kind, propertytype, value, .. } = element.as_property(depth + 1)?;
            let mut item = json!({ "type": kind, "value": value });
            if !propertytype.is_empty() {
                item["propertytype"] = propertytype.into();
            }
            Ok(item)
        };
        let value = match kind {
            "class" => self.properties(depth + 1)?.0.into_iter().map(|member| (member.name, member.value)).collect(),
            "list" => self.children("item").map(item).collect::<Result<_>>()?,
            "bool" | "int" | "float" | "object" => text.parse().unwrap_or_else(|_| Value::from(text)),
            _ => text.into(),
        };
        let (name, propertytype) = (self.or_default("name")?, self.or_default("propertytype")?);
        Ok(Property { name, kind: kind.to_owned(), propertytype, value })
    }
}

pub(super) fn map(map: Element) -> Result<Map> {
    Ok(Map {
        orientation: map.optional("orientation")?,
        width: map.required("width")?,
        height: map.required("height")?,
        tilewidth: map.required("tilewidth")?,
        tileheight: map.required("tileheight")?,
        infinite: map.flag("infinite") == Some(true),
        tilesets: map.children("tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(map, 0)?,
        properties: map.properties(0)?,
    })
}

fn layers(parent: Element, depth: usize) -> Result<Vec<Layer>> {
    if depth > MAX_DEPTH {
        return Err(parent.fault(format!("groups are nested past the limit of {MAX_DEPTH}")));
    }
    let is_layer = |child: &Element| matches!(child.tag(), "layer" | "objectgroup" | "imagelayer" | "group");
    parent.elements().filter(is_layer).map(|child| layer(child, depth)).collect()
}

fn layer(element: Element, depth: usize) -> Result<Layer> {
    let mut layer = Layer {
        kind: if element.tag() == "layer" { "tilelayer" } else { element.tag() }.to_owned(),
        name: element.or_default("name")?,
        class: element.or_default("class")?,
        properties: element.properties(0)?,
        visible: element.flag("visible"),
        offsetx: element.or_default("offsetx")?,
        offsety: element.or_default("offsety")?,
        parallaxx: element.optional("parallaxx")?,
        parallaxy: element.optional("parallaxy")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        objects: element.children("object").map(object).collect::<Result<_>>()?,
        layers: layers(element, depth + 1)?,
        ..Layer::default()
    };
    let Some(stored) = element.child("data") else { return Ok(layer) };
    let encoding = stored.node.attribute("encoding");
    (layer.x, layer.y) = (element.or_default("x")?, element.or_default("y")?);
    layer.compression = stored.or_default("compression")?;
    for chunk in stored.children("chunk") {
        let (x, y, width, height) =
            (chunk.required("x")?, chunk.required("y")?, chunk.required("width")?, chunk.required("height")?);
        layer.chunks.push(Chunk { x, y, width, height, data: data(chunk, encoding)? });
    }
    let is_blank = stored.child("tile").is_none() && stored.text().trim().is_empty();
    if !is_blank {
        layer.data = Some(data(stored, encoding)?);
    }
    Ok(layer)
}

fn data(holder: Element, encoding: Option<&str>) -> Result<Data> {
    match encoding {
        None => holder.children("tile").map(|tile| tile.or_default("gid")).collect::<Result<_>>().map(Data::Gids),
        Some("csv") => csv_gids(&holder.text())
            .map(Data::Gids)
            .map_err(|field| holder.fault(format!("{} is not a tile id", quoted(field)))),
        Some("base64") => Ok(Data::Base64(holder.text())),
        Some(other) => Err(holder.fault(format!("the encoding {} is not `csv` or `base64`", quoted(other)))),
    }
}

/// Or else the first field that is no number. One past the limit is enough for the layer to be refused.
fn csv_gids(text: &str) -> Result<Vec<u32>, &str> {
    let (mut gids, mut start) = (Vec::new(), 0);
    for bytes in text.as_bytes().split(|byte| matches!(byte, b',' | b'\n')) {
        if let &[digit @ b'0'..=b'9'] = bytes {
            gids.push(u32::from(digit - b'0'));
        } else if let field = text[start..][..bytes.len()].trim()
            && !field.is_empty()
        {
            gids.push(field.parse().map_err(|_| field)?);
        }
        start += bytes.len() + 1;
        if gids.len() > MAX_CELLS {
            break;
        }
    }
    Ok(gids)
}

fn object(object: Element) -> Result<Object> {
    let points = |tag| {
        let read = |outline: Element| {
            let point = |pair: &str| {
                let (x, y) = pair.split_once(',')?;
                Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
            };
            let points: Option<_> = outline.required::<String>("points")?.split_whitespace().map(point).collect();
            points.ok_or_else(|| outline.fault("`points` must be pairs such as `0,0 16,0`".to_owned()))
        };
        object.child(tag).map(read).transpose()
    };
    Ok(Object {
        id: object.optional::<String>("id")?.map(Into::into),
        template: object.optional("template")?,
        name: object.optional("name")?,
        kind: object.optional("type")?,
        class: object.optional("class")?,
        gid: object.optional("gid")?,
        x: object.or_default("x")?,
        y: object.or_default("y")?,
        width: object.optional("width")?,
        height: object.optional("height")?,
        rotation: object.optional("rotation")?,
        ellipse: object.child("ellipse").is_some(),
        capsule: object.child("capsule").is_some(),
        text: object.child("text").map(|text| Text { text: text.text() }),
        polygon: points("polygon")?,
        polyline: points("polyline")?,
        visible: object.flag("visible"),
        properties: object.properties(0)?,
    })
}

pub(super) fn tileset(tileset: Element) -> Result<Tileset> {
    let offset = |axis| tileset.child("tileoffset").map_or(Ok(0.0), |offset| offset.or_default(axis));
    Ok(Tileset {
        firstgid: tileset.or_default("firstgid")?,
        source: tileset.optional("source")?,
        name: tileset.or_default("name")?,
        class: tileset.or_default("class")?,
        properties: tileset.properties(0)?,
        tilewidth: tileset.or_default("tilewidth")?,
        tileheight: tileset.or_default("tileheight")?,
        objectalignment: tileset.or_default("objectalignment")?,
        tilerendersize: tileset.or_default("tilerendersize")?,
        fillmode: tileset.or_default("fillmode")?,
        tileoffset: Point { x: offset("x")?, y: offset("y")? },
        tiles: Tiles::List(tileset.children("tile").map(tile).collect::<Result<_>>()?),
        ..Tileset::default()
    })
}

fn tile(tile: Element) -> Result<Tile> {
    let colliders = |group: Element| {
        let objects = group.children("object").map(object).collect::<Result<_>>()?;
        Ok(Colliders { class: group.or_default("class")?, properties: group.properties(0)?, objects })
    };
    let image_size = |side| tile.child("image").map_or(Ok(None), |image| image.optional(side));
    Ok(Tile {
        id: tile.required("id")?,
        kind: tile.or_default("type")?,
        class: tile.or_default("class")?,
        imagewidth: image_size("width")?,
        imageheight: image_size("height")?,
        width: tile.optional("width")?,
        height: tile.optional("height")?,
        properties: tile.properties(0)?,
        objectgroup: tile.child("objectgroup").map(colliders).transpose()?,
    })
}

pub(super) fn template(template: Element) -> Result<Template> {
    let shown = template.child("object").ok_or_else(|| template.fault("this template has no object".to_owned()))?;
    Ok(Template { tileset: template.child("tileset").map(tileset).transpose()?, object: object(shown)? })
}
