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
    /// How far it reaches each way, since a merge would give one bundle's reach the other's height.
    reach: (i32, i32),
    coyote: u16,
    air_jumps: u16,
    phase: Phase,
    kick: i8,
    at_top_speed: bool,
}

impl Kind {
    fn of(bundle: &Bundle, body: &Body) -> Self {
        let Bundle { x, y, vy, coyote, air_jumps, phase, kick, .. } = *bundle;
        let at_top_speed = vy.min == body.max_fall;
        let pace = match vy.min {
            // The speed no longer tells ticks apart, but the height does.
            _ if at_top_speed => y.min.div_euclid((body.max_fall / 8).max(1)),
            ..=0 => vy.min.div_euclid(body.gravity),
            _ => vy.min / body.fall_gravity + 1,
        };
        let grain = (body.run_speed / 2).max(body.tile / 64).max(1);
        Self {
            pace: pace as i32,
            reach: ((x.min / grain) as i32, (x.max / grain) as i32),
            coyote,
            air_jumps,
            phase,
            kick,
            at_top_speed,
        }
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
    /// The entries that were dropped, whose places can be used again.
    vacant: Vec<u32>,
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

    /// Makes some entry hold `bundle`, and queues that entry if it had to change. Drops the entries that it holds.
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
        let mut added =
            Entry { bundle: *bundle, kind: Kind::of(bundle, model.body), next: NONE, growths: 0, queued: true };
        let mut rest = std::mem::replace(first, NONE);
        let mut last_kept = NONE;
        while let Some(entry) = self.entries.get_mut(rest as usize) {
            let index = std::mem::replace(&mut rest, entry.next);
            if entry.kind == added.kind {
                added.bundle.absorb(&entry.bundle);
                added.growths = entry.growths.saturating_add(u8::from(!entry.queued));
            } else if !bundle.holds(&entry.bundle) {
                match self.entries.get_mut(std::mem::replace(&mut last_kept, index) as usize) {
                    Some(previous) => previous.next = index,
                    None => added.next = index,
                }
                continue;
            }
            entry.queued = false;
            self.vacant.push(index);
        }
        if let Some(entry) = self.entries.get_mut(last_kept as usize) {
            entry.next = NONE;
        }
        if added.growths >= MAX_GROWTHS {
            added.bundle.x = model.layout.strips.extent(zone.0);
            added.bundle.y = model.layout.bands.extent(zone.1);
        }
        *first = self.vacant.pop().unwrap_or(self.entries.len() as u32);
        self.queue.push(Reverse((added.kind.rank(), *first)));
        match self.entries.get_mut(*first as usize) {
            Some(entry) => *entry = added,
            None => self.entries.push(added),
        }
    }

    /// A bundle that has changed since it was last stepped.
    pub fn next_to_step(&mut self) -> Option<Bundle> {
        loop {
            let Reverse((rank, index)) = self.queue.pop()?;
            let entry = &mut self.entries[index as usize];
            if entry.queued && entry.kind.rank() == rank {
                entry.queued = false;
                return Some(entry.bundle);
            }
        }
    }
}
