//! A user's own program, be it a generator or a game: how it is started, heard and ended.

mod find;
mod group;
mod pipes;
mod process;
mod socket;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub(crate) use find::find_program;
use group::Reaper;
pub(crate) use group::{take_role, was_told_to_stop};
pub(crate) use process::{Event, Process, Talks};
pub(crate) use socket::{Door, PORT, TOKEN};

pub(crate) struct Program {
    pub(crate) file: OsString,
    pub(crate) arguments: Vec<String>,
    pub(crate) folder: PathBuf,
    pub(crate) timeout: Duration,
    /// Text on the last line of its start-up banner.
    pub(crate) banner_end: Option<String>,
    pub(crate) reaper: Reaper,
}

impl Program {
    /// In its arguments, the first of each pair of `blanks` stands for the second.
    pub(crate) fn start(&self, blanks: &[(&str, String)], talks: Talks) -> io::Result<Process<'_>> {
        let filled =
            |argument: &String| blanks.iter().fold(argument.clone(), |text, (blank, value)| text.replace(blank, value));
        let mut command = Command::new(&self.file);
        command.args(self.arguments.iter().map(filled)).current_dir(&self.folder);
        Process::start(command, talks, &self.reaper)
    }
}
