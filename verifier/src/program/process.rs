//! A child process that cannot block its caller past a deadline, nor outlive it.

use std::io;
use std::net::TcpStream;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::group::{Group, Reaper};
use super::pipes::Pipes;
use crate::base::input::MAX_INPUT_BYTES;

const TAIL_BYTES: usize = 2048;
const TAIL_LINES: usize = 12;

/// A pipe stays open while any descendant holds it, so the process itself is looked at this often.
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// How long a program has to end by itself in a run that is cut short.
const EXIT_GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Talks {
    /// It only prints.
    OneWay,
    OverPipes,
    /// Once [`Process::talk_over`] has it. Its standard output is then a log, like its standard error.
    OverAConnection,
}

pub(crate) enum Event<'a> {
    Output(&'a [u8]),
    Ended(ExitStatus),
    TimedOut,
    /// There is no end to its standard error.
    Flooded,
}

pub(crate) struct Process<'r> {
    /// Nothing once it is killed.
    group: Option<Group<'r>>,
    pipes: Pipes,
    output: Vec<u8>,
    /// The end of its standard error, and the length of the whole, since it was last forgotten.
    errors: Vec<u8>,
    error_bytes: u64,
    status: Option<ExitStatus>,
}

impl<'r> Process<'r> {
    pub(super) fn start(mut command: Command, talks: Talks, reaper: &'r Reaper) -> io::Result<Self> {
        command.stdin(if talks == Talks::OverPipes { Stdio::piped() } else { Stdio::null() });
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, streams) = reaper.spawn(command)?;
        let pipes = Pipes::of(streams, talks != Talks::OverAConnection);
        Ok(Self { group: Some(group), pipes, output: Vec::new(), errors: Vec::new(), error_bytes: 0, status: None })
    }

    pub(crate) fn talk_over(&mut self, stream: TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        self.pipes.talk_over(stream)
    }

    /// What does not fit in the pipe now is sent while its answers are waited for.
    pub(crate) fn send(&mut self, bytes: Vec<u8>) {
        self.pipes.send(bytes);
    }

    pub(crate) fn close_input(&mut self) {
        self.pipes.close_input();
    }

    /// Closes its input, and gives it a moment.
    pub(crate) fn let_it_end(&mut self) {
        self.close_input();
        let deadline = Instant::now() + EXIT_GRACE;
        while let Event::Output(_) = self.next(deadline) {}
    }

    /// What it has printed since the last event.
    pub(crate) fn unasked_output(&mut self) -> &[u8] {
        self.receive(Duration::ZERO);
        self.forget_log();
        &self.output
    }

    /// So that one seed's error does not quote another's.
    pub(crate) fn forget_log(&mut self) {
        self.errors.clear();
        self.error_bytes = 0;
    }

    pub(crate) fn next(&mut self, deadline: Instant) -> Event<'_> {
        let mut pause = Duration::from_micros(20);
        loop {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { return Event::TimedOut };
            let is_active = self.receive(left.min(LOOK_EVERY));
            if !self.output.is_empty() {
                return Event::Output(&self.output);
            } else if self.error_bytes > MAX_INPUT_BYTES {
                return Event::Flooded;
            } else if let Some(status) = self.status.filter(|_| !is_active && !self.pipes.may_have_more()) {
                return Event::Ended(status);
            } else if is_active {
                continue;
            }
            if let Some(status) = self.group.as_mut().and_then(Group::status) {
                (self.status, self.group) = (Some(status), None);
            } else if self.pipes.are_closed() {
                std::thread::sleep(pause.min(left));
                pause = LOOK_EVERY.min(pause * 2);
            }
        }
    }

    /// Whether anything happened on a pipe within `wait`.
    fn receive(&mut self, wait: Duration) -> bool {
        self.output.clear();
        let known = self.errors.len();
        let is_active = self.pipes.read(wait, [&mut self.output, &mut self.errors]);
        self.error_bytes += (self.errors.len() - known) as u64;
        self.errors.drain(..self.errors.len().saturating_sub(TAIL_BYTES));
        is_active
    }

    /// Ends it, and gives the last lines of its standard error.
    pub(crate) fn end(mut self) -> Option<String> {
        self.group = None;
        let killed = Instant::now();
        while self.receive(LOOK_EVERY) && killed.elapsed() < LOOK_EVERY
            || self.pipes.may_have_more() && killed.elapsed() < EXIT_GRACE
        {}
        let text = String::from_utf8_lossy(&self.errors);
        let lines: Vec<_> = text.trim_end().lines().collect();
        Some(lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")).filter(|tail| !tail.is_empty())
    }
}
