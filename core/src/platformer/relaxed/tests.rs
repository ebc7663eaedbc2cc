//! The model is sound if every state that the real body reaches lies in one of its sets.

use super::Reached;
use super::funnel::tests::strict_cover;
use super::model::{Layout, Model, Successors};
use super::state_set::{Phase, StateSet};
use crate::decide::search::{Target, search};
use crate::decide::{Precision, Reach};
use crate::make::dice::Dice;
use crate::make::generate::Platformer;
use crate::platformer::body::{Body, Game, Inputs, Keys, Outcome, State, World};
use crate::platformer::cases::{AIR_JUMPS, EDGES, Family, LADDERS, PLAIN, PLANKS, RAMPS, WALL_JUMPS, WILD};
use crate::platformer::span::Span;
use crate::{Cell, Generator, Scratch, Seed, Shape, Shapes};

const CASES: u32 = 300;

/// Watches the real body, and stops at the first thing that it does and the model denies.
struct Watch<'a> {
    world: &'a World<'a>,
    reach: &'a Reached,
    escape: Option<(State, Outcome)>,
}

impl Target<State> for Watch<'_> {
    fn is_reached(&mut self, state: &State, outcome: Outcome) -> bool {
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
    fn find_escape(
        &mut self,
        start: State,
        effort: u64,
        dice: &mut Dice,
        scratch: &mut Scratch,
    ) -> Option<(State, Outcome)> {
        let mut visited = vec![start];
        for _ in 0..60 * effort {
            let (mut state, mut keys) = (dice.one_of(&visited), dice.keys());
            let fidgeting = dice.one_of(&[5, 15, 60]);
            for _ in 0..40 {
                keys = if dice.chance(fidgeting) { dice.keys() } else { keys };
                let outcome = self.world.step_plainly(&mut state, keys);
                if self.is_reached(&state, outcome) {
                    return self.escape;
                } else if outcome != Outcome::Running {
                    break;
                }
                visited.push(state);
            }
        }
        search(self.world, &start, self, 3000 * effort, &mut Inputs::default(), scratch);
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
        let dice = &mut Dice::new(seed);
        let (body, level) = (dice.body(family), dice.level(family));
        let mut modelled = body.clone();
        weaken(&mut modelled);
        let world = &World::new(&body, &level);
        let Ok(start) = world.start(0) else { continue };
        let precision = dice.one_of(&[Precision::Coarse, Precision::Fine]);
        let Some(reach) = &Reached::explore(&World::new(&modelled, &level), start, precision, |_| false) else {
            continue;
        };
        if let Some(escape) = (Watch { world, reach, escape: None }).find_escape(start, 1, dice, scratch) {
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
}

/// Whether a step from `from` allows the state and the outcome of a real tick.
fn covers(model: &Model, from: &StateSet, after: &State, outcome: Outcome) -> bool {
    let mut next = Successors::default();
    model.step(from, &mut next);
    match outcome {
        Outcome::Running => next.alive.iter().any(|(_, set)| set.holds(&StateSet::of(after, model.layout.precision))),
        Outcome::Won => next.may_win(),
        Outcome::Dead => next.may_die,
    }
}

/// The step of the induction, which a generous reach cannot hide a gap in: from a state anywhere at all, alone or
/// in a larger set, the model's step holds the real one. So does a funnel's, in both directions.
fn assert_each_tick_is_covered(family: Family, cases: u32) {
    for seed in 0..cases {
        let dice = &mut Dice::new(seed);
        let (body, level) = (dice.body(family), dice.level(family));
        let world = &World::new(&body, &level);
        let Some(layout) = &Layout::new(world, dice.one_of(&[Precision::Coarse, Precision::Fine])) else { continue };
        let (model, &Body { tile, half_width, height, stride, .. }) = (Model::new(world, layout), &body);
        let mut covers_strictly = strict_cover(model);
        for _ in 0..20 {
            let mut place = |tiles: usize, edges: &[i64]| {
                let anywhere = dice.signed(tile);
                let offset = if dice.chance(50) { anywhere } else { dice.one_of(edges) + dice.signed(1) };
                dice.number(0, tiles) as i64 * tile + offset
            };
            let x = place(level.grid.width(), &[0, half_width, -half_width]);
            let y = place(level.grid.height(), &[0, height, stride]);
            let (vx, vy) = (dice.signed(body.run_speed), dice.signed(body.max_fall));
            let (mut state, mut keys) =
                (State { x, y, vx, vy, air_jumps: body.air_jumps, ..State::default() }, Keys::NONE);
            for _ in 0..if world.is_buried(x, y) { 0 } else { 25 } {
                keys = if dice.chance(30) { dice.keys() } else { keys };
                let (before, mut from) = (state, StateSet::of(&state, layout.precision));
                if dice.chance(50) {
                    let mut grow = |span: Span, by| span.hull(span.plus(Span::at(dice.signed(by))));
                    (from.x, from.y, from.vx) = (grow(from.x, tile), grow(from.y, tile), grow(from.vx, body.run_speed));
                    from.vy = if from.phase == Phase::Airborne { grow(from.vy, body.max_fall) } else { from.vy };
                }
                let outcome = world.step_plainly(&mut state, keys);
                let text = || level.to_text();
                assert!(
                    covers(&model, &from, &state, outcome)
                        && (layout.precision == Precision::Coarse
                            || covers_strictly(&from, [&before, &state], outcome)),
                    "seed {seed}, {:?}: {keys:?} took\n{before:?} to\n{state:?}, {outcome:?}, from\n{from:?}\n{}{body:?}",
                    layout.precision,
                    text()
                );
                if outcome != Outcome::Running {
                    break;
                }
            }
        }
    }
}

macro_rules! soundness_tests {
    ($($name:ident: $family:expr,)*) => {$(
        #[test]
        fn $name() {
            assert_sound_and_sharp($family, Dice::seeds(CASES).end);
            assert_each_tick_is_covered($family, Dice::seeds(CASES).end);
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
    the_model_covers_walls_and_wrap_at_the_edges: EDGES,
    the_model_covers_wild_bodies: WILD,
}

/// The levels of `loose.toml`, whose pits and steps are within a few pixels of the body's limits.
#[test]
fn the_model_covers_generated_levels() {
    let mut generator = Platformer::new(0, 1);
    (generator.width, generator.platform_tile, generator.surface_noise.frequency) = (160, Some(94), 0.1);
    (generator.ground_min, generator.ground_max, generator.max_step, generator.caves) = (6, 26, 3, 0.2);
    (generator.pit_chance, generator.pit_min, generator.pit_max, generator.platform_chance) = (0.02, 2, 6, 0.05);
    let (body, scratch) = (Body::default(), &mut Scratch::default());
    for seed in (1..=4).flat_map(|seed| [Seed::from(seed), Seed::njin(seed)]) {
        let mut level = generator.generate(seed).unwrap();
        level.shapes = Shapes::new([(94, Shape::OneWay)]);
        let (world, dice) = (&World::new(&body, &level), &mut Dice::new(seed.value));
        let start = world.start(0).unwrap();
        let reach = &Reached::explore(world, start, Precision::Coarse, |_| false).unwrap();
        assert_eq!(Watch { world, reach, escape: None }.find_escape(start, 30, dice, scratch), None, "{seed:?}");
    }
}

#[test]
fn a_weakened_model_is_caught() {
    type Weakening = (&'static str, Family, fn(&mut Body));
    let weakenings: [Weakening; 8] = [
        ("no coyote time", PLAIN, |body| body.coyote_ticks = 0),
        ("a jump 1% slower", PLANKS, |body| body.jump_speed -= body.jump_speed / 100),
        ("no dip beside a ramp", RAMPS, |body| body.stride = 0),
        ("one air jump fewer", AIR_JUMPS, |body| body.air_jumps -= 1),
        ("no wall slide", WALL_JUMPS, |body| body.wall_slide_speed = None),
        ("a longer lock", WALL_JUMPS, |body| body.lock_ticks += 1),
        ("no climbing", LADDERS, |body| body.climb_speed = 0),
        ("walls for a wrap", EDGES, |body| *body = if body.edges.wrap() { body.walled_in() } else { body.clone() }),
    ];
    for (name, family, weaken) in weakenings {
        let caught = play(family, 40, weaken).escapes.len();
        assert!(caught > 0, "a model with {name} passed for sound");
    }
}
