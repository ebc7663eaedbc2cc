//! From a seed to a level.

mod validate;
pub(crate) mod random;
#[cfg(test)]
pub(crate) mod dice;
mod bits;
pub(crate) mod generator;
pub mod promises;
pub mod noise;
pub mod steps;
pub mod layers;
pub mod generate;
pub mod tiling;
pub(crate) mod pipeline;
