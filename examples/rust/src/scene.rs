//! A room as it stands at one tick: everything but the player.

use crate::room::{MOST_TIMERS, Room, Tile};
use crate::shape::{Cell, PIXEL, Rect, TILE};

const LIFT_SPEED: i32 = PIXEL * 3 / 4;
const ENEMY_SPEED: i32 = PIXEL;
const CRUMBLE_TICKS: u8 = 14;
const REGROW_TICKS: u8 = 120;
/// The timer of a floor or crystal that is whole.
const UNTOUCHED: u8 = u8::MAX;

#[derive(Clone)]
pub struct Scene {
    pub room: &'static Room,
    pub tick: u32,
    pub door_open: bool,
    /// The ticks until each floor falls or each crystal is back.
    timers: [u8; MOST_TIMERS],
}

impl Scene {
    pub fn new(room: &'static Room) -> Self {
        Self { room, tick: 0, door_open: false, timers: [UNTOUCHED; MOST_TIMERS] }
    }

    pub fn advance(&mut self) {
        self.tick += 1;
        for timer in &mut self.timers {
            *timer -= u8::from(!matches!(*timer, 0 | UNTOUCHED));
        }
    }

    /// The tile at `cell`, or air if it has opened, fallen or been taken.
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.room.tile(cell) {
            Tile::Door if self.door_open => Tile::Air,
            Tile::Crumbling(timer) if self.timers[usize::from(timer)] == 0 => Tile::Air,
            Tile::Crystal(timer) if !matches!(self.timers[usize::from(timer)], 0 | UNTOUCHED) => Tile::Air,
            tile => tile,
        }
    }

    pub fn blocks(&self, rect: Rect) -> bool {
        rect.cells().any(|cell| matches!(self.tile(cell), Tile::Solid | Tile::Door))
    }

    /// Puts the player's weight on `cell`, and tells whether it holds.
    pub fn tread(&mut self, cell: Cell) -> bool {
        match self.tile(cell) {
            Tile::Crumbling(timer) => {
                let timer = &mut self.timers[usize::from(timer)];
                *timer = CRUMBLE_TICKS.min(*timer);
                true
            }
            tile => matches!(tile, Tile::Solid | Tile::Door | Tile::Ledge),
        }
    }

    pub fn take_crystal(&mut self, timer: u8) {
        self.timers[usize::from(timer)] = REGROW_TICKS;
    }

    /// Where a lift was a tick ago, and where it is now.
    pub fn lift(&self, index: usize) -> [Rect; 2] {
        [self.tick - 1, self.tick].map(|tick| self.room.lifts[index].place(tick, LIFT_SPEED).grown(TILE, 0))
    }

    pub fn enemies(&self) -> impl Iterator<Item = Rect> {
        self.room.enemies.iter().map(|track| track.place(self.tick, ENEMY_SPEED))
    }
}
