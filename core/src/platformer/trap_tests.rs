//! What is said of a level's traps, against a list of all its states.

use rustc_hash::FxHashMap;

use super::body::{Body, BodySettings, Edge, Game, Inputs, Keys, Outcome, State, World};
use super::cases::{Family, LADDERS, PLAIN, PLANKS};
use super::prover::Prover;
use crate::decide::{Audit, Solver};
use crate::make::dice::Dice;
use crate::map::flood::Links;
use crate::play::Verdict;
use crate::{Level, Scratch};

/// A body whose speeds are so coarse that all its states can be listed, in a level that it cannot fall out of.
fn small_case(dice: &mut Dice) -> (BodySettings, Level) {
    let mut settings = BodySettings { hz: 10, tile_size: 8.0, width: 6.0, height: 7.0, ..BodySettings::default() };
    (settings.run_speed, settings.climb_speed, settings.max_fall) = (20.0, 20.0, 60.0);
    let rate = dice.one_of(&[100.0, 200.0]);
    (settings.ground_accel, settings.ground_decel, settings.air_accel, settings.air_decel) = (rate, rate, rate, rate);
    (settings.gravity, settings.fall_gravity, settings.jump_speed) = (100.0, 100.0, dice.one_of(&[50.0, 70.0]));
    (settings.jump_cut, settings.jump_buffer, settings.coyote_time) = (0.0, 0.0, dice.one_of(&[0.0, 0.2]));
    (settings.edges.left, settings.edges.right) = (Edge::Wall, Edge::Wall);
    settings.edges.bottom = dice.one_of(&[Edge::Wall, Edge::Wall, Edge::Open]);
    let family = dice.one_of(&[PLAIN, PLANKS, LADDERS, Family { glyphs: "#", ..PLAIN }]);
    (settings, if dice.chance(25) { dice.hills() } else { dice.level(family) })
}

/// Every state that any keys reach, with whether it has a way to win or to die.
fn every_state(world: &World, start: State) -> FxHashMap<State, bool> {
    let (mut states, mut index_of) = (vec![start], FxHashMap::from_iter([(start, 0)]));
    let (mut steps, mut ending, mut next) = (Vec::new(), Vec::new(), 0);
    while let Some(&from) = states.get(next) {
        let ladder = [Keys::NONE, Keys::UP, Keys::DOWN].into_iter();
        let buttons = ladder.flat_map(|keys| [keys, keys | Keys::JUMP]);
        for keys in buttons.flat_map(|keys| [-1, 0, 1].map(|side| keys | Keys::towards(side))) {
            let mut state = from;
            if world.step(&mut state, keys) != Outcome::Running {
                ending.push(next);
                continue;
            }
            let to = *index_of.entry(state).or_insert(states.len());
            states.extend((to == states.len()).then_some(state));
            steps.push((next, to));
        }
        next += 1;
    }
    let mut back = Links::new(states.len());
    steps.into_iter().for_each(|(from, to)| back.add(to, from));
    states.into_iter().zip(back.steps_from(ending)).map(|(state, steps)| (state, steps != u32::MAX)).collect()
}

/// How many levels have traps ruled out, found and left open for the body that `misjudge` makes, up to the first claim
/// that is false of the real one.
fn list_states(cases: u32, misjudge: fn(&mut BodySettings)) -> ([u32; 3], Option<String>) {
    let (mut counts, scratch) = ([0; 3], &mut Scratch::default());
    for seed in Dice::seeds(cases) {
        let (settings, level) = small_case(&mut Dice::new(seed));
        let (body, mut judged) = (Body::new(&settings).unwrap(), settings.clone());
        misjudge(&mut judged);
        let (world, prover) =
            (&World::new(&body, &level), Prover::new(Body::new(&judged).unwrap()).with_budget(100_000));
        let Ok(start) = world.start(0) else { continue };
        let audited =
            prover.audit(&Audit { soft_lock: true, ..Audit::default() }, &level, &Verdict::default(), scratch);
        if judged != settings && !audited.rules_out_traps {
            continue;
        }
        let has_way_out = every_state(world, start);
        let proved: Vec<_> =
            audited.findings.iter().filter(|it| it.proved).filter_map(|it| it.witness.as_ref()).collect();
        let leads_to_a_trap = |way_in: &&String| {
            let (mut state, inputs) = (start, way_in.parse::<Inputs>().unwrap());
            inputs.keys().all(|keys| world.step_plainly(&mut state, keys) == Outcome::Running) && !has_way_out[&state]
        };
        #[expect(clippy::disallowed_methods, reason = "the order makes no difference")]
        let is_free_of_traps = has_way_out.values().all(|&it| it);
        if (audited.rules_out_traps && !is_free_of_traps) || !proved.iter().all(leads_to_a_trap) {
            return (counts, Some(format!("seed {seed}: {audited:?}\n{}{settings:?}", level.to_text())));
        }
        counts[if audited.rules_out_traps { 0 } else { 1 + usize::from(proved.is_empty()) }] += 1;
    }
    (counts, None)
}

#[test]
fn what_is_said_of_traps_is_true_of_every_state() {
    let ([ruled_out, found, open], fault) = list_states(60, |_| ());
    assert_eq!(fault, None);
    assert!(ruled_out > 2 * open && found > open, "{ruled_out} ruled out, {found} found, {open} left open");
}

#[test]
fn a_proof_for_another_body_is_caught() {
    // Each gets out of some trap that holds the real body.
    let others: [fn(&mut BodySettings); 3] =
        [|body| body.jump_speed += 20.0, |body| body.air_jumps = 1, |body| body.edges.left = Edge::Open];
    for (index, misjudge) in others.into_iter().enumerate() {
        assert!(list_states(200, misjudge).1.is_some(), "body {index} went unseen");
    }
}
