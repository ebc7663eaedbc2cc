//! Names the obstacle that a mended level's witness first gets past.

use std::collections::BTreeSet;

use super::draft::Edit;
use crate::decide::cause::is_on_plank;
use crate::decide::{Character, Reach, Setup};
use crate::map::flood::{Next, flood, neighbours};
use crate::map::lean::Order;
use crate::play::{Cause, CauseKind, Game, Inputs, Outcome};
use crate::{Cell, Level, Shape};

/// From one column to the next, ground counts as going on if it rises by at most so many rows.
const RISE: i32 = 12;
/// The same if it drops. Ground that is reached ends sooner, or no pit with a floor would be a gap.
const DROP: i32 = 6;
const REACHED_DROP: i32 = 2;
/// How far away a floor is looked for that was meant as a step.
const STEP_COLUMNS: i32 = 12;
const STEP_ROWS: i32 = 4;

/// The move by which a witness first leaves all that the character could reach before the edits.
pub(super) struct Crossing {
    pub from: Cell,
    pub to: Cell,
    /// Those that it has met by then.
    pub edits: Vec<Edit>,
}

/// The level without edits, and a bound that cannot win it.
pub(super) struct Scene<'a, 'g, C: Character> {
    pub setup: &'a Setup<'g, C>,
    pub reach: &'a dyn Reach,
}

impl<C: Character> Scene<'_, '_, C> {
    /// Nothing for a cell that is no place to stand.
    fn is_reached(&self, cell: Cell) -> Option<bool> {
        self.setup.game.floor_of(cell).map(|floor| self.reach.may_stand_on(floor))
    }

    fn is_solid(&self, cell: Cell) -> bool {
        self.setup.game.shape(cell) == Shape::Solid
    }

    pub fn crossing(&self, mended: &Level, edits: &[Edit], witness: &Inputs) -> Option<Crossing> {
        let Setup { game, start: mut state, .. } = Setup::new(self.setup.character, mended).ok()?;
        let (scale, mut from, mut met) = (game.scale(), None, Vec::new());
        for keys in witness.keys() {
            let (outcome, pose) = (game.step(&mut state, keys), game.pose(&state));
            for edit in edits.iter().filter(|edit| scale.covered(pose, 1).contains(edit.at)) {
                met.extend((!met.contains(edit)).then_some(edit));
            }
            let mut place = None;
            if pose.grounded {
                game.each_floor(&state, |floor| {
                    let is_ramp = game.shape(floor).ramp_heights().is_some();
                    let cell = if is_ramp { floor } else { Cell::new(floor.x, floor.y - 1) };
                    place = place.or(self.is_reached(cell).map(|is_reached| (cell, is_reached)));
                });
            }
            let goal =
                mended.goals.iter().find(|&&goal| outcome == Outcome::Won && scale.covered(pose, 0).contains(goal));
            match place.filter(|_| goal.is_none()).or(goal.map(|&goal| (goal, false))) {
                Some((cell, true)) => from = Some(cell),
                Some((to, false)) if !met.is_empty() => {
                    let (from, to) = self.narrowed(from?, to);
                    return Some(Crossing { from, to, edits: met });
                }
                _ => {}
            }
        }
        None
    }

    /// The place to stand in the next column towards `x`.
    fn next_to(&self, cell: Cell, x: i32, drop: i32) -> Option<Cell> {
        let column = cell.x + (x - cell.x).signum();
        let is_open = |x, y| !self.is_solid(Cell::new(x, y));
        let below = (cell.y..=cell.y + drop).take_while(|&y| is_open(column, y));
        let above = (cell.y - RISE..cell.y).rev().take_while(|&y| is_open(cell.x, y) && !is_open(column, y + 1));
        below.chain(above).map(|y| Cell::new(column, y)).find(|&next| self.is_reached(next).is_some())
    }

    /// Moves both ends towards each other, for as long as their ground goes on.
    fn narrowed(&self, mut from: Cell, mut to: Cell) -> (Cell, Cell) {
        while let Some(next) = self.next_to(to, from.x, DROP).filter(|_| to.x != from.x) {
            match self.is_reached(next) {
                Some(false) => to = next,
                // The foot of a wall.
                _ if !is_on_plank(&self.setup.game, to) && self.setup.game.floor_of(to).is_some() => return (next, to),
                _ => break,
            }
        }
        let drop = |from| if is_on_plank(&self.setup.game, from) { 0 } else { REACHED_DROP };
        let is_nearer = |from: Cell, next: Cell| from.x != to.x && self.is_reached(next) == Some(true);
        while let Some(next) = self.next_to(from, to.x, drop(from)).filter(|&next| is_nearer(from, next)) {
            from = next;
        }
        (from, to)
    }

