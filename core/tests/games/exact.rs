//! `impossible` and traps, against the plain answer.

use std::collections::BTreeSet;

use tileproof_core::FindingKind::{DeadEnd, SoftLock};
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
