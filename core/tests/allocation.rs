//! Once its memory is warm, a seed allocates nothing.

use tileproof_core::audit::Audit;
use tileproof_core::body::Body;
use tileproof_core::promises::check_connected;
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Compat, Level, Scratch, Seed};

#[path = "tiling/counting.rs"]
mod counting;
#[path = "generators/recipes.rs"]
mod recipes;

use counting::ALLOCATIONS;

#[test]
fn warm_pipelines_allocate_nothing() {
    let prover = Prover::new(Body::default());
    for (name, pipeline) in recipes::all() {
        let walkable: &[_] = match name {
            "island" => &[1, 3],
            "biomes" => &[1, 2, 3],
            _ => &[],
        };
        for compat in [Compat::Default, Compat::Njin] {
            let (level, scratch, findings) = (&mut Level::default(), &mut Scratch::default(), &mut Vec::new());
            let verdict = &mut Verdict::default();
            let mut allocations = |seeds: std::ops::Range<u32>| {
                let before = ALLOCATIONS.get();
                for seed in seeds.map(|seed| Seed::new(seed, compat)) {
                    let observer = &mut |stage, level: &Level, scratch: &mut Scratch| {
                        if stage == tileproof_core::Stage::Generate {
                            pipeline.generator.check_promises(level, scratch, findings);
                        }
                    };
                    pipeline.generate_observed(seed, level, scratch, observer).unwrap();
                    check_connected(level, walkable, scratch, findings);
                    level.digest(scratch);
                    if matches!(name, "platformer" | "slopes") {
                        prover.prove_into(level, scratch, verdict);
                        assert!(verdict.witness().is_some(), "{name} {seed:?}");
                    }
                }
                ALLOCATIONS.get() - before
            };
            assert!(allocations(0..50) > 0, "the counter counts");
            assert_eq!(allocations(50..350), 0, "{name} in {compat:?} mode");
        }
    }
}

#[test]
fn an_audit_with_every_check_off_allocates_nothing() {
    let (prover, level) = (Prover::new(Body::default()), recipes::platformer(160).generate(Seed::njin(1)).unwrap());
    let (verdict, before) = (prover.prove(&level, &mut Scratch::default()), ALLOCATIONS.get());
    Audit::default().run(&prover, &level, &verdict, &mut Scratch::default(), &mut Vec::new());
    assert_eq!(ALLOCATIONS.get(), before);
}
