use tileproof_core::body::{Body, Inputs, Keys};
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Finding, FindingKind, Level, Scratch};

use crate::common::{body, wins};
use crate::{audit_for, findings, fixture_level};

fn tight_jumps(body: &Body, level: &Level, witness: Inputs, least: u32) -> Vec<Finding> {
    let (mut audit, mut findings) = (audit_for(FindingKind::TightJump), Vec::new());
    audit.tight_jump = Some(least);
    assert!(wins(body, level, &witness));
    let (prover, verdict) = (Prover::new(body.clone()), Verdict::Completable(witness));
    audit.run(&prover, level, &verdict, &mut Scratch::default(), &mut findings);
    findings
}

#[test]
fn the_window_is_the_number_of_ticks_at_which_a_running_jump_clears_the_pit() {
    let level = fixture_level("pit-4");
    for body in [92.0, 95.0, 100.0, 110.0].map(|speed| body(|body| body.run_speed = speed)) {
        let jump_at = |tick| {
            let mut inputs = Inputs::default();
            inputs.extend([(Keys::RIGHT, tick), (Keys::RIGHT | Keys::JUMP, 30), (Keys::RIGHT, 90)]);
            inputs
        };
        let good: Vec<_> = (1..100).map(jump_at).filter(|inputs| wins(&body, &level, inputs)).collect();
        let window = good.len() as u32;
        for witness in good {
            assert_eq!(tight_jumps(&body, &level, witness.clone(), window), []);
            let [tight] = &tight_jumps(&body, &level, witness, window + 1)[..] else { panic!("not one finding") };
            assert!(!tight.proved && tight.message.contains(&format!("inside {window} tick")), "{window}: {tight:?}");
        }
        assert!(window > 0, "{:?}", body.settings());
    }
}

#[test]
fn easy_levels_have_no_tight_jump() {
    for name in ["pit-2", "pit-3", "wall-2", "plank-2-up", "go-left-first", "drop-through", "ramp-tunnel"] {
        assert_eq!(findings(&audit_for(FindingKind::TightJump), &Body::default(), &fixture_level(name)), [], "{name}");
    }
}
