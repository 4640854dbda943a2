//! How deep a script may recurse, and how it is stopped from outside.
//!
//! Both are one check. Asking for a halt raises the stack limit above every address, so the next call fails and finds
//! out why.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Engine, Error, ErrorCode, Halt, Result};

/// What a new engine assumes, which the smallest usual thread stack can spare.
pub(crate) const DEFAULT_STACK_SIZE: usize = 768 << 10;
/// The most that is kept back for the runtime's own calls, such as parsing late text, and for one compiled frame.
pub const STACK_RESERVE: usize = 8 << 20;
const HALTING: usize = usize::MAX;

pub(crate) struct Stack {
    /// The lowest address that may be used at all.
    end: Cell<usize>,
    /// The lowest address at which a call may start.
    floor: Cell<usize>,
    /// `floor`, or [`HALTING`].
    limit: Arc<AtomicUsize>,
    /// A halt that could not be raised where it arose, such as `WScript.Quit` in a terminator.
    deferred: Cell<Option<Halt>>,
}

/// Stops an engine's interpreted code, from any thread, with [`Halt::Timeout`].
#[derive(Clone, Debug)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn stop(&self) {
        self.0.store(HALTING, Relaxed);
    }
}

#[inline(always)]
fn stack_pointer() -> usize {
    // Miri scatters its variables, and has no stack to run out of.
    if cfg!(miri) {
        return HALTING / 2;
    }
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    (&raw const marker).addr()
}

impl Default for Stack {
    fn default() -> Stack {
        let stack = Stack { end: Cell::new(0), floor: Cell::new(0), limit: Arc::default(), deferred: Cell::new(None) };
        stack.resize(DEFAULT_STACK_SIZE);
        stack
    }
}

impl Stack {
    fn resize(&self, bytes: usize) {
        self.end.set(stack_pointer().saturating_sub(bytes));
        let floor = self.end.get() + (bytes / 3).min(STACK_RESERVE);
        _ = self.limit.compare_exchange(self.floor.replace(floor), floor, Relaxed, Relaxed);
    }
}

impl Engine {
    /// Says that scripts may use `bytes` of this thread's stack, measured from the caller.
    pub fn set_stack_size(&self, bytes: usize) {
        self.stack.resize(bytes);
    }

    /// How many bytes the runtime's own recursion may take from here.
    pub(crate) fn stack_left(&self) -> usize {
        stack_pointer().saturating_sub(self.stack.end.get())
    }

    /// A procedure that starts with its stack pointer below this must fail with [`Engine::stack_fault`]. Its address
    /// is stable, and its value rises when a halt is waiting to be raised.
    #[inline]
    pub fn stack_limit(&self) -> &AtomicUsize {
        &self.stack.limit
    }

    #[inline(always)]
    pub fn check_stack(&self) -> Result<()> {
        self.check_stack_for(0)
    }

    /// Checks that a call could start `bytes` further down.
    #[inline(always)]
    pub(super) fn check_stack_for(&self, bytes: usize) -> Result<()> {
        if stack_pointer() - bytes < self.stack.limit.load(Relaxed) { Err(self.stack_fault()) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn is_halting(&self) -> bool {
        self.stack.limit.load(Relaxed) == HALTING
    }

    /// Why the stack limit was passed. A deferred halt is raised once, so that terminators still run; an interrupt
    /// lasts until [`Engine::resume`].
    #[cold]
    pub fn stack_fault(&self) -> Error {
        match self.take_deferred_halt() {
            Some(halt) => Error::halt(halt),
            None if self.is_halting() => Error::halt(Halt::Timeout),
            None => ErrorCode::OUT_OF_STACK.into(),
        }
    }

    /// `Poll`.
    #[inline]
    pub(crate) fn poll(&self) -> Result<()> {
        if self.is_halting() { Err(self.stack_fault()) } else { Ok(()) }
    }

    pub(crate) fn take_deferred_halt(&self) -> Option<Halt> {
        self.stack.deferred.take().inspect(|&halt| {
            if halt != Halt::Timeout {
                self.resume();
            }
        })
    }

    pub(crate) fn defer_halt(&self, halt: Halt) {
        self.stack.deferred.set(Some(halt));
        self.stack.limit.store(HALTING, Relaxed);
    }

    pub fn interrupt(&self) -> Interrupt {
        Interrupt(self.stack.limit.clone())
    }

    /// Lets scripts run again after an interrupt.
    pub fn resume(&self) {
        self.stack.limit.store(self.stack.floor.get(), Relaxed);
    }
}
