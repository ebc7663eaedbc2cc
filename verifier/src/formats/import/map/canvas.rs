//! Lays a map's layers and objects over one another in one grid.

use std::collections::BTreeMap;

use tileproof_core::internal::Order;
use tileproof_core::{Cell, EMPTY, Grid, Layer, Level, MAX_CELLS, Shape, Shapes, Tile};

use super::footprint::ROUNDED;
use super::objects::Stamp;
use super::palette::Palette;
use super::slopes::{Neighbours, part_of};
use super::{Chunk, Map, Placing};
use crate::formats::import::doors::Door;
use crate::formats::import::flips::{FIRST_FLIP_BIT, ID_BITS};
use crate::formats::import::{Area, Draft, Extra, Importer, Note, Remarks};
use crate::settings::Meaning;

/// As many tiles as fill 256 MiB, over all layers and objects.
const MAX_PAINTED_CELLS: usize = 8 * MAX_CELLS;

/// All areas here are in the level's cells, not the editor's.
pub(super) struct Canvas<'a> {
    importer: &'a Importer,
    draft: Draft,
    cell: [f64; 2],
    painted_cells: usize,
    /// How often the first shape hid the second.
    hidden: BTreeMap<(&'static str, &'static str), usize>,
    /// Ramps that do not say which way they face.
    slopes: Vec<Area>,
}

/// Of two shapes in one cell, the higher stays.
fn rank(shape: Shape) -> u8 {
    match Meaning::of(shape) {
        Meaning::None | Meaning::Spawn | Meaning::Goal | Meaning::Ignore | Meaning::ByTile | Meaning::Thing(_) => 0,
        Meaning::Pickup => 1,
        Meaning::OneWay => 2,
        Meaning::Ladder => 3,
        Meaning::Hazard => 4,
        Meaning::Solid => 6,
        Meaning::Slope | Meaning::SlopeR | Meaning::SlopeL => 5,
        Meaning::SlopeRLow | Meaning::SlopeRHigh | Meaning::SlopeLHigh | Meaning::SlopeLLow => 5,
    }
}

/// Calls `visit` with the editor's cells that each tile of a layer covers.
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

