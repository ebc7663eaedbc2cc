//! The command line: one module for each command.

mod adapter;
mod bench;
mod check;
mod claim;
mod explain;
mod generate;
mod hash;
mod init;
mod listing;
mod matrix;
mod merge;
mod options;
mod painter;
mod probe;
mod replay;
mod reports;
mod rules;
mod sweep;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use options::{RecipesOptions, SeedOptions, SetOptions, WitnessOptions, repeated};
use reports::{ReportOptions, tell_github};
use tileproof_core::simd::SimdLevel;

use crate::base::{BAD, Exit, Result, output, printable, problem, styled, suggestion};
use crate::report::github::Step;

const EXIT_CODES: &str = "Exit codes: 0 passed, 1 a check failed or was undecided, 2 bad usage or input, \
                          3 too slow (bench), 4 incomplete.";

/// CI gates for procedural 2D levels: reachability, determinism and time.
#[derive(Parser)]
#[command(name = "tileproof", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Generate, check, hash and time every seed
    Verify(verify::Args),
    /// Write maps
    Generate(generate::Args),
    /// Run the same checks on level files
    Check(check::Args),
    /// Show one seed in depth: verdict, cause, picture and witness
    Explain(explain::Args),
    /// Run inputs on a level, and compare the path with a game's
    Replay(replay::Args),
    /// Test a game's adapter: whether it repeats itself, its saves, its state and its speed
    Adapter(adapter::Args),
    /// Find pass rates over a grid of settings
    Sweep(sweep::Args),
    /// Lint adjacency rules, or check a map against them
    Rules(rules::Args),
    /// Compare digests with a committed lock
    Hash(hash::Args),
    /// Run the same seeds under several builds and compare them
    Matrix(matrix::Args),
    /// Gate time budgets and look for regressions
    Bench(bench::Args),
    /// Join the results of shards
    Merge(merge::Args),
    /// Write a commented recipe and a CI workflow
    Init(init::Args),
    /// Answer another tileproof's `hash --against` or `matrix`
    #[command(hide = true)]
    Probe(probe::Args),
}

/// The `tileproof` command, on this process's arguments.
pub fn main() -> ExitCode {
    if crate::program::take_role() {
        return ExitCode::SUCCESS;
    }
    let command = Cli::parse().command;
    let exit = cap_simd().and_then(|()| run(&command)).unwrap_or_else(|problem| {
        output::say(format_args!("{}: {problem}", styled(BAD, "error")));
        reports::tell_github(|| Step::of_problem(&problem));
        problem.exit
    });
    ExitCode::from(exit as u8)
}

fn run(command: &Command) -> Result<Exit> {
    match command {
        Command::Verify(args) => verify::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Check(args) => check::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Adapter(args) => adapter::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Rules(args) => rules::run(args),
        Command::Hash(args) => hash::run(args),
        Command::Matrix(args) => matrix::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Init(args) => init::run(args),
        Command::Probe(args) => probe::run(args),
    }
}

fn cap_simd() -> Result<()> {
    let Some(typed) = std::env::var_os("TILEPROOF_SIMD").filter(|typed| !typed.is_empty()) else { return Ok(()) };
    let typed = typed.to_string_lossy();
    let level = SimdLevel::all().find(|level| level.name().eq_ignore_ascii_case(&typed)).ok_or_else(|| {
        let fix = suggestion(&typed, SimdLevel::all().map(SimdLevel::name));
        problem!("TILEPROOF_SIMD: unknown level `{}`; {fix}", printable(&typed))
    })?;
    SimdLevel::cap(level);
    Ok(())
}
