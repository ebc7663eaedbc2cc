//! Keys, doors, switches and portals, as a wrapper round any player. `docs/things.md` defines them.

mod rules;
mod board;
mod situation;
mod backdrop;
mod game;
mod story;
mod cause;
mod character;
#[cfg(test)]
pub(crate) mod cases;

pub(crate) use backdrop::Backdrop;
pub(crate) use board::{Board, Crossing, Effect, Keep, Parts, Progress, matter};
pub(crate) use cause::blame;
pub use character::{AmongThings, WithThings};
pub(crate) use game::FEW_COLLECTABLES;
pub use game::{Equipped, Playing, ThingsGame, Wardrobe};
pub use rules::{Definition, Goal, Need, Role, Rules};
pub(crate) use situation::Situation;
pub(crate) use story::{deed, story};
