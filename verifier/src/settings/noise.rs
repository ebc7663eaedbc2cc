//! A table of noise settings, as every noise-based generator has them.

use serde::Deserialize;
use tileproof_core::Error;
use tileproof_core::noise::{Fractal, Noise, NoiseKind};

use super::{set_given, words};

/// A noise field. Keys left out keep the generator's defaults.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct NoiseTable {
    /// What each lattice point holds.
    #[serde(rename = "type")]
    kind: Option<KindName>,
    /// How the octaves combine.
    fractal: Option<FractalName>,
    /// Lattice points for each cell; lower is smoother.
    frequency: Option<f32>,
    /// From 1 to 8.
    octaves: Option<usize>,
    /// Each octave's frequency over the one before.
    lacunarity: Option<f32>,
    /// Each octave's amplitude over the one before.
    gain: Option<f32>,
    /// How many cells two more fields may move each point by.
    warp: Option<f32>,
    /// The frequency of those fields.
    warp_frequency: Option<f32>,
    /// Added to the run's seed.
    seed_offset: Option<u32>,
    /// Used in place of the run's seed.
    seed: Option<u32>,
}

words!(KindName for NoiseKind { Perlin, Value });
words!(FractalName for Fractal { Fbm, None, Ridged, Billow });

impl NoiseTable {
    /// Changes `noise` as the table at `key` says.
    pub(super) fn apply(&self, key: &str, noise: &mut Noise) -> Result<(), Error> {
        if self.seed.is_some() && self.seed_offset.is_some() {
            return Err(Error::setting("seed_offset", "a pinned `seed` takes no offset; keep one of them").within(key));
        }
        set_given!(noise, self; kind, fractal, frequency, octaves, lacunarity, gain);
        set_given!(noise, self; warp, warp_frequency, seed_offset, seed);
        Ok(())
    }
}
