//! A small precision platformer of 30 rooms, for tileproof to play as a black box.
//!
//! It runs at 60 ticks a second on tiles of 8 px, in integers only, so the same buttons always give the same game.
//!
//! ```
//! use tileproof_example::{Fate, Pad, Platformer};
//!
//! let mut game = Platformer::new(0);
//! let [start, _] = game.middle();
//! assert_eq!(game.step(Pad { right: true, ..Pad::default() }), Fate::Alive);
//! assert!(game.middle()[0] > start);
//! ```

mod shape;
mod track;
mod room;
mod pad;
mod scene;
mod body;
mod game;
mod adapter;
#[cfg(test)]
mod tests;

pub use adapter::{CELL, CONTROLS};
pub use game::{Fate, Platformer};
pub use pad::Pad;
pub use room::ROOM_COUNT;
