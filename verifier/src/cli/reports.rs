//! The report options of `verify` and `merge`, and where reports go.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::output::{self, Flagged};
use crate::base::{Exit, Result, bail};
use crate::report::github::Step;
use crate::report::{html, junit, text};
use crate::results::Results;

#[derive(clap::Args)]
pub(super) struct ReportOptions {
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Write one page that works offline: failures in pictures, replays, histograms and a gallery
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write JUnit XML, with a case for each check and for the lowest failing seeds
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl ReportOptions {
    /// Whether a report shows what the generator makes, which a run has to gather as it goes.
    pub(super) fn needs_variety(&self) -> bool {
        self.html.is_some()
    }

    /// Whether a report lists the lowest failures, beside the examples of each kind.
    pub(super) fn lists_failures(&self) -> bool {
        self.json || self.junit.is_some()
    }

    /// Fails now, not after a long run, if a report cannot be written beside the command's `others`.
    pub(super) fn check_writable(&self, others: &[Flagged<'_>]) -> Result<()> {
        output::check_distinct(&[others, &[("--html", &self.html), ("--junit", &self.junit)]].concat())?;
        if self.json && self.takes_stdout() {
            bail!("--json takes standard output, so give --html and --junit a file");
        }
        self.html.iter().chain(&self.junit).try_for_each(|path| output::check_writable(path))
    }

    fn takes_stdout(&self) -> bool {
        self.html.iter().chain(&self.junit).any(|path| output::is_stdout(path))
    }

    pub(super) fn write(&self, results: &Results, others: &[Flagged<'_>]) -> Result<Exit> {
        let [results, listing] = &[false, true].map(|with_failures| results.clone().regrouped(with_failures));
        let printed = if self.json {
            output::print(listing.to_json())
        } else if self.takes_stdout() || others.iter().any(|(_, path)| path.as_deref().is_some_and(output::is_stdout)) {
            output::say(text::report(results).trim_end());
            Ok(())
        } else {
            output::print(text::report(results))
        };
        tell_github(|| Step::of_results(results));
        let junit = self.junit.as_ref().map(|path| output::replace(path, junit::xml(listing).as_bytes()));
        let html = self.html.as_ref().map(|path| output::replace(path, html::results_page(results).as_bytes()));
        // One output that fails does not cost the others.
        [junit, html].into_iter().flatten().fold(printed, Result::and).map(|()| results.exit())
    }
}

/// Does nothing outside GitHub Actions. Its runner reads commands from both streams, and stdout may hold JSON.
pub(super) fn tell_github(step: impl FnOnce() -> Step) {
    if std::env::var_os("GITHUB_ACTIONS").is_none_or(|value| value != "true") {
        return;
    }
    let (step, root) = (step(), PathBuf::from(std::env::var_os("GITHUB_WORKSPACE").unwrap_or(".".into())));
    step.annotations.iter().for_each(|annotation| output::say(annotation.command(&root)));
    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        let file = OpenOptions::new().create(true).append(true).open(&path);
        if let Err(cause) = file.and_then(|mut file| file.write_all(step.summary.as_bytes())) {
            output::say(format_args!("warning: {}", output::cannot_open(Path::new(&path), &cause)));
        }
    }
}
