//! One level's things, by cell, and what each does to a run's progress.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::rules::{Definition, Need, Rules};
use crate::map::bit_set::BitSet;
use crate::map::flood::{Links, Next, flood, neighbours};
use crate::play::Stride;
use crate::{Cell, Level, Rect, Thing};

/// A bit for each gift that is taken, door that is open and flag that is set. What is in hand follows from those.
pub(crate) type Progress = BitSet;

/// Places in [`Board::parts`], rising.
pub(crate) type Parts = SmallVec<[u32; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Door {
        bit: u32,
        item: usize,
    },
    Gate {
        item: usize,
    },
    Wall {
        bit: u32,
        solid_when: bool,
    },
    /// `ability` counts among the definitions that are abilities.
    Gift {
        bit: u32,
        item: usize,
        ability: Option<u8>,
    },
    /// With no value, it toggles.
    Switch {
        bit: u32,
        value: Option<bool>,
    },
    Only((i32, i32)),
    Portal(Rect),
    Goal,
}

impl Effect {
    pub fn is_barrier(self) -> bool {
        matches!(self, Self::Door { .. } | Self::Gate { .. } | Self::Wall { .. })
    }

    /// Whether it can refuse a step.
    pub fn is_obstacle(self) -> bool {
        self.is_barrier() || matches!(self, Self::Only(_))
    }
}

/// One effect of one thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub effect: Effect,
    /// Its place in the level's things. A goal has none.
    pub thing: usize,
    pub rect: Rect,
}

#[derive(Clone)]
pub(crate) struct Item {
    pub gifts: BitSet,
    pub doors: BitSet,
    pub has_gate: bool,
    pub need: Option<Need>,
}

impl Item {
    /// Whether it can leave the hand again.
    pub fn is_spent(&self) -> bool {
        self.doors.count() > 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    All,
    /// Without the gifts and switches that can change no verdict, so that they do not multiply the states.
    WhatMatters {
        /// If so, a second copy of one changes nothing.
        abilities_commute: bool,
    },
}

/// The barriers that a step between cells has to get past.
#[derive(Clone, Default)]
pub(crate) struct Crossing {
    /// In the cells that it enters, where a door is paid for.
    pub ahead: Parts,
    /// At the corners of a diagonal.
    pub beside: Parts,
}

pub(crate) struct Board<'a> {
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub parts: Vec<Part>,
    pub items: Vec<Item>,
    /// The gifts that do nothing but count for the goal.
    pub collectables: BitSet,
    bits: usize,
    by_cell: Links,
    wraps: bool,
}

fn number(names: &[String], name: &Option<String>) -> Option<usize> {
    names.binary_search(name.as_ref()?).ok()
}

/// Which items and flags can change a verdict in one level.
struct Mattering {
    items: Vec<bool>,
    flags: Vec<bool>,
    /// Whether it matters how many of an item have been taken, and not just whether any.
    counts: Vec<bool>,
    /// The bit that the gifts of a name share, if it does not.
    shared_bits: BTreeMap<String, u32>,
}

impl Mattering {
    fn of<'d>(rules: &Rules, present: impl Iterator<Item = &'d Definition>, keep: Keep) -> Self {
        let is_needed = |item| keep == Keep::All || rules.goal.needs.iter().any(|(name, _)| name == item);
        let (mut items, mut flags): (Vec<_>, _) =
            (rules.items.iter().map(is_needed).collect(), vec![keep == Keep::All; rules.flags.len()]);
        let mut counts = items.clone();
        for it in present {
            let given = if it.is_ability { &it.gives } else { &None };
            let given_again = if keep == (Keep::WhatMatters { abilities_commute: true }) { &None } else { given };
            [&it.takes, given_again]
                .into_iter()
                .flat_map(|item| number(&rules.items, item))
                .for_each(|item| counts[item] = true);
            [&it.takes, &it.needs, given]
                .into_iter()
                .flat_map(|item| number(&rules.items, item))
                .for_each(|item| items[item] = true);
            [&it.solid_if, &it.solid_unless]
                .into_iter()
                .flat_map(|flag| number(&rules.flags, flag))
                .for_each(|flag| flags[flag] = true);
        }
        Self { items, flags, counts, shared_bits: BTreeMap::new() }
    }
}

