//! Sets of seeds, as people type them.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::input;
use super::problem::{Problem, Result, printable};

/// A set of seeds in rising order: `7`, `1..=1000`, `0..1000`, or a comma list of those.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seeds {
    /// Rising, and with a gap between each two.
    spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Span {
    first: u64,
    last: u64,
    /// How many seeds the earlier spans hold.
    before: u64,
}

impl Span {
    fn end_index(&self) -> u64 {
        self.before + (self.last - self.first) + 1
    }
}

/// A cell that holds one of these has lost its seed, and must not pass for a comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

/// Why a list could not be read, and the bytes at fault.
type Misread = (Range<usize>, String);

impl Seeds {
    /// The union of `ranges`, or nothing if that is all 2^64 seeds, which cannot be counted.
    pub(crate) fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<u64>>) -> Option<Self> {
        Self::joined(ranges.into_iter().filter(|range| !range.is_empty()).collect())
    }

    fn joined(mut ranges: Vec<RangeInclusive<u64>>) -> Option<Self> {
        ranges.sort_unstable_by_key(|range| *range.start());
        let mut spans: Vec<Span> = Vec::new();
        for (first, last) in ranges.into_iter().map(RangeInclusive::into_inner) {
            match spans.last_mut() {
                Some(span) if first <= span.last.saturating_add(1) => span.last = span.last.max(last),
                previous => {
                    let before = previous.map_or(0, |span| span.end_index());
                    spans.push(Span { first, last, before });
                }
            }
        }
        let everything = spans.first().is_some_and(|span| span.last - span.first == u64::MAX);
        (!everything).then_some(Self { spans })
    }

    pub(crate) fn of(seeds: impl IntoIterator<Item = u64>) -> Self {
        Self::from_ranges(seeds.into_iter().map(|seed| seed..=seed)).unwrap_or_default()
    }

    /// A list, or `@FILE` with a path from `folder`.
    pub(crate) fn from_argument(argument: &str, folder: impl AsRef<Path>) -> Result<Self> {
        argument.strip_prefix('@').map_or_else(|| argument.parse(), |file| Self::read(&folder.as_ref().join(file)))
    }

    /// A file of seeds and ranges, with `#` comments and, as a spreadsheet saves a column, perhaps a `seed` heading.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = input::read_text(path)?;
        Self::parse_list(&text).map_err(|(span, cause)| Problem::at(path, &text, span, cause))
    }

    fn parse_list(text: &str) -> Result<Self, Misread> {
        let mut ranges = Vec::new();
        for line in text.split(['\n', '\r']) {
            let is_comment = |&(at, _): &(usize, &str)| !SPREADSHEET_ERRORS.iter().any(|e| line[at..].starts_with(e));
            let content = &line[..line.match_indices('#').find(is_comment).map_or(line.len(), |(at, _)| at)];
            for cell in content.split([',', ';', '\t']).map(str::trim) {
                // Half a pair of quotes stays, so that "1,200" is refused and not read as two seeds.
                let word = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell).trim();
                let heading = ranges.is_empty() && ["seed", "seeds"].iter().any(|name| word.eq_ignore_ascii_case(name));
                if !word.is_empty() && !heading {
                    let start = word.as_ptr().addr() - text.as_ptr().addr();
                    ranges.push(parse_range(word).map_err(|cause| (start..start + word.len(), cause))?);
                }
            }
        }
        Self::from_ranges(ranges).ok_or((0..text.len(), "a run can count at most 2^64 - 1 seeds".to_owned()))
    }

    /// How many there are.
    pub fn len(&self) -> u64 {
        self.spans.last().map_or(0, Span::end_index)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Each seed, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.ranges().flatten()
    }

    pub(crate) fn ranges(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        self.spans.iter().map(|span| span.first..=span.last)
    }

    pub(crate) fn contains(&self, seed: u64) -> bool {
        self.spans.get(self.spans.partition_point(|span| span.last < seed)).is_some_and(|span| span.first <= seed)
    }

    pub(crate) fn last(&self) -> Option<u64> {
        self.spans.last().map(|span| span.last)
    }

    /// The seeds at these places in the rising order, as ranges.
    pub(crate) fn at(&self, places: Range<u64>) -> impl Iterator<Item = RangeInclusive<u64>> {
        let from = self.spans.partition_point(|span| span.end_index() <= places.start);
        let overlapping = move |span: &&Span| span.before < places.end && places.start < places.end;
        self.spans[from..].iter().take_while(overlapping).map(move |span| {
            let skipped = places.start.saturating_sub(span.before);
            span.first + skipped..=span.first + (places.end.min(span.end_index()) - 1 - span.before)
        })
    }

    /// The seeds at these places in the rising order.
    pub(crate) fn slice(&self, places: Range<u64>) -> Self {
        Self::from_ranges(self.at(places)).unwrap_or_default()
    }
}

