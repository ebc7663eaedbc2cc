//! Tiled's `.world`: which maps there are, and where each lies.

use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde::Deserialize;

use tileproof_core::internal::Order;

use super::{json, quoted, resolved};
use crate::base::{Result, bail, problem};
use crate::formats::import::rooms::Placed;

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Stands for the files beside the world whose names it matches. Its two groups are their column and row.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

impl Pattern {
    fn entries(&self, origin: &Path, folder: &Path) -> Result<Vec<Entry>> {
        let refuse = |cause: &dyn std::fmt::Display| problem!(origin, "the pattern {}: {cause}", quoted(&self.regexp));
        let regex = Regex::new(&self.regexp).map_err(|cause| refuse(&cause))?;
        let listed = Path::new(".")
            .join(folder)
            .read_dir()
            .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
        let mut names: Vec<_> = listed.map_err(|cause| refuse(&cause))?;
        names.order_by(Ord::cmp);
        let mut entries = Vec::new();
        for name in names.iter().map(|name| name.to_string_lossy()) {
            let Some(groups) = regex.captures(&name) else { continue };
            let number =
                |group: usize| groups.get(group).and_then(|digits| digits.as_str().parse::<i32>().ok()).map(f64::from);
            let (column, row) = number(1)
                .zip(number(2))
                .ok_or_else(|| refuse(&format!("it finds no two numbers in {}", quoted(&name))))?;
            let x = column * self.multiplier_x.unwrap_or(1.0) + self.offset_x;
            entries.push(Entry {
                file_name: name.to_string(),
                x,
                y: row * self.multiplier_y.unwrap_or(1.0) + self.offset_y,
            });
        }
        Ok(entries)
    }
}

/// The path of each map. Its room is named after its file.
pub(in crate::formats::import) fn maps(origin: &Path, folder: &Path, text: &str) -> Result<Vec<Placed<PathBuf>>> {
    let World { mut maps, patterns } = json::parse(origin, text)?;
    for pattern in &patterns {
        maps.extend(pattern.entries(origin, folder)?);
    }
    if maps.is_empty() {
        bail!(origin, "the world has no maps");
    }
    let placed = |Entry { file_name, x, y }| {
        let path = resolved(folder, &file_name);
        Placed {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            at: [x, y],
            depth: 0,
            content: path,
        }
    };
    Ok(maps.into_iter().map(placed).collect())
}
