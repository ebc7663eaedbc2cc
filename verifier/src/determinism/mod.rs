//! The determinism gate: a lock holds maps still over time, and a matrix holds them still across builds.
//! Both find the first cell that differs by questioning two programs through `probe`.

mod compare;
mod locate;
pub(crate) mod lock;
pub(crate) mod matrix;
pub(crate) mod probe;

use std::path::Path;

use crate::base::interrupt::stop_if_interrupted;
use crate::base::{Result, input};
use crate::settings::Document;

/// The errors that are a seed's own answer, the same on any machine. Any other is a fault, such as a crash, and
/// proves nothing: two builds that both crash do not agree, and a lock never records one.
const LASTING_ERRORS: [&str; 2] = ["unsatisfiable", "gave_up"];

/// How many seeds or ranges a report lists.
const LISTED: usize = 10;

/// A TOML file of the format `kind`.
fn read_versioned(path: &Path, kind: &str, newest: i64) -> Result<Document> {
    let document = Document::parse(path, input::read_text(path)?)?;
    document.check_version(kind, newest).map(|()| document)
}
