//! Each program leads a process group. A second tileproof process is told of these over a pipe, and kills
//! those that are left when the pipe closes.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Streams;

/// The only argument of the second process.
const ROLE: &str = "--reap-generators";

/// Another program that links this library would not know the role.
static IS_TILEPROOF: AtomicBool = AtomicBool::new(false);

/// Does the second process's work if this is one, and says whether it was. For the start of `main`.
pub(crate) fn take_role() -> bool {
    if std::env::args_os().nth(1).is_none_or(|argument| argument != ROLE) {
        IS_TILEPROOF.store(true, Ordering::Relaxed);
        return false;
    }
    let mut groups = BTreeSet::new();
    for line in io::stdin().lines().map_while(Result::ok) {
        match line.split_at_checked(1).and_then(|(sign, id)| Some((sign, id.parse::<u32>().ok()?))) {
            Some(("+", id)) => _ = groups.insert(id),
            Some((_, id)) => _ = groups.remove(&id),
            None => {}
        }
    }
    groups.into_iter().for_each(kill_group);
    true
}

/// The second process, started with the first program.
#[derive(Default)]
pub(crate) struct Reaper(OnceLock<Option<Child>>);

impl Reaper {
    pub(in crate::program) fn spawn(&self, mut command: Command) -> io::Result<(Group<'_>, Streams)> {
        self.0.get_or_init(|| {
            let own = std::env::current_exe().ok().filter(|_| IS_TILEPROOF.load(Ordering::Relaxed))?;
            let mut command = Command::new(own);
            command.arg(ROLE).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            command.process_group(0).spawn().ok()
        });
        let mut leader = command.process_group(0).spawn()?;
        self.tell('+', leader.id());
        let streams = (leader.stdin.take(), leader.stdout.take(), leader.stderr.take());
        Ok((Group { leader, reaper: self }, streams))
    }

    fn tell(&self, sign: char, group: u32) {
        if let Some(mut pipe) = self.0.get().and_then(|child| child.as_ref()?.stdin.as_ref()) {
            // Without it, programs are still ended by every exit but a kill.
            _ = pipe.write_all(format!("{sign}{group}\n").as_bytes());
        }
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        // Waiting closes its input first.
        _ = self.0.take().flatten().map(|mut child| child.wait());
    }
}

/// Dropping it kills whatever is left of it.
pub(in crate::program) struct Group<'r> {
    leader: Child,
    reaper: &'r Reaper,
}

impl Group<'_> {
    /// Of the program itself, once it has ended.
    pub(in crate::program) fn status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok().flatten()
    }
}

impl Drop for Group<'_> {
    fn drop(&mut self) {
        kill_group(self.leader.id());
        _ = self.leader.kill();
        self.reaper.tell('-', self.leader.id());
        _ = self.leader.wait();
    }
}

fn kill_group(leader: u32) {
    // Group 1 would stand for every process.
    let group = i32::try_from(leader).ok().filter(|&id| id > 1).and_then(Pid::from_raw);
    _ = group.map(|group| kill_process_group(group, Signal::KILL));
}

/// By a signal, or as a shell reports one.
pub(crate) fn was_told_to_stop(status: ExitStatus) -> bool {
    matches!(status.signal().or(status.code().map(|code| code - 128)), Some(SIGINT | SIGTERM))
}
