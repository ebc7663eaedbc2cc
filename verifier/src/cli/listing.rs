//! The files of `--each` and `--passing`, which grow with a run and can be continued when it resumes.

use std::fs::{self, File, OpenOptions};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::base::output::{self, Destination};
use crate::base::{Result, bail};

pub(super) enum Listing<'a> {
    /// For a run without checkpoints, or into a pipe.
    Whole(Destination<'a>),
    /// Grows as `FILE.partial`, which outlives the process, and becomes `FILE` when the run is complete.
    Resumable { path: &'a Path, partial: PathBuf, file: File, bytes: u64 },
}

impl<'a> Listing<'a> {
    /// `kept` is how many bytes an earlier part of the run wrote; nothing if this run keeps no checkpoints.
    pub(super) fn open(path: &'a Path, kept: Option<u64>) -> Result<Self> {
        let Some(bytes) = kept.filter(|_| !output::is_device(path)) else {
            return Destination::create(path).map(Self::Whole);
        };
        output::refuse_input(path)?;
        let partial = path.with_added_extension("partial");
        let unwritable = |cause| output::cannot_open(&partial, &cause);
        if bytes > 0 && !partial.exists() && path.exists() {
            fs::copy(path, &partial).map_err(unwritable)?;
        }
        if partial.metadata().map_or(0, |found| found.len()) < bytes {
            bail!(&partial, "the earlier part of this list is gone; delete the --out file to start again");
        }
        // Windows cannot shorten a file that was opened to append.
        let mut file =
            OpenOptions::new().create(true).write(true).truncate(false).open(&partial).map_err(unwritable)?;
        file.set_len(bytes).and_then(|()| file.seek(SeekFrom::Start(bytes))).map_err(unwritable)?;
        Ok(Self::Resumable { path, partial, file, bytes })
    }

    pub(super) fn write(&mut self, text: &str) -> Result<()> {
        match self {
            Self::Whole(destination) => destination.write(text.as_bytes()),
            Self::Resumable { partial, file, bytes, .. } => {
                *bytes += text.len() as u64;
                file.write_all(text.as_bytes()).map_err(|cause| output::write_failed(partial, &cause))
            }
        }
    }

    /// Makes what is written last through a crash, and says how much that is.
    pub(super) fn checkpoint(&self) -> Result<Option<u64>> {
        let Self::Resumable { partial, file, bytes, .. } = self else { return Ok(None) };
        file.sync_data().map_err(|cause| output::write_failed(partial, &cause))?;
        Ok(Some(*bytes))
    }

    pub(super) fn finish(self) -> Result<()> {
        match self {
            Self::Whole(destination) => destination.finish(),
            Self::Resumable { path, partial, .. } => {
                output::refuse_input(path)?;
                fs::rename(partial, path).map_err(|cause| output::write_failed(path, &cause))
            }
        }
    }
}
