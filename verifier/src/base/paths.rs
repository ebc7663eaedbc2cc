//! Paths that mean the same on every system: patterns, and the names that reports and stored files hold.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use tileproof_core::internal::Order;
use walkdir::{DirEntry, WalkDir};

use super::problem::{Result, problem};

const ANY_DEPTH: &str = "**";

/// With `/` between its parts, which Windows takes too.
pub(crate) fn portable(path: &Path) -> String {
    let text = path.to_string_lossy();
    // Only in a path that starts so is `/` no separator.
    if text.starts_with(r"\\?\") { text.into_owned() } else { text.replace(MAIN_SEPARATOR, "/") }
}

pub(crate) fn has_wildcard(path: &Path) -> bool {
    path.components().any(|part| matches!(part, Component::Normal(name) if name.to_string_lossy().contains(['*', '?'])))
}

/// Whether it names something as it stands, perhaps as `FILE#LEVEL`, and so is no pattern.
pub(crate) fn is_there(path: &Path) -> bool {
    path.exists() || without_level(path).is_some_and(|file| file.is_file())
}

/// The `FILE` of `FILE#LEVEL`.
pub(crate) fn without_level(path: &Path) -> Option<PathBuf> {
    Some(path.to_str()?.rsplit_once('#')?.0.into())
}

/// What `pattern` matches, in order and as seen from `folder`. With `**` in it, that is only files.
/// The glob crate's own walk panics at a name that is not UTF-8.
pub(crate) fn matching(pattern: &Path, folder: &Path) -> Result<Vec<PathBuf>, String> {
    let folder = std::path::absolute(folder).map_err(|cause| cause.to_string())?;
    let pattern = if pattern.ends_with(ANY_DEPTH) { pattern.join("*") } else { pattern.to_owned() };
    let mut found = vec![folder.clone()];
    for part in pattern.components() {
        found = found.iter().map(|path| matching_in(path, part)).collect::<Result<Vec<_>, _>>()?.concat();
    }
    let is_deep = pattern.iter().any(|part| part == ANY_DEPTH);
    found.retain(|path| path.symlink_metadata().is_ok() && !(is_deep && path.is_dir()));
    found.order_by(Ord::cmp);
    found.dedup();
    Ok(found.iter().map(|path| path.strip_prefix(&folder).unwrap_or(path).to_owned()).collect())
}

/// What one part of a pattern stands for in `folder`. A name that is there, such as `maps [old]`, stands for itself.
fn matching_in(folder: &Path, part: Component<'_>) -> Result<Vec<PathBuf>, String> {
    let (text, itself) = (part.as_os_str().to_string_lossy(), folder.join(part));
    if !matches!(part, Component::Normal(_)) || !text.contains(['*', '?', '[']) || itself.exists() {
        return Ok(vec![itself]);
    }
    let pattern = Pattern::new(&text).map_err(|error| error.msg)?;
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    // `*.tmx` must not pass over `CAVE.TMX` in silence.
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let is_wanted = |entry: &DirEntry| match &*text {
        ANY_DEPTH => entry.path().is_dir(),
        _ => pattern.matches_with(&entry.file_name().to_string_lossy(), options),
    };
    let walk = WalkDir::new(folder).follow_links(text == ANY_DEPTH);
    let walk = if text == ANY_DEPTH { walk } else { walk.min_depth(1).max_depth(1) };
    let mut found = Vec::new();
    for entry in
        walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()) && is_wanted(entry))
    {
        match entry {
            Ok(entry) => found.push(entry.into_path()),
            // A link that leads round in a circle, or to no folder, hides nothing.
            Err(cause) if cause.loop_ancestor().is_some() || cause.path().is_some_and(|path| !path.is_dir()) => {}
            Err(cause) => return Err(cause.to_string()),
        }
    }
    Ok(found)
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

/// Arguments as a Unix shell would have expanded them, since no Windows shell does. A pattern that matches nothing
/// stays, to be refused like any file that is not there.
pub(crate) fn expanded(arguments: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for typed in arguments.iter().map(AsRef::as_ref) {
        let found = (has_wildcard(typed) && !is_there(typed)).then(|| matching(typed, Path::new("."))).transpose();
        match found.map_err(|cause| problem!(typed, "{cause}"))? {
            Some(found) if !found.is_empty() => paths.extend(found),
            _ => paths.push(typed.to_owned()),
        }
    }
    Ok(paths)
}
