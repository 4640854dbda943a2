//! Declines two requests that Rust's standard library makes only to describe a crash, and does without if they fail.
//!
//! A release image on Linux has neither symbols nor unwind tables, so it could not describe one anyway. With these in
//! place of the system's functions, the code behind them is never linked.

use std::ffi::{c_int, c_void};

/// Link-time optimisation sees that `_visit` is not called, and drops the reader of debugging information: 170 kB.
// SAFETY: This has the signature of the unwinder's function, and reports a stack with no frames.
#[unsafe(no_mangle)]
extern "C" fn _Unwind_Backtrace(
    _visit: extern "C" fn(*mut c_void, *mut c_void) -> c_int,
    _state: *mut c_void,
) -> c_int {
    const END_OF_STACK: c_int = 5;
    END_OF_STACK
}

/// Rust asks where each stack is, to tell an overflow from other faults. glibc's answer brings in `scanf`, which is 90 kB,
/// and reads `/proc/self/maps` at every start.
// SAFETY: This has the signature of the C library's function, and fails as that may.
#[unsafe(no_mangle)]
extern "C" fn pthread_getattr_np(_thread: usize, _attributes: *mut c_void) -> c_int {
    const ENOSYS: c_int = 38;
    ENOSYS
}
