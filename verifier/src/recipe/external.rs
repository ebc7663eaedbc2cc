//! The sources that the `command` and `files` generator tables describe.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tileproof_core::Error;
use tileproof_core::internal::Gather;

use crate::base::{paths, printable};
use crate::formats::import::Importer;
use crate::program::{Program, find_program};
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

impl FilesTable {
    pub(super) fn source(&self, folder: &Path, importer: &Importer) -> Result<Box<dyn Source>, Error> {
        let found = each("paths", &self.paths, |typed| matching(typed, folder))?;
        let names: BTreeSet<_> = found.into_iter().flatten().gather();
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
    if paths::is_there(&folder.join(typed)) {
        return Ok(vec![typed.into()]);
    }
    let refuse = |cause: &str| Error::setting("", format!("`{}`: {cause}", printable(typed)));
    let mut names = paths::matching(Path::new(typed), folder).map_err(|cause| refuse(&cause))?;
    names.retain(|name| !folder.join(name).is_dir());
    if !names.is_empty() {
        Ok(names)
    } else if typed.contains('\\') && !cfg!(windows) {
        Err(refuse("no file matches; write `/` between folders, which works on every system"))
    } else {
        Err(refuse("no file matches; paths start at the recipe's folder"))
    }
}
