use crate::make::noise::Noise;
use crate::make::validate::{self, require};
use crate::{EMPTY, Error, Generator, Grid, Level, Scratch, Seed, Shape, Shapes, Tile};

/// The tile of the cells that are neither too high nor too wet for it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Biome {
    /// The tile.
    pub tile: Tile,
    /// The greatest height that it takes. Default: 1.
    pub max_height: f32,
    /// The greatest moisture that it takes. Default: 1.
    pub max_moisture: f32,
}

impl Biome {
    /// A biome for any height and moisture.
    pub const fn new(tile: Tile) -> Self {
        Self::up_to(tile, 1.0, 1.0)
    }

    /// A biome with limits; 1 is no limit.
    pub const fn up_to(tile: Tile, max_height: f32, max_moisture: f32) -> Self {
        Self { tile, max_height, max_moisture }
    }
}

/// How height and moisture are spread over 0 to 1 before biomes are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Normalize {
    /// Not at all: `false` in a recipe.
    Off,
    /// The least value becomes 0 and the greatest 1: `true` in a recipe.
    #[default]
    Stretch,
    /// A value becomes its place in rising order over the number of cells, so a limit is a share of the map.
    Rank,
}

/// A map seen from above: biomes by height and moisture, tidied, with one walkable area.
///
/// ```
/// use tileproof_core::Generator;
/// use tileproof_core::generate::{Biome, TopDown};
///
/// let (water, grass, rock) = (0, 1, 2);
/// let mut island = TopDown::new([Biome::up_to(water, 0.3, 1.0), Biome::up_to(grass, 0.85, 1.0), Biome::new(rock)]);
/// island.island = 0.7;
/// island.walkable = vec![grass];
/// island.blocked_tile = rock;
/// let level = island.generate(7)?;
/// let spawn = level.spawn.unwrap();
/// assert_eq!(level.grid.get(spawn.x, spawn.y), grass);
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TopDown {
    /// Columns. Default: 64.
    pub width: usize,
    /// Rows. Default: 64.
    pub height: usize,
    /// The height field.
    pub height_noise: Noise,
    /// The moisture field. Default: frequency 0.03, 3 octaves, `seed_offset` 7919.
    pub moisture_noise: Noise,
    /// A cell takes the first that fits it, or else the last.
    pub biomes: Vec<Biome>,
    /// How far the edges sink, from 0 (the default) to 1.
    pub island: f32,
    /// How the fields are spread. Default: stretched.
    pub normalize: Normalize,
    /// Passes of [`Majority`](crate::make::steps::Majority). Default: 1.
    pub smooth: usize,
    /// A region with fewer cells merges into its surroundings. Default: 6.
    pub min_region: usize,
    /// The tiles that can be walked on. If any are given, only their largest area is kept, and it holds the spawn.
    pub walkable: Vec<Tile>,
    /// Replaces the other walkable areas. Default: empty.
    pub blocked_tile: Tile,
    /// Fills the outermost cells.
    pub border_tile: Option<Tile>,
}

impl TopDown {
    /// These biomes, with the defaults for everything else.
    pub fn new(biomes: impl IntoIterator<Item = Biome>) -> Self {
        Self {
            width: 64,
            height: 64,
            height_noise: Noise::default(),
            moisture_noise: Noise { seed_offset: 7919, ..Noise::new(0.03, 3) },
            biomes: biomes.into_iter().collect(),
            island: 0.0,
            normalize: Normalize::Stretch,
            smooth: 1,
            min_region: 6,
            walkable: Vec::new(),
            blocked_tile: EMPTY,
            border_tile: None,
        }
    }
}

impl Generator for TopDown {
    fn validate(&self) -> Result<(), Error> {
        Grid::check_size(self.width, self.height)?;
        let reach = self.width.max(self.height) as f32;
        self.height_noise.validate_within(reach).map_err(|error| error.within("height_noise"))?;
        self.moisture_noise.validate_within(reach).map_err(|error| error.within("moisture_noise"))?;
        require!(!self.biomes.is_empty(), "biomes", "there are no biomes; list at least one, with its `tile`");
        for (position, biome) in self.biomes.iter().enumerate() {
            validate::tile("tile", biome.tile)
                .and_then(|()| validate::in_range("max_height", biome.max_height, 0.0..=1.0))
                .and_then(|()| validate::in_range("max_moisture", biome.max_moisture, 0.0..=1.0))
                .map_err(|error| error.within(position).within("biomes"))?;
        }
        validate::in_range("island", self.island, 0.0..=1.0)?;
        validate::passes("smooth", self.smooth)?;
        validate::tiles("walkable", &self.walkable)?;
        validate::tile("blocked_tile", self.blocked_tile)?;
        validate::tiles("border_tile", self.border_tile.as_slice())
    }

    fn shapes(&self) -> Shapes {
        Shapes::new(self.walkable.iter().map(|&tile| (tile, Shape::None)))
    }

    fn generate_into(&self, seed: Seed, level: &mut Level, scratch: &mut Scratch) -> Result<(), Error> {
        self.validate()?;
        level.reset(self.width, self.height)?;
        super::biomes::generate(self, seed, level, scratch);
        Ok(())
    }
}
