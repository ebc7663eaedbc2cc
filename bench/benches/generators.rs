//! Noise and whole recipes, beside quick-noise and fastnoise-lite.

use criterion::Criterion;
use tileproof_bench::generators::{self, generated, hashed, island, platformer, proved};
use tileproof_core::Compat;
use tileproof_core::simd::SimdLevel;

/// Every round takes a new seed, so that no branch predictor learns the map.
fn time(criterion: &mut Criterion, name: &str, mut work: impl FnMut(u32)) {
    let mut seed = 0_u32;
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            seed = seed.wrapping_add(1);
            work(seed);
        });
    });
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    time(criterion, "noise/quick-noise", generators::quick_noise());
    time(criterion, "noise/fastnoise-lite", generators::fastnoise_lite());
    for level in SimdLevel::available() {
        SimdLevel::cap(level);
        time(criterion, &format!("noise/{level}"), generators::noise());
        time(criterion, &format!("island/{level}"), generated(island(1), Compat::Default));
        time(criterion, &format!("platformer-hashed/{level}"), hashed(platformer(1), Compat::Default));
        time(criterion, &format!("platformer-proved/{level}"), proved(platformer(1), Compat::Default));
    }
    time(criterion, "island/njin", generated(island(1), Compat::Njin));
    time(criterion, "platformer-proved/njin", proved(platformer(1), Compat::Njin));
    for times in [1, 10] {
        for (name, recipe) in
            [("caves", generators::caves(times)), ("island", island(times)), ("platformer", platformer(times))]
        {
            time(criterion, &format!("cells/{name}/{times}x"), generated(recipe, Compat::Default));
        }
    }
    criterion.final_summary();
}
