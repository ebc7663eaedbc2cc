//! The possible links: all that a body may meet between one footing and the next.
//!
//! A flight goes up and then down, through cells that are not solid, and stays inside its envelope. So it is followed
//! a row at a time, as the spans of x in which the box is free. Hazards are air to it, since a fast body skips them.

use std::ops::Range;

use super::envelope::Envelope;
use super::map::{Map, Sort, Stretch};
use super::rows::{BORDER, Rows};
use crate::Cell;
use crate::platformer::body::World;
use crate::platformer::span::{FAR, Span};

/// The work allowed in any level, and for each of its cells. In a wall of ladders, all link to all below them.
const BASE_WORK: u64 = 500_000;
const WORK_PER_CELL: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    Stretch(u32),
    /// Each of these by its column and row.
    Goal(i32, i32),
    Pickup(i32, i32),
    Hazard(i32, i32),
    /// A fall out of the map.
    Abyss,
}

impl Link {
    pub fn stretch(self) -> Option<usize> {
        if let Self::Stretch(to) = self { Some(to as usize) } else { None }
    }

    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Goal(x, y) | Self::Pickup(x, y) | Self::Hazard(x, y) => Some(Cell::new(x, y)),
            Self::Stretch(_) | Self::Abyss => None,
        }
    }

    pub fn kills(self) -> bool {
        matches!(self, Self::Hazard(..) | Self::Abyss)
    }

    pub fn wins(self) -> bool {
        matches!(self, Self::Goal(..))
    }
}

/// The links of each stretch, worked out when they are first asked for.
#[derive(Default)]
pub(super) struct Flights {
    links: Vec<Link>,
    of_stretch: Vec<Option<Range<u32>>>,
    /// The spans that this flight can rise into, each with its row and its first column, and those as a set.
    risen: Vec<(i64, i64, Span)>,
    has_risen: Rows,
    /// The spans that it falls through in one row, and in the next.
    falling: [Vec<Span>; 2],
    /// The spans and the links that have been found in this level, and how many may be.
    pub work: u64,
    allowed: u64,
}

/// One flight.
struct Flight<'a> {
    world: &'a World<'a>,
    map: &'a Map,
    from: &'a Stretch,
    /// Without one, the body may go anywhere that it fits.
    envelope: Option<&'a Envelope>,
}

impl Flights {
    pub fn clear(&mut self, world: &World, map: &Map) {
        self.links.clear();
        self.of_stretch.clear();
        self.of_stretch.resize(map.stretches.len(), None);
        self.has_risen.clear(world.level.grid.width(), map.last_row);
        (self.work, self.allowed) = (0, BASE_WORK + WORK_PER_CELL * world.level.grid.cells().len() as u64);
    }

    /// If so, links are missing.
    pub fn are_spent(&self) -> bool {
        self.work > self.allowed
    }

    /// Each once. A stretch must always be given the same envelope.
    pub fn of(&mut self, world: &World, map: &Map, from: usize, envelope: &Envelope) -> &[Link] {
        let links = self.of_stretch[from].clone().unwrap_or_else(|| {
            self.follow(&Flight { world, map, from: &map.stretches[from], envelope: Some(envelope) })
        });
        self.of_stretch[from] = Some(links.clone());
        &self.links[links.start as usize..links.end as usize]
    }

    /// All that a body which could fly would meet.
    pub fn unbounded(&mut self, world: &World, map: &Map, from: usize) -> impl Iterator<Item = Link> {
        let first = self.links.len();
        self.follow(&Flight { world, map, from: &map.stretches[from], envelope: None });
        self.links.drain(first..)
    }

    fn follow(&mut self, flight: &Flight) -> Range<u32> {
        let (first, Stretch { sort, row, x, .. }) = (self.links.len(), flight.from);
        if self.are_spent() {
            return 0..0;
        } else if *sort == Sort::Rung {
            let middle = Span::at(x.min.midpoint(x.max));
            self.links.extend(flight.map.meeting(Sort::Rung, row - 1, middle).map(|rung| Link::Stretch(rung as u32)));
        }
        self.rise(flight);
        self.fall(flight);
        self.links[first..].sort_unstable();
        let mut kept = first;
        for index in first..self.links.len() {
            if kept == first || self.links[kept - 1] != self.links[index] {
                (self.links[kept], kept) = (self.links[index], kept + 1);
            }
        }
        self.work += (self.links.len() - first) as u64;
        self.links.truncate(kept);
        first as u32..kept as u32
    }

    /// Finds the spans that the flight can get into before it begins to fall.
    fn rise(&mut self, flight: &Flight) {
        let (Self { risen, has_risen, .. }, from, mut next) = (self, flight.from, 0);
        let mut enter = |risen: &mut Vec<_>, row: i64, x: Span| {
            flight.each_free_span(row, x, FAR, |x, columns| {
                if !has_risen.row(row).has(columns.start) {
                    has_risen.set(columns.start, row, true);
                    risen.push((row, columns.start, x));
                }
            });
        };
        risen.clear();
        (from.row..=flight.lowest_start()).for_each(|row| enter(risen, row, from.x));
        while let Some(&(row, _, x)) = risen.get(next) {
            next += 1;
            // Above the top edge, one row of sky is as good as another.
            if row > -1 {
                enter(risen, row - 1, x);
            }
            let may_sink =
                |envelope: &Envelope| (from.row..flight.lowest_start() + envelope.rows_before_a_jump).contains(&row);
            if flight.envelope.is_none_or(may_sink) && row < flight.map.last_row {
                enter(risen, row + 1, x);
            }
        }
        risen.iter().for_each(|&(row, column, _)| has_risen.set(column, row, false));
        risen.sort_unstable_by_key(|&(row, column, _)| std::cmp::Reverse((row, column)));
    }

