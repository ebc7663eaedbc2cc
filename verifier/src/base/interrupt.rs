//! Ctrl-C, and the SIGTERM or Ctrl-Break that schedulers send.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use super::exit::Exit;
use super::problem::{Problem, Result};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// `timeout` and wrappers such as `npm` deliver one Ctrl-C twice, to the process and to its group.
const ECHO: Duration = Duration::from_millis(250);

/// From now on the first signal ends runs after their current seeds, and a later one ends the process at once.
pub(crate) fn catch_interrupts() {
    let is_past_echo = Arc::new(AtomicBool::new(false));
    listen(Arc::clone(&is_past_echo));
    _ = thread::Builder::new().spawn(move || {
        while !interrupted() {
            thread::sleep(ECHO);
        }
        thread::sleep(ECHO);
        is_past_echo.store(true, Ordering::Relaxed);
    });
}

/// Without a handler a signal still ends the process, only without a report.
#[cfg(unix)]
fn listen(ends_at_once: Arc<AtomicBool>) {
    use signal_hook::{consts, flag};

    for signal in [consts::SIGINT, consts::SIGTERM] {
        _ = flag::register_conditional_shutdown(signal, Exit::Incomplete as i32, Arc::clone(&ends_at_once));
        _ = flag::register(signal, Arc::clone(&INTERRUPTED));
    }
}

/// To the console's own events. The C library's imitation of signals forgets its handler at each one.
#[cfg(windows)]
fn listen(ends_at_once: Arc<AtomicBool>) {
    _ = ctrlc::set_handler(move || {
        if ends_at_once.load(Ordering::Relaxed) {
            std::process::exit(Exit::Incomplete as i32);
        }
        INTERRUPTED.store(true, Ordering::Relaxed);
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
