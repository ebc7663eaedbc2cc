//! A panic in one seed is that seed's error, not the end of the run.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::source::SeedError;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs `work`. After a panic, whatever it could change must be thrown away.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, SeedError> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| match info.location() {
            Some(place) if CATCHING.get() => PLACE.set(format!(" at {}:{}", place.file(), place.line())),
            _ => earlier(info),
        }));
    });
    CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(false);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        SeedError::new("panic", format!("panicked{}: {}", PLACE.take(), text.unwrap_or("no message")))
    })
}