    /// Goes down from the highest of those, and adds the links.
    fn fall(&mut self, flight: &Flight) {
        let Self { links, risen, falling: [above, here], work, .. } = self;
        let mut row = risen.last().map_or(0, |highest| highest.0);
        above.clear();
        while row <= flight.map.last_row && !(above.is_empty() && risen.is_empty()) {
            here.clear();
            while let Some((.., x)) = risen.pop_if(|span| span.0 == row) {
                here.push(x);
            }
            let aside = flight.envelope.map_or(FAR, |envelope| envelope.while_in_row(row - 1 - flight.lowest_start()));
            above.iter().for_each(|&x| flight.each_free_span(row, x, aside, |x, _| here.push(x)));
            here.sort_unstable_by_key(|x| x.min);
            here.dedup_by(|next, kept| {
                let are_joined = next.min <= kept.max;
                kept.max = if are_joined { kept.max.max(next.max) } else { kept.max };
                are_joined
            });
            here.iter().for_each(|&x| flight.meet(row, x, links));
            (*work, row) = (*work + here.len() as u64, row + 1);
            std::mem::swap(above, here);
        }
    }
}

impl Flight<'_> {
    /// The lowest row whose top the feet can start at or above.
    #[inline]
    fn lowest_start(&self) -> i64 {
        self.from.row + i64::from(matches!(self.from.sort, Sort::Ramp | Sort::Rung))
    }

    /// Visits each free span of a row that meets `from`, as far as `aside` from that, with the columns under it.
    #[inline]
    fn each_free_span(&self, row: i64, from: Span, aside: i64, mut visit: impl FnMut(Span, Range<i64>)) {
        let (tile, half_width) = (self.world.body.tile, self.world.body.half_width);
        let window =
            self.window(row, Envelope::with_feet_above).and_then(|it| it.within(from.min - aside, from.max + aside));
        let Some((window, from)) = window.and_then(|it| Some((it, from.within(it.min, it.max)?))) else { return };
        let (blocked, near, all) = (self.map.cells.blocked.row(row), self.columns(from), self.columns(window));
        let mut column = blocked.first_clear(near.clone());
        while column < near.end {
            let free = blocked.after_last_set(all.start..column)..blocked.first_set(column..all.end);
            column = blocked.first_clear(free.end..near.end.max(free.end));
            if let Some(x) =
                window.within(free.start * tile + half_width, free.end * tile - half_width).filter(|x| x.meets(from))
            {
                visit(x, free);
            }
        }
    }

    /// The x that the body can have at a row's height. Far outside the grid, all places count as one.
    #[inline]
    fn window(&self, row: i64, reach: impl Fn(&Envelope, i64) -> Option<i64>) -> Option<Span> {
        let reach = self.envelope.map_or(Some(FAR), |envelope| reach(envelope, row - self.from.row))?;
        let outside = BORDER * self.world.body.tile - self.world.body.half_width;
        Span::new(self.from.x.min - reach, self.from.x.max + reach).within(-outside, self.world.width() + outside)
    }

    /// Those that the box overlaps somewhere in `x`.
    #[inline]
    fn columns(&self, x: Span) -> Range<i64> {
        let body = self.world.body;
        self.world.cells_over(x.min - body.half_width..x.max + body.half_width)
    }

    /// Adds what the box meets in `x`, with its feet at a row's top or up to a row higher.
    #[inline]
    fn meet(&self, row: i64, x: Span, links: &mut Vec<Link>) {
        let (map, cells, columns) = (self.map, &self.map.cells, self.columns(x));
        let mut add = |sort, row| links.extend(map.meeting(sort, row, x).map(|index| Link::Stretch(index as u32)));
        if cells.floors.row(row).any(columns.clone()) {
            add(Sort::Floor, row);
        }
        for (_, sort) in [(cells.has_ramps, Sort::Ramp), (cells.has_ladders, Sort::Rung)].into_iter().filter(|it| it.0)
        {
            add(sort, row - 1);
            add(sort, row);
        }
        if row == map.last_row {
            links.push(Link::Abyss);
        }
        if cells.eventful.row(row).any(columns) {
            for row in row - cells.box_rows - 1..row {
                let window = self.window(row, Envelope::with_head_in);
                let Some(x) = window.and_then(|window| x.within(window.min, window.max)) else { continue };
                let sorts: [(_, fn(_, _) -> _); 3] =
                    [(&cells.goals, Link::Goal), (&cells.pickups, Link::Pickup), (&cells.hazards, Link::Hazard)];
                for (rows, link) in sorts {
                    let touched = rows.row(row).runs(self.columns(x)).flatten();
                    let open = touched.filter(|&column| !cells.solids.row(row).has(column));
                    links.extend(open.map(|column| link(column as i32, row as i32)));
                }
            }
        }
    }
}
