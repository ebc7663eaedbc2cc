//! Seeded random bodies, levels and keys for property tests.

use crate::Level;
use crate::make::dice::Dice;
use crate::platformer::body::{Body, BodySettings, Edge, Edges, Keys};

/// A kind of random case: the glyphs that its levels are strewn with, and what its bodies can do.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    pub glyphs: &'static str,
    pub equip: fn(&mut BodySettings, &mut Dice),
}

pub(crate) const PLAIN: Family = Family { glyphs: "###^", equip: |_, _| () };
pub(crate) const RAMPS: Family = Family { glyphs: "##/\\abcd", ..PLAIN };
pub(crate) const PLANKS: Family = Family { glyphs: "##---^", ..PLAIN };
pub(crate) const AIR_JUMPS: Family =
    Family { equip: |body, dice| body.air_jumps = dice.one_of(&[1, 1, 1, 2, 3, 99]), ..PLAIN };
pub(crate) const WALL_JUMPS: Family = Family {
    equip: |body, dice| {
        (body.wall_jump_x, body.wall_jump_y) = (dice.whole(0, 260), dice.whole(0, 320));
        (body.wall_slide_speed, body.wall_jump_lock) = (dice.one_of(&[0.0, 20.0, 60.0]), dice.whole(0, 40) / 100.0);
    },
    ..PLAIN
};
pub(crate) const LADDERS: Family =
    Family { glyphs: "###HHH-^", equip: |body, dice| body.climb_speed = dice.whole(10, 300) };
pub(crate) const EDGES: Family = Family {
    equip: |body, dice| {
        let [left, right, top, bottom] = [(); 4].map(|()| dice.one_of(&[Edge::Open, Edge::Wall, Edge::Wall]));
        let (left, right) = if dice.chance(40) { (Edge::Wrap, Edge::Wrap) } else { (left, right) };
        body.edges = Edges { left, right, top, bottom };
        if dice.chance(25) {
            (WALL_JUMPS.equip)(body, dice);
        }
    },
    glyphs: "#####/\\-^",
};
/// Everything at once, with bodies that are larger than a tile or skip whole tiles in a tick.
pub(crate) const WILD: Family = Family {
    glyphs: "####/\\abcd-H^o",
    equip: |body, dice| {
        for family in [AIR_JUMPS, WALL_JUMPS, LADDERS] {
            if dice.chance(40) {
                (family.equip)(body, dice);
            }
        }
        (body.hz, body.tile_size) = (dice.one_of(&[3, 7, 10, 15, 30]), dice.one_of(&[4.0, 7.0, 8.0, 16.0]));
        (body.width, body.height) = (dice.whole(1, 12), dice.whole(1, 16));
        (body.max_fall, body.jump_speed) = (dice.whole(20, 190), dice.whole(0, 190));
    },
};

impl Dice {
    /// From `-most` to `most`.
    pub fn signed(&mut self, most: i64) -> i64 {
        i64::from(self.0.pick(0, 2 * most as u32)) - most
    }

    fn whole(&mut self, least: u32, most: u32) -> f64 {
        self.0.pick(least, most).into()
    }

    pub fn body(&mut self, family: Family) -> Body {
        let mut settings = BodySettings::default();
        if self.chance(80) {
            settings = BodySettings {
                hz: self.one_of(&[20, 30, 30, 50, 60]),
                width: self.one_of(&[3.0, 8.0, 10.0, 12.5, 16.0, 20.0]),
                height: self.one_of(&[5.0, 12.0, 14.0, 16.0, 24.0]),
                run_speed: self.whole(30, 200),
                ground_accel: self.whole(200, 4000),
                ground_decel: self.whole(0, 4000),
                air_accel: self.whole(0, 4000),
                air_decel: self.whole(0, 4000),
                gravity: self.whole(8, 20) * 100.0,
                fall_gravity: self.whole(600, 2500),
                max_fall: self.whole(100, 700),
                jump_speed: self.whole(10, 32) * 10.0,
                jump_cut: self.one_of(&[0.0, 0.3, 0.45, 0.8, 1.0]),
                coyote_time: self.one_of(&[0.0, 0.05, 0.09, 0.2]),
                jump_buffer: self.one_of(&[0.0, 0.12, 0.3]),
                ..settings
            };
        }
        (family.equip)(&mut settings, self);
        Body::new(&settings).unwrap()
    }

