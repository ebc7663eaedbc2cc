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
mod make;
mod map;
pub mod prove;
mod refute;

pub use make::generator::Generator;
pub use make::pipeline::{Pipeline, Stage};
pub use make::random::{Compat, Seed};
pub use make::{generate, layers, noise, promises, steps, tiling};
pub use map::cell::{Cell, Side};
pub use map::digest::Digest;
pub use map::error::{Error, ErrorKind};
pub use map::finding::{Finding, FindingKind};
pub use map::grid::{EMPTY, Grid, MAX_CELLS, MAX_SIDE, Tile};
pub use map::level::{Layer, Level};
pub use map::scratch::{Counters, Scratch};
pub use map::shape::{Shape, Shapes};
pub use map::simd;
