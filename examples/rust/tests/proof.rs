//! The gate, as a team would write it for their own game.

use tileproof::Recipe;
use tileproof_example::{CELL, CONTROLS, Platformer, ROOM_COUNT};

#[test]
fn tileproof_wins_every_room() {
    let tables = format!("[game]\ncontrols = {CONTROLS:?}\ncell = {CELL}");
    let recipe = Recipe::from_game("rooms", &tables, |start| Ok(Platformer::new(start.seed as usize))).unwrap();
    let results = recipe.verify(0..=ROOM_COUNT as u32 - 1, 0).unwrap();
    assert!(results.passed(), "{results}");
}
