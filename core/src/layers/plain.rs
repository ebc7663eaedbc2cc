//! Layers one cell at a time: the twin that the tuned version is held to.

use super::{Autotile, Draw, LayerRules, Rest};
use crate::steps::plain::{AROUND, cells};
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
