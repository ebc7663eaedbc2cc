//! One seed on the page: its pictures, its player, what was found and the command that shows more.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use super::{line, sentence_case};
use crate::examined::SeedRecord;
use crate::picture::{Area, Illustration, Picture, Route, Sign};
use crate::report::text::{in_room, story};
use crate::results::RecipeResults;

const FINDINGS_SHOWN: usize = 8;
const STDERR_LINES_SHOWN: usize = 40;
/// The cells around the body that are in view while it moves.
const CAMERA: [u32; 2] = [48, 16];

/// The pictures of one recipe. Each is in the page once, however often it is shown.
pub(super) struct Album<'a> {
    recipe: &'a RecipeResults,
    index: usize,
    has_pictures: bool,
    /// By their ids.
    used: BTreeMap<String, &'a Illustration>,
    cards: BTreeSet<u64>,
}

impl<'a> Album<'a> {
    pub(super) fn new(recipe: &'a RecipeResults, index: usize, has_pictures: bool) -> Self {
        Self { recipe, index, has_pictures, used: BTreeMap::new(), cards: BTreeSet::new() }
    }

    fn take(&mut self, seed: u64, is_regression: bool) -> Option<(String, &'a Illustration)> {
        let summary = if is_regression { &self.recipe.regressions } else { &self.recipe.summary };
        let found = summary.variety.as_ref()?.illustrations.get(&seed).filter(|_| self.has_pictures)?;
        let id = format!("r{}-map{seed}", self.index);
        self.used.insert(id.clone(), found);
        Some((id, found))
    }

    /// The seed's name, as a link if it is in the gallery.
    pub(super) fn link(&self, seed: u64) -> Markup {
        let known = self.recipe.summary.variety.as_ref().and_then(|variety| variety.illustrations.get(&seed));
        let name = known.map_or_else(|| format!("seed {seed}"), |known| line(&known.record.title()));
        html! { @if self.cards.contains(&seed) { a href={ "#r" (self.index) "-seed" (seed) } { (name) } } @else { (name) } }
    }

    /// A thumbnail that opens.
    pub(super) fn card(&mut self, seed: u64, label: &str) -> Option<Markup> {
        let (id, Illustration { record, overview, .. }) = self.take(seed, false)?;
        let [columns, rows] = overview.area.size;
        self.cards.insert(seed);
        Some(html! {
            details.card.wide[columns > 3 * rows] #{ "r" (self.index) "-seed" (seed) } {
                summary {
                    strong { (line(&record.title())) } " "
                    @if !record.passed { span.badge.bad { "✗ " (record.verdict) } " " }
                    svg.thumbnail viewBox=(view_box(overview.area)) aria-hidden="true" { use href={ "#" (id) } {} }
                    span.quiet { (line(label)) }
                }
                (self.seed(record, false, None))
            }
        })
    }

    /// The message of the kind `told` is left out, as the caller shows it.
    pub(super) fn seed(&mut self, record: &SeedRecord, is_regression: bool, told: Option<&str>) -> Markup {
        let cause = record.cause.as_ref().filter(|cause| Some(&*cause.kind) != told);
        html! {
            @if let Some((id, found)) = self.take(record.seed, is_regression) { (figure(&id, found)) }
            p {
                "Verdict: " strong { (record.verdict) }
                (line(&in_room(record.cause.as_ref().and_then(|cause| cause.room.as_ref()))))
                @if let Some(cause) = cause { ": " (line(&cause.message)) }
            }
            @if let Some(story) = story(record) { p { "Story: " (line(&story)) } }
            @if !record.findings.is_empty() { (findings(record)) }
            @for note in record.notes.iter().take(FINDINGS_SHOWN) { p.quiet { "Note: " (line(note)) } }
            @if let Some(stderr) = record.stderr.as_ref().filter(|stderr| !stderr.trim().is_empty()) {
                pre aria-label="The program's standard error" {
                    @for text in stderr.lines().skip(stderr.lines().count().saturating_sub(STDERR_LINES_SHOWN)) { (line(text)) "\n" }
                }
            }
            @if let Some(command) = self.recipe.invocation.explain_command(record.seed) { pre.command { (line(&command)) } }
        }
    }

    /// What the figures refer to.
    pub(super) fn images(&self) -> Markup {
        let image = |Picture { area, png }: &Picture| {
            html! {
                image x=(area.corner[0]) y=(area.corner[1]) width=(area.size[0]) height=(area.size[1]) href=(data_url(png)) {}
            }
        };
        html! {
            svg.album aria-hidden="true" { defs {
                @for (id, found) in &self.used {
                    g #(id) data-route=[found.route.as_ref().map(|route| route_json(route, &found.record))] { (image(&found.overview)) }
                    @if let Some(close_up) = &found.close_up { g #{ (id) "-close" } { (image(close_up)) } }
                }
            } }
        }
    }
}

