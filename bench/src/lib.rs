//! The work that the benchmarks time, and the same work done by peers.

pub mod generators;
pub mod tiling;
