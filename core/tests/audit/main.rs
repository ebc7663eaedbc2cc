//! The checks beyond the verdict.

mod abilities;
mod findings;
mod generated;
mod survey;
mod tight;

#[expect(dead_code, reason = "shared with other tests")]
#[path = "../body/common.rs"]
mod common;
#[allow(dead_code, reason = "shared with other tests")]
#[path = "../generators/recipes.rs"]
mod recipes;

use tileproof_core::audit::Audit;
use tileproof_core::body::Body;
use tileproof_core::prove::Prover;
use tileproof_core::{Finding, FindingKind, Level, Scratch};

fn fixture_level(name: &str) -> Level {
    Level::from_text(&std::fs::read_to_string(common::fixture(&format!("levels/{name}.txt"))).unwrap()).unwrap()
}

/// With only the check for `kind` on.
fn audit_for(kind: FindingKind) -> Audit {
    let mut audit = Audit::default();
    audit.soft_lock = kind == FindingKind::SoftLock;
    audit.unreachable_platform = kind == FindingKind::UnreachablePlatform;
    audit.unreachable_pickup = kind == FindingKind::UnreachablePickup;
    audit.tight_jump = (kind == FindingKind::TightJump).then_some(3);
    audit
}

fn findings(audit: &Audit, body: &Body, level: &Level) -> Vec<Finding> {
    let (prover, scratch, mut findings) = (Prover::new(body.clone()), &mut Scratch::default(), Vec::new());
    audit.run(&prover, level, &prover.prove(level, scratch), scratch, &mut findings);
    findings
}
