//! Cuts what a game prints into answers.

use tileproof_core::internal::Fault;

use super::protocol::quoted;
use crate::base::input::without_mark;
use crate::source::{FLOOD, SeedError};

const MAX_LINE_BYTES: usize = 64 << 20;
/// Of a banner, or empty ones.
const MAX_SKIPPED_LINES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Lines<'a> {
    /// Until a line with this text has gone by.
    pub(super) banner_end: Option<&'a str>,
    /// Before the first answer, lines that are no JSON are taken for a banner.
    has_answered: bool,
    bytes: Vec<u8>,
    /// Where the next line starts, and how far it has been searched for its end.
    start: usize,
    searched: usize,
    skipped: usize,
    last_skipped: Option<String>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(banner_end: Option<&'a str>) -> Self {
        Self { banner_end, ..Self::default() }
    }

    pub(super) fn push(&mut self, bytes: &[u8]) -> Result<(), SeedError> {
        self.bytes.drain(..self.start);
        (self.searched, self.start) = (self.searched - self.start, 0);
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > MAX_LINE_BYTES { Err(flood("64 MiB on a line")) } else { Ok(()) }
    }

    /// The next answer, once it is whole.
    pub(super) fn next(&mut self) -> Result<Option<&[u8]>, SeedError> {
        while let Some(length) = memchr::memchr(b'\n', &self.bytes[self.searched..]) {
            self.searched += length + 1;
            let line = &self.bytes[std::mem::replace(&mut self.start, self.searched)..self.searched];
            let line = without_mark(line).trim_ascii();
            if let Some(text) = self.banner_end {
                self.banner_end = self.banner_end.filter(|_| !String::from_utf8_lossy(line).contains(text));
            } else if line.starts_with(b"{") {
                (self.has_answered, self.skipped, self.last_skipped) = (true, 0, None);
                return Ok(Some(line));
            } else if self.has_answered && !line.is_empty() {
                let line = quoted(line, 0);
                let message = format!("the game printed `{line}`, which is no answer; write logs to standard error");
                return Err(Fault::bad_answer(message).into());
            }
            self.skipped += 1;
            self.last_skipped = if line.is_empty() { self.last_skipped.take() } else { Some(quoted(line, 0)) };
            if self.skipped > MAX_SKIPPED_LINES {
                return Err(flood("65,536 lines that are no answers"));
            }
        }
        self.searched = self.bytes.len();
        Ok(None)
    }

    /// Of the lines that have not been taken yet.
    pub(super) fn drop_all_but(&mut self, is_kept: impl Fn(&[u8]) -> bool) {
        let lines = self.bytes[self.start..].split_inclusive(|&byte| byte == b'\n');
        self.bytes = lines.filter(|line| is_kept(line.trim_ascii())).flatten().copied().collect();
        (self.start, self.searched) = (0, 0);
    }

    /// For a message about an answer that never came.
    pub(super) fn last_heard(&self) -> Option<String> {
        Some(quoted(self.bytes[self.start..].trim_ascii(), 0))
            .filter(|rest| !rest.is_empty())
            .or_else(|| self.last_skipped.clone())
    }
}

pub(super) fn flood(limit: &str) -> SeedError {
    SeedError::new(FLOOD, format!("the game printed more than the limit of {limit}"))
}
