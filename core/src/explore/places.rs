//! The places that have been reached, and the moments at which the game can be taken up again in each.
//!
//! A place is half a cell, a progress and a rough velocity.

use rustc_hash::FxHashMap;

use super::areas::{Areas, Membership, Pick, PlaceId};
use super::dice::Dice;
use super::engine::Point;
use super::guide::Guide;
use super::session::{GameSettings, Step};
use super::tree::{Moment, NodeId, ROOT, Tree};

/// As shares of the usual speed.
const SLOW: f64 = 0.15;
const FAST: f64 = 1.0;
const AT_REST: u8 = 12;
/// A visit is doomed if death follows within the time of so many cells, and a moment within so many.
const DOOMED_VISIT: f64 = 3.5;
const DOOMED_MOMENT: f64 = 0.89;

// A place's wear, for one of each.
const A_TRY: f64 = 25.0;
const A_VISIT: f64 = 75.0;
const A_DOOMED_VISIT: f64 = 9.7;
const A_DEATH: f64 = 12.0;
const BEING_DOOMED: f64 = 170.0;
/// Times the share of tries at its velocity that died, anywhere.
const A_DEADLY_VELOCITY: f64 = 160.0;
/// For a moment that is not saved, and for each cell's time that must be played again to get to it.
const NO_SAVE: f64 = 11.0;
const A_CELLS_TIME_TO_REPLAY: f64 = 18.0;

/// The chance that a visit takes the place of the latest moment, so that it comes at other times of a lift or an enemy.
const REFRESH: f64 = 0.19;
const REFRESH_FOR_EACH_TRY: f64 = 0.069;
const REFRESH_BY_A_SAVE: f64 = 0.46;
/// A way that is sooner by the time of so many cells is worth following up.
const MUCH_SOONER: f64 = 3.3;

pub(super) fn square_and_progress(settings: &GameSettings, point: Point) -> ([i32; 2], u32) {
    (settings.square_of(point, 0.5), point.progress)
}

pub(super) struct Place {
    pub soonest: Moment,
    pub latest: Moment,
    pub point: Point,
    /// Death followed soon after its moments.
    pub is_doomed: bool,
    /// In cells, by the shortest way known.
    pub from_start: f64,
    soonest_tick: u32,
    velocity: u8,
    wear: f64,
    replay_wear: f64,
    tries_of_latest: u32,
    membership: Membership,
}

/// Some ticks that have just been played.
pub(super) struct Leg<'a> {
    pub from: NodeId,
    /// Those that it survived.
    pub steps: &'a [Step],
    pub has_died: bool,
    /// Where it starts, in cells from the start. It is moved on to where it ends.
    pub from_start: f64,
    /// Its node, once something needs one.
    pub node: Option<NodeId>,
    pub ticks_a_cell: f64,
    /// How many ticks later than the soonest a moment may be.
    pub patience: f64,
}

impl Leg<'_> {
    pub(super) fn node(&mut self, tree: &mut Tree) -> NodeId {
        *self.node.get_or_insert_with(|| tree.add(self.from, self.steps.iter().copied()))
    }

    fn dies_within(&self, cells: f64, index: usize) -> bool {
        self.has_died && ((self.steps.len() - index) as f64) < cells * self.ticks_a_cell
    }
}

pub(super) struct Places<'a> {
    settings: &'a GameSettings,
    guide: Option<&'a Guide<'a>>,
    by_key: FxHashMap<(([i32; 2], u32), u8), PlaceId>,
    pub list: Vec<Place>,
    pub areas: Areas,
    /// Those that have been reached much sooner than before, the newest last.
    pub hastened: Vec<PlaceId>,
    /// For each velocity, the tries that died and all of them.
    deaths: [(f64, f64); 25],
    legs: u64,
}

impl<'a> Places<'a> {
    pub(super) fn new(settings: &'a GameSettings, guide: Option<&'a Guide<'a>>, start: Point) -> Self {
        let (by_key, list, areas, hastened) = Default::default();
        let mut places = Self { settings, guide, by_key, list, areas, hastened, deaths: [(1.0, 2.0); 25], legs: 0 };
        let id = places.add(start, AT_REST);
        let place = &mut places.list[id as usize];
        (place.soonest_tick, place.is_doomed, place.from_start) =
            (0, false, places.areas.measure(place.membership, 0.0));
        places
    }

    pub(super) fn clear(&mut self, start: Point) {
        *self = Self { deaths: self.deaths, ..Self::new(self.settings, self.guide, start) };
    }

    /// It has no moment yet, and so counts as doomed and as never reached.
    fn add(&mut self, point: Point, velocity: u8) -> PlaceId {
        let (id, (deaths, tries)) = (self.list.len() as PlaceId, self.deaths[usize::from(velocity)]);
        let to_goal = self.guide.map_or(0, |guide| guide.distance(self.settings.cell_of(point)));
        let none = Moment { node: ROOT, ticks: 0 };
        self.by_key.insert((square_and_progress(self.settings, point), velocity), id);
        self.list.push(Place {
            soonest: none,
            latest: none,
            point,
            is_doomed: true,
            from_start: 0.0,
            soonest_tick: u32::MAX,
            velocity,
            wear: deaths / tries * A_DEADLY_VELOCITY,
            replay_wear: 0.0,
            tries_of_latest: 0,
            membership: self.areas.add(self.settings, (id, point), to_goal.into()),
        });
        id
    }

