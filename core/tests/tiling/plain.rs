//! Mend 1 as `docs/tiling-solver.md` defines it, with lists for sets, copies for undoing and no care for speed.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tileproof_core::tiling::{Order, Tiling};
use tileproof_core::{ErrorKind, Grid, Side, Tile};

use crate::model::{Model, step};

/// For each cell in row order, the positions of the choices that it has left.
type Cells = Vec<Vec<usize>>;

pub struct Plain<'a> {
    model: &'a Model,
    tiling: &'a Tiling,
    /// For each cell, where it comes among those of equal rank.
    places: Vec<usize>,
    shares: Vec<u64>,
    /// For each side and each choice, those that it allows there.
    partners: [Vec<Vec<usize>>; 4],
    words: ChaCha8Rng,
    allowance: u64,
    banded: bool,
    /// How many attempts have failed, if there is a path.
    steering: u32,
    pub decisions: u64,
    pub mends: u64,
    pub searches: u64,
    pub restarts: u64,
    pub bandings: u64,
}

impl<'a> Plain<'a> {
    pub fn new(model: &'a Model, seed: u32) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.to_le_bytes());
        let weights = || model.choices.iter().map(|choice| f64::from(choice.1));
        let sum: f64 = weights().sum();
        let shares = weights().map(|weight| ((weight / sum * f64::from(1_u32 << 31)) as u64).max(1)).collect();
        let words = ChaCha8Rng::from_seed(key);
        Self {
            model,
            tiling: &model.tiling,
            places: Vec::new(),
            partners: Side::ALL.map(|side| {
                let all = || 0..model.choices.len();
                all().map(|ours| all().filter(|&theirs| model.allows(ours, side, theirs)).collect()).collect()
            }),
            shares,
            words,
            allowance: 0,
            banded: false,
            steering: 0,
            decisions: 0,
            mends: 0,
            searches: 0,
            restarts: 0,
            bandings: 0,
        }
    }

    pub fn solve(&mut self) -> Result<Vec<Tile>, ErrorKind> {
        let (model, count) = (self.model, self.model.choices.len());
        let mut start: Cells = vec![(0..count).collect(); model.size().iter().product()];
        let allowed = allowed_tiles(self.tiling);
        for (cell, left) in allowed.iter().enumerate() {
            let (chooser, part) = model.chooser(cell);
            start[chooser]
                .retain(|&it| left.iter().any(|&tile| self.tiling.rules.tiles()[tile] == model.choices[it].0[part]));
        }
        let start = self.settle(start, usize::MAX).ok_or(ErrorKind::Unsatisfiable)?;
        for attempt in 0..self.tiling.attempts {
            let sight = if attempt == 0 && (count > 64 || model.span > 1) { (count / 16).max(16) } else { usize::MAX };
            self.allowance = self.tiling.backtracks.map_or(10_000 + 8 * allowed.len() as u64, u64::from);
            self.banded = false;
            self.steering = if model.path.is_empty() { 0 } else { attempt };
            self.draw_places(start.len());
            let cells = match self.attempt(&start, sight, attempt == 0) {
                Err(ErrorKind::GaveUp) => {
                    self.restarts += 1;
                    continue;
                }
                outcome => outcome?,
            };
            let choosers = (0..allowed.len()).map(|cell| model.chooser(cell));
            return Ok(choosers.map(|(chooser, part)| model.choices[cells[chooser][0]].0[part]).collect());
        }
        Err(ErrorKind::GaveUp)
    }

    fn draw_places(&mut self, count: usize) {
        self.places.clear();
        let is_ranked = [Order::Entropy, Order::Fewest].contains(&self.tiling.order);
        if is_ranked && (self.model.span > 1 || !self.model.path.is_empty()) {
            let mut drawn: Vec<_> = (0..count).collect();
            for n in (2..=count as u32).rev() {
                let word = std::iter::repeat_with(|| self.words.next_u32())
                    .find(|&word| u64::from(word) >= (1 << 32) % u64::from(n));
                drawn.swap(n as usize - 1, (word.unwrap() % n) as usize);
            }
            self.places = (0..count).map(|cell| drawn.iter().position(|&other| other == cell).unwrap()).collect();
        }
    }

