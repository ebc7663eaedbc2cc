//! The witnesses in the `--each` file of an earlier run.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::base::input::read_text;
use crate::base::{Result, printable, problem};

#[derive(Deserialize)]
struct Record {
    recipe: Option<String>,
    seed: u64,
    file: Option<String>,
    witness: Option<String>,
    /// Only to tell a record from other JSON.
    #[serde(rename = "verdict")]
    _verdict: String,
}

/// Adding a file renumbers those after it, so a level file goes by its name.
pub(super) fn key(seed: u64, file: Option<&str>) -> String {
    file.map_or_else(|| format!("seed {seed}"), |file| format!("file {file}"))
}

/// Those of the recipe with this name. A list of a single recipe names none, and is taken for any.
pub(crate) fn read_witnesses(path: &Path, recipe: &str) -> Result<BTreeMap<String, String>> {
    let mut witnesses = BTreeMap::new();
    for record in serde_json::Deserializer::from_str(&read_text(path)?).into_iter::<Record>() {
        let Record { recipe: name, seed, file, witness, .. } = record.map_err(|error| {
            problem!(path, "{}", printable(&error.to_string())).hinting("give a file that `verify --each` wrote")
        })?;
        let witness = witness.filter(|_| name.is_none_or(|name| name == recipe));
        witnesses.extend(witness.map(|witness| (key(seed, file.as_deref()), witness)));
    }
    Ok(witnesses)
}
