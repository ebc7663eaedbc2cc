//! Deterministic 2D level generators, and a prover that says whether a platformer level can be finished.
//!
//! This is the part of tileproof that a game links. It touches no files, clocks, threads or terminals,
//! and a seed gives the same map on every platform and in every release.

// The one way to walk a hash table that `clippy.toml` cannot ban.
#![warn(clippy::iter_over_hash_type)]

pub mod audit;
pub mod body;
#[doc(hidden)]
pub mod build;
pub mod generate;
pub mod layers;
pub mod noise;
pub mod promises;
pub mod prove;
pub mod simd;
pub mod steps;
pub mod tiling;

mod bits;
mod digest;
mod error;
mod finding;
mod generator;
mod grid;
mod level;
mod pipeline;
mod random;
mod refute;
mod scratch;
mod shape;

pub use digest::Digest;
pub use error::{Error, ErrorKind};
pub use finding::{Finding, FindingKind};
pub use generator::Generator;
pub use grid::{Cell, EMPTY, Grid, MAX_CELLS, MAX_SIDE, Side, Tile};
pub use level::{Layer, Level};
pub use pipeline::{Pipeline, Stage};
pub use random::{Compat, Seed};
pub use scratch::{Counters, Scratch};
pub use shape::{Shape, Shapes};
