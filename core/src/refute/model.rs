use std::ops::Range;

use super::bundle::Bundle;
use super::span::Span;
use super::zones::{Axis, Zone};
use crate::Cell;
use crate::body::{Block, Body, World};

/// The most tiles that a body may span, or cross in a tick. It bounds the work of one step.
const MAX_TILES: i64 = 16;
/// More air jumps than this count as endless.
pub(super) const MAX_AIR_JUMPS: u16 = 16;
/// The rows above the grid in which heights are told apart.
const SKY_ROWS: i64 = 256;

/// How closely the model follows the body. Both are sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Focus {
    /// Follows only the best arc of a jump, and lets the body be anywhere under it. Enough in the open.
    Coarse,
    /// Follows cut jumps and bumps of the head too, which tells under low ceilings. Several times the work.
    Sharp,
}

/// How the plane is cut for a body in a level.
pub(super) struct Layout {
    pub focus: Focus,
    pub strips: Axis,
    pub bands: Axis,
    pub has_ramps: bool,
    pub has_ladders: bool,
}

impl Layout {
    /// `None` for a body too large or too fast.
    pub fn new(World { body, level, .. }: &World, focus: Focus) -> Option<Self> {
        let Body { tile, half_width, height, stride, run_speed, jump_speed, max_fall, climb_speed, .. } = **body;
        let (away, up) = body.wall_jump.unwrap_or_default();
        let shapes = || level.grid.cells().iter().map(|&tile| level.shapes.of(tile));
        let has_ramps = shapes().any(|shape| shape.ramp_heights().is_some());
        let has_ladders = climb_speed > 0 && shapes().any(|shape| shape == crate::Shape::Ladder);
        let climb_speed = if has_ladders { climb_speed } else { 0 };
        let lengths = [2 * half_width, height, run_speed, jump_speed, max_fall, climb_speed, away, up];
        if lengths.iter().any(|&length| length > MAX_TILES * tile) {
            return None;
        }
        // Only ramps make the box's middle and its stride matter.
        let cuts = if has_ramps { 3 } else { 2 };
        let (margin, sky) = (half_width / tile + 2, if body.air_jumps > MAX_AIR_JUMPS { 2 } else { SKY_ROWS });
        let columns = -margin..level.grid.width() as i64 + margin;
        let rows = -sky..level.grid.height() as i64 + height / tile + 2;
        let (across, down) = (Span::new(-half_width, half_width - 1), Span::new(-height, body.px / 2));
        Some(Self {
            focus,
            strips: Axis::new(tile, columns, &[half_width, 1 - half_width, 0][..cuts], level.grid.width(), across),
            bands: Axis::new(tile, rows, &[height, 1, stride + 1][..cuts], level.grid.height(), down),
            has_ramps,
            has_ladders,
        })
    }
}

/// All that one tick can make of a bundle.
#[derive(Default)]
pub(super) struct Successors {
    pub alive: Vec<(Zone, Bundle)>,
    /// The zones where every run ends, won or dead.
    pub ended: Vec<Zone>,
    /// The cells that carry the grounded ones.
    pub floors: Vec<Cell>,
    pub may_win: bool,
    pub may_die: bool,
}

impl Successors {
    pub fn clear(&mut self) {
        self.alive.clear();
        self.ended.clear();
        self.floors.clear();
        (self.may_win, self.may_die) = (false, false);
    }
}

/// The body's tick, lifted from states to bundles.
///
/// What adds a move is asked of the cells that *some* state of the bundle meets; what forbids one, only of the
/// cells that *every* state meets.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub world: &'a World<'a>,
    pub body: &'a Body,
    pub layout: &'a Layout,
}

impl<'a> Model<'a> {
    pub fn new(world: &'a World<'a>, layout: &'a Layout) -> Self {
        Self { world, body: world.body, layout }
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
