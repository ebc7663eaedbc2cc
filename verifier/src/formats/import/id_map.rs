//! The keys of `[import.ids]` and `[import.values]`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use tileproof_core::Error;
use tileproof_core::internal::Order;

use crate::settings::Meaning;

#[derive(Clone, Debug)]
struct Entry {
    /// The tileset or IntGrid layer that the ids are counted within.
    scope: Option<String>,
    ids: RangeInclusive<u32>,
    meaning: Meaning,
}

#[derive(Clone, Debug, Default)]
pub(super) struct IdMap {
    /// The narrowest first, so that `7` is an exception to `1..=40`.
    entries: Vec<Entry>,
}

impl IdMap {
    /// With `names_allowed`, a key that does not start like a number is passed over.
    pub(super) fn new(table: &BTreeMap<String, Meaning>, names_allowed: bool) -> Result<Self, Error> {
        let mut entries: Vec<Entry> = Vec::new();
        for (key, &meaning) in table {
            let (scope, list) = key.rsplit_once(':').map_or((None, &**key), |(scope, list)| (Some(scope), list));
            if names_allowed && !list.trim().starts_with(|c: char| c.is_ascii_digit() || c == '*') {
                continue;
            }
            for part in list.split(',') {
                let Some(ids) = range(part.trim()) else {
                    let forms = "write ids from 0 as `7`, `1..=40`, `3, 5`, `*` or `TILESET:7`";
                    return Err(Error::setting(key, format!("`{}` names no ids; {forms}", part.trim())));
                };
                let clashes = |other: &Entry| {
                    let crosses = |a: &RangeInclusive<u32>, b: &RangeInclusive<u32>| {
                        a == b || (a.start() < b.start() && b.start() <= a.end() && a.end() < b.end())
                    };
                    let overlap = crosses(&ids, &other.ids) || crosses(&other.ids, &ids);
                    overlap && other.scope.as_deref() == scope && other.meaning != meaning
                };
                if let Some(other) = entries.iter().find(|other| clashes(other)) {
                    let id = ids.start().max(other.ids.start());
                    return Err(Error::setting(key, format!("id {id} is already `{}`", other.meaning.name())));
                }
                entries.push(Entry { scope: scope.map(str::to_owned), ids, meaning });
            }
        }
        entries.order_by_key(|entry| (entry.ids.end() - entry.ids.start(), entry.scope.is_none()));
        Ok(Self { entries })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The meaning of `id`, which is `within.1` inside the tileset or layer `within.0`.
    /// `*` is left to [`IdMap::rest`], since anything else that is known about a tile comes before it.
    pub(super) fn get(&self, id: u32, within: Option<(&str, u32)>) -> Option<Meaning> {
        let matches = |entry: &&Entry| match &entry.scope {
            None => entry.ids.contains(&id),
            Some(scope) => within.is_some_and(|(name, id)| name == scope && entry.ids.contains(&id)),
        };
        self.entries.iter().filter(|entry| entry.ids != EVERY_ID).find(matches).map(|entry| entry.meaning)
    }

    pub(super) fn rest(&self, scope: Option<&str>) -> Option<Meaning> {
        let applies =
            |entry: &&Entry| entry.ids == EVERY_ID && (entry.scope.is_none() || entry.scope.as_deref() == scope);
        self.entries.iter().find(applies).map(|entry| entry.meaning)
    }
}

const EVERY_ID: RangeInclusive<u32> = 0..=u32::MAX;

fn range(text: &str) -> Option<RangeInclusive<u32>> {
    let number = |text: &str| text.trim().parse::<u32>().ok();
    let ids = match text.split_once("..") {
        None if text == "*" => EVERY_ID,
        None => number(text)?..=number(text)?,
        Some((first, end)) => match end.strip_prefix('=') {
            Some(last) => number(first)?..=number(last)?,
            None => number(first)?..=number(end)?.checked_sub(1)?,
        },
    };
    (!ids.is_empty()).then_some(ids)
}

/// Rising ids as the keys above spell them, such as `1..=3, 7`.
pub(super) fn as_ranges(ids: &[u32]) -> String {
    let runs = ids.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}..={last}"),
        _ => run[0].to_string(),
    });
    super::draft::listed(runs)
}
