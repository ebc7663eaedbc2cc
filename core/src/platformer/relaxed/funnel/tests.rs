//! A funnel is sound if it holds every way that the real body takes from home to another floor, or to the goal.

use super::frontier::note_apex_landings;
use super::leg::Stepper;
use super::polygon::{Point, Polygon, VX, X};
use super::{Frontier, Funnel};
use crate::decide::search::{ToGoal, search, straight_to_goal};
use crate::decide::{Precision, Reach};
use crate::make::dice::Dice;
use crate::platformer::body::{Body, Game, Inputs, Keys, Outcome, State, World};
use crate::platformer::cases::{AIR_JUMPS, EDGES, Family, LADDERS, PLAIN, PLANKS, RAMPS, WALL_JUMPS, WILD};
use crate::platformer::relaxed::Reached;
use crate::platformer::relaxed::model::{Layout, Model};
use crate::platformer::relaxed::state_set::StateSet;
use crate::platformer::span::Span;
use crate::play::mix;
use crate::{Cell, Scratch};

/// Tells whether a strict step from a set holds a real tick, and leads back from its end to its start.
pub(in crate::platformer::relaxed) fn strict_cover(
    model: Model<'_>,
) -> impl FnMut(&StateSet, [&State; 2], Outcome) -> bool {
    let mut legs = Vec::new();
    move |from, [before, after], outcome| {
        let [origin, arrival] =
            [before, after].map(|it| (model.layout.strips.index(it.x), model.layout.bands.index(it.y)));
        let mut apex_landings = before.rising.then_some(origin).into_iter().collect();
        let mut stepper = Stepper::new(model, &apex_landings, model.body.tile / 4 + 1);
        stepper.step(&(origin, *from), &mut legs);
        let (end, points) = (Polygon::around(&mut vec![[after.x, after.vx]]), &mut Vec::new());
        let is_held = outcome == Outcome::Dead
            || legs.iter().any(|leg| {
                match (leg.to, outcome) {
                    (None, Outcome::Won) => stepper.undo(leg, &leg.all_arrivals(), from.vx, points),
                    (Some((zone, set)), Outcome::Running)
                        if zone == arrival
                            && set.holds(&StateSet::of(after, Precision::Fine))
                            && leg.all_arrivals().holds([after.x, after.vx]) =>
                    {
                        stepper.undo(leg, &end, from.vx, points);
                    }
                    _ => {}
                }
                Polygon::around(points).holds([before.x, before.vx])
            });
        apex_landings.clear();
        note_apex_landings(&model, from, &mut apex_landings);
        is_held
            && (outcome != Outcome::Running || !(after.grounded && after.rising) || apex_landings.contains(&arrival))
    }
}

/// The states of real runs, each with the one before it. The first is the spawn.
struct Runs<'a> {
    world: &'a World<'a>,
    states: Vec<(State, Outcome, usize)>,
}

impl<'a> Runs<'a> {
    /// A win by the search, if it finds one, and random play.
    fn new(world: &'a World<'a>, start: State, dice: &mut Dice) -> Self {
        let (mut runs, mut route) = (Self { world, states: vec![(start, Outcome::Running, 0)] }, Inputs::default());
        search(world, &start, &mut ToGoal(straight_to_goal(world)), 3000, &mut route, &mut Scratch::default());
        runs.play(0, route.keys());
        for _ in 0..150 {
            let (from, mut keys) = (dice.number(0, runs.states.len() - 1), dice.keys());
            let fidgeting = dice.one_of(&[5, 15, 60]);
            let fidget = |_| {
                keys = if dice.chance(fidgeting) { dice.keys() } else { keys };
                keys
            };
            runs.play(from, (0..40).map(fidget));
        }
        runs
    }

