//! The process that a script runs in: its allocator, its stack, and how it ends when it is interrupted.
//!
//! Compiled programs (`main.rs`) and `vbsc` itself both start with [`run`]. Nothing here knows the language.

mod allocator;
mod interrupt;
#[cfg(all(target_arch = "x86_64", target_os = "linux", any(target_env = "musl", test)))]
mod memory;
mod quarantine;
pub mod table;

pub use allocator::Allocator;
pub use interrupt::uninterrupted;
pub use quarantine::Quarantine;

use std::{panic, process, thread};

/// Address space, not memory: only the pages that a script reaches are ever backed.
const STACK: usize = 256 << 20;

/// Runs `main` on a large stack, and exits with the status that it returns.
///
/// `main` is told how many bytes of stack it may use before it must report that it has run out. That leaves a margin for
/// the calls that do not check.
pub fn run(main: impl FnOnce(usize) -> i32 + Send + 'static) -> ! {
    let address_space = address_space();
    let size = STACK.min(address_space / 4);
    interrupt::install();
    let script = thread::Builder::new().name("script".to_owned()).stack_size(size).spawn(move || {
        if cfg!(not(debug_assertions)) {
            allocator::keep_spares();
        }
        // Windows refuses memory that it cannot back, where Linux without a cap grants it.
        if address_space != usize::MAX || cfg!(windows) {
            vbsc_runtime::memory::keep_reserves();
        }
        let status = panic::catch_unwind(panic::AssertUnwindSafe(|| main(size - size / 8)));
        process::exit(status.unwrap_or(PANICKED))
    });
    if let Err(error) = script {
        eprintln!("error: cannot start the script's thread: {error}");
        process::exit(1);
    }
    interrupt::wait()
}

/// The status with which Rust programs report a bug in themselves.
const PANICKED: i32 = 101;

/// The lower of the caps that `ulimit -v` and `ulimit -d` set.
#[cfg(unix)]
fn address_space() -> usize {
    let cap = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: `limit` is valid for writing, and stays as it is if the call fails.
        unsafe { libc::getrlimit(resource, &mut limit) };
        usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
    };
    cap(libc::RLIMIT_AS).min(cap(libc::RLIMIT_DATA))
}

#[cfg(not(unix))]
fn address_space() -> usize {
    usize::MAX
}
