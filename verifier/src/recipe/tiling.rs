//! The `wfc` and `dfs` generator tables.

use schemars::JsonSchema;
use serde::Deserialize;
use tileproof_core::Error;

use super::{Built, Context};

#[derive(Deserialize, JsonSchema)]
pub(super) struct WfcTable {}

impl WfcTable {
    pub(super) fn build(&self, _context: &Context<'_>) -> Result<Built, Error> {
        Err(Error::setting("kind", "not available yet"))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DfsTable {}

impl DfsTable {
    pub(super) fn build(&self, _context: &Context<'_>) -> Result<Built, Error> {
        Err(Error::setting("kind", "not available yet"))
    }
}
