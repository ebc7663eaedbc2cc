//! Mend 1 as `docs/tiling.md` defines it, with lists for sets, copies for undoing and no care for speed.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tileproof_core::tiling::{Order, Tiling};
use tileproof_core::{ErrorKind, Grid, Side, Tile};

/// For each cell in row order, the positions in the rules of the tiles that it has left.
type Cells = Vec<Vec<usize>>;

pub struct Plain<'a> {
    tiling: &'a Tiling,
    shares: Vec<u64>,
    words: ChaCha8Rng,
    allowance: u64,
    banded: bool,
    pub decisions: u64,
    pub mends: u64,
    pub searches: u64,
    pub restarts: u64,
    pub bandings: u64,
}

impl<'a> Plain<'a> {
    pub fn new(tiling: &'a Tiling, seed: u32) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.to_le_bytes());
        let weights = || tiling.rules.weights().iter().map(|&weight| f64::from(weight));
        let sum: f64 = weights().sum();
        let shares = weights().map(|weight| ((weight / sum * f64::from(1_u32 << 31)) as u64).max(1)).collect();
        let words = ChaCha8Rng::from_seed(key);
        Self {
            tiling,
            shares,
            words,
            allowance: 0,
            banded: false,
            decisions: 0,
            mends: 0,
            searches: 0,
            restarts: 0,
            bandings: 0,
        }
    }

    pub fn solve(&mut self) -> Result<Vec<Tile>, ErrorKind> {
        let tiles = self.tiling.rules.tiles();
        let start = self.settle(allowed_tiles(self.tiling), usize::MAX).ok_or(ErrorKind::Unsatisfiable)?;
        for attempt in 0..self.tiling.attempts {
            let sight = if attempt == 0 && tiles.len() > 64 { (tiles.len() / 16).max(16) } else { usize::MAX };
            self.allowance = self.tiling.backtracks.map_or(10_000 + 8 * start.len() as u64, u64::from);
            self.banded = false;
            match self.attempt(&start, sight, attempt == 0) {
                Err(ErrorKind::GaveUp) => self.restarts += 1,
                outcome => return Ok(outcome?.iter().map(|left| tiles[left[0]]).collect()),
            }
        }
        Err(ErrorKind::GaveUp)
    }

    fn attempt(&mut self, start: &Cells, mut sight: usize, is_first: bool) -> Result<Cells, ErrorKind> {
        let Tiling { width, height, periodic, order, .. } = *self.tiling;
        let may_band = is_first && !periodic && [Order::Entropy, Order::Fewest].contains(&order);
        let (mut cells, mut dead_ends, mut assumed_nothing) = (start.clone(), Vec::new(), true);
        while let Some((cell, tile)) = self.decide(&cells) {
            if let Some(next) = self.keep(&cells, cell, sight, |other| other == tile) {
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
            let reach = 3 + dead_ends.iter().filter(|&&district| district == (x / 8, y / 8)).count() / 2;
            dead_ends.push((x / 8, y / 8));
            if 2 * reach + 1 >= width.max(height) {
                self.searches += 1;
                self.banded = false;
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
        let band = |cell| if self.banded { cell / self.tiling.width / 8 } else { 0 };
        let cell = open.min_by_key(|&cell| (band(cell), self.rank(cell, &cells[cell]), cell))?;
        self.decisions += 1;
        let total: u64 = cells[cell].iter().map(|&tile| self.shares[tile]).sum();
        let (draw, mut sum) = ((u64::from(self.words.next_u32()) * total) >> 32, 0);
        let passes_the_draw = |&&tile: &&usize| {
            sum += self.shares[tile];
            sum > draw
        };
        Some((cell, *cells[cell].iter().find(passes_the_draw).unwrap()))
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
            Order::Columns => (cell % self.tiling.width) as u64,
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
        let rules = &self.tiling.rules;
        while let Some(cell) = changed.pop() {
            let ours: Vec<_> = cells[cell].iter().map(|&tile| rules.tiles()[tile]).collect();
            if ours.is_empty() {
                return None;
            }
            for side in Side::ALL.into_iter().filter(|_| ours.len() <= sight) {
                let Some(other) = neighbour(self.tiling, cell, side) else { continue };
                let before = cells[other].len();
                cells[other].retain(|&theirs| ours.iter().any(|&tile| rules.allows(tile, side, rules.tiles()[theirs])));
                if cells[other].len() < before {
                    changed.push(other);
                }
            }
        }
        Some(cells)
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

pub fn neighbour(tiling: &Tiling, cell: usize, side: Side) -> Option<usize> {
    let (width, height, (dx, dy)) = (tiling.width as i32, tiling.height as i32, side.offset());
    let (x, y) = (cell as i32 % width + dx, cell as i32 / width + dy);
    let inside = (0..width).contains(&x) && (0..height).contains(&y);
    (inside || tiling.periodic).then(|| (y.rem_euclid(height) * width + x.rem_euclid(width)) as usize)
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
