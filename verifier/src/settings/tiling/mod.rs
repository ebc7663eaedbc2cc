//! The `wfc` and `dfs` generator tables.

mod allowed;
mod connected;
mod names;
mod rules;

use serde::Deserialize;
use tileproof_core::tiling::{Marker, Order, Tiling};
use tileproof_core::{Cell, Error};

use self::allowed::AllowedTable;
use self::connected::ConnectedEntry;
use self::names::Names;
pub(crate) use self::rules::RuleFiles;
use self::rules::RulesTable;
use super::{TileRef, Tiles, each, set_given, words};

const DEFAULT_SIDE: usize = 48;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct WfcTable {
    /// Columns. 48 unless given.
    width: Option<usize>,
    /// Rows. 48 unless given.
    height: Option<usize>,
    /// Which tiles may touch.
    rules: RulesTable,
    /// Limits on the tiles of an edge, a rectangle or a cell.
    #[serde(default)]
    allowed: Vec<AllowedTable>,
    /// Tiles whose cells form one area in every map.
    #[cfg_attr(test, schemars(length(min = 1)))]
    connected: Option<Vec<ConnectedEntry>>,
    /// Whether opposite edges touch.
    periodic: Option<bool>,
    /// Which cell is decided next. Only for `wfc`, where it is "entropy" unless given.
    order: Option<OrderName>,
    /// How many times to start from a blank map. 20 unless given.
    attempts: Option<u32>,
    /// How many decisions one attempt may take back. 10,000 plus 8 for each cell unless given.
    backtracks: Option<u32>,
    /// Where the player starts.
    spawn: Option<MarkerTable>,
    /// Where the level is finished.
    goal: Option<MarkerTable>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
#[cfg_attr(test, schemars(inline))]
pub(crate) struct DfsTable(pub(super) WfcTable);

words!(OrderName for Order {
    /// The cell whose tile is most nearly certain.
    Entropy,
    /// The cell with the fewest tiles left.
    Fewest,
    /// Row by row.
    Scanline,
    /// Column by column, as `dfs` goes.
    Columns,
});

/// Give one of the three.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct MarkerTable {
    /// This cell, as [x, y].
    cell: Option<Vec<i32>>,
    /// Where this tile lies. A spawn takes the first in row order.
    tile: Option<TileRef>,
    /// On top of the ground in this column. -1 is the last.
    column: Option<i32>,
}

impl WfcTable {
    pub(super) fn sample(&self) -> Option<&str> {
        self.rules.sample.as_deref()
    }

    pub(super) fn build(&self, tiles: &Tiles, files: &dyn RuleFiles) -> Result<Tiling, Error> {
        let rules = self.rules.build(tiles, files).map_err(|error| error.within("rules"))?;
        let names = Names { tiles, rules: &rules };
        let mut tiling = Tiling::wfc(rules.clone(), DEFAULT_SIDE, DEFAULT_SIDE);
        set_given!(tiling, self; width, height, periodic, attempts, backtracks);
        tiling.order = self.order.map_or(Order::Entropy, Into::into);
        tiling.allowed = each("allowed", &self.allowed, |entry| entry.build(&names))?;
        tiling.connected = self.connected.as_ref().map(|all| connected::build(all, &self.rules, &names)).transpose()?;
        let marker = |key: &str, table: &Option<MarkerTable>| {
            table.as_ref().map(|table| table.build(&names, tiling.width)).transpose().map_err(|error| error.within(key))
        };
        (tiling.spawn, tiling.goal) = (marker("spawn", &self.spawn)?, marker("goal", &self.goal)?);
        Ok(tiling)
    }
}

impl DfsTable {
    pub(super) fn build(&self, tiles: &Tiles, files: &dyn RuleFiles) -> Result<Tiling, Error> {
        if !matches!(self.0.order, None | Some(OrderName::Columns)) {
            return Err(Error::setting("order", "`dfs` always goes by columns; for another order, use kind = \"wfc\""));
        }
        let mut tiling = self.0.build(tiles, files)?;
        tiling.order = Order::Columns;
        Ok(tiling)
    }
}

impl MarkerTable {
    fn build(&self, names: &Names<'_>, width: usize) -> Result<Marker, Error> {
        match (&self.cell, &self.tile, self.column) {
            (Some(cell), None, None) => read_cell(cell).map(Marker::Cell),
            (None, Some(tile), None) => names.resolve_one(tile).map(Marker::Tile).map_err(|error| error.within("tile")),
            (None, None, Some(x)) => Ok(Marker::Column(if x < 0 { x.saturating_add(width as i32) } else { x })),
            _ => Err(Error::setting("", "give exactly one of `cell`, `tile` and `column`")),
        }
    }
}

fn read_cell(numbers: &[i32]) -> Result<Cell, Error> {
    match *numbers {
        [x, y] => Ok(Cell::new(x, y)),
        _ => Err(Error::setting("cell", "write two numbers, [x, y]")),
    }
}
