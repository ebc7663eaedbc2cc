//! The body against recorded traces, and the prover's witnesses against the body.

mod common;
mod levels;
mod traces;
