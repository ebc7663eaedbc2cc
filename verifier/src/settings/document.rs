//! A TOML file with `--set` applied, able to point at the line of any key.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::value::{A_WORD, Setting};
use crate::base::{Problem, Result, printable, problem, suggestion};

/// In TOML, whatever follows a `[table]` line belongs to that table, so these end up in one when added at the end.
const TOP_KEYS: [&str; 4] = ["version", "name", "seeds", "compat"];

#[derive(Clone)]
pub(crate) struct Document {
    origin: PathBuf,
    text: String,
    pub(crate) table: Table,
    /// Each `--set` as its key and as it was typed.
    overrides: Vec<(String, String)>,
}

impl Document {
    pub(crate) fn parse(origin: &Path, text: String) -> Result<Self> {
        let table = text.parse().map_err(|error: toml::de::Error| {
            let span = error.span().unwrap_or_default();
            let (before, after) = text.split_at(text.floor_char_boundary(span.start));
            let line = [before.rsplit('\n').next(), after.split('\n').next()].map(Option::unwrap_or_default).concat();
            let problem = Problem::at(origin, &text, span, error.message());
            likely_slip(&line).into_iter().fold(problem, Problem::hinting)
        })?;
        Ok(Self { origin: origin.to_owned(), text, table, overrides: Vec::new() })
    }

    /// Applies one `KEY=VALUE`. A value that is not TOML is a string, so `compat=njin` needs no quotes.
    pub(crate) fn set(&mut self, assignment: &str) -> Result<()> {
        let refused = |cause: String| problem!("--set {}: {cause}", printable(assignment));
        let Some((key, typed)) = assignment.split_once('=').filter(|(key, _)| !key.trim().is_empty()) else {
            return Err(refused("write KEY=VALUE, such as generator.pit_max=4".into()));
        };
        let key = key.trim().replace('[', ".").replace(']', "");
        let mut root = Value::Table(std::mem::take(&mut self.table));
        let mut slot = &mut root;
        for part in key.split('.') {
            slot = match slot {
                Value::Table(table) => table.entry(part).or_insert_with(|| Table::new().into()),
                Value::Array(items) => {
                    let count = items.len();
                    let item = part.parse().ok().and_then(|index: usize| items.get_mut(index));
                    item.ok_or_else(|| refused(format!("this list has {count} entries, numbered from 0")))?
                }
                _ => return Err(refused(format!("`{}` is under a plain value, not a table", printable(part)))),
            };
        }
        *slot = typed.trim().parse().unwrap_or_else(|_| Value::from(typed));
        if let Value::Table(table) = root {
            self.table = table;
        }
        // A table has one of each pair, and `--set` has no other way to take a key out.
        for (name, pair) in [("generator", ["run", "serve"]), ("game", ["serve", "connect"])] {
            let given = pair.iter().position(|one| key == format!("{name}.{one}"));
            if let (Some(given), Some(Value::Table(table))) = (given, self.table.get_mut(name)) {
                table.remove(pair[1 - given]);
            }
        }
        self.overrides.push((key, assignment.to_owned()));
        Ok(())
    }

    /// Call it before reading, since a newer format's keys would only look misspelt.
    pub(crate) fn check_version(&self, kind: &str, newest: i64) -> Result<()> {
        let version = self.table.get("version").and_then(Value::as_integer);
        let Some(version) = version.filter(|&found| found != newest) else { return Ok(()) };
        let fix = if version > newest { "upgrade tileproof" } else { "write version = 1" };
        let cause = format!("this is {kind} format version {version}, and this tileproof reads {newest}; {fix}");
        Err(self.problem("version", cause))
    }

    /// Reads the whole document. The tables at the keys `by_kind`, and those in lists there, are enums
    /// chosen by their `kind`: serde's own tagging would lose the place of every error inside them.
    pub(crate) fn read<T: DeserializeOwned>(&self, by_kind: &[&str]) -> Result<T> {
        let mut table = self.table.clone();
        for &key in by_kind {
            match table.get_mut(key) {
                Some(Value::Array(items)) => {
                    for (index, item) in items.iter_mut().enumerate() {
                        self.nest_under_kind(&format!("{key}.{index}"), item)?;
                    }
                }
                Some(item) => self.nest_under_kind(key, item)?,
                None => {}
            }
        }
        serde_path_to_error::deserialize(Setting(table.into())).map_err(|error| {
            let parts = error.path().iter().filter_map(|segment| match segment {
                Segment::Seq { index } => Some(index.to_string()),
                Segment::Map { key } => Some(key.clone()),
                Segment::Enum { .. } | Segment::Unknown => None,
            });
            let (path, message): (Vec<_>, _) = (parts.collect(), error.inner().message());
            // serde names the choices only for a wrong word, so `soft_lock = true` is read again as one.
            let as_word = message.ends_with(A_WORD).then(|| self.with_text_at(&path)).flatten();
            as_word
                .and_then(|document| document.read::<T>(by_kind).err())
                .unwrap_or_else(|| self.explain(path, message))
        })
    }

    /// A copy in which the value at `path` is text, unless it already is.
    fn with_text_at(&self, path: &[String]) -> Option<Self> {
        let mut copy = self.clone();
        let value = value_at(&mut copy.table, path)?;
        *value = (!value.is_str()).then(|| value.to_string())?.into();
        Some(copy)
    }

