//! What a verdict rests on, drawn over its level.

use std::collections::BTreeSet;

use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Cell, FindingKind, Level};

use super::canvas::{INK, mix};
use super::{Canvas, Flat, Route, Sign, View};
use crate::run::Examiner;

/// From this scale, cells are ruled so that a pit can be counted.
const LEAST_SCALE_FOR_RULING: usize = 12;

pub(crate) struct Evidence {
    reachable: Vec<Cell>,
    pub(crate) route: Option<Route>,
    /// The one that matters most is first.
    marks: Vec<(Sign, Cell)>,
}

impl Evidence {
    pub(crate) fn of(seen: &Examiner<'_>) -> Self {
        let stop = seen.verdict().and_then(|verdict| Some((Sign::Stop, verdict.cause()?.at?)));
        let mut findings: Vec<_> = seen.findings.iter().collect();
        findings.sort_by_key(|finding| !seen.recipe.checks.denies(finding));
        let marks =
            stop.into_iter().chain(findings.iter().map(|finding| (sign_of(finding.kind), finding.at))).collect();
        let play =
            |(prover, verdict): (&Prover, &Verdict)| Route::play(prover.body(), &seen.level, verdict.witness()?, None);
        Self { reachable: Vec::new(), route: seen.recipe.prover().zip(seen.verdict()).and_then(play), marks }
    }

    /// The cell that a close-up should show.
    pub(crate) fn focus(&self) -> Option<Cell> {
        self.marks.first().map(|(_, cell)| *cell)
    }

    /// What a key to its picture must explain.
    pub(crate) fn signs(&self, level: &Level) -> Vec<Sign> {
        let shown = [
            (Sign::Spawn, level.spawn.is_some()),
            (Sign::Goal, !level.goals.is_empty()),
            (Sign::Reachable, !self.reachable.is_empty()),
            (Sign::Route, self.route.is_some()),
            (Sign::Missed, self.route.as_ref().is_some_and(|route| route.missed_from.is_some())),
        ];
        let shown = shown.into_iter().filter_map(|(sign, is_shown)| is_shown.then_some(sign));
        shown.chain(self.marks.iter().map(|(sign, _)| *sign)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(crate) fn draw(&self, level: &Flat<'_>, view: View) -> Canvas {
        let mut canvas = level.draw_cells(view);
        self.reachable.iter().for_each(|&cell| Sign::Reachable.draw_in_cell(&mut canvas, view, cell));
        if view.scale >= LEAST_SCALE_FOR_RULING {
            rule(&mut canvas, view);
        }
        self.route.iter().for_each(|route| route.draw(&mut canvas, view));
        level.draw_markers(&mut canvas, view);
        self.marks.iter().rev().for_each(|&(sign, cell)| sign.draw_in_cell(&mut canvas, view, cell));
        self.marks.iter().take(1).for_each(|&(sign, cell)| sign.draw_ring(&mut canvas, view, cell));
        canvas
    }
}

fn sign_of(finding: FindingKind) -> Sign {
    match finding {
        FindingKind::SoftLock => Sign::Trap,
        FindingKind::UnreachablePlatform | FindingKind::UnreachablePickup => Sign::OutOfReach,
        _ => Sign::Finding,
    }
}

fn rule(canvas: &mut Canvas, view: View) {
    let [width, height] = view.pixels();
    let down = (0..width).step_by(view.scale).map(|x| ([x, 0], [1, height]));
    for (corner, size) in down.chain((0..height).step_by(view.scale).map(|y| ([0, y], [width, 1]))) {
        canvas.shade(corner, size, |_, _, pixel| *pixel = mix(*pixel, INK, 16));
    }
}
