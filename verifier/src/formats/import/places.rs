//! Settles a level's spawn and goal, from the recipe's words or else the file's marks.

use std::cmp::Reverse;

use tileproof_core::internal::{Next, flood, is_floor, is_open, neighbours};
use tileproof_core::{Cell, Error, Level, Shape, Side};

use super::{Area, Draft, listed};
use crate::base::suggestion;
use crate::settings::Place;

/// The thickest side wall that "leftmost ground" steps over.
const WALL_COLUMNS: usize = 2;

#[derive(Clone, Copy, Debug)]
enum Spot {
    Cell(Cell),
    Ground(Side),
    Edge(Side),
}

const WORDS: [(&str, Spot); 6] = [
    ("leftmost ground", Spot::Ground(Side::Left)),
    ("rightmost ground", Spot::Ground(Side::Right)),
    ("left edge", Spot::Edge(Side::Left)),
    ("right edge", Spot::Edge(Side::Right)),
    ("top edge", Spot::Edge(Side::Up)),
    ("bottom edge", Spot::Edge(Side::Down)),
];

#[derive(Clone, Debug)]
pub(super) struct Places {
    spawn: Option<Spot>,
    goal: Option<Spot>,
}

impl Places {
    pub(super) fn new(spawn: Option<&Place>, goal: Option<&Place>) -> Result<Self, Error> {
        let spot = |key: &str, place: &Place, choices: &[(&str, Spot)]| match place {
            &Place::Cell([x, y]) => Ok(Spot::Cell(Cell::new(x, y))),
            Place::Words(words) => {
                choices.iter().find(|choice| choice.0 == words).map(|choice| choice.1).ok_or_else(|| {
                    let hint = suggestion(words, choices.iter().map(|choice| choice.0));
                    Error::setting(key, format!("{words:?} is no place for a {key}; {hint}"))
                })
            }
        };
        Ok(Self {
            spawn: spawn.map(|place| spot("spawn", place, &WORDS[..2])).transpose()?,
            goal: goal.map(|place| spot("goal", place, &WORDS)).transpose()?,
        })
    }

    pub(super) fn settle(&self, draft: &mut Draft) -> Result<(), String> {
        if let Some(spot) = self.spawn {
            if !draft.spawns.is_empty() {
                draft.remarks.note("`import.spawn` overrules the file's own spawn");
            }
            draft.spawns = spot.cells(draft).map_err(|cause| format!("`import.spawn`: {cause}"))?;
        }
        draft.spawns.dedup();
        if draft.spawns.len() > 1 {
            let in_editor = draft.spawns.iter().map(|at| Cell::new(at.x + draft.origin.x, at.y + draft.origin.y));
            let cells = listed(in_editor);
            return Err(format!("there are several spawns, at {cells}; keep one, or choose with `import.spawn`"));
        }
        draft.level.spawn = draft.spawns.first().copied();
        if let Some(spot) = self.goal {
            if !draft.level.goals.is_empty() {
                draft.remarks.note("`import.goal` overrules the file's own goal");
            }
            draft.level.goals = spot.cells(draft).map_err(|cause| format!("`import.goal`: {cause}"))?;
        }
        Ok(())
    }
}

impl Spot {
    fn cells(self, draft: &Draft) -> Result<Vec<Cell>, String> {
        let (frame, grid) = (draft.frame, &draft.level.grid);
        match self {
            Self::Cell(typed) => {
                let at = Cell::new(typed.x.saturating_sub(draft.origin.x), typed.y.saturating_sub(draft.origin.y));
                let (width, height, origin) = (grid.width(), grid.height(), draft.origin);
                let outside =
                    || format!("{typed} is outside the level, which is {width} x {height} cells from {origin}");
                grid.index(at.x, at.y).map(|_| vec![at]).ok_or_else(outside)
            }
            Self::Ground(side) => {
                Ok(vec![outermost_ground(&draft.level, frame, side).ok_or("the level has no ground to stand on")?])
            }
            Self::Edge(side) => {
                let edge = match side {
                    Side::Left => Area { right: frame.left + 1, ..frame },
                    Side::Right => Area { left: frame.right - 1, ..frame },
                    Side::Up => Area { bottom: frame.top + 1, ..frame },
                    Side::Down => Area { top: frame.bottom - 1, ..frame },
                };
                Ok(edge.cells().collect())
            }
        }
    }
}

fn outermost_ground(level: &Level, frame: Area, side: Side) -> Option<Cell> {
    let width = frame.right - frame.left;
    let columns = (0..width).map(|step| if side == Side::Left { frame.left + step } else { frame.right - 1 - step });
    let footholds = |x| {
        let is_foothold = |&y: &i32| is_open(level.shape(x, y)) && is_floor(level.shape(x, y + 1));
        (frame.top..frame.bottom).rev().filter(is_foothold).map(|y| Cell::new(x, y)).collect::<Vec<_>>()
    };
    let nearest: Vec<_> = columns.map(footholds).filter(|cells| !cells.is_empty()).take(WALL_COLUMNS + 1).collect();
    // The top of a thin side wall is the level's roof, and a run along it would prove nothing.
    let high_up = frame.top + (frame.bottom - frame.top) / 4;
    let cells = nearest.iter().find(|cells| cells[0].y >= high_up).or(nearest.first())?;
    if let [only] = cells[..] {
        return Some(only);
    }
    // The lowest one, unless that is in a sealed cave.
    let mut seen = vec![false; level.grid.cells().len()];
    cells.iter().copied().min_by_key(|&start| Reverse(unseen_room(level, start, &mut seen)))
}

/// Counts the open cells that are joined to `start` and not yet `seen`.
fn unseen_room(level: &Level, start: Cell, seen: &mut [bool]) -> usize {
    let mut room = 0;
    flood(&mut [start].into(), Next::Newest, |at: Cell| {
        let index =
            level.grid.index(at.x, at.y).filter(|&index| !seen[index] && level.shape(at.x, at.y) != Shape::Solid)?;
        (seen[index], room) = (true, room + 1);
        Some(neighbours(at))
    });
    room
}
