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

// Data flows down this list: a module uses only those above it. `tests/layers.rs` holds that.
mod base;
mod checks;
mod settings;
mod formats;
mod fit;
mod program;
mod source;
mod game;
mod recipe;
mod examined;
mod picture;
mod summary;
mod results;
mod run;
mod speed;
mod determinism;
mod report;
mod cli;

pub use base::{Problem, Seeds};
pub use cli::main;
pub use game::Start;
pub use recipe::Recipe;
pub use results::Results;
pub use tileproof_core;
