//! The `[body]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use tileproof_core::Error;
use tileproof_core::body::Body;

#[derive(Deserialize, JsonSchema)]
pub(super) struct BodyTable {}

impl BodyTable {
    pub(super) fn build(&self) -> Result<Body, Error> {
        Ok(Body::default())
    }
}
