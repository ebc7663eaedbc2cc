//! The tuned steps and layers against their plain twins.

use super::{Border, KeepLargest, Majority, MergeSmall, RemoveSmall, Scatter, Smooth, Step, plain};
use crate::make::dice::Dice;
use crate::simd::at_every_level;
use crate::{Cell, Compat, EMPTY, Grid, Scratch, Seed, Side, Tile};

const TILES: [Tile; 6] = [EMPTY, 0, 1, 2, 300, Tile::MAX];

/// Seeded settings and maps.
impl Dice {
    pub(crate) fn some_of<T: Copy>(&mut self, options: &[T], least: usize) -> Vec<T> {
        (0..self.number(least, 4)).map(|_| self.one_of(options)).collect()
    }

    pub(crate) fn tile(&mut self) -> Tile {
        self.one_of(&TILES)
    }

    pub(crate) fn tiles(&mut self, least: usize) -> Vec<Tile> {
        self.some_of(&TILES, least)
    }

    pub(crate) fn maybe_tile(&mut self) -> Option<Tile> {
        (self.number(0, 3) == 0).then(|| self.tile())
    }

    pub(crate) fn seed(&mut self) -> Seed {
        Seed::new(self.0.word(), self.one_of(&[Compat::Default, Compat::Njin]))
    }

    /// Sizes on both sides of the widths of vectors, words and blocks.
    pub(crate) fn size(&mut self) -> (usize, usize) {
        match (self.one_of(&[1, 2, 3, 15, 17, 32, 33, 63, 64, 65, 127, 128, 130]), self.number(1, 14)) {
            (long, short) if self.number(0, 3) == 0 => (short, long),
            size => size,
        }
    }

    /// Anything from pure speckle to a few large patches.
    pub(crate) fn grid(&mut self) -> Grid {
        let ((width, height), kinds, patchiness) = (self.size(), self.number(2, TILES.len()), self.unit());
        let mut grid = Grid::new(width, height, EMPTY).unwrap();
        for (x, y) in plain::cells(&grid) {
            let copied = self.one_of(&[grid.get(x - 1, y), grid.get(x, y - 1)]);
            grid.set(x, y, if self.unit() < patchiness { copied } else { self.one_of(&TILES[..kinds]) });
        }
        grid
    }

    fn scatter(&mut self) -> Scatter {
        let any_chance = self.unit() * self.unit();
        Scatter {
            place: self.tile(),
            on: self.one_of(&[None, Some(EMPTY), Some(0), Some(1)]),
            chance: self.one_of(&[0.0, 1e-9, 0.5, 1.0, any_chance, any_chance, any_chance]),
            min_distance: self.one_of(&[0, 1, 2, 3, 7, 70, usize::MAX]),
            seed_offset: self.0.word(),
            above: self.maybe_tile(),
            below: self.maybe_tile(),
            left: self.maybe_tile(),
            right: self.maybe_tile(),
        }
    }
}

fn matches_its_twin(step: impl Fn(&mut Dice) -> Step) {
    let scratch = &mut Scratch::default();
    for case in 0..400 {
        let dice = &mut Dice::new(case);
        let (start, step, seed, position) = (dice.grid(), step(dice), dice.seed(), dice.number(0, 3));
        let mut expected = start.clone();
        plain::apply(&step, &mut expected, seed, position);
        at_every_level(|level| {
            let mut grid = start.clone();
            step.apply(&mut grid, seed, position, scratch).unwrap();
            assert!(grid == expected, "case {case} at {level}: {step:?}");
        });
    }
}

#[test]
fn majority_matches_its_twin() {
    matches_its_twin(|dice| Majority { iterations: dice.number(0, 2), threshold: dice.number(1, 9) }.into());
}

#[test]
fn smooth_matches_its_twin() {
    matches_its_twin(|dice| {
        let (solid, open) = dice.one_of(&[(0, EMPTY), (EMPTY, 0), (1, 0), (300, EMPTY)]);
        Smooth { solid, open, iterations: dice.number(0, 3), threshold: dice.number(1, 8) }.into()
    });
}

#[test]
fn remove_small_matches_its_twin() {
    matches_its_twin(|dice| RemoveSmall::new(dice.tile(), dice.number(0, 20), dice.tile()).into());
}

#[test]
fn merge_small_matches_its_twin() {
    matches_its_twin(|dice| MergeSmall::new(dice.one_of(&[0, 1, 2, 3, 6, 30, usize::MAX])).into());
}

#[test]
fn keep_largest_matches_its_twin() {
    matches_its_twin(|dice| KeepLargest::new(dice.tiles(1), dice.tile()).into());
}

#[test]
fn border_matches_its_twin() {
    matches_its_twin(|dice| {
        let (tile, touching, replace) = (dice.one_of(&TILES[..3]), dice.one_of(&TILES[..3]), dice.tile());
        let (sides, distance) = (dice.some_of(&Side::ALL, 1), dice.one_of(&[1, 2, 3, usize::MAX]));
        Border { tile, touching, replace, sides, distance }.into()
    });
}

#[test]
fn scatter_matches_its_twin() {
    matches_its_twin(|dice| dice.scatter().into());
}

#[test]
fn scatter_with_a_predicate_matches_its_twin() {
    for case in 0..200 {
        let dice = &mut Dice::new(case);
        let (mut grid, step, seed) = (dice.grid(), dice.scatter(), dice.seed());
        let allowed = |grid: &Grid, at: Cell| at.x % 3 != 0 && grid.get(at.x + 1, at.y + 1) != step.place;
        let mut expected = grid.clone();
        plain::scatter(&step, &mut expected, seed, 1, allowed);
        step.apply_where(&mut grid, seed, 1, &mut Scratch::default(), allowed).unwrap();
        assert!(grid == expected, "case {case}: {step:?}");
    }
}
