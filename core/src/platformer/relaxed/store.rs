//! The sets found so far, by zone, and those of them that are still to be stepped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::model::{MAX_AIR_JUMPS, Model};
use super::state_set::{Phase, StateSet};
use super::zones::Zone;
use crate::platformer::body::Body;

/// A set that has grown this often is given its whole zone, so that none creeps on for ever.
const MAX_GROWTHS: u8 = 64;

/// Sets of one zone are merged if they agree in this. Each tick of a flight has a kind of its own; were two
/// merged, the body would gain the later one's distance at the earlier one's height, again and again.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Kind {
    flight_tick: i32,
    /// How far it reaches each way, since a merge would give one set's reach the other's height.
    reach: (i32, i32),
    coyote: u16,
    air_jumps: u16,
    phase: Phase,
    rebound: i8,
    at_top_speed: bool,
}

impl Kind {
    fn of(set: &StateSet, body: &Body) -> Self {
        let StateSet { x, y, vy, coyote, air_jumps, phase, rebound, .. } = *set;
        let at_top_speed = vy.min == body.max_fall;
        let flight_tick = match vy.min {
            // The speed no longer tells ticks apart, but the height does.
            _ if at_top_speed => y.min.div_euclid((body.max_fall / 8).max(1)),
            ..=0 => vy.min.div_euclid(body.gravity),
            _ => vy.min / body.fall_gravity + 1,
        };
        let step = (body.run_speed / 2).max(body.tile / 64).max(1);
        let reach = ((x.min / step) as i32, (x.max / step) as i32);
        Self { flight_tick: flight_tick as i32, reach, coyote, air_jumps, phase, rebound, at_top_speed }
    }

    /// The order of stepping, which is that of a flight, so that a set is mostly complete by its turn.
    fn rank(self) -> u32 {
        let tick = if self.at_top_speed { i32::MAX } else { self.flight_tick }.clamp(i16::MIN.into(), i16::MAX.into());
        let jumps_spent = u32::from(MAX_AIR_JUMPS.saturating_sub(self.air_jumps));
        let coyote_spent = u32::from(255u16.saturating_sub(self.coyote));
        u32::from(self.phase != Phase::Grounded) << 31 | jumps_spent << 24 | coyote_spent << 16 | (tick + 0x8000) as u32
    }
}

struct Entry {
    set: StateSet,
    kind: Kind,
    growths: u8,
    queued: bool,
}

#[derive(Default)]
pub(super) struct Store {
    entries: Vec<Entry>,
    /// The entries that were dropped, whose places can be used again.
    vacant: Vec<u32>,
    /// The entries of each zone that has been reached, the oldest first.
    zones: FxHashMap<Zone, Vec<u32>>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// How many sets [`Store::add`] has compared.
    pub comparisons: u64,
}

impl Store {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn set(&self, index: u32) -> &StateSet {
        &self.entries[index as usize].set
    }

    pub fn has_reached(&self, zone: Zone) -> bool {
        self.zones.contains_key(&zone)
    }

    /// Notes a zone as reached, though no run goes on from it.
    pub fn mark(&mut self, zone: Zone) {
        self.zones.entry(zone).or_default();
    }

    /// The entries of `zone` that hold all of `set`, the newest first.
    pub fn holders(&self, zone: Zone, set: StateSet) -> impl Iterator<Item = u32> {
        let all = self.zones.get(&zone).map_or(&[][..], Vec::as_slice).iter().rev().copied();
        all.filter(move |&index| self.set(index).holds(&set))
    }

    /// Makes some entry hold `set`, and queues that entry if it had to change. Drops the entries that it holds.
    pub fn add(&mut self, model: &Model, zone: Zone, set: &StateSet) {
        let Self { entries, vacant, zones, queue, comparisons } = self;
        let in_zone = zones.entry(zone).or_default();
        let holder = in_zone.iter().rev().position(|&index| entries[index as usize].set.holds(set));
        *comparisons += holder.map_or(in_zone.len(), |place| place + 1) as u64;
        if holder.is_some() {
            return;
        }
        let mut added = Entry { set: *set, kind: Kind::of(set, model.body), growths: 0, queued: true };
        for place in (0..in_zone.len()).rev() {
            let entry = &mut entries[in_zone[place] as usize];
            if entry.kind == added.kind {
                added.set.absorb(&entry.set);
                added.growths = entry.growths.saturating_add(u8::from(!entry.queued));
            } else if !set.holds(&entry.set) {
                continue;
            }
            entry.queued = false;
            vacant.push(in_zone.remove(place));
        }
        if added.growths >= MAX_GROWTHS {
            (added.set.x, added.set.y) = (model.layout.strips.extent(zone.0), model.layout.bands.extent(zone.1));
        }
        let index = vacant.pop().unwrap_or(entries.len() as u32);
        in_zone.push(index);
        queue.push(Reverse((added.kind.rank(), index)));
        match entries.get_mut(index as usize) {
            Some(entry) => *entry = added,
            None => entries.push(added),
        }
    }

    /// `false` only if [`Store::next_to_step`] has nothing to give.
    pub fn has_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    /// A set that has changed since it was last stepped.
    pub fn next_to_step(&mut self) -> Option<StateSet> {
        loop {
            let Reverse((rank, index)) = self.queue.pop()?;
            let entry = &mut self.entries[index as usize];
            if entry.queued && entry.kind.rank() == rank {
                entry.queued = false;
                return Some(entry.set);
            }
        }
    }
}
