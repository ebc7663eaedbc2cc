//! Where levels come from: a seed goes in and a level comes out.

pub(crate) mod command;
mod files;
mod pipeline;

use std::process::ExitStatus;

pub(crate) use files::FileSource;
pub(crate) use pipeline::PipelineSource;
use tileproof_core::{Cell, Level, Pipeline, Scratch, Stage};

use crate::base::{Problem, Seeds};
use crate::formats::import::Remarks;
use crate::program::was_told_to_stop;

/// The kind of error of a file, or a program's output, that cannot be read as a level.
pub(crate) const BAD_LEVEL: &str = "bad_level";

pub(crate) const TIMEOUT: &str = "timeout";
pub(crate) const FLOOD: &str = "flood";

/// Called after each stage of making a level. A source with only one stage need not call it.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(Stage, &Level, &mut Scratch);

/// A generator, an external program or a set of files.
pub(crate) trait Source: Send + Sync {
    /// One thread's state. It is replaced after a panic, and dropped when the run ends.
    fn worker(&self) -> Box<dyn Worker + '_>;

    /// The highest seed that it takes.
    fn last_seed(&self) -> u64 {
        u64::MAX
    }

    /// All of its seeds, if they only number a fixed list of levels.
    fn fixed_seeds(&self) -> Option<Seeds> {
        None
    }

    /// The file that a seed stands for, if it has one.
    fn file(&self, _seed: u64) -> Option<String> {
        None
    }

    /// Whether its levels come from another process.
    fn is_program(&self) -> bool {
        false
    }

    /// Folders that hold levels which it leaves out, ready to print.
    fn skipped_folders(&self) -> Vec<String> {
        Vec::new()
    }

    /// The generator, steps and layers, if they run in this process.
    fn pipeline(&self) -> Option<&Pipeline> {
        None
    }
}

pub(crate) trait Worker: Send {
    /// Overwrites `level` with the seed's.
    fn level(&mut self, seed: u64, level: &mut Level, scratch: &mut Scratch, observer: Observer<'_>) -> Made;

    /// Called when no seed follows, for a fault that shows only then.
    fn close(&mut self) -> Result<(), SeedError> {
        Ok(())
    }
}

/// What there is to say of the level, or why there is no level.
pub(crate) type Made = Result<Remarks, SeedError>;

/// Why a seed gave no level, or its game no verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SeedError {
    /// Such as `gave_up`, `crash` or `panic`. Run digests cover it, so a name never changes.
    pub(crate) kind: &'static str,
    pub(crate) at: Option<Cell>,
    pub(crate) message: String,
    /// The tail of an external program's standard error.
    pub(crate) stderr: Option<String>,
    /// The program was told to stop, perhaps along with this one.
    pub(crate) was_stopped: bool,
}

impl SeedError {
    pub(crate) fn new(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, at: None, message: message.into(), stderr: None, was_stopped: false }
    }

    pub(crate) fn cannot_start(cause: std::io::Error) -> Self {
        Self::new("cannot_start", format!("the program cannot be started: {cause}"))
    }

    pub(crate) fn crash(what: &str, status: ExitStatus) -> Self {
        Self { was_stopped: was_told_to_stop(status), ..Self::new("crash", format!("{what} ({status})")) }
    }

    pub(crate) fn bad_level(problem: Problem) -> Self {
        Self::new(BAD_LEVEL, problem.to_string())
    }
}
