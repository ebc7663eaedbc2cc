//! One thing of every kind, and seeded random ways to strew them, for tests.

use std::sync::Arc;

use super::{Definition, Goal, Need, Rules};
use crate::make::dice::Dice;
use crate::{Level, Rect, Shape, Side, Thing};

fn definitions() -> Vec<Definition> {
    let (name, none) = (|name: &str| Some(name.to_owned()), Definition::default);
    let named = [
        ('k', "key", Definition { gives: name("key"), ..none() }),
        ('D', "door", Definition { takes: name("key"), ..none() }),
        ('K', "keyhole", Definition { needs: name("key"), ..none() }),
        ('q', "crown", Definition { gives: name("crown"), ..none() }),
        ('Q', "gate", Definition { needs: name("crown"), ..none() }),
        ('l', "lever", Definition { toggles: name("red"), ..none() }),
        ('_', "plate", Definition { sets: name("red"), ..none() }),
        ('!', "trip", Definition { clears: name("red"), ..none() }),
        ('r', "red_wall", Definition { solid_if: name("red"), ..none() }),
        ('u', "blue_wall", Definition { solid_unless: name("red"), ..none() }),
        ('v', "ledge", Definition { only: Some(Side::Down), ..none() }),
        ('>', "belt", Definition { only: Some(Side::Right), ..none() }),
        ('1', "warp", Definition { portal: true, ..none() }),
        ('$', "coin", Definition { gives: name("coin"), ..none() }),
        ('&', "shop", Definition { takes: name("coin"), gives: name("key"), ..none() }),
        ('j', "boots", Definition { gives: name("boots"), is_ability: true, ..none() }),
    ];
    named.map(|(glyph, name, rest)| Definition { glyph: Some(glyph), name: name.to_owned(), ..rest }).into()
}

pub(crate) fn rules(needs: &[(&str, Need)], anywhere: bool) -> Arc<Rules> {
    let needs = needs.iter().map(|(item, need)| ((*item).to_owned(), *need)).collect();
    Arc::new(Rules::new(definitions(), Goal { needs, anywhere }, |_, _| String::new()).unwrap())
}

fn thing(glyph: char, rect: Rect) -> Option<Thing> {
    definitions().into_iter().find(|it| it.glyph == Some(glyph)).map(|it| Thing::new(it.name, rect))
}

/// A text level that may have their glyphs.
pub(crate) fn level(text: &str) -> Level {
    let cells = (0..)
        .zip(text.lines())
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, glyph)| (crate::Cell::new(x, y), glyph)));
    let things = cells.filter_map(|(cell, glyph)| thing(glyph, cell.into())).collect();
    Level { things, ..Level::from_text(&text.replace(|glyph| thing(glyph, Rect::default()).is_some(), ".")).unwrap() }
}

impl Dice {
    pub fn rules(&mut self) -> Arc<Rules> {
        let needs: [&[_]; 4] = [
            &[("coin", Need::All)],
            &[("coin", Need::Count(2))],
            &[("key", Need::Count(1))],
            &[("key", Need::All), ("crown", Need::Count(1))],
        ];
        if self.chance(55) { rules(&[], false) } else { rules(self.one_of(&needs), self.chance(20)) }
    }

    /// Adds `count` things of `glyphs`. A few are larger than a cell, or lie on others, on hazards or on the spawn.
    pub fn strew(&mut self, level: &mut Level, glyphs: &str, count: usize) {
        let rect = |dice: &mut Self| {
            let cells =
                (0..4).map(|_| level.grid.cell_at(dice.number(0, level.grid.cells().len() - 1))).collect::<Vec<_>>();
            let cell =
                cells.iter().copied().find(|cell| level.shape(cell.x, cell.y) != Shape::Solid).unwrap_or(cells[0]);
            let mut size = |start: i32, most: usize| {
                if dice.chance(15) { (most as i32 - start).min(dice.number(2, 4) as i32) } else { 1 }
            };
            Rect {
                x: cell.x,
                y: cell.y,
                width: size(cell.x, level.grid.width()),
                height: size(cell.y, level.grid.height()),
            }
        };
        let mut things: Vec<Thing> = Vec::new();
        for _ in 0..count {
            let glyph = char::from(self.one_of(glyphs.as_bytes()));
            let copies = if glyph == '1' { 2 * usize::from(things.iter().all(|it| it.name != "warp")) } else { 1 };
            things.extend((0..copies).filter_map(|_| thing(glyph, rect(self))));
        }
        level.things.append(&mut things);
    }
}
