//! A game that is written in Rust.

use std::cell::OnceCell;

use serde::de::DeserializeOwned;
use tileproof_core::Level;
use tileproof_core::game::Game;
use tileproof_core::internal::{GameSettings, InProcess, Session};

use super::{Host, Player, Work};
use crate::formats::import::Remarks;
use crate::source::{BAD_LEVEL, SeedError};

/// What a game is started with. [`Recipe::from_game`](crate::Recipe::from_game) has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start<'a> {
    /// The seed.
    pub seed: u64,
    /// The level of that seed, if the recipe has a `[generator]`.
    pub level: Option<&'a Level>,
    settings: &'a toml::Table,
}

impl Start<'_> {
    /// The recipe's `[game.settings]`, read into a type of your own.
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, String> {
        self.settings.clone().try_into().map_err(|error: toml::de::Error| format!("game.settings: {}", error.message()))
    }
}

pub(crate) struct RustGame<F> {
    pub(crate) start: F,
    pub(crate) settings: toml::Table,
}

impl<G: Game, F: Fn(Start<'_>) -> Result<G, String> + Send + Sync> Host for RustGame<F> {
    fn player<'a>(&'a self, settings: &'a GameSettings) -> Box<dyn Player + 'a> {
        Box::new((self, settings))
    }

    fn is_program(&self) -> bool {
        false
    }
}

impl<G: Game, F: Fn(Start<'_>) -> Result<G, String> + Sync> Player for (&RustGame<F>, &GameSettings) {
    fn play(&mut self, seed: u64, level: Option<&Level>, work: Work<'_>) -> Result<(), SeedError> {
        let ((RustGame { start, settings }, rules), shown) = (*self, OnceCell::new());
        let start = || start(Start { seed, level, settings }).inspect(|game| _ = shown.get_or_init(|| game.level()));
        let mut engine = InProcess::new(start, &rules.controls);
        let mut session = Session::open(&mut engine, rules)?;
        let shown = shown.get().cloned().flatten();
        if shown.as_ref().is_some_and(|level| level.grid.cells().is_empty()) {
            return Err(SeedError::new(BAD_LEVEL, "the game's level has no cells"));
        }
        Ok(work(&mut session, shown.map(|level| (level, Remarks::default())))?)
    }
}
