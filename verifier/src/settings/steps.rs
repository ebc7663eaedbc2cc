//! The `[[steps]]` tables.

use serde::Deserialize;
use tileproof_core::steps::{Border, KeepLargest, Majority, MergeSmall, RemoveSmall, Scatter, Smooth, Step};
use tileproof_core::{EMPTY, Error, Pipeline, Shape, Side, Tile};

use super::{TileRef, Tiles, set_given, words};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(test, schemars(tag = "kind"))]
pub(crate) enum StepTable {
    /// Each cell takes the commonest tile of its 3 x 3 block, if that has `threshold` cells.
    Majority { iterations: Option<usize>, threshold: Option<usize> },
    /// A cell turns `solid` when `threshold` of its 8 neighbours are not `open`, and otherwise `open`.
    Smooth { solid: TileRef, open: TileRef, iterations: Option<usize>, threshold: Option<usize> },
    /// Regions of `tile` with fewer than `min_size` cells become `replace`.
    RemoveSmall { tile: TileRef, min_size: usize, replace: TileRef },
    /// Regions with fewer than `min_size` cells take the tile that they touch most.
    MergeSmall { min_size: usize },
    /// Every `walkable` area but the largest becomes `replace`.
    KeepLargest { walkable: Vec<TileRef>, replace: TileRef },
    /// Cells of `tile` within `distance` of `touching` become `replace`.
    Border { tile: TileRef, touching: TileRef, replace: TileRef, sides: Option<Vec<SideName>>, distance: Option<usize> },
    /// Puts `place` on cells of `on` by `chance`, `min_distance` apart, where the neighbours named are there.
    Scatter(ScatterTable),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ScatterTable {
    place: TileRef,
    on: TileRef,
    chance: f32,
    min_distance: Option<usize>,
    seed_offset: Option<u32>,
    above: Option<TileRef>,
    below: Option<TileRef>,
    left: Option<TileRef>,
    right: Option<TileRef>,
}

words!(pub(crate) SideName for Side { Up, Right, Down, Left });

pub(super) fn sides(names: &[SideName]) -> Vec<Side> {
    names.iter().map(|&name| name.into()).collect()
}

impl StepTable {
    pub(super) fn build(&self, tiles: &Tiles) -> Result<Step, Error> {
        Ok(match self {
            Self::Majority { iterations, threshold } => {
                let mut step = Majority::default();
                step.iterations = iterations.unwrap_or(step.iterations);
                step.threshold = threshold.unwrap_or(step.threshold);
                Step::Majority(step)
            }
            Self::Smooth { solid, open, iterations, threshold } => {
                let mut step = Smooth::new(tiles.resolve("solid", solid)?, tiles.resolve("open", open)?);
                step.iterations = iterations.unwrap_or(step.iterations);
                step.threshold = threshold.unwrap_or(step.threshold);
                Step::Smooth(step)
            }
            Self::RemoveSmall { tile, min_size, replace } => {
                let (tile, replace) = (tiles.resolve("tile", tile)?, tiles.resolve("replace", replace)?);
                Step::RemoveSmall(RemoveSmall::new(tile, *min_size, replace))
            }
            Self::MergeSmall { min_size } => Step::MergeSmall(MergeSmall::new(*min_size)),
            Self::KeepLargest { walkable, replace } => {
                let walkable = tiles.resolve_all("walkable", walkable)?;
                Step::KeepLargest(KeepLargest::new(walkable, tiles.resolve("replace", replace)?))
            }
            Self::Border { tile, touching, replace, sides: names, distance } => {
                let (tile, touching) = (tiles.resolve("tile", tile)?, tiles.resolve("touching", touching)?);
                let mut step = Border::new(tile, touching, tiles.resolve("replace", replace)?);
                step.sides = names.as_deref().map_or(step.sides, sides);
                step.distance = distance.unwrap_or(step.distance);
                Step::Border(step)
            }
            Self::Scatter(table) => Step::Scatter(table.build(tiles)?),
        })
    }
}

impl ScatterTable {
    fn build(&self, tiles: &Tiles) -> Result<Scatter, Error> {
        let mut step = Scatter::new(tiles.resolve("place", &self.place)?, tiles.resolve("on", &self.on)?, self.chance);
        set_given!(step, self; min_distance, seed_offset);
        step.above = tiles.resolve_given("above", self.above.as_ref())?;
        step.below = tiles.resolve_given("below", self.below.as_ref())?;
        step.left = tiles.resolve_given("left", self.left.as_ref())?;
        step.right = tiles.resolve_given("right", self.right.as_ref())?;
        Ok(step)
    }
}

/// The generator's `walkable` tiles, and those that steps put in their place without blocking the way:
/// flowers scattered on grass do not cut a meadow in two, but boulders may.
pub(super) fn walkable_after(pipeline: &Pipeline, mut walkable: Vec<Tile>) -> Vec<Tile> {
    for step in &pipeline.steps {
        let (old, new) = match step {
            Step::Scatter(step) => (step.on, step.place),
            Step::Border(step) => (Some(step.tile), step.replace),
            Step::RemoveSmall(step) => (Some(step.tile), step.replace),
            _ => continue,
        };
        let blocks = new == EMPTY || matches!(pipeline.shapes.of(new), Shape::Solid | Shape::Hazard);
        if !blocks && old.is_some_and(|old| walkable.contains(&old)) && !walkable.contains(&new) {
            walkable.push(new);
        }
    }
    walkable
}
