//! The rules: what the player's touching a thing does.

use crate::body::Body;
use crate::pad::Pad;
use crate::room::{ROOMS, Room, Tile};
use crate::scene::Scene;
use crate::shape::{Cell, PIXEL, Rect};

const CUTSCENE_TICKS: u8 = 140;

/// How a game stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Play goes on.
    Alive,
    /// The player has touched the goal.
    Won,
    /// The player has touched spikes or an enemy, or fallen out of the room.
    Dead,
}

/// One attempt at one room. A clone is a saved game, and allocates nothing.
#[derive(Clone)]
pub struct Platformer {
    scene: Scene,
    body: Body,
    has_key: bool,
    cutscene_left: u8,
    fate: Fate,
}

impl Platformer {
    /// Starts a room.
    ///
    /// # Panics
    /// If `room` is not below [`ROOM_COUNT`](crate::ROOM_COUNT).
    pub fn new(room: usize) -> Self {
        Self::in_room(&ROOMS[room])
    }

    pub(crate) fn in_room(room: &'static Room) -> Self {
        let body = Body::new(room.spawn);
        Self { scene: Scene::new(room), body, has_key: false, cutscene_left: 0, fate: Fate::Alive }
    }

    /// Plays one tick. Once the game is won or lost, nothing changes.
    pub fn step(&mut self, pad: Pad) -> Fate {
        if self.fate != Fate::Alive {
            return self.fate;
        }
        if self.cutscene_left > 0 {
            self.cutscene_left -= 1;
            self.scene.door_open = self.cutscene_left == 0;
            return self.fate;
        }
        self.scene.advance();
        self.body.step(pad, &mut self.scene);
        for cell in self.body.rect.cells() {
            self.touch(cell);
        }
        self.try_key();
        if self.body.rect.top >= Rect::of_cell([0, self.scene.room.height]).top
            || self.scene.enemies().any(|enemy| enemy.overlaps(self.body.rect))
        {
            self.fate = Fate::Dead;
        }
        self.fate
    }

    /// The middle of the player in pixels, with y downwards.
    pub fn middle(&self) -> [f64; 2] {
        let Rect { left, top, right, bottom } = self.body.rect;
        [left + right, top + bottom].map(|sum| f64::from(sum) / f64::from(2 * PIXEL))
    }

    /// The player's progress: the dashes left, then `key` while it is held and `open` once the door is.
    pub fn summary(&self) -> String {
        let key = if self.has_key { " key" } else { "" };
        let door = if self.scene.door_open { " open" } else { "" };
        format!("dashes={}{key}{door}", self.body.dashes)
    }

    /// The room as it stands, a line for each row.
    ///
    /// `#` is a wall or a shut door, `^` spikes, `-` a ledge or a crumbling floor, `S` the spawn and `G` the goal.
    /// All else is `.`.
    pub fn rows(&self) -> String {
        let room = self.scene.room;
        let glyph = |cell| match self.scene.tile(cell) {
            _ if cell == room.spawn => 'S',
            Tile::Solid | Tile::Door => '#',
            Tile::Spikes => '^',
            Tile::Ledge | Tile::Crumbling(_) => '-',
            Tile::Goal => 'G',
            Tile::Air | Tile::Spring | Tile::Key | Tile::Cutscene | Tile::Crystal(_) => '.',
        };
        (0..room.height).flat_map(|row| (0..room.width).map(move |column| glyph([column, row])).chain(['\n'])).collect()
    }

    fn touch(&mut self, cell: Cell) {
        // Spikes and springs are smaller than their tiles, so that a graze is forgiven.
        let is_square_hit = Rect::of_cell(cell).grown(-2 * PIXEL, -2 * PIXEL).overlaps(self.body.rect);
        match self.scene.tile(cell) {
            Tile::Spikes if is_square_hit => self.fate = Fate::Dead,
            Tile::Spring if is_square_hit => self.body.bounce(),
            Tile::Goal if self.fate == Fate::Alive => self.fate = Fate::Won,
            Tile::Key if !self.scene.door_open => self.has_key = true,
            Tile::Cutscene if !self.scene.door_open => self.cutscene_left = CUTSCENE_TICKS,
            Tile::Crystal(timer) if self.body.dashes == 0 => {
                self.body.dashes = 1;
                self.scene.take_crystal(timer);
            }
            _ => {}
        }
    }

    fn try_key(&mut self) {
        let reach = self.body.rect.grown(PIXEL, PIXEL);
        if self.has_key && reach.cells().any(|cell| self.scene.tile(cell) == Tile::Door) {
            self.has_key = false;
            self.scene.door_open = true;
        }
    }
}
