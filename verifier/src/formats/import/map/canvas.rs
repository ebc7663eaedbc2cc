//! Lays a map's layers and objects over one another in one grid.

use std::collections::BTreeMap;

use tileproof_core::{Cell, EMPTY, Grid, Layer, Level, MAX_CELLS, Shape, Shapes, Tile};

use super::objects::Stamp;
use super::tiles::Palette;
use super::{Chunk, ID_BITS, Map, Placing};
use crate::formats::import::{Area, Draft, Remarks, quoted};
use crate::settings::Meaning;

/// As many tiles as fill 256 MiB, over all layers and objects.
const MAX_PAINTED_CELLS: usize = 8 * MAX_CELLS;

pub(super) struct Canvas {
    draft: Draft,
    cell: [f64; 2],
    painted_cells: usize,
    /// How often the first shape hid the second.
    hidden: BTreeMap<(&'static str, &'static str), usize>,
}

/// Of two shapes in one cell, the higher stays.
fn rank(shape: Shape) -> u8 {
    match Meaning::of(shape) {
        Meaning::None | Meaning::Spawn | Meaning::Goal | Meaning::Ignore | Meaning::ByTile => 0,
        Meaning::Pickup => 1,
        Meaning::OneWay => 2,
        Meaning::Ladder => 3,
        Meaning::Hazard => 4,
        Meaning::Solid => 6,
        Meaning::SlopeR | Meaning::SlopeL => 5,
        Meaning::SlopeRLow | Meaning::SlopeRHigh | Meaning::SlopeLHigh | Meaning::SlopeLLow => 5,
    }
}

/// Calls `visit` with the cells that each tile of a layer covers.
fn each_tile(
    placing: &Placing,
    chunks: &[Chunk],
    cell: [f64; 2],
    mut visit: impl FnMut(Area, u32) -> Result<(), String>,
) -> Result<(), String> {
    let span = f64::from(placing.extra_span) + 1.0;
    let [shift_x, shift_y] = [0, 1].map(|axis| (placing.offset[axis] / cell[axis]).round());
    for chunk in chunks {
        for (index, &gid) in chunk.gids.iter().enumerate().filter(|(_, gid)| *gid & ID_BITS != 0) {
            let x = (f64::from(chunk.x) + (index % chunk.width) as f64) * span + shift_x;
            let y = (f64::from(chunk.y) + (index / chunk.width) as f64) * span + shift_y;
            visit(Area::within_reach([x, x + span], [y, y + span])?, gid)?;
        }
    }
    Ok(())
}

impl Canvas {
    /// An empty level that is large enough for the map and for whatever counts outside it.
    pub(super) fn around(map: &Map, palettes: &[Palette], stamps: &[Stamp], remarks: Remarks) -> Result<Self, String> {
        let mut bounds = map.frame;
        let mut include = |area: Area| bounds = Some(bounds.map_or(area, |bounds| bounds.joined(area)));
        for ((placing, chunks), palette) in map.tile_layers.iter().zip(palettes) {
            let counts = |meaning: &Meaning| !matches!(meaning, Meaning::None | Meaning::Ignore);
            if map.frame.is_none() || palette.values().any(counts) {
                each_tile(placing, chunks, map.cell, |area, _| {
                    // An infinite map has no sky of its own, and the player needs a cell to stand in.
                    include(Area { top: area.top - i32::from(map.frame.is_none()), ..area });
                    Ok(())
                })?;
            }
        }
        stamps.iter().for_each(|stamp| include(stamp.area));
        let bounds = bounds.ok_or("the map is infinite and has no tiles")?;
        let grid = Grid::new(bounds.width(), bounds.height(), EMPTY).map_err(|size| size.message)?;
        let mut draft = Draft::new(Level::new(grid, Shapes::standard()));
        draft.origin = Cell::new(bounds.left, bounds.top);
        draft.frame = map.frame.unwrap_or(bounds).seen_from(draft.origin);
        draft.remarks = remarks;
        if draft.origin != Cell::default() {
            draft.remarks.note(format!("cells are counted from the editor's cell {}", draft.origin));
        }
        Ok(Self { draft, cell: map.cell, painted_cells: 0, hidden: BTreeMap::new() })
    }

