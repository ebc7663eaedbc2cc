//! Writing to standard output and to files, so that a failure is an error and never half a file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use atomic_write_file::AtomicWriteFile;

use super::input;
use super::problem::{Problem, Result, bail, problem};

/// Results. Styles are stripped unless the output is a terminal that wants them.
pub(crate) fn print(text: impl Display) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    let written = stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|cause| write_failed(Path::new("-"), &cause))
}

/// Progress and messages. They are dropped if nobody listens.
pub(crate) fn say(message: impl Display) {
    _ = writeln!(anstream::stderr(), "{message}");
}

/// Replaces the file at `path`, which stays whole if anything fails.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    refuse_input(path)?;
    update(path, bytes)
}

/// As [`replace`], for a file that is meant to be read and written again, such as a lock.
pub(crate) fn update(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = Destination::open(path)?;
    file.write(bytes)?;
    file.commit()
}

/// A slip such as `--passing game.toml` must not cost anyone their recipe, whether or not the command reads it.
pub(crate) fn refuse_input(path: &Path) -> Result<()> {
    if !is_device(path) && input::was_read(path) {
        bail!(path, "this command reads that file, so it will not write over it; choose another");
    }
    if input::is_toml(path) && path.is_file() {
        bail!(path, "this looks like a recipe, so it is not written over; name an output file");
    }
    Ok(())
}

/// A flag, and the file that it names if it was given.
pub(crate) type Flagged<'a> = (&'a str, &'a Option<PathBuf>);

/// With no `.`, `..` or link before the file's name. The file itself need not be there.
pub(crate) fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// Fails if one output would replace another, or be mixed with it on standard output.
pub(crate) fn check_distinct(outputs: &[Flagged<'_>]) -> Result<()> {
    let place = |path: &Path| {
        if is_device(path) {
            return is_stdout(path).then(|| PathBuf::from("-"));
        }
        path.canonicalize().ok().or_else(|| in_real_folder(path))
    };
    let mut taken = BTreeMap::new();
    for (flag, path) in outputs {
        if let Some(earlier) = path.as_deref().and_then(place).and_then(|place| taken.insert(place, flag)) {
            bail!("{earlier} and {flag} name the same file; give each its own");
        }
    }
    Ok(())
}

/// Makes the folders that lead to the file `path`.
pub(crate) fn make_folder_of(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), |folder| std::fs::create_dir_all(folder).map_err(|cause| cannot_open(folder, &cause)))
}

/// Fails now, not after a long run, if `path` cannot be written.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    refuse_input(path)?;
    check_updatable(path)
}

/// As [`check_writable`], for [`update`].
pub(crate) fn check_updatable(path: &Path) -> Result<()> {
    if is_device(path) { Ok(()) } else { Destination::open(path).map(drop) }
}

/// A file that takes the place of `path` only once it is finished. `-` is standard output.
pub(crate) struct Destination<'a> {
    path: &'a Path,
    target: Target,
}

enum Target {
    Atomic(AtomicWriteFile),
    Device(Box<dyn Write>),
}

impl<'a> Destination<'a> {
    pub(crate) fn create(path: &'a Path) -> Result<Self> {
        refuse_input(path)?;
        Self::open(path)
    }

    fn open(path: &'a Path) -> Result<Self> {
        let target = if path == "-" {
            Ok(Target::Device(Box::new(io::stdout())))
        } else if is_device(path) || path.is_dir() {
            OpenOptions::new().append(true).open(path).map(|file| Target::Device(Box::new(file)))
        } else {
            // Through a link, it is the linked file that is replaced.
            AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path)).map(Target::Atomic)
        };
        Ok(Self { path, target: target.map_err(|cause| cannot_open(path, &cause))? })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.target {
            Target::Atomic(file) => file.write_all(bytes),
            Target::Device(device) => device.write_all(bytes).and_then(|()| device.flush()),
        };
        written.map_err(|cause| write_failed(self.path, &cause))
    }

    pub(crate) fn finish(self) -> Result<()> {
        // Level files are read only as the run reaches them.
        refuse_input(self.path)?;
        self.commit()
    }

    fn commit(self) -> Result<()> {
        match self.target {
            Target::Atomic(file) => file.commit().map_err(|cause| write_failed(self.path, &cause)),
            Target::Device(_) => Ok(()),
        }
    }
}

/// Whether `path` is a pipe, a terminal or the like, which must be written to and never replaced.
pub(crate) fn is_device(path: &Path) -> bool {
    let names_a_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    let is_special = || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    path == "-" || names_a_descriptor || is_windows_device(path) || is_special()
}

/// Such as `NUL` or a named pipe, which Windows puts under `\\.\`. A drive can be there too.
fn is_windows_device(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.to_string_lossy().ends_with(':'))
}

pub(crate) fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == *name)
}

/// What messages call the output `path`.
pub(crate) fn name(path: &Path) -> &Path {
    if is_stdout(path) { Path::new("standard output") } else { path }
}

pub(crate) fn cannot_open(path: &Path, cause: &io::Error) -> Problem {
    problem!(name(path), "cannot be written: {cause}")
}

pub(crate) fn write_failed(path: &Path, cause: &io::Error) -> Problem {
    cannot_open(path, cause).incomplete()
}