    fn attempt(&mut self, start: &Cells, mut sight: usize, is_first: bool) -> Result<Cells, ErrorKind> {
        let (Tiling { periodic, order, .. }, [width, height]) = (self.tiling, self.model.size());
        let (periodic, order) = (*periodic, *order);
        let may_band = is_first && !periodic && [Order::Entropy, Order::Fewest].contains(&order);
        let (mut cells, mut dead_ends, mut assumed_nothing) = (start.clone(), Vec::new(), self.model.path.is_empty());
        while let Some((cell, tile)) = self.decide(&cells) {
            let leaves_room = |next: &Cells| 2 * self.room(next) >= self.room(&cells);
            if let Some(next) = self.keep(&cells, cell, sight, |other| other == tile).filter(leaves_room) {
                (cells, assumed_nothing) = (next, false);
                continue;
            }
            self.spend(1)?;
            if let Some(next) = self.keep(&cells, cell, sight, |other| other != tile) {
                cells = next;
                continue;
            }
            if assumed_nothing {
                return Err(ErrorKind::Unsatisfiable);
            }
            let (x, y) = (cell % width, cell / width);
            let reach =
                2 + self.model.span + dead_ends.iter().filter(|&&district| district == (x / 8, y / 8)).count() / 2;
            dead_ends.push((x / 8, y / 8));
            if 2 * reach + 1 >= width.max(height) {
                if !self.model.path.is_empty() && self.steering + 1 < self.tiling.attempts.min(8) {
                    return Err(ErrorKind::GaveUp);
                }
                self.steering = 0;
                self.searches += 1;
                self.banded = false;
                self.places.clear();
                return self.search(start.clone());
            }
            self.mends += 1;
            let near =
                |a: usize, b: usize, size: usize| a.abs_diff(b) <= reach || (periodic && size - a.abs_diff(b) <= reach);
            for cell in (0..cells.len()).filter(|cell| near(cell % width, x, width) && near(cell / width, y, height)) {
                self.spend(1)?;
                cells[cell].clone_from(&start[cell]);
            }
            cells = self.settle(cells, sight).unwrap();
            if may_band && !self.banded && dead_ends.len() as u64 > 16 + self.decisions / 128 {
                self.bandings += 1;
                self.places.clear();
                (cells, self.banded, sight) = (start.clone(), true, usize::MAX);
            }
        }
        Ok(cells)
    }

    fn search(&mut self, mut cells: Cells) -> Result<Cells, ErrorKind> {
        while let Some((cell, tile)) = self.decide(&cells) {
            match self.keep(&cells, cell, usize::MAX, |other| other == tile).map(|next| self.search(next)) {
                None | Some(Err(ErrorKind::Unsatisfiable)) => self.spend(1)?,
                Some(outcome) => return outcome,
            }
            cells = self.keep(&cells, cell, usize::MAX, |other| other != tile).ok_or(ErrorKind::Unsatisfiable)?;
        }
        Ok(cells)
    }

    fn spend(&mut self, decisions: u64) -> Result<(), ErrorKind> {
        self.allowance = self.allowance.checked_sub(decisions).ok_or(ErrorKind::GaveUp)?;
        Ok(())
    }

    fn decide(&mut self, cells: &Cells) -> Option<(usize, usize)> {
        let open = (0..cells.len()).filter(|&cell| cells[cell].len() > 1);
        let band = |cell| if self.banded { cell / self.model.size()[0] / 8 } else { 0 };
        let cell = open.min_by_key(|&cell| (band(cell), self.rank(cell, &cells[cell]), self.places.get(cell), cell))?;
        self.decisions += 1;
        let is_steered = self.steering > 0 && self.words.next_u32().checked_shr(32 - self.steering.min(32)) > Some(0);
        let choices = if is_steered { self.steered(cells, cell) } else { cells[cell].clone() };
        let total: u64 = choices.iter().map(|&tile| self.shares[tile]).sum();
        let (draw, mut sum) = ((u64::from(self.words.next_u32()) * total) >> 32, 0);
        let passes_the_draw = |&&tile: &&usize| {
            sum += self.shares[tile];
            sum > draw
        };
        Some((cell, *choices.iter().find(passes_the_draw).unwrap()))
    }

    fn steered(&self, cells: &Cells, cell: usize) -> Vec<usize> {
        let (model, [columns, _]) = (self.model, self.model.size());
        let on_map = cell / columns * self.tiling.width + cell % columns;
        let is_certain = |cell| self.on_path(cells, cell).all(|is_on| is_on);
        let grows = Side::ALL.into_iter().any(|side| {
            step(model.map_size(), self.tiling.periodic, on_map, side).is_some_and(|next| {
                is_certain(next) && self.may_join(cells, on_map, side) && self.may_join(cells, next, side.opposite())
            })
        });
        let mut choices = cells[cell].clone();
        choices.retain(|&choice| model.is_path(model.choices[choice].0[0]) == grows);
        let has_begun = (0..self.tiling.width * self.tiling.height).any(is_certain);
        if has_begun && !choices.is_empty() { choices } else { cells[cell].clone() }
    }

    fn may_join(&self, cells: &Cells, cell: usize, side: Side) -> bool {
        let (chooser, part) = self.model.chooser(cell);
        cells[chooser].iter().any(|&choice| self.model.may_join(choice, part, side))
    }

