//! Bars and lines, as SVG.

use std::ops::Range;

use maud::{Markup, html};

use crate::base::counted;

const MAX_BARS: u64 = 32;
const LEAST_BARS: u64 = 8;
/// The names of more runs would not fit side by side.
const MAX_NAMED_RUNS: usize = 5;
const HEIGHT: f64 = 100.0;

/// 1, 2, 5, 10, 20 and so on, times `unit`.
fn round_steps(unit: f64) -> impl Iterator<Item = f64> {
    (0..20).flat_map(move |power| [1.0, 2.0, 5.0].map(|digit| unit * digit * 10_f64.powi(power)))
}

/// `counts` has each value and its seeds, least first. No bar is narrower than `resolution`.
/// `shown` names the values of a bar.
pub(super) fn histogram(
    title: &str,
    counts: &[(u64, u64)],
    resolution: u64,
    shown: impl Fn(Range<u64>) -> String,
) -> Markup {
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
        shown(from..from.saturating_add(step))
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

/// One place along a line chart.
pub(super) struct Run {
    pub(super) date: String,
    pub(super) commit: Option<String>,
    /// Runs with the same settings share it. It counts from 0.
    pub(super) group: usize,
}

impl Run {
    pub(super) fn name(&self) -> &str {
        self.commit.as_deref().unwrap_or(&self.date)
    }

    pub(super) fn label(&self) -> String {
        self.commit.iter().fold(self.date.clone(), |date, commit| format!("{date} {commit}"))
    }
}

pub(super) struct Series<'a> {
    pub(super) name: &'a str,
    /// One for each run, if that run has it.
    pub(super) values: Vec<Option<f64>>,
    /// The runs to mark as that.
    pub(super) slowest: Vec<usize>,
}

/// Up to three series over the same `runs`, from zero up. Their dashes differ as well as their colours.
pub(super) fn lines(title: &str, runs: &[Run], series: &[Series<'_>], shown: impl Fn(f64) -> String) -> Markup {
    const CORNER: [f64; 2] = [76.0, 18.0];
    const SIZE: [f64; 2] = [410.0, 150.0];
    let highest = series.iter().flat_map(|series| series.values.iter().flatten()).copied().fold(0.0, f64::max);
    let step = round_steps(0.001).find(|step| step * 4.0 >= highest).unwrap_or(highest);
    let rules = (highest / step).ceil().max(1.0);
    let left_of = |run: f64| (CORNER[0] + SIZE[0] * run / runs.len() as f64).round();
    let x = |run: usize| left_of(run as f64 + 0.5);
    let y = |value: f64| (CORNER[1] + SIZE[1] * (1.0 - value / (rules * step))).round();
    let drawn = || series.iter().enumerate().filter(|(_, series)| series.values.iter().any(Option::is_some));
    let groups = runs.iter().map(|run| run.group + 1).max().unwrap_or(0);
    let stretches = runs.chunk_by(|a, b| a.group == b.group).scan(0, |end, stretch| {
        *end += stretch.len();
        Some((stretch[0].group, [*end - stretch.len(), *end].map(|run| left_of(run as f64))))
    });
    html! {
        figure.chart {
            figcaption { strong { (title) } }
            svg.lines viewBox="0 0 490 176" role="img" aria-label={ (title) ", run by run" } {
                @for (group, [left, right]) in stretches.filter(|_| groups > 1) {
                    @if group > 0 { rect.band x=(left) width=(right - left - 1.0) height=(CORNER[1] + SIZE[1]) {} }
                    @if right - left >= 10.0 {
                        text.settings x=((left + right) / 2.0) y="12" { @if right - left >= 75.0 { "settings " } (group + 1) }
                    }
                }
                @for value in (0..=rules as u8).map(|rule| f64::from(rule) * step) {
                    path.rule d={ "M" (CORNER[0]) " " (y(value)) "h" (SIZE[0]) } {}
                    text x=(CORNER[0] - 6.0) y=(y(value) + 4.0) { @if value > 0.0 { (shown(value)) } @else { "0" } }
                }
                @for (index, series) in drawn() {
                    @let points = || series.values.iter().enumerate().filter_map(|(run, value)| Some((run, (*value)?)));
                    g.{ "series" (index) } {
                        @for group in 0..groups {
                            @let joined: Vec<_> = points().filter(|&(run, _)| runs[run].group == group).collect();
                            @if joined.len() > 1 { polyline points={ @for (run, value) in joined { (x(run)) "," (y(value)) " " } } {} }
                        }
                        @for (run, value) in points() {
                            @if series.slowest.contains(&run) { circle.slowest cx=(x(run)) cy=(y(value)) r="7" {} }
                            circle cx=(x(run)) cy=(y(value)) r="2.5" { title { (runs[run].label()) ": " (shown(value)) } }
                        }
                    }
                }
            }
            @if runs.len() <= MAX_NAMED_RUNS { p.names.quiet { @for run in runs { span { (run.name()) } } } }
            @else { p.ends.quiet { span { (runs[0].label()) } span { (runs[runs.len() - 1].label()) } } }
            p.legend {
                @for (index, series) in drawn().filter(|_| series.len() > 1) {
                    span { svg.{ "series" (index) } viewBox="0 0 30 8" aria-hidden="true" { polyline points="0,4 30,4" {} } (series.name) }
                }
            }
            @for (run, value) in series.iter().flat_map(|series| series.slowest.iter().filter_map(|&run| Some((&runs[run], series.values[run]?)))) {
                p.worst { "Slowest" @if groups > 1 { " with settings " (run.group + 1) } ": " strong { (run.name()) } ", " (shown(value)) }
            }
        }
    }
}