impl<'a> Canvas<'a> {
    /// An empty level that is large enough for the map and for whatever counts outside it.
    pub(super) fn around(
        map: &Map,
        importer: &'a Importer,
        palettes: &[Palette],
        stamps: &[Stamp],
        remarks: Remarks,
    ) -> Result<Self, String> {
        let mut bounds = map.frame;
        let mut include = |area: Area| bounds = Some(bounds.map_or(area, |bounds| bounds.joined(area)));
        for ((placing, chunks), palette) in map.tile_layers.iter().zip(palettes) {
            let counts = palette.values().any(|paint| paint.meaning.counts());
            if counts && placing.is_finer {
                let fix = "name it in [import.layers], as \"by_tile\" or \"none\"";
                return Err(format!("{} has smaller cells than the layers that collide; {fix}", placing.subject()));
            }
            let has_shifts = palette.values().any(|paint| paint.shift != [0.0; 2]);
            if map.frame.is_none() || counts {
                each_tile(placing, chunks, map.cell, |area, gid| {
                    // An infinite map has no sky of its own, and the player needs a cell to stand in.
                    let with_sky = |area: Area| Area { top: area.top - i32::from(map.frame.is_none()), ..area };
                    include(with_sky(area));
                    if has_shifts && let Some(paint) = palette.get(&gid).filter(|paint| paint.meaning.counts()) {
                        include(with_sky(area.moved(paint.shift)?));
                    }
                    Ok(())
                })?;
            }
        }
        stamps.iter().for_each(|stamp| include(stamp.area));
        let bounds = bounds.ok_or("the map is infinite and has no tiles")?;
        let grid = Grid::new(bounds.width(), bounds.height(), EMPTY).map_err(|size| size.message)?;
        let mut draft = Draft::new(Level::new(grid, Shapes::standard()));
        let origin = Cell::new(bounds.left, bounds.top);
        (draft.origin, draft.frame, draft.remarks) = (origin, map.frame.unwrap_or(bounds).seen_from(origin), remarks);
        if let Some(at) = &mut draft.remarks.first_loss {
            *at = Cell::new(at.x.saturating_sub(origin.x), at.y.saturating_sub(origin.y));
        }
        draft.note_origin();
        Ok(Self { importer, draft, cell: map.cell, painted_cells: 0, hidden: BTreeMap::new(), slopes: Vec::new() })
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
        if placing.is_finer {
            self.draft.remarks.hashed.push(Chunk::as_text(chunks));
            return Ok(());
        }
        let is_off_grid =
            placing.has_tiles_off_grid || (0..2).any(|axis| placing.offset[axis] % self.cell[axis] != 0.0);
        if is_off_grid && palette.values().any(|paint| paint.meaning.counts()) {
            self.draft.remarks.add(Note::loss(ROUNDED, format!("tiles on {}", placing.subject())));
        }
        self.spend(self.draft.level.grid.cells().len())?;
        let mut ids = self.draft.level.grid.clone();
        ids.cells_mut().fill(EMPTY);
        let (mut high_bits, mut are_all_kept) = (None, true);
        // Most tiles are the same as the one before.
        let mut last = (0, None);
        each_tile(placing, chunks, self.cell, |area, gid| {
            let at = area.seen_from(origin);
            // A tile id has 15 bits. Flips, and what a larger id has beyond that, go in a second layer.
            let id = (gid & ID_BITS) - 1;
            let beyond = (gid >> FIRST_FLIP_BIT | id >> 15 << 3) as Tile & Tile::MAX;
            if beyond != 0 {
                let blank = || Grid::new(ids.width(), ids.height(), EMPTY).unwrap_or_default();
                high_bits.get_or_insert_with(blank).set(at.left, at.top, beyond);
            }
            are_all_kept &= ids.index(at.left, at.top).is_some_and(|index| ids.cells()[index] == EMPTY);
            ids.set(at.left, at.top, id as Tile & Tile::MAX);
            if last.0 != gid {
                last = (gid, palette.get(&gid));
            }
            let Some(paint) = last.1 else { return Ok(()) };
            if paint.is_loss {
                self.draft.remarks.first_loss.get_or_insert(Cell::new(at.left, at.top));
            }
            if paint.meaning.counts() { self.paint_tile(at.moved(paint.shift)?, paint.meaning) } else { Ok(()) }
        })?;
        if !are_all_kept {
            let name = format!("the tiles of {} that lie under others or outside the level", placing.subject());
            self.draft.remarks.extras.push(Extra { text: Chunk::as_text(chunks), name: Some(name) });
        }
        let flips = high_bits.map(|cells| Layer::new(format!("{title} (flips)"), cells));
        self.draft.level.layers.extend([Layer::new(title, ids)].into_iter().chain(flips));
        Ok(())
    }

    /// One tile, which is as large as `area`.
    #[inline]
    fn paint_tile(&mut self, area: Area, meaning: Meaning) -> Result<(), String> {
        self.paint(area, meaning, |cell| part_of(meaning.shape(), area, cell))
    }

