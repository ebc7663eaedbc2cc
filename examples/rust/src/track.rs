//! The straight lines along which lifts and enemies go to and fro.

use crate::shape::{Cell, Rect, TILE};

/// What moves on a track is placed by the tick alone, so a saved game need not hold it.
pub struct Track {
    /// The left or top end.
    first: Cell,
    /// One cell along the track.
    heading: Cell,
    length: i32,
    /// How far from `first` the mover is at tick 0.
    head_start: i32,
}

impl Track {
    /// Follows the `~` or `|` on both sides of the mover's glyph at `start`.
    pub fn trace(start: Cell, glyph_at: impl Fn(Cell) -> Option<u8>) -> Self {
        let along = |heading: Cell, cells: i32| [start[0] + heading[0] * cells, start[1] + heading[1] * cells];
        let is_level = [-1, 1].into_iter().any(|side| glyph_at(along([1, 0], side)) == Some(b'~'));
        let (heading, rail) = if is_level { ([1, 0], b'~') } else { ([0, 1], b'|') };
        let reach = |side: i32| (1..).take_while(|n| glyph_at(along(heading, side * n)) == Some(rail)).count() as i32;
        let (behind, ahead) = (reach(-1), reach(1));
        assert!(behind + ahead > 0, "the mover at {start:?} has no track");
        Self { first: along(heading, -behind), heading, length: (behind + ahead) * TILE, head_start: behind * TILE }
    }

    /// The tile-sized box of a mover that goes `speed` each tick.
    pub fn place(&self, tick: u32, speed: i32) -> Rect {
        let travelled = i64::from(self.head_start) + i64::from(tick) * i64::from(speed);
        let into_lap = (travelled % i64::from(2 * self.length)) as i32;
        let distance = self.length - (into_lap - self.length).abs();
        Rect::of_cell(self.first).moved(self.heading[0] * distance, self.heading[1] * distance)
    }
}
