//! A level's stretches with their possible links, and all that those lead to.

use rustc_hash::FxHashSet;

use super::envelope::Envelope;
use super::flights::{Flights, Link};
use super::map::{Map, Sort};
use super::ramps;
use super::rows::{BORDER, Rows};
use crate::decide::Reach;
use crate::map::flood::Links;
use crate::platformer::body::{Body, State, World};
use crate::{Cell, Scratch};

/// The most tiles that a body may span, or cross in a tick.
const MOST_TILES: i64 = BORDER / 2;
/// Plans count on no more air jumps than this.
const PLANNED_AIR_JUMPS: u16 = 3;

/// A body's envelopes.
#[derive(Clone, Debug)]
pub(super) struct Envelopes {
    from_footing: Envelope,
    from_the_spawn: Envelope,
    /// Otherwise the body can outdo them, and they only suggest what is worth a try.
    pub are_bounds: bool,
}

impl Envelopes {
    pub fn new(body: &Body) -> Option<Self> {
        // A setting that lets a body go higher or further, or pass a solid, must show here.
        #[rustfmt::skip]
        let Body {
            px, tile, half_width, height, run_speed, air_jumps, wall_slide_speed, wall_jump, edges, quirks,
            settings: _, hz: _, stride: _, ground_accel: _, ground_decel: _, air_accel: _, air_decel: _,
            gravity: _, fall_gravity: _, max_fall: _, jump_speed: _, jump_cut: _, coyote_ticks: _, buffer_ticks: _,
            drop_ticks: _, lock_ticks: _, climb_speed: _,
        } = *body;
        if quirks.is_some()
            || edges.wrap()
            || px > tile
            || (2 * half_width).max(height).max(run_speed) > MOST_TILES * tile
        {
            return None;
        }
        Some(Self {
            from_footing: Envelope::new(body, 1 + air_jumps.min(PLANNED_AIR_JUMPS))?,
            from_the_spawn: Envelope::new(body, 0)?,
            are_bounds: air_jumps == 0 && wall_slide_speed.is_none() && wall_jump.is_none(),
        })
    }
}

pub(super) struct Graph<'a> {
    pub world: &'a World<'a>,
    pub start: State,
    pub map: &'a Map,
    envelopes: &'a Envelopes,
    flights: &'a mut Flights,
}

/// All that the possible links lead to from one stretch.
pub(super) struct Reached {
    /// For each stretch, whether it is among them.
    pub stretches: Vec<bool>,
    pub pickups: FxHashSet<Cell>,
    pub may_win: bool,
    pub may_die: bool,
}

