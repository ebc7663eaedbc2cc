//! The body as the search, the checks and playback see it.

use super::{Game, Keys, Outcome, State, World, state_keys};
use crate::map::shape::{is_floor, ramp};
use crate::play::{Moves, Pose, Scale};
use crate::{Cell, Level, Shape};

impl Game for World<'_> {
    type State = State;

    const DETAILS: u8 = state_keys::DETAILS;

    fn level(&self) -> &Level {
        self.level
    }

    #[inline]
    fn scale(&self) -> Scale {
        self.body.scale()
    }

    fn spawn(&self, cell: Cell, nudge: i64) -> Option<State> {
        let tile = self.body.tile;
        let (x, y) = (i64::from(cell.x) * tile + tile / 2 + nudge, (i64::from(cell.y) + 1) * tile);
        (!self.is_buried(x, y)).then(|| State::default().shifted(x, y))
    }

    #[inline]
    fn step(&self, state: &mut State, keys: Keys) -> Outcome {
        self.tick::<true>(state, keys)
    }

    fn step_plainly(&self, state: &mut State, keys: Keys) -> Outcome {
        self.tick::<false>(state, keys)
    }

    fn is_dead(&self, state: &State) -> bool {
        self.kills(state.x, state.y)
    }

    fn adapt(&self, state: &mut State) {
        let px = self.body.px;
        if state.wall != 0 && self.room_sideways(state, i64::from(state.wall) * px, false) >= px {
            state.wall = 0;
        }
        state.air_jumps = state.air_jumps.min(self.body.air_jumps);
        state.coyote = state.coyote.min(self.body.coyote_ticks);
    }

    fn wraps(&self) -> bool {
        self.edges.wrap()
    }

    #[inline]
    fn pose(&self, state: &State) -> Pose {
        state.pose(self.body)
    }

    fn moves(&self, state: &State, detail: u8) -> impl Iterator<Item = (Keys, u32)> {
        self.short_moves(state, detail)
    }

    #[inline]
    fn bucket(&self, state: &State, detail: u8) -> u64 {
        state.bucket(self.body, detail)
    }

    fn is_turning_point(&self, before: &State, after: &State) -> bool {
        self.ends_short_move(before, after)
    }

    fn roam(
        &self,
        from: &State,
        moves: Moves,
        step: impl FnMut(&mut State, Keys) -> Outcome,
        watch: impl FnMut(Keys, &State, Outcome, bool),
    ) {
        self.play_whole_moves(from, moves, step, watch);
    }

    #[inline]
    fn shape(&self, cell: Cell) -> Shape {
        match self.level.grid.index(cell.x, cell.y) {
            Some(index) => self.level.shapes.of(self.level.grid.cells()[index]),
            None => self.shape_at(cell.x.into(), cell.y.into()),
        }
    }

    #[inline]
    fn floor_of(&self, cell: Cell) -> Option<Cell> {
        let below = Cell::new(cell.x, cell.y.saturating_add(1));
        match self.shape(cell) {
            Shape::Solid | Shape::Hazard => None,
            ramp!() => Some(cell),
            Shape::None | Shape::OneWay | Shape::Ladder | Shape::Pickup => is_floor(self.shape(below)).then_some(below),
        }
    }

    fn each_floor(&self, state: &State, mut visit: impl FnMut(Cell)) {
        let (x, y, body) = (state.x, state.y, self.body);
        self.each_block(x - body.half_width..x + body.half_width, y - 1..y + body.hover() + 1, |block| {
            if self.carries(block, state) && (block.is_ramp() || block.top >= y) {
                visit(self.cell_of_block(block));
            }
        });
    }
}
