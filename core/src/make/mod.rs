//! From a seed to a level.

mod bits;
#[cfg(test)]
pub(crate) mod dice;
pub mod generate;
pub(crate) mod generator;
pub mod layers;
pub mod noise;
pub(crate) mod pipeline;
pub mod promises;
pub(crate) mod random;
pub mod steps;
pub mod tiling;
mod validate;
