//! Records how this crate is compiled, for `src/build.rs`. Only its own build script can know its opt-level.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_macros,
    clippy::disallowed_types,
    reason = "no map is made here"
)]

use std::env;
use std::process::Command;

fn main() {
    let given = |name| env::var(name).unwrap_or_default();
    let flags = given("CARGO_ENCODED_RUSTFLAGS");
    let cpu = flags.rsplit('\x1f').find_map(|flag| flag.split_once("target-cpu=")).map_or("default", |(_, cpu)| cpu);
    let version = Command::new(given("RUSTC")).arg("-V").output().map(|output| output.stdout).unwrap_or_default();
    let version = String::from_utf8_lossy(&version);
    let facts = [
        ("TARGET", &*given("TARGET")),
        ("OPT_LEVEL", &given("OPT_LEVEL")),
        ("CPU", cpu),
        ("FEATURES", &given("CARGO_CFG_TARGET_FEATURE")),
        ("RUSTC", version.split(' ').nth(1).unwrap_or("unknown")),
    ];
    for (name, value) in facts {
        println!("cargo::rustc-env=TILEPROOF_BUILD_{name}={value}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
