//! The one place where users' files become bytes and text.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::paths::has_wildcard;
use super::problem::{Problem, Result, problem};

/// The most that an input file, or what it unpacks to, may hold.
pub(crate) const MAX_INPUT_BYTES: u64 = 256 << 20;

const TOO_LARGE: &str = "it is larger than the limit of 256 MiB";

fn files_read() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static FILES: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether this process has read the file, under any of its names.
pub(crate) fn was_read(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| files_read().contains(&path))
}

pub(crate) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// `-` is standard input.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |cause| problem!(path, "cannot be read: {cause}");
    match path.metadata() {
        Ok(found) if found.len() > MAX_INPUT_BYTES => return Err(Problem::in_file(path, TOO_LARGE)),
        Err(_) if has_wildcard(path) => return Err(problem!(path, "cannot be read: no file matches")),
        _ => {}
    }
    let file: Box<dyn Read> =
        if path == "-" { Box::new(std::io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
    files_read().extend(path.canonicalize());
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_INPUT_BYTES {
        return Err(Problem::in_file(path, TOO_LARGE));
    }
    Ok(bytes)
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    let text = decode(path, &read_bytes(path)?)?;
    TEXTS_READ.with_borrow_mut(|texts| texts.iter_mut().for_each(|texts| texts.push(text.clone())));
    Ok(text)
}

thread_local! {
    static TEXTS_READ: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Also gives the text of each file that `work` read, however far down in a reader that was.
pub(crate) fn with_texts_read<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    TEXTS_READ.set(Some(Vec::new()));
    (work(), TEXTS_READ.take().unwrap_or_default())
}

/// A program's line without UTF-8's byte order mark.
#[inline]
pub(crate) fn without_mark(line: &[u8]) -> &[u8] {
    if let [0xef, 0xbb, 0xbf, rest @ ..] = line { rest } else { line }
}

/// UTF-8, or what a byte order mark names. `origin` is for the message.
pub(crate) fn decode(origin: &Path, bytes: &[u8]) -> Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let start = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Problem::at(origin, &text, start..start, "this is not UTF-8 text; save the file as UTF-8"));
    }
    Ok(text.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_order_marks_are_honoured_and_other_encodings_are_placed() {
        let origin = Path::new("f");
        assert_eq!(decode(origin, b"\xef\xbb\xbfab").unwrap(), "ab");
        assert_eq!(decode(origin, b"\xff\xfea\0b\0").unwrap(), "ab");
        assert!(decode(origin, b"a\ncaf\xe9").unwrap_err().to_string().starts_with("f:2:4: this is not UTF-8"));
    }

    #[test]
    fn a_file_past_the_limit_is_refused_unread() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_INPUT_BYTES + 1).unwrap();
        assert!(read_bytes(file.path()).unwrap_err().to_string().contains("256 MiB"));
    }
}
