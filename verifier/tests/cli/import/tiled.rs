//! Tiled's features, one small map each.

use base64::Engine;

use super::{caves, in_base64, packed, preview, rows, tmx, zstd};
use crate::support::{Folder, Ran};

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

pub(super) fn layer(attributes: &str, gids: &str) -> String {
    format!("<layer {attributes}><data encoding='csv'>{gids}</data></layer>")
}

pub(super) fn read(size: &str, content: &str, import: &str) -> Ran {
    preview(Folder::new().write("m.tmx", tmx(size, content)), "m.tmx", import)
}

/// A 4 x 3 map with a floor, and these objects on a layer of that name.
pub(super) fn with_objects(name: &str, objects: &str, import: &str) -> Ran {
    let floor = layer("name='Ground'", "0,0,0,0,0,0,0,0,1,1,1,1");
    read("width='4' height='3'", &format!("{floor}<objectgroup name='{name}'>{objects}</objectgroup>"), import)
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let gids = [0_u32, 5, 6, 1, 2, 3];
    let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let elements = format!("<data>{}</data>", gids.map(|gid| format!("<tile gid='{gid}'/>")).concat());
    for data in ["", "zlib", "gzip", "zstd"].map(|compression| packed(&bytes, compression)).iter().chain([&elements]) {
        assert_eq!(rows(&read("width='3' height='2'", &format!("<layer name='L'>{data}</layer>"), "")), r".-^|#/\");
    }
}

#[test]
fn zstd_is_read_in_any_number_of_frames_and_held_to_its_checksum() {
    let read = |packed: &[u8]| {
        read("width='3' height='2'", &format!("<layer name='L'>{}</layer>", in_base64(packed, "zstd")), "")
    };
    let bytes = [0_u32, 5, 6, 1, 2, 3].map(u32::to_le_bytes).concat();
    let from_libzstd =
        base64::engine::general_purpose::STANDARD.decode("KLUv/SQYbQAAgkEChUIiAd/1PA4fADFMCQc=").unwrap();
    let skippable = [&0x184d_2a50_u32.to_le_bytes()[..], &2_u32.to_le_bytes(), b"hi"].concat();
    let frames = [zstd(&bytes[..7]), skippable, zstd(&bytes[7..])].concat();
    for packed in [&from_libzstd, &frames] {
        assert_eq!(rows(&read(packed)), r".-^|#/\");
        let mut damaged = packed.clone();
        *damaged.last_mut().unwrap() ^= 1;
        read(&damaged).exits(2).says("its zstd data is damaged: its checksum does not match");
        read(&packed[..packed.len() - 1]).exits(2).says("its zstd data is damaged");
        read(&[packed, &b"?"[..]].concat()).exits(2).says("a frame has no header");
    }
    let longer = [&from_libzstd[..5], &[from_libzstd[5] + 1], &from_libzstd[6..]].concat();
    read(&longer).exits(2).says("another length than it says");
}

#[test]
fn flips_mirror_ramps_and_what_has_no_shape_is_named() {
    let gids = [2 | ACROSS, 3 | ACROSS, 4 | ACROSS, 2 | DIAGONAL, 3 | DIAGONAL | DOWN, 1 | DOWN, 2 | DOWN];
    let ran = read("width='7' height='1'", &layer("name='L'", &gids.map(|gid| gid.to_string()).join(",")), "");
    assert_eq!(rows(&ran), r"\/d//##");
    ran.prints("ramps that are turned over or on end are taken as solid: layer `L` (x1)");
}

#[test]
fn an_infinite_map_keeps_the_editors_coordinates_for_the_recipe() {
    let chunk = |x, gids| format!("<chunk x='{x}' y='-2' width='2' height='2'>{gids}</chunk>");
    let data =
        format!("<layer name='L'><data encoding='csv'>{}{}</data></layer>", chunk(-2, "0,0,1,1"), chunk(2, "0,0,5,0"));
    let ran = read("width='30' height='20' infinite='1'", &data, "spawn = [-2, -2]\ngoal = [2, -2]");
    assert_eq!(rows(&ran), "S...G|##..-");
    ran.prints("cells are counted from the editor's cell (-2, -2)");
}

#[test]
fn unclear_tiles_are_refused_with_what_the_file_offers() {
    let tileset = "<tileset firstgid='10' name='more'><tile id='1'><properties><property name='bouncy' value='true'/>\
                   </properties></tile></tileset>";
    let content = tileset.to_owned() + &layer("name='Layer 1'", "10,11,12");
    let read = |import| read("width='3' height='1'", &content, import);
    read("").exits(2).says("layer `Layer 1`: ids 10..=12; properties `bouncy`");
    assert_eq!(rows(&read("layers.'layer 1' = 'solid'")), "###");
    assert_eq!(rows(&read("ids = { '10..=12' = 'solid', 'more:2' = 'ladder' }")), "##H");
    assert_eq!(rows(&read("properties.bouncy = 'hazard'\nids.'*' = 'none'")), ".^.");
}

#[test]
fn a_layers_name_decides_unless_the_recipe_does() {
    let plain = "<tileset firstgid='10' name='plain'/>";
    let layers = [("Background", "1,1,1"), ("Platforms", "10,0,0"), ("Lava", "0,10,0"), ("Moving Platforms", "0,0,1")];
    let content = plain.to_owned() + &layers.map(|(name, gids)| layer(&format!("name='{name}'"), gids)).concat();
    let read = |import| read("width='3' height='1'", &content, import);
    let guessed =
        read("").prints("decoration: `Background`").prints("left out: tiles on layer `Moving Platforms` (x1)");
    assert_eq!(rows(&guessed), "#^.");
    assert_eq!(rows(&read("layers.platforms = 'one_way'")), "-^.");
    read("layers.Platfroms = 'one_way'").prints("names layers that the map does not have: `Platfroms`");
}

#[test]
fn a_star_stands_for_the_tile_layers_that_nothing_else_explains() {
    let layers = [("Ground", "10,0,0"), ("Trees", "0,10,0"), ("Traps", "0,0,6")];
    let layers = layers.map(|(name, gids)| layer(&format!("name='{name}'"), gids)).concat();
    let content =
        format!("<tileset firstgid='10'/>{layers}<objectgroup name='O'><object name='Exit' y='-16'/></objectgroup>");
    let read = |import| read("width='3' height='1'", &content, import);
    read("").exits(2).says("where \"*\" stands for the rest").says("layer `Trees`: ids 10");
    let ran = read("layers.'*' = 'none'").prints("decoration: `Traps`, `Trees`").prints("\"by_tile\": layer `Traps`");
    assert_eq!((&*rows(&ran), ran.stdout.contains("does not have")), ("G..|...|#..", false));
    assert_eq!(rows(&read("layers = { '*' = 'ladder', Traps = 'by_tile' }")), "G..|...|#H^");
}

#[test]
fn type_and_class_are_the_same() {
    for key in ["name", "type", "class"] {
        let objects = format!("<object {key}='Player' x='0' y='16' width='16' height='16'/>");
        assert_eq!(rows(&with_objects("O", &objects, "")), "....|S...|####");
    }
}

#[test]
fn a_point_on_or_just_in_the_ground_is_in_the_cell_above() {
    for y in ["20", "32", "34.5"] {
        let objects = format!("<object name='Start' x='8' y='{y}'/><object name='Goal' x='56' y='{y}'/>");
        assert_eq!(rows(&with_objects("O", &objects, "")), "....|S..G|####", "{y}");
    }
}

#[test]
fn boxes_collide_and_other_outlines_are_named() {
    let objects = "<object x='16' y='0' width='32' height='16' rotation='90'/><object x='49' y='16' width='14' height='16'/>\
                   <object x='16' y='0'><polygon points='0,0 16,16 0,16'/></object>";
    let ran = with_objects("Collision", objects, "").prints("left out: polygon colliders").prints("rounded to whole");
    assert_eq!(rows(&ran), "#...|#..#|####");
}

#[test]
fn objects_can_be_mapped_and_the_rest_are_named() {
    let object = |name, x| format!("<object name='{name}' x='{x}' y='16' width='16' height='16'/>");
    let objects = [object("Door", 48), object("Exit", 32), object("Goblin", 16)].concat();
    let ran = with_objects("O", &objects, "objects.Door = 'goal'").prints("left out: `Goblin` on layer `O`");
    assert_eq!(rows(&ran.prints("since the recipe names another goal: `Exit`")), "....|...G|####");
}

#[test]
fn a_body_for_another_tile_size_is_pointed_out() {
    let folder = caves();
    assert!(!folder.run(&["check", "cave.tmx"]).stdout.contains("tile_size"));
    folder.run(&["check", "cave.tmx", "--set", "body.tile_size=32"]).prints("16 x 16 px, and count as 32 px");
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let map = r#"{"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "tiles": {"1": {"type": "ladder"}}, "tileproperties": {"0": {"solid": "true"}}}],
        "layers": [{"type": "tilelayer", "name": "L", "data": [1, 2]}]}"#;
    assert_eq!(rows(&preview(Folder::new().write("m.json", map), "m.json", "")), "#H");
}

#[test]
fn a_map_that_cannot_be_read_says_why() {
    let size = "width='2' height='1'";
    for (attributes, content, cause) in [
        ("width='2' height='1' orientation='isometric'", layer("", "1,1"), "the map is `isometric`"),
        (size, String::new(), "the map has no tile layer"),
        (size, layer("", "1"), "its data has 1 tiles, not 2 x 1"),
        (size, layer("", "1,x"), "`x` is not a tile id"),
        (size, "<tileset firstgid='9' source='gone.tsx'/>".into(), "its tileset gone.tsx: cannot be read"),
        (size, "<objectgroup><object template='gone.tx'/></objectgroup>".into(), "its template gone.tx"),
    ] {
        read(attributes, &content, "").exits(2).says(cause);
    }
}
