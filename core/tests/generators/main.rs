//! The generators, steps and layers, through the public API.

mod recipes;
mod vectors;