    fn rank(&self, cell: usize, left: &[usize]) -> u64 {
        let (count, shares) = (left.len() as u64, || left.iter().map(|&tile| self.shares[tile]));
        match self.tiling.order {
            Order::Entropy => {
                let total = shares().sum();
                let eighths =
                    lg(total).saturating_sub(shares().map(|share| share * lg(share)).sum::<u64>() / total) / 512;
                eighths.min(16 + eighths / 2).min(63)
            }
            Order::Fewest if count < 32 => count,
            Order::Fewest => 12 + lg(count) / 1024,
            Order::Columns => (cell % self.model.size()[0]) as u64,
            _ => 0,
        }
    }

    fn keep(&self, cells: &Cells, cell: usize, sight: usize, wanted: impl Fn(usize) -> bool) -> Option<Cells> {
        let mut cells = cells.clone();
        cells[cell].retain(|&tile| wanted(tile));
        self.spread(cells, vec![cell], sight)
    }

    fn settle(&self, cells: Cells, sight: usize) -> Option<Cells> {
        let all = (0..cells.len()).collect();
        self.spread(cells, all, sight)
    }

    /// Last in, first out, where the solver is first in, first out: the order must not matter.
    fn spread(&self, mut cells: Cells, mut changed: Vec<usize>, sight: usize) -> Option<Cells> {
        while let Some(cell) = changed.pop() {
            let ours = cells[cell].clone();
            if ours.is_empty() {
                return None;
            }
            for side in Side::ALL.into_iter().filter(|_| ours.len() <= sight) {
                let Some(other) = step(self.model.size(), self.tiling.periodic, cell, side) else { continue };
                let before = cells[other].len();
                let mut fits = vec![false; self.shares.len()];
                ours.iter().flat_map(|&it| &self.partners[side as usize][it]).for_each(|&theirs| fits[theirs] = true);
                cells[other].retain(|&theirs| fits[theirs]);
                if cells[other].len() < before {
                    changed.push(other);
                }
            }
        }
        if self.model.path.is_empty() { Some(cells) } else { self.drop_strays(cells, sight) }
    }

    fn drop_strays(&self, mut cells: Cells, sight: usize) -> Option<Cells> {
        let (model, all) = (self.model, 0..self.tiling.width * self.tiling.height);
        let Some(needed) = all.clone().find(|&cell| self.on_path(&cells, cell).all(|is_on| is_on)) else {
            return (self.room(&cells) > 0).then_some(cells);
        };
        let reached = model.reach(needed, |cell, side| self.may_join(&cells, cell, side));
        let strays: Vec<_> =
            all.filter(|&cell| !reached[cell] && self.on_path(&cells, cell).any(|is_on| is_on)).collect();
        for (chooser, part) in strays.iter().map(|&cell| model.chooser(cell)) {
            cells[chooser].retain(|&choice| !model.is_path(model.choices[choice].0[part]));
        }
        let changed = strays.iter().map(|&cell| model.chooser(cell).0).collect();
        if strays.is_empty() { Some(cells) } else { self.spread(cells, changed, sight) }
    }

    /// For each choice that is left, whether it puts this cell of the map on the path.
    fn on_path(&self, cells: &Cells, cell: usize) -> impl Iterator<Item = bool> {
        let (chooser, part) = self.model.chooser(cell);
        cells[chooser].iter().map(move |&choice| self.model.is_path(self.model.choices[choice].0[part]))
    }

    fn room(&self, cells: &Cells) -> usize {
        let all = if self.model.path.is_empty() { 0 } else { self.tiling.width * self.tiling.height };
        (0..all).filter(|&cell| self.on_path(cells, cell).any(|is_on| is_on)).count()
    }
}

/// What `allowed` leaves in each cell, found by asking the map check about maps of one tile.
pub fn allowed_tiles(tiling: &Tiling) -> Cells {
    let tiles = tiling.rules.tiles();
    let mut cells: Cells = vec![(0..tiles.len()).collect(); tiling.width * tiling.height];
    for (position, &tile) in tiles.iter().enumerate().filter(|_| !tiling.allowed.is_empty()) {
        let map = Grid::new(tiling.width, tiling.height, tile).unwrap();
        tiling.check(&map, |finding| {
            if finding.message.starts_with("allowed") {
                cells[map.index(finding.at.x, finding.at.y).unwrap()].retain(|&other| other != position);
            }
        });
    }
    cells
}

fn lg(value: u64) -> u64 {
    let mut log = u64::from(value.ilog2());
    let mut mantissa = (value << 31) >> log;
    for _ in 0..12 {
        (log, mantissa) = (log * 2, (mantissa * mantissa) >> 31);
        if mantissa >= 1 << 32 {
            (log, mantissa) = (log + 1, mantissa / 2);
        }
    }
    log
}
