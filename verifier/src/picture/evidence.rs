//! What a verdict rests on, drawn over its level.

use std::collections::BTreeSet;

use tileproof_core::audit::Survey;
use tileproof_core::internal::{Gather, Order};
use tileproof_core::{Cell, Level, Shape};

use super::canvas::{INK, mix};
use super::{Canvas, Flat, Route, Sign, View, things};
use crate::examined::Examined;
use crate::recipe::Recipe;

/// From this scale, cells are ruled so that a pit can be counted.
const LEAST_SCALE_FOR_RULING: usize = 12;

pub(crate) struct Evidence<'a> {
    /// The cells that the survey found, by what they are.
    areas: [(Sign, &'a [Cell]); 4],
    pub(crate) route: Option<Route>,
    /// Each as the route leaves it.
    things: Vec<(things::Figure, Sign)>,
    /// The one that matters most is first.
    marks: Vec<(Sign, Cell)>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn of(recipe: &Recipe, seen: &'a Examined) -> Self {
        let Survey { reached, possible, traps, unreachable, .. } = &seen.survey;
        // What no check asked about would only draw the eye from what failed.
        let if_found = |sign, cells: &'a [Cell]| {
            (sign, if seen.findings.iter().any(|finding| Sign::of(finding.kind) == sign) { cells } else { &[] })
        };
        let (traps, unreachable) = (if_found(Sign::Trap, traps), if_found(Sign::OutOfReach, unreachable));
        let stop = seen.cause().and_then(|cause| Some((Sign::Stop, cause.at?)));
        let mut findings: Vec<_> = seen.findings.iter().collect();
        findings.order_by_key(|finding| !seen.is_failed_by(finding));
        let edits = seen.mend.edits.iter();
        let edits = edits.map(|edit| (if edit.shape == Shape::Solid { Sign::Filled } else { Sign::Cleared }, edit.at));
        // Where progress ends at the very cell to clear, that says more.
        let stop = stop.map(|stop| edits.clone().find(|edit| edit.1 == stop.1).unwrap_or(stop));
        let findings = findings.iter().map(|finding| (Sign::of(finding.kind), finding.at));
        let marks = stop.into_iter().chain(edits).chain(findings);
        let opened: BTreeSet<_> = seen.story.changes.iter().map(|change| change.thing).gather();
        let things = things::figures(&seen.level, recipe).into_iter().enumerate().map(|(index, thing)| {
            let sign = if thing.sign == Sign::Door && opened.contains(&index) { Sign::OpenedDoor } else { thing.sign };
            (thing, sign)
        });
        Self {
            things: things.collect(),
            areas: [(Sign::Reachable, reached), (Sign::Possible, possible), traps, unreachable],
            route: Route::of(recipe, seen),
            marks: marks.collect(),
        }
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
        let shown = shown.into_iter().chain(self.areas.map(|(sign, cells)| (sign, !cells.is_empty())));
        let shown = shown.filter_map(|(sign, is_shown)| is_shown.then_some(sign));
        let shown = shown.chain(self.things.iter().map(|(_, sign)| *sign));
        shown.chain(self.marks.iter().map(|(sign, _)| *sign)).gather::<BTreeSet<_>>().into_iter().collect()
    }

    /// Every sign that `draw_unringed` puts in a cell, and whether it goes on top. A mosaic takes cells with the same
    /// signs to look the same.
    pub(super) fn signed_cells(&self) -> impl Iterator<Item = ((Sign, Cell), bool)> {
        let areas = self.areas.iter().flat_map(|&(sign, cells)| cells.iter().map(move |&cell| (sign, cell)));
        let things = self.things.iter().flat_map(|(thing, sign)| thing.rect.cells().map(|cell| (*sign, cell)));
        areas.chain(things).map(|it| (it, false)).chain(self.marks.iter().map(|&it| (it, true)))
    }

    pub(crate) fn draw(&self, level: &Flat<'_>, view: View) -> Canvas {
        let mut canvas = self.draw_unringed(level, view);
        self.marks.iter().take(1).for_each(|&(sign, cell)| sign.draw_ring(&mut canvas, view, cell));
        canvas
    }

    pub(super) fn draw_unringed(&self, level: &Flat<'_>, view: View) -> Canvas {
        let (mut canvas, [reached, possible, traps, unreachable]) = (level.backdrop(view), self.areas);
        let draw_area = |canvas: &mut Canvas, (sign, cells): (Sign, &[Cell])| {
            cells.iter().for_each(|&cell| sign.draw_in_cell(canvas, view, cell));
        };
        [reached, possible].into_iter().for_each(|area| draw_area(&mut canvas, area));
        level.draw_cells(&mut canvas, view);
        self.things.iter().for_each(|(thing, sign)| thing.draw(&mut canvas, view, *sign));
        [traps, unreachable].into_iter().for_each(|area| draw_area(&mut canvas, area));
        if view.scale >= LEAST_SCALE_FOR_RULING {
            rule(&mut canvas, view);
        }
        self.route.iter().for_each(|route| route.draw(&mut canvas, view));
        level.draw_markers(&mut canvas, view);
        self.marks.iter().rev().for_each(|&(sign, cell)| sign.draw_in_cell(&mut canvas, view, cell));
        canvas
    }
}

fn rule(canvas: &mut Canvas, view: View) {
    let [width, height] = view.pixels();
    let down = (0..width).step_by(view.scale).map(|x| ([x, 0], [1, height]));
    for (corner, size) in down.chain((0..height).step_by(view.scale).map(|y| ([0, y], [width, 1]))) {
        canvas.shade(corner, size, |_, _, pixel| *pixel = mix(*pixel, INK, 16));
    }
}
