//! A game that is another process.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use serde_json::Value;
use tileproof_core::Level;
use tileproof_core::internal::{Answers, Engine, Fault, GameSettings, Request, Session};

use super::lines::{Lines, flood};
use super::protocol::{Requests, quoted, read_answer};
use super::{Host, Player, Shown, Work};
use crate::base::interrupt::interrupted;
use crate::formats::import::{Imported, Importer};
use crate::program::{Door, Event, Process, Program, Talks};
use crate::source::{BAD_LEVEL, SeedError, TIMEOUT};

/// How often a door is looked at while the game starts.
const LOOK_EVERY: Duration = Duration::from_millis(2);

pub(crate) struct GameProgram {
    pub(crate) program: Program,
    /// It talks over a loopback connection, and not over its pipes.
    pub(crate) connects: bool,
    pub(crate) settings: Option<Value>,
    pub(crate) importer: Importer,
}

impl Host for GameProgram {
    fn player<'a>(&'a self, settings: &'a GameSettings) -> Box<dyn Player + 'a> {
        Box::new(RemotePlayer { game: self, settings, link: None })
    }

    fn is_program(&self) -> bool {
        true
    }
}

impl GameProgram {
    fn read_level(&self, level: &Value) -> Result<Shown, SeedError> {
        const ORIGIN: &str = "the game's `level`";
        let imported = match level {
            Value::String(rows) => self.importer.read_any_rows(ORIGIN, rows),
            Value::Object(_) => self.importer.read_output(ORIGIN, &level.to_string()),
            _ => {
                return Err(SeedError::new(
                    BAD_LEVEL,
                    format!("{ORIGIN} must be rows of text as one string, or a JSON level"),
                ));
            }
        };
        imported.map(|Imported { level, remarks, .. }| Some((level, remarks))).map_err(SeedError::bad_level)
    }
}

struct RemotePlayer<'a> {
    game: &'a GameProgram,
    settings: &'a GameSettings,
    /// A process that has given no error so far.
    link: Option<Link<'a>>,
}

impl Player for RemotePlayer<'_> {
    fn play(&mut self, seed: u64, level: Option<&Level>, work: Work<'_>) -> Result<(), SeedError> {
        let (game, settings, shown) = (self.game, self.settings, OnceCell::new());
        let mut link = self.link.take().map_or_else(|| Link::start(game), Ok)?;
        let requests = Requests::new(seed, level, game.settings.as_ref(), &settings.controls);
        let mut talk = Talk { link: &mut link, requests, shown: &shown, was_stopped: false };
        let played = Session::open(&mut talk, settings).map_err(SeedError::from).and_then(|mut session| {
            let shown = shown.get().and_then(Option::as_ref).filter(|_| level.is_none());
            Ok(work(&mut session, shown.map_or(Ok(None), |level| game.read_level(level))?)?)
        });
        let was_stopped = talk.was_stopped;
        match played {
            Ok(()) => self.link = Some(link),
            Err(error) => return Err(SeedError { stderr: link.process.end(), was_stopped, ..error }),
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), SeedError> {
        let Some(mut link) = self.link.take() else { return Ok(()) };
        link.close().map_err(|error| SeedError { stderr: link.process.end(), ..error })
    }
}

impl Drop for RemotePlayer<'_> {
    fn drop(&mut self) {
        self.link.iter_mut().for_each(|link| link.process.let_it_end());
    }
}

/// One process, and what it has printed.
struct Link<'a> {
    process: Process<'a>,
    lines: Lines<'a>,
    timeout: Duration,
}

impl<'a> Link<'a> {
    fn start(GameProgram { program, connects, .. }: &'a GameProgram) -> Result<Self, SeedError> {
        let door = connects.then(Door::open).transpose().map_err(SeedError::cannot_start)?;
        let blanks = door.as_ref().map(Door::blanks).transpose().map_err(SeedError::cannot_start)?;
        let talks = if *connects { Talks::OverAConnection } else { Talks::OverPipes };
        let process =
            program.start(blanks.as_ref().map_or(&[], |blanks| blanks), talks).map_err(SeedError::cannot_start)?;
        let lines = Lines::new(program.banner_end.as_deref().filter(|_| !connects));
        let mut link = Self { process, lines, timeout: program.timeout };
        match door.map_or(Ok(()), |door| link.wait_at(door)) {
            Ok(()) => Ok(link),
            Err(error) => Err(SeedError { stderr: link.process.end(), ..error }),
        }
    }