    #[inline]
    fn paint(&mut self, area: Area, meaning: Meaning, shape_at: impl Fn(Cell) -> Shape) -> Result<(), String> {
        self.spend(area.width() * area.height())?;
        let level = &mut self.draft.level;
        match meaning {
            Meaning::Slope => self.slopes.push(area),
            Meaning::Spawn => self.draft.spawns.extend(area.cells()),
            Meaning::Goal if level.goals.len() > MAX_CELLS => return Err("it has more goals than cells".to_owned()),
            Meaning::Goal => level.goals.extend(area.cells()),
            Meaning::Thing(_) if level.things.len() > MAX_CELLS => {
                return Err("it has more things than cells".to_owned());
            }
            Meaning::Thing(_) => level.things.push(self.importer.thing(meaning, area)),
            _ => {
                for at in area.cells() {
                    let (old, new) = (level.shape(at.x, at.y), shape_at(at));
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

    /// Each slope is the ramp that is drawn in its cell, or else leans on its neighbours. `drawn` gives a tile's shape.
    pub(super) fn paint_slopes(&mut self, map: &Map, mut drawn: impl FnMut(u32) -> Shape) -> Result<(), String> {
        let (slopes, origin) = (std::mem::take(&mut self.slopes), self.draft.origin);
        let mut ramps = BTreeMap::new();
        let layers = map.tile_layers.iter().chain(&map.rule_tiles).filter(|layer| !layer.0.is_finer);
        for (placing, chunks) in layers.filter(|_| !slopes.is_empty()) {
            each_tile(placing, chunks, self.cell, |area, gid| {
                let (at, shape) = (area.seen_from(origin), drawn(gid));
                ramps.extend(shape.ramp_heights().map(|_| ([at.left, at.top, at.right], shape)));
                Ok(())
            })?;
        }
        let neighbours = Neighbours::new(&self.draft.level, &slopes);
        let facing =
            |&area: &Area| ramps.get(&[area.left, area.top, area.right]).copied().or_else(|| neighbours.facing(area));
        let shapes: Vec<_> = slopes.iter().map(facing).collect();
        for (area, shape) in slopes.into_iter().zip(shapes) {
            if shape.is_none() {
                let (topic, at) =
                    ("slopes that are no plain ramp on a floor are taken as solid", Cell::new(area.left, area.top));
                self.draft.remarks.add(Note::loss(topic, at.to_string()));
                self.draft.remarks.first_loss.get_or_insert(at);
            }
            self.paint_tile(area, Meaning::of(shape.unwrap_or(Shape::Solid)))?;
        }
        Ok(())
    }

    /// Says where an IntGrid's rules draw a tile that is more than the cell's value makes it.
    pub(super) fn note_rule_tiles(&mut self, map: &Map, mut drawn: impl FnMut(u32) -> Shape) -> Result<(), String> {
        let Draft { level, remarks, origin, .. } = &mut self.draft;
        for (placing, chunks) in map.rule_tiles.iter().filter(|layer| !layer.0.is_finer) {
            each_tile(placing, chunks, self.cell, |area, gid| {
                let (at, shape) = (area.seen_from(*origin), drawn(gid));
                let first = Cell::new(at.left, at.top);
                if ![Shape::None, Shape::Solid].contains(&shape)
                    && level.shape(at.left, at.top) != part_of(shape, at, first)
                {
                    let subject = format!("{} tiles that the rules of {} draw", shape.name(), placing.subject());
                    remarks.tally(Note::left_out(subject), 1);
                    remarks.first_loss.get_or_insert(first);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Points come last, so that each can step out of the wall that it was put down against.
    pub(super) fn paint_stamps(&mut self, mut stamps: Vec<Stamp>) -> Result<(), String> {
        stamps.order_by_key(|stamp| stamp.fallback.is_some());
        for Stamp { area, meaning, fallback, door } in stamps {
            let (level, origin) = (&self.draft.level, self.draft.origin);
            let is_open = |area: &Area| {
                let Area { left, top, .. } = area.seen_from(origin);
                level.grid.index(left, top).is_some() && level.shape(left, top) != Shape::Solid
            };
            let area = fallback.filter(|other| !is_open(&area) && is_open(other)).unwrap_or(area);
            match door {
                Some(door) => self.draft.doors.push(Door { rect: area.seen_from(origin).into(), ..door }),
                None => self.paint(area.seen_from(origin), meaning, |_| meaning.shape())?,
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Draft {
        let Self { mut draft, hidden, .. } = self;
        for ((kept, lost), count) in hidden {
            let mut note = Note::new("cells of two shapes keep the first", format!("{kept} and {lost}"));
            // Nothing can touch a hazard inside a block.
            note.is_loss = lost == Shape::Hazard.name() && kept != Shape::Solid.name();
            draft.remarks.tally(note, count);
        }
        draft
    }
}
