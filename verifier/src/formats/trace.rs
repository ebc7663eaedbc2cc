//! A body's path, tick by tick: read from a game, compared with the model's, and written for a game's own tests.

use std::path::Path;

use serde_json::json;
use tileproof_core::body::{Frame, Inputs, Keys};
use tileproof_core::internal::{Appearance, Frames, GameSettings, Held, Point, Run};

use crate::base::input::read_text;
use crate::base::json::{line, object};
use crate::base::output::Destination;
use crate::base::{Problem, Result, printable};

const DELIMITERS: [u8; 3] = [b';', b'\t', b','];
/// The headings of the three columns, in lower case and without punctuation.
const HEADINGS: [&[&str]; 3] = [
    &["tick", "frame", "step"],
    &["x", "xpx", "posx", "positionx", "feetx"],
    &["y", "ypx", "posy", "positiony", "feety"],
];
const BUTTONS: [Keys; 5] = [Keys::LEFT, Keys::RIGHT, Keys::JUMP, Keys::DOWN, Keys::UP];

/// Where a game had the feet after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) tick: u64,
    pub(crate) x: f64,
    pub(crate) y: f64,
}

/// The rows of a CSV file with the columns tick, x and y. There is at least one, and their ticks rise.
pub(crate) fn read(path: &Path) -> Result<Vec<Sample>> {
    parse(&read_text(path)?).map_err(|cause| Problem::in_file(path, cause))
}

fn parse(text: &str) -> Result<Vec<Sample>, String> {
    let delimiter = text.lines().find_map(|line| {
        let splits = |&delimiter: &u8| is_data(line.split(char::from(delimiter)), delimiter);
        DELIMITERS.into_iter().find(splits)
    });
    let delimiter = delimiter.ok_or("there are no rows of tick,x,y")?;
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    let (mut columns, mut samples) = (None, Vec::<Sample>::new());
    for record in format.from_reader(text.as_bytes()).records() {
        let record = record.map_err(|cause| cause.to_string())?;
        let fields: Vec<_> = record.iter().collect();
        let fields = &fields[..fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)];
        if samples.is_empty() && !is_data(fields.iter().copied(), delimiter) {
            columns = columns_named(fields).or(columns);
        } else if !is_remark(fields) {
            let sample = sample(fields, columns, delimiter).and_then(|sample| match samples.last() {
                Some(last) if last.tick >= sample.tick => {
                    Err(format!("tick {} comes after tick {}; a trace is one run, in order", sample.tick, last.tick))
                }
                _ => Ok(sample),
            });
            let line = || record.position().map_or(0, |position| line_of(text, position.byte() as usize));
            samples.push(sample.map_err(|cause| format!("line {}: {cause}", line()))?);
        }
    }
    if samples.is_empty() { Err("there are no rows of tick,x,y".into()) } else { Ok(samples) }
}

/// The parser places a record before the line ends that lead up to it.
fn line_of(text: &str, byte: usize) -> usize {
    let rest = text.get(byte..).unwrap_or_default().trim_start_matches(['\r', '\n']);
    text[..text.len() - rest.len()].matches('\n').count() + 1
}

/// Where commas do not part the fields, they may be decimal ones.
fn number(field: &str, delimiter: u8) -> Option<f64> {
    let field = field.trim().trim_matches('"');
    if delimiter == b',' { field.parse().ok() } else { field.replace(',', ".").parse().ok() }
}

/// As against a title or the headings.
fn is_data<'a>(fields: impl Iterator<Item = &'a str>, delimiter: u8) -> bool {
    fields.filter_map(|field| number(field, delimiter)).nth(1).is_some()
}

/// A blank row, a comment, or the outcome that ends `replay --trace`.
fn is_remark(fields: &[&str]) -> bool {
    match fields {
        [] => true,
        [first, ..] if first.starts_with('#') => true,
        [only] => ["goal ", "dead ", "running "].iter().any(|outcome| only.starts_with(outcome)),
        _ => false,
    }
}

