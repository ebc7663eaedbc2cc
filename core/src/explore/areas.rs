//! Which place to go on from. Places are gathered into areas in several ways, and each area keeps its *wear*: how much
//! it has been tried, passed through and died in. The least worn are the edge of what is known.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::dice::Dice;
use super::engine::Point;
use super::session::GameSettings;

// Wear, for one of each.
const A_TRY: f64 = 20.0;
const A_CELLS_TIME_PLAYED: f64 = 3.3;
const A_VISIT: f64 = 30.0;
const A_DOOMED_VISIT: f64 = 15.0;
const A_CELL_FROM_THE_GOAL: f64 = 16.0;
/// In a contest for the furthest area, so much wear is worth a cell.
const WEAR_OF_A_CELL: f64 = 150.0;
/// The chance that it is only among those with one progress, since those that have spent a dash always get furthest.
const WITHIN_A_PROGRESS: f64 = 0.6;
const MAX_CONTESTANTS: u32 = 200;

pub(super) type PlaceId = u32;

/// The ways to gather places.
const CELLS: usize = 0;
const BLOCKS: usize = 1;
const BLOCKS_WITH_ANY_PROGRESS: usize = 2;
const PROGRESSES: usize = 3;

/// The area that a place has in each.
pub(super) type Membership = [u32; 4];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pick {
    /// For a choice that must be made where every run passes.
    AnyCell,
    /// New places go on turning up where the runs are still getting better.
    NewestPlace,
    LeastWornCell,
    /// Whatever its progress, for a game whose progress takes very many values.
    LeastWornBlock,
    /// So that a new key gets its turn at once.
    LeastWornProgress,
    /// With the distance to the goal as wear.
    TowardsTheGoal,
    /// These two never tire of the best areas, where the others spread their tries ever more evenly.
    FurthestFromTheStart,
    NearestToTheGoal,
}

/// The lowest first. Wear mostly rises, so an entry is brought up to date only when it comes to the front.
#[derive(Default)]
struct Queue(BinaryHeap<Reverse<(u64, u32, u32)>>);

impl Queue {
    /// Among equals, the newest comes first.
    fn add(&mut self, id: u32) {
        self.0.push(Reverse((0, !id, id)));
    }

    fn lowest(&mut self, wear: impl Fn(u32) -> f64, dice: &mut Dice) -> u32 {
        loop {
            let mut front = self.0.peek_mut().expect("no area is empty");
            let Reverse((known, order, id)) = *front;
            match wear(id) as u64 {
                now if now <= known => return id,
                now => *front = Reverse((now, if known == 0 { order } else { dice.below(u32::MAX) }, id)),
            }
        }
    }
}

#[derive(Default)]
struct Area {
    wear: f64,
    visits: u32,
    last_visitor: u64,
    progress: u32,
    /// In cells.
    from_start: f64,
    to_goal: f64,
    places: Queue,
}

#[derive(Default)]
struct Gathering {
    by_key: FxHashMap<([i32; 2], u32), u32>,
    areas: Vec<Area>,
    queue: Queue,
}

#[derive(Default)]
pub(super) struct Areas {
    gatherings: [Gathering; 4],
    /// Of cells.
    towards_the_goal: Queue,
    places: u32,
}

fn key_of(gathering: usize, settings: &GameSettings, point: Point) -> ([i32; 2], u32) {
    match gathering {
        CELLS => (settings.square_of(point, 1.0), point.progress),
        BLOCKS => (settings.square_of(point, 2.0), point.progress),
        BLOCKS_WITH_ANY_PROGRESS => (settings.square_of(point, 2.0), 0),
        _ => ([0; 2], point.progress),
    }
}

impl Areas {
    pub(super) fn blocks(&self) -> usize {
        self.gatherings[BLOCKS].areas.len()
    }

    pub(super) fn add(
        &mut self,
        settings: &GameSettings,
        (place, point): (PlaceId, Point),
        to_goal: f64,
    ) -> Membership {
        self.places += 1;
        std::array::from_fn(|index| {
            let Gathering { by_key, areas, queue } = &mut self.gatherings[index];
            let id = *by_key.entry(key_of(index, settings, point)).or_insert(areas.len() as u32);
            if id as usize == areas.len() {
                areas.push(Area { progress: point.progress, from_start: f64::INFINITY, to_goal, ..Area::default() });
                queue.add(id);
                if index == CELLS {
                    self.towards_the_goal.add(id);
                }
            }
            areas[id as usize].places.add(place);
            id
        })
    }

    fn each(&mut self, membership: Membership) -> impl Iterator<Item = &mut Area> {
        self.gatherings.iter_mut().zip(membership).map(|(gathering, id)| &mut gathering.areas[id as usize])
    }

