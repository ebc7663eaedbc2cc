//! What a plan works out, against real ticks.

use super::{Arrival, Care, Planner, Purpose, Tables};
use crate::make::dice::Dice;
use crate::platformer::body::{Body, Game, Inputs, Outcome, State, World};
use crate::platformer::cases::{AIR_JUMPS, EDGES, Family, LADDERS, PLAIN, PLANKS, RAMPS, WALL_JUMPS, WILD};
use crate::platformer::stretches::graph::{Envelopes, Graph};
use crate::{Level, Scratch, Shape};

/// A pickup beside a goal, twice, and a walk under a ramp.
const ONCE_WRONG: [u32; 3] = [1818, 2265, 7340];

fn case(seed: u32) -> (Body, Level) {
    let dice = &mut Dice::new(seed);
    let family = dice.one_of(&[PLAIN, PLAIN, PLANKS, PLANKS, RAMPS, LADDERS, AIR_JUMPS, WALL_JUMPS, EDGES, WILD]);
    let body = dice.body(family);
    let mut level = if dice.chance(30) { dice.hills() } else { dice.level(Family { glyphs: family.glyphs, ..PLAIN }) };
    // Thinned out, so that there is room to jump.
    let thinning = dice.one_of(&[0, 40, 70]);
    for tile in level.grid.cells_mut().iter_mut().rev().skip(20) {
        *tile = if dice.chance(thinning) { dice.one_of(&[Shape::None; 8]).tile() } else { *tile };
        *tile = if *tile == Shape::None.tile() && dice.chance(4) { Shape::Pickup.tile() } else { *tile };
    }
    (body, level)
}

/// Each arrival with its inputs, and the state that the planner takes the body to be in.
fn arrivals(body: &Body, level: &Level, most_care: Care, tables: &Tables) -> Vec<(Arrival, Inputs, State)> {
    let (world, scratch) = (&World::new(body, level), &mut Scratch::default());
    let Some((start, envelopes)) = world.start(0).ok().zip(Envelopes::new(body)) else { return Vec::new() };
    let purpose = Purpose { most_care, drifts: true, wants_a_win: true, wants_death: false, budget: 30_000 };
    let all = Graph::with(world, start, &envelopes, scratch, |graph, scratch| {
        let spawn = (graph.map.spawn(), start);
        Planner::with((graph, tables), spawn, purpose, scratch, |planner, graph| {
            let next = || {
                let (arrival, mut inputs) = (planner.next(graph, |link| Some(link.wins().into()))?, Inputs::default());
                planner.write_route(&mut inputs);
                planner.purpose.wants_a_win &= arrival != Arrival::Won;
                Some((arrival, inputs, planner.memory.nodes.last()?.state))
            };
            Some(std::iter::from_fn(next).collect())
        })
    });
    all.unwrap_or_default()
}

/// Whether real ticks bear an arrival out, to within `leeway` sideways.
fn comes_true(body: &Body, level: &Level, (arrival, inputs, planned): &(Arrival, Inputs, State), leeway: i64) -> bool {
    let world = World::new(body, level);
    let Ok(mut state) = world.start(0) else { return false };
    let outcome = inputs.keys().map(|keys| world.step_plainly(&mut state, keys)).find(|&it| it != Outcome::Running);
    match (arrival, outcome) {
        (Arrival::On(_), None) => {
            let rest = |it: &State| (it.y, it.vx, it.grounded, it.climbing, it.buffer, it.drop, it.lock, it.jump_held);
            rest(&state) == rest(planned) && (state.x - planned.x).abs() <= leeway
        }
        (Arrival::Touched(cell), None) => world.scale().covered(world.pose(&state), 0).contains(*cell),
        (Arrival::Won, Some(Outcome::Won)) => true,
        _ => false,
    }
}

#[test]
fn every_arrival_comes_true() {
    let mut count = 0;
    for (seed, (body, level)) in Dice::seeds(1500).chain(ONCE_WRONG).map(|seed| (seed, case(seed))) {
        for arrival in Tables::new(&body).iter().flat_map(|tables| arrivals(&body, &level, Care::Stubborn, tables)) {
            assert!(
                comes_true(&body, &level, &arrival, 0),
                "seed {seed}: {arrival:?}\n{}{:?}",
                level.to_text(),
                body.settings()
            );
            count += 1;
        }
    }
    assert!(count > 5000, "{count}");
}

/// How many roomy arrivals were made with tables that `narrow` has changed, and the first that a stand-in does not make.
fn stand_in_that_differs(cases: u32, narrow: fn(&mut Tables)) -> (u32, Option<String>) {
    let mut count = 0;
    for (seed, (body, level)) in Dice::seeds(cases).chain(ONCE_WRONG).map(|seed| (seed, case(seed))) {
        let Some(mut tables) = Tables::new(&body) else { continue };
        let drift = tables.leeway.drift;
        narrow(&mut tables);
        for arrival in arrivals(&body, &level, Care::Roomy, &tables) {
            let leeway = drift * arrival.1.ticks() as i64;
            if let Some((how, _)) = body.stand_ins().find(|(_, other)| !comes_true(other, &level, &arrival, leeway)) {
                return (
                    count,
                    Some(format!("seed {seed}, {how:?}: {arrival:?}\n{}{:?}", level.to_text(), body.settings())),
                );
            }
            count += 1;
        }
    }
    (count, None)
}

#[test]
fn every_stand_in_makes_a_roomy_move_alike() {
    let (count, fault) = stand_in_that_differs(2000, |_| ());
    assert!(fault.is_none(), "{}", fault.unwrap_or_default());
    assert!(count > 3000, "{count}");
}

#[test]
fn too_little_leeway_is_caught() {
    let narrowed: [fn(&mut Tables); 2] = [
        |tables| (tables.leeway.wider, tables.leeway.drift) = (0, 0),
        |tables| (tables.leeway.jump, tables.leeway.taller, tables.leeway.shorter) = (0, 0, 0),
    ];
    for (index, narrow) in narrowed.into_iter().enumerate() {
        assert!(stand_in_that_differs(20_000, narrow).1.is_some(), "narrowing {index} went unseen");
    }
}
