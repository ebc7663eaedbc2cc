//! Writes a level as a Tiled map that needs no other file.
//!
//! The tileset `tiles` comes first, so that tile id n is gid n + 1 and a game's own art can replace it.
//! Collision is the top layer, `shapes`, whose tiles each have their shape as class.

use std::collections::BTreeSet;

use base64::Engine;
use serde_json::{Value, json};
use tileproof_core::{EMPTY, Grid, Level, Rect, Shape, Tile};

use super::numbers::numbers;

const FORMAT_VERSION: &str = "1.8";
const MARKER_LAYER: &str = "markers";

struct TileLayer<'a> {
    name: &'a str,
    gids: Vec<u32>,
    /// The value of its `shape` property, which tells a reader whether it collides.
    role: &'static str,
}

struct Contents<'a> {
    drawn_ids: BTreeSet<Tile>,
    first_shape_gid: u32,
    layers: Vec<TileLayer<'a>>,
    markers: Vec<Marker<'a>>,
}

/// The spawn, a goal or a thing. Their ids count from 1.
struct Marker<'a> {
    name: &'a str,
    rect: Rect,
    /// The id of a portal's far end.
    leads_to: Option<usize>,
}

fn markers(level: &Level) -> Vec<Marker<'_>> {
    let plain = |name, rect| Marker { name, rect, leads_to: None };
    let cells =
        level.spawn.map(|spawn| ("spawn", spawn)).into_iter().chain(level.goals.iter().map(|&goal| ("goal", goal)));
    let mut markers: Vec<_> = cells.map(|(name, cell)| plain(name, cell.into())).collect();
    let first_thing = markers.len();
    markers.extend(level.things.iter().map(|thing| plain(&thing.name, thing.rect)));
    for (index, to) in level.things.iter().enumerate().filter_map(|(index, thing)| Some((index, thing.leads_to?))) {
        let partner = level.things.iter().position(|other| other.rect == to && other.leads_to.is_some());
        markers.extend(partner.is_none().then(|| plain(&level.things[index].name, to)));
        markers[first_thing + index].leads_to =
            Some(partner.map_or(markers.len(), |partner| first_thing + partner + 1));
    }
    markers
}

impl<'a> Contents<'a> {
    fn of(level: &'a Level) -> Self {
        let mut drawn: Vec<(&str, &Grid)> = level.layers.iter().map(|layer| (&*layer.name, &layer.cells)).collect();
        if drawn.is_empty() {
            drawn.push(("grid", &level.grid));
        }
        let mut drawn_ids = BTreeSet::from([0]);
        drawn_ids.extend(drawn.iter().flat_map(|(_, grid)| grid.cells()).filter(|&&tile| tile > EMPTY));
        let first_shape_gid = gid(1, drawn_ids.last().copied().unwrap_or(0)) + 1;
        let art = |(name, grid): (&'a str, &Grid)| TileLayer {
            name,
            gids: grid.cells().iter().map(|&tile| gid(1, tile)).collect(),
            role: "none",
        };
        let shapes = level.grid.cells().iter().map(|&tile| gid(first_shape_gid, level.shapes.of(tile).tile()));
        let shapes = TileLayer { name: "shapes", gids: shapes.collect(), role: "by_tile" };
        Self {
            drawn_ids,
            first_shape_gid,
            layers: drawn.into_iter().map(art).chain([shapes]).collect(),
            markers: markers(level),
        }
    }
}

fn gid(first_gid: u32, tile: Tile) -> u32 {
    u32::try_from(tile).map_or(0, |id| first_gid + id)
}

fn drawn_shapes() -> impl Iterator<Item = Shape> {
    Shape::all().filter(|&shape| shape != Shape::None)
}

fn pixels(Rect { x, y, width, height }: Rect, tile_size: u32) -> [i64; 4] {
    [x, y, width, height].map(|cells| i64::from(cells) * i64::from(tile_size))
}

