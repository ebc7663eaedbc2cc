//! A capped list that keeps the lowest keys, so that no way of splitting a run changes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lowest<K: Ord, V, const CAP: usize>(pub(crate) BTreeMap<K, V>);

impl<K: Ord, V, const CAP: usize> Default for Lowest<K, V, CAP> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord, V, const CAP: usize> Lowest<K, V, CAP> {
    /// Calls `value` only if the key is kept.
    pub(crate) fn offer(&mut self, key: K, value: impl FnOnce() -> V) {
        if self.0.len() < CAP || self.0.last_key_value().is_some_and(|(highest, _)| key < *highest) {
            self.0.entry(key).or_insert_with(value);
            if self.0.len() > CAP {
                self.0.pop_last();
            }
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, value)| self.offer(key, || value));
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= CAP
    }

    pub(crate) fn keys(&self) -> impl ExactSizeIterator<Item = &K> {
        self.0.keys()
    }

    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.0.values()
    }
}
