//! A lower bound on the steps to a win: the best round of the gifts that every win takes, as if all were open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::allowance::{Allowance, OverBudget};
use super::graph::Graph;
use crate::map::bit_set::BitSet;
use crate::map::flood::{Next, flood};
use crate::things::{Effect, Need, Progress};

/// The most gifts in a round, whose table has a row for each set of them.
pub(super) const MAX_STOPS: usize = 12;
const MAX_LOCKS: usize = 64;
/// No way at all. Two of these can be added.
pub(super) const FAR: u32 = u32::MAX / 2;
const UNKNOWN: u32 = u32::MAX;

/// For each spot, the links that it gets to over plain floor, with the steps to their far ends.
pub(super) type Hops = Vec<Vec<(usize, u32)>>;

/// One door, or all the gates of an item.
struct Lock {
    item: usize,
    door: Option<u32>,
    /// What lies behind it.
    cut_off_gifts: BitSet,
    cuts_off_goal: bool,
}

/// The gifts that every win takes, and the locks that may make it so.
pub(super) struct Errands {
    pub gifts: Vec<u32>,
    locks: Vec<Lock>,
}

fn gifts_of<'a>(graph: &'a Graph, link: usize) -> impl Iterator<Item = u32> + 'a {
    graph.links[link].acting.iter().filter_map(|&part| match graph.board.effect(part) {
        Effect::Gift { bit, .. } => Some(bit),
        _ => None,
    })
}

impl Lock {
    fn new(graph: &Graph, item: usize, door: Option<u32>, all_gifts: &BitSet) -> Self {
        let effect = door.map_or(Effect::Gate { item }, |bit| Effect::Door { bit, item });
        let is_clear =
            |link: &&usize| graph.links[**link].crossing.ahead.iter().all(|&part| graph.board.effect(part) != effect);
        let (mut is_seen, mut taken, mut has_goal) = (vec![false; graph.nodes.len()], graph.start.1.clone(), false);
        flood(&mut [graph.start.0].into(), Next::Newest, |node: usize| {
            (!std::mem::replace(&mut is_seen[node], true)).then(|| {
                let links = graph.nodes[node].onward.iter().filter(is_clear);
                has_goal |= graph.nodes[node].is_at_goal;
                links.clone().flat_map(|&link| gifts_of(graph, link)).for_each(|bit| _ = taken.insert(bit));
                links.map(|&link| graph.links[link].target)
            })
        });
        Self { item, door, cut_off_gifts: all_gifts.without(&taken), cuts_off_goal: !has_goal }
    }
}

impl Errands {
    pub fn of(graph: &Graph) -> Self {
        let (items, mut all_gifts, mut needed) = (&graph.board.items, graph.board.start(), graph.board.start());
        items.iter().for_each(|item| all_gifts.add_all(&item.gifts));
        let locks = items.iter().enumerate().flat_map(|(number, item)| {
            item.doors.iter().map(Some).chain(item.has_gate.then_some(None)).map(move |door| (number, door))
        });
        let locks: Vec<_> =
            locks.take(MAX_LOCKS).map(|(item, door)| Lock::new(graph, item, door, &all_gifts)).collect();
        loop {
            let before = needed.clone();
            for (number, item) in items.iter().enumerate() {
                let passed = locks
                    .iter()
                    .filter(|it| it.item == number && (it.cuts_off_goal || it.cut_off_gifts.count_among(&before) > 0));
                let spent = passed.clone().filter(|lock| lock.door.is_some()).count() as u32;
                let demand = match item.need {
                    Some(Need::All) => u32::MAX,
                    Some(Need::Count(kept)) => kept.saturating_add(spent),
                    None => spent,
                };
                if demand.max(passed.count().min(1) as u32) >= item.gifts.count() {
                    needed.add_all(&item.gifts);
                }
            }
            if needed == before {
                return Self { gifts: needed.without(&graph.start.1).iter().collect(), locks };
            }
        }
    }
}

/// A gift of the round.
struct Stop {
    bit: u32,
    /// The spots in which the walker is when it takes it.
    spots: Vec<usize>,
    /// From each spot.
    steps: Vec<u32>,
    /// A bit for each lock that it lies behind.
    locks: u64,
}

/// Locks that each take a gift of one item.
struct Toll {
    locks: u64,
    /// The stops that give the item, and how many other gifts do.
    stops: usize,
    others: u32,
}

pub(super) struct Estimate {
    stops: Vec<Stop>,
    to_goal: Vec<u32>,
    tolls: Vec<Toll>,
    /// From each stop to each stop, and then to the goal.
    between: Vec<Vec<u32>>,
    /// For each set of stops that are done, and each stop: the steps to a win once it has gone there next.
    rest: Vec<[u32; MAX_STOPS]>,
}

