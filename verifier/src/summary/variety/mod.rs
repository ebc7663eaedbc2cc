//! What a generator really makes, for the page: measures of its maps, how many repeat, and pictures of some.

mod counts;
mod distinct;
mod measure;
mod timer;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use counts::Counts;
pub(crate) use distinct::{Copies, Distinct};
pub(crate) use measure::{Extreme, Measure, Quantity};
use serde::{Deserialize, Serialize};
use tileproof_core::Shape;
use tileproof_core::internal::Gather;
pub(crate) use timer::Timer;

use super::{Lowest, Summary};
use crate::examined::Examined;
use crate::picture::Illustration;
use crate::recipe::Recipe;

/// The most tiles whose shares are measured. They are those with the lowest ids.
const MAX_TILES: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Variety {
    pub(crate) measures: Vec<Measure>,
    pub(crate) distinct: Distinct,
    /// Seeds that passed.
    pub(crate) gallery: Lowest<u64, (), 12>,
    /// Of the seeds that the summary names. A checkpoint may lack some.
    pub(crate) illustrations: BTreeMap<u64, Illustration>,
}

impl Variety {
    pub(super) fn new(recipe: &Recipe) -> Self {
        let jumps = recipe.appearance().filter(|it| it.side_view).map(|_| Measure::new(Quantity::Jumps, "jumps"));
        let time = recipe.solver().map(|_| Measure::new(Quantity::Milliseconds, "time to finish"));
        Self { measures: jumps.into_iter().chain(time).chain(shares(recipe)).collect(), ..Self::default() }
    }

    pub(super) fn add(&mut self, seen: &Examined, winning_tick: Option<u64>) {
        let Ok(digest) = &seen.digest else { return };
        self.distinct.add(digest, seen.seed);
        self.measures.iter_mut().for_each(|measure| measure.add(seen, winning_tick));
        if seen.passed() {
            self.gallery.offer(seen.seed, || ());
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for theirs in other.measures {
            match self.measures.iter_mut().find(|ours| ours.quantity == theirs.quantity) {
                Some(ours) => ours.merge(theirs),
                None => self.measures.push(theirs),
            }
        }
        self.distinct.merge(other.distinct);
        self.gallery.merge(other.gallery);
        self.illustrations.extend(other.illustrations);
    }
}

/// The shares of the recipe's tiles, or of shapes if its levels may hold any tiles.
fn shares(recipe: &Recipe) -> Vec<Measure> {
    let named = recipe.tiles.iter().map(|tile| tile.id);
    let tiles: BTreeSet<_> = named.chain(recipe.rule_tiles().into_iter().flatten().copied()).gather();
    if tiles.len() > 1 && (recipe.pipeline().is_some() || recipe.solver().is_none()) {
        let share = |tile| Measure::new(Quantity::TileShare(tile), &recipe.tiles.name(tile));
        return tiles.into_iter().take(MAX_TILES).map(share).collect();
    }
    let name = |shape: Shape| if shape == Shape::None { "empty" } else { shape.name() };
    Shape::all().map(|shape| Measure::new(Quantity::ShapeShare(shape.tile()), name(shape))).collect()
}

impl Summary {
    /// The seeds worth a picture. Each is also among those of the part of the run that held it, so shards
    /// have drawn all that their union needs.
    fn notable_seeds(&self) -> BTreeSet<u64> {
        let Some(variety) = &self.variety else { return BTreeSet::new() };
        let examples = self.causes.values().chain(self.warnings.values()).flat_map(|group| group.examples.keys());
        let extremes =
            variety.measures.iter().flat_map(|measure| measure.extremes).flatten().map(|extreme| extreme.seed);
        examples.chain(variety.gallery.keys()).copied().chain(extremes).gather()
    }

    pub(super) fn drop_stale_illustrations(&mut self) {
        let notable = self.notable_seeds();
        if let Some(variety) = &mut self.variety {
            variety.illustrations.retain(|seed, _| notable.contains(seed));
        }
    }

    /// The notable seeds that have a level and no picture yet, each with its digest if that is on record.
    pub(crate) fn unillustrated(&self) -> BTreeMap<u64, Option<String>> {
        let groups = self.causes.values().chain(self.warnings.values());
        let digests: BTreeMap<_, _> =
            groups.flat_map(|group| group.examples.values()).map(|record| (record.seed, &record.digest)).gather();
        let is_drawn = |seed| self.variety.as_ref().is_some_and(|variety| variety.illustrations.contains_key(&seed));
        let wanted =
            self.notable_seeds().into_iter().filter(|&seed| !is_drawn(seed) && digests.get(&seed) != Some(&&None));
        wanted.map(|seed| (seed, digests.get(&seed).copied().cloned().flatten())).gather()
    }
}
