//! On the caller's own thread, since a hand-over would double the delay of each answer.

use std::io;
use std::net::TcpStream;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use crate::program::group::Streams;

pub(in crate::program) struct Pipes {
    /// Its answers, its standard error, and its standard output if the answers come over a connection.
    outputs: [Option<OwnedFd>; 3],
    input: Option<OwnedFd>,
    unsent: Vec<u8>,
}

impl Pipes {
    pub(in crate::program) fn of((stdin, stdout, stderr): Streams, answers_on_stdout: bool) -> Self {
        let input = stdin.map(OwnedFd::from);
        _ = input.as_ref().map(|input| rustix::io::ioctl_fionbio(input, true));
        let mut outputs = [None, stderr.map(Into::into), None];
        outputs[if answers_on_stdout { 0 } else { 2 }] = stdout.map(Into::into);
        Self { outputs, input, unsent: Vec::new() }
    }

    pub(in crate::program) fn talk_over(&mut self, stream: TcpStream) -> io::Result<()> {
        stream.set_nonblocking(true)?;
        (self.input, self.outputs[0]) = (Some(stream.try_clone()?.into()), Some(stream.into()));
        Ok(())
    }

    /// What is left of earlier bytes is dropped, or a program that answers without reading would fill the memory.
    pub(in crate::program) fn send(&mut self, bytes: Vec<u8>) {
        self.unsent = bytes;
        self.write();
    }

    fn write(&mut self) {
        match self.input.as_ref().map(|input| rustix::io::write(input, &self.unsent)) {
            Some(Ok(count)) => _ = self.unsent.drain(..count),
            Some(Err(Errno::AGAIN | Errno::INTR)) => {}
            // The caller finds out from the exit or the time-out that follows.
            _ => self.unsent.clear(),
        }
    }

    pub(in crate::program) fn close_input(&mut self) {
        // A connection is also held as an output, so dropping this end would not close it.
        _ = self.input.take().map(|input| rustix::net::shutdown(input, rustix::net::Shutdown::Write));
    }

    pub(in crate::program) fn are_closed(&self) -> bool {
        self.outputs.iter().all(Option::is_none)
    }

    /// After a read that found nothing, from a program that has ended. Here a read finds all that was written.
    pub(in crate::program) fn may_have_more(&self) -> bool {
        false
    }

    /// Appends what has come to the answers and the log. Says whether a pipe gave or took anything, its end included.
    pub(in crate::program) fn read(&mut self, wait: Duration, into: [&mut Vec<u8>; 2]) -> bool {
        let input = self.input.iter().filter(|_| !self.unsent.is_empty()).map(|pipe| PollFd::new(pipe, PollFlags::OUT));
        let mut open: Vec<_> =
            self.outputs.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).chain(input).collect();
        if open.is_empty() {
            return false;
        }
        match poll(&mut open, Timespec::try_from(wait).ok().as_ref()) {
            Err(Errno::INTR) => return true,
            Ok(0) | Err(_) => return false,
            Ok(_) => {}
        }
        let mut events = open.iter().map(|pipe| !pipe.revents().is_empty());
        let ready = self.outputs.each_ref().map(|pipe| pipe.is_some() && events.next() == Some(true));
        if events.next() == Some(true) {
            self.write();
        }
        for (index, slot) in self.outputs.iter_mut().enumerate() {
            let Some(pipe) = slot.as_ref().filter(|_| ready[index]) else { continue };
            let bytes = &mut *into[index.min(1)];
            bytes.reserve(super::READ_BYTES);
            let count = rustix::io::read(pipe, rustix::buffer::spare_capacity(bytes));
            if !matches!(count, Ok(1..) | Err(Errno::INTR | Errno::AGAIN)) {
                *slot = None;
            }
        }
        true
    }
}
