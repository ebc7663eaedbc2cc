//! The model is sound if every state that the real body reaches lies in one of its bundles.

use super::Reach;
use crate::body::{Body, BodySettings, Inputs, Keys, Outcome, State, World};
use crate::prove::search::{Quest, search};
use crate::random::Stream;
use crate::{Cell, Level, Scratch, Shape};

/// A kind of random case: the glyphs that its levels are strewn with, and what its bodies can do.
#[derive(Clone, Copy)]
struct Family {
    glyphs: &'static str,
    equip: fn(&mut BodySettings, &mut Dice),
}

const PLAIN: Family = Family { glyphs: "###^", equip: |_, _| () };
const RAMPS: Family = Family { glyphs: "##/\\abcd", ..PLAIN };
const PLANKS: Family = Family { glyphs: "##---^", ..PLAIN };
const AIR_JUMPS: Family = Family { equip: |body, dice| body.air_jumps = dice.one_of(&[1, 1, 1, 2, 3, 99]), ..PLAIN };
const WALL_JUMPS: Family = Family {
    equip: |body, dice| {
        (body.wall_jump_x, body.wall_jump_y) = (dice.number(0, 260), dice.number(0, 320));
        (body.wall_slide_speed, body.wall_jump_lock) = (dice.one_of(&[0.0, 20.0, 60.0]), dice.number(0, 40) / 100.0);
    },
    ..PLAIN
};
const LADDERS: Family = Family { glyphs: "###HHH-^", equip: |body, dice| body.climb_speed = dice.number(10, 300) };
/// Everything at once, with bodies that are larger than a tile or skip whole tiles in a tick.
const WILD: Family = Family {
    glyphs: "####/\\abcd-H^o",
    equip: |body, dice| {
        for family in [AIR_JUMPS, WALL_JUMPS, LADDERS] {
            if dice.chance(40) {
                (family.equip)(body, dice);
            }
        }
        (body.hz, body.tile_size) = (dice.one_of(&[3, 7, 10, 15, 30]), dice.one_of(&[4.0, 7.0, 8.0, 16.0]));
        (body.width, body.height) = (dice.number(1, 12), dice.number(1, 16));
        (body.max_fall, body.jump_speed) = (dice.number(20, 190), dice.number(0, 190));
    },
};

struct Dice(Stream);

impl Dice {
    fn number(&mut self, least: u32, most: u32) -> f64 {
        self.0.pick(least, most).into()
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.0.pick(0, 99) < percent
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.pick(0, choices.len() as u32 - 1) as usize]
    }

    fn body(&mut self, family: Family) -> Body {
        let mut settings = BodySettings::default();
        if self.chance(80) {
            settings = BodySettings {
                hz: self.one_of(&[20, 30, 30, 50, 60]),
                width: self.one_of(&[3.0, 8.0, 10.0, 12.5, 16.0, 20.0]),
                height: self.one_of(&[5.0, 12.0, 14.0, 16.0, 24.0]),
                run_speed: self.number(30, 200),
                ground_accel: self.number(200, 4000),
                ground_decel: self.number(0, 4000),
                air_accel: self.number(0, 4000),
                air_decel: self.number(0, 4000),
                gravity: self.number(8, 20) * 100.0,
                fall_gravity: self.number(600, 2500),
                max_fall: self.number(100, 700),
                jump_speed: self.number(10, 32) * 10.0,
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
    fn level(&mut self, family: Family) -> Level {
        let (width, height) = (self.0.pick(6, 13) as usize, self.0.pick(5, 10) as usize);
        let (mut rows, density) = (vec![vec![b'.'; width]; height], self.0.pick(8, 45));
        let (mut ground, is_roofed) = (1, self.chance(60));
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
            let x = self.0.pick(columns.start as u32, columns.end as u32 - 1) as usize;
            rows[self.0.pick(1, height as u32 - 2) as usize][x] = glyph;
        }
        Level::from_text(&String::from_utf8(rows.join(&b'\n')).unwrap()).unwrap()
    }

    fn keys(&mut self) -> Keys {
        let steering = self.one_of(&[Keys::NONE, Keys::LEFT, Keys::RIGHT, Keys::RIGHT]);
        let ladder = self.one_of(&[Keys::NONE, Keys::NONE, Keys::NONE, Keys::UP, Keys::DOWN]);
        steering | ladder | self.one_of(&[Keys::NONE, Keys::JUMP])
    }
}

/// Watches the real body, and stops at the first thing that it does and the model denies.
struct Watch<'a> {
    world: &'a World<'a>,
    reach: &'a Reach,
    escape: Option<(State, Outcome)>,
}

