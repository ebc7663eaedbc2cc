//! The `[generator]` tables of the noise-based generators.

use serde::Deserialize;
use tileproof_core::Error;
use tileproof_core::generate::{Band, Biome, NoiseMap, Normalize, Platformer, TopDown};

use super::noise::NoiseTable;
use super::{TileRef, Tiles, each, set_given, words};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct NoiseMapTable {
    /// Columns.
    width: Option<usize>,
    /// Rows.
    height: Option<usize>,
    /// The field.
    #[serde(default)]
    noise: NoiseTable,
    /// What x and y are multiplied by before the field is read.
    scale: Option<Vec<f32>>,
    /// A cell takes the first band whose `below` exceeds the field.
    bands: Vec<BandTable>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct BandTable {
    tile: TileRef,
    /// From 0 to 1. Leave it out of the last band.
    below: Option<f32>,
}

impl NoiseMapTable {
    pub(super) fn build(&self, tiles: &Tiles) -> Result<NoiseMap, Error> {
        let mut map = NoiseMap::new(each("bands", &self.bands, |table| {
            let mut band = Band::new(tiles.resolve("tile", &table.tile)?);
            set_given!(band, table; below);
            Ok(band)
        })?);
        set_given!(map, self; width, height);
        if let Some(scale) = &self.scale {
            map.scale = scale[..].try_into().map_err(|_| Error::setting("scale", "write two numbers, [x, y]"))?;
        }
        self.noise.apply("noise", &mut map.noise)?;
        Ok(map)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct TopDownTable {
    /// Columns.
    width: Option<usize>,
    /// Rows.
    height: Option<usize>,
    /// The height field.
    #[serde(default)]
    height_noise: NoiseTable,
    /// The moisture field.
    #[serde(default)]
    moisture_noise: NoiseTable,
    /// A cell takes the first biome whose limits it does not exceed, or else the last.
    biomes: Vec<BiomeTable>,
    /// From 0 to 1: how much the land sinks towards the edges.
    island: Option<f32>,
    /// true stretches the fields to fill 0 to 1; "rank" makes each threshold a true share of the map.
    normalize: Option<NormalizeValue>,
    /// Passes of `majority`.
    smooth: Option<usize>,
    /// Regions with fewer cells merge into their neighbours.
    min_region: Option<usize>,
    /// These tiles are kept as one area, which holds the spawn.
    #[serde(default)]
    walkable: Vec<TileRef>,
    /// What cut-off walkable cells become.
    blocked_tile: Option<TileRef>,
    /// The outer ring's tile.
    border_tile: Option<TileRef>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct BiomeTable {
    tile: TileRef,
    /// From 0 to 1.
    max_height: Option<f32>,
    /// From 0 to 1.
    max_moisture: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected true, false or \"rank\"")]
enum NormalizeValue {
    Stretch(bool),
    Named(NormalizeName),
}

words!(NormalizeName for Normalize { Rank });

impl TopDownTable {
    pub(super) fn build(&self, tiles: &Tiles) -> Result<TopDown, Error> {
        let mut map = TopDown::new(each("biomes", &self.biomes, |table| {
            let mut biome = Biome::new(tiles.resolve("tile", &table.tile)?);
            set_given!(biome, table; max_height, max_moisture);
            Ok(biome)
        })?);
        set_given!(map, self; width, height, island, smooth, min_region);
        map.normalize = match self.normalize {
            None => map.normalize,
            Some(NormalizeValue::Stretch(true)) => Normalize::Stretch,
            Some(NormalizeValue::Stretch(false)) => Normalize::Off,
            Some(NormalizeValue::Named(name)) => name.into(),
        };
        self.height_noise.apply("height_noise", &mut map.height_noise)?;
        self.moisture_noise.apply("moisture_noise", &mut map.moisture_noise)?;
        map.blocked_tile = tiles.resolve_given("blocked_tile", self.blocked_tile.as_ref())?.unwrap_or(map.blocked_tile);
        map.border_tile = tiles.resolve_given("border_tile", self.border_tile.as_ref())?;
        map.walkable = tiles.resolve_all("walkable", &self.walkable)?;
        Ok(map)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct PlatformerTable {
    /// Columns.
    width: Option<usize>,
    /// Rows.
    height: Option<usize>,
    /// The top cell of the ground.
    surface_tile: TileRef,
    /// The ground under it.
    dirt_tile: TileRef,
    /// The ground from `deep_depth` rows down.
    deep_tile: Option<TileRef>,
    /// Planks.
    platform_tile: Option<TileRef>,
    /// The ramp on a one-tile rise.
    slope_r_tile: Option<TileRef>,
    /// The ramp on a one-tile fall.
    slope_l_tile: Option<TileRef>,
    /// The field that shapes the surface.
    #[serde(default)]
    surface_noise: NoiseTable,
    /// The row of the highest ground.
    ground_min: Option<usize>,
    /// The row of the lowest ground.
    ground_max: Option<usize>,
    /// The most rows between one column's ground and the next.
    max_step: Option<usize>,
    /// Rows under the surface where `deep_tile` starts.
    deep_depth: Option<usize>,
    /// The field that shapes the caves.
    #[serde(default)]
    cave_noise: NoiseTable,
    /// From 0 to 0.9: the share of the rock that is hollowed out.
    caves: Option<f32>,
    /// Rows of roof over the caves.
    cave_margin: Option<usize>,
    /// The chance that a pit starts in a column.
    pit_chance: Option<f32>,
    /// The narrowest pit, in columns.
    pit_min: Option<usize>,
    /// The widest pit, in columns.
    pit_max: Option<usize>,
    /// Flat columns at each end.
    safe_columns: Option<usize>,
    /// The chance that a plank starts in a column.
    platform_chance: Option<f32>,
    /// The shortest plank, in columns.
    platform_min: Option<usize>,
    /// The longest plank, in columns.
    platform_max: Option<usize>,
    /// Rows from the ground up to a plank.
    platform_height: Option<usize>,
}

impl PlatformerTable {
    pub(super) fn build(&self, tiles: &Tiles) -> Result<Platformer, Error> {
        let surface = tiles.resolve("surface_tile", &self.surface_tile)?;
        let mut level = Platformer::new(surface, tiles.resolve("dirt_tile", &self.dirt_tile)?);
        level.deep_tile = tiles.resolve_given("deep_tile", self.deep_tile.as_ref())?;
        level.platform_tile = tiles.resolve_given("platform_tile", self.platform_tile.as_ref())?;
        level.slope_r_tile = tiles.resolve_given("slope_r_tile", self.slope_r_tile.as_ref())?;
        level.slope_l_tile = tiles.resolve_given("slope_l_tile", self.slope_l_tile.as_ref())?;
        set_given!(level, self; width, height, ground_min, ground_max, max_step, deep_depth, caves, cave_margin);
        set_given!(level, self; pit_chance, pit_min, pit_max, safe_columns);
        set_given!(level, self; platform_chance, platform_min, platform_max, platform_height);
        self.surface_noise.apply("surface_noise", &mut level.surface_noise)?;
        self.cave_noise.apply("cave_noise", &mut level.cave_noise)?;
        Ok(level)
    }
}
