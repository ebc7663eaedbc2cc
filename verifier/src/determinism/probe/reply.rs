//! Reading a reply. One that is cut short, or that skips a seed, is an error and never an agreement.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};

use tileproof_core::Digest;

use super::lines::{FAREWELL, GREETING};
use crate::base::{Seeds, printable};
use crate::determinism::LASTING_ERRORS;

pub(crate) struct Reply(pub(super) File);

#[derive(PartialEq, Eq)]
pub(crate) enum Outcome {
    Map(Digest),
    /// One of the `LASTING_ERRORS`.
    NoMap(&'static str),
    Fault(String),
}

pub(crate) struct SeedLine {
    pub(crate) seed: u64,
    pub(crate) outcome: Outcome,
    /// After a map, its verdict and witness; after an error, its message.
    pub(crate) rest: String,
}

impl Reply {
    /// The lines between the greeting and the farewell. Each call starts over, and spoils the last one's.
    pub(crate) fn lines(&self) -> Result<impl Iterator<Item = Result<String, String>>, String> {
        let unreadable = |cause| format!("its reply cannot be read: {cause}");
        (&self.0).rewind().map_err(unreadable)?;
        let mut lines = BufReader::new(&self.0).lines();
        if lines.next().and_then(Result::ok).is_none_or(|first| first != GREETING) {
            return Err("it does not answer as a tileproof does".to_owned());
        }
        let lines = lines.map(move |line| line.map_err(unreadable)).chain([Err("its reply is cut short".to_owned())]);
        Ok(lines.take_while(|line| line.as_deref() != Ok(FAREWELL)))
    }

    /// One line for each of `seeds`, which are the ones asked for or the lowest of those.
    pub(crate) fn seed_lines(&self, seeds: &Seeds) -> Result<impl Iterator<Item = Result<SeedLine, String>>, String> {
        let mut lines = self.lines()?;
        Ok(seeds.iter().map(move |seed| {
            let line = lines.next().unwrap_or_else(|| Ok(FAREWELL.to_owned()))?;
            SeedLine::parse(&line, seed).ok_or_else(|| {
                format!("its reply has `{}` in place of seed {seed}", printable(&line[..line.floor_char_boundary(80)]))
            })
        }))
    }
}

impl SeedLine {
    fn parse(line: &str, seed: u64) -> Option<Self> {
        let mut words = line.splitn(3, ' ');
        words.next().filter(|first| first.parse() == Ok(seed))?;
        let word = words.next()?;
        let outcome = match (blake3::Hash::from_hex(word), LASTING_ERRORS.into_iter().find(|kind| *kind == word)) {
            (Ok(hash), _) => Outcome::Map(Digest(hash.into())),
            (_, Some(kind)) => Outcome::NoMap(kind),
            _ => Outcome::Fault(word.to_owned()),
        };
        Some(Self { seed, outcome, rest: words.next().unwrap_or_default().to_owned() })
    }

    pub(crate) fn is_map(&self) -> bool {
        matches!(self.outcome, Outcome::Map(_))
    }

    /// `a map`, or the error.
    pub(crate) fn described(&self) -> String {
        match &self.outcome {
            Outcome::Map(_) => "a map".to_owned(),
            Outcome::NoMap(kind) => format!("{kind} ({})", self.rest),
            Outcome::Fault(kind) => format!("{kind} ({})", self.rest),
        }
    }
}
