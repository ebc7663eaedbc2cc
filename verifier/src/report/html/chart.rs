//! Bars and lines, as SVG.

use maud::{Markup, html};

use crate::base::counted;

const MAX_BARS: u64 = 32;
const LEAST_BARS: u64 = 8;
const HEIGHT: f64 = 100.0;

/// 1, 2, 5, 10, 20 and so on, times `unit`.
fn round_steps(unit: f64) -> impl Iterator<Item = f64> {
    (0..20).flat_map(move |power| [1.0, 2.0, 5.0].map(|digit| unit * digit * 10_f64.powi(power)))
}

/// `counts` has each value and its seeds, least first. No bar is narrower than `resolution`.
pub(super) fn histogram(title: &str, counts: &[(u64, u64)], resolution: u64, shown: impl Fn(u64) -> String) -> Markup {
    let Some((&(least, _), &(most, _))) = counts.first().zip(counts.last()) else { return html! {} };
    let mut steps = round_steps(resolution as f64).map(|step| step as u64);
    // Few seeds in many bars would be a comb.
    let most_bars = (2 * counts.iter().map(|(_, seeds)| seeds).sum::<u64>().isqrt()).clamp(LEAST_BARS, MAX_BARS);
    let step = steps.find(|step| most / step - least / step < most_bars).unwrap_or(u64::MAX);
    let mut bars = vec![0; (most / step - least / step + 1) as usize];
    counts.iter().for_each(|(value, seeds)| bars[(value / step - least / step) as usize] += seeds);
    let tallest = bars.iter().copied().max().unwrap_or(1);
    let (used, width) = (bars.len() as f64, (bars.len() as u64).max(LEAST_BARS) as f64);
    let range = |bar: usize| {
        let from = (least / step + bar as u64) * step;
        if step == 1 { shown(from) } else { format!("{} to {}", shown(from), shown(from.saturating_add(step))) }
    };
    let peak = range(bars.iter().position(|&seeds| seeds == tallest).unwrap_or(0));
    html! {
        svg.bars viewBox={ ((used - width) / 2.0) " 0 " (width) " " (HEIGHT) } preserveAspectRatio="none" role="img"
            aria-label={ (title) ": most often " (peak) } {
            @for (bar, &seeds) in bars.iter().enumerate().filter(|(_, seeds)| **seeds > 0) {
                // The rare cases are the interesting ones, so no bar is too low to see.
                @let height = (HEIGHT * seeds as f64 / tallest as f64).round().max(2.0);
                rect x=(bar) y=(HEIGHT - height) width="0.9" height=(height) { title { (range(bar)) ": " (counted(seeds, "seed")) } }
            }
        }
        p.peak.quiet { "Most often " (peak) }
    }
}

pub(super) struct Series<'a> {
    pub(super) name: &'a str,
    /// One for each run, if that run has it.
    pub(super) values: Vec<Option<f64>>,
}

/// Up to three series over the same `runs`, from zero up. Their dashes differ as well as their colours.
pub(super) fn lines(title: &str, runs: &[String], series: &[Series<'_>], shown: impl Fn(f64) -> String) -> Markup {
    const LEFT: f64 = 76.0;
    const SIZE: [f64; 2] = [410.0, 150.0];
    let highest = series.iter().flat_map(|series| series.values.iter().flatten()).copied().fold(0.0, f64::max);
    let step = round_steps(0.001).find(|step| step * 4.0 >= highest).unwrap_or(highest);
    let rules = (highest / step).ceil().max(1.0);
    let x = |run: usize| (LEFT + SIZE[0] * (run as f64 + 0.5) / runs.len() as f64).round();
    let y = |value: f64| (10.0 + SIZE[1] * (1.0 - value / (rules * step))).round();
    let drawn = || series.iter().enumerate().filter(|(_, series)| series.values.iter().any(Option::is_some));
    html! {
        figure.chart {
            figcaption { strong { (title) } }
            svg.lines viewBox="0 0 490 166" role="img" aria-label={ (title) ", run by run" } {
                @for value in (0..=rules as u8).map(|rule| f64::from(rule) * step) {
                    path.rule d={ "M" (LEFT) " " (y(value)) "h" (SIZE[0]) } {}
                    text x=(LEFT - 6.0) y=(y(value) + 4.0) { @if value > 0.0 { (shown(value)) } @else { "0" } }
                }
                @for (index, series) in drawn() {
                    @let points = || series.values.iter().enumerate().filter_map(|(run, value)| Some((run, (*value)?)));
                    g.{ "series" (index) } {
                        polyline points={ @for (run, value) in points() { (x(run)) "," (y(value)) " " } } {}
                        @for (run, value) in points() {
                            circle cx=(x(run)) cy=(y(value)) r="2.5" { title { (runs[run]) ": " (shown(value)) } }
                        }
                    }
                }
            }
            p.ends.quiet { span { (runs[0]) } span { (runs[runs.len() - 1]) } }
            p.legend {
                @for (index, series) in drawn().filter(|_| series.len() > 1) {
                    span { svg.{ "series" (index) } viewBox="0 0 30 8" aria-hidden="true" { polyline points="0,4 30,4" {} } (series.name) }
                }
            }
        }
    }
}
