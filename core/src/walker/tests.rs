//! The solver against a plain twin, which plays every step of every state.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::game::keys_of;
use super::{Walker, walker};
use crate::decide::Audit;
use crate::make::dice::Dice;
use crate::map::flood::Links;
use crate::play::{CauseKind, Game, Inputs, Outcome, Verdict};
use crate::things::cases::{level, rules};
use crate::things::{Equipped, Keep, Need, Playing, Rules, Situation, ThingsGame, Wardrobe};
use crate::{Cell, Finding, FindingKind, Level, Scratch, Shape};

const BUDGET: u64 = 2_000_000;

/// Every state that a run can be in, with its fewest steps and how it stands.
struct Listing {
    states: IndexMap<(Cell, Arc<Situation>), (u64, Outcome), FxBuildHasher>,
    back: Links,
}

impl Listing {
    fn new(game: &ThingsGame<Walker>, ways: usize, ends: &[Outcome]) -> Option<Self> {
        let start = game.start(0).ok()?;
        let outcome = game.outcome_at_start(&start);
        let (mut states, mut steps) = (IndexMap::from_iter([((start.own, start.situation), (0, outcome))]), Vec::new());
        let mut from = 0;
        while let Some(((own, situation), (depth, outcome))) =
            states.get_index(from).map(|(key, value)| (key.clone(), *value))
        {
            for way in (0..ways).filter(|_| !ends.contains(&outcome)) {
                let mut state = Playing { own, situation: Arc::clone(&situation) };
                let outcome = game.step_plainly(&mut state, keys_of(way));
                let entry = states.entry((state.own, state.situation));
                steps.push((from, entry.index()));
                entry.or_insert((depth + 1, outcome));
            }
            from += 1;
        }
        let mut back = Links::new(states.len());
        steps.into_iter().for_each(|(from, to)| back.add(to, from));
        Some(Self { states, back })
    }

    /// The states from which no inputs lead to one of `exits`.
    fn trapped(&self, exits: &[Outcome]) -> Vec<usize> {
        let all = || 0..self.states.len();
        let steps = self.back.steps_from(all().filter(|&state| exits.contains(&self.states[state].1)));
        all().filter(|&state| steps[state] == u32::MAX && self.states[state].1 == Outcome::Running).collect()
    }
}

fn every_check() -> Audit {
    Audit { soft_lock: true, dead_end: true, unreachable_area: true, unreachable_pickup: true, ..Audit::default() }
}

fn decide(character: Walker, rules: &Arc<Rules>, level: &Level, budget: u64) -> (Verdict, Vec<Finding>, u64) {
    let (solver, scratch, mut verdict) =
        (walker(character, Arc::clone(rules), budget), &mut Scratch::default(), Verdict::default());
    solver.prove_into(level, scratch, &mut verdict);
    assert!(verdict.witness().is_none_or(|witness| solver.is_won_by(level, witness)), "{verdict:?}\n{level:?}");
    let findings = solver.audit(&every_check(), level, &verdict, scratch).findings;
    (verdict, findings, scratch.counters.states)
}

