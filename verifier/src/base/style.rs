//! Colours and numbers on a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use super::printable;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default();
pub(crate) const STRONG: Style = Style::new().bold();

pub(crate) fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The line that says why a pass means less than it seems to.
pub(crate) fn caveat_line(caveat: impl AsRef<str>) -> String {
    format!("{}: {}\n", styled(WARNING, "caveat"), printable(caveat.as_ref()))
}

/// `text` without its styles.
pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// `12,345`
pub(crate) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 seed`, `12,345 seeds`
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// Nanoseconds to three figures or so: `4.21 µs`, `300 µs`, `1.50 ms`.
pub(crate) fn time(nanoseconds: u64) -> String {
    let (unit, scale) = match nanoseconds {
        ..1_000_000 => ("µs", 1e3),
        1_000_000..1_000_000_000 => ("ms", 1e6),
        _ => ("s", 1e9),
    };
    let value = nanoseconds as f64 / scale;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

/// A share that reads 0% or 100% only when it is exactly that.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole.max(1) as f64;
    format!("{:.1}%", if part == 0 || part == whole { share } else { share.clamp(0.1, 99.9) })
}
