//! The report options of `verify` and `merge`.

use crate::exit::Exit;
use crate::output;
use crate::problem::Result;
use crate::report::text;
use crate::results::Results;

#[derive(clap::Args)]
pub(super) struct ReportOptions {
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

impl ReportOptions {
    /// Whether a report shows what the generator makes, which a run has to gather as it goes.
    pub(super) fn needs_variety(&self) -> bool {
        false
    }

    /// Fails now, not after a long run, if a report cannot be written.
    pub(super) fn check_writable(&self) -> Result<()> {
        Ok(())
    }

    pub(super) fn write(&self, results: &Results) -> Result<Exit> {
        output::print(if self.json { results.to_json() } else { text::report(results) })?;
        Ok(results.exit())
    }
}