/// Whether a level is any different from one without things.
pub(crate) fn matter(rules: &Rules, level: &Level) -> bool {
    let is_active = |it: &Definition| {
        it.takes.is_some()
            || it.needs.is_some()
            || it.solid_if.is_some()
            || it.solid_unless.is_some()
            || it.only.is_some()
            || it.portal
            || it.is_ability
    };
    rules.change_the_goal()
        || level.things.iter().any(|thing| thing.leads_to.is_some() || rules.get(&thing.name).is_some_and(is_active))
}

impl<'a> Board<'a> {
    /// The level must have passed [`Rules::check`].
    pub fn new(rules: &'a Rules, level: &'a Level, keep: Keep, wraps: bool) -> Self {
        let (parts, items, collectables, by_cell) =
            (Vec::new(), Vec::new(), BitSet::default(), Links::new(level.grid.cells().len()));
        // The flags' bits come first.
        let mut board = Self { level, rules, parts, items, collectables, bits: rules.flags.len(), by_cell, wraps };
        let mut mattering = Mattering::of(rules, level.things.iter().filter_map(|thing| rules.get(&thing.name)), keep);
        // In row order, so that the order of a file's objects changes no result.
        let mut things: Vec<_> = level.things.iter().enumerate().collect();
        things.sort_by_key(|(_, thing)| thing.order());
        for (index, thing) in things {
            for effect in board.effects(thing, &mut mattering) {
                board.add(Part { effect, thing: index, rect: thing.rect });
            }
        }
        for &goal in level.goals.iter().filter(|_| !rules.goal.anywhere) {
            board.add(Part { effect: Effect::Goal, thing: usize::MAX, rect: goal.into() });
        }
        board.join_doors();
        board.count_items();
        board
    }

    /// Doors get their bits later.
    fn effects(&mut self, thing: &Thing, mattering: &mut Mattering) -> Vec<Effect> {
        let (rules, level) = (self.rules, self.level);
        let Some(it) = rules.get(&thing.name) else { return Vec::from_iter(thing.leads_to.map(Effect::Portal)) };
        let Mattering { items, flags, counts, shared_bits } = mattering;
        let item = |name| number(&rules.items, name).filter(|&item| items[item]);
        let flag = |name| number(&rules.flags, name).filter(|&flag| flags[flag]).map(|flag| flag as u32);
        let is_partner =
            |other: &&Thing| other.name == thing.name && other.leads_to.is_none() && !std::ptr::eq(*other, thing);
        let partner = || it.portal.then(|| level.things.iter().find(is_partner)).flatten().map(|other| other.rect);
        let gift = item(&it.gives).map(|item| {
            let abilities = rules.definitions().iter().filter(|other| other.is_ability);
            let ability = it.is_ability.then(|| abilities.take_while(|other| other.name != it.name).count() as u8);
            let unused = self.bits as u32;
            let bit = if counts[item] { unused } else { *shared_bits.entry(it.name.clone()).or_insert(unused) };
            self.bits += usize::from(bit == unused);
            Effect::Gift { bit, item, ability }
        });
        let effects = [
            item(&it.takes).map(|item| Effect::Door { bit: u32::MAX, item }),
            item(&it.needs).map(|item| Effect::Gate { item }),
            flag(&it.solid_if).map(|bit| Effect::Wall { bit, solid_when: true }),
            flag(&it.solid_unless).map(|bit| Effect::Wall { bit, solid_when: false }),
            gift,
            flag(&it.toggles).map(|bit| Effect::Switch { bit, value: None }),
            flag(&it.sets).map(|bit| Effect::Switch { bit, value: Some(true) }),
            flag(&it.clears).map(|bit| Effect::Switch { bit, value: Some(false) }),
            it.only.map(|side| Effect::Only(side.offset())),
            thing.leads_to.or_else(partner).map(Effect::Portal),
        ];
        effects.into_iter().flatten().collect()
    }

    fn add(&mut self, part: Part) {
        for cell in part.rect.cells().filter_map(|cell| self.level.grid.index(cell.x, cell.y)) {
            self.by_cell.add(cell, self.parts.len());
        }
        self.parts.push(part);
    }

    /// Cells of one name that share a side are one door.
    fn join_doors(&mut self) {
        for first in 0..self.parts.len() {
            let Effect::Door { bit: u32::MAX, item } = self.parts[first].effect else { continue };
            let (unjoined, name, bit) = (self.parts[first].effect, self.name_of(first as u32), self.bits as u32);
            self.bits += 1;
            flood(&mut [first as u32].into(), Next::Newest, |part| {
                (self.effect(part) == unjoined && self.name_of(part) == name).then(|| {
                    self.parts[part as usize].effect = Effect::Door { bit, item };
                    let around = self.parts[part as usize].rect.cells().flat_map(neighbours);
                    around.flat_map(|cell| self.at(cell)).collect::<Vec<_>>()
                })
            });
        }
    }

