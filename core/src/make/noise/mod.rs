//! Fractal Perlin and value noise, with the same bits on every platform and at every vector level.

mod aligned;
#[cfg(test)]
mod emulated;
mod field;
mod grid;
mod lanes;
mod octave;
mod plain;
mod warped;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use field::{Field, Window};

use crate::make::validate::{in_range, require};
use crate::{Error, Grid, Scratch};

const MAX_OCTAVES: usize = 8;
/// Past 2^31, CPUs disagree on what a coordinate's integer part is.
const LATTICE_REACH: f32 = (1 << 30) as f32;
const OCTAVE_SEED_STEP: u32 = 1013;
const WARP_SEED_OFFSETS: [u32; 2] = [7717, 9929];

/// What the corners of the lattice hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoiseKind {
    /// Gradients: rounded hills.
    #[default]
    Perlin,
    /// Heights: blockier hills.
    Value,
}

/// How octaves add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fractal {
    /// As they are: rolling ground.
    #[default]
    Fbm,
    /// One octave, whatever `octaves` says.
    None,
    /// Sharp crests where an octave crosses zero.
    Ridged,
    /// Sharp valleys where an octave crosses zero.
    Billow,
}

/// A field of values from 0 to 1.
///
/// ```
/// use tileproof_core::Scratch;
/// use tileproof_core::noise::{Fractal, Noise};
///
/// let mut ridges = Noise::new(0.08, 3);
/// ridges.fractal = Fractal::Ridged;
/// let mut field = Vec::new();
/// ridges.fill(7, 64, 48, &mut field, &mut Scratch::default())?;
/// assert_eq!(field[2 * 64 + 5], ridges.sample(7, 5.0, 2.0));
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Perlin (the default) or value noise. Recipes call it `type`.
    pub kind: NoiseKind,
    /// How octaves add up. Default: fbm.
    pub fractal: Fractal,
    /// Lattice steps for each cell in the first octave; smaller gives wider features. Default: 0.05.
    pub frequency: f32,
    /// Levels of detail, from 1 to 8. Default: 4.
    pub octaves: usize,
    /// Multiplies the frequency from one octave to the next. Default: 2.
    pub lacunarity: f32,
    /// Multiplies the amplitude from one octave to the next. Default: 0.5.
    pub gain: f32,
    /// The most cells by which two other fields push each point aside. Default: 0.
    pub warp: f32,
    /// The frequency of those two fields. Default: 0.03.
    pub warp_frequency: f32,
    /// Added to the run's seed, so that two fields of one map differ. Default: 0.
    pub seed_offset: u32,
    /// Used in place of the run's seed and `seed_offset`, so that every map has the same field.
    pub seed: Option<u32>,
}

impl Default for Noise {
    fn default() -> Self {
        Self::new(0.05, 4)
    }
}

impl Noise {
    /// Perlin fbm, with the defaults for everything else.
    pub const fn new(frequency: f32, octaves: usize) -> Self {
        Self {
            kind: NoiseKind::Perlin,
            fractal: Fractal::Fbm,
            frequency,
            octaves,
            lacunarity: 2.0,
            gain: 0.5,
            warp: 0.0,
            warp_frequency: 0.03,
            seed_offset: 0,
            seed: None,
        }
    }

    /// Refuses settings that make no sense on a map of any size.
    pub fn validate(&self) -> Result<(), Error> {
        self.validate_within(0.0)
    }

    /// The field at one point. For a whole map, [`Noise::fill`] gives the same values many times faster.
    /// With settings that [`Noise::validate`] refuses, the value means nothing.
    pub fn sample(&self, seed: u32, x: f32, y: f32) -> f32 {
        plain::field(self, self.own_seed(seed), x, y)
    }

    /// One-dimensional noise: the field along the row 0.37 / `frequency`.
    pub fn sample_line(&self, seed: u32, x: f32) -> f32 {
        self.sample(seed, x, self.line_row())
    }

    /// Replaces `field` with the value at each cell of a map, in row order.
    pub fn fill(
        &self,
        seed: u32,
        width: usize,
        height: usize,
        field: &mut Vec<f32>,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        Grid::check_size(width, height)?;
        self.validate_within(width.max(height) as f32)?;
        scratch.with(|work: &mut Field, _| work.fill(self, seed, Window::cells(width, 0..height), field));
        Ok(())
    }

    /// As [`Noise::validate`], for points whose coordinates lie within `reach` of 0.
    pub(crate) fn validate_within(&self, reach: f32) -> Result<(), Error> {
        in_range("octaves", self.octaves, 1..=MAX_OCTAVES)?;
        for (key, value, usual) in [
            ("frequency", self.frequency, 0.05),
            ("lacunarity", self.lacunarity, 2.0),
            ("warp_frequency", self.warp_frequency, 0.03),
        ] {
            let sensible = (1e-9..=1e9).contains(&value);
            require!(sensible, key, "{value} is out of range; use a value above 0 (1e-9 to 1e9), such as {usual}");
        }
        in_range("gain", self.gain, 0.0..=1000.0)?;
        in_range("warp", self.warp, -1e6..=1e6)?;
        let check_reach = |noise: &Self, reach: f32, frequency_key: &str| {
            for (number, (frequency, _)) in noise.octave_steps().enumerate() {
                require!(
                    frequency * (reach + 1.0) < LATTICE_REACH,
                    if number > 0 && self.lacunarity > 4.0 { "lacunarity" } else { frequency_key },
                    "octave {} would reach past 2^30 lattice steps on this map; lower `{frequency_key}` or `lacunarity`",
                    number + 1
                );
            }
            Ok(())
        };
        check_reach(self, reach + self.warp.abs(), "frequency")?;
        if self.warp == 0.0 { Ok(()) } else { check_reach(&self.warp_field(), reach, "warp_frequency") }
    }

    /// The seed of the first octave, in a run with this seed.
    pub(crate) fn own_seed(&self, run_seed: u32) -> u32 {
        self.seed.unwrap_or(run_seed.wrapping_add(self.seed_offset))
    }

    /// Off the lattice lines, along which Perlin noise is flatter.
    pub(crate) fn line_row(&self) -> f32 {
        0.37 / self.frequency
    }

    fn warp_field(&self) -> Self {
        Self { fractal: Fractal::Fbm, frequency: self.warp_frequency, octaves: 2, warp: 0.0, ..*self }
    }

    /// Each octave's frequency and amplitude.
    fn octave_steps(&self) -> impl Iterator<Item = (f32, f32)> {
        let count = if self.fractal == Fractal::None { 1 } else { self.octaves.clamp(1, MAX_OCTAVES) };
        let next = |&(frequency, amplitude): &(f32, f32)| Some((frequency * self.lacunarity, amplitude * self.gain));
        std::iter::successors(Some((self.frequency, 1.0)), next).take(count)
    }
}
