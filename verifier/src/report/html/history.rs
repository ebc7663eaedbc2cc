//! The page of `bench --html`: each recipe's times and counted work, run by run.

use std::collections::{BTreeMap, BTreeSet};

use chrono::DateTime;
use maud::{Markup, html};

use super::chart::{self, Series};
use super::{line, page, sentence_case};
use crate::base::{count, counted, time};
use crate::speed::history::{Entry, Spread};

/// The latest of each recipe are charted, and fewer if there are so many recipes that the page would grow too large.
const MAX_RUNS: usize = 200;
const MAX_ENTRIES: usize = 2000;
const BUDGET_DRAWN_WITHIN: f64 = 4.0;
const COMMIT_DIGITS: usize = 10;

/// `entries` has the oldest first.
pub(crate) fn history_page(entries: &[Entry]) -> String {
    let mut recipes: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    entries.iter().for_each(|entry| recipes.entry(&entry.recipe).or_default().push(entry));
    let kept = (MAX_ENTRIES / recipes.len().max(1)).clamp(1, MAX_RUNS);
    let body = html! {
        header { h1 { "Time and work, run by run" } }
        main {
            @for (name, runs) in &recipes {
                section {
                    h2 { (line(name)) @if let Some(latest) = runs.last() { (over_budget(latest)) } }
                    (charts(&runs[runs.len().saturating_sub(kept)..]))
                }
            }
        }
    };
    page("tileproof bench", &body)
}

/// A badge, or nothing for a run within its budgets.
fn over_budget(run: &Entry) -> Markup {
    let is_over = |spread: Spread| spread.budget.is_some_and(|budget| spread.p99 > budget);
    html! { @if is_over(run.generate_us) || is_over(run.total_us) { " " span.badge.bad { "⚠ over budget" } } }
}

fn microseconds(value: f64) -> String {
    time((value * 1e3).round() as u64)
}

/// Its time in UTC, and its commit.
fn label(run: &Entry) -> String {
    let date = DateTime::from_timestamp(run.time.try_into().unwrap_or(i64::MAX), 0).unwrap_or_default();
    let commit: String = run.commit.iter().flat_map(|commit| commit.chars()).take(COMMIT_DIGITS).collect();
    format!("{} {}", date.format("%Y-%m-%d %H:%M"), line(&commit)).trim_end().to_owned()
}

fn charts(runs: &[&Entry]) -> Markup {
    let labels: Vec<_> = runs.iter().map(|run| label(run)).collect();
    let series = |name, value: &dyn Fn(&Entry) -> Option<f64>| Series {
        name,
        values: runs.iter().map(|run| value(run)).collect(),
    };
    let times = |title: &str, of: fn(&Entry) -> Spread| {
        let (median, p99) = (series("median", &|run| Some(of(run).p50)), series("p99", &|run| Some(of(run).p99)));
        // A budget far above the times would flatten their trend, so it is only named.
        let ceiling = BUDGET_DRAWN_WITHIN * p99.values.iter().flatten().copied().fold(0.0, f64::max);
        let budget = series("budget", &|run| of(run).budget.filter(|&budget| budget <= ceiling));
        let latest = runs.last().and_then(|run| of(run).budget);
        let named = latest.map(|budget| format!(", budget {}", microseconds(budget))).unwrap_or_default();
        chart::lines(&format!("{title}{named}"), &labels, &[median, p99, budget], microseconds)
    };
    let counters: BTreeSet<_> =
        runs.iter().flat_map(|run| &run.counters).filter(|(_, sum)| **sum > 0).map(|(name, _)| name).collect();
    html! {
        .charts.large {
            (times("Generating one seed", |run| run.generate_us))
            (times("With all checks", |run| run.total_us))
            @for name in counters {
                @let work = series("", &|run| Some(*run.counters.get(name)? as f64 / run.seeds.max(1) as f64));
                (chart::lines(&format!("{} per seed", sentence_case(&line(name))), &labels, &[work], |value| {
                    if value < 1000.0 { ((value * 1e3).round() / 1e3).to_string() } else { count(value as u64) }
                }))
            }
        }
        details.group {
            summary { (counted(runs.len() as u64, "run")) " as a table" }
            .scrolls { table {
                thead { tr {
                    th { "Run (UTC)" }
                    @for heading in ["Seeds", "Generating, median", "p99", "Total, median", "p99"] { th.number { (heading) } }
                } }
                @for (run, label) in runs.iter().zip(&labels).rev() {
                    tr {
                        th scope="row" { (label) (over_budget(run)) }
                        td.number { (count(run.seeds)) }
                        @for Spread { p50, p99, .. } in [run.generate_us, run.total_us] {
                            td.number { (microseconds(p50)) } td.number { (microseconds(p99)) }
                        }
                    }
                }
            } }
        }
    }
}