    fn count_items(&mut self) {
        let (none, goal) = (self.start(), &self.rules.goal);
        let need = |name| goal.needs.iter().find(|(item, _)| item == name).map(|(_, need)| *need);
        let item = |name| Item { gifts: none.clone(), doors: none.clone(), has_gate: false, need: need(name) };
        self.items = self.rules.items.iter().map(item).collect();
        let mut abilities = none.clone();
        for part in &self.parts {
            match part.effect {
                Effect::Door { bit, item } => _ = self.items[item].doors.insert(bit),
                Effect::Gate { item } => self.items[item].has_gate = true,
                Effect::Gift { bit, item, ability } => {
                    self.items[item].gifts.insert(bit);
                    abilities.set(bit, ability.is_some());
                }
                Effect::Wall { .. } | Effect::Switch { .. } | Effect::Only(_) | Effect::Portal(_) | Effect::Goal => {}
            }
        }
        self.collectables = none;
        for item in self
            .items
            .iter()
            .filter(|item| !item.has_gate && !item.is_spent() && item.gifts.count_among(&abilities) == 0)
        {
            self.collectables.add_all(&item.gifts);
        }
    }

    /// Nothing is taken, open or set.
    pub fn start(&self) -> Progress {
        BitSet::new(self.bits)
    }

    #[inline]
    pub fn effect(&self, part: u32) -> Effect {
        self.parts[part as usize].effect
    }