/// Gives the names of the verdict and the findings.
fn assert_equals_twin(character: Walker, rules: &Arc<Rules>, level: &Level, case: &str) -> Vec<&'static str> {
    let case = format!("{case}: {character:?} {:?}\n{}{:?}", rules.goal, level.to_text(), level.things);
    let (verdict, findings, _) = decide(character, rules, level, BUDGET);
    let player = Equipped { wardrobe: Wardrobe::of_one(character), rules: Arc::clone(rules) };
    let game = player.enter_keeping(level, Keep::All);
    let Some(runs) = Listing::new(&game, character.ways, &[Outcome::Won, Outcome::Dead]) else {
        assert_eq!(verdict.cause().map(|cause| cause.kind), Some(CauseKind::BuriedSpawn), "{case}");
        return Vec::new();
    };
    let fewest = runs.states.values().find(|(_, outcome)| *outcome == Outcome::Won).map(|(steps, _)| *steps);
    assert_eq!(verdict.witness().map(Inputs::ticks), fewest, "{case}");
    assert!(!matches!(verdict, Verdict::Undecided(_)) && findings.iter().all(|finding| finding.proved), "{case}");
    let of_kind = |kind| findings.iter().filter(move |finding| finding.kind == kind);
    let dead_ends = if fewest.is_some() { runs.trapped(&[Outcome::Won]) } else { Vec::new() };
    for (kind, trapped) in
        [(FindingKind::DeadEnd, dead_ends), (FindingKind::SoftLock, runs.trapped(&[Outcome::Won, Outcome::Dead]))]
    {
        assert_eq!(of_kind(kind).next().is_some(), !trapped.is_empty(), "{kind:?} in {case}");
        for finding in of_kind(kind) {
            let (mut state, inputs) =
                (game.start(0).unwrap(), finding.witness.as_ref().unwrap().parse::<Inputs>().unwrap());
            assert!(inputs.keys().all(|keys| game.step(&mut state, keys) == Outcome::Running), "{finding:?} in {case}");
            assert!(
                trapped.contains(&runs.states.get_index_of(&(state.own, state.situation)).unwrap()),
                "{finding:?} in {case}"
            );
        }
    }
    // A large walker also touches what lies beside a portal that it enters.
    if character.width * character.height == 1 || level.things.iter().all(|thing| thing.name != "warp") {
        let walks = Listing::new(&game, character.ways, &[Outcome::Dead]).unwrap().states;
        let alive = walks.iter().filter(|(_, (_, outcome))| *outcome != Outcome::Dead);
        let walked: BTreeSet<_> =
            alive.flat_map(|((at, _), _)| character.covered(*at).cells()).map(|cell| (cell.x, cell.y)).collect();
        let is_missed = |cell: &Cell| {
            !walked.contains(&(cell.x, cell.y))
                && level.shape(cell.x, cell.y) == Shape::None
                && !level.things.iter().any(|it| it.rect.contains(*cell))
        };
        let first_missed = (0..level.grid.cells().len()).map(|index| level.grid.cell_at(index)).find(is_missed);
        assert_eq!(of_kind(FindingKind::UnreachableArea).next().map(|finding| finding.at), first_missed, "{case}");
        assert!(of_kind(FindingKind::UnreachableArea).all(|finding| is_missed(&finding.at)), "{case}");
    }
    findings.iter().map(|finding| finding.kind.name()).chain([verdict.name()]).collect()
}

fn dungeon(dice: &mut Dice) -> Level {
    let (width, height, walls) = (dice.number(4, 9), dice.number(2, 7), dice.one_of(&[5, 15, 30]));
    let mut glyphs: Vec<_> =
        (0..width * height).map(|_| if dice.chance(walls) { dice.one_of(b"######/^") } else { b'.' }).collect();
    let spawn = dice.number(0, glyphs.len() / 2 - 1);
    let goal = dice.number(glyphs.len() / 2, glyphs.len() - 1);
    (glyphs[spawn], glyphs[goal]) = (b'S', b'G');
    Level::from_text(&String::from_utf8(glyphs.chunks(width).collect::<Vec<_>>().join(&b'\n')).unwrap()).unwrap()
}

fn assert_dungeons_equal_twin(glyphs: &str, most_things: usize, expected: &[&str]) {
    let mut seen = Vec::new();
    for seed in Dice::seeds(1500) {
        let dice = &mut Dice::new(seed);
        let size = dice.one_of(&[[1, 1], [1, 1], [1, 1], [2, 2], [2, 1]]);
        let (character, mut level) = (Walker::new(dice.one_of(&[4, 8]), dice.chance(30), size).unwrap(), dungeon(dice));
        let count = dice.number(0, most_things);
        dice.strew(&mut level, glyphs, count);
        let rules = if most_things == 0 { rules(&[], false) } else { dice.rules() };
        seen.extend(assert_equals_twin(character, &rules, &level, &format!("seed {seed}")));
    }
    for name in ["completable", "impossible", "unreachable_area", "soft_lock"].iter().chain(expected) {
        assert!(seen.iter().filter(|seen| *seen == name).count() >= 10, "too few cases had {name}");
    }
}

