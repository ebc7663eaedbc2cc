//! The properties of a tile, an object or a layer, and what one of them says.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use tileproof_core::Shape;

use crate::formats::import::{obvious, quoted};
use crate::settings::{Meaning, look_up};

/// Properties whose value, not their name, says what a thing is.
const READ_BY_VALUE: [&str; 5] = ["shape", "type", "kind", "class", "collision"];

/// By path. The member of a class or an object comes after the name of the property that holds it.
pub(crate) type Properties = BTreeMap<Vec<String>, Value>;

#[derive(Clone, PartialEq)]
pub(crate) enum Value {
    /// Also `true` and `false`.
    Text(String),
    Number(String),
    /// Of an enum: the names that are chosen, and what the file holds for them.
    Choice {
        names: Vec<String>,
        stored: String,
    },
    /// A number that only the definition of `of_type` could explain.
    Unexplained {
        stored: String,
        of_type: String,
    },
    /// The items of a list, or a file or a colour unless it is unset. Only a recipe gives it a meaning.
    Opaque(Vec<String>),
    /// The same for the id of another object.
    Reference(Vec<String>),
}

impl Value {
    /// For JSON that says nothing more of its type.
    pub(crate) fn of(json: &Json) -> Self {
        match json {
            Json::String(_) | Json::Bool(_) => Self::Text(spelt(json)),
            Json::Number(_) => Self::Number(spelt(json)),
            Json::Array(items) => Self::Opaque(items.iter().map(spelt).collect()),
            Json::Object(_) => Self::Opaque(vec![spelt(json)]),
            Json::Null => Self::Opaque(Vec::new()),
        }
    }

    /// Each way to write it after the `=` of a recipe's key, the file's own first.
    pub(super) fn spellings(&self) -> Vec<&String> {
        match self {
            Self::Text(text) | Self::Number(text) | Self::Unexplained { stored: text, .. } => vec![text],
            Self::Choice { names, stored } => [stored].into_iter().chain(names).collect(),
            Self::Opaque(items) | Self::Reference(items) => items.iter().collect(),
        }
    }

    pub(crate) fn references(&self) -> &[String] {
        if let Self::Reference(ids) = self { ids } else { &[] }
    }

    fn is_set(&self) -> bool {
        let is_on = |text: &String| flag(text) != Some(false);
        match self {
            Self::Text(text) | Self::Number(text) | Self::Unexplained { stored: text, .. } => is_on(text),
            Self::Choice { names, .. } => names.iter().any(|name| is_on(name) && obvious(name) != Some(Meaning::None)),
            Self::Opaque(items) | Self::Reference(items) => !items.is_empty(),
        }
    }
}

/// Text without its quotes, and anything else as JSON.
pub(crate) fn spelt(json: &Json) -> String {
    let mut json = json.clone();
    json.sort_all_objects();
    if let Json::String(text) = json { text } else { json.to_string() }
}

fn flag(value: &str) -> Option<bool> {
    match &*value.to_lowercase() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" | "" => Some(false),
        _ => None,
    }
}

fn obvious_text(name: &str, value: &str) -> Option<Meaning> {
    match (flag(value), obvious(name)) {
        (Some(true), meaning) => meaning,
        (Some(false), Some(Meaning::Solid)) => Some(Meaning::None),
        (Some(false), _) => name.eq_ignore_ascii_case("passable").then_some(Meaning::Solid),
        (None, _) if name == "shape" && value == Meaning::ByTile.name() => Some(Meaning::ByTile),
        (None, _) => obvious(value).filter(|_| READ_BY_VALUE.iter().any(|known| name.eq_ignore_ascii_case(known))),
    }
}

/// Whether a property speaks for the thing that has it.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Own,
    /// It is the nearest of its name, as `physics.solid` can be.
    Member,
    /// The same, but it would open what is said to be solid, as `whenBroken.oneWay` would a `Wall`.
    Contradicted,
    /// Another of its name is nearer, as `solid` is beside `whenBroken.solid`.
    Overruled,
    /// Another of its name is as near, and says otherwise.
    Disputed,
}

#[derive(Clone)]
pub(super) struct Property {
    /// With dots between its names.
    pub path: String,
    /// The last of them.
    name: String,
    pub value: Value,
    standing: Standing,
    /// On a thing that has a name, `exit = 1` and `coins = 1` count or number something.
    may_be_a_count: bool,
}

