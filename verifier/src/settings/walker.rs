//! The `[walker]` table.

use serde::Deserialize;
use tileproof_core::Error;
use tileproof_core::internal::Walker;

/// A character seen from above, which moves a cell a tick.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct WalkerTable {
    /// 4, unless it is 8.
    #[cfg_attr(test, schemars(extend("enum" = [4, 8])))]
    directions: Option<u32>,
    /// Whether a diagonal step may pass what is solid beside it.
    #[serde(default)]
    cut_corners: bool,
    /// In cells. The spawn is its top left cell.
    width: Option<u32>,
    /// In cells.
    height: Option<u32>,
}

impl WalkerTable {
    pub(super) fn size(&self) -> [u32; 2] {
        [self.width, self.height].map(|cells| cells.unwrap_or(1))
    }

    pub(super) fn build(&self) -> Result<Walker, Error> {
        Walker::new(self.directions.unwrap_or(4), self.cut_corners, self.size())
    }
}
