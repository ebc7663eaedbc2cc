//! A program with all that it starts, which end together, even when tileproof itself is killed.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::process::{ChildStderr, ChildStdin, ChildStdout};

pub(super) use system::Group;
pub(crate) use system::{Reaper, take_role, was_told_to_stop};

/// Those of a program's standard streams that are pipes.
pub(super) type Streams = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);