    fn nest_under_kind(&self, key: &str, item: &mut Value) -> Result<()> {
        let Some(Value::String(kind)) = item.as_table_mut().and_then(|table| table.remove("kind")) else {
            return Err(self.problem(key, "must be a table with a `kind`, as in kind = \"NAME\""));
        };
        *item = Table::from_iter([(kind, item.clone())]).into();
        Ok(())
    }

    /// Rewords serde's message for someone who has never heard of fields and variants.
    fn explain(&self, mut path: Vec<String>, message: &str) -> Problem {
        let mut quoted = message.split('`').skip(1).step_by(2);
        let typed = quoted.next().unwrap_or_default();
        let cause = if message.starts_with("unknown field") {
            if path.last().is_none_or(|last| last != typed) {
                path.push(typed.to_owned());
            }
            let lacks_its_table = path.len() == 1 && self.overrides.iter().any(|(key, _)| key == typed);
            let dotted = if lacks_its_table { " (a table's keys are dotted, as in generator.pit_max)" } else { "" };
            if path.len() > 1
                && TOP_KEYS.contains(&typed)
                && ["generator", "game"].iter().any(|key| self.table.contains_key(*key))
            {
                format!("unknown key here; the recipe's `{typed}` goes at the top, above the first [table]")
            } else {
                format!("unknown key{dotted}; {}", suggestion(typed, quoted))
            }
        } else if message.starts_with("unknown variant") {
            if value_at(&mut self.table.clone(), &path).is_some_and(|value| value.is_table()) {
                path.push("kind".to_owned());
            }
            format!("unknown value `{}`; {}", printable(typed), suggestion(typed, quoted))
        } else if message.starts_with("missing field") {
            format!("`{typed}` is missing; add it")
        } else {
            let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
            let expected = match expected {
                "" => return self.problem(&path.join("."), message),
                "usize" | "u64" => "a whole number, 0 or more",
                "u32" => "a whole number from 0 to 4294967295",
                "i16" => "a whole number from -1 to 32767",
                "i32" | "i64" => "a whole number",
                "f32" | "f64" => "a number",
                "a sequence" => "a list in [brackets]",
                "a string" | "string or table" => "text in quotes",
                other if other.starts_with("struct ") || other == "a map" => "a table",
                other => other,
            };
            let found = found.split_once(": ").map_or(found, |(_, found)| found);
            format!("expected {expected}, found {}", printable(found))
        };
        self.problem(&path.join("."), cause)
    }

    /// A setting that the core refused, placed at what gave it.
    pub(crate) fn place(&self, error: &tileproof_core::Error) -> Problem {
        self.problem(&error.key, &error.message)
    }

    /// A problem with the dotted `key`, placed at the `--set` or the line that gave it.
    pub(crate) fn problem(&self, key: &str, cause: impl std::fmt::Display) -> Problem {
        let cause = if key.is_empty() { cause.to_string() } else { format!("{}: {cause}", printable(key)) };
        let (span, whole_key) = self.locate(key);
        let under = |inner: &str, outer: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        let blamed = self.overrides.iter().rfind(|(set, _)| under(key, set) || (!whole_key && under(set, key)));
        match (blamed, span) {
            (Some((_, typed)), _) => problem!("--set {}: {cause}", printable(typed)),
            (None, Some(span)) => Problem::at(&self.origin, &self.text, span, cause),
            (None, None) => Problem::in_file(&self.origin, cause),
        }
    }

    /// The bytes of `key`, or of as much of its path as the file has, and whether that is all of it.
    fn locate(&self, key: &str) -> (Option<Range<usize>>, bool) {
        let Ok(root) = DeTable::parse(&self.text) else { return (None, false) };
        let root = DeValue::Table(root.into_inner());
        let (mut value, mut span) = (&root, None);
        for part in key.split('.') {
            let found = match value {
                DeValue::Table(table) => table.get_key_value(part).map(|(name, value)| (name.span(), value)),
                _ => part.parse().ok().and_then(|index: usize| value.get(index)).map(|item| (item.span(), item)),
            };
            let Some((found_span, found)) = found else { return (span, false) };
            (value, span) = (found.get_ref(), Some(found_span));
        }
        (span, true)
    }
}

fn value_at<'t>(table: &'t mut Table, path: &[String]) -> Option<&'t mut Value> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(table.get_mut(first)?, |value, part| match value {
        Value::Array(items) => items.get_mut(part.parse::<usize>().ok()?),
        _ => value.get_mut(part),
    })
}

/// What an editor or a habit may have done to a line that is not TOML.
fn likely_slip(line: &str) -> Option<&'static str> {
    let code = line.split('#').next().unwrap_or_default();
    let slips = [
        (line.trim_end().contains('\r'), "save the file with LF or CRLF line ends"),
        (code.contains(['“', '”', '‘', '’']), "these quotes are curly; type straight ones"),
        (
            code.contains(['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}']),
            "this line has an unusual space; type it again",
        ),
        (code.contains('"') && code.contains('\\'), "a backslash in \"double quotes\" is an escape; use 'single' ones"),
        (code.starts_with("seeds") && !code.contains(['"', '\'']), "a range goes in quotes: seeds = \"1..=1000\""),
    ];
    slips.into_iter().find_map(|(is_there, hint)| is_there.then_some(hint))
}
