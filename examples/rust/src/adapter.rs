//! All that tileproof needs to play the game. `tests/proof.rs` has the rest.

use tileproof_core::Level;
use tileproof_core::game::{Buttons, Game, Outcome};

use crate::{Fate, Pad, Platformer};

/// The recipe's `controls`.
pub const CONTROLS: [&[&str]; 4] = [&["left", "right"], &["up", "down"], &["jump"], &["dash"]];

/// The recipe's `cell`: a tile, in pixels.
pub const CELL: f64 = 8.0;

impl Game for Platformer {
    fn tick(&mut self, buttons: Buttons<'_>) -> Outcome {
        let [left, right, up, down, jump, dash] =
            ["left", "right", "up", "down", "jump", "dash"].map(|name| buttons.has(name));
        match self.step(Pad { left, right, up, down, jump, dash }) {
            Fate::Alive => Outcome::Running,
            Fate::Won => Outcome::Won,
            Fate::Dead => Outcome::Dead,
        }
    }

    fn position(&self) -> [f64; 2] {
        self.middle()
    }

    fn progress(&self) -> String {
        self.summary()
    }

    fn save(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn level(&self) -> Option<Level> {
        Level::from_text(&self.rows()).ok()
    }
}
