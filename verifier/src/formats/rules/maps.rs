//! Maps of tile ids, to learn rules from or to check against them.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;
use tileproof_core::{Grid, Layer};

use super::map_xml;
use crate::base::{Problem, Result, printable, problem};
use crate::formats::import::{Importer, extension};
use crate::settings::{Tiles, from_glyphs};

/// The files that the level importer reads.
const IMPORTED: [&str; 7] = ["csv", "tsv", "json", "jsonl", "tmx", "tmj", "ldtk"];

/// Whether a `sample` names a file, and is not a row of glyphs.
pub(crate) fn is_file_name(sample: &str) -> bool {
    let extension = extension(Path::new(sample));
    !sample.contains('\n') && ["xml", "txt"].iter().chain(&IMPORTED).any(|&known| known == extension)
}

/// The map in the file at `path`, which holds `text`.
pub(crate) fn read(path: &Path, text: &str, tiles: &Tiles, importer: &Importer) -> Result<Grid> {
    match &*extension(path) {
        "xml" => map_xml::read(path, text),
        extension if IMPORTED.contains(&extension) => {
            let levels = importer.read_unproved(path)?;
            let several = |levels: Vec<_>| problem!(path, "holds {} maps, not one", levels.len());
            let [imported] = <[_; 1]>::try_from(levels).map_err(several)?;
            let is_ours = (matches!(extension, "csv" | "tsv") && imported.level.layers.is_empty()) || has_grid(text);
            if is_ours { Ok(imported.level.grid) } else { only_layer(path, imported.level.layers) }
        }
        _ => from_glyphs(text, tiles).map_err(|error| Problem::in_file(path, error)),
    }
}

fn has_grid(json: &str) -> bool {
    serde_json::from_str::<BTreeMap<String, IgnoredAny>>(json).is_ok_and(|keys| keys.contains_key("grid"))
}

/// In an editor's map the grid holds only shapes, and the tiles are in the layers.
fn only_layer(path: &Path, layers: Vec<Layer>) -> Result<Grid> {
    let [layer] = <[_; 1]>::try_from(layers).map_err(|layers| {
        let names: Vec<_> = layers.iter().map(|layer| format!("`{}`", printable(&layer.name))).collect();
        let found = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        problem!(path, "rules need one tile layer, with no flipped tiles, but this map has {found}")
    })?;
    Ok(layer.cells)
}