    fn velocity(&self, from: Point, to: Point, ticks_a_cell: f64) -> u8 {
        let class = |units: f64| {
            let speed = units / self.settings.cell * ticks_a_cell;
            [-FAST, -SLOW, SLOW, FAST].iter().filter(|&&bound| speed > bound).count() as u8
        };
        if self.settings.controls.is_turn_based() { AT_REST } else { 5 * class(to.x - from.x) + class(to.y - from.y) }
    }

    /// Takes in all that a leg passed through, and gives how much of a find it was.
    pub(super) fn visit(&mut self, leg: &mut Leg<'_>, tree: &mut Tree, dice: &mut Dice) -> f64 {
        let (mut before, mut finds, mut first, known) = (tree.point(leg.from), 0.0, 0, self.list.len());
        let mut last = before;
        let key = |step: &Step| {
            let velocity = self.velocity(std::mem::replace(&mut before, step.point), step.point, leg.ticks_a_cell);
            (square_and_progress(self.settings, step.point), velocity)
        };
        let (keys, mut hastened): (Vec<_>, _) = (leg.steps.iter().map(key).collect(), None);
        self.legs += 1;
        for stay in keys.chunk_by(PartialEq::eq) {
            let (point, is_doomed) = (leg.steps[first].point, leg.dies_within(DOOMED_VISIT, first));
            let id = self.by_key.get(&stay[0]).copied().unwrap_or_else(|| self.add(point, stay[0].1));
            // The end of a leg is saved, and so costs nothing to go back to.
            let index = if first + stay.len() == keys.len() && !leg.has_died { keys.len() - 1 } else { first };
            if self.offer(id, leg, index, tree, dice) && (id as usize) < known {
                hastened = Some(id);
            }
            let has_moved = square_and_progress(self.settings, std::mem::replace(&mut last, point)) != stay[0].0;
            let place = &mut self.list[id as usize];
            leg.from_start = self.areas.measure(place.membership, leg.from_start + if has_moved { 0.5 } else { 0.0 });
            place.from_start = leg.from_start;
            place.wear += A_VISIT + if is_doomed { A_DOOMED_VISIT } else { 0.0 };
            finds += self.areas.visit(place.membership, self.legs, is_doomed);
            first += stay.len();
        }
        self.hastened.extend(hastened);
        finds
    }

    /// Keeps the moment after a leg's step if it is better than those known, or by chance. Says if it is much sooner.
    fn offer(&mut self, id: PlaceId, leg: &mut Leg<'_>, index: usize, tree: &mut Tree, dice: &mut Dice) -> bool {
        let (place, tick) = (&mut self.list[id as usize], tree.tick(leg.from) + index as u32 + 1);
        let (is_doomed, is_saved) =
            (leg.dies_within(DOOMED_MOMENT, index), index + 1 == leg.steps.len() && !leg.has_died);
        let sooner_by = f64::from(place.soonest_tick) - f64::from(tick);
        let is_better = (is_doomed, tick) < (place.is_doomed, place.soonest_tick);
        let refresh = if is_saved { REFRESH_BY_A_SAVE } else { REFRESH }
            + REFRESH_FOR_EACH_TRY * f64::from(place.tries_of_latest);
        if !is_better && (is_doomed != place.is_doomed || -sooner_by > leg.patience || !dice.chance(refresh)) {
            return false;
        }
        place.latest = Moment { node: leg.node(tree), ticks: index as u32 + 1 };
        (place.point, place.tries_of_latest) = (leg.steps[index].point, 0);
        place.replay_wear =
            if is_saved { 0.0 } else { NO_SAVE + A_CELLS_TIME_TO_REPLAY * index as f64 / leg.ticks_a_cell };
        if is_better {
            (place.soonest, place.soonest_tick, place.is_doomed) = (place.latest, tick, is_doomed);
        }
        !is_doomed && sooner_by > MUCH_SOONER * leg.ticks_a_cell
    }

    pub(super) fn choose(&mut self, pick: Pick, dice: &mut Dice) -> PlaceId {
        let wear = |id: PlaceId| {
            let place = &self.list[id as usize];
            place.wear + place.replay_wear + if place.is_doomed { BEING_DOOMED } else { 0.0 }
        };
        let id = self.areas.choose(pick, wear, dice);
        let place = &mut self.list[id as usize];
        (place.wear, place.replay_wear, place.tries_of_latest) = (place.wear + A_TRY, 0.0, place.tries_of_latest + 1);
        self.areas.count_a_try(place.membership);
        id
    }

    /// How the first leg of a try from a place went.
    pub(super) fn charge(&mut self, id: PlaceId, leg: &Leg<'_>) {
        let place = &mut self.list[id as usize];
        let (deaths, tries) = &mut self.deaths[usize::from(place.velocity)];
        (*deaths, *tries) = (*deaths + f64::from(leg.has_died), *tries + 1.0);
        place.wear += if leg.has_died { A_DEATH } else { 0.0 };
        self.areas.charge(place.membership, leg.steps.len() as f64 / leg.ticks_a_cell);
    }
}
