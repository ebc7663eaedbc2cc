//! Waits on a child's standard output and error together, for a limited time.

#[cfg(unix)]
pub(super) use polled::Pipes;
#[cfg(not(unix))]
pub(super) use threaded::Pipes;

const READ_BYTES: usize = 1 << 16;

/// On the caller's own thread, since a hand-over would double the delay of each answer.
#[cfg(unix)]
mod polled {
    use std::os::fd::OwnedFd;
    use std::process::Child;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::Errno;

    pub(in super::super) struct Pipes([Option<OwnedFd>; 2]);

    impl Pipes {
        pub(in super::super) fn of(child: &mut Child) -> Self {
            // A program that never reads its seeds must not block the one who sends them.
            _ = child.stdin.as_ref().map(|input| rustix::io::ioctl_fionbio(input, true));
            Self([child.stdout.take().map(Into::into), child.stderr.take().map(Into::into)])
        }

        pub(in super::super) fn are_closed(&self) -> bool {
            self.0.iter().all(Option::is_none)
        }

        /// Appends what has come to the output and the errors. Says whether a pipe gave anything, its end included.
        pub(in super::super) fn read(&mut self, wait: Duration, into: [&mut Vec<u8>; 2]) -> bool {
            let mut open: Vec<_> = self.0.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
            if open.is_empty() {
                return false;
            }
            match poll(&mut open, Timespec::try_from(wait).ok().as_ref()) {
                Err(Errno::INTR) => return true,
                Ok(0) | Err(_) => return false,
                Ok(_) => {}
            }
            let mut events = open.iter().map(PollFd::revents);
            let ready = self.0.each_ref().map(|pipe| pipe.is_some() && events.next().is_some_and(|it| !it.is_empty()));
            for ((slot, bytes), is_ready) in self.0.iter_mut().zip(into).zip(ready) {
                let Some(pipe) = slot.as_ref().filter(|_| is_ready) else { continue };
                bytes.reserve(super::READ_BYTES);
                if !matches!(rustix::io::read(pipe, rustix::buffer::spare_capacity(bytes)), Ok(1..) | Err(Errno::INTR))
                {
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
    use std::io::Read;
    use std::process::Child;
    use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
    use std::time::Duration;

    pub(in super::super) struct Pipes {
        chunks: Receiver<(usize, Vec<u8>)>,
        are_closed: bool,
    }

    fn forward(index: usize, pipe: Option<impl Read + Send + 'static>, chunks: SyncSender<(usize, Vec<u8>)>) {
        let Some(mut pipe) = pipe else { return };
        std::thread::spawn(move || {
            let mut bytes = vec![0; super::READ_BYTES];
            while let Ok(count @ 1..) = pipe.read(&mut bytes)
                && chunks.send((index, bytes[..count].to_vec())).is_ok()
            {}
        });
    }

    impl Pipes {
        pub(in super::super) fn of(child: &mut Child) -> Self {
            let (sender, chunks) = sync_channel(4);
            forward(0, child.stdout.take(), sender.clone());
            forward(1, child.stderr.take(), sender);
            Self { chunks, are_closed: false }
        }

        pub(in super::super) fn are_closed(&self) -> bool {
            self.are_closed
        }

        pub(in super::super) fn read(&mut self, wait: Duration, into: [&mut Vec<u8>; 2]) -> bool {
            let chunk = self.chunks.recv_timeout(wait);
            self.are_closed = chunk == Err(RecvTimeoutError::Disconnected);
            chunk.map(|(index, bytes)| into[index].extend(bytes)).is_ok()
        }
    }
}