    fn wait_at(&mut self, mut door: Door) -> Result<(), SeedError> {
        let deadline = Instant::now() + self.timeout;
        let refused = |door: &Door| {
            if door.has_refused { "; a connection without the token as its first line was dropped" } else { "" }
        };
        while Instant::now() < deadline {
            if let Some(stream) = door.let_in() {
                return self.process.talk_over(stream).map_err(SeedError::cannot_start);
            }
            match self.process.next(Instant::now() + LOOK_EVERY) {
                Event::Ended(status) => {
                    return Err(SeedError::crash(
                        &format!("the game ended before it connected{}", refused(&door)),
                        status,
                    ));
                }
                Event::Flooded => return Err(flood("256 MiB of logs")),
                Event::Output(_) | Event::TimedOut => {}
            }
        }
        let message = format!("the game did not connect within {:?} (`game.timeout`){}", self.timeout, refused(&door));
        Err(SeedError::new(TIMEOUT, message))
    }

    /// Waits for more output.
    fn listen(&mut self, deadline: Instant) -> Result<(), SeedError> {
        match self.process.next(deadline) {
            Event::Output(bytes) => self.lines.push(bytes),
            Event::Ended(status) => Err(SeedError::crash("the game ended before it answered", status)),
            Event::Flooded => Err(flood("256 MiB of logs for one seed")),
            Event::TimedOut => {
                let mut message = format!("no answer within {:?} (`game.timeout`); ", self.timeout);
                message += &match self.lines.banner_end {
                    Some(text) => format!("the game never printed `{text}` (`game.banner_end`)"),
                    None => "each request needs one line of JSON, which must be flushed".to_owned(),
                };
                message.extend(self.lines.last_heard().map(|line| format!("; it last printed `{line}`")));
                Err(SeedError::new(TIMEOUT, message))
            }
        }
    }

    /// Nothing says which request an answer is for, so a spare one casts doubt on those before it.
    fn check_nothing_is_left(&mut self) -> Result<(), SeedError> {
        let Some(line) = self.lines.next()? else { return Ok(()) };
        let line = quoted(line, 0);
        Err(Fault::bad_answer(format!("the game printed `{line}` out of turn; answer each request once")).into())
    }

    fn close(&mut self) -> Result<(), SeedError> {
        self.process.close_input();
        let deadline = Instant::now() + self.timeout;
        while let Event::Output(bytes) = self.process.next(deadline) {
            self.lines.push(bytes)?;
        }
        // It may say goodbye, in words or in JSON.
        self.lines.drop_all_but(|line| line == b"{}" || memchr::memmem::find(line, br#""path""#).is_some());
        self.check_nothing_is_left()
    }
}

/// The requests and answers of one seed.
struct Talk<'l, 'a> {
    link: &'l mut Link<'a>,
    requests: Requests<'l>,
    /// The level in the first answer.
    shown: &'l OnceCell<Option<Value>>,
    was_stopped: bool,
}

impl Talk<'_, '_> {
    fn exchange(&mut self, requests: &[Request], answers: &mut Answers) -> Result<(), SeedError> {
        let link = &mut *self.link;
        if interrupted() {
            return Err(SeedError { was_stopped: true, ..SeedError::new("interrupted", "the run was interrupted") });
        } else if self.shown.get().is_none() {
            link.process.forget_log();
        }
        link.process.send(self.requests.lines(requests));
        for request in requests {
            let mut deadline = None;
            let level = loop {
                match link.lines.next()? {
                    Some(line) => break read_answer(line, request, answers)?,
                    None => link.listen(*deadline.get_or_insert_with(|| Instant::now() + link.timeout))?,
                }
            };
            self.shown.get_or_init(|| level);
        }
        link.check_nothing_is_left()
    }
}

impl Engine for Talk<'_, '_> {
    fn is_remote(&self) -> bool {
        true
    }

    fn ask(&mut self, requests: &[Request], answers: &mut Answers) -> Result<(), Fault> {
        self.exchange(requests, answers).map_err(|SeedError { kind, message, was_stopped, .. }| {
            self.was_stopped = was_stopped;
            Fault { kind, message }
        })
    }
}