    pub fn name_of(&self, part: u32) -> &'a str {
        self.level.things.get(self.parts[part as usize].thing).map_or("goal", |thing| &thing.name)
    }

    /// The parts whose effect `is_wanted`.
    pub fn those(&self, is_wanted: impl Fn(Effect) -> bool) -> impl Iterator<Item = u32> {
        (0..self.parts.len() as u32).filter(move |&part| is_wanted(self.effect(part)))
    }

    /// Where the map wraps, the cell of the grid that `cell` stands for.
    #[inline]
    pub fn wrapped(&self, cell: Cell) -> Cell {
        if self.wraps { Cell::new(cell.x.rem_euclid(self.level.grid.width() as i32), cell.y) } else { cell }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = u32> {
        let Cell { x, y } = self.wrapped(cell);
        self.level.grid.index(x, y).into_iter().flat_map(|index| self.by_cell.from(index)).map(|part| part as u32)
    }

    #[inline]
    pub fn in_cells(&self, cells: impl Iterator<Item = Cell>) -> Parts {
        let mut parts = Parts::new();
        cells.for_each(|cell| parts.extend(self.at(cell)));
        if parts.len() > 1 {
            parts.sort_unstable();
            parts.dedup();
        }
        parts
    }

    /// `rect` may be far larger than the grid.
    #[inline]
    pub fn in_rect(&self, rect: Rect) -> Parts {
        let clip =
            |start: i32, length: i32, most: usize| (start.max(0), (start + length).min(most as i32) - start.max(0));
        let (x, width) =
            if self.wraps { (rect.x, rect.width) } else { clip(rect.x, rect.width, self.level.grid.width()) };
        let (y, height) = clip(rect.y, rect.height, self.level.grid.height());
        self.in_cells(Rect { x, y, width, height }.cells())
    }

    #[inline]
    pub fn in_hand(&self, progress: &Progress, item: usize) -> u32 {
        progress.count_among(&self.items[item].gifts) - progress.count_among(&self.items[item].doors)
    }

    /// How many more gifts of an item the goal needs, if none is spent.
    pub fn lack(&self, progress: &Progress, item: usize) -> u32 {
        let Item { gifts, need, .. } = &self.items[item];
        match need {
            None => 0,
            Some(Need::Count(count)) => count.saturating_sub(self.in_hand(progress, item)),
            Some(Need::All) => gifts.count() - progress.count_among(gifts),
        }
    }

    pub fn is_goal_open(&self, progress: &Progress) -> bool {
        (0..self.items.len()).all(|item| self.lack(progress, item) == 0)
    }

    /// Whether a character that overlaps `parts` is where the level can be won.
    pub fn is_at_goal(&self, parts: &[u32]) -> bool {
        self.rules.goal.anywhere || parts.iter().any(|&part| self.effect(part) == Effect::Goal)
    }

    /// Whatever is no barrier is open.
    #[inline]
    pub fn is_open(&self, progress: &Progress, part: u32) -> bool {
        match self.effect(part) {
            Effect::Door { bit, .. } => progress.contains(bit),
            Effect::Gate { item } => self.in_hand(progress, item) > 0,
            Effect::Wall { bit, solid_when } => progress.contains(bit) != solid_when,
            Effect::Gift { .. } | Effect::Switch { .. } | Effect::Only(_) | Effect::Portal(_) | Effect::Goal => true,
        }
    }

    /// Whether `part` is a door that is shut, with its item in hand.
    #[inline]
    pub fn can_pay(&self, progress: &Progress, part: u32) -> bool {
        matches!(self.effect(part), Effect::Door { bit, item } if !progress.contains(bit) && self.in_hand(progress, item) > 0)
    }

    /// Opens a door if it can, and says whether it did.
    #[inline]
    pub fn pay(&self, progress: &mut Progress, part: u32) -> bool {
        matches!(self.effect(part), Effect::Door { bit, .. } if self.can_pay(progress, part) && progress.insert(bit))
    }

    /// Takes a gift or works a switch, and says whether that changed anything.
    #[inline]
    pub fn work(&self, progress: &mut Progress, part: u32) -> bool {
        match self.effect(part) {
            Effect::Gift { bit, .. } => progress.insert(bit),
            Effect::Switch { bit, value } => progress.set(bit, value.unwrap_or(!progress.contains(bit))),
            Effect::Door { .. } | Effect::Gate { .. } | Effect::Wall { .. } => false,
            Effect::Only(_) | Effect::Portal(_) | Effect::Goal => false,
        }
    }

    /// What acts on a character that overlaps `after`, and overlapped `before`: all gifts, and the switches that it has
    /// entered. With them comes the portal that it has entered, and where that leads.
    pub fn acting(&self, before: &[u32], after: &[u32]) -> (Parts, Option<(u32, Rect)>) {
        let (mut acting, mut portal) = (Parts::new(), None);
        for &part in after {
            match (self.effect(part), before.binary_search(&part).is_err()) {
                (Effect::Gift { .. }, _) | (Effect::Switch { .. }, true) => acting.push(part),
                (Effect::Portal(to), true) => portal = portal.or(Some((part, to))),
                _ => {}
            }
        }
        (acting, portal)
    }

    /// What acts on a character that appears among `parts`, and so enters none of them.
    pub fn gifts_among(&self, parts: &[u32]) -> Parts {
        self.acting(parts, parts).0
    }

    /// What a character that covers `from` must get past in one stride. `None` if a one-way thing forbids it.
    pub fn crossing(&self, from: Rect, Stride { way, cuts_corners }: Stride) -> Option<Crossing> {
        let own = self.in_rect(from);
        let barriers = |(right, down)| {
            let mut parts = self.in_cells(from.moved(right, down).cells().filter(|&cell| !from.contains(cell)));
            let forbids = |part: &u32| matches!(self.effect(*part), Effect::Only(only) if only != (right, down));
            let is_allowed = !own.iter().chain(&parts).any(forbids);
            parts.retain(|part| self.effect(*part).is_barrier());
            is_allowed.then_some(parts)
        };
        let mut crossing = Crossing { ahead: barriers(way)?, beside: Parts::new() };
        if way.0 != 0 && way.1 != 0 && !cuts_corners {
            crossing.beside = barriers((way.0, 0))?;
            crossing.beside.extend(barriers((0, way.1))?);
        }
        Some(crossing)
    }

    /// The progress after paying for a crossing's doors, unless something stays in the way.
    #[inline]
    pub fn cross(&self, progress: &Progress, Crossing { ahead, beside }: &Crossing) -> Option<Progress> {
        let is_open = |part: &u32| self.is_open(progress, *part);
        if !beside.iter().all(is_open) || !ahead.iter().all(|part| is_open(part) || self.can_pay(progress, *part)) {
            return None;
        }
        let mut paid = progress.clone();
        // Two doors at once may want the same key.
        ahead
            .iter()
            .all(|part| is_open(part) || self.pay(&mut paid, *part) || self.is_open(&paid, *part))
            .then_some(paid)
    }
}
