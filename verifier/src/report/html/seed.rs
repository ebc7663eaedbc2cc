//! One seed's card: its figure, what was found, the command that shows more, and a link to itself.

use maud::{Markup, html};

use tileproof_core::internal::Order;

use super::album::{Album, Drawn};
use super::figure::{figure, thumbnail};
use super::scene::Scene;
use super::{line, sentence_case};
use crate::examined::SeedRecord;
use crate::report::failures::Failure;
use crate::report::text::{in_room, story};

const NOTES_SHOWN: usize = 8;
const STDERR_LINES_SHOWN: usize = 40;

/// The card of a seed among those that share a cause or a warning.
pub(super) fn failure(
    album: &mut Album<'_>,
    failure: &Failure<'_>,
    record: &SeedRecord,
    is_open: bool,
    has_picture: bool,
) -> Markup {
    let drawn = album.find(record.seed, failure.is_regression).filter(|_| has_picture).map(|found| album.add(found));
    let id = format!(
        "{}-{}{}-seed{}",
        album.id,
        if failure.is_regression { "regression-" } else { "" },
        failure.kind,
        record.seed
    );
    html! {
        details.seed #(id) open[is_open] {
            summary { strong { (line(&record.title())) } ": " (line(record.message_of(failure.kind))) }
            (findings_and_figure(record, drawn.as_ref(), Some(failure.kind)))
            (tools(album, record.seed, &id))
        }
    }
}

/// A thumbnail that opens. Every seed that [`link`] is used for has one, if only with its command.
pub(super) fn card(album: &mut Album<'_>, seed: u64, label: &str, has_picture: bool) -> Markup {
    let (found, id) = (album.find(seed, false), card_id(album, seed));
    let drawn = found.filter(|_| has_picture).map(|found| album.add(found));
    let record = found.map(|found| &found.record);
    html! {
        details.card #(id) {
            summary {
                strong { (name(album, seed)) } " "
                @if let Some(failed) = record.filter(|record| !record.passed) { span.badge.bad { "✗ " (failed.verdict) } " " }
                span.quiet { (line(label)) }
                @if let Some(drawn) = &drawn { (thumbnail(drawn)) }
            }
            @if drawn.is_none() { p.quiet { "This page has no picture of it." } }
            @if let Some(record) = record { (findings_and_figure(record, drawn.as_ref(), None)) }
            (tools(album, seed, &id))
        }
    }
}

/// To the seed's card in the gallery.
pub(super) fn link(album: &Album<'_>, seed: u64) -> Markup {
    html! { a href={ "#" (card_id(album, seed)) } { (name(album, seed)) } }
}

fn card_id(album: &Album<'_>, seed: u64) -> String {
    format!("{}-seed{seed}", album.id)
}

fn name(album: &Album<'_>, seed: u64) -> String {
    album.find(seed, false).map_or_else(|| format!("seed {seed}"), |found| line(&found.record.title()))
}

/// The figure opens on the kind that the card is `about`, whose message is in its heading, or else on the verdict.
fn findings_and_figure(record: &SeedRecord, drawn: Option<&Drawn<'_>>, about: Option<&str>) -> Markup {
    let mut findings: Vec<_> = record.findings_shown().collect();
    findings.order_by_key(|(_, finding)| Some(&*finding.kind) != about);
    let first = findings.first().filter(|(_, finding)| Some(&*finding.kind) == about).map(|&(index, _)| index);
    // A scene is of a finding, by its place in the record, or else of the verdict.
    let scene = |index: Option<usize>| {
        let drawn = drawn?;
        let is_drawn = |index: usize| drawn.illustration.record.findings.get(index) == record.findings.get(index);
        index.map_or_else(
            || Some(Scene::of_verdict(drawn)),
            |index| is_drawn(index).then(|| Scene::of_finding(drawn, index)),
        )
    };
    let show = |index: Option<usize>| {
        let scene = scene(index).filter(|scene| !findings.is_empty() && (scene.at.is_some() || scene.take.is_some()));
        html! {
            @if let Some(scene) = scene {
                button.show type="button" data-scene=(scene.json()) aria-pressed=(index == first) hidden { "Show" } " "
            }
        }
    };
    let cause = record.cause.as_ref().filter(|cause| Some(&*cause.kind) != about);
    html! {
        @if let Some((drawn, scene)) = drawn.zip(scene(first).or_else(|| scene(None))) { (figure(drawn, &scene)) }
        p {
            (show(None)) "Verdict: " strong { (record.verdict) }
            (line(&in_room(record.cause.as_ref().and_then(|cause| cause.room.as_ref()))))
            @if let Some(cause) = cause { ": " (line(&cause.message)) }
        }
        @if let Some(mend) = record.cause.as_ref().and_then(|cause| cause.mend.as_ref()) { p { "Mend: " (line(&mend.message)) } }
        @if let Some(story) = story(record) { p { "Story: " (line(&story)) } }
        @if !findings.is_empty() {
            ul {
                @for &(index, finding) in &findings {
                    li {
                        (show(Some(index))) (if finding.denied { "✗ " } else { "⚠ " }) strong { (sentence_case(&finding.kind)) }
                        " at (" (finding.at[0]) ", " (finding.at[1]) ")" (line(&in_room(finding.room.as_ref()))) @if !finding.proved { ", suspected" }
                        ": " (line(&finding.message))
                    }
                }
                @if record.findings.len() > findings.len() { li { "and " (record.findings.len() - findings.len()) " more" } }
            }
        }
        @for note in record.notes.iter().take(NOTES_SHOWN) { p.quiet { "Note: " (line(note)) } }
        @if let Some(stderr) = record.stderr.as_ref().filter(|stderr| !stderr.trim().is_empty()) {
            pre aria-label="The program's standard error" {
                @for text in stderr.lines().skip(stderr.lines().count().saturating_sub(STDERR_LINES_SHOWN)) { (line(text)) "\n" }
            }
        }
    }
}

fn tools(album: &Album<'_>, seed: u64, id: &str) -> Markup {
    html! {
        .tools {
            @if let Some(command) = album.recipe.invocation.explain_command(seed) {
                pre.command { (line(&command)) }
                button.copy type="button" aria-live="polite" hidden { "Copy command" }
            }
            a.self href={ "#" (id) } { "Link to this seed" }
        }
    }
}
