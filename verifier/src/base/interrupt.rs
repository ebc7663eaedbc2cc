//! Ctrl-C, and the SIGTERM that schedulers send.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::exit::Exit;
use super::problem::{Problem, Result};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// `timeout` and wrappers such as `npm` deliver one Ctrl-C twice, to the process and to its group.
const ECHO: Duration = Duration::from_millis(250);

/// From now on the first signal ends runs after their current seeds, and a later one ends the process at once.
pub(crate) fn catch_interrupts() {
    let is_past_echo = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the signal still ends the process, only without a report.
        _ = flag::register_conditional_shutdown(signal, Exit::Incomplete as i32, Arc::clone(&is_past_echo));
        _ = flag::register(signal, Arc::clone(&INTERRUPTED));
    }
    _ = thread::Builder::new().spawn(move || {
        while !interrupted() {
            thread::sleep(ECHO);
        }
        thread::sleep(ECHO);
        is_past_echo.store(true, Ordering::Relaxed);
    });
}

pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A scheduler signals the processes of a job one by one, so a generator can hear of it first.
pub(crate) fn wait_for_interrupt() {
    let deadline = Instant::now() + 4 * ECHO;
    while !interrupted() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(5));
    }
}

pub(crate) fn stop_if_interrupted() -> Result<()> {
    if interrupted() { Err(Problem::new("interrupted").incomplete()) } else { Ok(()) }
}
