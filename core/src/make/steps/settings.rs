use crate::make::validate::{self, require};
use crate::{Error, Side, Tile};

/// Each cell takes the commonest tile of the 3 x 3 block around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Majority {
    /// Passes. Default: 1.
    pub iterations: usize,
    /// The cells of the block, from 1 to 9, that a tile needs to take over. Default: 5.
    pub threshold: usize,
}

impl Default for Majority {
    fn default() -> Self {
        Self { iterations: 1, threshold: 5 }
    }
}

impl Majority {
    pub(super) fn validate(&self) -> Result<(), Error> {
        validate::passes("iterations", self.iterations)?;
        validate::in_range("threshold", self.threshold, 1..=9)
    }
}

/// A cellular automaton between two tiles, which rounds noise into caves. Other tiles stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Smooth {
    /// The walls.
    pub solid: Tile,
    /// The space between them.
    pub open: Tile,
    /// Passes. Default: 3.
    pub iterations: usize,
    /// A cell turns solid if this many of its 8 neighbours are not open, and otherwise open. Default: 5.
    pub threshold: usize,
}

impl Smooth {
    /// These tiles, with the defaults for everything else.
    pub const fn new(solid: Tile, open: Tile) -> Self {
        Self { solid, open, iterations: 3, threshold: 5 }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        validate::tile("solid", self.solid)?;
        validate::tile("open", self.open)?;
        require!(self.solid != self.open, "open", "`solid` and `open` are the same tile; name two different ones");
        validate::passes("iterations", self.iterations)?;
        validate::in_range("threshold", self.threshold, 1..=8)
    }
}

/// Replaces the small regions of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RemoveSmall {
    /// The tile whose regions are measured.
    pub tile: Tile,
    /// The fewest cells of a region that stays.
    pub min_size: usize,
    /// What the others become.
    pub replace: Tile,
}

impl RemoveSmall {
    /// Turns regions of `tile` with fewer than `min_size` cells into `replace`.
    pub const fn new(tile: Tile, min_size: usize, replace: Tile) -> Self {
        Self { tile, min_size, replace }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        validate::tile("tile", self.tile)?;
        validate::tile("replace", self.replace)
    }
}

/// Each small region takes the tile that it touches most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergeSmall {
    /// The fewest cells of a region that stays.
    pub min_size: usize,
}

impl MergeSmall {
    /// Merges regions with fewer than `min_size` cells.
    pub const fn new(min_size: usize) -> Self {
        Self { min_size }
    }
}

/// Keeps the largest walkable area and replaces the others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeepLargest {
    /// The tiles that count as one kind.
    pub walkable: Vec<Tile>,
    /// What the other areas become.
    pub replace: Tile,
}

impl KeepLargest {
    /// Turns every area of `walkable` tiles but the largest into `replace`.
    pub fn new(walkable: impl IntoIterator<Item = Tile>, replace: Tile) -> Self {
        Self { walkable: walkable.into_iter().collect(), replace }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        require!(!self.walkable.is_empty(), "walkable", "no tile is walkable; list at least one");
        validate::tiles("walkable", &self.walkable)?;
        validate::tile("replace", self.replace)
    }
}

/// Lines one tile where it meets another, as sand lines grass by water.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Border {
    /// The tile that changes.
    pub tile: Tile,
    /// The tile that it must be near.
    pub touching: Tile,
    /// What it becomes.
    pub replace: Tile,
    /// Where `touching` may lie: [`Side::Up`] means above. Default: all four.
    pub sides: Vec<Side>,
    /// How many cells thick the lining is. Default: 1.
    pub distance: usize,
}

impl Border {
    /// Turns `tile` into `replace` wherever `touching` is next to it.
    pub fn new(tile: Tile, touching: Tile, replace: Tile) -> Self {
        Self { tile, touching, replace, sides: Side::ALL.to_vec(), distance: 1 }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        validate::tile("tile", self.tile)?;
        validate::tile("touching", self.touching)?;
        validate::tile("replace", self.replace)?;
        require!(!self.sides.is_empty(), "sides", "there are no sides; list some of up, right, down and left");
        require!(self.distance >= 1, "distance", "a border 0 cells thick changes nothing; use 1 or more");
        Ok(())
    }
}

/// Places a tile at random where conditions hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scatter {
    /// The tile to place.
    pub place: Tile,
    /// The tile that it replaces. With none, any tile.
    pub on: Option<Tile>,
    /// The chance for each cell where the conditions hold.
    pub chance: f32,
    /// Cells placed by this step are at least this many columns or rows apart. Default: 0.
    pub min_distance: usize,
    /// Changes the step's random stream. Default: 0.
    pub seed_offset: u32,
    /// The tile required above.
    pub above: Option<Tile>,
    /// The tile required below.
    pub below: Option<Tile>,
    /// The tile required on the left.
    pub left: Option<Tile>,
    /// The tile required on the right.
    pub right: Option<Tile>,
}

impl Scatter {
    /// Places `place` on cells that hold `on`.
    pub const fn new(place: Tile, on: Tile, chance: f32) -> Self {
        Self { on: Some(on), ..Self::anywhere(place, chance) }
    }

    /// Places `place` on any tile. [`Scatter::apply_where`] narrows that down with a predicate.
    pub const fn anywhere(place: Tile, chance: f32) -> Self {
        Self {
            place,
            on: None,
            chance,
            min_distance: 0,
            seed_offset: 0,
            above: None,
            below: None,
            left: None,
            right: None,
        }
    }

    /// The tiles required next to a cell.
    pub(super) fn beside(&self) -> impl Iterator<Item = (Side, Tile)> {
        Side::ALL
            .into_iter()
            .zip([self.above, self.right, self.below, self.left])
            .filter_map(|(side, tile)| Some((side, tile?)))
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        validate::tile("place", self.place)?;
        for (key, tile) in
            [("on", self.on), ("above", self.above), ("below", self.below), ("left", self.left), ("right", self.right)]
        {
            validate::tiles(key, tile.as_slice())?;
        }
        validate::chance("chance", self.chance)
    }
}
