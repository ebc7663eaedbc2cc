//! The bundles found so far, by zone, and those of them that are still to be stepped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::bundle::{Bundle, Phase};
use super::model::{MAX_AIR_JUMPS, Model};
use super::zones::Zone;
use crate::body::Body;

/// A bundle that has grown this often is given its whole zone, so that none creeps on for ever.
const MAX_GROWTHS: u8 = 64;
const NONE: u32 = u32::MAX;

/// Bundles of one zone are merged if they agree in this. Each tick of a flight has a kind of its own; were two
/// merged, the body would gain the later one's distance at the earlier one's height, again and again.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Kind {
    pace: i32,
    coyote: u16,
    air_jumps: u16,
    phase: Phase,
    kick: i8,
    at_top_speed: bool,
}

impl Kind {
    fn of(bundle: &Bundle, body: &Body) -> Self {
        let Bundle { y, vy, coyote, air_jumps, phase, kick, .. } = *bundle;
        let at_top_speed = vy.min == body.max_fall;
        let pace = match vy.min {
            // The speed no longer tells ticks apart, but the height does.
            _ if at_top_speed => y.min.div_euclid((body.max_fall / 8).max(1)),
            ..=0 => vy.min.div_euclid(body.gravity),
            _ => vy.min / body.fall_gravity + 1,
        };
        Self { pace: pace as i32, coyote, air_jumps, phase, kick, at_top_speed }
    }

    /// The order of stepping, which is that of a flight, so that a bundle is mostly complete by its turn.
    fn rank(self) -> u32 {
        let pace = if self.at_top_speed { i16::MAX.into() } else { self.pace.clamp(i16::MIN.into(), i16::MAX.into()) };
        let jumps_spent = u32::from(MAX_AIR_JUMPS.saturating_sub(self.air_jumps));
        let coyote_spent = u32::from(255u16.saturating_sub(self.coyote));
        u32::from(self.phase != Phase::Grounded) << 31 | jumps_spent << 24 | coyote_spent << 16 | (pace + 0x8000) as u32
    }
}

struct Entry {
    bundle: Bundle,
    kind: Kind,
    /// The next entry of the same zone.
    next: u32,
    growths: u8,
    queued: bool,
}

#[derive(Default)]
pub(super) struct Store {
    entries: Vec<Entry>,
    /// The first entry of each zone that has been reached.
    zones: FxHashMap<Zone, u32>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// How many bundles [`Store::add`] has compared.
    pub comparisons: u64,
}

impl Store {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bundle(&self, index: u32) -> &Bundle {
        &self.entries[index as usize].bundle
    }

    pub fn has_reached(&self, zone: Zone) -> bool {
        self.zones.contains_key(&zone)
    }

    /// Notes a zone as reached, though no run goes on from it.
    pub fn mark(&mut self, zone: Zone) {
        self.zones.entry(zone).or_insert(NONE);
    }

    /// The entries of `zone` that hold all of `bundle`.
    pub fn holders(&self, zone: Zone, bundle: Bundle) -> impl Iterator<Item = u32> {
        let exists = |index: u32| (index != NONE).then_some(index);
        let first = self.zones.get(&zone).copied().and_then(exists);
        std::iter::successors(first, move |&index| exists(self.entries[index as usize].next))
            .filter(move |&index| self.bundle(index).holds(&bundle))
    }

    /// Makes some entry hold `bundle`, and queues that entry if it had to change.
    pub fn add(&mut self, model: &Model, zone: Zone, bundle: &Bundle) {
        let first = self.zones.entry(zone).or_insert(NONE);
        let mut index = *first;
        while let Some(entry) = self.entries.get(index as usize) {
            self.comparisons += 1;
            if entry.bundle.holds(bundle) {
                return;
            }
            index = entry.next;
        }
        let kind = Kind::of(bundle, model.body);
        index = *first;
        while let Some(entry) = self.entries.get(index as usize).filter(|entry| entry.kind != kind) {
            index = entry.next;
        }
        if index == NONE {
            index = self.entries.len() as u32;
            let next = std::mem::replace(first, index);
            self.entries.push(Entry { bundle: *bundle, kind, next, growths: 0, queued: false });
        }
        let entry = &mut self.entries[index as usize];
        entry.bundle.absorb(bundle);
        if !std::mem::replace(&mut entry.queued, true) {
            self.queue.push(Reverse((kind.rank(), index)));
            entry.growths = entry.growths.saturating_add(1);
            if entry.growths == MAX_GROWTHS {
                entry.bundle.x = model.layout.strips.extent(zone.0);
                entry.bundle.y = model.layout.bands.extent(zone.1);
            }
        }
    }

    /// A bundle that has changed since it was last stepped.
    pub fn next_to_step(&mut self) -> Option<Bundle> {
        let Reverse((_, index)) = self.queue.pop()?;
        let entry = &mut self.entries[index as usize];
        entry.queued = false;
        Some(entry.bundle)
    }
}
