//! The sources that the `command` and `files` generator tables describe.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tileproof_core::Error;

use crate::base::printable;
use crate::formats::import::Importer;
use crate::program::Program;
use crate::settings::{CommandTable, FilesTable, each, nanoseconds};
use crate::source::command::{CommandSource, SEED};
use crate::source::{FileSource, Source};

const DEFAULT_TIMEOUT: &str = "10s";

impl CommandTable {
    pub(super) fn hides_the_seed(&self) -> bool {
        self.run.as_ref().is_some_and(|words| !words.iter().any(|word| word.contains(SEED)))
    }

    pub(super) fn source(&self, folder: &Path, importer: &Importer) -> Result<Box<dyn Source>, Error> {
        let (key, words) = match (&self.run, &self.serve) {
            (Some(words), None) => ("run", words),
            (None, Some(words)) => ("serve", words),
            (Some(_), Some(_)) => return Err(Error::setting("serve", "give `run` or `serve`, not both")),
            (None, None) => {
                let cause = r#"give `run` or `serve`, such as run = ["python3", "gen.py", "{seed}"]"#;
                return Err(Error::setting("", cause));
            }
        };
        if self.serve.is_some() && words.iter().skip(1).any(|argument| argument.contains(SEED)) {
            return Err(Error::setting(key, "a server reads its seeds from standard input; only `run` takes {seed}"));
        }
        let program = program((key, words), self.timeout.as_deref(), self.banner_end.as_deref(), folder)?;
        Ok(Box::new(CommandSource { program, serves: self.serve.is_some(), importer: importer.clone() }))
    }
}

/// The program that the `words` at a table's `key` name.
pub(super) fn program(
    (key, words): (&str, &[String]),
    timeout: Option<&str>,
    banner_end: Option<&str>,
    folder: &Path,
) -> Result<Program, Error> {
    let (file, arguments) = words.split_first().ok_or_else(|| Error::setting(key, "name a program"))?;
    Ok(Program {
        file: find_program(file, folder).map_err(|cause| Error::setting(key, cause))?,
        arguments: arguments.to_vec(),
        folder: folder.to_owned(),
        timeout: Duration::from_nanos(nanoseconds("timeout", timeout.unwrap_or(DEFAULT_TIMEOUT))?),
        banner_end: banner_end.map(str::to_owned),
        reaper: Default::default(),
    })
}

/// A path starts at the recipe's folder, and a bare name is looked up in `PATH`.
fn find_program(typed: &str, folder: &Path) -> Result<OsString, String> {
    let shown = printable(typed);
    let is_there = |path: &Path| path.is_file() || path.with_added_extension(std::env::consts::EXE_EXTENSION).is_file();
    let in_folder = std::path::absolute(folder.join(typed)).ok().filter(|path| is_there(path));
    let is_path = typed.contains(std::path::is_separator);
    let is_on_path =
        |all: OsString| std::env::split_paths(&all).any(|on_path| is_there(&folder.join(on_path).join(typed)));
    match in_folder {
        Some(path) if is_path && is_executable(&path) => Ok(path.into()),
        Some(_) if is_path => Err(format!("`{shown}` is not executable; put its interpreter first, or `chmod +x` it")),
        _ if !is_path && std::env::var_os("PATH").is_none_or(is_on_path) => Ok(typed.into()),
        Some(_) => Err(format!("`{shown}` is not on PATH; for the file beside the recipe, write `./{shown}`")),
        None if typed.contains(' ') => {
            Err(format!("there is no program `{shown}`; no shell is used, so list each word"))
        }
        None if is_path => Err(format!("there is no program `{shown}`; paths start at the recipe's folder")),
        None => Err(format!("there is no program `{shown}` on PATH")),
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    true
}

impl FilesTable {
    pub(super) fn source(&self, folder: &Path, importer: &Importer) -> Result<Box<dyn Source>, Error> {
        let found = each("paths", &self.paths, |typed| matching(typed, folder))?;
        let names: BTreeSet<_> = found.into_iter().flatten().collect();
        if names.is_empty() {
            return Err(Error::setting("paths", "name at least one file"));
        }
        let mut source = FileSource::new(importer.clone());
        for name in names {
            source.add(&folder.join(&name), &name).map_err(|problem| Error::setting("paths", problem.to_string()))?;
        }
        Ok(Box::new(Arc::new(source)))
    }
}

/// The paths that `typed` stands for, as seen from `folder`.
fn matching(typed: &str, folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let exists = |name: &str| folder.join(name).exists();
    if exists(typed) || typed.rsplit_once('#').is_some_and(|(file, _)| exists(file)) {
        return Ok(vec![typed.into()]);
    }
    let refuse = |cause: &dyn std::fmt::Display| Error::setting("", format!("`{}`: {cause}", printable(typed)));
    let folder = std::path::absolute(folder).map_err(|cause| refuse(&cause))?;
    let pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(typed);
    // `*.tmx` must not pass over `CAVE.TMX` in silence.
    let options = glob::MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..Default::default() };
    let mut names = Vec::new();
    for path in glob::glob_with(&pattern.to_string_lossy(), options).map_err(|error| refuse(&error.msg))? {
        let path = path.map_err(|cause| refuse(&cause))?;
        if !path.is_dir() {
            names.push(path.strip_prefix(&folder).unwrap_or(&path).to_owned());
        }
    }
    if names.is_empty() { Err(refuse(&"no file matches; paths start at the recipe's folder")) } else { Ok(names) }
}
