//! The lock as TOML. `docs/formats.md` gives the format.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tileproof_core::internal::Gather;
use toml::{Table, Value};

use super::entry::{Entry, Layout, MAX_BLOCKS, is_hex, parse_short, short};
use crate::base::{Problem, Result, Seeds, output};
use crate::determinism::read_versioned;

const VERSION: i64 = 1;
const HEADING: &str = "# Digests of maps, checked by `tileproof hash --lock`. Only its --update writes this file.\n";
const DIGESTS_IN_A_ROW: usize = 10;
const RESTORE: &str = "restore the lock from version control";

/// The entries, by their recipes' names.
#[derive(Default)]
pub(crate) struct Lock(pub(crate) BTreeMap<String, Entry>);

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct LockTable {
    version: i64,
    recipes: BTreeMap<String, EntryTable>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct EntryTable {
    seeds: String,
    digest: String,
    recipe: String,
    block_seeds: u64,
    first_seeds: Table,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    blocks: Table,
}

/// A key within an entry, and what is wrong with it.
type Damage = (String, String);

impl Lock {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let document = read_versioned(path, "lock", VERSION)?;
        let table: LockTable = document.read(&[])?;
        let entry = |(name, table): (String, EntryTable)| match table.entry() {
            Ok(entry) => Ok((name, entry)),
            Err((key, cause)) => Err(document.problem(&format!("recipes.{name}.{key}"), format!("{cause}; {RESTORE}"))),
        };
        table.recipes.into_iter().map(entry).collect::<Result<_>>().map(Self)
    }

    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let recipes = self.0.iter().map(|(name, entry)| (name.clone(), EntryTable::of(entry))).gather();
        let text = toml::to_string(&LockTable { version: VERSION, recipes });
        output::update(path, (HEADING.to_owned() + &text.map_err(|cause| Problem::in_file(path, cause))?).as_bytes())
    }
}

/// The rows of `first_seeds` and of `blocks`: each one's key, which is its lowest seed, and its parts.
fn rows(layout: &Layout) -> [Vec<(String, Range<usize>)>; 2] {
    let (first_seeds, blocks) = (layout.first_seeds() as usize, layout.blocks() as usize);
    [0..first_seeds, first_seeds..first_seeds + blocks].map(|parts| {
        let key = |start| layout.seeds_of([start]).iter().next().unwrap_or_default().to_string();
        let row = |start| (key(start), start..parts.end.min(start + DIGESTS_IN_A_ROW));
        parts.clone().step_by(DIGESTS_IN_A_ROW).map(row).collect()
    })
}

impl EntryTable {
    fn of(entry: &Entry) -> Self {
        let row = |(key, parts): (String, Range<usize>)| {
            (key, Value::from(entry.parts[parts].iter().copied().map(short).collect::<Vec<_>>().join(" ")))
        };
        let [first_seeds, blocks] = rows(&entry.layout).map(|rows| rows.into_iter().map(row).collect());
        let (seeds, block_seeds) = (entry.seeds().to_string(), entry.layout.block_seeds);
        Self { seeds, digest: entry.digest.clone(), recipe: entry.recipe.clone(), block_seeds, first_seeds, blocks }
    }

    fn entry(&self) -> Result<Entry, Damage> {
        let damage = |key: &str, cause: &str| (key.to_owned(), cause.to_owned());
        let seeds: Seeds = self.seeds.parse().map_err(|cause: Problem| damage("seeds", &cause.to_string()))?;
        let layout = Layout { seeds, block_seeds: self.block_seeds };
        if layout.block_seeds == 0 || layout.blocks() > MAX_BLOCKS {
            return Err(damage("block_seeds", &format!("these seeds would take more than {MAX_BLOCKS} blocks")));
        }
        for (key, text, digits) in [("digest", &self.digest, 64), ("recipe", &self.recipe, 16)] {
            if !is_hex(text, digits) {
                return Err(damage(key, &format!("expected {digits} hex digits")));
            }
        }
        let mut parts = Vec::new();
        let tables = [("first_seeds", &self.first_seeds), ("blocks", &self.blocks)];
        for ((name, table), rows) in tables.iter().zip(rows(&layout)) {
            if table.len() != rows.len() {
                return Err(damage(name, &format!("`seeds` calls for {} rows, not {}", rows.len(), table.len())));
            }
            for (key, row) in rows {
                let words = table.get(&key).and_then(Value::as_str).unwrap_or_default().split_whitespace();
                let digests =
                    words.map(parse_short).collect::<Option<Vec<_>>>().filter(|found| found.len() == row.len());
                let cause = format!("expected a row of {} digests of 8 hex digits", row.len());
                parts.extend(digests.ok_or((format!("{name}.{key}"), cause))?);
            }
        }
        Ok(Entry { layout, digest: self.digest.to_lowercase(), recipe: self.recipe.to_lowercase(), parts })
    }
}
