//! The side that asks. Errors here are plain causes, since a program that cannot answer does not end the run.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use clap::ValueEnum;

use super::{Question, Reply, VERSION};
use crate::base::interrupt::interrupted;
use crate::base::{Seeds, printable};
use crate::recipe::Recipe;

const STDERR_TAIL_BYTES: u64 = 600;
const POLL_EVERY: Duration = Duration::from_millis(2);

/// What a build says that it is.
pub(crate) type Facts = BTreeMap<String, String>;

/// A way to start a tileproof.
#[derive(Clone, Default)]
pub(crate) struct Program {
    /// The program and its first arguments. With none, it is this binary.
    pub(crate) words: Vec<String>,
    /// Where it runs, if not here.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) env: BTreeMap<String, String>,
    /// Applied to the recipe after the command line's.
    pub(crate) sets: Vec<String>,
    pub(crate) jobs: Option<NonZeroUsize>,
}

impl Program {
    pub(crate) fn about(&self) -> Result<Facts, String> {
        let reply = self.call(Question::About, Vec::new(), "")?;
        let fact = |line: String| line.split_once(' ').map(|(name, value)| (name.to_owned(), value.to_owned()));
        reply.lines()?.filter_map(|line| line.map(fact).transpose()).collect()
    }

    pub(crate) fn ask(&self, question: Question, recipe: &Recipe, seeds: &Seeds) -> Result<Reply, String> {
        let mut invocation = recipe.invocation.clone();
        invocation.sets.extend_from_slice(&self.sets);
        if let Some(file) = recipe.invocation.file().filter(|_| self.folder.is_some()) {
            invocation.recipe =
                Some(std::path::absolute(file).map_err(|cause| cause.to_string())?.display().to_string());
        }
        self.call(question, invocation.arguments(), &seeds.to_string())
    }

    fn call(&self, question: Question, arguments: Vec<String>, input: &str) -> Result<Reply, String> {
        let mut command = match self.words.split_first() {
            Some((program, _)) => Command::new(program),
            None => Command::new(std::env::current_exe().map_err(|cause| format!("this binary is lost: {cause}"))?),
        };
        let question = question.to_possible_value().expect("no question is hidden");
        command.args(self.words.iter().skip(1)).args(["probe", &VERSION.to_string(), question.get_name()]);
        command.args(arguments).envs(&self.env);
        command.env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE").env_remove("GITHUB_ACTIONS");
        if let Some(jobs) = self.jobs {
            command.args(["--jobs", &jobs.to_string()]);
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let [stdout, stderr] = spool(&mut command, input).map_err(|cause| format!("no temporary file: {cause}"))?;
        run_to_end(&mut command).map_err(|cause| cause + &tail(&stderr).unwrap_or_default())?;
        Ok(Reply(stdout))
    }
}

/// Files in place of pipes: no reply waits in memory, and no side waits for the other.
fn spool(command: &mut Command, input: &str) -> io::Result<[File; 2]> {
    let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    Ok([stdout, stderr])
}

fn tail(mut file: &File) -> io::Result<String> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(STDERR_TAIL_BYTES)))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.lines().filter(|line| !line.trim().is_empty()).map(|line| format!("\n    {}", printable(line))).collect())
}

/// Runs `command` until it succeeds, fails or this process is interrupted.
pub(crate) fn run_to_end(command: &mut Command) -> Result<(), String> {
    let name = printable(&command.get_program().to_string_lossy());
    let mut child = command.spawn().map_err(|cause| format!("`{name}` cannot be started: {cause}"))?;
    loop {
        match child.try_wait().map_err(|cause| format!("`{name}` was lost: {cause}"))? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(format!("`{name}` failed ({status})")),
            None if interrupted() => {
                stop(&mut child);
                return Err("interrupted".to_owned());
            }
            None => std::thread::sleep(POLL_EVERY),
        }
    }
}

/// Where it can, this lets the child end the programs that it started.
fn stop(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process(rustix::process::Pid::from_child(child), rustix::process::Signal::TERM);
    #[cfg(not(unix))]
    let _ = child.kill();
    _ = child.wait();
}
