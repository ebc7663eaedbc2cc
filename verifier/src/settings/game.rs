//! The `[game]` table.

use serde::Deserialize;
use tileproof_core::Error;
use tileproof_core::internal::{Controls, GameSettings};

const DEFAULT_TICKS: u64 = 2_000_000;
const MAX_HZ: u32 = 10_000;

/// The keys that say how a game is played, and not what it is. Locks rest on this list, so it gains only new keys.
pub(crate) const ABOUT_PLAY: [&str; 6] = ["controls", "cell", "turn_based", "ticks", "hz", "timeout"];

/// Your own game, which tileproof plays in place of a model of its character.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct GameTable {
    /// A program and its arguments, run in the recipe's folder with no shell, once for each thread. It reads requests on
    /// standard input and answers on standard output.
    pub(crate) serve: Option<Vec<String>>,
    /// In place of `serve`, a program whose arguments hold "{port}" and "{token}". It connects to that port on
    /// 127.0.0.1, and sends the token as its first line.
    pub(crate) connect: Option<Vec<String>>,
    /// Groups of buttons, such as [["left", "right"], ["jump"]]. In a tick, at most one of each group is held.
    controls: Vec<Vec<String>>,
    /// About the character's size, in the game's own units. 1 unless given.
    cell: Option<f64>,
    /// Whether a tick is a turn. Then exactly one button of all is pressed in each.
    #[serde(default)]
    turn_based: bool,
    /// The most ticks to play in search of one seed's verdict. 2,000,000 unless given.
    ticks: Option<u64>,
    /// Ticks in a second, for playback. 60 unless given, or 8 if the game is played in turns.
    hz: Option<u32>,
    /// Whatever the game wants to be told at each start.
    #[serde(default)]
    #[cfg_attr(test, schemars(schema_with = "any_table", skip_serializing_if = "Option::is_none"))]
    pub(crate) settings: Option<toml::Table>,
    /// The longest that one answer may take, start-up included. "10s" unless given.
    pub(crate) timeout: Option<String>,
    /// Text on the last line of a start-up banner that could be taken for an answer.
    pub(crate) banner_end: Option<String>,
}

#[cfg(test)]
fn any_table(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "type": "object" })
}

impl GameTable {
    pub(crate) fn build(&self) -> Result<GameSettings, Error> {
        let controls = Controls::new(&self.controls, self.turn_based).map_err(|error| error.within("controls"))?;
        let (cell, ticks) = (self.cell.unwrap_or(1.0), self.ticks.unwrap_or(DEFAULT_TICKS));
        if !(cell.is_normal() && cell > 0.0) {
            return Err(Error::setting("cell", "must be a number above 0"));
        } else if ticks == 0 {
            return Err(Error::setting("ticks", "must be at least 1"));
        }
        Ok(GameSettings { controls, cell, ticks })
    }

    pub(crate) fn hz(&self) -> Result<u32, Error> {
        let hz = Some(self.hz.unwrap_or(if self.turn_based { 8 } else { 60 })).filter(|hz| (1..=MAX_HZ).contains(hz));
        hz.ok_or_else(|| Error::setting("hz", format!("must be from 1 to {MAX_HZ}")))
    }
}
