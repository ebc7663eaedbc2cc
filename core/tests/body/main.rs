//! The body against recorded traces and its documented rules, and the prover's witnesses against the body.

mod common;
mod generated;
mod ladders;
mod reference;
mod settings;
mod traces;
