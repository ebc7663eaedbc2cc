//! `impossible` and traps, against the plain answer.

use std::collections::BTreeSet;

use tileproof_core::FindingKind::{DeadEnd, SoftLock};
use tileproof_core::game::{Buttons, Game, Outcome};
use tileproof_core::internal::{Ending, Fault, Played, Question, prove};

use crate::machine::{Flaw, Machine, Next};
use crate::{settings, with_session};

const CASES: u64 = 300;

fn play(machine: &Machine, seed: u64) -> Result<Played, Fault> {
    let question = Question { seed, traps: vec![DeadEnd, SoftLock], wants_it_short: true, ..Question::default() };
    with_session(&settings("a,b,c", true, 1.0, 2_000_000), || machine.anew(), |session| prove(session, &question))
}

#[test]
fn verdicts_witnesses_and_traps_are_exact() {
    for flaw in [Flaw::None, Flaw::NoSaves, Flaw::NoState] {
        let mut seen = BTreeSet::new();
        for seed in 0..CASES {
            let machine = Machine::random(seed, flaw);
            let played = play(&machine, seed).unwrap();
            let Some(shortest) = machine.turns_to(0, &[Next::Won]) else {
                assert!(matches!(played.ending, Ending::Impossible(_)), "{flaw:?} {seed}: {:?}", played.ending);
                seen.insert("impossible");
                continue;
            };
            assert_eq!((&played.ending, played.run.steps.len()), (&Ending::Completable, shortest), "{flaw:?} {seed}");
            assert!(machine.follow(&played.inputs) == Next::Won);
            for (kind, ends) in [(DeadEnd, &[Next::Won][..]), (SoftLock, &[Next::Won, Next::Dead])] {
                let is_trap = |state| machine.turns_to(state, ends).is_none();
                let has_trap =
                    machine.distances(0).iter().enumerate().any(|(state, turns)| turns.is_some() && is_trap(state));
                let finding = played.findings.iter().find(|finding| finding.kind == kind);
                assert_eq!(finding.is_some(), has_trap, "{flaw:?} {seed} {kind:?}");
                if let Some(finding) = finding {
                    let end = machine.follow(finding.witness.as_ref().unwrap());
                    assert!(finding.proved && matches!(end, Next::State(state) if is_trap(state)), "{flaw:?} {seed}");
                }
                seen.insert(if has_trap { kind.name() } else { "no trap" });
            }
        }
        assert_eq!(seen.len(), if flaw == Flaw::NoState { 3 } else { 4 }, "{flaw:?}: {seen:?}");
    }
}

#[test]
fn a_flawed_state_or_load_is_an_error_and_never_a_wrong_verdict() {
    for (flaw, kind) in [(Flaw::InexactState, "inexact_state"), (Flaw::LeakyLoad, "not_repeatable")] {
        let mut caught = 0;
        for seed in 0..CASES {
            let machine = Machine::random(seed, flaw);
            match play(&machine, seed) {
                Ok(played) if played.ending == Ending::Completable => {
                    assert!(machine.follow(&played.inputs) == Next::Won)
                }
                Ok(played) => {
                    assert_eq!(machine.turns_to(0, &[Next::Won]), None, "{flaw:?} {seed}: {:?}", played.ending)
                }
                Err(fault) => {
                    assert_eq!(fault.kind, kind, "{seed}: {}", fault.message);
                    caught += 1;
                }
            }
        }
        assert!(caught > CASES / 2, "{flaw:?}: {caught}");
    }
}

/// A row of cells with a key at one end and a door at the other.
#[derive(Clone)]
struct Hall {
    x: i32,
    tick: u32,
    has_key: bool,
    /// If not, its `state` is exact and counts the ticks. If so, it leaves the key out.
    is_locked: bool,
}

impl Game for Hall {
    fn tick(&mut self, buttons: Buttons<'_>) -> Outcome {
        self.x = (self.x + i32::from(buttons.has("right")) - i32::from(buttons.has("left"))).clamp(-300, 300);
        (self.tick, self.has_key) = (self.tick + 1, self.has_key || self.x == -300);
        self.x -= i32::from(self.x == 300 && self.is_locked && !self.has_key);
        if self.x == 300 { Outcome::Won } else { Outcome::Running }
    }

    fn position(&self) -> [f64; 2] {
        [self.x.into(), 0.0]
    }

    fn save(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> Option<String> {
        Some(format!("{} {}", self.x, if self.is_locked { 0 } else { self.tick }))
    }
}

#[test]
fn a_key_that_state_and_progress_both_leave_out_never_gives_impossible() {
    for seed in 0..10 {
        let hall = Hall { x: 0, tick: 0, has_key: false, is_locked: true };
        let played = crate::play(
            &settings("left,right", true, 1.0, 2_000_000),
            &hall,
            &Question { seed, ..Question::default() },
        );
        assert!(
            played.as_ref().map_or_else(|fault| fault.kind == "inexact_state", |it| it.ending == Ending::Completable),
            "{played:?}"
        );
    }
}

#[test]
fn a_state_that_takes_endless_values_leaves_the_explorer_its_share() {
    for seed in 0..10 {
        let hall = Hall { x: 0, tick: 0, has_key: false, is_locked: false };
        let played =
            crate::play(&settings("left,right", false, 1.0, 20_000), &hall, &Question { seed, ..Question::default() });
        assert_eq!(played.unwrap().ending, Ending::Completable, "{seed}");
    }
}