/// From each spot to one of `targets`. `back` has the hops by where they end, each with where it starts.
fn steps_to(back: &Hops, targets: &[usize]) -> Vec<u32> {
    let mut steps = vec![FAR; back.len()];
    let mut waiting: BinaryHeap<_> = targets.iter().map(|&target| Reverse((0, target))).collect();
    while let Some(Reverse((count, node))) = waiting.pop() {
        if count < steps[node] {
            steps[node] = count;
            waiting.extend(
                back[node].iter().filter(|hop| steps[hop.0] == FAR).map(|&(from, more)| Reverse((count + more, from))),
            );
        }
    }
    steps
}

impl Estimate {
    pub fn new(graph: &Graph, hops: &Hops, errands: &Errands, allowance: &Allowance) -> Result<Self, OverBudget> {
        let mut back = vec![Vec::new(); hops.len()];
        for (from, hops) in hops.iter().enumerate() {
            allowance.look(hops.len() * MAX_STOPS)?;
            hops.iter().for_each(|&(link, steps)| back[graph.links[link].target].push((from, steps)));
        }
        let locks_where = |is_so: &dyn Fn(&Lock) -> bool| {
            errands.locks.iter().rev().fold(0, |bits, lock| bits << 1 | u64::from(is_so(lock)))
        };
        let stop = |&bit: &u32| {
            let links = (0..graph.links.len()).filter(|&link| gifts_of(graph, link).any(|gift| gift == bit));
            let spots: Vec<_> = links.map(|link| graph.links[link].target).collect();
            Stop {
                bit,
                steps: steps_to(&back, &spots),
                spots,
                locks: locks_where(&|lock| lock.cut_off_gifts.contains(bit)),
            }
        };
        let stops: Vec<_> =
            errands.gifts.iter().step_by(errands.gifts.len().div_ceil(MAX_STOPS).max(1)).map(stop).collect();
        let to_goal = steps_to(&back, &Vec::from_iter((0..hops.len()).filter(|&node| graph.nodes[node].is_at_goal)));
        let between = stops.iter().map(|from| {
            let fewest = |steps: &Vec<u32>| from.spots.iter().map(|&spot| steps[spot]).min().unwrap_or(FAR);
            stops.iter().map(|to| &to.steps).chain([&to_goal]).map(fewest).collect()
        });
        let tolls = graph.board.items.iter().enumerate().flat_map(|(number, item)| {
            let giving =
                stops.iter().rev().fold(0, |bits: usize, stop| bits << 1 | usize::from(item.gifts.contains(stop.bit)));
            [false, true].map(|is_door| Toll {
                locks: locks_where(&|lock| lock.item == number && lock.door.is_some() == is_door),
                stops: giving,
                others: item.gifts.count() - giving.count_ones(),
            })
        });
        let (between, tolls) = (between.collect(), tolls.filter(|toll| toll.locks != 0).collect());
        Ok(Self { rest: vec![[UNKNOWN; MAX_STOPS]; 1 << stops.len()], stops, to_goal, tolls, between })
    }

    fn rest_after(&mut self, done: usize) -> [u32; MAX_STOPS] {
        if self.rest[done][0] == UNKNOWN {
            let (count, is_done) = (self.stops.len(), |stop: &usize| done >> stop & 1 == 1);
            let passed = (0..count).filter(is_done).fold(0, |locks, stop| locks | self.stops[stop].locks);
            self.rest[done] = [FAR; MAX_STOPS];
            for next in (0..count).filter(|stop| !is_done(stop)) {
                let (locks, after) = (passed | self.stops[next].locks, done | 1 << next);
                if self
                    .tolls
                    .iter()
                    .any(|toll| (locks & toll.locks).count_ones() > (done & toll.stops).count_ones() + toll.others)
                {
                    continue;
                }
                self.rest[done][next] = match after.count_ones() as usize == count {
                    true => self.between[next][count],
                    false => self
                        .rest_after(after)
                        .iter()
                        .zip(&self.between[next][..count])
                        .map(|(rest, steps)| rest + steps)
                        .fold(FAR, u32::min),
                };
            }
        }
        self.rest[done]
    }

    /// [`FAR`] if there is no win.
    pub fn steps_from(&mut self, spot: usize, progress: &Progress) -> u32 {
        let done = self.stops.iter().rev().fold(0, |bits, stop| bits << 1 | usize::from(progress.contains(stop.bit)));
        if done == self.rest.len() - 1 {
            return self.to_goal[spot];
        }
        self.rest_after(done).iter().zip(&self.stops).map(|(rest, stop)| rest + stop.steps[spot]).fold(FAR, u32::min)
    }
}
