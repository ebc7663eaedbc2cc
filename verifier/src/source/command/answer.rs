//! Finds the level in what a program prints, among an engine's banner and log lines.

use std::borrow::Cow;
use std::collections::BTreeSet;

use tileproof_core::internal::Gather;

use crate::base::input::{MAX_INPUT_BYTES, without_mark};
use crate::base::printable;
use crate::formats::import::Importer;

/// No text or CSV level comes near these, so a flood is stopped long before it has filled the memory.
const MAX_LINES: usize = 1 << 16;
const MAX_LINE_BYTES: usize = 1 << 20;

const QUOTED_CHARS: usize = 80;

/// The limit that was passed.
pub(super) struct Flood(pub &'static str);

pub(super) struct Answer<'s> {
    importer: &'s Importer,
    serves: bool,
    /// Until a line with this text has gone by.
    banner_end: Option<&'s str>,
    /// Once it has, whatever ends like an answer is one.
    has_answered: bool,
    bytes: Vec<u8>,
    at: Progress,
}

/// How far the search for one answer has come.
#[derive(Default)]
struct Progress {
    /// Where the answer can start at the earliest.
    start: usize,
    /// Where the unfinished line starts.
    line_start: usize,
    /// How far the unfinished line has been searched for its end.
    searched: usize,
    lines: usize,
    /// Where JSON or XML starts.
    document: Option<usize>,
    /// Where a server's answer ends.
    end: Option<usize>,
}

impl<'s> Answer<'s> {
    pub(super) fn new(importer: &'s Importer, banner_end: Option<&'s str>, serves: bool) -> Self {
        Self { importer, serves, banner_end, has_answered: false, bytes: Vec::new(), at: Progress::default() }
    }

