//! The Tiled maps that `generate` writes.

use std::process::Command;

use super::{preview, rows};
use crate::support::{Folder, fixture};

/// A folder with one level as `m.tmx` and `m.tmj`, and that level's shapes.
fn written(recipe: &str, seed: &str) -> (Folder, String) {
    let folder = Folder::new();
    for file in ["m.tmx", "m.tmj"] {
        folder.run(&["generate", recipe, "--seeds", seed, "-o", file]).exits(0);
    }
    let shapes = folder.run(&["generate", recipe, "--seeds", seed, "--format", "shapes"]).exits(0).stdout;
    (folder, shapes.trim_end().replace('\n', "|"))
}

fn samples() -> impl Iterator<Item = (Folder, String)> {
    let every_shape = Folder::new();
    every_shape.write("l.txt", ".S..oG\n-^/\\HG\nabcd##\n");
    every_shape.write("r.toml", "generator = { kind = 'files', paths = ['l.txt'] }");
    let flipped = format!("generator = {{ kind = 'files', paths = ['{}'] }}", fixture("import/cave.tmx"));
    every_shape.write("f.toml", flipped);
    let [shapes, flipped] = ["r.toml", "f.toml"].map(|recipe| every_shape.path(recipe).display().to_string());
    [("platformer", "7"), ("hills", "2"), ("island", "3"), ("roads", "4"), (&shapes, "1"), (&flipped, "1")]
        .map(|(recipe, seed)| written(recipe, seed))
        .into_iter()
}

fn digest(folder: &Folder, file: &str) -> String {
    folder.run(&["check", file, "--json", "--set", "checks.search_steps=1"]).json()["digest"].as_str().unwrap().into()
}

#[test]
fn both_formats_read_back_with_no_mapping() {
    for (folder, shapes) in samples() {
        assert_eq!(rows(&preview(&folder, "m.tmx", "")), shapes);
        assert_eq!(digest(&folder, "m.tmx"), digest(&folder, "m.tmj"));
    }
}

#[test]
fn the_tiled_crate_finds_the_generators_ids() {
    let (folder, _) = written("platformer", "7");
    let level = folder.run(&["generate", "platformer", "--seeds", "7", "--format", "json"]).json();
    // The crate does not take pictures that are built in.
    let lines = folder.read("m.tmx");
    let lines =
        lines.lines().map(|line| line.split_once("<image").map_or(line.into(), |(tile, _)| format!("{tile}</tile>")));
    folder.write("bare.tmx", lines.collect::<Vec<_>>().join("\n"));
    let map = tiled::Loader::new().load_tmx_map(folder.path("bare.tmx")).unwrap();
    let drawn = level["layers"].as_array().unwrap();
    assert_eq!(map.layers().len(), drawn.len() + 2);
    for (ours, theirs) in drawn.iter().zip(map.layers()) {
        let tiles = theirs.as_tile_layer().unwrap();
        let id = |x, y| tiles.get_tile(x as i32, y as i32).map_or(-1, |tile| i64::from(tile.id()));
        let cells: Vec<Vec<_>> = (0..map.height).map(|y| (0..map.width).map(|x| id(x, y)).collect()).collect();
        assert_eq!(*ours, serde_json::json!({ "name": theirs.name, "cells": cells }));
    }
}

#[test]
#[ignore = "needs Tiled"]
fn what_tiled_exports_from_our_maps_is_the_same_level() {
    for (folder, shapes) in samples() {
        for (ours, format, theirs) in [("m.tmx", "json", "t.json"), ("m.tmj", "tmx", "t.tmx")] {
            let mut tiled = Command::new("tiled");
            tiled.args(["--export-map", format, ours, theirs]).current_dir(folder.path(""));
            let ran = tiled.env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder.path("")).output().unwrap();
            assert!(ran.status.success(), "{ran:?}");
            assert_eq!(rows(&preview(&folder, theirs, "")), shapes);
            assert_eq!(digest(&folder, theirs), digest(&folder, ours));
        }
    }
}
