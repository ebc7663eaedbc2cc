//! With a thread for each pipe, since Windows cannot poll one.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use crate::program::group::Streams;

/// 0 for answers or 1 for the log, and bytes. None at all mean the end of a pipe.
type Chunk = (usize, Vec<u8>);

pub(in crate::program) struct Pipes {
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
    pub(in crate::program) fn of((stdin, stdout, stderr): Streams, answers_on_stdout: bool) -> Self {
        let input = stdin.map(|pipe| writer(pipe, drop));
        let mut pipes = Self { chunks: sync_channel(4), open: 0, input };
        stdout.into_iter().for_each(|pipe| pipes.forward(usize::from(!answers_on_stdout), pipe));
        stderr.into_iter().for_each(|pipe| pipes.forward(1, pipe));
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

    pub(in crate::program) fn talk_over(&mut self, stream: TcpStream) -> io::Result<()> {
        stream.set_nonblocking(false)?;
        self.input = Some(writer(stream.try_clone()?, |stream| _ = stream.shutdown(Shutdown::Write)));
        self.forward(0, stream);
        Ok(())
    }

    /// They are dropped if the program has stopped reading.
    pub(in crate::program) fn send(&mut self, bytes: Vec<u8>) {
        _ = self.input.as_ref().map(|input| input.try_send(bytes));
    }

    pub(in crate::program) fn close_input(&mut self) {
        self.input = None;
    }

    pub(in crate::program) fn are_closed(&self) -> bool {
        self.open == 0
    }

    /// A thread can be slow to pass on the last of a level. Nothing outlives a job, so each pipe's end does come.
    pub(in crate::program) fn may_have_more(&self) -> bool {
        !self.are_closed()
    }

    pub(in crate::program) fn read(&mut self, wait: Duration, into: [&mut Vec<u8>; 2]) -> bool {
        let wait = if self.are_closed() { Duration::ZERO } else { wait };
        let Ok((index, bytes)) = self.chunks.1.recv_timeout(wait) else { return false };
        self.open -= usize::from(bytes.is_empty());
        into[index].extend(bytes);
        true
    }
}