/// The level in Tiled's XML format, with a picture of each shape built in.
pub(crate) fn tmx(level: &Level, tile_size: u32) -> String {
    let Contents { drawn_ids, first_shape_gid, layers, markers } = Contents::of(level);
    let size = format!(r#"width="{}" height="{}""#, level.grid.width(), level.grid.height());
    let tile = format!(r#"tilewidth="{tile_size}" tileheight="{tile_size}""#);
    let next_ids = format!(r#"nextlayerid="{}" nextobjectid="{}""#, layers.len() + 2, markers.len() + 1);
    let kind = format!(r#"version="{FORMAT_VERSION}" orientation="orthogonal" renderorder="right-down" infinite="0""#);
    let tileset = |first_gid: u32, name: &str, count: usize| {
        format!(r#" <tileset firstgid="{first_gid}" name="{name}" {tile} tilecount="{count}" columns="0">"#)
    };

    let mut lines = vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned()];
    lines.push(format!("<map {kind} {size} {tile} {next_ids}>"));
    lines.push(tileset(1, "tiles", drawn_ids.len()));
    lines.extend(drawn_ids.iter().map(|id| format!(r#"  <tile id="{id}"/>"#)));
    lines.push(" </tileset>".to_owned());
    lines.push(tileset(first_shape_gid, "shapes", drawn_shapes().count()));
    for shape in drawn_shapes() {
        let image = picture(shape, tile_size).map_or_else(String::new, |png| {
            let data = base64::engine::general_purpose::STANDARD.encode(png);
            let size = format!(r#"width="{tile_size}" height="{tile_size}""#);
            format!(r#"<image format="png" {size}><data encoding="base64">{data}</data></image>"#)
        });
        lines.push(format!(r#"  <tile id="{}" type="{}">{image}</tile>"#, shape.tile(), shape.name()));
    }
    lines.push(" </tileset>".to_owned());
    for (id, layer) in (1..).zip(&layers) {
        let rows = numbers(&layer.gids, level.grid.width(), ",\n");
        lines.push(format!(r#" <layer id="{id}" name="{}" {size}>"#, escaped(layer.name)));
        lines.push(format!(r#"  <properties><property name="shape" value="{}"/></properties>"#, layer.role));
        lines.push(format!("  <data encoding=\"csv\">\n{rows}\n</data>\n </layer>"));
    }
    lines.push(format!(r#" <objectgroup id="{}" name="{MARKER_LAYER}">"#, layers.len() + 1));
    for (id, Marker { name, rect, leads_to }) in (1..).zip(&markers) {
        let (name, [x, y, width, height]) = (escaped(name), pixels(*rect, tile_size));
        let area = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
        let link =
            |to| format!(r#"><properties><property name="to" type="object" value="{to}"/></properties></object>"#);
        lines.push(format!(
            r#"  <object id="{id}" name="{name}" type="{name}" {area}{}"#,
            leads_to.map_or("/>".to_owned(), link)
        ));
    }
    lines.push(" </objectgroup>\n</map>\n".to_owned());
    lines.join("\n")
}

/// The level in Tiled's JSON format, which has no way to hold pictures.
pub(crate) fn tmj(level: &Level, tile_size: u32) -> String {
    let Contents { drawn_ids, first_shape_gid, layers, markers } = Contents::of(level);
    let (width, height) = (level.grid.width(), level.grid.height());
    let tileset = |first_gid: u32, name: &str, tiles: Vec<Value>| {
        json!({
            "firstgid": first_gid, "name": name, "tilewidth": tile_size, "tileheight": tile_size,
            "tilecount": tiles.len(), "columns": 0, "margin": 0, "spacing": 0, "tiles": tiles,
        })
    };
    let drawn_tiles = drawn_ids.iter().map(|id| json!({ "id": id })).collect();
    let shape_tiles = drawn_shapes().map(|shape| json!({ "id": shape.tile(), "type": shape.name() })).collect();
    let tile_layer = |(id, layer): (u32, &TileLayer)| {
        json!({
            "id": id, "type": "tilelayer", "name": layer.name, "x": 0, "y": 0, "width": width, "height": height,
            "opacity": 1, "visible": true, "data": layer.gids,
            "properties": [{ "name": "shape", "type": "string", "value": layer.role }],
        })
    };
    let object = |(id, Marker { name, rect, leads_to }): (u32, &Marker)| {
        let [x, y, width, height] = pixels(*rect, tile_size);
        let mut object = json!({
            "id": id, "name": name, "type": name, "x": x, "y": y, "width": width, "height": height,
            "rotation": 0, "visible": true,
        });
        if let Some(to) = leads_to {
            object["properties"] = json!([{ "name": "to", "type": "object", "value": to }]);
        }
        object
    };
    let marker_layer = json!({
        "id": layers.len() + 1, "type": "objectgroup", "name": MARKER_LAYER, "x": 0, "y": 0, "draworder": "topdown",
        "opacity": 1, "visible": true, "objects": (1..).zip(&markers).map(object).collect::<Vec<_>>(),
    });
    let map = json!({
        "type": "map", "version": FORMAT_VERSION, "orientation": "orthogonal", "renderorder": "right-down",
        "infinite": false, "width": width, "height": height, "tilewidth": tile_size, "tileheight": tile_size,
        "nextlayerid": layers.len() + 2, "nextobjectid": markers.len() + 1,
        "tilesets": [tileset(1, "tiles", drawn_tiles), tileset(first_shape_gid, "shapes", shape_tiles)],
        "layers": (1..).zip(&layers).map(tile_layer).chain([marker_layer]).collect::<Vec<_>>(),
    });
    format!("{map}\n")
}

/// Text for an XML attribute. XML cannot hold most control characters even as references.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(c)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// A PNG of a shape, or `None` at a size that no editor would show.
fn picture(shape: Shape, size: u32) -> Option<Vec<u8>> {
    const LARGEST: u32 = 512;
    if size > LARGEST {
        return None;
    }
    let colour: [u8; 4] = match shape {
        Shape::OneWay | Shape::Ladder => [190, 135, 70, 255],
        Shape::Hazard => [215, 60, 50, 255],
        Shape::Pickup => [240, 200, 40, 255],
        _ => [70, 80, 100, 255],
    };
    // `x` runs from the left and `up` from the bottom, both from 0 to 1.
    let is_filled = |x: f32, up: f32| match (shape, shape.ramp_heights()) {
        (_, Some((left, right))) => 2.0 * up <= f32::from(left) * (1.0 - x) + f32::from(right) * x,
        (Shape::OneWay, _) => up > 0.75,
        (Shape::Hazard, _) => up < 1.0 - (2.0 * x - 1.0).abs(),
        (Shape::Ladder, _) => (x - 0.5).abs() > 0.35 || (2.0 * up).fract() < 0.3,
        (Shape::Pickup, _) => (x - 0.5).abs() + (up - 0.5).abs() < 0.35,
        _ => true,
    };
    let share = |pixel: u32| (pixel as f32 + 0.5) / size as f32;
    let pixel = |index: u32| if is_filled(share(index % size), 1.0 - share(index / size)) { colour } else { [0; 4] };
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, size, size);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().ok()?.write_image_data(&(0..size * size).flat_map(pixel).collect::<Vec<_>>()).ok()?;
    Some(png)
}
