//! Levels from other people's programs and files.

#[cfg(unix)]
mod command;
mod corpus;
mod damaged;
mod examples;
mod export;
mod extras;
mod files;
mod ldtk;
mod notes;
mod placing;
mod properties;
mod saved;
mod tiled;

use std::io::Write;

use base64::Engine;
use serde_json::Value;

use crate::support::{Folder, Ran, fixture};

/// One level in each format, with the recipe that it needs.
const CAVES: [(&str, &str); 6] = [
    ("cave.txt", "none.toml"),
    ("cave.csv", "ids.toml"),
    ("cave.json", "ids.toml"),
    ("cave.tmx", "none.toml"),
    ("cave.tmj", "none.toml"),
    ("cave.ldtk", "none.toml"),
];

/// A folder with a copy of the files directly in `source`.
pub fn copy_of(source: &str) -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir(source).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    folder
}

fn caves() -> Folder {
    let folder = copy_of(&fixture("import"));
    folder.write("none.toml", "");
    folder
}

/// `check --preview` of a file, with `import` as the recipe's table of that name and with no time spent on a search.
fn preview(folder: &Folder, file: &str, import: &str) -> Ran {
    folder.write("preview.toml", format!("checks.search_steps = 1\n[import]\n{import}"));
    folder.run(&["check", file, "--recipe", "preview.toml", "--preview"])
}

/// The picture in a preview, with `|` between its rows.
#[track_caller]
fn rows(ran: &Ran) -> String {
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
    ran.stdout.lines().filter(|line| !line.contains(' ')).collect::<Vec<_>>().join("|")
}

#[track_caller]
fn record(folder: &Folder, file: &str, recipe: &str) -> Value {
    folder.run(&["check", file, "--recipe", recipe, "--json"]).json()
}

/// A TMX map of 16 px tiles. Its tileset has a class for each of the gids 1 to 6.
fn tmx(attributes: &str, content: &str) -> String {
    let classes = ["solid", "slope_r", "slope_l", "slope_r_low", "one_way", "spike"];
    let tiles: String = (0..).zip(classes).map(|(id, class)| format!("<tile id='{id}' type='{class}'/>")).collect();
    let tileset = format!("<tileset firstgid='1' name='set' tilewidth='16' tileheight='16'>{tiles}</tileset>");
    format!("<map tilewidth='16' tileheight='16' {attributes}>{tileset}{content}</map>")
}

/// A `<data>` element.
fn packed(bytes: &[u8], compression: &str) -> String {
    let level = flate2::Compression::fast();
    let packed = match compression {
        "zlib" => {
            let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), level);
            packer.write_all(bytes).and_then(|()| packer.finish()).unwrap()
        }
        "gzip" => {
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), level);
            packer.write_all(bytes).and_then(|()| packer.finish()).unwrap()
        }
        "zstd" => zstd(bytes),
        _ => bytes.to_vec(),
    };
    in_base64(&packed, compression)
}

/// One frame, with a checksum.
fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

fn in_base64(packed: &[u8], compression: &str) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>")
}
