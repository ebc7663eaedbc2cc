//! The platformer character that proofs are about, in exact integer arithmetic. `docs/body.md` defines it.
//!
//! ```
//! use tileproof_core::Level;
//! use tileproof_core::body::{Body, Outcome};
//!
//! let level = Level::from_text("S....G\n##..##")?;
//! let body = Body::default();
//! assert_eq!(body.replay(&level, &"60R".parse()?)?.finish().outcome, Outcome::Dead);
//! assert_eq!(body.replay(&level, &"14R 20RJ 26R".parse()?)?.finish().outcome, Outcome::Won);
//! # Ok::<(), tileproof_core::Error>(())
//! ```

mod collide;
mod decimal;
mod inputs;
mod jump;
mod replay;
mod settings;
mod state;
mod tick;
mod unhindered;
mod world;

pub use inputs::{Inputs, Keys};
pub use replay::{Frame, Replay};
pub use settings::{Body, BodySettings};
pub use state::Outcome;
pub(crate) use state::State;
pub(crate) use world::{Block, Flaw, World};
