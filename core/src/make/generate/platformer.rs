use crate::make::noise::Noise;
use crate::make::validate::{self, require};
use crate::{EMPTY, Error, Finding, Generator, Grid, Level, MAX_SIDE, Scratch, Seed, Shape, Shapes, Tile};

/// An empty region with fewer cells is filled in.
pub(super) const SMALLEST_CAVE: usize = 8;

/// A level seen from the side: rolling ground with pits, slopes, caves and platforms.
///
/// ```
/// use tileproof_core::Generator;
/// use tileproof_core::generate::Platformer;
///
/// let (grass, dirt, plank) = (0, 1, 2);
/// let mut hills = Platformer::new(grass, dirt);
/// hills.pit_chance = 0.06;
/// hills.platform_tile = Some(plank);
/// hills.platform_chance = 0.05;
/// let level = hills.generate(7)?;
/// let spawn = level.spawn.unwrap();
/// assert_eq!(level.grid.get(spawn.x, spawn.y + 1), grass);
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platformer {
    /// Columns. Default: 120.
    pub width: usize,
    /// Rows. Default: 30.
    pub height: usize,
    /// The top cell of the ground.
    pub surface_tile: Tile,
    /// The ground under it.
    pub dirt_tile: Tile,
    /// The ground from `deep_depth` rows under the surface.
    pub deep_tile: Option<Tile>,
    /// Platforms. Without it there are none.
    pub platform_tile: Option<Tile>,
    /// Tops a column whose left neighbour alone is one row lower.
    pub slope_r_tile: Option<Tile>,
    /// Tops a column whose right neighbour alone is one row lower.
    pub slope_l_tile: Option<Tile>,
    /// The outline of the ground. Default: frequency 0.04, 3 octaves.
    pub surface_noise: Noise,
    /// The highest row that the ground can take. Default: 12.
    pub ground_min: usize,
    /// The lowest row that the ground can take. Default: 24.
    pub ground_max: usize,
    /// The most rows between neighbouring ground. Default: 2.
    pub max_step: usize,
    /// See `deep_tile`. Default: 6.
    pub deep_depth: usize,
    /// Caves follow the middle values of this field. Default: frequency 0.09, 2 octaves, `seed_offset` 100.
    pub cave_noise: Noise,
    /// The share of the underground to dig out, from 0 (the default) to 0.9.
    pub caves: f32,
    /// The rows of ground that stay over a cave. Default: 4.
    pub cave_margin: usize,
    /// The chance that a pit starts at a column. Default: 0.
    pub pit_chance: f32,
    /// The narrowest pit. Default: 1.
    pub pit_min: usize,
    /// The widest pit. Default: 2.
    pub pit_max: usize,
    /// The flat columns at each end, which carry the spawn and the goal. Default: 6.
    pub safe_columns: usize,
    /// The chance that a platform starts at a column. Default: 0.
    pub platform_chance: f32,
    /// The shortest platform. Default: 3.
    pub platform_min: usize,
    /// The longest platform. Default: 5.
    pub platform_max: usize,
    /// The rows from a platform down to the highest ground under it. Default: 3.
    pub platform_height: usize,
}

impl Platformer {
    /// Ground of these two tiles, with the defaults for everything else.
    pub const fn new(surface_tile: Tile, dirt_tile: Tile) -> Self {
        Self {
            width: 120,
            height: 30,
            surface_tile,
            dirt_tile,
            deep_tile: None,
            platform_tile: None,
            slope_r_tile: None,
            slope_l_tile: None,
            surface_noise: Noise::new(0.04, 3),
            ground_min: 12,
            ground_max: 24,
            max_step: 2,
            deep_depth: 6,
            cave_noise: Noise { seed_offset: 100, ..Noise::new(0.09, 2) },
            caves: 0.0,
            cave_margin: 4,
            pit_chance: 0.0,
            pit_min: 1,
            pit_max: 2,
            safe_columns: 6,
            platform_chance: 0.0,
            platform_min: 3,
            platform_max: 5,
            platform_height: 3,
        }
    }

