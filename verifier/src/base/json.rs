//! What every JSON output shares.

use serde::Serialize;
use tileproof_core::Cell;

pub(crate) const FORMAT: u32 = 1;

/// One line, ending in a newline.
pub(crate) fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("reports have only text as keys") + "\n"
}

pub(crate) fn pair(cell: Cell) -> [i32; 2] {
    [cell.x, cell.y]
}
