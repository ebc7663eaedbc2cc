use std::sync::{Arc, LazyLock};

use crate::{EMPTY, Tile};

/// Declares the enum and its spellings together, so that neither can lack a shape.
macro_rules! shapes {
    ($($(#[$doc:meta])+ $shape:ident: $glyph:literal, $name:literal;)+) => {
        /// What a cell is to a body that touches it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Shape {
            $($(#[$doc])+ $shape,)+
        }

        const SPELLINGS: &[(Shape, char, &str)] = &[$((Shape::$shape, $glyph, $name)),+];
    };
}

// The order gives the tile ids of text levels, which digests cover: only ever append.
shapes! {
    /// Open air.
    None: '.', "none";
    /// A full block.
    Solid: '#', "solid";
    /// A plank: it carries a body from above only.
    OneWay: '-', "one_way";
    /// Kills on overlap.
    Hazard: '^', "hazard";
    /// A 45° ramp, high on the right.
    SlopeR: '/', "slope_r";
    /// A 45° ramp, high on the left.
    SlopeL: '\\', "slope_l";
    /// The lower cell of a two-cell ramp that is high on the right.
    SlopeRLow: 'a', "slope_r_low";
    /// The upper cell of a two-cell ramp that is high on the right.
    SlopeRHigh: 'b', "slope_r_high";
    /// The upper cell of a two-cell ramp that is high on the left.
    SlopeLHigh: 'c', "slope_l_high";
    /// The lower cell of a two-cell ramp that is high on the left.
    SlopeLLow: 'd', "slope_l_low";
    /// Can be climbed.
    Ladder: 'H', "ladder";
    /// Something to collect; it does not block.
    Pickup: 'o', "pickup";
}

/// For tables in other crates, which cannot match on every shape.
pub const SHAPE_COUNT: usize = SPELLINGS.len();

/// A pattern for the six ramps. With it, a `match` needs no wildcard, and so stops compiling at a new shape.
macro_rules! ramp {
    () => {
        Shape::SlopeR | Shape::SlopeL | Shape::SlopeRLow | Shape::SlopeRHigh | Shape::SlopeLHigh | Shape::SlopeLLow
    };
}
pub(crate) use ramp;

impl Shape {
    /// Every shape.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        SPELLINGS.iter().map(|spelling| spelling.0)
    }

    /// Its character in a text level.
    pub const fn glyph(self) -> char {
        SPELLINGS[self as usize].1
    }

    /// Its name in a recipe.
    pub const fn name(self) -> &'static str {
        SPELLINGS[self as usize].2
    }

    /// The tile that stands for it in a level made of shapes alone; see [`Shapes::standard`].
    pub const fn tile(self) -> Tile {
        self as Tile - 1
    }

    /// For a ramp, the height of its surface at the left and right edge, in half tiles.
    pub const fn ramp_heights(self) -> Option<(u8, u8)> {
        match self {
            Self::SlopeR => Some((0, 2)),
            Self::SlopeL => Some((2, 0)),
            Self::SlopeRLow => Some((0, 1)),
            Self::SlopeRHigh => Some((1, 2)),
            Self::SlopeLHigh => Some((2, 1)),
            Self::SlopeLLow => Some((1, 0)),
            Self::None | Self::Solid | Self::OneWay | Self::Hazard | Self::Ladder | Self::Pickup => None,
        }
    }

    /// Whether it stops a head and lifts feet.
    #[inline]
    pub(crate) const fn is_ground(self) -> bool {
        match self {
            Self::Solid | ramp!() => true,
            Self::None | Self::OneWay | Self::Hazard | Self::Ladder | Self::Pickup => false,
        }
    }
}

/// Whether a body passes through a shape untouched.
#[inline]
pub const fn is_open(shape: Shape) -> bool {
    match shape {
        Shape::None | Shape::Ladder | Shape::Pickup => true,
        Shape::Solid | Shape::OneWay | Shape::Hazard | ramp!() => false,
    }
}

/// Whether a shape's top is flat ground.
#[inline]
pub const fn is_floor(shape: Shape) -> bool {
    match shape {
        Shape::Solid | Shape::OneWay => true,
        Shape::None | Shape::Hazard | Shape::Ladder | Shape::Pickup | ramp!() => false,
    }
}

/// The shape of each tile. A tile is solid unless it says otherwise, and [`EMPTY`] is air. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shapes {
    /// Indexed by tile + 1.
    by_tile: Arc<[Shape]>,
}

impl Shapes {
    /// Gives these tiles their shapes. Entries for [`EMPTY`] are ignored.
    pub fn new(shapes: impl IntoIterator<Item = (Tile, Shape)>) -> Self {
        let mut by_tile = vec![Shape::None];
        for (tile, shape) in shapes.into_iter().filter(|&(tile, _)| tile > EMPTY) {
            let index = tile as usize + 1;
            by_tile.resize(by_tile.len().max(index + 1), Shape::Solid);
            by_tile[index] = shape;
        }
        Self { by_tile: by_tile.into() }
    }

    /// The table of text levels and imported ones, where each shape is the tile [`Shape::tile`].
    pub fn standard() -> Self {
        static STANDARD: LazyLock<Shapes> =
            LazyLock::new(|| Shapes::new(Shape::all().map(|shape| (shape.tile(), shape))));
        STANDARD.clone()
    }

    /// The shape of a tile.
    #[inline]
    pub fn of(&self, tile: Tile) -> Shape {
        let index = usize::from(tile.wrapping_add(1) as u16);
        self.by_tile.get(index).copied().unwrap_or(Shape::Solid)
    }
}

impl Default for Shapes {
    fn default() -> Self {
        Self::new([])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_table_gives_each_shape_back() {
        for shape in Shape::all() {
            assert_eq!(Shapes::standard().of(shape.tile()), shape);
        }
    }

    #[test]
    fn unlisted_tiles_are_solid() {
        let shapes = Shapes::new([(5, Shape::OneWay), (EMPTY, Shape::Hazard)]);
        let found = [EMPTY, 0, 5, 6, Tile::MAX].map(|tile| shapes.of(tile));
        assert_eq!(found, [Shape::None, Shape::Solid, Shape::OneWay, Shape::Solid, Shape::Solid]);
    }
}
