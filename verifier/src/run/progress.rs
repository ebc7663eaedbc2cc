//! A bar on a terminal, and a plain line now and then anywhere else.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::base::{output, printable};

const PLAIN_LINE_EVERY: Duration = Duration::from_secs(30);

pub(super) struct Progress {
    bar: ProgressBar,
    /// When the last plain line was written; nothing if none are.
    last_line: Option<Instant>,
}

impl Progress {
    pub(super) fn new(label: &str, seeds: u64, shown: bool) -> Self {
        let target = if shown { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {human_pos}/{human_len} seeds, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(seeds), target)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_prefix(printable(label))
            .with_finish(ProgressFinish::AndClear);
        Self { last_line: (shown && bar.is_hidden()).then(Instant::now), bar }
    }

    pub(super) fn advance(&self, seeds: u64) {
        self.bar.inc(seeds);
    }

    /// Runs `write` with the bar out of the way.
    pub(super) fn between_batches<T>(&mut self, write: impl FnOnce() -> T) -> T {
        let bar = &self.bar;
        if self.last_line.is_some_and(|last| last.elapsed() >= PLAIN_LINE_EVERY) {
            let (done, all) = (HumanCount(bar.position()), HumanCount(bar.length().unwrap_or(0)));
            output::say(format_args!("{}: {done} of {all} seeds, {} left", bar.prefix(), HumanDuration(bar.eta())));
            self.last_line = Some(Instant::now());
        }
        bar.suspend(write)
    }
}
