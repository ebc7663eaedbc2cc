//! The game that a `[game]` table describes.

use std::path::Path;

use tileproof_core::Error;

use super::external::program;
use crate::formats::import::Importer;
use crate::game::{Game, GameProgram, Host, settings_json};
use crate::program::{PORT, TOKEN};
use crate::settings::GameTable;

/// Makes the host of a game in Rust from its `[game.settings]`.
pub(super) type OwnGame<'a> = Box<dyn FnOnce(toml::Table) -> Box<dyn Host> + 'a>;

impl GameTable {
    /// `own` stands in for the program.
    pub(super) fn game(
        &self,
        own: Option<OwnGame<'_>>,
        has_generator: bool,
        folder: &Path,
        importer: &Importer,
    ) -> Result<Game, Error> {
        let (settings, hz) = (self.build()?, self.hz()?);
        let host = match own {
            Some(own) => self.refuse_a_program().map(|()| own(self.settings.clone().unwrap_or_default()))?,
            None => Box::new(self.program(folder, importer)?),
        };
        Ok(Game { settings, hz, makes_its_level: !has_generator, host, witnesses: Default::default() })
    }

    fn refuse_a_program(&self) -> Result<(), Error> {
        let given = [
            ("serve", self.serve.is_some()),
            ("connect", self.connect.is_some()),
            ("timeout", self.timeout.is_some()),
            ("banner_end", self.banner_end.is_some()),
        ];
        let refused = given.into_iter().find(|(_, is_given)| *is_given);
        refused.map_or(Ok(()), |(key, _)| Err(Error::setting(key, "this game runs in process; remove this")))
    }

    fn program(&self, folder: &Path, importer: &Importer) -> Result<GameProgram, Error> {
        let (key, words) = match (&self.serve, &self.connect) {
            (Some(words), None) => ("serve", words),
            (None, Some(words)) => ("connect", words),
            (Some(_), Some(_)) => return Err(Error::setting("connect", "give `serve` or `connect`, not both")),
            (None, None) => {
                return Err(Error::setting("", r#"give `serve` or `connect`, such as serve = ["python3", "game.py"]"#));
            }
        };
        let (connects, holds) = (self.connect.is_some(), |blank| words.iter().skip(1).any(|word| word.contains(blank)));
        if connects && !(holds(PORT) && holds(TOKEN)) {
            return Err(Error::setting(key, "its arguments must hold {port} and {token}"));
        } else if !connects && (holds(PORT) || holds(TOKEN)) {
            return Err(Error::setting(key, "only `connect` takes {port} and {token}"));
        } else if holds("{seed}") {
            return Err(Error::setting(key, "a game is told each seed by `start`; remove {seed}"));
        }
        let settings = self.settings.clone().map(|table| settings_json(&table.into())).transpose();
        Ok(GameProgram {
            program: program((key, words), self.timeout.as_deref(), self.banner_end.as_deref(), folder)?,
            connects,
            settings: settings.map_err(|error| error.within("settings"))?,
            importer: importer.clone(),
        })
    }
}
