//! A level at a large scale, in little room: each look that a cell can have is drawn once, and cells name theirs.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use tileproof_core::{Cell, Level, Tile};

use super::canvas::PAPER;
use super::{Area, Canvas, Evidence, Flat, Sign, View};

const SCALE: usize = 32;
const PIECES_IN_A_ROW: usize = 16;
const MAX_PIECES: usize = 4096;
const SIDE: u32 = 32;
const MAX_BLOCKS: usize = 1024;
/// The columns and rows to each side of a place that a close-up of it may show.
const SIGHT: [u32; 2] = [24, 16];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mosaic {
    /// A PNG of the pieces, row by row.
    pub(crate) pieces: Vec<u8>,
    /// Pixels along a piece's side.
    pub(crate) scale: u32,
    /// The top left cell of each square block that is drawn.
    pub(crate) blocks: Vec<[u32; 2]>,
    /// Cells along a block's side.
    pub(crate) side: u32,
    /// Each block's cells row by row, as zlib of little-endian `u16`s: the number of its piece from 1, or 0 for none.
    pub(crate) cells: Vec<u8>,
}

impl Mosaic {
    /// Covers what is in sight of `places` and then the `rest`, as far as there is room.
    pub(super) fn new(
        level: &Level,
        (flat, evidence): (&Flat<'_>, &Evidence<'_>),
        places: impl Iterator<Item = Cell>,
        rest: Area,
    ) -> Self {
        let whole = Area::of(&level.grid);
        let in_sight = places.map(|place| whole.around(place, SIGHT.map(|cells| 2 * cells)));
        let mut contents = Contents::new(level, in_sight.chain([rest]));
        contents.fill(evidence);
        let (mut pieces, mut numbers, mut last) = (Pieces::default(), BTreeMap::new(), None);
        let mut number_of = |cell: Cell| {
            let look = contents.look(flat, cell)?;
            // Most cells are like the one before, which saves looking them up.
            let known = last.filter(|(before, _)| *before == look).map(|(_, number)| number);
            let draw = || pieces.add(|| piece((flat, evidence), whole, cell));
            let number = known.unwrap_or_else(|| *numbers.entry(look).or_insert_with(draw));
            last = Some((look, number));
            Some(number)
        };
        let blocks = contents.blocks.iter().map(|&corner| View { area: Area { corner, size: [SIDE; 2] }, scale: 1 });
        let cells = blocks.flat_map(View::cells).flat_map(|(cell, _)| number_of(cell).unwrap_or(0).to_le_bytes());
        let cells = packed(&cells.collect::<Vec<_>>());
        Self { pieces: pieces.sheet().png(), scale: SCALE as u32, blocks: contents.blocks, side: SIDE, cells }
    }
}

/// What is in one cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Content {
    tile: Tile,
    /// A bit for each [`Sign`], under the ruling and on top of it.
    signs: [u64; 2],
    /// The same for things of one name, and 0 for none.
    thing: usize,
}

/// Cells that agree in this are drawn alike. A round corner shows what is beside it.
type Look = (Content, Option<(Tile, [Option<Content>; 2])>);

struct Contents<'a> {
    level: &'a Level,
    blocks: Vec<[u32; 2]>,
    /// For each block of the level, row by row, its place in `blocks`.
    places: Vec<Option<usize>>,
    cells: Vec<Content>,
}

impl<'a> Contents<'a> {
    fn new(level: &'a Level, areas: impl Iterator<Item = Area>) -> Self {
        let [across, down] = Area::of(&level.grid).size.map(|cells| cells.div_ceil(SIDE));
        let (mut blocks, mut places) = (Vec::new(), vec![None; (across * down) as usize]);
        for Area { corner, size } in areas {
            let span = |axis: usize| corner[axis] / SIDE..(corner[axis] + size[axis]).div_ceil(SIDE);
            for (x, y) in span(1).flat_map(|y| span(0).map(move |x| (x, y))) {
                let place = &mut places[(y * across + x) as usize];
                if place.is_none() && blocks.len() < MAX_BLOCKS {
                    *place = Some(blocks.len());
                    blocks.push([x * SIDE, y * SIDE]);
                }
            }
        }
        Self { level, cells: vec![Content::default(); blocks.len() * (SIDE * SIDE) as usize], blocks, places }
    }