    fn spend(&mut self, cells: usize) -> Result<(), String> {
        self.painted_cells = self.painted_cells.saturating_add(cells);
        if self.painted_cells > MAX_PAINTED_CELLS {
            return Err("its layers and objects unpack to more than the limit of 256 MiB".to_owned());
        }
        Ok(())
    }

    /// Paints the layer's shapes, and keeps its ids as a layer of the level so that the digest sees them.
    pub(super) fn paint_layer(&mut self, placing: &Placing, chunks: &[Chunk], palette: &Palette) -> Result<(), String> {
        let (title, origin) = (placing.title(), self.draft.origin);
        let is_off_grid = (0..2).any(|axis| placing.offset[axis] % self.cell[axis] != 0.0);
        if is_off_grid && palette.values().any(|meaning| meaning.shape() != Shape::None) {
            self.draft.remarks.note(format!("layer {}: its offset is rounded to whole cells", quoted(&title)));
        }
        self.spend(self.draft.level.grid.cells().len())?;
        let mut ids = self.draft.level.grid.clone();
        ids.cells_mut().fill(EMPTY);
        let mut high_bits = None;
        each_tile(placing, chunks, self.cell, |area, gid| {
            let at = area.seen_from(origin);
            // A tile id has 15 bits. Flips, and what a larger id has beyond that, go in a second layer.
            let id = (gid & ID_BITS) - 1;
            let beyond = (gid >> 29 | id >> 15 << 3) as Tile & Tile::MAX;
            if beyond != 0 {
                let blank = || Grid::new(ids.width(), ids.height(), EMPTY).unwrap_or_default();
                high_bits.get_or_insert_with(blank).set(at.left, at.top, beyond);
            }
            ids.set(at.left, at.top, id as Tile & Tile::MAX);
            palette.get(&gid).map_or(Ok(()), |&meaning| self.paint(area, meaning))
        })?;
        let flips = high_bits.map(|cells| Layer::new(format!("{title} (flips)"), cells));
        self.draft.level.layers.extend([Layer::new(title, ids)].into_iter().chain(flips));
        Ok(())
    }

    fn paint(&mut self, area: Area, meaning: Meaning) -> Result<(), String> {
        if matches!(meaning, Meaning::None | Meaning::Ignore) {
            return Ok(());
        }
        self.spend(area.width() * area.height())?;
        let (cells, level, new) = (area.seen_from(self.draft.origin).cells(), &mut self.draft.level, meaning.shape());
        match meaning {
            Meaning::Spawn => self.draft.spawns.extend(cells),
            Meaning::Goal if level.goals.len() > MAX_CELLS => return Err("it has more goals than cells".to_owned()),
            Meaning::Goal => level.goals.extend(cells),
            _ => {
                for at in cells {
                    let old = level.shape(at.x, at.y);
                    let (kept, lost) = if rank(new) >= rank(old) { (new, old) } else { (old, new) };
                    if lost != Shape::None && lost != kept {
                        *self.hidden.entry((kept.name(), lost.name())).or_default() += 1;
                    }
                    level.grid.set(at.x, at.y, kept.tile());
                }
            }
        }
        Ok(())
    }

    /// Points come last, so that each can step out of the wall that it was put down against.
    pub(super) fn paint_stamps(&mut self, mut stamps: Vec<Stamp>) -> Result<(), String> {
        stamps.sort_by_key(|stamp| stamp.fallback.is_some());
        for Stamp { area, meaning, fallback } in stamps {
            let (level, origin) = (&self.draft.level, self.draft.origin);
            let is_open = |area: &Area| {
                let Area { left, top, .. } = area.seen_from(origin);
                level.grid.index(left, top).is_some() && level.shape(left, top) != Shape::Solid
            };
            self.paint(fallback.filter(|other| !is_open(&area) && is_open(other)).unwrap_or(area), meaning)?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Draft {
        let Self { mut draft, hidden, .. } = self;
        for ((kept, lost), count) in hidden {
            draft.remarks.tally(format!("cells that are both {kept} and {lost} are taken as {kept}"), count);
        }
        draft
    }
}
