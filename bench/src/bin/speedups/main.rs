//! Prints the speed-ups of `docs/performance.md`: whole commands beside an older tileproof, and noise beside its peers.
//!
//! `speedups NEW_BINARY OLD_BINARY [CAVES_FOLDER CAVES_RECIPE]`

mod commands;

use std::process::ExitCode;

use tileproof_bench::stopwatch::{Work, race};
use tileproof_bench::{generators, machine};
use tileproof_core::Compat;
use tileproof_core::simd::SimdLevel;

fn print_row(name: &str, [ours, theirs]: [std::time::Duration; 2], peer: &str, target: f64) {
    let times = theirs.div_duration_f64(ours);
    let verdict = if times >= target { "" } else { " (missed)" };
    println!("| {name} | {ours:.1?} | {peer} | {theirs:.1?} | {times:.2} | {target}{verdict} |");
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let ([new, old], caves) = match &arguments[..] {
        [new, old] => ([new, old], None),
        [new, old, folder, recipe] => ([new, old], Some([&folder[..], recipe])),
        _ => {
            eprintln!("usage: speedups NEW_BINARY OLD_BINARY [CAVES_FOLDER CAVES_RECIPE]");
            return ExitCode::from(2);
        }
    };
    machine::introduce();
    println!("| Work | Ours | Peer | Its time | Times as fast | Target |\n|---|--:|---|--:|--:|--:|");
    for row in commands::all(caves) {
        match row.race([new, old]) {
            Ok(times) => print_row(row.name, times, "the old binary", row.target),
            Err(cause) => {
                eprintln!("error: {}: {cause}", row.name);
                return ExitCode::FAILURE;
            }
        }
    }
    let island = Work::new(generators::generated(generators::island(1), Compat::Default)).capped(SimdLevel::Avx2);
    let in_process = [
        (
            "`island.toml`, with no more than AVX2",
            island,
            "fastnoise-lite",
            Work::new(generators::fastnoise_lite()),
            8.0,
        ),
        ("Noise", Work::new(generators::noise()), "quick-noise", Work::new(generators::quick_noise()), 1.0),
    ];
    for (name, ours, peer, theirs, target) in in_process {
        print_row(name, race([Some(ours), Some(theirs)]).map(Option::unwrap_or_default), peer, target);
    }
    ExitCode::SUCCESS
}
