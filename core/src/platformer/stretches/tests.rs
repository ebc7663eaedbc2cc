//! The possible links and the corners, against the real body.

use super::Stretches;
use super::corners::{self, Corner};
use super::graph::{Bound, Envelopes, Graph};
use crate::decide::Reach;
use crate::decide::search::{Ending, Target, ToGoal, search, straight_to_goal};
use crate::make::dice::Dice;
use crate::platformer::abilities::Abilities;
use crate::platformer::body::{Body, BodySettings, Edge, Game, Inputs, Keys, Outcome, State, World};
use crate::platformer::cases::{AIR_JUMPS, EDGES, Family, LADDERS, PLAIN, PLANKS, RAMPS, WALL_JUMPS, WILD};
use crate::{Level, Scratch, Shape};

type Change<T> = fn(&mut T);
type Draw = fn(&mut Dice) -> (Body, Level);

fn of_family(family: Family, dice: &mut Dice) -> (Body, Level) {
    let (body, mut level) = (dice.body(family), dice.level(family));
    for tile in level.grid.cells_mut().iter_mut().filter(|tile| **tile == Shape::None.tile()) {
        *tile = if dice.chance(10) { Shape::Pickup.tile() } else { *tile };
    }
    (body, level)
}

/// Few of the families' bodies are slow and tall enough for ramps to be open to them.
fn on_hills(dice: &mut Dice) -> (Body, Level) {
    let mut settings = dice.body(PLAIN).settings().clone();
    (settings.width, settings.height) =
        dice.one_of(&[(10.0, 14.0), (8.0, 12.0), (12.0, 24.0), (4.0, 7.0), (12.0, 16.0)]);
    (settings.run_speed, settings.max_fall) = (dice.number(30, 140) as f64, dice.number(100, 500) as f64);
    (settings.hz, settings.edges.right) = (60, dice.one_of(&[Edge::Open, Edge::Wall]));
    (Body::new(&settings).unwrap(), dice.hills())
}

/// One gap, of a width and a height that some bodies just get over.
fn at_a_gap(dice: &mut Dice) -> (Body, Level) {
    let body = dice.body(PLAIN);
    let width = (Abilities::of(&body).longest_gap / 16.0) as usize + dice.one_of(&[0, 0, 1]);
    let far_side = dice.one_of(&[3, 4, 5, 5, 5, 6, 8]);
    let row = |y: usize| {
        let ground = |top: usize, marker: &str| {
            if y + 1 == top {
                marker
            } else if y < top {
                "..."
            } else {
                "###"
            }
            .to_owned()
        };
        ground(5, "S..") + &".".repeat(width) + &ground(far_side, "..G") + "\n"
    };
    (body, Level::from_text(&(0..9).map(row).collect::<String>()).unwrap())
}

const DRAWS: [(&str, Draw); 11] = [
    ("gaps", at_a_gap),
    ("plain", |dice| of_family(PLAIN, dice)),
    ("planks", |dice| of_family(PLANKS, dice)),
    ("ladders", |dice| of_family(LADDERS, dice)),
    ("fast ladders", |dice| {
        let equip = |body: &mut BodySettings, dice: &mut Dice| {
            (body.climb_speed, body.run_speed) = (f64::from(body.hz) * dice.number(4, 20) as f64, body.run_speed * 2.0);
            (body.ground_accel, body.air_accel, body.max_fall) = (100_000.0, 100_000.0, 200.0);
        };
        of_family(Family { equip, ..LADDERS }, dice)
    }),
    ("air jumps", |dice| of_family(AIR_JUMPS, dice)),
    ("wall jumps", |dice| of_family(WALL_JUMPS, dice)),
    ("edges", |dice| of_family(Family { glyphs: "#####-^", ..EDGES }, dice)),
    ("wild", |dice| of_family(Family { glyphs: "####-H^", ..WILD }, dice)),
    ("hills", on_hills),
    ("strewn ramps", |dice| of_family(Family { glyphs: RAMPS.glyphs, ..PLAIN }, dice)),
];

/// What the graph says of a body, if it says anything.
struct Claims {
    bound: Bound,
    corners: Option<Vec<Corner>>,
}

fn claims(body: &Body, level: &Level, scratch: &mut Scratch) -> Option<Claims> {
    let world = &World::new(body, level);
    Graph::with(world, world.start(0).ok()?, &Envelopes::new(body)?, scratch, |graph, _| {
        let reached = graph.keeps_out_of_solids().then(|| graph.reach(graph.map.spawn()))??;
        let corners = corners::is_swept_right(body).then(|| corners::all(graph, &reached));
        Some(Claims { bound: graph.bound(&reached), corners })
    })
}

