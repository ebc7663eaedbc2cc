//! The rooms as they are drawn in `rooms.txt`, whose first paragraph is the legend.

use std::sync::LazyLock;

use crate::shape::Cell;
use crate::track::Track;

/// How many rooms there are. They count from 0.
pub const ROOM_COUNT: usize = 30;

/// The most crumbling floors and crystals in a room. A fixed number keeps a clone free of allocation.
pub const MOST_TIMERS: usize = 48;

pub static ROOMS: LazyLock<Vec<Room>> = LazyLock::new(|| {
    let lines: Vec<&str> = include_str!("rooms.txt").lines().collect();
    let titled_drawings = lines.split(|line| line.is_empty()).skip(1);
    titled_drawings.map(|lines| Room::parse(&lines[1..])).collect()
});

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Air,
    Solid,
    Spikes,
    Ledge,
    Spring,
    Key,
    Door,
    Cutscene,
    Goal,
    /// With the index of its timer.
    Crumbling(u8),
    /// With the index of its timer.
    Crystal(u8),
}

/// All of a room that play does not change.
#[derive(Default)]
pub struct Room {
    pub width: i32,
    pub height: i32,
    pub spawn: Cell,
    pub lifts: Vec<Track>,
    pub enemies: Vec<Track>,
    tiles: Vec<Tile>,
}

impl Room {
    /// Panics on a bad drawing, since the drawings are part of the program.
    pub fn parse(rows: &[&str]) -> Self {
        let glyph_at = |[column, row]: Cell| {
            rows.get(usize::try_from(row).ok()?)?.as_bytes().get(usize::try_from(column).ok()?).copied()
        };
        let mut room = Self { width: rows[0].len() as i32, height: rows.len() as i32, ..Self::default() };
        let mut timers = 0..MOST_TIMERS as u8;
        let mut next_timer = || timers.next().expect("too many crumbling floors and crystals");
        for (row, line) in (0..).zip(rows) {
            assert_eq!(line.len(), rows[0].len(), "the row {line:?} is not as wide as the first");
            for (column, glyph) in (0..).zip(line.chars()) {
                match glyph {
                    'S' => room.spawn = [column, row],
                    'L' => room.lifts.push(Track::trace([column, row], glyph_at)),
                    'E' => room.enemies.push(Track::trace([column, row], glyph_at)),
                    _ => {}
                }
                room.tiles.push(match glyph {
                    '.' | 'S' | 'L' | 'E' | '~' | '|' => Tile::Air,
                    '#' => Tile::Solid,
                    '^' => Tile::Spikes,
                    '-' => Tile::Ledge,
                    'T' => Tile::Spring,
                    'K' => Tile::Key,
                    'D' => Tile::Door,
                    'C' => Tile::Cutscene,
                    'G' => Tile::Goal,
                    '%' => Tile::Crumbling(next_timer()),
                    '*' => Tile::Crystal(next_timer()),
                    _ => panic!("the glyph {glyph:?} is not in the legend"),
                });
            }
        }
        room
    }

    /// Beyond the drawing, a room is open below and walled elsewhere.
    pub fn tile(&self, [column, row]: Cell) -> Tile {
        if row >= self.height {
            Tile::Air
        } else if row < 0 || !(0..self.width).contains(&column) {
            Tile::Solid
        } else {
            self.tiles[(row * self.width + column) as usize]
        }
    }
}
