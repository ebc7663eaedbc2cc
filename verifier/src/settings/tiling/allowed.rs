//! An entry of `generator.allowed`.

use serde::Deserialize;
use tileproof_core::tiling::{Allowed, Area};
use tileproof_core::{Cell, Error, Side};

use super::names::Names;
use super::read_cell;
use crate::settings::{TileRef, words};

/// Give `only` or `never`, and at most one of `edge`, `rect` and `cell`. With none, it holds for the whole map.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct AllowedTable {
    /// An outermost row or column.
    edge: Option<EdgeName>,
    /// A rectangle, as [x, y, width, height].
    rect: Option<Vec<u16>>,
    /// One cell, as [x, y].
    cell: Option<Vec<i32>>,
    /// The area holds nothing but these tiles.
    only: Option<Vec<TileRef>>,
    /// The area holds none of these tiles.
    never: Option<Vec<TileRef>>,
}

words!(EdgeName for Side { Top => Up, Right, Bottom => Down, Left });

impl AllowedTable {
    pub(super) fn build(&self, names: &Names<'_>) -> Result<Allowed, Error> {
        let area = match (self.edge, self.rect.as_deref(), &self.cell) {
            (None, None, None) => Area::All,
            (Some(edge), None, None) => Area::Edge(edge.into()),
            (None, Some(&[x, y, width, height]), None) => {
                Area::Rect { corner: Cell::new(x.into(), y.into()), width: width.into(), height: height.into() }
            }
            (None, Some(_), None) => return Err(Error::setting("rect", "write four numbers, [x, y, width, height]")),
            (None, None, Some(cell)) => Area::Cell(read_cell(cell)?),
            _ => return Err(Error::setting("", "give at most one of `edge`, `rect` and `cell`")),
        };
        match (&self.only, &self.never) {
            (Some(only), None) => Ok(Allowed::only(area, names.resolve_all("only", only)?)),
            (None, Some(never)) => Ok(Allowed::never(area, names.resolve_all("never", never)?)),
            _ => Err(Error::setting("", "give exactly one of `only` and `never`")),
        }
    }
}
