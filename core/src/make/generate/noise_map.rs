use crate::make::bits::blend;
use crate::make::noise::{Field, Noise, Window};
use crate::make::validate::{self, require};
use crate::simd::{self, inlined};
use crate::{Error, Generator, Grid, Level, Scratch, Seed, Tile};

/// A range of noise values that gives one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Band {
    /// The tile.
    pub tile: Tile,
    /// The band takes the values under this that no earlier band took. With none, it takes all that are left.
    pub below: Option<f32>,
}

impl Band {
    /// A band for all values that earlier bands leave.
    pub const fn new(tile: Tile) -> Self {
        Self { tile, below: None }
    }

    /// A band for the values under `below`.
    pub const fn below(tile: Tile, below: f32) -> Self {
        Self { tile, below: Some(below) }
    }
}

/// One noise field, cut into bands.
///
/// ```
/// use tileproof_core::Generator;
/// use tileproof_core::generate::{Band, NoiseMap};
///
/// let (water, land) = (0, 1);
/// let mut lakes = NoiseMap::new([Band::below(water, 0.45), Band::new(land)]);
/// lakes.noise.frequency = 0.1;
/// let level = lakes.generate(7)?;
/// assert!(level.grid.cells().contains(&water) && level.grid.cells().contains(&land));
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoiseMap {
    /// Columns. Default: 64.
    pub width: usize,
    /// Rows. Default: 64.
    pub height: usize,
    /// The field.
    pub noise: Noise,
    /// Multiplies x and y before the field is read. Default: 1 and 1.
    pub scale: [f32; 2],
    /// In rising order. A cell that no band takes is empty.
    pub bands: Vec<Band>,
}

impl NoiseMap {
    /// These bands, with the defaults for everything else.
    pub fn new(bands: impl IntoIterator<Item = Band>) -> Self {
        Self { width: 64, height: 64, noise: Noise::default(), scale: [1.0; 2], bands: bands.into_iter().collect() }
    }
}

impl Generator for NoiseMap {
    fn validate(&self) -> Result<(), Error> {
        Grid::check_size(self.width, self.height)?;
        self.scale.iter().try_for_each(|&factor| validate::in_range("scale", factor, -1e6..=1e6))?;
        let [across, down] = [self.width as f32 * self.scale[0].abs(), self.height as f32 * self.scale[1].abs()];
        self.noise.validate_within(if across > down { across } else { down }).map_err(|error| error.within("noise"))?;
        require!(!self.bands.is_empty(), "bands", "there are no bands; list at least one, with its `tile`");
        let mut taken = 0.0;
        for (position, band) in self.bands.iter().enumerate() {
            let key = |field: &str| format!("bands.{position}.{field}");
            validate::tile("tile", band.tile).map_err(|error| error.within(position).within("bands"))?;
            let Some(below) = band.below else {
                let last = position + 1 == self.bands.len();
                require!(
                    last,
                    key("below"),
                    "without `below` this band hides the later ones; set it, or move the band last"
                );
                continue;
            };
            require!(
                below.is_finite() && below >= 0.0,
                key("below"),
                "{below} is no level of noise, which runs from 0 to 1"
            );
            require!(
                below >= taken,
                key("below"),
                "{below} is under the band before ({taken}); list bands in rising order"
            );
            taken = below;
        }
        Ok(())
    }

    fn generate_into(&self, seed: Seed, level: &mut Level, scratch: &mut Scratch) -> Result<(), Error> {
        self.validate()?;
        level.reset(self.width, self.height)?;
        scratch.with(|Values(values), scratch| {
            let window = Window { scale: self.scale, ..Window::cells(self.width, 0..self.height) };
            scratch.with(|field: &mut Field, _| field.fill(&self.noise, seed.value, window, values));
            // Last band first, so that earlier ones paint over it.
            for band in self.bands.iter().rev() {
                let (tile, below) = (band.tile, band.below.unwrap_or(f32::INFINITY));
                simd::vectorize(inlined!(|| {
                    for (cell, &value) in level.grid.cells_mut().iter_mut().zip(&*values) {
                        *cell = blend(value < below, tile, *cell);
                    }
                }));
            }
        });
        Ok(())
    }
}

#[derive(Default)]
struct Values(Vec<f32>);
