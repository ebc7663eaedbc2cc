//! Random levels and bodies: no play may contradict a proved finding, and little should contradict any other.

use super::body::{Body, Game, Inputs, Outcome, State, World};
use super::cases::{AIR_JUMPS, Family, LADDERS, PLAIN, PLANKS, RAMPS, WALL_JUMPS, WILD};
use super::prover::Prover;
use crate::decide::Audit;
use crate::decide::search::{Target, search};
use crate::make::dice::Dice;
use crate::{Cell, Finding, FindingKind, Level, Scratch, Shape};

const EVERYTHING: Audit = Audit {
    soft_lock: true,
    unreachable_platform: true,
    unreachable_pickup: true,
    tight_jump: Some(3),
    dead_end: false,
    unreachable_area: false,
    left_the_map: false,
};

/// Watches the real body for whatever some findings say it cannot do. It shares no code with the tour.
struct Watch<'a> {
    world: &'a World<'a>,
    /// Each with whether it has been contradicted.
    claims: Vec<(&'a Finding, bool)>,
}

impl Target<State> for Watch<'_> {
    fn is_reached(&mut self, state: &State, outcome: Outcome) -> bool {
        let (level, Body { tile, half_width, height, .. }) = (self.world.level, self.world.body);
        let side = |index: i32| i64::from(index) * tile..i64::from(index + 1) * tile;
        let is_over =
            |column: i32| state.x + half_width > side(column).start && state.x - half_width < side(column).end;
        for (finding, is_contradicted) in &mut self.claims {
            let (Cell { x, y }, is_alive) = (finding.at, outcome != Outcome::Dead);
            let mut plank = (x..).take_while(|&column| level.shape(column, y) == Shape::OneWay);
            *is_contradicted |= match finding.kind {
                FindingKind::SoftLock => outcome != Outcome::Running,
                FindingKind::UnreachablePickup => {
                    is_alive && is_over(x) && state.y > side(y).start && state.y - height < side(y).end
                }
                _ => is_alive && state.grounded && state.drop == 0 && state.y == side(y).start && plank.any(is_over),
            };
        }
        false
    }
}

/// Those of `claims` that random play or the search from `start` contradicts.
fn contradicted<'a>(world: &'a World, start: State, claims: Vec<&'a Finding>, dice: &mut Dice) -> Vec<&'a Finding> {
    let mut watch = Watch { world, claims: claims.into_iter().map(|claim| (claim, false)).collect() };
    if watch.claims.is_empty() {
        return Vec::new();
    }
    let mut rests = vec![start];
    for _ in 0..1500 {
        let (mut state, keys) = (dice.one_of(&rests), dice.keys());
        let survives = (0..dice.one_of(&[1, 3, 7, 20])).all(|_| {
            let outcome = world.step_plainly(&mut state, keys);
            watch.is_reached(&state, outcome);
            outcome == Outcome::Running
        });
        rests.extend(survives.then_some(state));
    }
    search(world, &start, &mut watch, 20_000, &mut Inputs::default(), &mut Scratch::default());
    watch.claims.into_iter().filter_map(|(claim, is_contradicted)| is_contradicted.then_some(claim)).collect()
}

/// Half are walled in, so that falling off the side is no way out. All get a few planks and pickups.
fn level(family: Family, dice: &mut Dice) -> Level {
    let mut level = dice.level(family);
    let (width, height, is_walled) = (level.grid.width() as i32, level.grid.height() as i32, dice.chance(50));
    for index in 0..level.grid.cells().len() {
        let Cell { x, y } = level.grid.cell_at(index);
        if level.goals.iter().chain(&level.spawn).any(|marker| *marker == Cell::new(x, y)) {
            continue;
        } else if is_walled && (x == 0 || x == width - 1 || y == height - 1) {
            level.grid.set(x, y, Shape::Solid.tile());
        } else if level.shape(x, y) == Shape::None && dice.chance(10) {
            level.grid.set(x, y, dice.one_of(&[Shape::OneWay, Shape::Pickup]).tile());
        }
    }
    level
}

fn assert_findings_hold(family: Family) {
    const CASES: u32 = 60;
    let (mut proved, mut suspected, mut false_alarms) = (Vec::new(), 0, 0);
    for seed in 0..CASES {
        let (dice, scratch, mut findings) = (&mut Dice::new(seed), &mut Scratch::default(), Vec::new());
        let (prover, level) = (Prover::new(dice.body(family)).with_budget(400_000), &level(family, dice));
        let world = &World::new(prover.body(), level);
        let Ok(start) = world.start(0) else { continue };
        EVERYTHING.run(&prover, level, &prover.clone().with_budget(5000).prove(level, scratch), scratch, &mut findings);
        findings.retain(|finding| !matches!(finding.kind, FindingKind::TightJump | FindingKind::SpawnOnGoal));
        let case = format!("seed {seed}\n{}{:?}", level.to_text(), prover.body().settings());
        let (traps, places): (Vec<_>, _) = findings.iter().partition(|finding| finding.kind == FindingKind::SoftLock);
        let mut wrong = contradicted(world, start, places, dice);
        for trap in traps {
            let (mut state, witness) = (start, trap.witness.as_ref().unwrap().parse::<Inputs>().unwrap());
            assert!(witness.keys().all(|keys| world.step_plainly(&mut state, keys) == Outcome::Running), "{case}");
            assert_eq!(world.cell_of(&state), trap.at, "{case}");
            wrong.extend(contradicted(world, state, vec![trap], dice));
        }
        assert!(!wrong.iter().any(|finding| finding.proved), "{wrong:?} in {case}");
        false_alarms += wrong.len();
        suspected += findings.iter().filter(|finding| !finding.proved).count();
        proved.extend(findings.iter().filter(|finding| finding.proved).map(|finding| finding.kind));
    }
    for kind in [FindingKind::SoftLock, FindingKind::UnreachablePlatform, FindingKind::UnreachablePickup] {
        assert!(proved.contains(&kind), "no {} was proved", kind.name());
    }
    let counts = format!("{} proved, {suspected} suspected, {false_alarms} of those wrongly", proved.len());
    assert!(false_alarms * 20 <= proved.len() + suspected, "{counts}");
}

#[test]
fn findings_hold_on_plain_ground_ramps_and_planks() {
    [PLAIN, RAMPS, PLANKS].into_iter().for_each(assert_findings_hold);
}

#[test]
fn findings_hold_with_air_jumps_wall_jumps_and_ladders() {
    [AIR_JUMPS, WALL_JUMPS, LADDERS].into_iter().for_each(assert_findings_hold);
}

#[test]
fn findings_hold_for_wild_bodies() {
    assert_findings_hold(WILD);
}

#[test]
fn false_claims_are_contradicted() {
    let (body, level) = (Body::default(), Level::from_text(".o....\n...--.\nS....G\n######").unwrap());
    let world = &World::new(&body, &level);
    let claims = [
        (FindingKind::UnreachablePickup, 1, 0),
        (FindingKind::UnreachablePlatform, 3, 1),
        (FindingKind::SoftLock, 0, 2),
    ];
    let claims = claims.map(|(kind, x, y)| Finding::proved(kind, Cell::new(x, y), ""));
    assert_eq!(contradicted(world, world.start(0).unwrap(), claims.iter().collect(), &mut Dice::new(0)).len(), 3);
}
