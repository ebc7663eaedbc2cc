//! One recipe's part of the page.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::seed::Album;
use super::{Detail, badge, line, sentence_case, variety};
use crate::base::{count, percent, time};
use crate::report::failures::Failure;
use crate::report::text;
use crate::results::{RecipeResults, Shard};
use crate::summary::{Times, Variety};

pub(super) fn section(recipe: &RecipeResults, index: usize, shard: Shard, detail: Detail) -> Markup {
    let mut album = Album::new(recipe, index, detail.has_pictures);
    let (causes, warnings) = (Failure::causes(recipe), Failure::warnings(recipe));
    html! {
        section #{ "r" (index) } {
            h2 { (line(&recipe.name)) " " (badge(recipe.outcome(shard))) }
            @for (heading, failures, is_open) in [("Failures", causes, true), ("Warnings", warnings, false)] {
                @if !failures.is_empty() { h3 { (heading) } }
                @for failure in &failures { (group(failure, is_open, detail, &mut album)) }
            }
            @if let Some(rooms) = text::rooms(&recipe.summary) { p { "Failures by room: " (line(&rooms)) } }
            @for note in recipe.summary.note_lines() { p.quiet { "Note: " (line(&note)) } }
            @if let Some(found) = recipe.summary.variety.as_ref().filter(|found| found.distinct.maps > 0) {
                // The histograms link to the gallery's seeds, so it is made first.
                @let gallery = gallery(found, detail, &mut album);
                h3 { "What it makes" }
                (variety::charts(found, &album))
                (gallery)
            }
            @if recipe.summary.seeds > 0 { h3 { "Time for one seed" } (times(recipe)) }
            (album.images())
        }
    }
}

fn group(failure: &Failure<'_>, is_open: bool, detail: Detail, album: &mut Album<'_>) -> Markup {
    let shown = failure.group.examples.values().len().min(detail.seeds) as u64;
    html! {
        details.group open[is_open] {
            summary {
                strong { (sentence_case(failure.kind)) } " in " (failure.seeds())
                @if !failure.is_regression { " (" (percent(failure.group.seeds, failure.recipe.summary.seeds)) ")" }
            }
            @for (index, record) in failure.group.examples.values().take(detail.seeds).enumerate() {
                details.seed open[index == 0] {
                    summary { strong { (line(&record.title())) } ": " (line(record.message_of(failure.kind))) }
                    (album.seed(record, failure.is_regression, Some(failure.kind)))
                }
            }
            @if shown < failure.group.seeds {
                p.quiet { "And " (count(failure.group.seeds - shown)) " more. " code { "verify --each FILE" } " lists them all." }
            }
        }
    }
}

/// The lowest seeds that passed, then those at the ends of the histograms.
fn gallery(found: &Variety, detail: Detail, album: &mut Album<'_>) -> Markup {
    let mut labels: BTreeMap<u64, Vec<String>> =
        found.gallery.keys().take(detail.seeds).map(|&seed| (seed, Vec::new())).collect();
    for measure in found.measures.iter().take(detail.extremes) {
        for (seed, label) in variety::extreme_labels(measure) {
            labels.entry(seed).or_default().push(label);
        }
    }
    let cards: Vec<_> = labels.iter().filter_map(|(&seed, labels)| album.card(seed, &labels.join(", "))).collect();
    html! {
        @if !cards.is_empty() {
            h3 { "Gallery" }
            p.quiet { "The lowest seeds that passed, and the extremes. Open one to look closer." }
            .gallery { @for card in cards { (card) } }
        }
    }
}

fn times(recipe: &RecipeResults) -> Markup {
    let row = |name: &str, times: &Times, budget: Option<u64>| {
        html! {
            tr {
                th scope="row" { (name) }
                @for nanoseconds in [times.p50(), times.p99(), times.max()] { td.number { (time(nanoseconds)) } }
                td.number { (budget.map_or("none".to_owned(), time)) }
                td {
                    @if let Some(budget) = budget {
                        meter max=(budget) low=(budget / 10 * 8) high=(budget / 100 * 99) optimum="0" value=(times.p99()) aria-label="Share of the budget" {} " "
                        @if times.p99() > budget { span.badge.bad { "⚠ over budget" } } @else { (percent(times.p99(), budget)) }
                    }
                }
            }
        }
    };
    html! {
        .scrolls { table {
            thead { tr { th { "Stage" } th.number { "Median" } th.number { "p99" } th.number { "Slowest" } th.number { "Budget" } th { "p99 against budget" } } }
            (row("Generating", &recipe.summary.generate_times, recipe.budget.generate))
            (row("With all checks", &recipe.summary.total_times, recipe.budget.total))
        } }
        p.quiet { "These never fail a run; " code { "tileproof bench" } " is the gate for time." }
    }
}
