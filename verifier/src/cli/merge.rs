//! `tileproof merge`

use std::path::PathBuf;

use super::ReportOptions;
use super::claim::Claim;
use crate::base::{Exit, Result, output, paths};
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
    let (results, gap) = merge::merge(&paths::expanded(&args.files)?)?;
    let outputs = [("--out", &args.out)];
    args.reports.check_writable(&outputs)?;
    // A stored run is taken to hold the lowest seeds, which one with a shard missing does not.
    if let Some(path) = args.out.as_ref().filter(|_| gap.is_none()) {
        output::check_writable(path)?;
        let _claim = Claim::new(path)?;
        file::write(path, &results)?;
    }
    // With every seed done and still a gap, such as a stray file, a report could only say that all is well.
    match gap {
        Some(gap) if results.is_complete() => Err(gap),
        Some(gap) => args.reports.write(&results, &outputs).and(Err(gap)),
        None => args.reports.write(&results, &outputs),
    }
}
