//! Levels from a user's own program.

mod answer;

use std::process::ExitStatus;
use std::time::Instant;

use tileproof_core::{Level, Scratch};

use self::answer::{Answer, Flood};
use super::{BAD_LEVEL, FLOOD, Made, Observer, SeedError, Source, TIMEOUT, Worker};
use crate::base::{input, printable};
use crate::formats::import::{Imported, Importer};
use crate::program::{Event, Process, Program, Talks};

/// What stands for the seed in the arguments of `run`.
pub(crate) const SEED: &str = "{seed}";

/// What messages call a program's level.
const ORIGIN: &str = "output";

pub(crate) struct CommandSource {
    pub(crate) program: Program,
    /// One process answers many seeds.
    pub(crate) serves: bool,
    pub(crate) importer: Importer,
}

impl Source for CommandSource {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(CommandWorker { source: self, server: None })
    }

    fn is_program(&self) -> bool {
        true
    }
}

struct CommandWorker<'s> {
    source: &'s CommandSource,
    /// A process that has answered every seed so far.
    server: Option<Session<'s>>,
}

impl Worker for CommandWorker<'_> {
    fn level(&mut self, seed: u64, level: &mut Level, _: &mut Scratch, _: Observer<'_>) -> Made {
        let mut session = self.server.take().map_or_else(|| Session::start(self.source, seed), Ok)?;
        match if self.source.serves { session.ask(seed) } else { session.run_to_end(seed) } {
            Ok(imported) => {
                *level = imported.level;
                self.server = self.source.serves.then_some(session);
                Ok(imported.remarks)
            }
            Err(error) => Err(SeedError { stderr: session.process.end(), ..error }),
        }
    }

    fn close(&mut self) -> Result<(), SeedError> {
        let Some(mut session) = self.server.take() else { return Ok(()) };
        session.close().map_err(|error| SeedError { stderr: session.process.end(), ..error })
    }
}

impl Drop for CommandWorker<'_> {
    fn drop(&mut self) {
        self.server.iter_mut().for_each(|session| session.process.let_it_end());
    }
}

/// One process, and what it has printed.
struct Session<'s> {
    source: &'s CommandSource,
    process: Process<'s>,
    answer: Answer<'s>,
    /// The first seed that it was asked for, once it has answered.
    first_seed: Option<u64>,
}

impl<'s> Session<'s> {
    fn start(source: &'s CommandSource, seed: u64) -> Result<Self, SeedError> {
        let talks = if source.serves { Talks::OverPipes } else { Talks::OneWay };
        let process = source.program.start(&[(SEED, seed.to_string())], talks).map_err(SeedError::cannot_start)?;
        let answer = Answer::new(&source.importer, source.program.banner_end.as_deref(), source.serves);
        Ok(Self { source, process, answer, first_seed: None })
    }

    /// Answers carry no seed, so one too many shifts all that follow, and it may show only many seeds later.
    fn unasked(&self) -> SeedError {
        let doubt = match self.first_seed {
            Some(first) => format!(", so the levels of this process from seed {first} on may be those of other seeds"),
            None => String::new(),
        };
        let cause = "the program printed a level that was not asked for";
        SeedError::new(BAD_LEVEL, format!("{cause}{doubt}; answer each seed once, with no empty line inside a level"))
    }

    /// A server that is one answer behind is still making the last one, so it gets the time of a seed to end in.
    fn close(&mut self) -> Result<(), SeedError> {
        self.process.close_input();
        let deadline = Instant::now() + self.source.program.timeout;
        while let Event::Output(bytes) = self.process.next(deadline) {
            self.answer.push(bytes)?;
        }
        if self.answer.ends_with_level() { Err(self.unasked()) } else { Ok(()) }
    }

    fn ask(&mut self, seed: u64) -> Result<Imported, SeedError> {
        if self.first_seed.is_some() {
            self.answer.push(self.process.unasked_output())?;
            if self.answer.has_level_left() {
                return Err(self.unasked());
            }
        }
        self.process.send(format!("{seed}\n").into_bytes());
        let deadline = Instant::now() + self.source.program.timeout;
        let bytes = loop {
            if let Some(status) = self.listen(deadline)? {
                return Err(SeedError::crash("the program ended before it answered", status));
            }
            if let Some(bytes) = self.answer.take_served()? {
                break bytes;
            }
        };
        if self.answer.has_level_left() {
            return Err(self.unasked());
        }
        self.first_seed.get_or_insert(seed);
        self.read(seed, &bytes)
    }

    fn run_to_end(&mut self, seed: u64) -> Result<Imported, SeedError> {
        let deadline = Instant::now() + self.source.program.timeout;
        loop {
            match self.listen(deadline)? {
                None => self.answer.scan()?,
                Some(status) if status.success() => break,
                Some(status) => return Err(SeedError::crash("the program failed", status)),
            }
        }
        let bytes = self.answer.take_all().map_err(|cause| SeedError::new(BAD_LEVEL, cause))?;
        self.read(seed, &bytes)
    }

    /// Waits for more output, or else for the end of the process.
    fn listen(&mut self, deadline: Instant) -> Result<Option<ExitStatus>, SeedError> {
        match self.process.next(deadline) {
            Event::Output(bytes) => Ok(self.answer.push(bytes).map(|()| None)?),
            Event::Ended(status) => Ok(Some(status)),
            Event::Flooded => Err(Flood("256 MiB to standard error").into()),
            Event::TimedOut => {
                let limit = format!("within {:?} (`generator.timeout`)", self.source.program.timeout);
                let mut message = if self.source.serves {
                    format!("no answer {limit}; a text level ends with an empty line, and output must be flushed")
                } else {
                    format!("the program did not end {limit}")
                };
                if let Some(line) = self.answer.last_line() {
                    message += &format!("; its last line was `{}`", printable(&line));
                }
                Err(SeedError::new(TIMEOUT, message))
            }
        }
    }

    fn read(&self, seed: u64, bytes: &[u8]) -> Result<Imported, SeedError> {
        let read = |text: String| self.source.importer.read_output(ORIGIN, &text);
        let imported = input::decode(ORIGIN.as_ref(), bytes).and_then(read).map_err(SeedError::bad_level)?;
        // JavaScript and GDScript round larger numbers.
        const EXACT_IN_JSON: u64 = 1 << 53;
        match imported.seed.filter(|&said| self.source.serves && said != seed && seed < EXACT_IN_JSON) {
            Some(said) => Err(SeedError::new(BAD_LEVEL, format!("the answer says that it is for seed {said}"))),
            None => Ok(imported),
        }
    }
}

impl From<Flood> for SeedError {
    fn from(Flood(limit): Flood) -> Self {
        Self::new(FLOOD, format!("the program printed more than the limit of {limit} for one seed"))
    }
}
