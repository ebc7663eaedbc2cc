//! Keeps a second run from the files that a first is still writing.

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use crate::base::{Result, output, problem};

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
        let file = lock(&marker).map_err(|cause| output::cannot_open(path, &cause))?;
        let file =
            file.ok_or_else(|| problem!(path, "another run is writing this; wait for it, or name another file"))?;
        Ok(Some(Self { marker, _file: file }))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Windows refuses this, and removes the file itself as it is closed.
        _ = std::fs::remove_file(&self.marker);
    }
}

/// Nothing if another process has it.
#[cfg(unix)]
fn lock(marker: &Path) -> io::Result<Option<File>> {
    use std::fs::TryLockError;
    use std::os::unix::fs::MetadataExt;

    loop {
        let file = OpenOptions::new().create(true).append(true).open(marker)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Some clusters mount their disks without locks, and must still be able to run.
            Err(TryLockError::Error(cause)) => {
                output::say(format_args!(
                    "warning: {}: cannot be locked against a second run: {cause}",
                    marker.display()
                ));
            }
            // A run that ended between the opening and the locking has removed it.
            Ok(()) if file.metadata().is_ok_and(|found| found.nlink() == 0) => continue,
            Ok(()) => {}
        }
        return Ok(Some(file));
    }
}

/// Nothing if another process has it.
#[cfg(windows)]
fn lock(marker: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut unshared = OpenOptions::new();
    match unshared.create(true).append(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE).open(marker) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
