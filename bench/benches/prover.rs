//! Time for one proof. Set `TILEPROOF_CORPUS` for the Super Mario Bros levels.

use std::time::Duration;

use criterion::Criterion;
use tileproof_bench::generators::platformer;
use tileproof_bench::prover::{MARIO_LEVELS, mario, proof, slopes};
use tileproof_core::Compat;

fn main() {
    let defaults = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300));
    let criterion = &mut defaults.measurement_time(Duration::from_secs(1)).configure_from_args();
    let mut time = |name: String, work: &mut dyn FnMut(u32)| {
        let mut seeds = (0..u32::MAX).cycle();
        criterion.bench_function(&name, |bencher| bencher.iter(|| seeds.next().map(&mut *work)));
    };
    for times in [1, 10] {
        time(format!("proof/platformer/{times}x"), &mut proof(platformer(times), Compat::Default));
        time(format!("proof/slopes/{times}x"), &mut proof(slopes(times), Compat::Default));
    }
    time("proof/platformer/njin".into(), &mut proof(platformer(1), Compat::Njin));
    for name in MARIO_LEVELS {
        if let Some(mut work) = mario(name) {
            time(format!("proof/mario/{name}"), &mut work);
        }
    }
    criterion.final_summary();
}
