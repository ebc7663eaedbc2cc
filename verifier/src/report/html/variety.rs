//! What a generator really makes: a histogram for each measure, and how many maps repeat.

use std::ops::Range;

use maud::{Markup, html};

use super::album::Album;
use super::seed::link;
use super::{chart, line};
use crate::base::{count, counted, percent};
use crate::summary::{Distinct, Measure, Quantity, Summary, Variety};

/// What a designer should know even when every seed passed.
pub(super) fn doubts(summary: &Summary) -> Vec<String> {
    let Some(Variety { distinct, measures, .. }) = &summary.variety else { return Vec::new() };
    let mut doubts = Vec::new();
    if distinct.estimate() * 10 < distinct.maps * 9 {
        doubts.push(format!("{} gave only {}.", counted(distinct.maps, "seed"), different_maps(distinct)));
    }
    for jumps in measures.iter().filter(|measure| measure.quantity == Quantity::Jumps) {
        let finished: u64 = jumps.counts.iter().map(|(_, seeds)| seeds).sum();
        if let Some((0, flat)) = jumps.counts.iter().next().filter(|(_, seeds)| seeds * 10 >= finished) {
            doubts.push(format!("{} of the completable levels need no jump at all.", percent(flat, finished)));
        }
    }
    doubts
}

fn different_maps(distinct: &Distinct) -> String {
    format!("{}{}", if distinct.is_exact() { "" } else { "about " }, counted(distinct.estimate(), "different map"))
}

pub(super) fn charts(found: &Variety, album: &Album<'_>) -> Markup {
    let distinct = &found.distinct;
    let is_absent = |measure: &&Measure| is_share(measure) && measure.extremes.is_some_and(|[_, most]| most.value == 0);
    let (absent, present): (Vec<_>, Vec<_>) = found.measures.iter().partition(is_absent);
    let is_tile = |measure: &&Measure| matches!(measure.quantity, Quantity::TileShare(tile) if tile >= 0);
    let unused: Vec<_> = absent.into_iter().filter(is_tile).map(|measure| line(&measure.name)).collect();
    html! {
        p {
            (counted(distinct.maps, "seed")) " gave " strong { (different_maps(distinct)) } "."
            @if let Some(copies) = distinct.commonest() {
                " One map came from " (count(copies.seeds)) " seeds, first from "
                (link(album, copies.lowest[0])) " and " (link(album, copies.lowest[1])) "."
            } @else if !distinct.is_exact() { " No map repeats in a sample of them." }
            @if !unused.is_empty() { " Never used: " (unused.join(", ")) "." }
        }
        .charts { @for measure in present { (histogram(measure, album)) } }
    }
}

fn is_share(measure: &Measure) -> bool {
    matches!(measure.quantity, Quantity::TileShare(_) | Quantity::ShapeShare(_))
}

fn histogram(measure: &Measure, album: &Album<'_>) -> Markup {
    let Some([least, most]) = measure.extremes else { return html! {} };
    let (title, unit, per_unit) = match measure.quantity {
        Quantity::Jumps => ("Jumps on the route found".to_owned(), "", 1),
        Quantity::Milliseconds => ("Seconds to finish".to_owned(), " s", 1000),
        _ => (format!("Share of {}", line(&measure.name)), "%", Quantity::WHOLE / 100),
    };
    let exact = |value: u64| format!("{}{unit}", value as f64 / per_unit as f64);
    let is_time = measure.quantity == Quantity::Milliseconds;
    // As the player's clock has it.
    let shown = |value: u64| if is_time { format!("{:.2}{unit}", value as f64 / 1e3) } else { exact(value) };
    let bar = |Range { start, end }: Range<u64>| match measure.quantity {
        _ if end - start == 1 => exact(start),
        Quantity::Jumps => format!("{start} to {}", end - 1),
        _ => format!("{} to under {}", exact(start), exact(end)),
    };
    let counts: Vec<_> = measure.counts.iter().collect();
    let measured = counts.iter().map(|(_, seeds)| seeds).sum();
    let completable = album.recipe.summary.verdicts.get("completable").copied().unwrap_or(0);
    html! {
        figure.chart {
            figcaption {
                strong { (title) }
                @if is_time && measured < completable { span.quiet { ", in a sample of " (counted(measured, "seed")) } }
            }
            (chart::histogram(&title, &counts, measure.resolution(), bar))
            @if least.value == most.value { p { "Always " (shown(least.value)) } } @else {
                p.ends {
                    span { "Least: " (shown(least.value)) br; (link(album, least.seed)) }
                    span { "Most: " (shown(most.value)) br; (link(album, most.seed)) }
                }
            }
        }
    }
}

/// The seeds at the two ends, if those differ, each with why it is in the gallery.
pub(super) fn extreme_labels(measure: &Measure) -> Vec<(u64, String)> {
    let Some([least, most]) = measure.extremes.filter(|[least, most]| least.value < most.value) else {
        return Vec::new();
    };
    let labels = match measure.quantity {
        Quantity::Jumps => ["fewest jumps", "most jumps"].map(String::from),
        Quantity::Milliseconds => ["quickest", "longest"].map(String::from),
        _ => ["least", "most"].map(|end| format!("{end} {}", measure.name)),
    };
    [least.seed, most.seed].into_iter().zip(labels).collect()
}
