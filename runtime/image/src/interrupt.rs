//! Keeps what a script has already written when the process is told to end, or cannot go on.
//!
//! The flushing happens on a thread other than the script's and outside any signal handler, so it may take locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use system::{install, wait};

static UNINTERRUPTED: Mutex<()> = Mutex::new(());

/// Runs `work` to its end before an interruption takes effect, so that it can remove its temporary files.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = exclude_others();
    work()
}

fn exclude_others() -> MutexGuard<'static, ()> {
    UNINTERRUPTED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::io::{self, Write};
    use std::mem::{self, MaybeUninit};
    use std::ptr;
    use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};

    /// How long flushing may take: a reader that has stopped reading must not keep the process alive.
    const GRACE_SECONDS: u32 = 2;

    static RECEIVED: AtomicI32 = AtomicI32::new(0);
    static WAITER: AtomicUsize = AtomicUsize::new(0);
    /// Wakes the waiter. Posting a semaphore is the one way to do so that POSIX allows a handler without a descriptor.
    static mut ARRIVAL: MaybeUninit<libc::sem_t> = MaybeUninit::uninit();

    fn arrival() -> *mut libc::sem_t {
        (&raw mut ARRIVAL).cast()
    }

    fn current_thread() -> usize {
        // SAFETY: It has no preconditions, and a handler may call it.
        unsafe { libc::pthread_self() as usize }
    }

    /// Must be called by the thread that goes on to [`wait`].
    pub fn install() {
        WAITER.store(current_thread(), Ordering::Release);
        // SAFETY: No handler is installed yet, so nothing else uses the semaphore.
        unsafe { libc::sem_init(arrival(), 0, 0) };
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGABRT, libc::SIGSEGV, libc::SIGXFSZ] {
            // SAFETY: Zeroes are a valid `sigaction`, and `receive` does only what a handler may.
            unsafe {
                let mut action: libc::sigaction = mem::zeroed();
                libc::sigaction(signal, ptr::null(), &mut action);
                // A signal that the parent ignored, as `nohup` does, stays ignored.
                if action.sa_sigaction != libc::SIG_IGN {
                    action.sa_sigaction = receive as extern "C" fn(c_int) as usize;
                    action.sa_flags = libc::SA_RESTART | libc::SA_ONSTACK;
                    libc::sigaction(signal, &action, ptr::null_mut());
                }
            }
        }
    }

    fn is_crash(signal: c_int) -> bool {
        matches!(signal, libc::SIGABRT | libc::SIGSEGV)
    }

    extern "C" fn receive(signal: c_int) {
        // The write that passed `ulimit -f` now fails, as on a full disk. Children would inherit an ignored signal.
        if signal == libc::SIGXFSZ {
            return;
        }
        RECEIVED.store(signal, Ordering::Release);
        // SAFETY: `install` has initialised the semaphore.
        unsafe { libc::sem_post(arrival()) };
        // If this handler returned, the process would end before the waiter has flushed.
        if is_crash(signal) && current_thread() != WAITER.load(Ordering::Acquire) {
            loop {
                // SAFETY: `pause` has no preconditions.
                unsafe { libc::pause() };
            }
        }
    }

    /// Sleeps until a signal comes, then flushes and lets the signal end the process.
    pub fn wait() -> ! {
        let signal = loop {
            match RECEIVED.load(Ordering::Acquire) {
                // SAFETY: `install` has initialised the semaphore.
                0 => _ = unsafe { libc::sem_wait(arrival()) },
                signal => break signal,
            }
        };
        let _held = (!is_crash(signal)).then(super::exclude_others);
        // SAFETY: These calls take no pointers.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            // A parent that ignores the alarm has passed that on.
            libc::signal(libc::SIGALRM, libc::SIG_DFL);
            libc::alarm(GRACE_SECONDS);
        }
        vbsc_host::flush_all();
        // Rust aborts when an allocation fails that nothing checks, as in the compiler.
        let out_of_memory = signal == libc::SIGABRT && crate::allocator::has_failed();
        if out_of_memory {
            let _ = match crate::address_space() {
                usize::MAX => writeln!(io::stderr(), "error 7: Out of memory"),
                cap => writeln!(io::stderr(), "error 7: Out of memory (ulimit allows this process {} MB)", cap >> 20),
            };
        }
        // SAFETY: These calls take no pointers.
        unsafe {
            if !out_of_memory {
                libc::raise(signal);
            }
            libc::_exit(1)
        }
    }
}

#[cfg(windows)]
mod system {
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::core::BOOL;

    pub fn install() {
        // SAFETY: `receive` has the signature of a handler, and lives as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(receive), 1) };
    }

    /// Runs on a new thread. It leaves the event unhandled, so Windows goes on to end the process.
    extern "system" fn receive(_event: u32) -> BOOL {
        std::mem::forget(super::exclude_others());
        vbsc_host::flush_all();
        0
    }

    pub fn wait() -> ! {
        loop {
            std::thread::park();
        }
    }
}
