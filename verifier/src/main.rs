//! The `tileproof` command.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

fn main() -> std::process::ExitCode {
    tileproof::main()
}

/// The system's allocator, except that running out ends the command with advice and the exit code for work left undone.
/// Rust's own answer is an abort, which safe code cannot change.
struct Explaining;

#[global_allocator]
static ALLOCATOR: Explaining = Explaining;

fn or_exit(memory: *mut u8) -> *mut u8 {
    const INCOMPLETE: i32 = 4;
    if memory.is_null() {
        // Holding the lock keeps another thread from saying it too.
        let mut stderr = std::io::stderr().lock();
        _ = stderr.write_all(
            b"error: out of memory; each thread holds a level and its search, so lower --jobs, the size of the \
              levels or `checks.search_steps`, or allow more memory\n",
        );
        std::process::exit(INCOMPLETE);
    }
    memory
}

// SAFETY: every call goes to `System` unchanged, and `or_exit` neither allocates nor unwinds.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Explaining {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
