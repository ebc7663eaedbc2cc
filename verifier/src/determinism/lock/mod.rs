//! The lock: what each recipe's maps were, in a file small enough to commit.

mod check;
mod entry;
mod file;
mod repeat;
mod report;

pub(crate) use check::Checked;
pub(crate) use entry::{Entry, Hashed};
pub(crate) use file::Lock;
pub(crate) use report::Report;
