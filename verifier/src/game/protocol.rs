//! The lines that go to a game and come back. `docs/games.md` defines them, and their names never change.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Deserialize;
use serde_json::{Value, json};
use tileproof_core::game::Outcome;
use tileproof_core::internal::{Answers, Controls, Fault, Held, Request};
use tileproof_core::{Error, Level};

use crate::formats::export::plain;

const MAX_LISTS: usize = 4096;
const QUOTED_BYTES: usize = 60;

/// `[game.settings]` as JSON.
pub(crate) fn settings_json(value: &toml::Value) -> Result<Value, Error> {
    let under = |key: String, item| settings_json(item).map_err(|error| error.within(key));
    match value {
        toml::Value::Float(number) if !number.is_finite() => Err(Error::setting("", "JSON cannot carry this number")),
        toml::Value::Datetime(time) => Ok(time.to_string().into()),
        toml::Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| under(index.to_string(), item)).collect()
        }
        toml::Value::Table(table) => table.iter().map(|(key, item)| Ok((key, under(key.clone(), item)?))).collect(),
        plain => Ok(json!(plain)),
    }
}

/// Writes the requests of one seed.
pub(super) struct Requests<'a> {
    start: String,
    controls: &'a Controls,
    /// The JSON of each set of buttons that has been sent.
    lists: BTreeMap<Held, String>,
}

impl<'a> Requests<'a> {
    pub(super) fn new(seed: u64, level: Option<&Level>, settings: Option<&Value>, controls: &'a Controls) -> Self {
        let mut start = format!(r#"{{"op":"start","seed":{seed}"#);
        start.extend(settings.map(|settings| format!(r#","settings":{settings}"#)));
        start.extend(level.map(|level| format!(r#","level":{}"#, plain::json(seed, level).trim_end())));
        Self { start: start + "}\n", controls, lists: BTreeMap::new() }
    }

    pub(super) fn lines(&mut self, requests: &[Request]) -> Vec<u8> {
        if self.lists.len() > MAX_LISTS {
            self.lists.clear();
        }
        let mut text = String::new();
        for request in requests {
            match request {
                Request::Start => text += &self.start,
                Request::Play(inputs) => self.write_play(inputs, &mut text),
                Request::Save(slot) => _ = writeln!(text, r#"{{"op":"save","slot":{slot}}}"#),
                Request::Load(slot) => _ = writeln!(text, r#"{{"op":"load","slot":{slot}}}"#),
            }
        }
        text.into_bytes()
    }

    fn write_play(&mut self, inputs: &[Held], text: &mut String) {
        *text += r#"{"op":"play","moves":["#;
        for same in inputs.chunk_by(PartialEq::eq) {
            let list = || json!(self.controls.names(same[0]).collect::<Vec<_>>()).to_string();
            _ = write!(text, "[{},{}],", same.len(), self.lists.entry(same[0]).or_insert_with(list));
        }
        text.pop();
        *text += "]}\n";
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a point, as [x, y, \"progress\"]")]
struct Point<'a>(f64, f64, #[serde(borrow, default)] Cow<'a, str>);

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OutcomeName {
    Running,
    Goal,
    Dead,
}

#[derive(Deserialize)]
struct Answer<'a> {
    error: Option<Value>,
    #[serde(borrow)]
    path: Option<Vec<Point<'a>>>,
    outcome: Option<OutcomeName>,
    state: Option<String>,
    can_save: Option<bool>,
    level: Option<Value>,
}

/// Reads the answer to `request`, and gives the level that it holds.
pub(super) fn read_answer(line: &[u8], request: &Request, answers: &mut Answers) -> Result<Option<Value>, Fault> {
    let op = match request {
        Request::Start => "start",
        Request::Play(_) => "play",
        Request::Save(_) => "save",
        Request::Load(_) => "load",
    };
    let answer: Answer<'_> = serde_json::from_slice(line).map_err(|error| unreadable(line, op, &error))?;
    if let Some(error) = answer.error {
        return Err(Fault::of_the_game(&error.as_str().map_or_else(|| error.to_string(), str::to_owned)));
    } else if matches!(request, Request::Save(_) | Request::Load(_)) {
        return Ok(None);
    }
    let (Some(path), Some(outcome)) = (answer.path, answer.outcome) else {
        return Err(Fault::bad_answer(format!(
            "the answer to `{op}` needs `path` and `outcome`, and is `{}`; answer each request once, in order",
            quoted(line, 0)
        )));
    };
    path.iter().for_each(|Point(x, y, progress)| answers.add_point(*x, *y, progress));
    answers.finish([Outcome::Running, Outcome::Won, Outcome::Dead][outcome as usize], answer.state.as_deref());
    if *request == Request::Start {
        answers.can_save = answer.can_save == Some(true);
    }
    Ok(answer.level.filter(|_| *request == Request::Start))
}

fn unreadable(line: &[u8], op: &str, error: &serde_json::Error) -> Fault {
    let (at, text) = (error.column().saturating_sub(1).min(line.len()), error.to_string());
    let around = String::from_utf8_lossy(&line[at.saturating_sub(4)..line.len().min(at + 4)]).to_lowercase();
    let cause = match text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause) {
        _ if error.is_syntax() && (around.contains("nan") || around.contains("inf")) => "x and y must be finite",
        cause => &cause[..cause.floor_char_boundary(4 * QUOTED_BYTES)],
    };
    Fault::bad_answer(format!("the answer to `{op}` cannot be read: {cause}, in `{}`", quoted(line, at)))
}

/// The part of a line around a byte.
pub(super) fn quoted(line: &[u8], at: usize) -> String {
    let (first, end) = (at.saturating_sub(QUOTED_BYTES), line.len().min(at + QUOTED_BYTES));
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    format!("{}{}{}", dots(first > 0), String::from_utf8_lossy(&line[first..end]), dots(end < line.len()))
}
