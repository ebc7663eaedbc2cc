//! CI gates for procedural 2D levels: reachability, determinism and time.
//!
//! Most people use the `tileproof` command. This library runs the same verification from a Rust test,
//! on a recipe or on a generator of your own; the generators and the prover are in [`tileproof_core`].
//!
//! ```
//! use tileproof::Recipe;
//!
//! let recipe = Recipe::load("platformer", &["generator.pit_max=3"])?;
//! let results = recipe.verify(1..=50, 0)?;
//! assert!(results.passed(), "{results}");
//! # Ok::<(), tileproof::Problem>(())
//! ```

mod checks;
mod cli;
mod determinism;
mod exit;
mod export;
mod import;
mod input;
mod output;
mod picture;
mod problem;
mod recipe;
mod report;
mod results;
mod rules;
mod run;
mod seeds;
mod source;
mod speed;
mod summary;
mod sweep;
mod trace;

pub use cli::main;
pub use problem::Problem;
pub use recipe::Recipe;
pub use results::Results;
pub use seeds::Seeds;
pub use tileproof_core;
