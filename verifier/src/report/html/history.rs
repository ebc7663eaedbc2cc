//! The page of `bench --html`: each recipe's times and counted work, run by run.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, UNIX_EPOCH};

use maud::{Markup, html};
use tileproof_core::internal::Gather;

use super::chart::{self, Run, Series};
use super::{line, page, sentence_case};
use crate::base::{count, counted, time};
use crate::speed::history::{Entry, Spread};

/// The latest of each recipe are charted, and fewer if there are so many recipes that the page would grow too large.
const MAX_RUNS: usize = 200;
const MAX_ENTRIES: usize = 2000;
const BUDGET_DRAWN_WITHIN: f64 = 4.0;
const HASH_DIGITS: usize = 10;
const MAX_NAME_LETTERS: usize = 60;

type Stage = (&'static str, fn(&Entry) -> Spread);
const STAGES: [Stage; 2] = [("Generating one seed", |run| run.generate_us), ("With all checks", |run| run.total_us)];

/// `entries` has the oldest first.
pub(crate) fn history_page(entries: &[Entry]) -> String {
    let mut recipes: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    entries.iter().for_each(|entry| recipes.entry(&entry.recipe).or_default().push(entry));
    let kept = (MAX_ENTRIES / recipes.len().max(1)).clamp(1, MAX_RUNS);
    let body = html! {
        header { h1 { "Time and work, run by run" } }
        main {
            @for (name, entries) in &recipes {
                @let history = History::new(&entries[entries.len().saturating_sub(kept)..]);
                section {
                    h2 { (line(name)) @if let Some(latest) = entries.last() { (over_budget(latest)) } }
                    (history.settings()) (history.charts()) (history.table())
                }
            }
        }
    };
    page("tileproof bench", &body)
}

/// One recipe's runs.
struct History<'a> {
    entries: &'a [&'a Entry],
    runs: Vec<Run>,
    /// The first entry with each of the settings.
    groups: Vec<&'a Entry>,
}

