//! Layers: the ids that a game draws, made from the finished grid.

mod autotile;
#[cfg(test)]
mod plain;

use crate::make::validate::{self, require};
use crate::{EMPTY, Error, Grid, Layer, Scratch, Side, Tile};

/// A layout of tiles that picks one by which neighbours are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Autotile {
    /// 16 tiles, by the four sides: up counts 1, right 2, down 4 and left 8.
    Edges,
    /// 47 tiles, by the sides and the corners between joined sides.
    Blob,
}

impl Autotile {
    /// How many ids it uses.
    pub const fn tile_count(self) -> usize {
        match self {
            Self::Edges => 16,
            Self::Blob => 47,
        }
    }
}

/// What a layer holds where no rule draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rest {
    /// Nothing.
    #[default]
    Empty,
    /// The grid's own tile.
    Keep,
    /// This id.
    Id(Tile),
}

/// How some tiles are drawn: with one `id`, or with an `autotile` layout that starts at `base`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// The tiles that it draws.
    pub tiles: Vec<Tile>,
    /// The one id to draw.
    pub id: Option<Tile>,
    /// The layout to draw.
    pub autotile: Option<Autotile>,
    /// The layout's first id. Default: 0.
    pub base: Tile,
    /// Tiles that count as joined, besides `tiles`.
    pub joins: Vec<Tile>,
    /// The edges of the grid beyond which everything counts as joined. Default: all four.
    pub outside: Vec<Side>,
}

impl Draw {
    /// A rule that still needs its `id` or `autotile`.
    pub fn new(tiles: impl IntoIterator<Item = Tile>) -> Self {
        let tiles = tiles.into_iter().collect();
        Self { tiles, id: None, autotile: None, base: 0, joins: Vec::new(), outside: Side::ALL.to_vec() }
    }

    /// Draws `tiles` as `id`.
    pub fn fixed(tiles: impl IntoIterator<Item = Tile>, id: Tile) -> Self {
        Self { id: Some(id), ..Self::new(tiles) }
    }

    /// Draws `tiles` with a layout whose first id is `base`.
    pub fn autotiled(tiles: impl IntoIterator<Item = Tile>, autotile: Autotile, base: Tile) -> Self {
        Self { autotile: Some(autotile), base, ..Self::new(tiles) }
    }

    fn validate(&self) -> Result<(), Error> {
        require!(!self.tiles.is_empty(), "tiles", "this rule draws no tiles; list at least one");
        validate::tiles("tiles", &self.tiles)?;
        validate::tiles("joins", &self.joins)?;
        match (self.id, self.autotile) {
            (None, None) => Err(Error::setting("", "this rule has nothing to draw; give it an `id` or an `autotile`")),
            (Some(_), Some(_)) => {
                Err(Error::setting("id", "a rule draws an `id` or an `autotile`; remove one of them"))
            }
            (Some(id), None) => validate::tile("id", id),
            (None, Some(layout)) => {
                validate::in_range("base", self.base, 0..=Tile::MAX - (layout.tile_count() as Tile - 1))
            }
        }
    }
}

/// How one layer is made.
///
/// ```
/// use tileproof_core::Grid;
/// use tileproof_core::layers::{Autotile, Draw, LayerRules};
///
/// let grid = Grid::from_text("###.", &[('#', 1), ('.', 0)])?;
/// let mut fence = Draw::autotiled([1], Autotile::Edges, 100);
/// fence.outside.clear();
/// let layer = LayerRules::new("fence", [fence]).draw(&grid)?;
/// assert_eq!(layer.cells.row(0), [102, 110, 108, -1]);
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerRules {
    /// What the game calls the layer.
    pub name: String,
    /// The first rule that lists a cell's tile draws it.
    pub draw: Vec<Draw>,
    /// What the other cells hold. Default: nothing.
    pub rest: Rest,
}

impl LayerRules {
    /// A layer that is empty wherever these rules do not draw.
    pub fn new(name: impl Into<String>, draw: impl IntoIterator<Item = Draw>) -> Self {
        Self { name: name.into(), draw: draw.into_iter().collect(), rest: Rest::Empty }
    }

    /// Refuses settings that make no sense.
    pub fn validate(&self) -> Result<(), Error> {
        for (position, rule) in self.draw.iter().enumerate() {
            rule.validate().map_err(|error| error.within(position).within("draw"))?;
        }
        if let Rest::Id(id) = self.rest { validate::tile("rest", id) } else { Ok(()) }
    }

    /// The layer for `grid`, in memory of its own.
    pub fn draw(&self, grid: &Grid) -> Result<Layer, Error> {
        let mut layer = Layer::default();
        self.draw_into(grid, &mut layer, &mut Scratch::default())?;
        Ok(layer)
    }

    /// Makes the layer for `grid` in `layer`, using its memory again.
    pub fn draw_into(&self, grid: &Grid, layer: &mut Layer, scratch: &mut Scratch) -> Result<(), Error> {
        self.validate()?;
        layer.name.clone_from(&self.name);
        Grid::check_size(grid.width(), grid.height())?;
        match self.rest {
            Rest::Keep => layer.cells.copy_from(grid),
            Rest::Empty => layer.cells.reset(grid.width(), grid.height(), EMPTY)?,
            Rest::Id(id) => layer.cells.reset(grid.width(), grid.height(), id)?,
        }
        let ids = layer.cells.cells_mut();
        scratch.with(|autotiler: &mut autotile::Autotiler, _| autotiler.draw(&self.draw, grid, ids));
        Ok(())
    }
}
