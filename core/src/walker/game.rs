//! The walker's own rules, without things.

use crate::play::{Appearance, Game, Keys, Outcome, Player, Pose, Scale, Stride};
use crate::{Cell, Error, Level, Rect, Shape};

/// Right and down. The straight ones come first.
pub(super) const WAYS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A walker has neither pixels nor seconds. Pictures and exports give it these.
const TILE: i64 = 16;
const STEPS_A_SECOND: u32 = 8;
const MAX_SIZE: u32 = 64;

/// The settings of `[walker]`.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    /// How many of [`WAYS`] it can go.
    pub(super) ways: usize,
    pub(super) cuts_corners: bool,
    pub(super) width: i32,
    pub(super) height: i32,
}

impl Walker {
    /// An error names the key of `[walker]`.
    pub fn new(directions: u32, cuts_corners: bool, [width, height]: [u32; 2]) -> Result<Self, Error> {
        if directions != 4 && directions != 8 {
            return Err(Error::setting("directions", format!("must be 4 or 8, not {directions}")));
        }
        for (key, cells) in [("width", width), ("height", height)] {
            if !(1..=MAX_SIZE).contains(&cells) {
                return Err(Error::setting(key, format!("must be from 1 to {MAX_SIZE} cells, not {cells}")));
            }
        }
        Ok(Self { ways: directions as usize, cuts_corners, width: width as i32, height: height as i32 })
    }

    /// The cells under it, with its top left at `corner`.
    pub(super) const fn covered(&self, Cell { x, y }: Cell) -> Rect {
        Rect { x, y, width: self.width, height: self.height }
    }
}

pub(super) fn keys_of(way: usize) -> Keys {
    let (right, down) = WAYS[way];
    Keys::towards(right.into()) | [Keys::UP, Keys::NONE, Keys::DOWN][(down + 1) as usize]
}

pub(super) fn is_wall(shape: Shape) -> bool {
    shape.is_ground()
}

/// A walker in a level. Its state is its top left cell.
pub struct Walk<'a> {
    walker: Walker,
    level: &'a Level,
}

impl Player for Walker {
    type State = Cell;
    type Game<'a> = Walk<'a>;

    fn enter<'a>(&'a self, level: &'a Level) -> Walk<'a> {
        Walk { walker: *self, level }
    }

    fn appearance(&self) -> Appearance {
        let size = [self.width, self.height].map(|cells| f64::from(cells) * TILE as f64);
        Appearance { hz: STEPS_A_SECOND, tile_size: TILE as f64, size, side_view: false }
    }
}

impl Walk<'_> {
    fn fits(&self, corner: Cell) -> bool {
        self.walker.covered(corner).cells().all(|cell| !is_wall(self.shape(cell)))
    }
}

impl Game for Walk<'_> {
    type State = Cell;

    fn level(&self) -> &Level {
        self.level
    }

    fn scale(&self) -> Scale {
        let Walker { width, height, .. } = self.walker;
        Scale { px: 1, tile: TILE, half_width: i64::from(width) * TILE / 2, height: i64::from(height) * TILE }
    }

    fn spawn(&self, cell: Cell, _nudge: i64) -> Option<Cell> {
        self.fits(cell).then_some(cell)
    }

    fn step(&self, at: &mut Cell, keys: Keys) -> Outcome {
        let Stride { way: (right, down), cuts_corners } = self.stride(keys).unwrap_or_default();
        let moved = |right, down| Cell::new(at.x + right, at.y + down);
        if self.fits(moved(right, down)) && (cuts_corners || (self.fits(moved(right, 0)) && self.fits(moved(0, down))))
        {
            *at = moved(right, down);
        }
        self.outcome_at_start(at)
    }

    fn is_dead(&self, at: &Cell) -> bool {
        self.walker.covered(*at).cells().any(|cell| self.shape(cell) == Shape::Hazard)
    }

    fn pose(&self, at: &Cell) -> Pose {
        let Scale { half_width, height, .. } = self.scale();
        let (x, y) = (i64::from(at.x) * TILE + half_width, i64::from(at.y) * TILE + height);
        Pose { x, y, pace: 0, grounded: true, has_footing: true }
    }

    fn moves(&self, _at: &Cell, _detail: u8) -> impl Iterator<Item = (Keys, u32)> {
        (0..self.walker.ways).map(|way| (keys_of(way), 1))
    }

    fn bucket(&self, at: &Cell, _detail: u8) -> u64 {
        u64::from(at.x as u32) << 32 | u64::from(at.y as u32)
    }

    fn stride(&self, keys: Keys) -> Option<Stride> {
        let way = (keys.direction() as i32, i32::from(keys.contains(Keys::DOWN)) - i32::from(keys.contains(Keys::UP)));
        let way = if WAYS[..self.walker.ways].contains(&way) { way } else { (0, 0) };
        Some(Stride { way, cuts_corners: self.walker.cuts_corners })
    }

    fn outcome_at_start(&self, at: &Cell) -> Outcome {
        if self.is_dead(at) {
            Outcome::Dead
        } else if self.is_at_goal(self.walker.covered(*at)) {
            Outcome::Won
        } else {
            Outcome::Running
        }
    }

    fn shape(&self, Cell { x, y }: Cell) -> Shape {
        self.level.grid.index(x, y).map_or(Shape::Solid, |_| self.level.shape(x, y))
    }

    fn cell_of(&self, at: &Cell) -> Cell {
        *at
    }
}