    fn play(&mut self, mut from: usize, keys: impl Iterator<Item = Keys>) {
        for keys in keys {
            let (mut state, Outcome::Running, _) = self.states[from] else { return };
            let outcome = self.world.step_plainly(&mut state, keys);
            self.states.push((state, outcome, from));
            from = self.states.len() - 1;
        }
    }

    /// The states of each run that gets through, back to where it was last home, or to the spawn.
    fn ways_through(&self, funnel: &Funnel) -> impl Iterator<Item = Vec<State>> {
        let is_through = |&&(state, outcome, _): &&(State, Outcome, usize)| match outcome {
            Outcome::Running => state.grounded && funnel.ticks_left(&state) == Some(0),
            Outcome::Won | Outcome::Dead => outcome == Outcome::Won,
        };
        self.states.iter().filter(is_through).filter_map(|&(_, _, before)| {
            let back = |&at: &usize| (at != 0 && !self.states[at].0.grounded).then(|| self.states[at].2);
            let way: Vec<_> = std::iter::successors(Some(before), back).map(|at| self.states[at].0).collect();
            let (first, frontier) = (way[way.len() - 1], funnel.frontier);
            let is_home = frontier.is_home(frontier.fine.zone_of(&first), &StateSet::of(&first, Precision::Fine));
            (is_home || !first.grounded).then_some(way)
        })
    }
}

#[derive(Default)]
struct Tally {
    /// The ways that were checked, and the states of runs in the air that the fine model holds and a funnel does not.
    ways: usize,
    ruled_out: usize,
    escapes: Vec<String>,
}

/// Plays random cases, with random floors for home, against funnels of the body that `weaken` makes of each one's.
fn play(family: Family, seeds: std::ops::Range<u32>, steps: u64, weaken: fn(&mut Body)) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let dice = &mut Dice::new(seed);
        let (body, level) = (dice.body(family), dice.level(family));
        let mut modelled = body.clone();
        weaken(&mut modelled);
        let (world, model) = (&World::new(&body, &level), &World::new(&modelled, &level));
        let Ok(start) = world.start(0) else { continue };
        let Some(fine) = Reached::explore(model, start, Precision::Fine, |_| false).filter(Reach::may_win) else {
            continue;
        };
        let (steps, share) = (&mut { steps }, dice.one_of(&[2, 3, 4]));
        let Some(mut frontier) = Frontier::new(model, &fine, start, steps) else { continue };
        frontier.move_to(|Cell { x, y }| mix(mix(seed.into(), x as u64), y as u64) % 4 < share);
        let (runs, mut wider) = (Runs::new(world, start, dice), None);
        for _ in 0..dice.number(1, 4) {
            let Some(funnel) = Funnel::new(&frontier, wider.as_ref(), steps) else { break };
            let is_outside = |state: &State| funnel.ticks_left(state).is_none();
            let ways: Vec<_> = runs.ways_through(&funnel).collect();
            if let Some(state) = ways.iter().flatten().find(|state| is_outside(state)) {
                tally.escapes.push(format!("seed {seed}: {state:?}\n{}{body:?}", level.to_text()));
            }
            let is_hopeful =
                |state: &State| frontier.may_win_from(fine.zone_of(state), &StateSet::of(state, Precision::Fine));
            let in_air =
                runs.states.iter().filter(|(state, outcome, _)| !state.grounded && *outcome == Outcome::Running);
            tally.ruled_out += in_air.filter(|(state, ..)| is_outside(state) && is_hopeful(state)).count();
            tally.ways += ways.len();
            wider = Some(funnel);
        }
    }
    tally
}

macro_rules! soundness_tests {
    ($($name:ident: $family:expr, $seeds:expr, $steps:expr;)*) => {$(
        #[test]
        fn $name() {
            let Tally { ways, ruled_out, escapes } = play($family, Dice::seeds($seeds), $steps, |_| ());
            assert!(escapes.is_empty(), "the body left a funnel in {} cases, first with {}", escapes.len(), escapes[0]);
            assert!(ways >= 100 && ruled_out >= 100, "{ways} ways were checked, and {ruled_out} states ruled out");
        }
    )*};
}

