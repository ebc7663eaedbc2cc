//! How things look. The outline says what a thing does, and the colour which others belong to it.

use std::collections::BTreeSet;

use tileproof_core::internal::{Gather, Role};
use tileproof_core::{Level, Rect, Side};

use super::canvas::{INK, PAPER, mix};
use super::{Canvas, Rgb, Sign, View};
use crate::recipe::Recipe;

pub(super) const COLORS: [Rgb; 8] = [
    [0xd9, 0x8c, 0x00],
    [0x00, 0x8f, 0x86],
    [0xc2, 0x2f, 0x8a],
    [0x3d, 0x8b, 0x1f],
    [0x4a, 0x55, 0xc9],
    [0xc8, 0x40, 0x1c],
    [0x7d, 0x5a, 0x2e],
    [0x1c, 0x86, 0xc8],
];

pub(super) struct Figure {
    pub sign: Sign,
    pub rect: Rect,
    color: Rgb,
    way: Side,
}

/// One for each of the level's things. A thing has the colour of its tile, if the recipe gives one.
pub(super) fn figures(level: &Level, recipe: &Recipe) -> Vec<Figure> {
    let rules = &recipe.checks.rules;
    let role = |name| rules.get(name).and_then(|it| it.role()).unwrap_or((Role::Portal, name));
    let groups: BTreeSet<_> = level.things.iter().map(|thing| role(&thing.name).1).gather();
    let figures = level.things.iter().map(|thing| {
        let (role, group) = role(&thing.name);
        let (sign, way) = match role {
            Role::Gift => (Sign::Item, Side::Down),
            Role::Door => (Sign::Door, Side::Down),
            Role::Switch => (Sign::Switch, Side::Down),
            Role::Wall => (Sign::SwitchedWall, Side::Down),
            Role::Portal => (Sign::Portal, Side::Down),
            Role::OneWay(way) => (Sign::OneWay, way),
        };
        let own = recipe.tiles.iter().find(|tile| tile.name == thing.name).and_then(|tile| tile.color);
        let color = own.unwrap_or(COLORS[groups.range(..group).count() % COLORS.len()]);
        Figure { sign, rect: thing.rect, color, way }
    });
    figures.collect()
}

impl Figure {
    pub(super) fn draw(&self, canvas: &mut Canvas, view: View, sign: Sign) {
        let (right, down) = self.way.offset();
        let turned = |x: f32, y: f32| (x * down as f32 - y * right as f32, x * right as f32 + y * down as f32);
        for corner in self.rect.cells().filter_map(|cell| view.corner_of(cell)) {
            canvas.paint_cell(corner, view.scale, |x, y| color_at(sign, self.color, turned(x - 0.5, y - 0.5)));
        }
    }
}

/// `x` and `y` run from -0.5 to 0.5.
pub(super) fn color_at(sign: Sign, color: Rgb, (x, y): (f32, f32)) -> Option<Rgb> {
    let (radius, edge) = (x.hypot(y), x.abs().max(y.abs()));
    let is_keyhole = x.hypot(y + 0.1) < 0.14 || (x.abs() < 0.06 && (0.0..0.26).contains(&y));
    match sign {
        Sign::Item => (radius < 0.36).then(|| if (0.1..0.28).contains(&radius) { color } else { mix(color, INK, 150) }),
        Sign::Door => Some(if edge > 0.43 || is_keyhole { INK } else { color }),
        Sign::OpenedDoor => Some(if edge > 0.32 { color } else { mix(color, PAPER, 220) }),
        Sign::Switch => ((y > 0.22 && x.abs() < 0.4)
            || ((x + y * 0.6).abs() < 0.08 && y > -0.3)
            || (x - 0.16).hypot(y + 0.27) < 0.17)
            .then_some(color),
        Sign::SwitchedWall => {
            Some(if edge > 0.42 || (x + y).rem_euclid(0.33) < 0.17 { color } else { mix(color, PAPER, 170) })
        }
        Sign::Portal => (radius < 0.48).then_some(if (0.16..0.3).contains(&radius) { PAPER } else { color }),
        _ => ((y + x.abs() - 0.2).abs() < 0.14 && x.abs() < 0.4).then_some(color),
    }
}
