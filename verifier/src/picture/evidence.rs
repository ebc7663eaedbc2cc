//! What a verdict rests on, drawn over its level.

use std::collections::BTreeSet;

use tileproof_core::audit::{Survey, survey};
use tileproof_core::{Cell, FindingKind, Level, Scratch};

use super::canvas::{INK, mix};
use super::{Canvas, Flat, Route, Sign, View};
use crate::run::Examiner;

/// From this scale, cells are ruled so that a pit can be counted.
const LEAST_SCALE_FOR_RULING: usize = 12;

pub(crate) struct Evidence {
    survey: Survey,
    pub(crate) route: Option<Route>,
    /// The one that matters most is first.
    marks: Vec<(Sign, Cell)>,
}

impl Evidence {
    /// With what the body can reach, which takes far longer to find than the verdict did.
    pub(crate) fn surveyed(seen: &Examiner<'_>) -> Self {
        let proof = seen.recipe.prover().zip(seen.verdict());
        let survey = proof.map(|(prover, verdict)| survey(prover, &seen.level, verdict, &mut Scratch::default()));
        let mut survey = survey.unwrap_or_default();
        // What no check asked about would only draw the eye from what failed.
        let is_found = |sign| seen.findings.iter().any(|finding| sign_of(finding.kind) == sign);
        survey.traps.retain(|_| is_found(Sign::Trap));
        survey.unreachable.retain(|_| is_found(Sign::OutOfReach));
        Self::new(seen, survey)
    }

    pub(crate) fn of(seen: &Examiner<'_>) -> Self {
        Self::new(seen, Survey::default())
    }

    fn new(seen: &Examiner<'_>, survey: Survey) -> Self {
        let stop = seen.verdict().and_then(|verdict| Some((Sign::Stop, verdict.cause()?.at?)));
        let mut findings: Vec<_> = seen.findings.iter().collect();
        findings.sort_by_key(|finding| !seen.recipe.checks.denies(finding));
        let marks = stop.into_iter().chain(findings.iter().map(|finding| (sign_of(finding.kind), finding.at)));
        let witness = seen.verdict().and_then(|verdict| Some((verdict.witness()?, None)));
        let inputs = witness.or(survey.missed.as_ref().map(|missed| (&missed.inputs, Some(missed.from_tick))));
        let route = seen.recipe.prover().zip(inputs);
        let route = route.and_then(|(prover, (inputs, from))| Route::play(prover.body(), &seen.level, inputs, from));
        Self { survey, route, marks: marks.collect() }
    }

    /// The cells that the survey found, by what they are.
    fn areas(&self) -> [(Sign, &[Cell]); 4] {
        let Survey { reached, possible, traps, unreachable, .. } = &self.survey;
        [(Sign::Reachable, reached), (Sign::Possible, possible), (Sign::Trap, traps), (Sign::OutOfReach, unreachable)]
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
            (Sign::Route, self.route.is_some()),
            (Sign::Missed, self.route.as_ref().is_some_and(|route| route.missed_from.is_some())),
        ];
        let shown = shown.into_iter().chain(self.areas().map(|(sign, cells)| (sign, !cells.is_empty())));
        let shown = shown.filter_map(|(sign, is_shown)| is_shown.then_some(sign));
        shown.chain(self.marks.iter().map(|(sign, _)| *sign)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(crate) fn draw(&self, level: &Flat<'_>, view: View) -> Canvas {
        let (mut canvas, [reached, possible, traps, unreachable]) = (level.backdrop(view), self.areas());
        let draw_area = |canvas: &mut Canvas, (sign, cells): (Sign, &[Cell])| {
            cells.iter().for_each(|&cell| sign.draw_in_cell(canvas, view, cell));
        };
        [reached, possible].into_iter().for_each(|area| draw_area(&mut canvas, area));
        level.draw_cells(&mut canvas, view);
        [traps, unreachable].into_iter().for_each(|area| draw_area(&mut canvas, area));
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