fn columns_named(fields: &[&str]) -> Option<[usize; 3]> {
    let plain = |field: &str| field.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let [tick, x, y] = HEADINGS.map(|names| fields.iter().position(|field| names.contains(&&*plain(field))));
    Some([tick?, x?, y?])
}

fn sample(fields: &[&str], columns: Option<[usize; 3]>, delimiter: u8) -> Result<Sample, String> {
    let columns = columns.or((fields.len() == 3).then_some([0, 1, 2])).ok_or_else(|| {
        format!("{} columns; write the three of tick,x,y, or give those headings in the first line", fields.len())
    })?;
    let value = |which: usize| {
        let (name, field) = (HEADINGS[which][0], fields.get(columns[which]).copied().unwrap_or_default());
        let is_valid = |value: &f64| value.is_finite() && (which > 0 || (value.fract() == 0.0 && *value >= 0.0));
        number(field, delimiter).filter(is_valid).ok_or_else(|| {
            let (shown, wanted) =
                (field.chars().take(40).collect::<String>(), ["a count such as 12", "a number such as 1234.5"]);
            format!("{name} is `{}`, not {}", printable(&shown), wanted[which.min(1)])
        })
    };
    Ok(Sample { tick: value(0)? as u64, x: value(1)?, y: value(2)? })
}

/// How a game's path agrees with the model's.
pub(crate) struct Comparison {
    /// How many samples agree, before any that does not.
    pub(crate) agreeing: usize,
    /// The greatest distance along an axis among those.
    pub(crate) worst: f64,
    /// The first sample that is further off than the tolerance, with the replay's.
    pub(crate) parting: Option<(Sample, Sample)>,
}

/// Compares the ticks that both have.
pub(crate) fn compare(samples: &[Sample], mut frames: impl Iterator<Item = Sample>, tolerance: f64) -> Comparison {
    let mut comparison = Comparison { agreeing: 0, worst: 0.0, parting: None };
    for &sample in samples {
        let Some(frame) = frames.find(|frame| frame.tick == sample.tick) else { break };
        let distance = (sample.x - frame.x).abs().max((sample.y - frame.y).abs());
        if distance > tolerance {
            comparison.parting = Some((sample, frame));
            break;
        }
        (comparison.agreeing, comparison.worst) = (comparison.agreeing + 1, comparison.worst.max(distance));
    }
    comparison
}

/// `tick,x,y` lines.
pub(crate) fn write_positions(path: &Path, frames: impl Iterator<Item = Sample>) -> Result<()> {
    write(path, "", frames.skip(1).map(|Sample { tick, x, y }| format!("{tick},{x:.4},{y:.4}\n")), "")
}

