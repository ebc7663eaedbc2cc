//! The `tileproof` binary, run as a user runs it.

#![cfg_attr(not(target_os = "linux"), allow(unused_imports, dead_code, reason = "some tests need Unix or Linux"))]

mod bench;
mod connected_and_patterns;
mod determinism;
mod docs;
mod dungeon;
mod explain;
mod fit;
mod games;
mod import;
mod mends;
mod newer_built_ins;
mod outputs;
mod paths;
mod programs;
mod recipes;
mod replay;
mod reports;
mod scale;
mod stored_results;
mod support;
mod things;
mod tiling;
mod traps;
mod vectors;
mod verify;
