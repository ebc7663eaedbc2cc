//! Steps that change a grid after its generator.

mod border;
mod cellular;
#[cfg(test)]
pub(crate) mod plain;
mod regions;
mod scatter;
mod settings;
#[cfg(test)]
pub(crate) mod tests;

pub use settings::{Border, KeepLargest, Majority, MergeSmall, RemoveSmall, Scatter, Smooth};

pub(crate) use cellular::majority;
pub(crate) use regions::{keep_largest, merge_small};

use crate::{Cell, Error, Grid, Scratch, Seed};

/// One change to a grid. Each kind of settings converts into it.
///
/// ```
/// use tileproof_core::steps::{Border, Step};
/// use tileproof_core::{Grid, Scratch};
///
/// let (water, grass, sand) = (0, 1, 2);
/// let mut grid = Grid::from_text("~###", &[('~', water), ('#', grass)])?;
/// Step::from(Border::new(grass, water, sand)).apply(&mut grid, 7, 0, &mut Scratch::default())?;
/// assert_eq!(grid.cells(), [water, sand, grass, grass]);
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Cells take the commonest tile around them.
    Majority(Majority),
    /// Rounds off the walls between two tiles.
    Smooth(Smooth),
    /// Replaces the small regions of one tile.
    RemoveSmall(RemoveSmall),
    /// Merges every small region into its surroundings.
    MergeSmall(MergeSmall),
    /// Keeps one walkable area.
    KeepLargest(KeepLargest),
    /// Lines the edge where two tiles meet.
    Border(Border),
    /// Places a tile at random.
    Scatter(Scatter),
}

macro_rules! step_from {
    ($($kind:ident),+) => {$(
        impl From<$kind> for Step {
            fn from(settings: $kind) -> Self {
                Self::$kind(settings)
            }
        }
    )+};
}
step_from!(Majority, Smooth, RemoveSmall, MergeSmall, KeepLargest, Border, Scatter);

impl Step {
    /// Its `kind` in a recipe.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Majority(_) => "majority",
            Self::Smooth(_) => "smooth",
            Self::RemoveSmall(_) => "remove_small",
            Self::MergeSmall(_) => "merge_small",
            Self::KeepLargest(_) => "keep_largest",
            Self::Border(_) => "border",
            Self::Scatter(_) => "scatter",
        }
    }

    /// Refuses settings that make no sense.
    pub fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Majority(step) => step.validate(),
            Self::Smooth(step) => step.validate(),
            Self::RemoveSmall(step) => step.validate(),
            Self::MergeSmall(_) => Ok(()),
            Self::KeepLargest(step) => step.validate(),
            Self::Border(step) => step.validate(),
            Self::Scatter(step) => step.validate(),
        }
    }

    /// Changes `grid`. Only scatter reads `seed` and `position`, the step's place among the steps of its map
    /// (from 0), which gives it a random stream of its own.
    pub fn apply(
        &self,
        grid: &mut Grid,
        seed: impl Into<Seed>,
        position: usize,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        self.validate()?;
        match self {
            _ if grid.cells().is_empty() => {}
            Self::Majority(step) => majority(step, grid, scratch),
            Self::Smooth(step) => cellular::smooth(step, grid, scratch),
            Self::RemoveSmall(step) => regions::remove_small(step, grid, scratch),
            Self::MergeSmall(step) => merge_small(step.min_size, grid, scratch),
            Self::KeepLargest(step) => keep_largest(&step.walkable, step.replace, grid, scratch),
            Self::Border(step) => border::border(step, grid, scratch),
            Self::Scatter(step) => scatter::scatter(step, grid, seed.into(), position, scratch, None),
        }
        Ok(())
    }
}

impl Scatter {
    /// As [`Step::apply`], but only where `allowed` also holds on the grid as it then stands.
    pub fn apply_where(
        &self,
        grid: &mut Grid,
        seed: impl Into<Seed>,
        position: usize,
        scratch: &mut Scratch,
        mut allowed: impl FnMut(&Grid, Cell) -> bool,
    ) -> Result<(), Error> {
        self.validate()?;
        if !grid.cells().is_empty() {
            scatter::scatter(self, grid, seed.into(), position, scratch, Some(&mut allowed));
        }
        Ok(())
    }
}
