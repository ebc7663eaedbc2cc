//! `generate --format png`, `explain -o`, and colour in the terminal.

use super::{FILES, WALLED};
use crate::support::{Folder, Ran, tileproof};

type Rgb = [u8; 3];

struct Image {
    size: [usize; 2],
    pixels: Vec<Rgb>,
}

impl Image {
    fn read(folder: &Folder, name: &str) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(folder.path(name)).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self { size: [frame.width as usize, frame.height as usize], pixels: bytes.as_chunks().0.to_vec() }
    }

    fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.size[0] + x]
    }
}

const GRASS: Rgb = [0x5f, 0xa8, 0x45];

fn rows(map: &serde_json::Value) -> Vec<Vec<i16>> {
    serde_json::from_value(map.clone()).unwrap()
}

#[test]
fn each_cell_has_its_tiles_colour_and_open_corners_are_round() {
    let folder = Folder::new();
    folder.run(&["generate", "platformer", "--seeds", "3", "-o", "m.png"]).exits(0);
    let grid = rows(&tileproof(&["generate", "platformer", "--seeds", "3", "-f", "json"]).json()["grid"]);
    let (image, mut round) = (Image::read(&folder, "m.png"), 0);
    assert_eq!(image.size, [160 * 16, 30 * 16]);
    for (x, y) in (1..160).flat_map(|x| (1..30).map(move |y| (x, y))) {
        assert_eq!(image.at(x * 16 + 8, y * 16 + 8) == GRASS, grid[y][x] == 0, "({x}, {y})");
        if grid[y][x] == 0 {
            let is_open = [grid[y - 1][x], grid[y][x - 1]].iter().all(|tile| !(0..=2).contains(tile));
            assert_eq!(image.at(x * 16 + 1, y * 16 + 1) != GRASS, is_open, "({x}, {y})");
            round += usize::from(is_open);
        }
    }
    assert!(round > 5);
}

#[test]
fn a_contact_sheet_holds_each_map_as_it_is_alone() {
    let folder = Folder::new();
    let generate =
        |more: &[&str]| folder.run(&[&["generate", "island", "--seeds", "1..=3", "--scale", "4"], more].concat());
    generate(&["-o", "sheet.png", "--columns", "2"]).exits(0);
    generate(&["-o", "each/{seed}.png"]).exits(0);
    let sheet = Image::read(&folder, "sheet.png");
    for (seed, [left, top]) in [(1, [12, 32]), (2, [280, 32]), (3, [12, 256])] {
        let alone = Image::read(&folder, &format!("each/{seed}.png"));
        assert!((0..256).all(|x| (0..192).all(|y| sheet.at(left + x, top + y) == alone.at(x, y))), "seed {seed}");
    }
}

/// Tiles of 4 px, 2 px from the edge and 1 px apart, 10 to a row. Each pixel holds its own place.
fn write_tileset(folder: &Folder) {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 53, 53);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> = (0..53).flat_map(|y| (0..53).flat_map(move |x| [x, y, 0])).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    folder.write("tiles.png", file);
}

#[test]
fn a_tileset_is_cut_by_its_margin_and_spacing() {
    let folder = Folder::new();
    write_tileset(&folder);
    let generate = |size| {
        let layout = ["--tileset", "tiles.png", "--tile-size", size, "--margin", "2", "--spacing", "1"];
        folder.run(&[&["generate", "platformer", "-o", "m.png"], &layout[..]].concat())
    };
    generate("8").exits(2).says("but this image holds 5 x 5 tiles of 8 px");
    generate("4").exits(0);
    let image = Image::read(&folder, "m.png");
    let layer = rows(&tileproof(&["generate", "platformer", "-f", "json"]).json()["layers"][0]["cells"]);
    for (x, y) in (0..640).flat_map(|x| (0..120).map(move |y| (x, y))) {
        let expected =
            usize::try_from(layer[y / 4][x / 4]).map(|id| [2 + id % 10 * 5 + x % 4, 2 + id / 10 * 5 + y % 4, 0]);
        assert_eq!(image.at(x, y).map(usize::from), expected.unwrap_or([0xd5, 0xea, 0xf7]));
    }
}

#[test]
fn senseless_pictures_are_refused() {
    let folder = Folder::new();
    folder.write("not.png", "text");
    let generate = |more: &[&str]| folder.run(&[&["generate", "island", "-o", "m.png"], more].concat()).exits(2);
    generate(&["--scale", "60000"]).says("past the limit");
    generate(&["--scale", "60000", "--seeds", "1,2"]).says("past the limit");
    generate(&["--seeds", "0..4000000000"]).says("at most 1024 maps");
    generate(&["--tileset", "not.png", "--tile-size", "8"]).says("not.png: cannot be read as a PNG");
    generate(&["--format", "csv", "--scale", "2"]).says("are for pictures");
    assert!(!folder.path("m.png").exists());
}

#[test]
fn explain_draws_the_missed_jump_and_only_the_near_side_as_reached() {
    let folder = Folder::new();
    folder.write("r.toml", FILES).write("levels/wall.txt", WALLED);
    folder.run(&["explain", "r.toml", "--seeds", "1", "-o", "e.png"]).exits(1);
    let image = Image::read(&folder, "e.png");
    let columns = |color: Rgb| {
        let above_the_key = &image.pixels[..image.pixels.len() - 52 * image.size[0]];
        let places = above_the_key.iter().enumerate().filter(|(_, pixel)| **pixel == color);
        places.map(|(place, _)| (place % image.size[0] - 16) / 32).collect::<std::collections::BTreeSet<_>>()
    };
    let (reached, red) = ([0xef, 0xe9, 0xa4], [0xd4, 0x14, 0x2c]);
    assert_eq!(columns(reached), (0..4).collect());
    assert!(columns(red).contains(&3));
}

#[test]
fn text_is_coloured_only_for_a_terminal() {
    let plain = tileproof(&["generate", "island"]).stdout;
    let forced =
        Folder::new().command(&["generate", "island"]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output();
    let colored = Ran::from(forced.unwrap()).stdout;
    assert!(colored.contains("\u{1b}[38;5;") && !plain.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&colored).to_string(), plain);
}
