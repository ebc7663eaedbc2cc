//! Each program is in a job object from before its first instruction. Windows kills a job when its last handle closes.

use std::io;
use std::marker::PhantomData;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use super::Streams;

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;

/// No second process is needed.
pub(crate) fn take_role() -> bool {
    false
}

#[derive(Default)]
pub(crate) struct Reaper(());

impl Reaper {
    pub(in crate::program) fn spawn(&self, command: Command) -> io::Result<(Group<'_>, Streams)> {
        // A process group of its own does not hear Ctrl-C, so it can finish its seed.
        let flags = CreationFlags(CREATE_NEW_PROCESS_GROUP);
        let mut job = CommandWrap::from(command).wrap(flags).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let streams = (job.stdin().take(), job.stdout().take(), job.stderr().take());
        Ok((Group { job, reaper: PhantomData }, streams))
    }
}

/// Dropping it kills whatever is left of it.
pub(in crate::program) struct Group<'r> {
    job: Box<dyn ChildWrapper>,
    reaper: PhantomData<&'r Reaper>,
}

impl Group<'_> {
    /// Of the program itself, once it has ended.
    pub(in crate::program) fn status(&mut self) -> Option<ExitStatus> {
        self.job.inner_mut().try_wait().ok().flatten()
    }
}

impl Drop for Group<'_> {
    fn drop(&mut self) {
        _ = self.job.kill();
    }
}

/// By Ctrl-Break, or the closing of its console.
pub(crate) fn was_told_to_stop(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
}