    /// Each `visitor` counts once for an area. Gives how much of a find the visit is, from 1 for a new cell down to 0.
    pub(super) fn visit(&mut self, membership: Membership, visitor: u64, is_doomed: bool) -> f64 {
        let mut find = 0.0;
        for (index, area) in self.each(membership).enumerate() {
            if std::mem::replace(&mut area.last_visitor, visitor) != visitor {
                area.visits += 1;
                area.wear += A_VISIT + if is_doomed { A_DOOMED_VISIT } else { 0.0 };
                find += if index == CELLS { 1.0 / (f64::from(area.visits) * f64::from(area.visits)) } else { 0.0 };
            }
        }
        find
    }

    /// The shorter of `cells` and the shortest way known from the start to a place's cell, which is kept.
    pub(super) fn measure(&mut self, membership: Membership, cells: f64) -> f64 {
        let known = &mut self.gatherings[CELLS].areas[membership[CELLS] as usize].from_start;
        *known = if cells < *known { cells } else { *known };
        // Else a run that stays in one cell would never get any further.
        if cells < *known + 1.0 { cells } else { *known + 1.0 }
    }

    /// For a leg from one of their places, which took as long as moving so many `cells` would.
    pub(super) fn charge(&mut self, membership: Membership, cells: f64) {
        self.each(membership).for_each(|area| area.wear += cells * A_CELLS_TIME_PLAYED);
    }

    /// That of the block around a point, in visits.
    pub(super) fn wear_at(&self, settings: &GameSettings, point: Point) -> f64 {
        let Gathering { by_key, areas, queue: _ } = &self.gatherings[BLOCKS];
        by_key.get(&key_of(BLOCKS, settings, point)).map_or(0.0, |&id| areas[id as usize].wear / A_VISIT)
    }

    /// The least worn place of the area that `pick` gives. Tell [`Areas::count_a_try`] of it.
    pub(super) fn choose(&mut self, pick: Pick, wear_of_place: impl Fn(PlaceId) -> f64, dice: &mut Dice) -> PlaceId {
        let Gathering { areas, queue, by_key: _ } = &mut self.gatherings[match pick {
            Pick::LeastWornBlock => BLOCKS_WITH_ANY_PROGRESS,
            Pick::LeastWornProgress => PROGRESSES,
            Pick::AnyCell
            | Pick::NewestPlace
            | Pick::LeastWornCell
            | Pick::TowardsTheGoal
            | Pick::FurthestFromTheStart
            | Pick::NearestToTheGoal => CELLS,
        }];
        let area = |id: u32| &areas[id as usize];
        let id = match pick {
            Pick::NewestPlace => return self.places - dice.of_any_size(self.places),
            Pick::AnyCell => dice.below(areas.len() as u32),
            Pick::TowardsTheGoal => {
                self.towards_the_goal.lowest(|id| area(id).wear + area(id).to_goal * A_CELL_FROM_THE_GOAL, dice)
            }
            Pick::FurthestFromTheStart => contest(areas, |area| -area.from_start, dice),
            Pick::NearestToTheGoal => contest(areas, |area| area.to_goal, dice),
            Pick::LeastWornCell | Pick::LeastWornBlock | Pick::LeastWornProgress => {
                queue.lowest(|id| area(id).wear, dice)
            }
        };
        areas[id as usize].places.lowest(wear_of_place, dice)
    }

    pub(super) fn count_a_try(&mut self, membership: Membership) {
        self.each(membership).for_each(|area| area.wear += A_TRY);
    }
}

/// The best of a few areas or of many, with the newest more likely to take part.
fn contest(areas: &[Area], cells: impl Fn(&Area) -> f64, dice: &mut Dice) -> u32 {
    let count = areas.len() as u32;
    let contestants = dice.of_any_size(count.min(MAX_CONTESTANTS)) + (count / 16).min(16);
    let progress = dice.chance(WITHIN_A_PROGRESS).then(|| areas[(count - dice.of_any_size(count)) as usize].progress);
    let is_out = |id: u32| progress.is_some_and(|progress| areas[id as usize].progress != progress);
    let drawn =
        (0..contestants).map(|_| if dice.chance(0.5) { dice.below(count) } else { count - dice.of_any_size(count) });
    let score = |id: u32| cells(&areas[id as usize]) + areas[id as usize].wear / WEAR_OF_A_CELL;
    drawn.min_by(|&one, &other| is_out(one).cmp(&is_out(other)).then(score(one).total_cmp(&score(other)))).unwrap_or(0)
}
