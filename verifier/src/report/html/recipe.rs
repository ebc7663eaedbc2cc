//! One recipe's part of the page.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::album::Album;
use super::{Detail, badge, line, seed, sentence_case, variety};
use crate::base::{count, counted, percent};
use crate::report::failures::Failure;
use crate::report::text;
use crate::results::{RecipeResults, Shard};
use crate::summary::Variety;

pub(super) fn section(recipe: &RecipeResults, index: usize, shard: Shard, detail: Detail) -> Markup {
    let mut album = Album::new(recipe, index);
    let (causes, warnings) = (Failure::causes(recipe), Failure::warnings(recipe));
    html! {
        section #(album.id) {
            .heading { h2 { (line(&recipe.name)) " " (badge(recipe.outcome(shard))) } a href="#top" { "Overview" } }
            @for (heading, failures, is_open) in [("Failures", causes, true), ("Warnings", warnings, false)] {
                @if !failures.is_empty() { h3 { (heading) } }
                @for failure in &failures { (group(failure, is_open, detail, &mut album)) }
            }
            @if let Some(traps) = text::traps(&recipe.summary.traps) { p { "Traps: " (traps) } }
            @if let Some(rooms) = text::rooms(&recipe.summary) { p { "Failures by room: " (line(&rooms)) } }
            @for note in recipe.summary.note_lines() { p.quiet { "Note: " (line(&note)) } }
            @if let Some(found) = recipe.summary.variety.as_ref().filter(|found| found.distinct.maps > 0) {
                h3 { "What it makes" }
                (variety::charts(found, &album))
                (gallery(found, detail, &mut album))
            }
            (album.definitions())
        }
    }
}

fn group(failure: &Failure<'_>, is_open: bool, detail: Detail, album: &mut Album<'_>) -> Markup {
    let (shown, all) = (failure.group.examples.values().len().min(detail.seeds) as u64, failure.recipe.summary.seeds);
    html! {
        details.group open[is_open] {
            summary {
                strong { (sentence_case(failure.kind)) } " in "
                @if failure.is_regression { (failure.seeds()) }
                @else { (count(failure.group.seeds)) " of " (counted(all, "seed")) " (" (percent(failure.group.seeds, all)) ")" }
            }
            @for (index, record) in failure.group.examples.values().take(detail.seeds).enumerate() {
                (seed::failure(album, failure, record, index == 0, detail.has_pictures))
            }
            @if shown < failure.group.seeds {
                p.quiet { "And " (count(failure.group.seeds - shown)) " more. " code { "verify --each FILE" } " lists them all." }
            }
        }
    }
}

/// Why a seed is in the gallery.
#[derive(Default)]
struct Entry {
    labels: Vec<String>,
    has_room_for_picture: bool,
}

/// The lowest seeds that passed, and every seed that the charts name.
fn gallery(found: &Variety, detail: Detail, album: &mut Album<'_>) -> Markup {
    let lowest = found.gallery.keys().take(detail.seeds).map(|&seed| (seed, None, true));
    let extremes = found.measures.iter().enumerate().flat_map(|(index, measure)| {
        variety::extreme_labels(measure)
            .into_iter()
            .map(move |(seed, label)| (seed, Some(label), index < detail.extremes))
    });
    let copies = found.distinct.commonest().into_iter().flat_map(|copies| copies.lowest);
    let mut entries: BTreeMap<u64, Entry> = BTreeMap::new();
    for (seed, label, has_room) in
        lowest.chain(extremes).chain(copies.map(|seed| (seed, Some("repeated map".into()), false)))
    {
        let entry = entries.entry(seed).or_default();
        entry.labels.extend(label);
        entry.has_room_for_picture |= detail.has_pictures && (has_room || detail.extremes == usize::MAX);
    }
    let names_any = entries.values().any(|entry| !entry.labels.is_empty());
    html! {
        @if !entries.is_empty() {
            h3 { "Gallery" }
            p.quiet {
                @if found.gallery.keys().len() == 0 { "No seed passed. These are the ones named above." }
                @else if names_any { "The lowest seeds that passed, and the ones named above." }
                @else { "The lowest seeds that passed." }
                " Open one to look closer."
            }
            .gallery {
                @for (&seed, entry) in &entries { (seed::card(album, seed, &entry.labels.join(", "), entry.has_room_for_picture)) }
            }
        }
    }
}