    pub(super) fn push(&mut self, bytes: &[u8]) -> Result<(), Flood> {
        if (self.bytes.len() + bytes.len()) as u64 > MAX_INPUT_BYTES {
            return Err(Flood("256 MiB"));
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Goes through the new lines, as far as the end of a server's answer.
    pub(super) fn scan(&mut self) -> Result<(), Flood> {
        while self.at.end.is_none() {
            let line_end = memchr::memchr(b'\n', &self.bytes[self.at.searched..]).map(|at| self.at.searched + at + 1);
            self.at.searched = line_end.unwrap_or(self.bytes.len());
            let line = &self.bytes[self.at.line_start..self.at.searched];
            if self.at.document.is_none() && self.banner_end.is_none() && self.opens_document(line) {
                self.at.document = Some(self.at.line_start);
            }
            if self.at.document.is_none() && line.len() > MAX_LINE_BYTES {
                return Err(Flood("1 MiB on a line of text"));
            }
            if line_end.is_none() {
                break;
            }
            self.at.lines += 1;
            if self.at.document.is_none() && self.at.lines > MAX_LINES {
                return Err(Flood("65,536 lines of text"));
            }
            self.finish_line();
        }
        Ok(())
    }

    fn finish_line(&mut self) {
        let (from, to) = (self.at.line_start, self.at.searched);
        let line = &self.bytes[from..to];
        self.at.line_start = to;
        if let Some(text) = self.banner_end {
            self.banner_end = self.banner_end.filter(|_| !String::from_utf8_lossy(line).contains(text));
            self.at.start = to;
        } else if self.serves && self.at.document == Some(from) && trimmed_start(line).starts_with(b"{") {
            self.at.end = Some(to);
        } else if self.serves && is_blank(line) {
            let paragraph = &self.bytes[self.at.start..from];
            let is_late = self.has_answered && !paragraph.is_empty();
            if is_late || self.at.document.is_some() || self.first_row(paragraph).is_some() {
                self.at.end = Some(to);
            } else {
                self.at.start = to;
            }
        }
    }

    /// A server's next answer, once it is whole.
    pub(super) fn take_served(&mut self) -> Result<Option<Vec<u8>>, Flood> {
        self.scan()?;
        let Some(end) = self.at.end.take() else { return Ok(None) };
        let after_log_lines = || self.at.start + self.first_row(&self.bytes[self.at.start..end]).unwrap_or(0);
        let answer = self.bytes[self.at.document.unwrap_or_else(after_log_lines)..end].to_vec();
        self.bytes.drain(..end);
        (self.at, self.has_answered) = (Progress::default(), true);
        Ok(Some(answer))
    }

    /// The level in the whole output of a program that has ended.
    pub(super) fn take_all(&mut self) -> Result<Vec<u8>, String> {
        if let Some(text) = self.banner_end {
            return Err(format!("the program never printed `{}` (`generator.banner_end`)", printable(text)));
        }
        if let Some(start) = self.at.document {
            let closes = |line: &&[u8]| matches!(line.trim_ascii_end().last(), Some(b'}' | b'>'));
            let trailer =
                lines(&self.bytes[start..]).rev().take_while(|line| !closes(line)).map(<[u8]>::len).sum::<usize>();
            let end = if start + trailer == self.bytes.len() { self.bytes.len() } else { self.bytes.len() - trailer };
            return Ok(self.bytes[start..end].to_vec());
        }
        let output = &self.bytes[self.at.start..];
        let Some(first) = self.first_row(output) else {
            let is_empty = output.trim_ascii().is_empty();
            return if is_empty { Err("the program printed no level".to_owned()) } else { Ok(output.to_vec()) };
        };
        // Without a banner, empty lines at the top are sky, as they are in a file.
        let level =
            if self.at.start == 0 && output[..first].trim_ascii().is_empty() { output } else { &output[first..] };
        Ok(level[..level.len() - self.bytes_before_row(lines(level).rev())].to_vec())
    }

    /// Whether there is more of a level after the answer that was taken.
    pub(super) fn has_level_left(&self) -> bool {
        lines(&self.bytes).any(|line| self.opens_document(line) || self.is_row(line))
    }

    fn is_row(&self, line: &[u8]) -> bool {
        !line.trim_ascii().is_empty() && self.importer.is_row(&text_of(line))
    }

    /// Whether what a server printed after its last answer holds a level, whole or not. A summary in JSON, or one
    /// between rules of `-----`, is none.
    pub(super) fn ends_with_level(&self) -> bool {
        let is_document = |line: &[u8]| {
            let has = |text: &str| memchr::memmem::find(line, text.as_bytes()).is_some();
            self.opens_document(line)
                && [r#""grid""#, r#""layers""#, r#""layerInstances""#, "<map"].into_iter().any(has)
        };
        let is_rule = |line: &[u8]| without_end(line).windows(2).all(|pair| pair[0] == pair[1]);
        let mut pairs = lines(&self.bytes).zip(lines(&self.bytes).skip(1).chain([&b""[..]]));
        pairs.any(|(line, next)| is_document(line) || (self.is_row(line) && (!is_rule(line) || self.is_row(next))))
    }

    pub(super) fn last_line(&self) -> Option<String> {
        let line = lines(self.bytes.trim_ascii_end()).next_back()?;
        Some(text_of(&line[..line.len().min(4 * QUOTED_CHARS)]).chars().take(QUOTED_CHARS).collect())
    }

    fn opens_document(&self, line: &[u8]) -> bool {
        match trimmed_start(line) {
            [b'{', rest @ ..] => !self.importer.is_glyph('{') || rest.trim_ascii_start().starts_with(b"\""),
            [b'<', rest @ ..] => rest.starts_with(b"?xml") || rest.starts_with(b"map"),
            _ => false,
        }
    }

    fn first_row(&self, output: &[u8]) -> Option<usize> {
        Some(self.bytes_before_row(lines(output))).filter(|&skipped| skipped < output.len())
    }

    /// How many bytes come before the first line that belongs to a level.
    fn bytes_before_row<'b>(&self, lines: impl Iterator<Item = &'b [u8]>) -> usize {
        let (mut lines, mut skipped) = (lines.peekable(), 0);
        while let Some(line) = lines.next() {
            if !is_blank(line)
                && self.is_meant_as_row(&text_of(line), lines.peek().map(|next| text_of(next)).as_deref())
            {
                break;
            }
            skipped += line.len();
        }
        skipped
    }

    /// A row with a wrong glyph in it must be refused, not dropped as a log line, so doubt counts for the row.
    fn is_meant_as_row(&self, line: &str, neighbour: Option<&str>) -> bool {
        if self.importer.is_row(line) {
            return true;
        }
        let (glyphs, others): (Vec<_>, Vec<_>) =
            line.chars().filter(|&c| c != ' ').partition(|&c| self.importer.is_glyph(c));
        let has_words = others.iter().filter(|c| c.is_alphanumeric()).gather::<BTreeSet<char>>().len() >= 3;
        let lines_up = neighbour.is_some_and(|other| other.chars().count() == line.chars().count());
        let signs = [glyphs.len() > others.len(), !has_words, lines_up];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    }
}

fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

fn trimmed_start(line: &[u8]) -> &[u8] {
    without_mark(line).trim_ascii_start()
}

fn without_end(mut line: &[u8]) -> &[u8] {
    while let [rest @ .., b'\n' | b'\r'] = line {
        line = rest;
    }
    line
}

fn text_of(line: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(without_end(without_mark(line)))
}

/// Godot ends its banner with a line of one space. More spaces than that are a row of air.
fn is_blank(line: &[u8]) -> bool {
    matches!(without_end(line), b"" | b" ")
}