    fn fill(&mut self, evidence: &Evidence<'_>) {
        let level = self.level;
        let markers = level.goals.iter().map(|&goal| (Sign::Goal, goal)).chain(level.spawn.map(|at| (Sign::Spawn, at)));
        for ((sign, cell), is_on_top) in evidence.signed_cells().chain(markers.map(|it| (it, true))) {
            self.index(cell)
                .into_iter()
                .for_each(|index| self.cells[index].signs[usize::from(is_on_top)] |= 1 << sign as u8);
        }
        let mut names = BTreeMap::new();
        for (number, thing) in (1..).zip(&level.things) {
            let number = *names.entry(&thing.name).or_insert(number);
            for cell in thing.rect.cells() {
                self.index(cell).into_iter().for_each(|index| self.cells[index].thing = number);
            }
        }
    }

    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        self.level.grid.index(x, y)?;
        let (x, y, side) = (x as usize, y as usize, SIDE as usize);
        let block = self.places[y / side * self.level.grid.width().div_ceil(side) + x / side]?;
        Some((block * side + y % side) * side + x % side)
    }

    fn get(&self, cell: Cell) -> Option<Content> {
        self.index(cell).map(|index| Content { tile: self.level.grid.get(cell.x, cell.y), ..self.cells[index] })
    }

    fn look(&self, flat: &Flat<'_>, cell: Cell) -> Option<Look> {
        let beside = || [-1, 1].map(|side| self.get(Cell::new(cell.x + side, cell.y)));
        Some((self.get(cell)?, flat.rounding(cell).map(|joined| (joined, beside()))))
    }
}

fn piece((flat, evidence): (&Flat<'_>, &Evidence<'_>), whole: Area, cell: Cell) -> Canvas {
    let columns = if flat.rounding(cell).is_some() { 3 } else { 1 };
    let view = View { area: whole.around(cell, [columns, 1]), scale: SCALE };
    evidence.draw_unringed(flat, view).part(view.corner_of(cell).unwrap_or_default(), [SCALE; 2])
}

/// The different pieces, each with its number.
#[derive(Default)]
struct Pieces(HashMap<Canvas, u16>);

impl Pieces {
    /// 0 if there is no more room.
    fn add(&mut self, draw: impl FnOnce() -> Canvas) -> u16 {
        let next = self.0.len() + 1;
        if next > MAX_PIECES { 0 } else { *self.0.entry(draw()).or_insert(next as u16) }
    }

    fn sheet(&self) -> Canvas {
        let mut sheet = Canvas::new(PIECES_IN_A_ROW * SCALE, self.0.len().div_ceil(PIECES_IN_A_ROW) * SCALE, PAPER);
        for (piece, &number) in &self.0 {
            sheet.paste(corner_of_piece(number), piece);
        }
        sheet
    }
}

fn corner_of_piece(number: u16) -> [usize; 2] {
    let index = usize::from(number - 1);
    [index % PIECES_IN_A_ROW * SCALE, index / PIECES_IN_A_ROW * SCALE]
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(2));
    packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory takes any write")
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::examined::Examined;
    use crate::recipe::Recipe;

    fn surveyed(recipe: &Recipe, seed: u64) -> Examined {
        let (mut seen, scratch) = (Examined::new(Vec::new(), 60), &mut Default::default());
        seen.level = recipe.level(seed).unwrap();
        if let Some(solver) = recipe.solver() {
            let verdict = seen.verdict.insert(Default::default());
            solver.prove_into(&seen.level, scratch, verdict);
            seen.survey = solver.survey(&seen.level, verdict, scratch);
            seen.findings.extend(recipe.checks.inspect(&seen.level, Some(verdict), scratch).findings);
        }
        seen
    }

    fn laid_out(mosaic: &Mosaic, view: View) -> Canvas {
        let (mut bytes, sheet, mut canvas) = (Vec::new(), Canvas::of_png(&mosaic.pieces), view.canvas(PAPER));
        flate2::read::ZlibDecoder::new(&mosaic.cells[..]).read_to_end(&mut bytes).unwrap();
        let blocks = mosaic.blocks.iter().map(|&corner| View { area: Area { corner, size: [SIDE; 2] }, scale: 1 });
        for ((cell, _), &number) in blocks.flat_map(View::cells).zip(bytes.as_chunks().0) {
            if let Some(corner) = view.corner_of(cell) {
                canvas.paste(corner, &sheet.part(corner_of_piece(u16::from_le_bytes(number)), [SCALE; 2]));
            }
        }
        canvas
    }

    #[test]
    fn its_pieces_make_the_picture_that_is_drawn_whole() {
        let dungeon = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/recipes/dungeon.toml");
        let pits =
            ["generator.width=70", "generator.pit_min=7", "generator.pit_max=7", "checks.unreachable_platform=warn"];
        for (name, sets) in [("platformer", &pits[..]), ("island", &[]), (dungeon, &[])] {
            let recipe = Recipe::load(name, sets).unwrap();
            let seen = &surveyed(&recipe, 3);
            let (flat, mut evidence) = (Flat::new(&recipe, &seen.level), Evidence::of(&recipe, seen));
            evidence.route = None;
            let view = View { area: Area::of(&seen.level.grid), scale: SCALE };
            let mosaic = Mosaic::new(&seen.level, (&flat, &evidence), std::iter::empty(), view.area);
            assert!(laid_out(&mosaic, view) == evidence.draw_unringed(&flat, view), "{name}");
        }
    }
}
