//! The platformer's rules, in exact integer arithmetic. `docs/body.md` defines them.

mod collide;
mod divisor;
mod edges;
mod game;
mod jump;
mod leeway;
mod long_play;
pub(super) mod moves;
mod quirks;
mod replay;
mod settings;
mod state;
pub(super) mod state_keys;
mod tick;
mod unhindered;
mod world;

pub(super) use divisor::Divisor;
pub use edges::{Edge, Edges};
pub(super) use leeway::{Flock, Leeway};
pub use replay::Replay;
pub use settings::{Body, BodySettings};
pub(super) use state::State;
pub(super) use world::{Block, World};

pub(super) use crate::play::{Game, Inputs, Keys, Outcome};
