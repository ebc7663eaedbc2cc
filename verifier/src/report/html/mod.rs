//! Pages that need nothing but themselves. `maud` escapes all text, and they can be read without their script.

mod album;
mod chart;
mod figure;
mod history;
mod overview;
mod recipe;
mod scene;
mod seed;
mod take;
mod variety;

pub(crate) use history::history_page;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use tileproof_core::internal::Order;

use super::text;
use crate::base::{Exit, count, counted, plain, printable};
use crate::results::{RecipeResults, Results, Shard};

const MAX_BYTES: usize = 5_000_000;
const MAX_TEXT_BYTES: usize = 4000;
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const STYLE: &str =
    concat!(include_str!("style/page.css"), include_str!("style/figure.css"), include_str!("style/chart.css"));
/// Each file may use those before it.
const SCRIPT: &str = concat!(
    include_str!("script/elements.js"),
    include_str!("script/mosaic.js"),
    include_str!("script/camera.js"),
    include_str!("script/player.js"),
    include_str!("script/figure.js"),
    include_str!("script/page.js"),
);

/// How much of a recipe is shown.
#[derive(Clone, Copy)]
struct Detail {
    /// Seeds for each cause, and in the gallery.
    seeds: usize,
    /// How many of the measures have pictures of their extreme seeds.
    extremes: usize,
    has_pictures: bool,
}

const DETAILS: [Detail; 6] = [
    Detail { seeds: usize::MAX, extremes: usize::MAX, has_pictures: true },
    Detail { seeds: 4, extremes: usize::MAX, has_pictures: true },
    Detail { seeds: 4, extremes: 2, has_pictures: true },
    Detail { seeds: 2, extremes: 0, has_pictures: true },
    Detail { seeds: 1, extremes: 0, has_pictures: true },
    Detail { seeds: 1, extremes: 0, has_pictures: false },
];

pub(super) fn label(outcome: Exit) -> &'static str {
    match outcome {
        Exit::Passed => "✓ passed",
        Exit::Failed => "✗ failed",
        _ => "… incomplete",
    }
}

fn badge(outcome: Exit) -> Markup {
    html! { span.badge.(if outcome == Exit::Passed { "good" } else { "bad" }) { (label(outcome)) } }
}

pub(crate) fn results_page(results: &Results) -> String {
    let seeds = results.recipes.iter().map(RecipeResults::done).sum();
    let failed = results.recipes.iter().map(RecipeResults::failed).sum();
    let title = format!("tileproof {}", plain(&text::conclusion(results)));
    let head = html! {
        header #top {
            h1 {
                (badge(results.exit())) " "
                @if results.passed() { (counted(seeds, "seed")) " checked" }
                @else if !results.is_complete() {
                    (count(seeds)) " of " (counted(results.asked(), "seed")) " checked, of which " (count(failed)) " failed"
                }
                @else { (count(failed)) " of " (counted(seeds, "seed")) " failed" }
                @if results.shard != Shard::WHOLE { " in shard " (results.shard) }
            }
            (overview::overview(results))
        }
    };
    let mut room = MAX_BYTES.saturating_sub(page(&title, &head).len() + 1000);
    let mut recipes: Vec<_> = results.recipes.iter().enumerate().collect();
    recipes.order_by_key(|(_, recipe)| recipe.failed() == 0);
    let mut sections = Vec::new();
    for (done, &(index, recipe)) in recipes.iter().enumerate() {
        // A failing recipe may take half of what is left, however many follow it.
        let share = room / (recipes.len() - done).min(if recipe.failed() > 0 { 2 } else { usize::MAX });
        let mut attempts = DETAILS.iter().map(|&detail| recipe::section(recipe, index, results.shard, detail));
        if let Some(section) = attempts.find(|section| section.0.len() <= share) {
            room -= section.0.len();
            sections.push(section);
        }
    }
    let body = html! {
        (head)
        main {
            @for section in &sections { (section) }
            @if sections.len() < recipes.len() { p.notice { "Some recipes are left out, to keep this page under 5 MB." } }
        }
    };
    page(&title, &body)
}

fn page(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(STYLE)) (PreEscaped(figure::key_styles())) }
            }
            body {
                (body)
                footer { "tileproof " (env!("CARGO_PKG_VERSION")) }
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
}

/// Users' text on one line, cut if it is very long.
fn line(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
    printable(kept) + if kept.len() < text.len() { "…" } else { "" }
}

/// `pit_too_wide` as `Pit too wide`.
fn sentence_case(name: &str) -> String {
    let mut words = name.replace('_', " ");
    words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::Recipe;
    use crate::run::Pool;

    #[test]
    fn pictures_are_left_out_until_the_page_fits() {
        let (recipe, pool) = (Recipe::load("platformer", &["generator.width=40"]).unwrap(), Pool::new(None).unwrap());
        let mut found = pool.verify(&recipe, (1..=6).into(), true).unwrap();
        pool.illustrate(&recipe, &mut found.summary).unwrap();
        let pictures = found.summary.variety.iter_mut().flat_map(|variety| variety.illustrations.values_mut());
        pictures.for_each(|picture| picture.overview.png.resize(400_000, 0));
        for (recipes, pictures) in [(1, 6..=6), (3, 3..=9), (30, 0..=9)] {
            let page = results_page(&Results::new(Shard::WHOLE, vec![found.clone(); recipes]));
            assert!(page.len() < MAX_BYTES && pictures.contains(&page.matches("<image").count()), "{recipes} recipes");
            assert_eq!(page.matches("<section").count(), recipes);
        }
    }
}
