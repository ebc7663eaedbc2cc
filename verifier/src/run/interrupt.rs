//! Ctrl-C, and the SIGTERM that schedulers send.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Exit;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on the first signal ends runs after their current seeds, and a second ends the process at once.
pub(crate) fn catch_interrupts() {
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the signal still ends the process, only without a report.
        _ = flag::register_conditional_shutdown(signal, Exit::Incomplete as i32, Arc::clone(&INTERRUPTED));
        _ = flag::register(signal, Arc::clone(&INTERRUPTED));
    }
}

pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