impl<'a> History<'a> {
    fn new(entries: &'a [&'a Entry]) -> Self {
        let key = |entry: &'a Entry| (entry.seeds, entry.settings.as_ref().map(|settings| &settings.fingerprint));
        let mut groups = Vec::new();
        let runs = entries.iter().map(|&entry| {
            let group = groups.iter().position(|&first| key(first) == key(entry)).unwrap_or_else(|| {
                groups.push(entry);
                groups.len() - 1
            });
            Run { date: date(entry.time), commit: entry.commit.as_deref().map(commit_name), group }
        });
        Self { entries, runs: runs.collect(), groups }
    }

    /// For each of the settings that has runs to compare, the run with the highest median.
    fn slowest(&self, of: fn(&Entry) -> Spread) -> Vec<usize> {
        let median = |run: &usize| of(self.entries[*run]).p50;
        let slowest = (0..self.groups.len()).filter_map(|group| {
            let runs = (0..self.runs.len()).filter(|&run| self.runs[run].group == group);
            let slowest = runs.clone().max_by(|a, b| median(a).total_cmp(&median(b)))?;
            runs.clone().any(|run| median(&run) < median(&slowest)).then_some(slowest)
        });
        slowest.collect()
    }

    fn settings(&self) -> Markup {
        html! {
            @if self.groups.len() > 1 {
                .notice {
                    "These runs differ in their recipe or seeds. A line joins only those with the same settings."
                    ul { @for (group, entry) in self.groups.iter().enumerate() {
                        li {
                            strong { "Settings " (group + 1) } ": " (counted(entry.seeds, "seed"))
                            @if let Some(settings) = &entry.settings {
                                @for set in &settings.sets { ", " code { (line(set)) } }
                            } @else { ", and no more is on record" }
                            span.quiet { " (first in " (self.runs.iter().find(|run| run.group == group).map_or("", Run::name)) ")" }
                        }
                    } }
                }
            }
        }
    }

    fn series(&self, name: &'static str, value: impl Fn(&Entry) -> Option<f64>) -> Series<'static> {
        Series { name, values: self.entries.iter().map(|entry| value(entry)).collect(), slowest: Vec::new() }
    }

    fn times(&self, (title, of): Stage) -> Markup {
        let median = Series { slowest: self.slowest(of), ..self.series("median", |run| Some(of(run).p50)) };
        let p99 = self.series("p99", |run| Some(of(run).p99));
        // A budget far above the times would flatten their trend, so it is only named.
        let ceiling = BUDGET_DRAWN_WITHIN * p99.values.iter().flatten().copied().fold(0.0, f64::max);
        let budget = self.series("budget", |run| of(run).budget.filter(|&budget| budget <= ceiling));
        let latest = self.entries.last().and_then(|run| of(run).budget);
        let named = latest.map(|budget| format!(", budget {}", microseconds(budget))).unwrap_or_default();
        chart::lines(&format!("{title}{named}"), &self.runs, &[median, p99, budget], microseconds)
    }

    fn charts(&self) -> Markup {
        let counted = self.entries.iter().flat_map(|run| &run.counters).filter(|(_, sum)| **sum > 0);
        html! {
            .charts.large {
                @for stage in STAGES { (self.times(stage)) }
                @for name in counted.map(|(name, _)| name).gather::<BTreeSet<_>>() {
                    @let work = self.series("", |run| Some(*run.counters.get(name)? as f64 / run.seeds.max(1) as f64));
                    (chart::lines(&format!("{} per seed", sentence_case(&line(name))), &self.runs, &[work], |value| {
                        if value < 1000.0 { ((value * 1e3).round() / 1e3).to_string() } else { count(value as u64) }
                    }))
                }
            }
        }
    }

    fn table(&self) -> Markup {
        let slowest = STAGES.map(|(_, of)| self.slowest(of));
        html! {
            details.group {
                summary { (counted(self.runs.len() as u64, "run")) " as a table" }
                .scrolls tabindex="0" { table {
                    thead { tr {
                        th { "Run (UTC)" }
                        @if self.groups.len() > 1 { th.number { "Settings" } }
                        @for heading in ["Seeds", "Generating, median", "p99", "Total, median", "p99"] { th.number { (heading) } }
                    } }
                    @for (index, (entry, run)) in self.entries.iter().zip(&self.runs).enumerate().rev() {
                        tr {
                            th scope="row" { (run.label()) (over_budget(entry)) }
                            @if self.groups.len() > 1 { td.number { (run.group + 1) } }
                            td.number { (count(entry.seeds)) }
                            @for ((_, of), slowest) in STAGES.iter().zip(&slowest) {
                                td.number { @if slowest.contains(&index) { span.badge.bad { "slowest" } " " } (microseconds(of(entry).p50)) }
                                td.number { (microseconds(of(entry).p99)) }
                            }
                        }
                    }
                } }
            }
        }
    }
}

/// A badge, or nothing for a run within its budgets.
fn over_budget(run: &Entry) -> Markup {
    let is_over = |spread: Spread| spread.budget.is_some_and(|budget| spread.p99 > budget);
    html! { @if is_over(run.generate_us) || is_over(run.total_us) { " " span.badge.bad { "⚠ over budget" } } }
}

fn microseconds(value: f64) -> String {
    time((value * 1e3).round() as u64)
}

/// `2026-01-31 23:59`, in UTC.
fn date(seconds: u64) -> String {
    const END_OF_YEAR_9999: u64 = 253_402_300_799;
    let time = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds.min(END_OF_YEAR_9999)));
    time.to_string()[.."YYYY-MM-DD hh:mm".len()].replace('T', " ")
}

/// A hash is known by its start. Names such as tags often differ only at their ends, so a very long one keeps that.
fn commit_name(commit: &str) -> String {
    let letters: Vec<_> = commit.chars().collect();
    line(&if letters.len() > 2 * HASH_DIGITS && letters.iter().all(char::is_ascii_hexdigit) {
        commit[..HASH_DIGITS].to_owned()
    } else if letters.len() > MAX_NAME_LETTERS {
        ['…'].iter().chain(&letters[letters.len() - MAX_NAME_LETTERS..]).collect()
    } else {
        commit.to_owned()
    })
}