#[test]
fn bare_floors_equal_the_twin() {
    assert_dungeons_equal_twin(".", 0, &[]);
}

#[test]
fn keys_and_doors_equal_the_twin() {
    assert_dungeons_equal_twin("kkDDDDqQ$", 12, &["dead_end"]);
}

#[test]
fn every_kind_of_thing_equals_the_twin() {
    assert_dungeons_equal_twin("kkDDDKqQl_!rruuv>1$$&", 12, &["dead_end"]);
}

#[test]
fn coins_among_switches_equal_the_twin() {
    assert_dungeons_equal_twin("$$$$$lll_!rruuv>1", 14, &["dead_end"]);
}

fn small() -> Walker {
    Walker::new(4, false, [1, 1]).unwrap()
}

#[test]
fn coins_do_not_double_the_states() {
    let states = |coins: usize| {
        let row = ["$.".repeat(coins / 2), "..".repeat(coins / 2)];
        let text = format!("S{0}k.\n.{1}..\n.{0}..\n{2}v#\n{2}DG", row[0], row[1], "#".repeat(coins + 1));
        let (verdict, findings, states) = decide(small(), &rules(&[("coin", Need::All)], false), &level(&text), BUDGET);
        assert!(verdict.witness().is_some());
        assert_eq!(
            findings.iter().map(|it| (it.kind, it.proved)).collect::<Vec<_>>(),
            [(FindingKind::SoftLock, true), (FindingKind::DeadEnd, true)]
        );
        states
    };
    assert!(states(80) < 8 * states(40));
}

#[test]
fn coins_behind_levers_do_not_double_the_states_either() {
    let text = format!("S{}#$\n{}\n{}##", "..".repeat(40), "#l".repeat(40) + "G##", "#$".repeat(40) + "#");
    let mut level = level(&text);
    // Without it, the levers would not matter.
    level.things.push(crate::Thing::new("red_wall", Cell::new(0, 2)));
    let (verdict, findings, _) = decide(small(), &rules(&[("coin", Need::All)], false), &level, 100_000);
    assert!(matches!(verdict, Verdict::Impossible(_)) && findings.iter().all(|finding| finding.proved), "{verdict:?}");
}

#[test]
fn a_witness_past_the_budget_for_a_shortest_one_still_wins() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let mut level =
            Level::from_text(&format!("S{0}\n{1}{0}G", ".".repeat(15), format!("{}\n", ".".repeat(16)).repeat(8)))
                .unwrap();
        dice.strew(&mut level, "kkDDDqQl_!rruuv>1", 25);
        dice.strew(&mut level, "$", 20);
        let rules = rules(&[("coin", Need::All)], dice.chance(20));
        assert!(!matches!(decide(small(), &rules, &level, 100_000).0, Verdict::Undecided(_)), "seed {seed}");
    }
}

#[test]
fn more_states_than_the_budget_are_undecided_and_pass_no_check() {
    // Any 12 of the 24 doors can be opened, and none helps.
    let text = format!("S{}{}#G\n{}##\n{}##", "k".repeat(12), ".".repeat(36), "#D".repeat(24) + "#", "#".repeat(49));
    let (verdict, findings, states) = decide(small(), &rules(&[], false), &level(&text), 10_000);
    assert!(matches!(verdict, Verdict::Undecided(cause) if cause.kind == CauseKind::OutOfBudget));
    assert!(findings.iter().any(|finding| finding.kind == FindingKind::SoftLock && !finding.proved), "{findings:?}");
    assert!(states < 40_000);
}
