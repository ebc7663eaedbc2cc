//! Prints the table of `docs/performance.md`: tileproof beside its peers, in one run.
//! An argument keeps only the rows whose name holds it. Set `TILEPROOF_CORPUS` for the real rule sets.

mod rows;

use std::time::Duration;

use tileproof_bench::{machine, stopwatch};
use tileproof_core::Compat;
use tileproof_core::simd::SimdLevel;

fn time(time: Option<Duration>) -> String {
    time.map(|time| format!("{time:.1?}")).unwrap_or_default()
}

fn ratio(ratio: f64) -> String {
    if ratio < 1.0 { format!("1/{:.2}", 1.0 / ratio) } else { format!("{ratio:.2}") }
}

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    machine::introduce();
    println!("| Work | Ours ({}) | Peer | Its time | Ratio | Target | njin mode | AVX2 |", SimdLevel::active());
    println!("|---|--:|---|--:|--:|--:|--:|--:|");
    let has_avx2 = SimdLevel::available().any(|level| level == SimdLevel::Avx2);
    for row in rows::all().into_iter().filter(|row| row.name.contains(&filter)) {
        let avx2 = (row.ours)(Compat::Default).filter(|_| has_avx2).map(|work| work.capped(SimdLevel::Avx2));
        let [ours, peer, njin, avx2] =
            stopwatch::race([(row.ours)(Compat::Default), Some(row.peer), (row.ours)(Compat::Njin), avx2]);
        let measured = ours.zip(peer).map_or(f64::NAN, |(ours, peer)| ours.div_duration_f64(peer));
        let target = ratio(row.target) + if measured <= row.target { "" } else { " (missed)" };
        let cells = [
            row.name,
            time(ours),
            row.peer_name.to_owned(),
            time(peer),
            ratio(measured),
            target,
            time(njin),
            time(avx2),
        ];
        println!("| {} |", cells.join(" | "));
    }
}
