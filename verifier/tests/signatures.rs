//! The released signatures of the `tileproof` crate, which cargo-semver-checks does not compare. Compiling is the check.

use std::ops::RangeInclusive;

use tileproof::{Problem, Recipe, Results, Seeds, Start};
use tileproof_core::game::Game;
use tileproof_core::prove::Prover;
use tileproof_core::tiling::Tiling;
use tileproof_core::{Level, Pipeline};

type Made<T> = Result<T, Problem>;

const _: fn() -> std::process::ExitCode = tileproof::main;
const _: fn(&str, &[&str]) -> Made<Recipe> = Recipe::load;
const _: fn(&str, Pipeline, Option<Prover>) -> Made<Recipe> = Recipe::from_pipeline;
const _: fn(&str, Pipeline, &str) -> Made<Recipe> = Recipe::from_pipeline_and_toml;
fn _from_game<G: Game + 'static>(start: fn(Start<'_>) -> Result<G, String>) -> Made<Recipe> {
    Recipe::from_game("name", "tables", start)
}
const _: fn(Start<'_>) -> (u64, Option<&Level>) = |start| (start.seed, start.level);
const _: fn(Start<'_>) -> Result<u8, String> = |start| start.settings();
const _: fn(&Recipe) -> Option<&Pipeline> = Recipe::pipeline;
const _: fn(&Recipe) -> Option<&Tiling> = Recipe::tiling;
const _: fn(&Recipe) -> Option<&Prover> = Recipe::prover;
const _: fn(&Recipe, u64) -> Made<Level> = Recipe::level;
const _: fn(&Recipe, Seeds, usize) -> Made<Results> = Recipe::verify;
const _: fn(&Recipe, RangeInclusive<u32>, usize) -> Made<Results> = Recipe::verify;
const _: fn(&Results) -> bool = Results::passed;
const _: fn(&Results) -> String = Results::to_json;
const _: fn(&str) -> Made<Seeds> = str::parse;
const _: fn(&Seeds) -> (u64, bool, Option<u64>) = |seeds| (seeds.len(), seeds.is_empty(), seeds.iter().next());