fn findings(record: &SeedRecord) -> Markup {
    html! {
        ul {
            @for finding in record.findings.iter().take(FINDINGS_SHOWN) {
                li {
                    (if finding.denied { "✗ " } else { "⚠ " }) strong { (sentence_case(&finding.kind)) }
                    " at (" (finding.at[0]) ", " (finding.at[1]) ")" (line(&in_room(finding.room.as_ref()))) @if !finding.proved { ", suspected" }
                    ": " (line(&finding.message))
                }
            }
            @if record.findings.len() > FINDINGS_SHOWN { li { "and " (record.findings.len() - FINDINGS_SHOWN) " more" } }
        }
    }
}

/// The whole level, and under it a closer view that follows the body.
fn figure(id: &str, found: &Illustration) -> Markup {
    let Illustration { record, size, overview, close_up, signs, route } = found;
    let follows =
        route.as_ref().map(|route| overview.area.around(route.start(), CAMERA)).filter(|area| *area != overview.area);
    let close = close_up.as_ref().map(|picture| picture.area).or(follows);
    let body = html! { @if route.is_some() { path.gone {} rect.body {} } };
    let name = line(&record.title());
    html! {
        figure data-map=(id) {
            svg.map viewBox=(view_box(overview.area)) style=(fitted(overview.area)) role="img" aria-label={ "The map of " (name) } {
                use href={ "#" (id) } {}
                @if let Some(Area { corner, size }) = close {
                    rect.camera x=(corner[0]) y=(corner[1]) width=(size[0]) height=(size[1]) {}
                }
                (body)
            }
            @if let Some(close) = close {
                svg.close viewBox=(view_box(close)) style=(fitted(close)) role="img" aria-label={ "A close-up of " (name) } {
                    use href={ "#" (id) } {}
                    @if close_up.is_some() { use href={ "#" (id) "-close" } {} }
                    (body)
                }
            }
            @if route.is_some() {
                .player hidden { button type="button" { "Play" } input type="range" aria-label="Tick"; span.clock {} }
                @if !record.story.is_empty() { p.hand {} }
            }
            figcaption {
                @for sign in signs { span.sign.(sign_class(*sign)) { (sign.meaning()) } }
                span.quiet {
                    (size[0]) " × " (size[1]) " cells" @if *size != overview.area.size { ", of which a part is shown" }
                }
            }
        }
    }
}

/// Keeps a picture from growing taller than the screen, or its cells from growing huge.
fn fitted(Area { size: [columns, rows], .. }: Area) -> String {
    format!("max-width: min({}px, 70vh * {columns} / {rows})", columns * 36)
}

fn view_box(Area { corner: [left, top], size: [columns, rows] }: Area) -> String {
    format!("{left} {top} {columns} {rows}")
}

fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

fn route_json(route: &Route, record: &SeedRecord) -> String {
    let Route { inputs, places, stride, ticks, hz, body, missed_from, changes } = route;
    let events: Vec<_> =
        record.story.iter().map(|event| (event.tick, line(&event.message), line(&event.hand()))).collect();
    let json = serde_json::json!({
        "inputs": inputs, "places": places, "stride": stride, "ticks": ticks, "hz": hz, "body": body,
        "missedFrom": missed_from, "parts": Route::PARTS_OF_A_CELL, "changes": changes, "events": events,
    });
    json.to_string()
}

fn sign_class(sign: Sign) -> String {
    format!("sign{}", sign as u8)
}

/// The style rules that put a sample of each sign in a key.
pub(super) fn key_styles() -> String {
    let rule = |sign: Sign| {
        format!(".{}::before{{background-image:url({})}}", sign_class(sign), data_url(&sign.sample().png()))
    };
    Sign::ALL.map(rule).concat()
}
