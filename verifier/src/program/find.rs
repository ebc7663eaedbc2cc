//! From the first word of a recipe's command to the file that runs.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf, is_separator};

use crate::base::printable;

/// What Windows can start.
const EXTENSIONS: [&str; 4] = ["exe", "com", "cmd", "bat"];

/// A path starts at the recipe's folder, and a bare name is looked up in `PATH`.
pub(crate) fn find_program(typed: &str, folder: &Path) -> Result<OsString, String> {
    if let Some(python) = (typed == "python3").then(|| python(folder)).flatten() {
        return Ok(python);
    }
    let (shown, is_path) = (printable(typed), typed.contains(is_separator));
    if let Some(found) = (!is_path).then(|| on_path(typed, folder)).flatten() {
        return Ok(found);
    }
    match program_at(&folder.join(typed)) {
        Some(path) if is_path && is_executable(&path) => Ok(path.into()),
        Some(_) if is_path => Err(format!("`{shown}` is not executable; put its interpreter first, or `chmod +x` it")),
        Some(_) => Err(format!("`{shown}` is not on PATH; for the file beside the recipe, write `./{shown}`")),
        None if folder.join(typed).is_file() => {
            Err(format!("Windows cannot start `{shown}`; put its interpreter first"))
        }
        None if typed.contains(' ') => {
            Err(format!("there is no program `{shown}`; no shell is used, so list each word"))
        }
        None if is_path => Err(format!("there is no program `{shown}`; paths start at the recipe's folder")),
        None => Err(format!("there is no program `{shown}` on PATH")),
    }
}

/// One recipe must serve every system, and on Windows `python3` is mostly a stub that offers to install Python.
fn python(folder: &Path) -> Option<OsString> {
    let chosen = env::var_os("TILEPROOF_PYTHON").filter(|path| !path.is_empty());
    chosen.or_else(|| cfg!(windows).then(|| on_path("python", folder)).flatten())
}

fn on_path(name: &str, folder: &Path) -> Option<OsString> {
    let Some(all) = env::var_os("PATH") else { return Some(name.into()) };
    let found = env::split_paths(&all).find_map(|one| program_at(&folder.join(one).join(name)))?;
    // Given a bare name, Windows would look beside tileproof and in its own folders first.
    Some(if cfg!(windows) { found.into() } else { name.into() })
}

/// On Windows a file without an extension is no program, even beside one: Node has both `npm` and `npm.cmd`.
fn program_at(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let has = |extension: &&str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    if cfg!(windows) && !EXTENSIONS.iter().any(has) {
        EXTENSIONS.iter().map(|extension| path.with_added_extension(extension)).find(|path| path.is_file())
    } else {
        path.is_file().then_some(path)
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(windows)]
fn is_executable(_: &Path) -> bool {
    true
}
