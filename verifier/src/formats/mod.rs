//! Other tools' files, read and written.

pub(crate) mod export;
pub(crate) mod import;
pub(crate) mod rules;
pub(crate) mod trace;