impl Graph<'_> {
    /// Lends `work` a level's graph, and counts all its work as planning. Gives nothing if a marker is off the grid,
    /// or if there are too many links.
    pub fn with<R>(
        world: &World,
        start: State,
        envelopes: &Envelopes,
        scratch: &mut Scratch,
        work: impl FnOnce(&mut Graph, &mut Scratch) -> Option<R>,
    ) -> Option<R> {
        let level = world.level;
        if level.goals.iter().chain(&level.spawn).any(|marker| level.grid.index(marker.x, marker.y).is_none()) {
            return None;
        }
        scratch.planning(|scratch| {
            scratch.with(|(map, flights): &mut (Map, Flights), scratch| {
                map.read(world, &start);
                flights.clear(world, map);
                let result = work(&mut Graph { world, start, map, envelopes, flights }, scratch);
                scratch.counters.relaxations += flights.work;
                result.filter(|_| !flights.are_spent())
            })
        })
    }

    /// What one flight from a stretch may meet, as far as the envelopes know.
    pub fn links(&mut self, from: usize) -> &[Link] {
        let Envelopes { from_footing, from_the_spawn, are_bounds: _ } = self.envelopes;
        self.flights.of(
            self.world,
            self.map,
            from,
            if from == self.map.spawn() { from_the_spawn } else { from_footing },
        )
    }

    /// Whether a plan knows every kind of move that there is in this level.
    pub fn suits_plans(&self) -> bool {
        self.envelopes.are_bounds && !self.map.cells.has_ramps && self.keeps_out_of_solids()
    }

    /// Whether the box never gets into a solid, other than at the top of an open ramp. [`Graph::reach`] rests on that.
    pub fn keeps_out_of_solids(&self) -> bool {
        let (world, body, cells) = (self.world, self.world.body, &self.map.cells);
        let height = (self.map.last_row + 2) * body.tile + self.envelopes.from_footing.rise;
        let after_longest_fall = (2 * i128::from(body.fall_gravity) * i128::from(height)).isqrt() as i64;
        let fastest = match self.envelopes.are_bounds {
            true => body.max_fall.min(after_longest_fall + body.gravity + body.fall_gravity),
            false => body.max_fall,
        };
        let fastest = fastest.max(if cells.has_ladders { body.climb_speed } else { 0 });
        // A faster fall is lifted onto the ceiling above it.
        let stays_below = body.stride + fastest < body.height + body.tile;
        let at_spawn = body.scale().cells_over(self.start.x - body.half_width..self.start.x + body.half_width);
        let starts_free = !cells.blocked.row(self.map.stretches[self.map.spawn()].row).any(at_spawn);
        stays_below && starts_free && ramps::are_all_open(world, cells)
    }

    /// It holds all that the body can get to from there, if it [keeps out of solids](Graph::keeps_out_of_solids).
    pub fn reach(&mut self, from: usize) -> Option<Reached> {
        let stretches = vec![false; self.map.stretches.len()];
        let mut reached = Reached { stretches, pickups: FxHashSet::default(), may_win: false, may_die: false };
        let mut waiting = vec![from];
        reached.stretches[from] = true;
        while let Some(from) = waiting.pop() {
            let add = |link| match link {
                Link::Stretch(to) if !std::mem::replace(&mut reached.stretches[to as usize], true) => {
                    waiting.push(to as usize);
                }
                Link::Stretch(_) => {}
                Link::Goal(..) => reached.may_win = true,
                Link::Pickup(x, y) => _ = reached.pickups.insert(Cell::new(x, y)),
                Link::Hazard(..) | Link::Abyss => reached.may_die = true,
            };
            if !self.envelopes.are_bounds {
                self.flights.unbounded(self.world, self.map, from).for_each(add);
                break;
            }
            self.links(from).iter().copied().for_each(add);
        }
        (!self.flights.are_spent()).then_some(reached)
    }

    /// For each of the `reached` stretches, the fewest flights that may lead from it along a wanted link.
    pub fn flights_to(&mut self, reached: &Reached, is_wanted: impl Fn(Link) -> bool) -> Vec<u32> {
        let (mut back, mut last) = (Links::new(reached.stretches.len()), Vec::new());
        for from in reached.indices() {
            for &link in self.links(from) {
                last.extend(is_wanted(link).then_some(from));
                if let Link::Stretch(to) = link {
                    back.add(to as usize, from);
                }
            }
        }
        back.steps_from(last)
    }

    /// What is `reached`, by cells.
    pub fn bound(&self, reached: &Reached) -> Bound {
        let (level, cells, mut floors) = (self.world.level, &self.map.cells, Rows::default());
        floors.clear(level.grid.width(), self.map.last_row);
        let mut add = |row: i64, columns: std::ops::Range<i64>| {
            let inside = columns.start.max(0)..columns.end.min(level.grid.width() as i64);
            let carry = [&cells.solids, &cells.planks, &cells.ramps].map(|rows| rows.row(row).runs(inside.clone()));
            carry.into_iter().flatten().flatten().for_each(|column| floors.set(column, row, true));
        };
        for stretch in reached.indices().map(|index| &self.map.stretches[index]) {
            match stretch.sort {
                Sort::Floor => add(stretch.row, stretch.columns.clone()),
                Sort::Ramp => {
                    add(stretch.row, stretch.columns.clone());
                    add(stretch.row + 1, stretch.columns.start - 1..stretch.columns.end + 1);
                }
                Sort::Rung | Sort::Spawn => {}
            }
        }
        // No stretch goes on into a goal, but the tick that wins may stand there.
        let aside = 2 * self.world.body.half_width / self.world.body.tile + 1;
        for (column, row) in cells.goals.cells().filter(|_| reached.may_win) {
            (row..=row + cells.box_rows).for_each(|row| add(row, column - aside..column + aside + 1));
        }
        let pickups = cells.pickups.cells().map(|(column, row)| Cell::new(column as i32, row as i32));
        let missed = pickups.filter(|cell| !reached.pickups.contains(cell)).collect();
        Bound { floors, missed, may_win: reached.may_win, may_die: reached.may_die }
    }
}

impl Reached {
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.stretches.len()).filter(|&index| self.stretches[index])
    }
}

/// Of the cells that the body cannot touch, it knows only the pickups.
pub(super) struct Bound {
    floors: Rows,
    missed: FxHashSet<Cell>,
    may_win: bool,
    may_die: bool,
}

impl Reach for Bound {
    fn may_win(&self) -> bool {
        self.may_win
    }

    fn may_die(&self) -> bool {
        self.may_die
    }

    fn may_touch(&self, cell: Cell) -> bool {
        !self.missed.contains(&cell)
    }

    fn may_stand_on(&self, cell: Cell) -> bool {
        self.floors.row(cell.y.into()).has(cell.x.into())
    }
}
