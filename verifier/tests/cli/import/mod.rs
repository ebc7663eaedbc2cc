//! Levels from other people's programs and files.

#[cfg(unix)]
mod command;
mod files;
