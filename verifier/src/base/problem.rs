//! The error that ends a command: what is wrong, in which file and where.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use tileproof_core::{Error, ErrorKind};
use unicode_width::UnicodeWidthStr;

use super::exit::Exit;

/// How many characters of a long line are quoted on each side of the fault.
const QUOTED_CHARS: usize = 60;

/// Bad input or usage, worded for the person who has to fix it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    message: String,
    pub(crate) exit: Exit,
}

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

impl Problem {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { message: cause.to_string(), exit: Exit::BadInput }
    }

    /// The same problem, as one of work left undone rather than of bad input.
    pub(crate) fn incomplete(self) -> Self {
        Self { exit: Exit::Incomplete, ..self }
    }

    /// The same problem, with a last line of advice.
    pub(crate) fn hinting(self, hint: impl fmt::Display) -> Self {
        Self { message: format!("{}\n  hint: {hint}", self.message), ..self }
    }

    /// `FILE: cause`
    pub(crate) fn in_file(file: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        Self::new(format_args!("{}: {cause}", file.as_ref().display()))
    }

    /// `FILE:LINE:COLUMN: cause`, then the line with the bytes `span` of `text` underlined.
    pub(crate) fn at(file: impl AsRef<Path>, text: &str, span: Range<usize>, cause: impl fmt::Display) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let line = before.matches('\n').count() + 1;
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let column = lead.chars().count() + 1;
        let lead = printable(&lead.chars().skip(column.saturating_sub(QUOTED_CHARS)).collect::<String>());
        let rest: String = after.lines().next().unwrap_or_default().chars().take(QUOTED_CHARS).collect();
        let marks = "^".repeat(printable(&rest[..rest.floor_char_boundary(span.len())]).width().max(1));
        let (file, rest) = (file.as_ref().display(), printable(&rest));
        let (gutter, indent) = (" ".repeat(line.to_string().len()), " ".repeat(lead.width()));
        Self::new(format_args!(
            "{file}:{line}:{column}: {cause}\n  {line} | {lead}{rest}\n  {gutter} | {indent}{marks}"
        ))
    }
}

/// A [`Problem`] from what `format!` takes. If a file comes first, the problem is in that file.
macro_rules! problem {
    ($cause:literal $($arguments:tt)*) => { $crate::base::Problem::new(format_args!($cause $($arguments)*)) };
    ($file:expr, $($cause:tt)+) => { $crate::base::Problem::in_file($file, format_args!($($cause)+)) };
}

/// Returns early with a `problem!`.
macro_rules! bail {
    ($($problem:tt)+) => { return Err($crate::base::problem!($($problem)+)) };
}
pub(crate) use {bail, problem};

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// The name of a generator's error. Run digests cover it, so it never changes.
pub(crate) fn kind_name(error: &Error) -> &'static str {
    match error.kind {
        ErrorKind::Unsatisfiable => "unsatisfiable",
        ErrorKind::GaveUp => "gave_up",
        _ => "bad_setting",
    }
}

/// Users' text on one line, with control characters spelled out so that they cannot drive a terminal or a CI log.
pub(crate) fn printable(text: &str) -> String {
    let text: String =
        text.chars().map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() }).collect();
    // GitHub Actions obeys a line that starts with `::`, and `##[` anywhere in one.
    let text = if text.trim_start().starts_with("::") { text.replacen("::", r"\::", 1) } else { text };
    text.replace("##[", r"##\[")
}

/// What to say after "unknown `typed`": the likeliest of `known`, or else all of them.
pub(crate) fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 30;
    let known: Vec<_> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed.to_lowercase(), &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "there are none to choose from".to_owned(),
        Some(best) if likeness(best) >= 0.8 => format!("did you mean `{}`?", printable(best)),
        Some(_) => {
            format!("choose from {}", listing(known.iter().map(|name| format!("`{}`", printable(name))), LISTED))
        }
    }
}

/// A comma list of the first `most` items, which ends in `...` if there are more.
pub(crate) fn listing(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let shown = |(index, item): (usize, _)| if index < most { ToString::to_string(&item) } else { "...".to_owned() };
    items.into_iter().take(most + 1).enumerate().map(shown).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fault_is_underlined() {
        let text = "a = 1\r\né = oops\r\n";
        let problem = Problem::at("r.toml", text, 12..16, "no");
        assert_eq!(problem.to_string(), "r.toml:2:5: no\n  2 | é = oops\n    |     ^^^^");
    }

    #[test]
    fn a_span_past_the_end_points_at_the_end() {
        assert!(Problem::at("r", "ab", 9..12, "cut short").to_string().starts_with("r:1:3: "));
    }

    #[test]
    fn a_near_miss_is_suggested_and_a_far_one_gets_the_list() {
        assert_eq!(suggestion("pit_mx", ["pit_min", "pit_max"]), "did you mean `pit_max`?");
        assert_eq!(suggestion("zzz", ["a", "b"]), "choose from `a`, `b`");
    }
}