impl Property {
    pub(super) fn all(properties: &Properties, owner_names: &[String]) -> Vec<Self> {
        let mut nearest = BTreeMap::<_, (usize, &Value, bool)>::new();
        for (path, value) in properties {
            let (depth, first, is_agreed) = nearest.entry(path.last()).or_insert((path.len(), value, true));
            if path.len() < *depth {
                (*depth, *first, *is_agreed) = (path.len(), value, true);
            }
            *is_agreed &= path.len() > *depth || value == *first;
        }
        let property = |(path, value): (&Vec<String>, &Value)| {
            let standing = match nearest[&path.last()] {
                _ if path.len() == 1 => Standing::Own,
                (depth, ..) if depth < path.len() => Standing::Overruled,
                (.., true) => Standing::Member,
                (.., false) => Standing::Disputed,
            };
            let may_be_a_count = !owner_names.is_empty() && matches!(value, Value::Number(_));
            let name = path.last().cloned().unwrap_or_default();
            Self { path: path.join("."), name, value: value.clone(), standing, may_be_a_count }
        };
        let mut all: Vec<_> = properties.iter().map(property).collect();
        if all.iter().any(|it| it.standing == Standing::Member) {
            let own = all.iter().filter(|it| it.standing == Standing::Own).filter_map(Self::suggested);
            let said = Meaning::most_telling(own.chain(owner_names.iter().filter_map(|name| obvious(name))));
            let opens = |meaning| ![Meaning::None, Meaning::Solid, Meaning::Hazard].contains(&meaning);
            for member in all.iter_mut().filter(|it| it.standing == Standing::Member) {
                if said == Some(Meaning::Solid) && member.suggested().is_some_and(opens) {
                    member.standing = Standing::Contradicted;
                }
            }
        }
        all
    }

    /// What `[import.properties]` makes of it.
    pub(super) fn mapped(&self, mapping: &BTreeMap<String, Meaning>) -> Option<Meaning> {
        let by_key = |key: &String| {
            let by_value = self.value.spellings().into_iter().filter_map(|it| look_up(mapping, &format!("{key}={it}")));
            Meaning::most_telling(by_value).or_else(|| look_up(mapping, key).filter(|_| self.value.is_set()))
        };
        by_key(&self.path).or_else(|| by_key(&self.name).filter(|_| self.is_nearest_member()))
    }

    fn is_nearest_member(&self) -> bool {
        matches!(self.standing, Standing::Member | Standing::Contradicted)
    }

    /// What it would mean as the thing's own.
    fn suggested(&self) -> Option<Meaning> {
        let is_a_thing =
            |meaning: &Meaning| matches!(meaning, Meaning::Spawn | Meaning::Goal | Meaning::Pickup | Meaning::Ignore);
        let meaning = match &self.value {
            Value::Text(text) | Value::Number(text) => obvious_text(&self.name, text),
            Value::Choice { names, .. } => {
                let is_about_collision = obvious(&self.name) == Some(Meaning::Solid);
                let by_name =
                    |name: &String| obvious_text(&self.name, name).or(obvious(name).filter(|_| is_about_collision));
                let as_false = || obvious_text(&self.name, "").filter(|_| !self.value.is_set());
                Meaning::most_telling(names.iter().filter_map(by_name)).or_else(as_false)
            }
            Value::Unexplained { .. } | Value::Opaque(_) | Value::Reference(_) => None,
        };
        // `opens.exit` and `blocks.enemy` are about some other thing.
        meaning.filter(|meaning| !is_a_thing(meaning) || (self.standing == Standing::Own && !self.may_be_a_count))
    }

    /// A member can add to what a thing is, but `whenBroken.solid = false` does not open a wall.
    pub(super) fn obvious(&self) -> Option<Meaning> {
        self.suggested().filter(|&meaning| match self.standing {
            Standing::Own => true,
            Standing::Member => meaning != Meaning::None,
            Standing::Contradicted | Standing::Overruled | Standing::Disputed => false,
        })
    }

    /// For a member that would mean something as the thing's own, whether it was taken so.
    pub(super) fn is_taken_as_own(&self) -> Option<bool> {
        self.suggested().filter(|_| self.is_nearest_member()).map(|_| self.obvious().is_some())
    }

    /// Whether it says something that only a recipe could explain.
    pub(super) fn is_unknown(&self) -> bool {
        let is_understood = self.suggested().is_some() && matches!(self.standing, Standing::Own | Standing::Member);
        !is_understood && (self.value.is_set() || matches!(self.value, Value::Unexplained { .. }))
    }

    /// Whether it is about collision but has a value such as `top`, which only the game understands.
    pub(super) fn is_custom_collision(&self) -> bool {
        let about = obvious(&self.name).map_or(Shape::None, Meaning::shape);
        match (self.standing, &self.value) {
            (Standing::Overruled, _) => false,
            (Standing::Contradicted, _) => true,
            (Standing::Disputed, _) | (_, Value::Unexplained { .. }) => !matches!(about, Shape::None | Shape::Pickup),
            _ => about == Shape::Solid && self.is_unknown(),
        }
    }

    /// The key for it in `[import.properties]`, ready to print.
    pub(super) fn offer(&self) -> String {
        let with = |value: &str| quoted(&format!("{}={value}", self.path));
        match &self.value {
            Value::Text(text) | Value::Number(text) if flag(text).is_none() => with(text),
            Value::Choice { names, stored } => with(names.first().unwrap_or(stored)),
            Value::Unexplained { stored, of_type } => {
                let why = "which no .tiled-project beside or above the map defines";
                format!("{} (of the type {}, {why})", with(stored), quoted(of_type))
            }
            _ => quoted(&self.path),
        }
    }
}