/// Each tick's buttons, and where the feet then are, from the start as tick 0. It is JSON if `path` ends so, else CSV.
pub(crate) fn export(path: &Path, frames: Frames<'_>, end: Frame, inputs: &Inputs, of: Appearance) -> Result<()> {
    if !is_json(path) {
        let row = |Frame { tick, keys, x, y, .. }| {
            let [left, right, jump, down, up] = BUTTONS.map(|button| u8::from(keys.contains(button)));
            format!("{tick},{left},{right},{jump},{down},{up},{x:.4},{y:.4}\n")
        };
        return write(path, "tick,left,right,jump,down,up,x,y\n", frames.map(row), "");
    }
    let row = |Frame { tick, keys, x, y, .. }| {
        let [left, right, jump, down, up] = BUTTONS.map(|button| keys.contains(button));
        let buttons = format!(r#""left":{left},"right":{right},"jump":{jump},"down":{down},"up":{up}"#);
        format!("{}\n{{\"tick\":{tick},{buttons},\"x\":{x:.4},\"y\":{y:.4}}}", if tick == 0 { "" } else { "," })
    };
    let (hz, tile_size, outcome) = (of.hz, of.tile_size, end.outcome.name());
    let inputs = json!(inputs.to_string());
    let head =
        format!(r#"{{"format":1,"hz":{hz},"tile_size":{tile_size},"outcome":"{outcome}","inputs":{inputs},"ticks":["#);
    write(path, &head, frames.map(row), "\n]}\n")
}

/// The same for a game's own buttons. `progress` has that of each tick.
pub(crate) fn export_game(path: &Path, run: &Run, progress: &[String], game: &GameSettings, hz: u32) -> Result<()> {
    let (controls, inputs) = (&game.controls, run.inputs());
    let ticks = std::iter::once(Held::default()).chain(inputs.iter().copied()).zip(run.points()).enumerate();
    if !is_json(path) {
        // With the prefix, no name can be taken for another column or for a formula.
        let heading = |(name, _): (&str, bool)| format!("\"button_{}\",", name.replace('"', "\"\""));
        let row = |(tick, (held, Point { x, y, .. }))| {
            let buttons: String =
                controls.buttons(held).map(|(_, is_held)| if is_held { "1," } else { "0," }).collect();
            format!("{tick},{buttons}{x},{y}\n")
        };
        let headings: String = controls.buttons(Held::default()).map(heading).collect();
        return write(path, &format!("tick,{headings}x,y\n"), ticks.map(row), "");
    }
    let row = |(tick, (held, Point { x, y, .. })): (usize, _)| {
        let buttons: Vec<_> = controls.names(held).collect();
        let row = line(&object! { tick: tick, buttons: buttons, x: x, y: y, progress: &progress[tick] });
        format!("{}\n{}", if tick == 0 { "" } else { "," }, row.trim_end())
    };
    let (cell, outcome, inputs) = (json!(game.cell), run.outcome.name(), json!(controls.spell(&inputs)));
    let head = format!(r#"{{"format":1,"hz":{hz},"cell":{cell},"outcome":"{outcome}","inputs":{inputs},"ticks":["#);
    write(path, &head, ticks.map(row), "\n]}\n")
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// In pieces, so that a long run is never held in memory.
fn write(path: &Path, head: &str, rows: impl Iterator<Item = String>, tail: &str) -> Result<()> {
    let (mut file, mut piece) = (Destination::create(path)?, head.to_owned());
    for row in rows {
        piece += &row;
        if piece.len() > 1 << 16 {
            file.write(std::mem::take(&mut piece).as_bytes())?;
        }
    }
    file.write((piece + tail).as_bytes())?;
    file.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_reads_the_same_however_it_was_saved() {
        let expected = [Sample { tick: 1, x: 24.5, y: 80.0 }, Sample { tick: 3, x: -1.25, y: 79.0 }];
        for text in [
            "1,24.5,80\n3,-1.25,79",
            "1,24.5,80\n3,-1.25,79\nrunning 3\n",
            "tick, x, y\r\n1, 24.5, 80 \r\n\r\n,,\r\n3, -1.25, 79,\r\n\r\n",
            "Run 7, level 2\n\nTick;X (px);Y (px)\n1;24,5;80\n# paused\n3;-1,25;79,0\n",
            "position.y\tvx\tFrame\tposition.x\n80\t5\t1.0\t24.5\n79\t6\t3.0\t-1.25\n",
            "\"tick\",\"x\",\"y\"\n\"1\",\"24.5\",\"8e1\"\n\"3\",\"-1.25\",\"79\"\n",
        ] {
            assert_eq!(parse(text).as_deref(), Ok(&expected[..]), "{text}");
        }
    }

    #[test]
    fn what_cannot_be_read_is_placed() {
        for (text, cause) in [
            ("tick,x,y\n", "there are no rows"),
            ("1,2,3\r\n\r\n2,oops,3\r\n", "line 3: x is `oops`"),
            ("1,2,NaN\n", "line 1: y is `NaN`"),
            ("0.016,2,3\n", "line 1: tick is `0.016`"),
            ("1,24,5,80,0\n", "line 1: 5 columns"),
            ("tick,x,y\n1,2,3\n2,2\n", "line 3: y is ``"),
            ("1,2,3\n2,2,3\n1,2,3\n", "line 3: tick 1 comes after tick 2"),
        ] {
            let found = parse(text).unwrap_err();
            assert!(found.starts_with(cause), "{text}: {found}");
        }
    }
}
