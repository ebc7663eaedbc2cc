//! Verdicts and their evidence, through the public interface.

mod causes;
#[expect(dead_code, reason = "the body's tests use the rest")]
#[path = "../body/common.rs"]
mod common;
mod deciding;
mod edge_levels;
mod expected;
mod float_engine;
mod generated;
mod margin;
mod mends;
mod narrow_escapes;
mod planted;

use tileproof_core::body::Body;
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Level, Scratch};

/// The verdict, with any witness checked by a replay.
fn prove(body: &Body, level: &Level) -> Verdict {
    let verdict = Prover::new(body.clone()).prove(level, &mut Scratch::default());
    assert!(verdict.witness().is_none_or(|witness| common::wins(body, level, witness)), "{verdict:?}");
    verdict
}
