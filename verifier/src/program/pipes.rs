//! Writes to a child and reads from it at once, for a limited time, so that neither side can block the other.

#[cfg(unix)]
pub(super) use polled::Pipes;
#[cfg(not(unix))]
pub(super) use threaded::Pipes;

const READ_BYTES: usize = 1 << 16;

/// On the caller's own thread, since a hand-over would double the delay of each answer.
#[cfg(unix)]
mod polled {
    use std::io;
    use std::net::TcpStream;
    use std::os::fd::OwnedFd;
    use std::process::Child;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::Errno;

    pub(in super::super) struct Pipes {
        /// Its answers, its standard error, and its standard output if the answers come over a connection.
        outputs: [Option<OwnedFd>; 3],
        input: Option<OwnedFd>,
        unsent: Vec<u8>,
    }

    impl Pipes {
        pub(in super::super) fn of(child: &mut Child, answers_on_stdout: bool) -> Self {
            let input = child.stdin.take().map(OwnedFd::from);
            _ = input.as_ref().map(|input| rustix::io::ioctl_fionbio(input, true));
            let mut outputs = [None, child.stderr.take().map(Into::into), None];
            outputs[if answers_on_stdout { 0 } else { 2 }] = child.stdout.take().map(Into::into);
            Self { outputs, input, unsent: Vec::new() }
        }

        pub(in super::super) fn talk_over(&mut self, stream: TcpStream) -> io::Result<()> {
            stream.set_nonblocking(true)?;
            (self.input, self.outputs[0]) = (Some(stream.try_clone()?.into()), Some(stream.into()));
            Ok(())
        }

        /// What is left of earlier bytes is dropped, or a program that answers without reading would fill the memory.
        pub(in super::super) fn send(&mut self, bytes: Vec<u8>) {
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

        pub(in super::super) fn close_input(&mut self) {
            // A connection is also held as an output, so dropping this end would not close it.
            _ = self.input.take().map(|input| rustix::net::shutdown(input, rustix::net::Shutdown::Write));
        }

        pub(in super::super) fn are_closed(&self) -> bool {
            self.outputs.iter().all(Option::is_none)
        }

        /// Appends what has come to the answers and the log. Says whether a pipe gave or took anything, its end included.
        pub(in super::super) fn read(&mut self, wait: Duration, into: [&mut Vec<u8>; 2]) -> bool {
            let input =
                self.input.iter().filter(|_| !self.unsent.is_empty()).map(|pipe| PollFd::new(pipe, PollFlags::OUT));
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
}

/// Windows cannot poll a pipe.
#[cfg(not(unix))]
mod threaded {
    use std::io::{self, Read, Write};
    use std::net::{Shutdown, TcpStream};
    use std::process::Child;
    use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
    use std::time::Duration;

    /// 0 for answers or 1 for the log, and bytes. None at all mean the end of a pipe.
    type Chunk = (usize, Vec<u8>);

    pub(in super::super) struct Pipes {
        chunks: (SyncSender<Chunk>, Receiver<Chunk>),
        open: usize,
        input: Option<SyncSender<Vec<u8>>>,
    }

    fn writer<W: Write + Send + 'static>(mut pipe: W, close: fn(W)) -> SyncSender<Vec<u8>> {
        let (sender, batches) = sync_channel::<Vec<u8>>(1);
        std::thread::spawn(move || {
            _ = batches.iter().try_for_each(|bytes| pipe.write_all(&bytes));
            close(pipe);
        });
        sender
    }

    impl Pipes {
        pub(in super::super) fn of(child: &mut Child, answers_on_stdout: bool) -> Self {
            let input = child.stdin.take().map(|pipe| writer(pipe, drop));
            let mut pipes = Self { chunks: sync_channel(4), open: 0, input };
            child.stdout.take().into_iter().for_each(|pipe| pipes.forward(usize::from(!answers_on_stdout), pipe));
            child.stderr.take().into_iter().for_each(|pipe| pipes.forward(1, pipe));
            pipes
        }

        fn forward(&mut self, index: usize, mut pipe: impl Read + Send + 'static) {
            let chunks = self.chunks.0.clone();
            self.open += 1;
            std::thread::spawn(move || {
                let mut bytes = vec![0; super::READ_BYTES];
                while let count = pipe.read(&mut bytes).unwrap_or(0)
                    && chunks.send((index, bytes[..count].to_vec())).is_ok()
                    && count > 0
                {}
            });
        }

        pub(in super::super) fn talk_over(&mut self, stream: TcpStream) -> io::Result<()> {
            stream.set_nonblocking(false)?;
            self.input = Some(writer(stream.try_clone()?, |stream| _ = stream.shutdown(Shutdown::Write)));
            self.forward(0, stream);
            Ok(())
        }

        /// They are dropped if the program has stopped reading.
        pub(in super::super) fn send(&mut self, bytes: Vec<u8>) {
            _ = self.input.as_ref().map(|input| input.try_send(bytes));
        }

        pub(in super::super) fn close_input(&mut self) {
            self.input = None;
        }

        pub(in super::super) fn are_closed(&self) -> bool {
            self.open == 0
        }

        pub(in super::super) fn read(&mut self, wait: Duration, into: [&mut Vec<u8>; 2]) -> bool {
            let wait = if self.are_closed() { Duration::ZERO } else { wait };
            let Ok((index, bytes)) = self.chunks.1.recv_timeout(wait) else { return false };
            self.open -= usize::from(bytes.is_empty());
            into[index].extend(bytes);
            true
        }
    }
}
