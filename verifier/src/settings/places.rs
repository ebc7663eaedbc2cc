//! The spawn and the goal that a recipe places, by a cell or in words.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tileproof_core::internal::{Gather, Next, flood, is_floor, is_open, neighbours};
use tileproof_core::{Cell, Error, Level, Rect, Shape, Side};

use super::{Place, RecipeTable};
use crate::base::suggestion;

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

#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    spawn: Option<Spot>,
    goal: Option<Spot>,
    fills_column: bool,
    /// Its columns and rows, if the character is a walker.
    pub(crate) walker: Option<[i32; 2]>,
}

/// How a level lies in its editor.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    /// The editor's name for the level's top left cell.
    pub(crate) origin: Cell,
    /// The map's own extent within the level.
    pub(crate) frame: Rect,
}

impl RecipeTable {
    pub(crate) fn places(&self) -> Result<Places, Error> {
        let spot = |key: &str, place: &Place, choices: &[(&str, Spot)]| match place {
            &Place::Cell([x, y]) => Ok(Spot::Cell(Cell::new(x, y))),
            Place::Words(words) => {
                choices.iter().find(|choice| choice.0 == words).map(|choice| choice.1).ok_or_else(|| {
                    let hint = suggestion(words, choices.iter().map(|choice| choice.0));
                    Error::setting(key, format!("{words:?} is no place for a {key}; {hint}")).within("import")
                })
            }
        };
        Ok(Places {
            spawn: self.import.spawn.as_ref().map(|place| spot("spawn", place, &WORDS[..2])).transpose()?,
            goal: self.import.goal.as_ref().map(|place| spot("goal", place, &WORDS)).transpose()?,
            fills_column: self.import.goal_column,
            walker: self.walker.as_ref().map(|walker| walker.size().map(u32::cast_signed)),
        })
    }
}

impl Places {
    pub(crate) fn spawn(&self, level: &Level, framing: Framing) -> Result<Option<Cell>, String> {
        let cells = self.spawn.map(|spot| self.cells(spot, level, framing)).transpose();
        Ok(cells.map_err(|cause| format!("`import.spawn`: {cause}"))?.map(|cells| cells[0]))
    }

    /// Says whether that overruled the level's own goal.
    pub(crate) fn place_goal(&self, level: &mut Level, framing: Framing) -> Result<bool, String> {
        let overrules = self.goal.is_some() && !level.goals.is_empty();
        if let Some(spot) = self.goal {
            level.goals = self.cells(spot, level, framing).map_err(|cause| format!("`import.goal`: {cause}"))?;
        }
        if self.fills_column {
            let rows = |goal: Cell| {
                let (all, room) = (level.grid.height() as i32, level.room_at(goal).map(|room| room.rect));
                room.map_or([0, all], |room| [room.y.max(0), room.y.saturating_add(room.height).min(all)])
            };
            let columns: BTreeSet<_> = level.goals.iter().map(|&goal| (goal.x, rows(goal))).gather();
            level.goals = columns
                .into_iter()
                .flat_map(|(x, [top, bottom])| (top..bottom).map(move |y| Cell::new(x, y)))
                .collect();
        }
        Ok(overrules)
    }

    /// For a generator in this process. A body keeps that generator's spawn and goal: its recipe's are for files.
    pub(crate) fn place_in_generated(&self, level: &mut Level) -> Result<(), String> {
        let frame = Rect { x: 0, y: 0, width: level.grid.width() as i32, height: level.grid.height() as i32 };
        let framing = Framing { origin: Cell::default(), frame };
        let places = if self.walker.is_some() { self } else { &Self { spawn: None, goal: None, ..*self } };
        level.spawn = places.spawn(level, framing)?.or(level.spawn);
        places.place_goal(level, framing).map(drop)
    }

    fn cells(&self, spot: Spot, level: &Level, Framing { origin, frame }: Framing) -> Result<Vec<Cell>, String> {
        match spot {
            Spot::Cell(typed) => {
                let at = Cell::new(typed.x.saturating_sub(origin.x), typed.y.saturating_sub(origin.y));
                let (width, height) = (level.grid.width(), level.grid.height());
                let outside =
                    || format!("{typed} is outside the level, which is {width} x {height} cells from {origin}");
                level.grid.index(at.x, at.y).map(|_| vec![at]).ok_or_else(outside)
            }
            Spot::Ground(side) => {
                let ground = match self.walker {
                    Some(size) => outermost_floor(level, frame, side, size),
                    None => outermost_ground(level, frame, side),
                };
                Ok(vec![ground.ok_or("the level has no ground to stand on")?])
            }
            Spot::Edge(side) => {
                let edge = match side {
                    Side::Left => Rect { width: 1, ..frame },
                    Side::Right => Rect { width: 1, ..frame.moved(frame.width - 1, 0) },
                    Side::Up => Rect { height: 1, ..frame },
                    Side::Down => Rect { height: 1, ..frame.moved(0, frame.height - 1) },
                };
                Ok(edge.cells().collect())
            }
        }
    }
}

fn columns_from(side: Side, frame: Rect) -> impl Iterator<Item = i32> {
    (0..frame.width).map(move |step| frame.x + if side == Side::Left { step } else { frame.width - 1 - step })
}

/// The highest place in the outermost column where a walker fits.
fn outermost_floor(level: &Level, frame: Rect, side: Side, [width, height]: [i32; 2]) -> Option<Cell> {
    let is_floor = |cell: Cell| {
        frame.contains(cell) && (is_open(level.shape(cell.x, cell.y)) || level.shape(cell.x, cell.y) == Shape::OneWay)
    };
    let places = columns_from(side, frame)
        .flat_map(|x| (frame.y..frame.y + frame.height).map(move |y| Rect { x, y, width, height }));
    let is_bare = |place: &Rect| !level.things.iter().any(|thing| place.cells().any(|cell| thing.rect.contains(cell)));
    places.into_iter().find(|place| place.cells().all(is_floor) && is_bare(place)).map(Rect::corner)
}

fn outermost_ground(level: &Level, frame: Rect, side: Side) -> Option<Cell> {
    let footholds = |x| {
        let is_foothold = |&y: &i32| is_open(level.shape(x, y)) && is_floor(level.shape(x, y + 1));
        (frame.y..frame.y + frame.height).rev().filter(is_foothold).map(|y| Cell::new(x, y)).collect::<Vec<_>>()
    };
    let nearest: Vec<_> =
        columns_from(side, frame).map(footholds).filter(|cells| !cells.is_empty()).take(WALL_COLUMNS + 1).collect();
    // The top of a thin side wall is the level's roof, and a run along it would prove nothing.
    let high_up = frame.y + frame.height / 4;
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
