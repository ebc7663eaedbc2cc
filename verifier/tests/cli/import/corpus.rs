//! Other people's real files.

use std::path::Path;

use super::{preview, rows};
use crate::support::{Folder, corpus};

fn files(pattern: &str) -> Vec<String> {
    glob::glob(&corpus(pattern)).unwrap().map(|path| path.unwrap().display().to_string()).collect()
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn every_orthogonal_tiled_map_loads_and_the_rest_say_why_not() {
    let (folder, mut loaded) = (Folder::new(), 0);
    for file in [files("**/*.tmx"), files("phaser/*.json"), files("arcade/*.json")].concat() {
        let ran = preview(&folder, &file, "ids.'*' = 'solid'");
        match Path::new(&file).file_stem().unwrap().to_str().unwrap() {
            "tiled_oblique" => _ = ran.exits(2).says("the map is `oblique`"),
            "tiled_image_layers" | "tiled_text_object" => _ = ran.exits(2).says("no tile layer"),
            name if file.contains("arcade") && !name.starts_with("map") => _ = ran.exits(2).says("a Tiled tileset"),
            _ => loaded += usize::from(!rows(&ran).is_empty()),
        }
    }
    assert_eq!(loaded, 30);
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn the_tiled_crate_reads_the_same_tiles() {
    let (folder, mut compared) = (Folder::new(), 0);
    for file in files("**/*.tmx") {
        let Ok(map) = tiled::Loader::new().load_tmx_map(&file) else { continue };
        folder.write("r.toml", format!("generator = {{ kind = 'files', paths = ['{file}'] }}"));
        let ran = folder.run(&["generate", "r.toml", "--format", "json"]);
        for layer in map.layers().filter(|_| !map.infinite() && map.orientation == tiled::Orientation::Orthogonal) {
            let Some(tiles) = layer.as_tile_layer().filter(|_| (layer.offset_x, layer.offset_y) == (0.0, 0.0)) else {
                continue;
            };
            let level = ran.json();
            let ours = level["layers"].as_array().unwrap().iter().find(|ours| ours["name"] == layer.name).unwrap();
            // Ours count through all tilesets, and theirs within each.
            let mut firsts = vec![None; map.tilesets().len()];
            for (x, y) in (0..map.height as usize).flat_map(|y| (0..map.width as usize).map(move |x| (x, y))) {
                let id = ours["cells"][y][x].as_i64().unwrap();
                let expected = tiles.get_tile(x as i32, y as i32).map_or(-1, |tile| {
                    let own = i64::from(tile.id());
                    own + *firsts[tile.tileset_index()].get_or_insert((id - own).max(0))
                });
                assert_eq!(id, expected, "{file}: {} at ({x}, {y})", layer.name);
            }
            compared += 1;
        }
    }
    assert!(compared >= 25, "{compared}");
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn each_phaser_level_is_the_same_from_tmx_and_json() {
    let folder = Folder::new();
    for name in ["level", "platformer"] {
        let read = |extension| rows(&preview(&folder, &corpus(&format!("phaser/{name}.{extension}")), ""));
        let shapes = read("tmx");
        assert_eq!(shapes, read("json"));
        assert!("S#^".chars().all(|glyph| shapes.contains(glyph)), "{shapes}");
    }
    preview(&folder, &corpus("phaser/level.tmx"), "objects.Celebration = 'goal'").prints("goal cells from (38, 3)");
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn arcades_layer_names_are_enough() {
    let ran = preview(&Folder::new(), &corpus("arcade/map_with_ladders.json"), "spawn = 'leftmost ground'");
    ran.prints("spawn at (0, 15)")
        .prints("`Ladders`: 6 ladder")
        .prints("left out: objects on layer `Enemies` (x3), objects on layer `Moving Platforms` (x1), ");
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn ldtks_samples_load_and_their_ladders_are_not_walls() {
    let folder = Folder::new();
    for file in files("ldtk/**/*.ldtk*") {
        assert!(rows(&preview(&folder, &file, "")).contains('#'), "{file}");
    }
    let ran = preview(&folder, &corpus("ldtk/Typical_2D_platformer_example.ldtk"), "");
    assert_eq!(rows(&ran).matches('S').count(), 1);
    ran.prints("value 1 `dirt`: solid").prints("value 2 `ladder`: ladder").prints("value 3 `stone`: solid");
}
