//! Writes to a child and reads from it at once, for a limited time, so that neither side can block the other.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(super) use system::Pipes;

const READ_BYTES: usize = 1 << 16;
