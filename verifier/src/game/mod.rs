//! A team's own game, as another process or as Rust code, ready for the core to play.

mod blank;
mod earlier;
mod in_process;
mod lines;
mod protocol;
mod remote;

use std::collections::BTreeMap;

pub(crate) use blank::draw_on_blank;
pub(crate) use earlier::read_witnesses;
pub(crate) use in_process::RustGame;
pub use in_process::Start;
pub(crate) use protocol::settings_json;
pub(crate) use remote::GameProgram;
use tileproof_core::internal::{Fault, GameSettings, Point, Session};
use tileproof_core::{Level, Scratch};

use crate::formats::import::Remarks;
use crate::source::{Made, Observer, SeedError, Source, Worker};

/// What a digest leaves out if the game shows no level.
pub(crate) const UNSHOWN_LEVEL: &str = "all of the level, since `start` gives none";

/// All that a recipe says of its game.
pub(crate) struct Game {
    pub(crate) settings: GameSettings,
    pub(crate) hz: u32,
    /// There is no generator to give it one.
    pub(crate) makes_its_level: bool,
    pub(crate) host: Box<dyn Host>,
    /// Those of an earlier run, by the seed or the file that they are for.
    pub(crate) witnesses: BTreeMap<String, String>,
}

impl Game {
    /// Where to draw a point, in cells. A game of turns counts in whole cells, so it is drawn in their middles.
    pub(crate) fn in_cells(&self, point: Point) -> [f64; 2] {
        let place = [point.x, point.y].map(|units| units / self.settings.cell);
        if self.settings.controls.is_turn_based() { place.map(|cells| cells.floor() + 0.5) } else { place }
    }

    pub(crate) fn earlier_witness(&self, seed: u64, file: Option<&str>) -> Option<&str> {
        self.witnesses.get(&earlier::key(seed, file)).map(String::as_str)
    }
}

/// The level that a game shows at its start.
pub(crate) type Shown = Option<(Level, Remarks)>;

/// What is done with a game that has started.
pub(crate) type Work<'w> = &'w mut dyn FnMut(&mut Session<'_>, Shown) -> Result<(), Fault>;

/// Where a game runs.
pub(crate) trait Host: Send + Sync {
    /// One thread's state. It is replaced after a panic, and dropped when the run ends.
    fn player<'a>(&'a self, settings: &'a GameSettings) -> Box<dyn Player + 'a>;

    fn is_program(&self) -> bool;
}

pub(crate) trait Player: Send {
    /// Starts the game on a seed, and on the generator's `level` if there is one.
    fn play(&mut self, seed: u64, level: Option<&Level>, work: Work<'_>) -> Result<(), SeedError>;

    /// Called when no seed follows, for a fault that shows only then.
    fn close(&mut self) -> Result<(), SeedError> {
        Ok(())
    }
}

impl From<Fault> for SeedError {
    fn from(Fault { kind, message }: Fault) -> Self {
        Self::new(kind, message)
    }
}

/// The source of a recipe whose game makes its own levels.
pub(crate) struct NoGenerator;

impl Source for NoGenerator {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(Self)
    }
}

impl Worker for NoGenerator {
    fn level(&mut self, _: u64, level: &mut Level, _: &mut Scratch, _: Observer<'_>) -> Made {
        *level = Level::default();
        Ok(Remarks::default())
    }
}
