use std::fmt;

use crate::Cell;

/// Why no level came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting makes no sense, or is past a limit.
    Setting,
    /// A text grid, text level or list of inputs could not be read.
    Text,
    /// It is proved that no map obeys the rules.
    Unsatisfiable,
    /// The solver spent its attempts; a map may still exist.
    GaveUp,
}

/// An error, with the setting or the place that caused it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What went wrong, for programs.
    pub kind: ErrorKind,
    /// The dotted path of the setting at fault, such as `biomes.2.max_height`. Empty if there is none.
    pub key: String,
    /// The cell at fault. In text, its column and line counted from 0.
    pub at: Option<Cell>,
    /// The cause and, where there is one, the fix.
    pub message: String,
}

impl Error {
    /// An error about no setting or cell in particular.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, key: String::new(), at: None, message: message.into() }
    }

    /// A senseless value of the setting `key`.
    pub fn setting(key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { key: key.into(), ..Self::new(ErrorKind::Setting, message) }
    }

    /// The same error, placed at a cell.
    #[must_use]
    pub fn at(self, cell: Cell) -> Self {
        Self { at: Some(cell), ..self }
    }

    /// The same error, as seen from the settings that hold the faulty ones under `parent`.
    #[must_use]
    pub fn within(self, parent: impl fmt::Display) -> Self {
        let dot = if self.key.is_empty() { "" } else { "." };
        Self { key: format!("{parent}{dot}{}", self.key), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.key.is_empty() {
            write!(f, "{}: ", self.key)?;
        }
        if let (ErrorKind::Text, Some(at)) = (self.kind, self.at) {
            write!(f, "line {}, column {}: ", at.y + 1, at.x + 1)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
