//! The way out: strict sets from home to the first other floor, with heights and vertical speeds kept apart.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::leg::{Leg, Stepper};
use crate::platformer::relaxed::state_set::{Phase, StateSet};
use crate::platformer::relaxed::zones::Zone;
use crate::platformer::span::Span;

/// A set that has grown this often is given its whole strip, so that none creeps on for long.
const MAX_GROWTHS: u8 = 16;
/// They take about 250 bytes each.
const MAX_SETS: usize = 1_000_000;

/// The sizes below which heights, and vertical speeds, may be taken for the same.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    pub y: i64,
    pub vy: i64,
}

/// Sets are merged if they agree in this.
#[derive(PartialEq, Eq, Hash)]
struct Kind {
    zone: Zone,
    ends: [i32; 4],
    counts: [u16; 3],
    phase: Phase,
}

/// The order of a flight.
pub(super) type Rank = (bool, Reverse<u16>, Reverse<u16>, i32, i32);

pub(super) fn rank(set: &StateSet) -> Rank {
    let row = (set.y.min >> 8) as i32;
    (set.phase != Phase::Grounded, Reverse(set.air_jumps), Reverse(set.coyote), set.vy.min as i32, row)
}

pub(super) struct Flights {
    /// The first are those that it started from.
    pub sets: Vec<(Zone, StateSet)>,
    by_kind: FxHashMap<Kind, u32>,
    grain: Grain,
}

impl Flights {
    /// Follows `starts` through all sets in the air that `is_wanted` accepts. `None` if that takes more than `steps`.
    pub fn from(
        starts: Vec<(Zone, StateSet)>,
        stepper: &mut Stepper,
        grain: Grain,
        is_wanted: impl Fn(Zone, &StateSet) -> bool,
        steps: &mut u64,
    ) -> Option<Self> {
        let mut queue: BinaryHeap<_> =
            (0..).zip(&starts).map(|(index, (_, set))| Reverse((rank(set), index))).collect();
        // For each set, whether it waits for a step, and how often it has grown after one.
        let (mut marks, legs) = (vec![(true, 0u8); starts.len()], &mut Vec::<Leg>::new());
        let mut flights = Self { sets: starts, by_kind: FxHashMap::default(), grain };
        while let Some(Reverse((_, from))) = queue.pop() {
            marks[from].0 = false;
            stepper.step(&flights.sets[from], legs);
            *steps = steps.checked_sub(1 + legs.len() as u64 / 4).filter(|_| marks.len() < MAX_SETS)?;
            for (zone, set) in legs.iter().filter_map(|leg| leg.to).filter(|(_, set)| set.phase != Phase::Grounded) {
                if flights.holder(zone, &set).is_some() || !is_wanted(zone, &set) {
                    continue;
                }
                let index = *flights.by_kind.entry(flights.kind(zone, &set)).or_insert(marks.len() as u32) as usize;
                if index == marks.len() {
                    flights.sets.push((zone, set));
                    marks.push((false, 0));
                }
                let (known, (is_waiting, growths)) = (&mut flights.sets[index].1, &mut marks[index]);
                known.absorb(&set);
                if !std::mem::replace(is_waiting, true) {
                    *growths = growths.saturating_add(1);
                    queue.push(Reverse((rank(known), index)));
                }
                if *growths > MAX_GROWTHS {
                    known.x = stepper.model.layout.strips.extent(zone.0);
                }
            }
        }
        Some(flights)
    }

    fn kind(&self, zone: Zone, set: &StateSet) -> Kind {
        let bins = |span: Span, size: i64| [span.min, span.max].map(|end| end.div_euclid(size) as i32);
        let ([top, bottom], [slowest, fastest]) = (bins(set.y, self.grain.y), bins(set.vy, self.grain.vy));
        Kind {
            zone,
            ends: [top, bottom, slowest, fastest],
            counts: [set.coyote, set.air_jumps, set.lock],
            phase: set.phase,
        }
    }

    /// The set that stands for one that a step yields, unless that was not wanted.
    pub fn holder(&self, zone: Zone, set: &StateSet) -> Option<usize> {
        self.by_kind.get(&self.kind(zone, set)).map(|&index| index as usize).filter(|&it| self.sets[it].1.holds(set))
    }
}
