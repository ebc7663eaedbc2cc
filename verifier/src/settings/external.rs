//! The `command` and `files` generator tables.

use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct CommandTable {
    /// A program and its arguments, run in the recipe's folder once a seed, with no shell. "{seed}" stands for the
    /// seed. It prints the level.
    pub(crate) run: Option<Vec<String>>,
    /// In place of `run`, a program that stays up. It reads a seed a line, and answers each with a text level and an
    /// empty line, or with one line of JSON.
    pub(crate) serve: Option<Vec<String>>,
    /// The longest that one seed may take, start-up included. "10s" unless given.
    pub(crate) timeout: Option<String>,
    /// Text on the last line of a start-up banner that could be taken for a level.
    pub(crate) banner_end: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct FilesTable {
    /// Files, folders and patterns such as "levels/**/*.tmx", from the recipe's folder. Seeds number their levels
    /// from 1, in the order of their paths.
    #[cfg_attr(test, schemars(length(min = 1)))]
    pub(crate) paths: Vec<String>,
}
