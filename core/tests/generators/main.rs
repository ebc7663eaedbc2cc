//! The generators, steps and layers, through the public API.

mod default_mode;
mod promises;
mod recipes;
mod settings;
mod vectors;
