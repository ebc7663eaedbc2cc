//! `tileproof merge`

use std::path::PathBuf;

use super::ReportOptions;
use crate::base::{Exit, Result, output};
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
    let outputs = [("--out", &args.out)];
    args.reports.check_writable(&outputs)?;
    if let Some(path) = &args.out {
        output::check_writable(path)?;
        file::write(path, &results)?;
    }
    args.reports.write(&results, &outputs)
}