    /// Rough ground with pits and walls, strewn with the family's glyphs.
    pub fn level(&mut self, family: Family) -> Level {
        let (width, height) = (self.number(6, 13), self.number(5, 10));
        let (mut rows, density) = (vec![vec![b'.'; width]; height], self.number(8, 45));
        let (mut ground, is_roofed) = (1, self.chance(60));
        #[expect(clippy::needless_range_loop, reason = "it fills column by column")]
        for x in 0..width {
            ground = if self.chance(30) { self.one_of(&[0, 0, 1, 2, 4, height]) } else { ground };
            for y in 0..height {
                let continues_ladder = y > 0 && rows[y - 1][x] == b'H' && self.chance(60);
                rows[y][x] = match () {
                    () if y + ground >= height || (y == 0 && is_roofed) => b'#',
                    () if continues_ladder => b'H',
                    () if self.chance(density) => self.one_of(family.glyphs.as_bytes()),
                    () => b'.',
                };
            }
        }
        for (glyph, columns) in [(b'S', 0..width / 2), (b'G', width / 2..width)] {
            let x = self.number(columns.start, columns.end - 1);
            rows[self.number(1, height - 2)][x] = glyph;
        }
        Level::from_text(&String::from_utf8(rows.join(&b'\n')).unwrap()).unwrap()
    }

    /// Ground with ramps on most of its rises, and pits and cliffs that cut some of those off.
    pub fn hills(&mut self) -> Level {
        let (width, height) = (self.number(10, 18), 10);
        let (mut rows, mut ground, mut x) = (vec![vec![b'.'; width + 2]; height], self.number(5, 8), 0);
        while x < width {
            let piece = self.one_of(&["#", "#", "#", "/", "\\", "ab", "cd", ".", "up", "down", "#", "#"]);
            let (top, after) = match piece {
                "up" | "down" => {
                    let rows = self.one_of(&[1, 1, 2, 3, 4]);
                    ground = if piece == "up" { ground.saturating_sub(rows).max(3) } else { (ground + rows).min(8) };
                    continue;
                }
                "/" | "ab" => (ground - 1, (ground - 1).max(3)),
                "\\" | "cd" => (ground, (ground + 1).min(8)),
                _ => (ground, ground),
            };
            for glyph in piece.bytes() {
                (top..height).filter(|_| glyph != b'.').for_each(|y| rows[y][x] = if y == top { glyph } else { b'#' });
                x += 1;
            }
            ground = after;
        }
        for _ in 0..self.one_of(&[0, 0, 2, 6]) {
            let cell = &mut rows[self.number(1, 7)][self.number(0, width - 1)];
            *cell = if *cell == b'.' { self.one_of(b"#--^Ho") } else { *cell };
        }
        // A ramp at the foot of a cliff is not an open one, and most levels should have none of those.
        for (x, y) in (0..x).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let is_overhung = [x.max(1) - 1, x + 1].iter().any(|&x| y > 0 && rows[y - 1][x] == b'#');
            let low_side = if b"/a".contains(&rows[y][x]) { x.max(1) - 1 } else { x + 1 };
            let is_cramped = is_overhung || (b"/a\\d".contains(&rows[y][x]) && rows[y][low_side] == b'#');
            if b"/\\".contains(&rows[y][x]) && is_cramped && self.chance(90) {
                rows[y][x] = b'#';
            }
        }
        let mut rows: Vec<_> = rows.into_iter().map(|row| row[..x].to_vec()).collect();
        rows[0][self.number(0, width - 2)] = b'S';
        rows[self.number(0, 3)][width - 1] = b'G';
        Level::from_text(&String::from_utf8(rows.join(&b'\n')).unwrap()).unwrap()
    }

    pub fn keys(&mut self) -> Keys {
        let steering = self.one_of(&[Keys::NONE, Keys::LEFT, Keys::RIGHT, Keys::RIGHT]);
        let ladder = self.one_of(&[Keys::NONE, Keys::NONE, Keys::NONE, Keys::UP, Keys::DOWN]);
        steering | ladder | self.one_of(&[Keys::NONE, Keys::JUMP])
    }
}
