//! One number taken from every map: its histogram, and the seeds at either end.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tileproof_core::body::{Inputs, Keys};
use tileproof_core::{Shapes, Tile};

use super::counts::{Counts, resolution};
use crate::examined::Examined;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Quantity {
    /// Presses of the jump button in the witness.
    Jumps,
    /// How long the witness takes to the goal. Its inputs go on for a while, in case a body is late.
    Milliseconds,
    /// The cells that hold this tile, out of [`Quantity::WHOLE`].
    TileShare(Tile),
    /// The same for a shape, which is given as its standard tile.
    ShapeShare(Tile),
}

impl Quantity {
    pub(crate) const WHOLE: u64 = 10_000;

    fn of(self, seen: &Examined, winning_tick: Option<u64>) -> Option<u64> {
        let (level, witness) = (&seen.level, seen.first_witness());
        if seen.play.as_ref().is_some_and(|play| play.corner.is_some()) {
            return None;
        }
        // Rounded up, so that only a map without the tile has a share of 0.
        let share = |cells: usize| (cells as u64 * Self::WHOLE).div_ceil(level.grid.cells().len().max(1) as u64);
        Some(match self {
            Self::Jumps => presses(witness?, winning_tick.unwrap_or(u64::MAX)),
            Self::Milliseconds => winning_tick? * 1000 / u64::from(seen.hz),
            Self::TileShare(tile) => share(level.grid.count(tile)),
            Self::ShapeShare(shape) if level.shapes == Shapes::standard() => share(level.grid.count(shape)),
            Self::ShapeShare(shape) => {
                share(level.grid.cells().iter().filter(|&&tile| level.shapes.of(tile).tile() == shape).count())
            }
        })
    }
}

/// In the first so many `ticks`.
fn presses(inputs: &Inputs, ticks: u64) -> u64 {
    let (mut was_held, mut played) = (false, 0);
    let words = inputs.words().take_while(|&(_, length)| {
        played += u64::from(length);
        played - u64::from(length) < ticks
    });
    let held = words.map(|(keys, _)| keys.contains(Keys::JUMP));
    held.map(|is_held| u64::from(!std::mem::replace(&mut was_held, is_held) & is_held)).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Extreme {
    pub(crate) value: u64,
    /// The lowest that has it.
    pub(crate) seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Measure {
    pub(crate) quantity: Quantity,
    pub(crate) name: String,
    /// Seeds by value.
    pub(crate) counts: Counts,
    /// The least and the most, if any seed was measured.
    pub(crate) extremes: Option<[Extreme; 2]>,
}

impl Measure {
    pub(super) fn new(quantity: Quantity, name: &str) -> Self {
        Self { quantity, name: name.to_owned(), counts: Counts::default(), extremes: None }
    }

    pub(super) fn add(&mut self, seen: &Examined, winning_tick: Option<u64>) {
        if let Some(value) = self.quantity.of(seen, winning_tick) {
            self.record(Extreme { value, seed: seen.seed });
        }
    }

    fn record(&mut self, one: Extreme) {
        self.counts.add(one.value, 1);
        self.widen([one; 2]);
    }

    fn widen(&mut self, [low, high]: [Extreme; 2]) {
        let [least, most] = self.extremes.get_or_insert([low, high]);
        *least = std::cmp::min_by_key(*least, low, |extreme| (extreme.value, extreme.seed));
        *most = std::cmp::max_by_key(*most, high, |extreme| (extreme.value, Reverse(extreme.seed)));
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.counts.iter().for_each(|(value, seeds)| self.counts.add(value, seeds));
        other.extremes.into_iter().for_each(|extremes| self.widen(extremes));
    }

    /// The narrowest bar that a histogram of it can have.
    pub(crate) fn resolution(&self) -> u64 {
        self.extremes.map_or(1, |[_, most]| resolution(most.value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measured(values: impl Iterator<Item = (u64, u64)>) -> Measure {
        let mut measure = Measure::new(Quantity::Jumps, "");
        values.for_each(|(seed, value)| measure.record(Extreme { value, seed }));
        measure
    }

    #[test]
    fn parts_merge_to_the_whole_and_ties_go_to_the_lowest_seed() {
        let all = || (0..3000).map(|seed| (seed, (seed * 7 + 3) % 500 * 31));
        let part = |third| measured(all().rev().filter(|(seed, _)| seed % 3 == third));
        let mut merged = part(2);
        [0, 1].into_iter().for_each(|third| merged.merge(part(third)));
        assert_eq!(merged, measured(all()));
        assert_eq!(merged.extremes.unwrap().map(|extreme| (extreme.value, extreme.seed)), [(0, 71), (15_469, 428)]);
    }

    #[test]
    fn a_held_button_is_one_press_and_none_counts_after_the_goal() {
        let inputs = "3J 4RJ 2R 1LJ 5- 9J".parse().unwrap();
        assert_eq!([15, 16, u64::MAX].map(|ticks| presses(&inputs, ticks)), [2, 3, 3]);
    }
}