fn parse_range(word: &str) -> Result<RangeInclusive<u64>, String> {
    let Some((first, last)) = word.split_once("..") else {
        return parse_seed(word).map(|seed| seed..=seed);
    };
    let (inclusive, last) = last.strip_prefix('=').map_or((false, last), |last| (true, last));
    let (first, last) = (parse_seed(first.trim())?, parse_seed(last.trim())?);
    if last < first {
        return Err(format!("the range `{word}` runs backwards"));
    }
    Ok(match (inclusive, last.checked_sub(1)) {
        (true, _) => first..=last,
        (false, Some(before)) => first..=before,
        (false, None) => RangeInclusive::new(1, 0),
    })
}

fn parse_seed(word: &str) -> Result<u64, String> {
    if word.len() == 3 && word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("`{word}` looks like part of a number; commas separate seeds, so write 10000 or 10_000"));
    }
    if word.starts_with('"') {
        return Err("inside quotes, write one seed or range, with no commas".to_owned());
    }
    // A column of floats is saved as `7.0`, which is exact only while it is small.
    let whole = word.strip_suffix(".0").filter(|digits| digits.len() <= f64::DIGITS as usize).unwrap_or(word);
    whole.replace('_', "").parse().map_err(|_| {
        let word = printable(&word.chars().take(40).collect::<String>());
        format!("`{word}` is not a seed; write whole numbers below 2^64 and ranges, such as 7, 1..=1000 or 0..1000")
    })
}

impl FromStr for Seeds {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_list(text).map_err(|(_, cause)| Problem::new(cause))
    }
}

impl From<RangeInclusive<u32>> for Seeds {
    fn from(range: RangeInclusive<u32>) -> Self {
        Self::from_ranges([u64::from(*range.start())..=u64::from(*range.end())]).unwrap_or_default()
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Span { first, last, .. }) in self.spans.iter().enumerate() {
            write!(f, "{}{first}", if index == 0 { "" } else { "," })?;
            if last != first {
                write!(f, "..={last}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidy(text: &str) -> String {
        text.parse::<Seeds>().unwrap().to_string()
    }

    #[test]
    fn a_list_is_a_set() {
        assert_eq!(tidy("9, 1..=3,2..6,6,9,0..0,4..4"), "1..=6,9");
        assert_eq!(tidy("18446744073709551615,1_000"), "1000,18446744073709551615");
    }

    #[test]
    fn a_spreadsheet_column_reads_as_its_seeds() {
        assert_eq!(tidy("Seed;\r\n\"5\";\r\n\r\n7 # fell in a pit, twice\r8"), "5,7..=8");
        assert_eq!(tidy("3.0\n17.0"), "3,17");
    }

    #[test]
    fn a_cell_that_a_spreadsheet_has_changed_is_refused() {
        for text in ["3\n#N/A\n5", "3,#REF!", "\"1,200\"", "1.000", "9007199254740992.0"] {
            assert!(text.parse::<Seeds>().is_err(), "{text}");
        }
    }

    #[test]
    fn what_is_unclear_is_refused() {
        for text in ["1..=10,000", "5..=4", "-1", "1-5", "1 000", "1.5", "1..", "1e3", "0..=18446744073709551615"] {
            assert!(text.parse::<Seeds>().is_err(), "{text}");
        }
    }

    #[test]
    fn every_slice_holds_the_seeds_at_its_places() {
        let seeds: Seeds = "3..=5,9,20..24,18446744073709551615".parse().unwrap();
        let all: Vec<_> = seeds.iter().collect();
        assert_eq!(all.len() as u64, seeds.len());
        for start in 0..=all.len() {
            for end in start..=all.len() {
                assert_eq!(seeds.slice(start as u64..end as u64).iter().collect::<Vec<_>>(), all[start..end]);
            }
        }
    }
}
