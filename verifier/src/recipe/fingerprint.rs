//! Digests of a recipe's settings, blind to comments, layout and the order of keys.
//! Locks and results store them, so the encoding never changes.

use tileproof_core::Digest;
use tileproof_core::internal::Order;
use toml::{Table, Value};

use crate::settings::{ABOUT_PLAY, NOT_ABOUT_MAPS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprints {
    /// Of the settings and rule files that can change a map.
    pub(crate) maps: Digest,
    /// Of those that can change a result.
    pub(crate) results: Digest,
    /// Of those that can change how long a seed takes.
    pub(crate) work: Digest,
    /// Of any other files that were read, such as a legend. What older releases stored does not cover these.
    pub(crate) other_files: Option<Digest>,
}

impl Fingerprints {
    /// `files` holds the text of each file that the recipe's rules name, and `read` that of every file behind it.
    pub(crate) fn of(recipe: &Table, files: &[String], mut read: Vec<String>) -> Self {
        read.retain(|text| !files.contains(text));
        let other_files = (!read.is_empty()).then(|| {
            let mut hasher = blake3::Hasher::new();
            feed(&mut hasher, &read.into());
            Digest(hasher.finalize().into())
        });
        let without = |recipe: &Table, ignored: &[&str]| {
            let mut hasher = blake3::Hasher::new();
            let mut kept = recipe.clone();
            kept.retain(|key, _| !ignored.contains(&key));
            feed(&mut hasher, &kept.into());
            for text in files {
                feed(&mut hasher, &text.as_str().into());
            }
            Digest(hasher.finalize().into())
        };
        Self {
            maps: without(&without_play(recipe), &NOT_ABOUT_MAPS),
            results: without(recipe, &["seeds"]),
            work: without(recipe, &["seeds", "name", "budget"]),
            other_files,
        }
    }

    /// Of everything that can change a map.
    pub(crate) fn maps_with_files(&self) -> Digest {
        self.other_files.map_or(self.maps, |files| Digest(blake3::hash(&[self.maps.0, files.0].concat()).into()))
    }
}

/// A game can change a map only if it makes them, and then not by the way that it is played.
fn without_play(recipe: &Table) -> Table {
    let mut kept = recipe.clone();
    if recipe.contains_key("generator") {
        kept.remove("game");
    } else if let Some(Value::Table(game)) = kept.get_mut("game") {
        game.retain(|key, _| !ABOUT_PLAY.contains(&key));
    }
    kept
}

fn feed(hasher: &mut blake3::Hasher, value: &Value) {
    let mut head = |tag: u8, number: u64| _ = hasher.update(&[tag]).update(&number.to_le_bytes());
    match value {
        Value::Integer(number) => head(b'i', *number as u64),
        Value::Float(number) if *number == (*number as i64) as f64 => head(b'i', *number as i64 as u64),
        Value::Float(number) => head(b'f', number.to_bits()),
        Value::Boolean(flag) => head(b'b', u64::from(*flag)),
        Value::Datetime(time) => feed(hasher, &time.to_string().into()),
        Value::String(text) => {
            // A checkout on Windows may differ in line ends alone.
            let text = text.replace("\r\n", "\n");
            head(b's', text.len() as u64);
            hasher.update(text.as_bytes());
        }
        Value::Array(items) => {
            head(b'a', items.len() as u64);
            items.iter().for_each(|item| feed(hasher, item));
        }
        Value::Table(table) => {
            head(b't', table.len() as u64);
            let mut entries: Vec<_> = table.iter().collect();
            entries.order_by_key(|(key, _)| *key);
            for (key, item) in entries {
                feed(hasher, &key.as_str().into());
                feed(hasher, item);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> Fingerprints {
        Fingerprints::of(&text.parse().unwrap(), &[], Vec::new())
    }

    #[test]
    fn only_meaning_counts() {
        let plain = of("[generator]\nwidth = 2\ncaves = 0.5");
        assert_eq!(plain, of("seeds = 4 # few\ngenerator = { caves = 5e-1, width = 2.0 }"));
        assert_ne!(plain.maps, of("[generator]\nwidth = 3\ncaves = 0.5").maps);
        let with_body = of("[generator]\nwidth = 2\ncaves = 0.5\n[body]");
        assert_eq!(plain.maps, with_body.maps);
        assert_ne!(plain.results, with_body.results);
    }
}
