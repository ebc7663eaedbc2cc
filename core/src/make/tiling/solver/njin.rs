//! Attempts as the njin engine makes them: entropy in `f32`, ties broken by jitter, and no way back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::super::Tiling;
use super::Stop;
use super::sets::{Set, Sets};
use super::wave::Wave;
use crate::Counters;
use crate::make::random::Stream;

#[derive(Default)]
pub(super) struct NjinSearch {
    jitter: Vec<f32>,
    /// Open cells by [`NjinSearch::key`]. An entry stays behind when its cell changes.
    queue: BinaryHeap<Reverse<u64>>,
}

impl NjinSearch {
    pub(super) fn attempt(
        &mut self,
        wave: &mut Wave,
        tiling: &Tiling,
        stream: &mut Stream,
        counters: &mut Counters,
    ) -> Result<(), Stop> {
        self.jitter.resize(wave.cells().len(), 0.0);
        self.queue.clear();
        self.queue.reserve(2 * wave.cells().len());
        for y in 0..tiling.height {
            (0..tiling.width).for_each(|x| self.jitter[wave.index(x, y)] = stream.unit() * 0.0001);
        }
        self.refill(wave);
        while let Some(Reverse(key)) = self.queue.pop() {
            let index = key as u32 as usize;
            if self.key(wave, index) != Some(key) {
                continue;
            }
            wave.drop_unused_sets();
            counters.decisions += 1;
            wave.put(index, pick(&wave.sets, wave.get(index), stream.unit()));
            wave.propagate().map_err(Stop::Stuck)?;
            if self.queue.len() + wave.changes().len() > 2 * wave.cells().len() {
                self.refill(wave);
            } else {
                wave.changes().iter().for_each(|change| self.enqueue(wave, change.index as usize));
            }
            wave.commit();
        }
        Ok(())
    }

    fn refill(&mut self, wave: &Wave) {
        self.queue.clear();
        (0..wave.cells().len()).for_each(|index| self.enqueue(wave, index));
    }

    fn enqueue(&mut self, wave: &Wave, index: usize) {
        if let Some(key) = self.key(wave, index) {
            self.queue.push(Reverse(key));
        }
    }

    /// For an open cell, a number that sorts by entropy plus jitter, then in row order.
    fn key(&self, wave: &Wave, index: usize) -> Option<u64> {
        let set = Some(wave.get(index)).filter(|&set| wave.sets.is_open(set))?;
        let bits = (f32::from_bits(wave.sets.cached().rank(set)) + self.jitter[index]).to_bits();
        // Rounding can take an entropy just below 0.
        let sortable = if bits >> 31 == 1 { !bits } else { bits | 1 << 31 };
        Some(u64::from(sortable) << 32 | index as u64)
    }
}

pub(super) fn entropy(weights: impl Iterator<Item = f32>) -> f32 {
    let ln = |value: f32| libm::log(f64::from(value)) as f32;
    let (total, weighted_logs) =
        weights.fold((0.0, 0.0), |(total, logs), weight| (total + weight, logs + weight * ln(weight)));
    ln(total) - weighted_logs / total
}

fn pick(sets: &Sets, set: Set, unit: f32) -> Set {
    let weights = sets.rules.weights();
    let mut rest = unit * sets.members(set).fold(0.0, |total, tile| total + weights[tile]);
    let mut chosen = 0;
    for tile in sets.members(set) {
        (chosen, rest) = (tile, rest - weights[tile]);
        if rest <= 0.0 {
            break;
        }
    }
    chosen as Set + 1
}