/// Watches the real body, and stops at the first thing that it does and the claims deny.
struct Watch<'a> {
    world: &'a World<'a>,
    claims: &'a Claims,
    seen: u32,
    escape: Option<String>,
}

impl Watch<'_> {
    fn is_allowed(&self, state: &State, outcome: Outcome) -> bool {
        let (world, bound) = (self.world, &self.claims.bound);
        let mut stands = true;
        if state.grounded {
            world.each_floor(state, |floor| stands &= bound.may_stand_on(floor));
        }
        let touches = world.scale().covered(world.pose(state), 0).cells().all(|cell| bound.may_touch(cell));
        match outcome {
            Outcome::Dead => bound.may_die(),
            Outcome::Won => bound.may_win() && stands && touches,
            Outcome::Running => stands && touches,
        }
    }

    /// Where holding right comes to rest, if that is in no corner.
    fn stray_rest(&self, mut state: State) -> Option<State> {
        let corners = self.claims.corners.as_ref()?;
        for _ in 0..100_000 {
            let before = state;
            if self.world.step_plainly(&mut state, Keys::RIGHT | if before.climbing { Keys::DOWN } else { Keys::NONE })
                != Outcome::Running
            {
                return None;
            } else if state == before {
                break;
            }
        }
        let holds = |corner: &Corner| {
            let mut resting = corner.state;
            (resting.x, resting.coyote, resting.air_jumps) = (state.x, state.coyote, state.air_jumps);
            resting == state && (corner.state.x..=corner.way_out(self.world.body.tile).past).contains(&state.x)
        };
        (!corners.iter().any(holds)).then_some(state)
    }
}

impl Target<State> for Watch<'_> {
    fn is_reached(&mut self, state: &State, outcome: Outcome) -> bool {
        self.seen += 1;
        if !self.is_allowed(state, outcome) {
            self.escape = Some(format!("{state:?} is {outcome:?}"));
        } else if outcome == Outcome::Running && self.seen.is_multiple_of(61) {
            self.escape = self.stray_rest(*state).map(|rest| format!("{state:?} comes to {rest:?}"));
        }
        self.escape.is_some()
    }
}

#[derive(Debug, Default)]
struct Tally {
    cases: u32,
    refuted: u32,
    corners: usize,
    escapes: Vec<String>,
}

/// Plays random cases against what is claimed for a body, once `weaken` has changed it and `spoil` the claims.
fn play(draw: Draw, cases: u32, weaken: fn(&mut Body), spoil: fn(&mut Claims)) -> Tally {
    let (mut tally, scratch) = (Tally::default(), &mut Scratch::default());
    for seed in Dice::seeds(cases) {
        let dice = &mut Dice::new(seed);
        let (body, level) = draw(dice);
        let (mut modelled, world) = (body.clone(), &World::new(&body, &level));
        weaken(&mut modelled);
        let Some((mut claims, start)) = claims(&modelled, &level, scratch).zip(world.start(0).ok()) else { continue };
        spoil(&mut claims);
        let (mut watch, mut visited) = (Watch { world, claims: &claims, seen: 0, escape: None }, vec![start]);
        for _ in 0..60 {
            let (mut state, mut keys, fidgeting) = (dice.one_of(&visited), dice.keys(), dice.one_of(&[5, 15, 60]));
            for _ in 0..40 {
                keys = if dice.chance(fidgeting) { dice.keys() } else { keys };
                let outcome = world.step_plainly(&mut state, keys);
                if watch.escape.is_some() || watch.is_reached(&state, outcome) || outcome != Outcome::Running {
                    break;
                }
                visited.push(state);
            }
        }
        // A plan makes the longest jump that there is.
        let mut witness = Inputs::default();
        Stretches::new(&body).map(|it| it.decide(world, start, 20_000, &mut witness, scratch));
        if watch.escape.is_none() {
            let mut state = start;
            witness.keys().any(|keys| {
                let outcome = world.step_plainly(&mut state, keys);
                watch.is_reached(&state, outcome) || outcome != Outcome::Running
            });
        }
        if watch.escape.is_none() {
            search(world, &start, &mut watch, 5000, &mut Inputs::default(), scratch);
        }
        tally
            .escapes
            .extend(watch.escape.map(|it| format!("seed {seed}: {it}\n{}{:?}", level.to_text(), body.settings())));
        (tally.cases, tally.refuted) = (tally.cases + 1, tally.refuted + u32::from(!claims.bound.may_win()));
        tally.corners += claims.corners.map_or(0, |corners| corners.len());
    }
    tally
}

