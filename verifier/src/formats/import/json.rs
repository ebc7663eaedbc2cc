//! tileproof's own JSON, and the parsing that every JSON format shares.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::de::{DeserializeOwned, Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use tileproof_core::{Cell, EMPTY, Grid, Layer, Level, MAX_SIDE, Rect, Room, Shapes, Thing, Tile};

use super::{Draft, Extra, Note, grids, quoted};
use crate::base::{Problem, Result, printable};

pub(super) fn parse<'a, T: Deserialize<'a>>(origin: &Path, text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| placed(origin, text, &error))
}

pub(super) fn placed(origin: &Path, text: &str, error: &serde_json::Error) -> Problem {
    const SHOWN_CHARS: usize = 300;
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = line_start + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause = if error.is_eof() { "the JSON is cut short" } else { cause };
    Problem::at(origin, text, start..start, printable(&cause.chars().take(SHOWN_CHARS).collect::<String>()))
}

/// A list of cells that is refused as soon as it passes a limit, before it has filled the memory.
#[derive(Debug, Default)]
pub(super) struct Capped<T, const LIMIT: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Visitor<'de> for Capped<T, LIMIT> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element()? {
            if self.0.len() == LIMIT {
                return Err(A::Error::custom(format!("this list is past the limit of {LIMIT} cells")));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Deserialize<'de> for Capped<T, LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

/// An integer, also as `3.0`, which is how some engines write every number.
#[derive(Clone, Copy, PartialEq)]
struct Whole<T>(T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        whole(number)
            .map(Self)
            .ok_or_else(|| D::Error::custom(format!("{number:?} is not a whole number, or is out of range")))
    }
}

pub(super) fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    T::try_from(number as i64).ok().filter(|_| (number as i64) as f64 == number)
}

type Pair = [Whole<i32>; 2];

pub(super) struct Rows(Grid);

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct List;
        impl<'de> Visitor<'de> for List {
            type Value = Rows;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of rows of tile ids")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Rows, A::Error> {
                let (mut cells, mut width, mut height) = (Vec::new(), 0, 0);
                while let Some(Capped::<Whole<Tile>, MAX_SIDE>(row)) = rows.next_element()? {
                    if height > 0 && row.len() != width {
                        let found = row.len();
                        return Err(A::Error::custom(format!("row {height} has {found} cells, but row 0 has {width}")));
                    }
                    (width, height) = (row.len(), height + 1);
                    Grid::check_size(width, height).map_err(|size| A::Error::custom(size.message))?;
                    cells.extend(row.iter().map(|tile| tile.0));
                }
                if let Some(lowest) = cells.iter().min().filter(|&&lowest| lowest < EMPTY) {
                    return Err(A::Error::custom(format!("{lowest} is not a tile id, which is from -1 to 32767")));
                }
                let mut grid = Grid::new(width, height, EMPTY).map_err(|size| A::Error::custom(size.message))?;
                grid.cells_mut().copy_from_slice(&cells);
                Ok(Rows(grid))
            }
        }
        deserializer.deserialize_seq(List)
    }
}

/// What `generate --format json` writes for a seed.
#[derive(Deserialize)]
pub(super) struct Record<R = Rows> {
    /// Only a label, so any value will do.
    #[serde(default)]
    seed: serde_json::Value,
    width: Option<Whole<usize>>,
    height: Option<Whole<usize>>,
    grid: R,
    #[serde(default = "Vec::new")]
    layers: Vec<NamedRows<R>>,
    spawn: Option<Pair>,
    goal: Option<Pair>,
    #[serde(default)]
    goals: Vec<Pair>,
    #[serde(flatten)]
    others: OtherKeys,
}

type OtherKeys = BTreeMap<String, serde_json::Value>;

/// Digests cover their text, so its form never changes.
fn extras(others: OtherKeys, prefix: &str) -> impl Iterator<Item = Extra> {
    others.into_iter().map(move |(key, mut value)| {
        value.sort_all_objects();
        let key = format!("{prefix}{key}");
        Extra {
            name: Some(format!("the key {}", quoted(&key))),
            text: format!("key {}", serde_json::json!([key, value])),
        }
    })
}

#[derive(Deserialize)]
struct NamedRows<R> {
    #[serde(default)]
    name: String,
    cells: R,
    #[serde(flatten)]
    others: OtherKeys,
}

/// A thing is `at` a cell, or covers a `rect`.
#[derive(Deserialize)]
struct ThingRecord {
    name: String,
    at: Option<Pair>,
    rect: Option<Corners>,
    /// This makes it a portal to there.
    to: Option<Corners>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
struct RoomRecord {
    name: String,
    rect: Corners,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected [x, y] or [x, y, width, height]")]
enum Corners {
    Cell(Pair),
    Rect([Whole<i32>; 4]),
}

impl From<Corners> for Rect {
    fn from(corners: Corners) -> Self {
        match corners {
            Corners::Cell([Whole(x), Whole(y)]) => Cell::new(x, y).into(),
            Corners::Rect([Whole(x), Whole(y), Whole(width), Whole(height)]) => Self { x, y, width, height },
        }
    }
}

fn list<T: DeserializeOwned>(key: &str, value: &serde_json::Value) -> Result<Vec<T>, String> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let place = error.path().iter().map(|part| format!(".{}", part.to_string().trim_matches(['[', ']'])));
        format!("`{key}{}`: {}", printable(&place.collect::<String>()), printable(&error.inner().to_string()))
    })
}

