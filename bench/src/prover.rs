//! The prover's workloads: the proof alone, on levels that were made beforehand.

use std::hint::black_box;
use std::path::Path;

use tileproof::Recipe;
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Compat, Level, Scratch, Seed};

/// The Super Mario Bros levels in the corpus.
pub const MARIO_LEVELS: [&str; 5] = ["1-1", "1-2", "1-3", "4-1", "8-1"];

/// In all the levels of one workload, so that large and small ones fare alike in the caches. It makes 1,000 levels of
/// `platformer.toml`: too many for the processor to learn their branches.
const CELLS: usize = 1000 * 160 * 30;

/// Proves one of the recipe's first levels for each seed, with the memory of the proofs before, as `verify` does.
/// Unlike there, the level is not fresh in the cache, but its ticks may all have been remembered.
pub fn proof(recipe: Recipe, compat: Compat) -> impl FnMut(u32) {
    let pipeline = recipe.pipeline().expect("the recipe has a generator");
    let level = |seed| {
        let mut level = pipeline.generate(Seed::new(seed, compat)).expect("the settings are valid");
        level.layers = Vec::new();
        level
    };
    let count = CELLS.div_ceil(level(1).grid.cells().len()) as u32;
    let levels: Vec<_> = (1..=count).map(level).collect();
    let (mut scratch, mut verdict) = (Scratch::default(), Verdict::default());
    move |seed| {
        let prover = recipe.prover().expect("the recipe has a body");
        prove(prover, &levels[(seed % count) as usize], &mut scratch, &mut verdict);
    }
}

/// `slopes.toml`, with `times` its cells.
pub fn slopes(times: usize) -> Recipe {
    crate::fixture("slopes", &[&format!("generator.width={}", 160 * times)])
}

/// Proves one of [`MARIO_LEVELS`] for the body of `mario.toml`, if `TILEPROOF_CORPUS` is set.
/// Each call starts from nothing: it tables the body's jumps, and remembers no ticks.
pub fn mario(name: &str) -> Option<impl FnMut(u32) + use<>> {
    let folder = std::path::absolute(Path::new(&std::env::var_os("TILEPROOF_CORPUS")?).join("vglc")).ok()?;
    let legend = format!("import.legend={}", folder.join("smb.json").display());
    let paths = format!("generator.paths=['{}']", folder.join(format!("mario-{name}.txt")).display());
    let recipe = crate::fixture("../bodies/mario", &[&legend, "generator.kind=files", &paths]);
    let level = recipe.level(1).unwrap_or_else(|problem| panic!("{problem}"));
    let body = recipe.prover().expect("the recipe has a body").body().clone();
    Some(move |_| prove(&Prover::new(body.clone()), &level, &mut Scratch::default(), &mut Verdict::default()))
}

fn prove(prover: &Prover, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict) {
    prover.prove_into(black_box(level), scratch, verdict);
    assert!(verdict.witness().is_some(), "the level is completable");
}
