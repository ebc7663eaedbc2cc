//! CI gates for procedural 2D levels: reachability, determinism and time.

mod export;
mod import;
mod input;
mod problem;
mod rules;

pub use problem::Problem;
