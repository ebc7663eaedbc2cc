//! `tileproof merge`

use std::path::PathBuf;

use super::reports::ReportOptions;
use crate::exit::Exit;
use crate::problem::Result;
use crate::results::{file, merge};

#[derive(clap::Args)]
pub(super) struct Args {
    /// What `verify --out` wrote, one file for each shard
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also store the joined results
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    reports: ReportOptions,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let results = merge::merge(&args.files)?;
    if let Some(path) = &args.out {
        file::write(path, &results)?;
    }
    args.reports.write(&results)
}