    /// `guess` is the cause that was given without edits.
    pub fn cause(&self, &Crossing { from, to, ref edits }: &Crossing, guess: CauseKind) -> Cause {
        let was = |shape| edits.iter().map(|edit| edit.at).find(|&at| self.setup.game.shape(at) == shape);
        // Taking the top off a wall makes it a lower one.
        let top =
            was(Shape::Solid).map(|at| Cell::new(at.x, at.y - 1)).filter(|&top| self.is_reached(top) == Some(false));
        let too_high =
            top.map(|top| self.narrowed(from, top)).map(|(from, to)| (from, to, C::explain_miss(self.setup, from, to)));
        if let Some((from, _, (kind, message))) =
            too_high.filter(|it| it.2.0 == CauseKind::TooHigh && self.has_open_way(it.0, it.1))
        {
            return Cause::new(kind, Some(from), message);
        }
        let (kind, message) = C::explain_miss(self.setup, from, to);
        let is_unnamed = kind == CauseKind::Blocked;
        if let Some(at) = was(Shape::Solid).filter(|_| is_unnamed || !self.has_open_way(from, to)) {
            let is_sealed = guess == CauseKind::Sealed;
            let (kind, does) = if is_sealed { (guess, "seals") } else { (CauseKind::Blocked, "blocks") };
            Cause::new(kind, Some(at), format!("{} {does} the way", self.barrier(at, to.y > from.y)))
        } else if let Some(at) = was(Shape::Hazard).filter(|_| is_unnamed) {
            Cause::new(CauseKind::Hazards, Some(from), format!("the hazard at {at} is in the way from {from} to {to}"))
        } else {
            Cause::new(kind, Some(from), message)
        }
    }

    /// Whether cells that are not solid join the two, without much of a detour.
    fn has_open_way(&self, from: Cell, to: Cell) -> bool {
        let around = |one: i32, other: i32| one.min(other) - 1..=one.max(other) + 1;
        let (columns, rows, mut seen) = (around(from.x, to.x), around(from.y, to.y), BTreeSet::new());
        flood(&mut [from].into(), Next::Nearest, |cell: Cell| {
            let is_open = columns.contains(&cell.x) && rows.contains(&cell.y) && !self.is_solid(cell);
            (is_open && seen.insert((cell.x, cell.y))).then(|| neighbours(cell))
        });
        seen.contains(&(to.x, to.y))
    }

    /// The stretch of solids, one cell thick, that a cell is part of.
    fn barrier(&self, at: Cell, is_underfoot: bool) -> String {
        let stretch = |(right, down): (i32, i32)| {
            let is_thin = |step: &i32| {
                let beside =
                    |side: i32| Cell::new(at.x + step * right + side * down, at.y + step * down + side * right);
                [-1, 0, 1].map(|side| self.is_solid(beside(side))) == [false, true, false]
            };
            let end = |way: i32| (0..).map(|step| step * way).take_while(is_thin).last();
            end(-1).zip(end(1)).filter(|(first, last)| first < last)
        };
        if let Some((first, last)) = stretch((1, 0)) {
            let what = if is_underfoot { "floor" } else { "roof" };
            format!("the {what} at columns {}-{} of row {}", at.x + first, at.x + last, at.y)
        } else if let Some((first, last)) = stretch((0, 1)) {
            format!("the wall at rows {}-{} of column {}", at.y + first, at.y + last, at.x)
        } else {
            format!("the rock at {at}")
        }
    }

    /// A plank may be too high only because the way was meant to go across a gap. These are the nearest such gaps.
    pub fn gaps_beside(&self, from: Cell) -> Vec<(Cell, Cell)> {
        let columns = from.x - STEP_COLUMNS..=from.x + STEP_COLUMNS;
        let cells = columns.flat_map(|x| (-STEP_ROWS..=STEP_ROWS).map(move |rows| Cell::new(x, from.y + rows)));
        let mut gaps: Vec<_> =
            cells.filter(|&to| self.is_reached(to) == Some(false)).map(|to| self.narrowed(from, to)).collect();
        gaps.order_by_key(|&(from, to)| (from.x.abs_diff(to.x), from.y.abs_diff(to.y), to.x, to.y));
        gaps.dedup();
        let is_gap = |kind| [CauseKind::GapTooWide, CauseKind::Hazards].contains(&kind);
        gaps.retain(|&(from, to)| self.has_open_way(from, to) && is_gap(C::explain_miss(self.setup, from, to).0));
        gaps
    }
}
