//! The `[generator.rules]` table.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tileproof_core::internal::Gather;
use tileproof_core::tiling::{Rules, Symmetry};
use tileproof_core::{Error, Grid, Side, Tile};

use super::names::Names;
use crate::base::Problem;
use crate::settings::{TileRef, Tiles, each, from_glyphs, words};

/// Reads the files that rules name, from the recipe's folder.
pub(crate) trait RuleFiles {
    fn rules(&self, file: &Path, subset: Option<&str>) -> Result<Rules, Problem>;

    /// `None` if `sample` is not the name of a file.
    fn sample(&self, sample: &str) -> Result<Option<Grid>, Problem>;
}

/// Give one source: `sample`, `sockets`, `right` with `down`, or `file`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct RulesTable {
    /// A map to learn from: rows of the glyphs in [tiles], or the name of a map file or a PNG.
    pub(super) sample: Option<String>,
    /// Whether the sample's opposite edges touch.
    sample_periodic: Option<bool>,
    /// Learn the sample's squares of this side, from 2 to 8, in place of its pairs.
    pattern: Option<usize>,
    /// With `pattern`: which turns and mirror images of the sample count too. "none" unless given.
    symmetry: Option<SymmetryName>,
    /// Tiles that may touch where their sockets are equal.
    sockets: Option<Vec<SocketsTable>>,
    /// The [left, right] pairs that may lie side by side.
    right: Option<Vec<Vec<TileRef>>>,
    /// The [upper, lower] pairs that may lie one above the other.
    down: Option<Vec<Vec<TileRef>>>,
    /// A rules.xml, or a tileset of mxgmn's WaveFunctionCollapse.
    file: Option<PathBuf>,
    /// Which of the tileset's subsets to use.
    subset: Option<String>,
    /// Weights by tile, in place of those that the source gives.
    #[serde(default)]
    weights: BTreeMap<String, f32>,
}

words!(SymmetryName for Symmetry {
    /// Only the sample as it is drawn.
    None,
    /// Its mirror image from left to right.
    Mirror,
    /// Its four quarter turns.
    Turn,
    /// The turns, and the mirror image of each.
    All,
});

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SocketsTable {
    tile: TileRef,
    /// How often it is chosen, beside the others. 1 unless given.
    weight: Option<f32>,
    /// Its sockets: up, right, down, left.
    edges: Vec<Socket>,
}

#[derive(PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a socket's name in quotes, or a whole number")]
pub(super) enum Socket {
    Name(String),
    Number(i64),
}

impl RulesTable {
    pub(super) fn build(&self, tiles: &Tiles, files: &dyn RuleFiles) -> Result<Rules, Error> {
        let strays = [
            ("sample_periodic", "sample", self.sample_periodic.is_some() && self.sample.is_none()),
            ("pattern", "sample", self.pattern.is_some() && self.sample.is_none()),
            ("symmetry", "pattern", self.symmetry.is_some() && self.pattern.is_none()),
            ("subset", "file", self.subset.is_some() && self.file.is_none()),
        ];
        if let Some((key, needed, _)) = strays.into_iter().find(|stray| stray.2) {
            return Err(Error::setting(key, format!("this goes only with `{needed}`")));
        }
        let rules = match (&self.sample, &self.sockets, (&self.right, &self.down), &self.file) {
            (Some(sample), None, (None, None), None) => self.learn(sample, tiles, files)?,
            (None, Some(sockets), (None, None), None) => from_sockets(sockets, tiles)?,
            (None, None, (Some(right), Some(down)), None) => from_pairs(right, down, tiles)?,
            (None, None, (None, None), Some(file)) => {
                files.rules(file, self.subset.as_deref()).map_err(under("file"))?
            }
            _ => {
                let cause = "give exactly one of `sample`, `sockets`, `right` with `down`, and `file`";
                return Err(Error::setting("", cause));
            }
        };
        let mut rules = rules.named(tiles.iter().map(|tile| (tile.id, &tile.name)));
        for (name, &weight) in &self.weights {
            let is_declared = tiles.iter().any(|tile| tile.name == *name);
            let id = name.parse().ok().filter(|_| !is_declared);
            let found =
                Names { tiles, rules: &rules }.resolve(&id.map_or_else(|| TileRef::Name(name.clone()), TileRef::Id));
            let weighted = found.and_then(|found| rules.weighted(found.into_iter().map(|tile| (tile, weight))));
            rules = weighted.map_err(|error| error.within(name).within("weights"))?;
        }
        Ok(rules)
    }

    fn learn(&self, sample: &str, tiles: &Tiles, files: &dyn RuleFiles) -> Result<Rules, Error> {
        let grid = match files.sample(sample).map_err(under("sample"))? {
            Some(grid) => grid,
            None => from_glyphs(sample, tiles).map_err(|error| Error::setting("sample", error.to_string()))?,
        };
        let (periodic, symmetry) = (self.sample_periodic.unwrap_or(false), self.symmetry.map(Symmetry::from));
        let rules = match self.pattern {
            Some(size) => Rules::from_patterns(&grid, size, periodic, symmetry.unwrap_or_default()),
            None => Rules::from_sample(&grid, periodic),
        };
        rules.map_err(|error| if error.key.is_empty() { error.within("sample") } else { error })
    }

    /// Each tile that has the socket, with the sides on which it does.
    pub(super) fn sides_with(&self, socket: &Socket, tiles: &Tiles) -> Vec<(Tile, Vec<Side>)> {
        let sides = |table: &SocketsTable| {
            let sides: Vec<_> = Side::ALL.into_iter().filter(|&side| table.edges[side as usize] == *socket).collect();
            Some((tiles.resolve("", &table.tile).ok()?, sides)).filter(|found| !found.1.is_empty())
        };
        self.sockets.iter().flatten().filter_map(sides).collect()
    }
}

fn under(key: &str) -> impl FnOnce(Problem) -> Error {
    move |problem| Error::setting(key, problem.to_string())
}

fn from_sockets(tables: &[SocketsTable], tiles: &Tiles) -> Result<Rules, Error> {
    let tiles = each("sockets", &tables.iter().collect::<Vec<_>>(), |&table| {
        let [up, right, down, left] = &table.edges[..] else {
            return Err(Error::setting("edges", "write four sockets: up, right, down, left"));
        };
        Ok((tiles.resolve("tile", &table.tile)?, table.weight.unwrap_or(1.0), [up, right, down, left]))
    })?;
    Rules::from_sockets(&tiles).map_err(|error| error.within("sockets"))
}

/// The tiles are those that the pairs name, by rising id, so that the order of the pairs changes no map.
fn from_pairs(right: &[Vec<TileRef>], down: &[Vec<TileRef>], tiles: &Tiles) -> Result<Rules, Error> {
    let pair = |pair: &Vec<TileRef>| match &pair[..] {
        [first, second] => Ok((tiles.resolve("0", first)?, tiles.resolve("1", second)?)),
        _ => Err(Error::setting("", "write two tiles")),
    };
    let (right, down) = (each("right", right, pair)?, each("down", down, pair)?);
    let named: BTreeSet<Tile> = right.iter().chain(&down).flat_map(|&(first, second)| [first, second]).gather();
    Rules::from_pairs(named.into_iter().map(|tile| (tile, 1.0)), right, down)
}
