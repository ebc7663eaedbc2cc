//! Layers one cell at a time: the twin that the tuned version is held to.

use super::{Autotile, Draw, LayerRules, Rest};
use crate::make::steps::plain::{AROUND, cells};
use crate::{EMPTY, Grid, Side, Tile};

pub(super) fn draw(rules: &LayerRules, grid: &Grid) -> Grid {
    let blobs: Vec<u8> = (0..=255).filter(|&mask| without_loose_corners(mask) == mask).collect();
    let mut layer = grid.clone();
    for (x, y) in cells(grid) {
        let tile = grid.get(x, y);
        let id = match (rules.draw.iter().find(|rule| rule.tiles.contains(&tile)), rules.rest) {
            (Some(rule), _) => rule.id.unwrap_or_else(|| rule.base + index(rule, grid, x, y, &blobs)),
            (None, Rest::Empty) => EMPTY,
            (None, Rest::Keep) => tile,
            (None, Rest::Id(id)) => id,
        };
        layer.set(x, y, id);
    }
    layer
}

fn index(rule: &Draw, grid: &Grid, x: i32, y: i32, blobs: &[u8]) -> Tile {
    let joined = |x: i32, y: i32| {
        let beyond = [y < 0, x >= grid.width() as i32, y >= grid.height() as i32, x < 0];
        if beyond.contains(&true) {
            return Side::ALL.iter().zip(beyond).all(|(edge, beyond)| !beyond || rule.outside.contains(edge));
        }
        rule.tiles.contains(&grid.get(x, y)) || rule.joins.contains(&grid.get(x, y))
    };
    let mask = |offsets: &[(i32, i32)]| {
        offsets.iter().rev().fold(0, |mask, (dx, dy)| mask << 1 | u8::from(joined(x + dx, y + dy)))
    };
    if rule.autotile == Some(Autotile::Edges) {
        return mask(&Side::ALL.map(Side::offset)).into();
    }
    let blob = without_loose_corners(mask(&AROUND));
    blobs.partition_point(|&lower| lower < blob) as Tile
}

fn without_loose_corners(mask: u8) -> u8 {
    mask & (0b0101_0101 | mask.rotate_left(1) & mask.rotate_right(1))
}

#[test]
fn layers_match_their_twin() {
    let (layer, scratch) = (&mut crate::Layer::default(), &mut crate::Scratch::default());
    for case in 0..400 {
        let dice = &mut crate::make::dice::Dice::new(case);
        let grid = dice.grid();
        let mut rules =
            LayerRules { rest: dice.one_of(&[Rest::Empty, Rest::Keep, Rest::Id(9)]), ..LayerRules::default() };
        for _ in 0..dice.number(0, 3) {
            let autotile = dice.one_of(&[None, Some(Autotile::Edges), Some(Autotile::Blob), Some(Autotile::Blob)]);
            let (id, base) = (autotile.is_none().then(|| dice.tile()), dice.one_of(&[0, 47, Tile::MAX - 46]));
            let rule = Draw {
                tiles: dice.tiles(1),
                id,
                autotile,
                base,
                joins: dice.tiles(0),
                outside: dice.some_of(&Side::ALL, 0),
            };
            let mirror = Draw { tiles: rule.joins.clone(), joins: rule.tiles.clone(), base: 100, ..rule.clone() };
            rules.draw.push(rule);
            rules.draw.extend((!mirror.tiles.is_empty() && case % 2 == 0).then_some(mirror));
        }
        let expected = draw(&rules, &grid);
        crate::simd::at_every_level(|level| {
            rules.draw_into(&grid, layer, scratch).unwrap();
            assert!(layer.cells == expected, "case {case} at {level}: {rules:?}");
        });
    }
}