impl Quest for Watch<'_> {
    fn is_target(&mut self, state: &State, outcome: Outcome) -> bool {
        let (Self { world, reach, .. }, State { x, y, .. }) = (&*self, *state);
        let is_allowed = match outcome {
            Outcome::Running => reach.holders(state).next().is_some(),
            Outcome::Won => reach.may_win(),
            Outcome::Dead => reach.may_die(),
        };
        let Body { half_width, height, tile, .. } = *world.body;
        let cell = |x: i64, y: i64| Cell::new(x.div_euclid(tile) as i32, y.div_euclid(tile) as i32);
        let corners = [cell(x - half_width, y - height), cell(x + half_width - 1, y - 1)];
        let under = cell(x, y);
        let on_solid = state.grounded && y % tile == 0 && world.level.shape(under.x, under.y) == Shape::Solid;
        if !is_allowed || !corners.iter().all(|&at| reach.may_touch(at)) || (on_solid && !reach.may_stand_on(under)) {
            self.escape = Some((*state, outcome));
        }
        self.escape.is_some()
    }
}

impl Watch<'_> {
    /// Lets random play and then the search try to leave the model's reach.
    fn find_escape(&mut self, start: State, dice: &mut Dice, scratch: &mut Scratch) -> Option<(State, Outcome)> {
        let mut visited = vec![start];
        for _ in 0..60 {
            let (mut state, mut keys) = (dice.one_of(&visited), dice.keys());
            let fidgeting = dice.one_of(&[5, 15, 60]);
            for _ in 0..40 {
                keys = if dice.chance(fidgeting) { dice.keys() } else { keys };
                let outcome = self.world.tick_plainly(&mut state, keys);
                if self.is_target(&state, outcome) {
                    return self.escape;
                } else if outcome != Outcome::Running {
                    break;
                }
                visited.push(state);
            }
        }
        search(self.world, start, self, 3000, &mut Inputs::default(), scratch);
        self.escape
    }
}

#[derive(Debug, Default)]
struct Tally {
    cases: u32,
    refuted: u32,
    escapes: Vec<String>,
}

/// Plays `cases` random cases against the model of the body that `weaken` makes of each one's.
fn play(family: Family, cases: u32, weaken: fn(&mut Body)) -> Tally {
    let (mut tally, scratch) = (Tally::default(), &mut Scratch::default());
    for seed in 0.. {
        let dice = &mut Dice(Stream::for_generator(seed.into(), 0));
        let (body, level) = (dice.body(family), dice.level(family));
        let mut modelled = body.clone();
        weaken(&mut modelled);
        let world = &World::new(&body, &level);
        let Ok(start) = world.start(0) else { continue };
        let Some(reach) = &Reach::explore(&World::new(&modelled, &level), start) else { continue };
        if let Some(escape) = (Watch { world, reach, escape: None }).find_escape(start, dice, scratch) {
            tally.escapes.push(format!("seed {seed}: {escape:?}\n{}{body:?}", level.to_text()));
        }
        tally.refuted += u32::from(!reach.may_win());
        tally.cases += 1;
        if tally.cases == cases {
            assert!(seed < 2 * cases, "most cases should be within the model's limits");
            break;
        }
    }
    tally
}

fn assert_sound_and_sharp(family: Family, cases: u32) {
    let Tally { refuted, escapes, .. } = play(family, cases, |_| ());
    assert!(escapes.is_empty(), "the body left the model in {} cases, first with {}", escapes.len(), escapes[0]);
    assert!((cases / 4..cases * 9 / 10).contains(&refuted), "{refuted} of {cases} cases were refuted");
    eprintln!("refuted {refuted}/{cases}");
}

macro_rules! soundness_tests {
    ($($name:ident: $family:expr,)*) => {$(
        #[test]
        fn $name() {
            assert_sound_and_sharp($family, 400);
        }
    )*};
}

soundness_tests! {
    the_model_covers_plain_bodies: PLAIN,
    the_model_covers_ramps: RAMPS,
    the_model_covers_planks: PLANKS,
    the_model_covers_air_jumps: AIR_JUMPS,
    the_model_covers_wall_jumps: WALL_JUMPS,
    the_model_covers_ladders: LADDERS,
    the_model_covers_wild_bodies: WILD,
}

#[test]
fn a_weakened_model_is_caught() {
    type Weakening = (&'static str, Family, fn(&mut Body));
    let weakenings: [Weakening; 7] = [
        ("no coyote time", PLAIN, |body| body.coyote_ticks = 0),
        ("a jump 1% slower", PLANKS, |body| body.jump_speed -= body.jump_speed / 100),
        ("no dip beside a ramp", RAMPS, |body| body.stride = 0),
        ("one air jump fewer", AIR_JUMPS, |body| body.air_jumps -= 1),
        ("no wall slide", WALL_JUMPS, |body| body.wall_slide_speed = None),
        ("a longer lock", WALL_JUMPS, |body| body.lock_ticks += 1),
        ("no climbing", LADDERS, |body| body.climb_speed = 0),
    ];
    for (name, family, weaken) in weakenings {
        let caught = play(family, 40, weaken).escapes.len();
        eprintln!("{name}: {caught}");
        assert!(caught > 0, "a model with {name} passed for sound");
    }
}
