//! Time for one finished map, beside hyperwfc and wfc. Set `TILEPROOF_CORPUS` for the real rule sets.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use tileproof_bench::tiling::{self, Runner, TILESETS};
use tileproof_core::Grid;
use tileproof_core::tiling::{Order, Tiling};

type Solver = (&'static str, fn(&Tiling) -> Runner);

const SOLVERS: [Solver; 3] = [("tileproof", tiling::ours), ("hyperwfc", tiling::hyperwfc), ("wfc", tiling::wfc)];

fn compare(criterion: &mut Criterion, name: &str, workload: &Tiling, solvers: &[Solver]) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for (solver, set_up) in solvers {
        let (mut runner, mut map, mut seed) = (None, Grid::default(), 1);
        group.bench_function(*solver, |bencher| {
            // Set up here, so that a benchmark which is filtered out costs nothing.
            let run = runner.get_or_insert_with(|| {
                let mut run = set_up(workload);
                tiling::assert_obeys(workload, &mut run);
                run
            });
            bencher.iter(|| {
                seed += 1;
                run(seed, &mut map);
            });
        });
    }
    group.finish();
}

fn main() {
    let defaults = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500));
    let criterion = &mut defaults.measurement_time(Duration::from_secs(2)).configure_from_args();
    let mut fewest = tiling::roads();
    fewest.order = Order::Fewest;
    compare(criterion, "roads", &tiling::roads(), &SOLVERS);
    compare(criterion, "roads fewest", &fewest, &SOLVERS[..2]);
    compare(criterion, "roads x10", &tiling::resized(tiling::roads(), 320, 192), &SOLVERS[..1]);
    compare(criterion, "terrain", &tiling::terrain(), &SOLVERS);
    compare(criterion, "terrain x10", &tiling::resized(tiling::terrain(), 320, 192), &SOLVERS[..1]);
    if let Some(rts) = tiling::rts() {
        compare(criterion, "rts", &rts, &SOLVERS[..1]);
        compare(criterion, "rts x10", &tiling::resized(rts, 320, 288), &SOLVERS[..1]);
    }
    for name in TILESETS {
        if let Some(tileset) = tiling::tileset(name) {
            // wfc takes too long on Circuit to be timed, and leaves cells of Summer undecided.
            compare(criterion, name, &tileset, if name == "Castle" { &SOLVERS } else { &SOLVERS[..2] });
            compare(criterion, &format!("{name} x10"), &tiling::resized(tileset, 160, 144), &SOLVERS[..1]);
        }
    }
    criterion.final_summary();
}
