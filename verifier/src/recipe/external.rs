//! The `command` and `files` generator tables.

use schemars::JsonSchema;
use serde::Deserialize;
use tileproof_core::Error;

use super::{Built, Context};

#[derive(Deserialize, JsonSchema)]
pub(super) struct CommandTable {}

impl CommandTable {
    pub(super) fn build(&self, _context: &Context<'_>) -> Result<Built, Error> {
        Err(Error::setting("kind", "not available yet"))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct FilesTable {}

impl FilesTable {
    pub(super) fn build(&self, _context: &Context<'_>) -> Result<Built, Error> {
        Err(Error::setting("kind", "not available yet"))
    }
}
