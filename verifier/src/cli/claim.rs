//! Keeps a second run from the files that a first is still writing.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};

use crate::base::{Result, bail, output};

/// The system's lock on a hidden file beside the claimed one, which is itself replaced at each checkpoint.
/// The lock ends with the process, however that ends.
pub(super) struct Claim {
    marker: PathBuf,
    _file: File,
}

impl Claim {
    /// Nothing for a pipe or the like.
    pub(super) fn new(path: &Path) -> Result<Option<Self>> {
        if output::is_device(path) {
            return Ok(None);
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name: OsString =
            [".".as_ref(), real.file_name().unwrap_or_default(), ".in-use".as_ref()].into_iter().collect();
        let marker = real.with_file_name(name);
        loop {
            let file = OpenOptions::new().create(true).append(true).open(&marker);
            let file = file.map_err(|cause| output::cannot_open(path, &cause))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    bail!(path, "another run is writing this; wait for it, or name another file")
                }
                // Some clusters mount their disks without locks, and must still be able to run.
                Err(TryLockError::Error(cause)) => {
                    output::say(format_args!(
                        "warning: {}: cannot be locked against a second run: {cause}",
                        path.display()
                    ));
                }
                Ok(()) if is_removed(&file) => continue,
                Ok(()) => {}
            }
            return Ok(Some(Self { marker, _file: file }));
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.marker);
    }
}

/// By a run that ended between the opening and the locking.
#[cfg(unix)]
fn is_removed(file: &File) -> bool {
    file.metadata().is_ok_and(|found| std::os::unix::fs::MetadataExt::nlink(&found) == 0)
}

#[cfg(not(unix))]
fn is_removed(_: &File) -> bool {
    false
}
