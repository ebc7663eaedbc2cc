//! The top of the page: for each recipe its verdicts, its times against its budgets, and any doubts.

use maud::{Markup, html};

use super::{badge, line, variety};
use crate::base::{count, percent, time};
use crate::results::{RecipeResults, Results};
use crate::summary::Times;

const DIGEST_DIGITS: usize = 16;

pub(super) fn overview(results: &Results) -> Markup {
    html! {
        .scrolls { table.recipes {
            thead { tr {
                th { "Recipe and digest" } th { "Result" } th.number { "Seeds" } th.number { "Failed" } th { "Verdicts" }
                th { "Time for one seed" } th.number { "Median" } th.number { "p99" } th.number { "Slowest" } th { "Budget for p99" }
            } }
            @for (index, recipe) in results.recipes.iter().enumerate() {
                @let RecipeResults { summary, regressions, budget, .. } = recipe;
                tbody {
                    tr {
                        th.name scope="rowgroup" rowspan="2" {
                            a href={ "#r" (index) } { (line(&recipe.name)) } br;
                            code.quiet { (summary.digest.to_string()[..DIGEST_DIGITS]) }
                        }
                        td.result rowspan="2" { (badge(recipe.outcome(results.shard))) }
                        (sum("Seeds", summary.seeds, regressions.seeds))
                        (sum("Failed", summary.failed(), regressions.failed()))
                        td.verdicts rowspan="2" { (verdicts(recipe)) }
                        (stage("Generating", &summary.generate_times, budget.generate, summary.seeds))
                    }
                    tr { (stage("With all checks", &summary.total_times, budget.total, summary.seeds)) }
                }
            }
        } }
        p.quiet { "Times never fail a run; " code { "tileproof bench" } " is the gate for time." }
        @for recipe in &results.recipes {
            @for doubt in recipe.caveats.iter().map(|caveat| line(caveat)).chain(variety::doubts(&recipe.summary)) {
                p.notice { strong { "⚠ " (line(&recipe.name)) ": " } (doubt) }
            }
        }
    }
}

/// Regression seeds count, as they do in the heading.
fn sum(label: &str, own: u64, regressions: u64) -> Markup {
    html! {
        td.number.sum rowspan="2" data-label=(label) {
            (count(own + regressions))
            @if regressions > 0 { " " br; span.quiet { (count(own)) " + " (count(regressions)) " regression" } }
        }
    }
}

fn verdicts(recipe: &RecipeResults) -> Markup {
    let mut all = recipe.summary.verdicts.clone();
    for (verdict, seeds) in &recipe.regressions.verdicts {
        *all.entry(verdict.clone()).or_default() += seeds;
    }
    html! {
        @for (index, (verdict, &seeds)) in all.iter().enumerate() {
            @if index > 0 { ", " }
            span { (count(seeds)) " " (line(verdict)) }
        }
    }
}

fn stage(name: &str, times: &Times, budget: Option<u64>, seeds: u64) -> Markup {
    html! {
        th.stage scope="row" { (name) }
        @for (label, nanoseconds) in [("Median", times.p50()), ("p99", times.p99()), ("Slowest", times.max())] {
            td.time.number data-label=(label) { @if seeds > 0 { (time(nanoseconds)) } @else { "–" } }
        }
        td.time.budget data-label="Budget" {
            @if let Some(budget) = budget {
                span { (time(budget)) } " "
                @if times.p99() > budget { span.badge.bad { "⚠ over" } } @else if seeds > 0 {
                    meter max=(budget) low=(budget / 10 * 8) high=(budget) optimum="0" value=(times.p99()) aria-label="Share of the budget" {}
                    " " span.quiet { (percent(times.p99(), budget)) }
                }
            } @else { span.quiet { "none" } }
        }
    }
}