#[test]
fn the_body_stays_inside_the_possible_links_and_comes_to_rest_in_a_corner() {
    for (name, draw) in DRAWS {
        let tally = play(draw, 250, |_| (), |_| ());
        assert!(tally.escapes.is_empty(), "{name}: {} escapes, such as {}", tally.escapes.len(), tally.escapes[0]);
        // Nearly every level with strewn ramps must be left alone.
        let (least_cases, refuted_one_in) = if name == "strewn ramps" { (0, 100) } else { (50, 12) };
        assert!(tally.cases >= least_cases && tally.refuted >= tally.cases / refuted_one_in, "{name}: {tally:?}");
        assert!(tally.corners as u32 >= least_cases || name == "gaps", "{name}: {tally:?}");
    }
}

#[test]
fn weakened_links_and_missing_corners_are_caught() {
    let draw = |name| DRAWS.iter().find(|draw| draw.0 == name).unwrap().1;
    let weakened: [(&str, Change<Body>); 7] = [
        ("plain", |body| body.jump_speed -= body.jump_speed / 12),
        ("gaps", |body| body.run_speed -= body.run_speed / 12),
        ("gaps", |body| body.coyote_ticks /= 3),
        ("plain", |body| body.height += body.tile / 4),
        ("ladders", |body| body.climb_speed = 0),
        ("air jumps", |body| body.air_jumps = 0),
        ("wall jumps", |body| (body.wall_jump, body.wall_slide_speed) = (None, None)),
    ];
    for (index, (name, weaken)) in weakened.into_iter().enumerate() {
        let without_corners = |claims: &mut Claims| claims.corners = None;
        let tally = play(draw(name), 250, weaken, without_corners);
        assert!(!tally.escapes.is_empty(), "weakening {index} went unseen: {tally:?}");
    }
    let spoilt: [(&str, Change<Claims>); 2] = [
        ("hills", |claims| claims.corners.iter_mut().for_each(|all| all.retain(|corner| !corner.is_in_ramp))),
        ("planks", |claims| claims.corners.iter_mut().for_each(|all| all.retain(|corner| !corner.state.on_plank))),
    ];
    for (name, spoil) in spoilt {
        assert!(!play(draw(name), 250, |_| (), spoil).escapes.is_empty(), "corners of {name} went unmissed");
    }
}

#[test]
fn a_late_jump_may_come_up_behind_a_wall() {
    let level = Level::from_text("#####\n#..#G\n#S.#.\n##...\n##...\n##...").unwrap();
    let body =
        |coyote_time| Body::new(&BodySettings { coyote_time, jump_speed: 380.0, ..BodySettings::default() }).unwrap();
    let may_win = |coyote_time| claims(&body(coyote_time), &level, &mut Scratch::default()).unwrap().bound.may_win();
    assert_eq!((may_win(0.05), may_win(0.3)), (false, true));
    let late = body(0.3);
    let (world, mut route) = (World::new(&late, &level), Inputs::default());
    let to_goal = &mut ToGoal(straight_to_goal(&world));
    let searched = search(&world, &world.start(0).unwrap(), to_goal, 2_000_000, &mut route, &mut Scratch::default());
    assert_eq!(searched.ending, Ending::Won);
}

#[test]
fn a_late_jump_may_follow_a_fast_step_off_a_ladder() {
    let level =
        Level::from_text("#####\n#H.S#\n#H###\n#H#G#\n#.#.#\n#...#\n#...#\n#...#\n#...#\n#...#\n#####").unwrap();
    let mut settings = BodySettings { climb_speed: 1200.0, run_speed: 600.0, ..BodySettings::default() };
    (settings.ground_accel, settings.air_accel) = (100_000.0, 100_000.0);
    let (body, inputs) = (Body::new(&settings).unwrap(), "2- 1L 3R 4L 9R 1D 2R 1L 8J".parse().unwrap());
    assert_eq!(body.replay(&level, &inputs).unwrap().finish().outcome, Outcome::Won);
    assert!(claims(&body, &level, &mut Scratch::default()).unwrap().bound.may_win());
}

#[test]
fn a_wall_of_ladders_is_given_up_on() {
    let ladders = "H".repeat(150) + "\n";
    let (level, scratch) =
        (Level::from_text(&format!("G\n{}S\n#", ladders.repeat(150))).unwrap(), &mut Scratch::default());
    assert!(claims(&Body::default(), &level, scratch).is_none());
    assert!(scratch.counters.planning < 1_000_000, "{:?}", scratch.counters);
}
