//! `tileproof rules`

use crate::exit::Exit;
use crate::problem::{Problem, Result};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: &Args) -> Result<Exit> {
    Err(Problem::new("not available yet"))
}
