//! `tileproof probe`, which only another tileproof calls.

use std::num::NonZeroUsize;

use super::SetOptions;
use crate::base::interrupt::catch_interrupts;
use crate::base::{Exit, Result};
use crate::determinism::probe::{Question, VERSION, answer};
use crate::run::Pool;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The protocol's version
    #[arg(value_parser = known_version)]
    protocol: u32,
    question: Question,
    recipe: Option<String>,
    #[command(flatten)]
    sets: SetOptions,
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
}

fn known_version(typed: &str) -> Result<u32, String> {
    let known = typed.parse().ok().filter(|&version| version == VERSION);
    known.ok_or_else(|| format!("this tileproof speaks probe version {VERSION}"))
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let recipe = args.recipe.as_deref().map(|recipe| args.sets.load(recipe)).transpose()?;
    catch_interrupts();
    answer(args.question, recipe.as_ref(), &Pool::new(args.jobs)?)?;
    Ok(Exit::Passed)
}
