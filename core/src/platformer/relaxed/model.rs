use std::ops::Range;

use super::state_set::StateSet;
use super::zones::{Axis, Zone};
use crate::decide::Precision;
use crate::map::shape::ramp;
use crate::platformer::body::{Block, Body, BodySettings, World};
use crate::platformer::span::Span;
use crate::{Cell, Level, Shape};

/// The most tiles that a body may span, or cross in a tick. It bounds the work of one step.
const MAX_TILES: i64 = 16;
/// More air jumps than this count as endless.
pub(super) const MAX_AIR_JUMPS: u16 = 16;
/// The rows above the grid in which heights are told apart.
const SKY_ROWS: i64 = 256;

/// How the plane is cut for a body in a level.
pub(super) struct Layout {
    /// A coarse model follows only the best arc of a jump, and lets the body be anywhere under it. A fine one follows
    /// cut jumps and bumps of the head too, which tells under low ceilings.
    pub precision: Precision,
    pub strips: Axis,
    pub bands: Axis,
    pub has_ramps: bool,
    pub has_ladders: bool,
}

impl Layout {
    /// `None` for a body too large or too fast. This is where the model meets all that a tick reads: whatever is new
    /// among a body's settings, a level's parts or the shapes must be modelled, or else give `None`.
    pub fn new(world: &World, precision: Precision) -> Option<Self> {
        #[rustfmt::skip]
        let Body {
            tile, half_width, height, stride, run_speed, jump_speed, max_fall, climb_speed, air_jumps, wall_jump,
            ref settings, hz: _, px: _, ground_accel: _, ground_decel: _, air_accel: _, air_decel: _, gravity: _,
            fall_gravity: _, jump_cut: _, coyote_ticks: _, buffer_ticks: _, drop_ticks: _, lock_ticks: _,
            wall_slide_speed: _, edges, quirks,
        } = *world.body;
        #[rustfmt::skip]
        let BodySettings {
            hz: _, tile_size: _, width: _, height: _, run_speed: _, ground_accel: _, ground_decel: _, air_accel: _,
            air_decel: _, gravity: _, fall_gravity: _, max_fall: _, jump_speed: _, jump_cut: _, coyote_time: _,
            jump_buffer: _, air_jumps: _, wall_slide_speed: _, wall_jump_x: _, wall_jump_y: _, wall_jump_lock: _,
            climb_speed: _, edges: _,
        } = settings;
        // Things are not part of a tick. `among_things/` follows them.
        #[rustfmt::skip]
        let Level {
            grid, shapes, goals: _, spawn: _, things: _, rooms: _, layers: _, heights: _, ground_rows: _,
        } = world.level;
        let (mut has_ramps, mut has_ladders, (away, up)) = (false, false, wall_jump.unwrap_or_default());
        for &tile in grid.cells() {
            match shapes.of(tile) {
                ramp!() => has_ramps = true,
                Shape::Ladder => has_ladders = climb_speed > 0,
                Shape::None | Shape::Solid | Shape::OneWay | Shape::Hazard | Shape::Pickup => {}
            }
        }
        let climb_speed = if has_ladders { climb_speed } else { 0 };
        let lengths = [2 * half_width, height, run_speed, jump_speed, max_fall, climb_speed, away, up];
        if quirks.is_some() || lengths.iter().any(|&length| length > MAX_TILES * tile) {
            return None;
        }
        // Only ramps make the box's middle and its stride matter.
        let cuts = if has_ramps { 3 } else { 2 };
        let climbs_for_ever = air_jumps > MAX_AIR_JUMPS || (wall_jump.is_some() && edges.have_side_wall());
        let (margin, sky) = (half_width / tile + 2, if climbs_for_ever { 2 } else { SKY_ROWS });
        let columns = -margin..grid.width() as i64 + margin;
        let rows = -sky..grid.height() as i64 + height / tile + 2;
        let (across, down) = (Span::new(-half_width, half_width - 1), Span::new(-height, world.body.hover()));
        Some(Self {
            precision,
            strips: Axis::new(tile, columns, &[half_width, 1 - half_width, 0][..cuts], grid.width(), across),
            bands: Axis::new(tile, rows, &[height, 1, stride + 1][..cuts], grid.height(), down),
            has_ramps,
            has_ladders,
        })
    }
}

/// All that one tick can make of a set.
#[derive(Default)]
pub(super) struct Successors {
    pub alive: Vec<(Zone, StateSet)>,
    /// The zones where every run ends, won or dead.
    pub ended: Vec<Zone>,
    /// The cells that carry the grounded ones.
    pub floors: Vec<Cell>,
    /// The x of each set that may win.
    pub winning: Vec<Span>,
    pub may_die: bool,
}

impl Successors {
    pub fn may_win(&self) -> bool {
        !self.winning.is_empty()
    }

    pub fn clear(&mut self) {
        self.alive.clear();
        self.ended.clear();
        self.floors.clear();
        self.winning.clear();
        self.may_die = false;
    }
}

/// The body's tick, lifted from states to sets.
///
/// What adds a move is asked of the cells that *some* state of the set meets; what forbids one, only of the
/// cells that *every* state meets.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub world: &'a World<'a>,
    pub body: &'a Body,
    pub layout: &'a Layout,
    /// For a funnel: no set is widened, and the jump button is followed. The layout must be a fine one.
    pub is_strict: bool,
    /// For a strict step: whether a grounded body may have landed at the very top of a jump, and so falls faster.
    pub may_stand_rising: bool,
}

impl<'a> Model<'a> {
    pub fn new(world: &'a World<'a>, layout: &'a Layout) -> Self {
        Self { world, body: world.body, layout, is_strict: false, may_stand_rising: true }
    }

    pub fn some_columns(&self, x: Span) -> Range<i64> {
        x.min - self.body.half_width..x.max + self.body.half_width
    }

    pub fn some_rows(&self, y: Span) -> Range<i64> {
        y.min - self.body.height..y.max
    }

    /// The range may run backwards; a cell still meets it if it starts before its end and ends after its start.
    pub fn shared_columns(&self, x: Span) -> Range<i64> {
        x.max - self.body.half_width..x.min + self.body.half_width
    }

    pub fn shared_rows(&self, y: Span) -> Range<i64> {
        y.max - self.body.height..y.min
    }

    /// The part of `x` where the middle of the box is over a block.
    pub fn centred_on(&self, block: Block, x: Span) -> Option<Span> {
        x.within(block.left, block.left + self.body.tile - 1)
    }

    /// The heights of a block's upper side over `x`, which for a ramp must lie within it.
    pub fn surface(&self, block: Block, x: Span) -> Span {
        Span::at(self.world.surface(block, x.min)).hull(Span::at(self.world.surface(block, x.max)))
    }
}