    fn validate_tiles(&self) -> Result<(), Error> {
        for (key, tile) in [
            ("surface_tile", Some(self.surface_tile)),
            ("dirt_tile", Some(self.dirt_tile)),
            ("deep_tile", self.deep_tile),
            ("platform_tile", self.platform_tile),
            ("slope_r_tile", self.slope_r_tile),
            ("slope_l_tile", self.slope_l_tile),
        ] {
            require!(
                tile.is_none_or(|tile| tile > EMPTY),
                key,
                "nothing can stand on an empty tile; use one whose id is 0 or more"
            );
        }
        Ok(())
    }

    fn validate_layout(&self) -> Result<(), Error> {
        let Self { width, height, ground_min, ground_max, safe_columns, .. } = *self;
        require!(height >= 2, "height", "a level needs a row for the ground and one for the spawn; use 2 or more");
        require!(ground_min >= 1, "ground_min", "ground in row 0 leaves no row for the spawn; use 1 or more");
        require!(
            ground_max < height,
            "ground_max",
            "row {ground_max} is outside a grid {height} high; use {} or less, or raise `height`",
            height - 1
        );
        require!(
            ground_min <= ground_max,
            "ground_min",
            "{ground_min} is above `ground_max` ({ground_max}); lower it, or raise `ground_max`"
        );
        require!(
            safe_columns <= (width - 1) / 2,
            "safe_columns",
            "{safe_columns} columns at each end do not fit in a width of {width}; use {} or fewer, or raise `width`",
            (width - 1) / 2
        );
        require!(
            self.caves == 0.0 || width * ground_min >= SMALLEST_CAVE,
            "caves",
            "a sky of fewer than {SMALLEST_CAVE} cells would be filled in as a tiny cave; use 0, or raise `width`"
        );
        Ok(())
    }
}

impl Generator for Platformer {
    fn validate(&self) -> Result<(), Error> {
        Grid::check_size(self.width, self.height)?;
        self.validate_tiles()?;
        let (surface, width) = (&self.surface_noise, self.width as f32);
        surface.validate_within(width + surface.line_row()).map_err(|error| error.within("surface_noise"))?;
        self.cave_noise.validate_within(width + self.height as f32).map_err(|error| error.within("cave_noise"))?;
        validate::in_range("caves", self.caves, 0.0..=0.9)?;
        validate::chance("pit_chance", self.pit_chance)?;
        validate::chance("platform_chance", self.platform_chance)?;
        for (key, rows) in [
            ("max_step", self.max_step),
            ("deep_depth", self.deep_depth),
            ("cave_margin", self.cave_margin),
            ("platform_height", self.platform_height),
        ] {
            validate::in_range(key, rows, 0..=MAX_SIDE)?;
        }
        for (min_key, min, max_key, max) in [
            ("pit_min", self.pit_min, "pit_max", self.pit_max),
            ("platform_min", self.platform_min, "platform_max", self.platform_max),
        ] {
            validate::in_range(min_key, min, 1..=MAX_SIDE)?;
            validate::in_range(max_key, max, 1..=MAX_SIDE)?;
            require!(min <= max, min_key, "{min} is above `{max_key}` ({max}); lower it, or raise `{max_key}`");
        }
        self.validate_layout()
    }

    fn shapes(&self) -> Shapes {
        let special = [
            (self.platform_tile, Shape::OneWay),
            (self.slope_r_tile, Shape::SlopeR),
            (self.slope_l_tile, Shape::SlopeL),
        ];
        let ground = [Some(self.surface_tile), Some(self.dirt_tile), self.deep_tile];
        // A tile that is also ground stays solid.
        let special = special.into_iter().filter(|(tile, _)| !ground.contains(tile));
        Shapes::new(special.filter_map(|(tile, shape)| Some((tile?, shape))))
    }

    fn generate_into(&self, seed: Seed, level: &mut Level, scratch: &mut Scratch) -> Result<(), Error> {
        self.validate()?;
        level.reset(self.width, self.height)?;
        super::ground::generate(self, seed, level, scratch);
        Ok(())
    }

    fn check_promises(&self, level: &Level, scratch: &mut Scratch, findings: &mut Vec<Finding>) {
        super::promises::check_platformer(self, level, scratch, findings);
    }
}
