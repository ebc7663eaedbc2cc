//! Where Tiled draws a tile or an object, and whether it does.

use super::rows;
use super::tiled::{layer, read, with_objects};
use crate::support::Ran;

/// A 3 x 3 map with gid 10 in its middle, from a tileset with these attributes and children.
fn middle(attributes: &str, children: &str) -> Ran {
    let tileset = format!("<tileset firstgid='10' {attributes}>{children}</tileset>");
    read("width='3' height='3'", &(tileset + &layer("name='Walls'", "0,0,0,0,10,0,0,0,0")), "")
}

fn has_loss(ran: &Ran) -> bool {
    ["one whole cell", "rounded", "fill the whole cell"].iter().any(|words| ran.stdout.contains(words))
}

#[test]
fn a_tilesets_offset_moves_its_tiles() {
    for (size, [x, y], expected, is_noted) in [
        (16, [0, 16], "...|...|.#.", false),
        (16, [-16, -32], "#..|...|...|...", false),
        (16, [13, 0], "...|..#|...", true),
        (16, [8, 0], "...|.#.|...", true),
        // This only centres a large tile on its cell.
        (32, [-8, 8], "...|.#.|...", true),
    ] {
        let ran = middle(&format!("tilewidth='{size}' tileheight='{size}'"), &format!("<tileoffset x='{x}' y='{y}'/>"));
        assert_eq!((&*rows(&ran), has_loss(&ran)), (expected, is_noted), "{x}, {y}");
    }
}

#[test]
fn a_tile_object_takes_the_offset_at_its_own_scale_and_keeps_its_aspect_if_told_to() {
    let shown = |tileset: &str, object: &str| {
        let tileset = format!(
            "<tileset firstgid='10' tilewidth='8' tileheight='8' {tileset}<tile id='0' type='Wall'/></tileset>"
        );
        rows(&read(
            "width='3' height='2'",
            &format!("{tileset}<objectgroup><object gid='10' {object}/></objectgroup>"),
            "",
        ))
    };
    assert_eq!(shown("><tileoffset x='8' y='8'/>", "x='0' y='16' width='16' height='16'"), "...|.#.");
    assert_eq!(shown(">", "x='0' y='16' width='48' height='16'"), "###|...");
    assert_eq!(shown("fillmode='preserve-aspect-fit'>", "x='0' y='16' width='48' height='16'"), ".#.|...");
}

#[test]
fn a_tile_is_noted_if_and_only_if_it_is_drawn_at_another_size_than_its_cell() {
    let image = |width, height| format!("<tile id='0'><image width='{width}' height='{height}'/></tile>");
    for (attributes, children, is_noted) in [
        ("tilewidth='64' tileheight='64'", String::new(), true),
        ("tilewidth='64' tileheight='64' tilerendersize='grid'", String::new(), false),
        ("tilewidth='64' tileheight='16' tilerendersize='grid' fillmode='preserve-aspect-fit'", String::new(), true),
        ("tilewidth='16' tileheight='16'", image(16, 2), true),
        ("tilewidth='64' tileheight='64'", image(16, 16), false),
    ] {
        let ran = middle(attributes, &children);
        assert_eq!((&*rows(&ran), has_loss(&ran)), ("...|.#.|...", is_noted), "{attributes} {children}");
    }
}

#[test]
fn a_collision_shape_is_measured_against_the_part_of_the_image_that_the_tile_shows() {
    let ramp = "<objectgroup><object y='16'><polygon points='0,0 16,0 16,-16'/></object></objectgroup>";
    let ran =
        middle("", &format!("<tile id='0' x='32' width='16' height='16'><image width='64' height='16'/>{ramp}</tile>"));
    assert_eq!((&*rows(&ran), has_loss(&ran)), ("...|./.|...", false));
}

#[test]
fn a_turned_ramp_faces_as_it_is_drawn_or_is_solid_and_noted() {
    // Each turn is about the object's bottom left corner, so these all cover the cell (1, 1).
    let corners = [(0, "x='16' y='32'"), (90, "x='16' y='16'"), (180, "x='32' y='16'"), (-90, "x='32' y='32'")];
    for (gid, expected) in [(2_u32, r"/\##"), (3, r"\##/"), (2 | 1 << 31, r"\##/"), (2 | 1 << 30, r"#/\#")] {
        for ((degrees, corner), glyph) in corners.into_iter().zip(expected.chars()) {
            let ran = with_objects("O", &format!("<object gid='{gid}' {corner} rotation='{degrees}'/>"), "");
            assert_eq!(rows(&ran), format!("....|.{glyph}..|####"), "{gid} by {degrees}");
            assert_eq!(ran.stdout.contains("turned over or on end are taken as solid"), glyph == '#');
        }
    }
}

#[test]
fn parallax_factors_multiply() {
    let walls = |outer, inner| {
        let walls = layer(&format!("name='Walls' parallaxx='{inner}'"), "0,1");
        rows(&read(
            "width='2' height='1'",
            &format!("{}<group parallaxx='{outer}'>{walls}</group>", layer("", "1,0")),
            "",
        ))
    };
    assert_eq!([walls("0.5", "2"), walls("3", "0.333"), walls("0.5", "1"), walls("1", "2")], ["##", "##", "#.", "#."]);
}

#[test]
fn what_is_hidden_counts_and_is_named() {
    let exit = |attributes| format!("<object name='Exit' x='0' y='0' width='16' height='16' {attributes}/>");
    for (content, named) in [
        (format!("<objectgroup name='O'>{}</objectgroup>", exit("visible='0'")), "`Exit` on layer `O`"),
        (format!("<objectgroup name='O' visible='0'>{}</objectgroup>", exit("")), "`Exit` on layer `O`"),
        (format!("<group name='G' visible='0'>{}</group>", layer("name='L'", "6,0")), "layer `G/L`"),
    ] {
        let read = |content: &str| read("width='2' height='1'", &(layer("", "0,1") + content), "");
        let (hidden, shown) = (read(&content), read(&content.replace("visible='0'", "")));
        assert_eq!((rows(&hidden), shown.stdout.contains("hidden")), (rows(&shown), false));
        hidden.prints(&format!("hidden in the editor, and counted all the same: {named}"));
    }
}