// With the cases, and the steps that each may take. Ladders and wild bodies have many more heights to tell apart.
soundness_tests! {
    funnels_hold_plain_bodies: PLAIN, 30, 40_000;
    funnels_hold_ramps: RAMPS, 30, 40_000;
    funnels_hold_planks: PLANKS, 30, 40_000;
    funnels_hold_air_jumps: AIR_JUMPS, 30, 40_000;
    funnels_hold_wall_jumps: WALL_JUMPS, 30, 100_000;
    funnels_hold_ladders: LADDERS, 30, 400_000;
    funnels_hold_walls_and_wrap_at_the_edges: EDGES, 30, 100_000;
    funnels_hold_wild_bodies: WILD, 60, 400_000;
}

/// The fine model does not depend on the first two.
#[test]
fn a_weakened_funnel_is_caught() {
    type Weakening = (&'static str, Family, fn(&mut Body));
    let weakenings: [Weakening; 5] = [
        ("less speed gained in the air", PLAIN, |body| body.air_accel /= 2),
        ("less speed lost in the air", PLAIN, |body| body.air_decel /= 2),
        ("faster falls", PLAIN, |body| body.fall_gravity += body.fall_gravity / 50),
        ("no coyote time", PLAIN, |body| body.coyote_ticks = 0),
        ("a longer lock", WALL_JUMPS, |body| body.lock_ticks += 3),
    ];
    for (name, family, weaken) in weakenings {
        let is_caught = (0..100).any(|seed| !play(family, seed..seed + 1, 40_000, weaken).escapes.is_empty());
        assert!(is_caught, "a funnel with {name} passed for sound");
    }
}

/// A way has only one tick on the ground, which seldom decides it.
#[test]
fn a_step_with_less_grip_on_the_ground_is_caught() {
    let (body, level) = (Body::default(), crate::Level::from_text("S..G\n####").unwrap());
    let world = World::new(&body, &level);
    let mut states = [world.start(0).unwrap(); 2];
    for _ in 0..2 {
        states[0] = states[1];
        world.step_plainly(&mut states[1], Keys::RIGHT);
    }
    let is_held = |ground_accel| {
        let mut modelled = body.clone();
        modelled.ground_accel = ground_accel;
        let world = World::new(&modelled, &level);
        let layout = Layout::new(&world, Precision::Fine).unwrap();
        strict_cover(Model::new(&world, &layout))(
            &StateSet::of(&states[0], Precision::Fine),
            states.each_ref(),
            Outcome::Running,
        )
    };
    assert!(is_held(body.ground_accel) && !is_held(body.air_accel));
}

#[test]
fn a_part_of_a_polygon_holds_all_its_points_and_little_else() {
    for seed in Dice::seeds(200) {
        let dice = &mut Dice::new(seed);
        let given: Vec<Point> = (0..dice.number(0, 6)).map(|_| [dice.signed(9), dice.signed(9)]).collect();
        let whole = Polygon::around(&mut given.clone());
        assert!(given.iter().all(|&it| whole.holds(it)) && whole.corners().iter().all(|it| given.contains(it)));
        let (axis, span) = (dice.one_of(&[X, VX]), Span::at(dice.signed(9)).hull(Span::at(dice.signed(9))));
        let points = &mut Vec::new();
        whole.each_within(axis, span, |point| points.push(point));
        let part = Polygon::around(points);
        for point in (-10..=10).flat_map(|x| (-10..=10).map(move |vx| [x, vx])) {
            let is_within = span.holds(Span::at(point[axis]));
            assert!(!(is_within && whole.holds(point)) || part.holds(point), "seed {seed}: {point:?} was lost");
            assert!(is_within || !part.holds(point), "seed {seed}: {point:?} was not cut off");
        }
    }
}
