//! The probe as a WebAssembly module. `run.mjs` is the other side.

#![expect(unsafe_code, reason = "a function cannot be exported without `no_mangle`")]

use std::cell::RefCell;

thread_local! {
    /// The request, and then the reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the message `length` bytes long, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn message(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Takes the seeds and then each argument, with NULs between. Returns the reply's length, negated for an error's.
#[unsafe(no_mangle)]
extern "C" fn answer() -> isize {
    let request = String::from_utf8_lossy(&MESSAGE.take()).into_owned();
    let words: Vec<_> = request.split('\0').collect();
    let (sign, text) = match crate::answer(&words[1..], words[0]) {
        Ok(reply) => (1, reply),
        Err(cause) => (-1, cause),
    };
    let length = text.len() as isize;
    MESSAGE.set(text.into_bytes());
    sign * length
}