/// Moves `things` out of the other keys if the recipe `reads_things`. `rooms` stays there, since digests may cover it.
fn add_things_and_rooms(others: &mut OtherKeys, reads_things: bool, draft: &mut Draft) -> Result<(), String> {
    let things = match reads_things.then(|| others.remove("things")).flatten() {
        Some(value) => list("things", &value)?,
        None => Vec::new(),
    };
    for (index, record) in things.into_iter().enumerate() {
        let ThingRecord { name, at, rect, to, others } = record;
        let place = at
            .map(Corners::Cell)
            .xor(rect)
            .ok_or_else(|| format!("`things.{index}`: give `at` or `rect`, and not both"))?;
        let mut thing = Thing::new(name, place);
        thing.leads_to = to.map(Rect::from);
        draft.level.things.push(thing);
        draft.remarks.extras.extend(extras(others, &format!("things.{index}.")));
    }
    if others.get("things").is_some_and(|things| things.as_array().is_some_and(|list| !list.is_empty())) {
        draft.remarks.add(Note::loss("its `things` are left out, since the recipe has no [things]", ""));
    }
    match others.get("rooms").map(|value| list::<RoomRecord>("rooms", value)) {
        Some(Ok(rooms)) => {
            draft.level.rooms.extend(rooms.into_iter().map(|room| Room::new(room.name, room.rect.into())))
        }
        Some(Err(cause)) => draft.remarks.add(Note::new("its rooms are not read", cause)),
        None => {}
    }
    Ok(())
}

pub(super) fn records(text: &str) -> serde_json::Result<Vec<Record>> {
    lifted_records(text).map_or_else(|| plain_records(text), Ok)
}

fn plain_records<R: DeserializeOwned>(text: &str) -> serde_json::Result<Vec<Record<R>>> {
    serde_json::Deserializer::from_str(text).into_iter().collect()
}

fn lifted_records(text: &str) -> Option<Vec<Record>> {
    let (rest, mut grids) = grids::lift(text);
    let mut claim = |placeholder: u64| {
        grids.get_mut(usize::try_from(grids::FIRST_PLACEHOLDER - placeholder).ok()?)?.take().map(Rows)
    };
    let fill = |Record { seed, width, height, grid, layers, spawn, goal, goals, others }: Record<u64>| {
        let layer = |NamedRows { name, cells, others }| Some(NamedRows { name, cells: claim(cells)?, others });
        let layers = layers.into_iter().map(layer).collect::<Option<_>>()?;
        Some(Record { seed, width, height, grid: claim(grid)?, layers, spawn, goal, goals, others })
    };
    let records = plain_records(&rest).ok()?.into_iter().map(fill).collect::<Option<_>>();
    // A grid that is left was part of another key's value.
    records.filter(|_| grids.iter().all(Option::is_none))
}

impl Record {
    pub(super) fn seed(&self) -> Option<u64> {
        self.seed.as_u64().or_else(|| whole(self.seed.as_f64()?))
    }

    pub(super) fn into_draft(mut self, reads_things: bool) -> Result<Draft, String> {
        let mut level = Level::new(self.grid.0, Shapes::standard());
        let (width, height) = (level.grid.width(), level.grid.height());
        if self.width.is_some_and(|said| said.0 != width) || self.height.is_some_and(|said| said.0 != height) {
            return Err(format!("`width` and `height` disagree with `grid`, which is {width} x {height}"));
        }
        let mut other_keys = Vec::new();
        for (index, NamedRows { name, cells: Rows(cells), others }) in self.layers.into_iter().enumerate() {
            other_keys.extend(extras(others, &format!("layers.{index}.")));
            if (cells.width(), cells.height()) != (width, height) {
                return Err(format!("layer {name:?} is not the size of `grid`, {width} x {height}"));
            }
            level.layers.push(Layer::new(name, cells));
        }
        let inside = |what: &str, [Whole(x), Whole(y)]: Pair| match level.grid.index(x, y) {
            Some(_) => Ok(Cell::new(x, y)),
            None => Err(format!("the {what} [{x}, {y}] is outside the {width} x {height} grid")),
        };
        let goals = self.goal.filter(|goal| !self.goals.contains(goal)).into_iter().chain(self.goals);
        level.goals = goals.map(|goal| inside("goal", goal)).collect::<Result<_, _>>()?;
        level.spawn = self.spawn.map(|spawn| inside("spawn", spawn)).transpose()?;
        let mut draft = Draft::new(level);
        add_things_and_rooms(&mut self.others, reads_things, &mut draft)?;
        draft.remarks.extras.extend(extras(self.others, "").chain(other_keys));
        Ok(draft)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lifted_grids_are_those_of_the_plain_parser() {
        let clean = r#"{"grid": [[-1,0], [32767,10]],"layers":[{"name":"\"grid\":[[1]]","cells":[[1,2],[3,4]]}]}"#;
        let read = |record: Record| record.into_draft(true).map(|draft| (draft.level, draft.remarks));
        let levels = |records: Vec<Record>| records.into_iter().map(read).collect::<Vec<_>>();
        assert!(lifted_records(clean).is_some());
        for at in 0..clean.len() {
            for (other, replaced) in
                ["", "0", "8", "-", ".5", ",", "[", "]", " ", "\""].iter().flat_map(|it| [(it, 0), (it, 1)])
            {
                let text = format!("{}{other}{}", &clean[..at], &clean[at + replaced..]);
                assert_eq!(records(&text).ok().map(levels), plain_records(&text).ok().map(levels), "{text}");
            }
        }
    }
}
